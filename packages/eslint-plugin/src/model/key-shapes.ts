import { type Client, type Hole, keyPrefixOf, type TextPart, wordsIn } from '@redislint/analysis';

const STRUCTURE_WORD = /^(prefix|namespace|ns|base|key|keys|tag|hashtag|slot|scope|queue|root)$/;

/** The name of the variable, property or function that fills a hole. */
export function holeName({ id }: Hole): string | undefined {
  return (id.kind === 'call' || id.kind === 'result' ? id.parts[0] : id)?.name;
}

/** Whether a hole may hold separators or a hash tag of its own, as `prefix` may and `userId` does not. */
export function mayHoldStructure(parts: TextPart[], index: number): boolean {
  const part = parts[index];
  if (part === undefined || typeof part === 'string') return false;
  const words = wordsIn(holeName(part));
  if (index === 0) return !/^(id|email|username|ip|uuid|slug|token|sku)$/.test(words.at(-1) ?? '');
  return words.some((word) => STRUCTURE_WORD.test(word) && !/^(keys?|queue|scope)$/.test(word));
}

/** Whether the client's options spell out a `keyPrefix` whose text the source does not show. */
export function hasHiddenPrefix(client: Client): boolean {
  const isSpelled = client.origins?.some(({ args }) => {
    return args.some((argument) => {
      const options = argument.value();
      const nested = options.kind === 'shape' ? options.member?.('redisOptions') : undefined;
      return [options, nested].some((each) => each?.kind === 'shape' && each.spelled?.('keyPrefix') !== undefined);
    });
  });
  return !!isSpelled && keyPrefixOf(client) === undefined;
}

import { IDENTIFIER_WORD, STRUCTURE_WORD } from '../specs/key-words.js';
import { LIBRARIES } from '../specs/libraries.js';
import { hasLiteralText } from '../specs/patterns.js';
import { hasWord, wordsIn } from '../syntax/ast.js';
import type { Expression } from '../values/expression.js';
import type { Identity } from '../values/identity.js';
import type { Text } from '../values/text.js';
import type { Client, Hole, TextPart } from '../values/values.js';
import type { Project } from '../project/project.js';
import { keyPrefixOf } from './client-options.js';
import type { Operation } from './types.js';

const isFolding = ({ kind, parts }: Identity): boolean =>
  kind === 'call' && /^to(Lower|Upper)Case$/.test(parts[0]?.name ?? '');

/** Whether a part of a key is put in one case. */
export function foldsCase({ parts }: Text): boolean {
  return parts.some((part) => typeof part !== 'string' && isFolding(part.id));
}

/** The name of the variable, property or function that fills a hole. */
export function holeName({ id }: Hole): string | undefined {
  const folded = isFolding(id) && id.parts[0]?.parts[0];
  if (folded) return holeName({ id: folded });
  return (id.kind === 'call' || id.kind === 'result' ? id.parts[0] : id)?.name;
}

/** For each hole of a key, the kind of identifier that its name shows, such as `id` or `email`. */
export function identifiersIn({ parts }: Text): (string | undefined)[] {
  const words = parts.flatMap((part) => (typeof part === 'string' ? [] : (wordsIn(holeName(part)).at(-1) ?? '')));
  return words.map((word) => (IDENTIFIER_WORD.test(word) ? word : undefined));
}

/** Whether a hole may hold separators or a hash tag of its own, as `prefix` may and `userId` does not. */
export function mayHoldStructure(parts: TextPart[], index: number): boolean {
  const part = parts[index];
  if (part === undefined || typeof part === 'string') return false;
  const name = holeName(part);
  return index === 0 ? !IDENTIFIER_WORD.test(wordsIn(name).at(-1) ?? '') : hasWord([name], STRUCTURE_WORD);
}

/** Whether a pattern stands for all kinds of keys, as in a cache class that puts `app:` before its `key` parameter. */
export function isCatchAll(key: Text): boolean {
  const { parts, pattern } = key;
  const [head, ...rest] = pattern.split('*');
  if (rest.length === 0 || rest.some(hasLiteralText) || wordsIn(head).length > 2 || (!head && identifiersIn(key)[0]))
    return false;
  const last = parts.at(-1);
  return typeof last === 'object' && last.id.varies && /^((cache)?keys?|join|reduce)$/i.test(holeName(last) ?? '');
}

/** Whether the client's options spell out a `keyPrefix` whose text the source does not show. */
export function hasHiddenPrefix(client: Client): boolean {
  const holder = client.library && LIBRARIES[client.library].clusterOptions?.connection;
  const isSpelled = client.origins?.some(({ args }) =>
    args.some((argument) => {
      const options = argument.value();
      const nested = holder && options.kind === 'shape' ? options.member?.(holder) : undefined;
      return [options, nested].some((each) => each && each.kind === 'shape' && each.spelled?.('keyPrefix'));
    }),
  );
  return !!isSpelled && keyPrefixOf(client) === undefined;
}

/** The command whose reply holds the names in an expression, as the server gave them. By default KEYS or SCAN. */
export function listingBehind(project: Project, names: Expression, commands = /^(keys|scan)$/): Operation | undefined {
  const listings = project.originsOf(names).filter(({ operation }) => operation && commands.test(operation.name));
  return listings.some(({ changes }) => changes.includes('computed')) ? undefined : listings[0]?.operation;
}

/** The texts among the arguments of KEYS or SCAN, its glob among them. */
export function textsGivenTo({ args }: Operation): Text[] {
  return args.flatMap((each) => [...(each.fields()?.properties.values() ?? [each])]).map((each) => each.text());
}

import { sameKey } from '../model/keys.js';
import type { Model } from '../model/model.js';
import type { Command, Key } from '../model/types.js';
import { contains, lastName, type Node, wordsIn } from '../syntax/ast.js';
import { guardsOf, inputsOf, sourcesOf } from '../syntax/flow.js';
import type { KeyUse } from './types.js';

const MAKING_WORD = /^(create|insert|register|random|uuid|uuidv4|v4|nanoid|now)$/;

/** How what a write stores relates to what its function read from the key before. */
export function whatIsStored(model: Model, write: Command, key: Key): KeyUse['stores'] {
  const { tree, values } = model;
  const read = model.commandsOn(key).find(({ name, host, call, keys }) => {
    const isEarlier = call.range[1] < write.call.range[0] && contains(host ?? tree.program, write.call);
    return (
      /^(m?get|hm?get|hgetall|smembers|lrange)$/.test(name) && isEarlier && keys.some((each) => sameKey(each, key))
    );
  });
  if (!read) return undefined;
  const sources = (node: Node): Node[][] => [[node], ...[...inputsOf(tree, node)].map((each) => sourcesOf(tree, each))];
  const isRead = (source: Node): boolean => contains(source, read.call);

  // A variable that is assigned again after the read, as on a miss, no longer holds the reply.
  const stored = write.args.slice(1).flatMap(sources);
  if (stored.some((each) => each.length > 0 && each.every(isRead))) return 'update';

  // What was made on the miss, such as a token or another service's id, has no source to fall behind.
  const calls = stored.flat().flatMap((source) => tree.all('CallExpression', source));
  if (calls.some((call) => MAKING_WORD.test(wordsIn(lastName(call))[0] ?? ''))) return undefined;

  const earlyReturns = tree
    .all('IfStatement', read.host)
    .filter((each) => each.range[1] <= write.call.range[0] && tree.all('ReturnStatement', each).length > 0);
  const tests = [...guardsOf(write.call), ...earlyReturns.map(({ test }) => test)];
  const isMarker = values.constant(write.value) !== undefined;
  return !isMarker && tests.flatMap(sources).flat().some(isRead) ? 'fill' : undefined;
}

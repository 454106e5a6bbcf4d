import { contains, inputsOf, lastName, type Node, sourcesOf, wordsIn } from '@redislint/analysis';
import { sameKey } from '../model/keys.js';
import type { Model } from '../model/model.js';
import type { Command, Key } from '../model/types.js';
import type { KeyUse } from './types.js';

const MAKING_WORD = /^(create|insert|register|random|uuid|uuidv4|v4|nanoid|now)$/;
const TIME = /^(getTime|toISOString)$/;
const NO_VALUE = new Set<unknown>([null, 0]);

type Outcome = 'hit' | 'miss';
const opposite = (outcome?: Outcome): Outcome | undefined => outcome && (outcome === 'hit' ? 'miss' : 'hit');

/** What a read gave when a test is true. Undefined for a test that asks more of the reply than whether there is one. */
function outcomeOf(test: Node, isReply: (node: Node) => boolean): Outcome | undefined {
  switch (test.type) {
    case 'UnaryExpression':
      return test.operator === '!' ? opposite(outcomeOf(test.argument, isReply)) : undefined;
    case 'LogicalExpression':
      return outcomeOf(test.left, isReply) ?? outcomeOf(test.right, isReply);
    case 'BinaryExpression': {
      const { left, operator, right } = test;
      const isNothing = right.type === 'Literal' ? NO_VALUE.has(right.value) : lastName(right) === 'undefined';
      const outcome = isNothing ? outcomeOf(left, isReply) : undefined;
      return operator.startsWith('==') ? opposite(outcome) : outcome;
    }
    case 'MemberExpression':
      return lastName(test) === 'length' && isReply(test) ? 'hit' : undefined;
    default:
      return isReply(test) ? 'hit' : undefined;
  }
}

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

  // What was made on the miss, such as a token, a time or another service's id, has no source to fall behind.
  const calls = stored.flat().flatMap((source) => tree.all('CallExpression', source).map(lastName));
  if (calls.some((name = '') => MAKING_WORD.test(wordsIn(name)[0] ?? '') || TIME.test(name))) return undefined;

  const followsMiss = tree.all('IfStatement', read.host).some(({ test, consequent, alternate, range }) => {
    const outcome = outcomeOf(test, (node) => sources(node).flat().some(isRead));
    if (contains(consequent, write.call)) return outcome === 'miss';
    const returnsFirst = range[1] <= write.call.range[0] && tree.all('ReturnStatement', consequent).length > 0;
    return outcome === 'hit' && (returnsFirst || (!!alternate && contains(alternate, write.call)));
  });
  const isMarker = values.constant(write.value) !== undefined;
  return followsMiss && !isMarker ? 'fill' : undefined;
}

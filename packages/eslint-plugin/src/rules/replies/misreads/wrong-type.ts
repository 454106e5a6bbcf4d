import {
  equalityOn,
  givesTextNumbers,
  hasStyle,
  isTested,
  type Model,
  type Node,
  type Operation,
  parsesReplies,
  pastFallbacks,
  REPLIES,
  replyStyleOf,
  treeOf,
} from '@redislint/analysis';
import { isOnlyReply, type Misread } from './misread.js';

interface ReplyType {
  words: string;
  allows(value: unknown): boolean;
}

const NUMBER: ReplyType = { words: 'a number', allows: (value) => typeof value === 'number' };
const BOOLEAN: ReplyType = { words: 'true or false', allows: (value) => typeof value === 'boolean' };
const TEXT: ReplyType = { words: 'a string or null', allows: (value) => value === null || typeof value === 'string' };
const STATUS: ReplyType = { words: "'OK' or null", allows: (value) => value === null || value === 'OK' };
const PARSED: ReplyType = {
  words: 'a parsed value or null',
  allows: (value) => value !== undefined && !(typeof value === 'string' && /^(true|false|0|[1-9]\d{0,8})$/.test(value)),
};

function replyTypeOf({ name, client, returnsOld, expiry, method, isRaw }: Operation): ReplyType | undefined {
  const { nonStrings, parsesUnless } = replyStyleOf(client);
  if (method.endsWith('Buffer') || !nonStrings || client.mayDiffer || isRaw) return undefined;
  if (name === 'set') return returnsOld || expiry.kind === 'unknown' ? undefined : STATUS;
  if (REPLIES.text.test(name)) return parsesReplies(client) ? PARSED : parsesUnless ? undefined : TEXT;
  const isFlag = REPLIES.flag.test(name);
  if ((!isFlag && !REPLIES.count.test(name)) || givesTextNumbers(client)) return undefined;
  if (!isFlag || hasStyle(client, 'flagsAsNumbersIn')) return NUMBER;
  return hasStyle(client, 'booleansIn') ? BOOLEAN : undefined;
}

/** A reply that is strictly compared only with values that it never has. */
export function wrongType(model: Model, operation: Operation, reads: Node[]): Misread | undefined {
  const equalities = reads.flatMap((read) => equalityOn(read) ?? []);
  const [first] = equalities;
  const type =
    first && reads.every((read) => !equalityOn(read) || isOnlyReply(read, operation)) && replyTypeOf(operation);
  if (!type || reads.some(isTested)) return undefined;
  const isImpossible = equalities.every(({ other, isStrict }) => {
    const { source } = model.at(other);
    const value = source === 'null' ? null : model.at(other).constant();
    return isStrict && (value !== undefined || source === 'undefined') && !type.allows(value);
  });
  const data = { type: type.words, compared: model.at(first.other).source };
  return isImpossible ? { messageId: 'wrongType', data, related: [first.node] } : undefined;
}

/** A position that is tested as `indexOf`'s would be, or for its truth. */
export function misreadPosition(model: Model, operation: Operation, reads: Node[]): Misread | undefined {
  if (!REPLIES.position.test(operation.name) || operation.args.length !== 2) return undefined;
  const others = reads.flatMap((read) => equalityOn(read) ?? []).map(({ other }) => model.at(other));
  const isSound = others.some((other) => other.value().kind === 'nothing' || other.number() === 0);
  const use = reads.find((read) => {
    const other = equalityOn(read)?.other;
    return isOnlyReply(read, operation) && (other ? model.at(other).number() === -1 : isTested(read));
  });
  return use && !isSound ? { messageId: 'position', related: [use] } : undefined;
}

/** A stored text to which a number is added. */
export function textInSum(model: Model, operation: Operation, reads: Node[]): Misread | undefined {
  const sum = pastFallbacks(reads.filter((read) => isOnlyReply(read, operation))).find((read) => {
    const { parent } = read;
    const isAdded = parent?.type === 'BinaryExpression' && parent.operator === '+' && parent.left === read;
    const binding = treeOf(read).scopes.bindingOf(read);
    return (
      isAdded &&
      model.at(parent.right).number() !== undefined &&
      (!binding || treeOf(read).scopes.writesTo(binding).length === 0)
    );
  });
  return sum && replyTypeOf(operation) === TEXT ? { messageId: 'textInSum', related: [sum] } : undefined;
}

import { callTaking, clientOption, equalityOn, isTested, lastName, type Node, versionIs } from '@redislint/analysis';
import type { Model } from '../../../model/model.js';
import { elementReads, isOnlyReply, replyReads } from '../../../model/replies.js';
import type { ClientCall, Command } from '../../../model/types.js';
import type { Misread } from './misread.js';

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

const YES_OR_NO = /^(h?setnx|sismember|hexists|p?expire)$/;
const COUNTS = /^(exists|del|unlink|incr(by)?|decr(by)?|sadd|srem|[hlx]len|[sz]card|p?ttl)$/;

function replyTypeOf({ name, client, returnsOld, expiry, method }: Command): ReplyType | undefined {
  if (method.endsWith('Buffer')) return undefined;
  if (name === 'set') return returnsOld || expiry.kind === 'unknown' ? undefined : STATUS;
  if (/^(get|hget|getdel)$/.test(name)) {
    if (client.dialect !== 'upstash') return TEXT;
    return clientOption(client, 'automaticDeserialization').kind === 'constant' ? undefined : PARSED;
  }
  if (!YES_OR_NO.test(name) && !COUNTS.test(name)) return undefined;
  if (clientOption(client, 'stringNumbers').kind === 'constant') return undefined;
  if (COUNTS.test(name) || client.dialect !== 'node-redis' || versionIs(client, '>=5.0.0')) return NUMBER;
  return versionIs(client, '4.x') ? BOOLEAN : undefined;
}

/** A reply that is strictly compared only with values that it never has. */
export function wrongType(model: Model, command: Command, reads: Node[]): Misread | undefined {
  const { tree, values } = model;
  const equalities = reads.flatMap((read) => equalityOn(read) ?? []);
  const { client, isRaw } = command;
  if (equalities.length === 0 || !client.library || client.mayDiffer || isRaw) return undefined;
  const type = reads.every((read) => !equalityOn(read) || isOnlyReply(tree, read, command)) && replyTypeOf(command);
  if (!type) return undefined;
  const isImpossible = equalities.every(({ other, isStrict }) => {
    const text = tree.textOf(other);
    const value = text === 'null' ? null : values.constant(other);
    return isStrict && (value !== undefined || text === 'undefined') && !type.allows(value);
  });
  const [first] = equalities;
  if (!first || !isImpossible || reads.some(isTested)) return undefined;
  return {
    messageId: 'wrongType',
    data: { type: type.words, compared: tree.textOf(first.other) },
    related: [first.node],
  };
}

/** An ioredis batch's `[error, value]` pair in arithmetic or a comparison with a number. */
export function pairAsValue({ tree, values }: Model, exec: ClientCall): Misread | undefined {
  if (exec.client.dialect !== 'ioredis') return undefined;
  const use = elementReads(tree, replyReads(tree, exec))?.find((pair) => {
    const { parent } = pair;
    if (equalityOn(pair)) return values.number(equalityOn(pair)?.other) !== undefined;
    if (parent?.type === 'BinaryExpression') return /^[<>*/-]/.test(parent.operator);
    return /^(Number|parseInt)$/.test(lastName(callTaking(pair) ?? tree.program) ?? '');
  });
  return use && { messageId: 'pairAsValue', data: { library: exec.client.library ?? '' }, related: [use] };
}

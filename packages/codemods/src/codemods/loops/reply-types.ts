import { callTaking, wrapped } from '@redislint/analysis';
import { type Command } from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import type { Send } from './shape.js';

/** Upstash's reply types, with `T` for the type argument, and what that is when none is given. */
const UPSTASH_REPLIES: [names: RegExp, type: string, fallback?: string][] = [
  [/^(get|hget|getdel|getex|getset)$/, 'T | null', 'unknown'],
  [/^(lpop|rpop|spop|srandmember)$/, 'T | null', 'string'],
  [/^(hgetall|hmget)$/, 'T | null', 'Record<string, unknown>'],
  [/^lrange$/, 'Array<T>', 'string'],
  [/^smembers$/, 'T', 'string[]'],
  [/^(zrange|mget)$/, 'T', 'unknown[]'],
  [/^hkeys$/, 'string[]'],
  [/^set$/, 'string | null'],
  [/^(zadd|zscore|zrank|zrevrank)$/, 'number | null'],
  [/^(sismember|p?expire(at)?|hsetnx|persist)$/, '0 | 1'],
  [
    /^(del|unlink|exists|p?ttl|(h?incr|decr|zincr)(by(float)?)?|append|setnx|publish|[lr]push|[szh]rem|hdel|hset|sadd|[sz]card|zcount|(l|h|str)len|lrem)$/,
    'number',
  ],
];

/** The type that a declaration or a cast asks of a reply, from which TypeScript infers Upstash's type argument. */
function expectedType({ tree }: Context, { wait }: Send): string | undefined {
  const annotation = wait.parent.type === 'VariableDeclarator' ? wait.parent.id.typeAnnotation : undefined;
  return annotation && tree.textOf(annotation.typeAnnotation);
}

/** The type to give a reply that no longer comes straight from its command, where it would otherwise lose it. */
export function replyType(context: Context, send: Send, isPipelined: boolean): string | undefined {
  const { tree, style } = context;
  const [{ client, call, name }] = send.commands as [Command];
  const { parent } = wrapped(send.wait);
  if (!style.isTypeScript || client.dialect !== 'upstash' || parent?.type === 'ExpressionStatement') return undefined;
  const [, type, fallback] = UPSTASH_REPLIES.find(([names]) => names.test(name)) ?? [];
  const given = call.typeArguments?.params[0];
  if (fallback && !given) {
    if (send.wait.parent.type === 'TSAsExpression') return undefined;
    const taker = callTaking(send.wait);
    const isInferred = taker
      ? !/^(Number|String|Boolean)$/.test(tree.textOf(taker.callee))
      : /^(Assignment|Logical)Expression|Property|ReturnStatement$/.test(parent?.type ?? '');
    if (isInferred) decline(`the type of the reply is inferred from its use, so give ${name} a type argument first`);
    if (expectedType(context, send)) return expectedType(context, send);
  }
  if (!isPipelined) return undefined;
  if (!type) decline(`the type of ${name.toUpperCase()}'s reply in an Upstash pipeline is unknown`);
  const argument = given ? tree.textOf(given) : (fallback ?? '');
  return argument === 'unknown' ? undefined : type.replace('T', () => argument).replace(/^Array<(\w+)>$/, '$1[]');
}

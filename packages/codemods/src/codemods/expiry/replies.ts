import { versionIs } from '@redislint/analysis';
import { type Command } from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';

/** The replies that are not typed as numbers everywhere: in ioredis, in node-redis 4, and in later node-redis. */
const REPLY_TYPES: Record<string, [string, string, string] | undefined> = {
  getset: ['string | null', 'string | null', 'string | null'],
  hincrbyfloat: ['string', 'number', 'string'],
  hmset: ["'OK'", 'string', 'string'],
  hsetnx: ['number', 'boolean', '0 | 1'],
  incrbyfloat: ['string', 'string', 'string'],
  mset: ["'OK'", 'string', "'OK'"],
  msetnx: ['number', 'boolean', "'OK'"],
  set: ["'OK'", 'string | null', 'string | null'],
  setbit: ['number', '0 | 1', '0 | 1'],
  xadd: ['string | null', 'string', 'string'],
  zincrby: ['string', 'number', 'number'],
};

/** node-redis 4 answers these with a boolean, and later versions with a number. Undefined when it may be either. */
export function answersWithBoolean({ name, client }: Command): boolean | undefined {
  const differs = /^(h?setnx|msetnx|pfadd|p?expire(at)?)$/.test(name);
  return client.dialect === 'node-redis' && differs && versionIs(client, '<5.0.0');
}

function typeOf({ model }: Context, command: Command): string | undefined {
  const { name, client, args, condition, returnsOld } = command;
  const [ioredis, early, late] = REPLY_TYPES[name] ?? [
    'number',
    answersWithBoolean(command) === false ? 'number' : 'boolean',
    'number',
  ];
  if (client.dialect === 'ioredis') {
    if (name === 'zadd' && args.some((each) => model.values.word(each) === 'INCR')) return undefined;
    return returnsOld ? 'string | null' : name === 'set' && condition ? "'OK' | null" : ioredis;
  }
  const isEarly = versionIs(client, '<5.0.0');
  if (isEarly === undefined && early !== late) return undefined;
  return isEarly ? early : late;
}

/** The type that ioredis or node-redis gives a command's reply, which it no longer has among a MULTI's replies. */
export function replyType(context: Context, command: Command): string {
  const type = typeOf(context, command)?.replaceAll("'", context.style.quote);
  return type ?? decline(`the type of ${command.name.toUpperCase()}'s reply depends on the library's version`);
}

import { commandTraits } from '@redislint/analysis';
import type { Argument } from '../recorder/recorder.js';
import { wallClock } from './clock.js';
import type { Change } from './events.js';

const UNIT_OF: Record<string, string> = {
  setex: 'ex',
  psetex: 'px',
  expire: 'ex',
  pexpire: 'px',
  expireat: 'exat',
  pexpireat: 'pxat',
};

function milliseconds(unit: string, amount: Argument | undefined): number {
  return Number(amount) * (unit.startsWith('e') ? 1000 : 1) - (unit.endsWith('at') ? wallClock() : 0);
}

function optionsOf(name: string, args: readonly Argument[]): string[] {
  return args.slice(name === 'getex' ? 1 : 2).map((option) => String(option).toLowerCase());
}

/** The TTL that a command's arguments ask for, in milliseconds. */
export function ttlIn(name: string, args: readonly Argument[]): number | undefined {
  const unit = UNIT_OF[name];
  if (unit) return milliseconds(unit, args[1]);
  if (name !== 'set' && name !== 'getex') return undefined;
  const options = optionsOf(name, args);
  const index = options.findIndex((option) => /^[ep]x(at)?$/.test(option));
  return index === -1 ? undefined : milliseconds(options[index] ?? '', options[index + 1]);
}

function setChange(args: readonly Argument[], reply: unknown): Change | undefined {
  const options = optionsOf('set', args);
  const [nx, xx] = [options.includes('nx'), options.includes('xx')];
  // With GET the reply is the old value.
  const written = options.includes('get') && !xx ? !nx || reply === null : reply !== null;
  if (!written) return nx ? { effect: 'refused' } : undefined;
  if (options.includes('keepttl') && !nx) return { effect: 'update', type: 'string' };
  return { effect: 'replace', type: 'string', ttl: ttlIn('set', args), claimed: nx || undefined };
}

/** Whether the reply is the one that a missing key would have given. */
function fitsNewKey(name: string, args: readonly Argument[], reply: unknown): boolean {
  const result = Number(reply);
  if (/^(incr|decr|hincrby|zincrby)/.test(name)) {
    const step = args.length === 1 ? 1 : Number(args[name === 'hincrby' || name === 'hincrbyfloat' ? 2 : 1]);
    return result === (name.startsWith('decr') ? -step : step);
  }
  if (/^(lpush|rpush|sadd)$/.test(name)) return result === args.length - 1;
  if (name === 'hset') return result === (args.length - 1) / 2;
  if (name === 'append') return result === Buffer.byteLength(args[1] ?? '');
  // A stream is meant to last, and the other replies say nothing.
  return name === 'hmset' || (/^(hsetnx|zadd|geoadd|pfadd)$/.test(name) && result > 0);
}

function showsKey(reply: unknown): boolean {
  if (Array.isArray(reply)) return reply.some((item) => item !== null);
  if (reply === null || typeof reply === 'number') return Boolean(reply);
  return typeof reply !== 'object' || ArrayBuffer.isView(reply) || Object.keys(reply).length > 0;
}

/** What a command that succeeded did to its key at `index`. Undefined where that tells nothing new. */
export function changeBy(name: string, args: readonly Argument[], reply: unknown, index: number): Change | undefined {
  const { type, writes, creates, overwrites, deletes, expires, scans } = commandTraits(name);
  if (!writes) return type && type !== 'string' && !scans && showsKey(reply) ? { effect: 'found' } : undefined;
  if (name === 'set') return setChange(args, reply);
  if (name === 'setnx' || name === 'msetnx') {
    return Number(reply) ? { effect: 'replace', type, claimed: name === 'setnx' } : { effect: 'refused' };
  }
  if (overwrites) return { effect: 'replace', type, ttl: ttlIn(name, args) };
  if (creates) return { effect: fitsNewKey(name, args, reply) ? 'create' : 'update', type };
  if (deletes) return { effect: 'delete', missed: Number(reply) === 0 };
  if (name === 'getdel') return { effect: 'delete', missed: reply === null };
  if (expires || name === 'getex') {
    const ttl = ttlIn(name, args);
    if (ttl === undefined) return args.length > 1 ? { effect: 'unknown' } : undefined;
    if (expires ? Number(reply) === 1 : reply !== null)
      return ttl > 0 ? { effect: 'expire', ttl } : { effect: 'delete' };
    // XX and GT also refuse a key that has no TTL.
    return /^(xx|gt)$/i.test(String(args[2])) ? undefined : { effect: 'expire' };
  }
  if (/^[sz](union|inter|diff|range)store$/.test(name)) {
    if (index > 0) return undefined;
    return Number(reply) ? { effect: 'replace', type: name.startsWith('s') ? 'set' : 'zset' } : { effect: 'delete' };
  }
  if (/^(lset|linsert|[lr]pushx|xack|xclaim|xautoclaim|xreadgroup)$/.test(name)) return undefined;
  return { effect: type && !name.includes('expire') ? 'shrink' : 'unknown' };
}

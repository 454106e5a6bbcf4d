import { hash } from 'node:crypto';
import { commandTraits } from '@redislint/analysis';
import { BoundedMap } from '../bounded-map.js';
import type { Argument } from '../recorder/recorder.js';
import { ttlIn } from './changes.js';
import type { Change } from './events.js';

/** A `redis.call` whose first argument is one of KEYS. */
interface ScriptCall {
  name: string;
  /** Undefined in a loop over all the keys. */
  keyIndex?: number;
  /** The Lua text of the arguments after the key. */
  rest: string[];
}

const CALL = /redis\.p?call\(\s*["'](\w+)["']\s*,\s*(KEYS\[\d+\]|\w+)\s*((?:,(?:[^()]|\([^()]*\))*)?)\)/g;
const ANY_CALL = /redis\.p?call\(/g;
const KEY_VARIABLE = /local\s+(\w+)\s*=\s*(KEYS\[\d+\])(?!\s*\.\.)|(\w+)\s+in\s+ipairs\(KEYS\)/g;

/** By SHA. Null for a script with calls that cannot be read. */
const scripts = new BoundedMap<string, ScriptCall[] | null>(1000);

function readCalls(source: string): ScriptCall[] | null {
  const variables = new Map(
    [...source.matchAll(KEY_VARIABLE)].map(([, local, key, looped]) => [local ?? looped, key ?? 'KEYS']),
  );
  const calls = [...source.matchAll(CALL)].flatMap(([, name = '', argument = '', rest = '']) => {
    const key = /^KEYS(?:\[(\d+)\])?$/.exec(variables.get(argument) ?? argument);
    if (!key) return [];
    return {
      name: name.toLowerCase(),
      keyIndex: key[1] ? Number(key[1]) - 1 : undefined,
      rest: rest.split(',').slice(1),
    };
  });
  return calls.length === (source.match(ANY_CALL)?.length ?? 0) ? calls : null;
}

/** Remembers a script, and gives its SHA. */
export function learnScript(source: string): string {
  const sha = hash('sha1', source);
  if (!scripts.has(sha)) scripts.set(sha, readCalls(source));
  return sha;
}

/**
 * What a script did to its key at `index`, as far as its text shows. Its branches are not followed, so only the usual
 * scripts get a definite answer: write and expire, take a lock, renew, and compare and delete.
 */
export function changeByScript(args: readonly Argument[], reply: unknown, index: number): Change | undefined {
  const script = String(args[0]);
  const calls = scripts.get(/^[\da-f]{40}$/i.test(script) ? script.toLowerCase() : learnScript(script));
  if (!calls) return { effect: 'unknown', scripted: true };
  const onKey = calls.filter(({ keyIndex = index }) => keyIndex === index);
  const writes = onKey.filter(({ name }) => commandTraits(name).writes);
  if (writes.length === 0) return undefined;

  const valueOf = (text: string): Argument => {
    const position = /^\s*(?:tonumber\()?ARGV\[(\d+)\]\)?\s*$/.exec(text)?.[1];
    return position ? (args[1 + Number(args[1]) + Number(position)] ?? '') : text.replace(/["'\s]/g, '');
  };
  const ttl = writes.map(({ name, rest }) => ttlIn(name, ['', ...rest.map(valueOf)])).find((each = 0) => each > 0);
  const traits = writes.map(({ name }) => commandTraits(name));
  const declined = reply === null || Number(reply) === 0;
  if (traits.every(({ deletes }) => deletes)) return { effect: 'delete', scripted: true, missed: declined };
  if (ttl && traits.every(({ expires }) => expires))
    return declined ? undefined : { effect: 'expire', ttl, scripted: true };
  const onlyIfMissing = onKey.some(
    ({ name, rest }) => name === 'exists' || rest.some((option) => /["']nx["']/i.test(option)),
  );
  const claims = onlyIfMissing && writes.every(({ name }) => name === 'set');
  if (claims && declined) return { effect: 'refused', scripted: true };
  return {
    effect: 'unknown',
    scripted: true,
    claimed: claims || undefined,
    ttl,
    type: traits.find(({ creates }) => creates)?.type,
  };
}

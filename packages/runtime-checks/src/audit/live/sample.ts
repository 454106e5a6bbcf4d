import { type Config, policyFor } from '@redislint/eslint-plugin/internal';
import { KeyPatterns } from '../../key-pattern.js';
import { type Fact, type Sample, type SampledKey, valueOf } from '../facts.js';
import type { Connection } from './connection.js';

export interface Database {
  connection: Connection;
  index: number;
  keys: number;
}

/** Small enough that no step holds up the server's other clients. */
const PAGE_SIZE = 200;
const QUEUE_LIBRARY = /^\{?(bull|bullmq|bq|asynq|rq|resque|rsmq|groupmq|dramatiq)\}?:|^_kombu\.binding\./;
const QUEUE_NAME = /(^|[:{_.-])(queues?|jobs|celery)([:}_.-]|$)/i;

async function describe(connection: Connection, key: Buffer, config: Config): Promise<Fact<SampledKey | undefined>> {
  // None of these counts as a use of the key, so the order of eviction stays as it was.
  const [type, ttl, bytes] = await Promise.all([
    connection.ask<string>('TYPE', key),
    connection.ask<number>('PTTL', key),
    connection.ask<number | null>('MEMORY USAGE', key),
  ]);
  if ('unknown' in type) return type;
  if ('unknown' in ttl) return ttl;
  if (type.value === 'none' || ttl.value === -2 || valueOf(bytes) === null) return { value: undefined };
  const name = key.toString();
  const configured = policyFor(config, name);
  const isLastingList = ['list', 'stream'].includes(type.value) && ttl.value < 0;
  const mustExpire = (configured?.ttl ?? configured?.maxTtl) !== undefined;
  return {
    value: {
      // `takeSample` turns this into a pattern, once it has all the keys.
      pattern: name,
      type: type.value,
      expires: ttl.value >= 0,
      bytes: valueOf(bytes) ?? undefined,
      policy: configured?.ttl === 'never' ? 'never' : mustExpire ? 'expires' : undefined,
      isQueue: QUEUE_LIBRARY.test(name) || (isLastingList && QUEUE_NAME.test(name) && !/cache/i.test(name)),
    },
  };
}

async function sampleOf(
  { connection }: Database,
  limit: number,
  config: Config,
): Promise<Fact<SampledKey | undefined>[]> {
  const described = new Map<string, Fact<SampledKey | undefined>>();
  let cursor = '0';
  // Pages can be nearly empty, so the number of steps has its own bound.
  for (let steps = 10 + (4 * limit) / PAGE_SIZE; steps > 0 && described.size < limit; steps--) {
    const page = await connection.askBytes<[Buffer, Buffer[]]>('SCAN', cursor, 'COUNT', Math.min(PAGE_SIZE, limit));
    if ('unknown' in page) return [page];
    const [next, keys] = page.value;
    const wanted = keys.slice(0, limit - described.size);
    await Promise.all(
      wanted.map(async (key) => described.set(key.toString('latin1'), await describe(connection, key, config))),
    );
    if ((cursor = next.toString()) === '0') break;
  }
  return [...described.values()];
}

/** Looks at no more than `limit` keys in all. Small databases go first, and leave what they do not need to the rest. */
export async function takeSample(
  databases: Database[],
  limit: number,
  config: Config,
  written: string[] = [],
): Promise<Fact<Sample>> {
  if (limit === 0) return { unknown: '--sample is 0' };
  let described: Fact<SampledKey | undefined>[] = [];
  const selected = new Map<Connection, number>();
  for (const [done, database] of databases.toSorted((a, b) => a.keys - b.keys).entries()) {
    const { connection, index } = database;
    if ((selected.get(connection) ?? 0) !== index) {
      const reply = await connection.ask('SELECT', index);
      if ('unknown' in reply) {
        described.push(reply);
        continue;
      }
      selected.set(connection, index);
    }
    const share = Math.ceil((limit - described.length) / (databases.length - done));
    described = described.concat(await sampleOf(database, share, config));
  }
  const keys = described.flatMap((fact) => valueOf(fact) ?? []);
  const names = new Set(keys.map(({ pattern }) => pattern));
  const patterns = new KeyPatterns({ configured: Object.keys(config.keys ?? {}), written }).ofAll(names);
  const sample = keys.map((key) => ({ ...key, pattern: patterns.get(key.pattern) ?? '*' }));
  // A user may be kept from some keys. Only where it can see none is there nothing to go on.
  return (sample.length === 0 && described.find((fact) => 'unknown' in fact)) || { value: sample };
}

import { describe } from 'vitest';
import { outcome, type Pair, testPairs } from './support/index.js';

const RULE = 'no-command-in-loop';

const LISTS = [[], ['1'], ['2', 'missing', '1', '2'], ['1', 'text', '2']];
/** A key of the wrong type, before and after a value that is not JSON. */
const FAILING = [
  ['1', 'hash', '2'],
  ['text', 'hash'],
  ['hash', 'text'],
  ['missing', 'hash'],
];

/** Calls every export with each list of ids, on fresh data. */
const withLists =
  (lists: string[][]): Pair['exercise'] =>
  async (code, redis) => {
    const results = [];
    for (const [name, run] of Object.entries(code)) {
      for (const ids of lists) {
        await Promise.all([
          ...Object.entries({ 1: '10', 2: '20', text: 'text' }).map(([id, value]) => redis.set(`item:${id}`, value)),
          redis.del('item:hash'),
          redis.hset('item:hash', 'a', 'b'),
          redis.hset('profile:1', 'name', 'Ada'),
          redis.rpush('jobs', ['first', ...ids]),
        ]);
        results.push([
          name,
          ids,
          await outcome(run(ids)),
          await Promise.all(ids.map((id) => redis.type(`item:${id}`))),
        ]);
      }
    }
    return results;
  };

const exercise = withLists([...LISTS, ...FAILING]);

describe('pairs', () => {
  testPairs(RULE, {
    'reads.ts': { clients: ['ioredis', 'ioredis5', 'iovalkey'], exercise },
    'failures.ts': { clients: ['ioredis'], exercise },
    'writes.ts': { clients: ['ioredis', 'ioredis5'], exercise },
    'narrowed.ts': { clients: ['ioredis'], exercise },
    'node-redis.ts': { clients: ['redis4', 'redis5', 'redis'], exercise },
    'upstash.ts': { clients: ['upstash'], exercise },
    'commonjs.cjs': { clients: ['ioredis'], exercise },
    'cluster.ts': { clients: ['ioredis', 'redis4'], cluster: true, exercise },
    'unsafe.ts': { clients: ['ioredis'], unsafe: true, exercise: withLists(LISTS) },
  });
});

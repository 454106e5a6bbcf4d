import { describe, expect } from 'vitest';
import { type Exercise, outcome, type Pair, testPairs } from './support/index.js';

// One file for the three rules, which so share a Cluster and the clients' types.

describe('atomic-expire', () => {
  /** Calls each function with good and bad numbers: on a new key, again, in a window under way, and on another type. */
  const exercise: Exercise = async (code, redis) => {
    const results: Record<string, unknown[]> = {};
    for (const [name, run] of Object.entries(code)) {
      for (const number of [60, 0, -1, 1.5]) {
        const id = `${name}:${number}`;
        results[id] = [await outcome(run(id, number)), Math.ceil((await redis.ttl(`item:${id}`)) / 5)];
        await redis.expire(`item:${id}`, 20);
        results[id].push(await outcome(run(id, number)), await outcome(run(id, number)));
      }
      await redis.xadd(`item:${name}`, '*', 'another', 'type');
      results[name] = [await outcome(run(name, 60))];
      // In a MULTI, the EXPIRE behind a write that fails still runs.
      await redis.persist(`item:${name}`);
    }
    return results;
  };

  testPairs('atomic-expire', {
    'strings.ts': { clients: ['ioredis', 'ioredis5', 'iovalkey'], exercise },
    'counters.ts': { clients: ['ioredis', 'ioredis5'], exercise },
    'collections.ts': { clients: ['ioredis', 'ioredis5'], exercise },
    'node-redis.ts': { clients: ['redis', 'redis5'], exercise },
    'node-redis-4.ts': { clients: ['redis4'], exercise },
    'upstash.ts': { clients: ['upstash'], exercise },
    'tabs.cjs': { clients: ['ioredis'], exercise },
    'cluster.ts': { clients: ['ioredis', 'ioredis5'], cluster: true, exercise },
    'node-redis-cluster.ts': { clients: ['redis', 'redis5'], cluster: true, exercise },
  });
});

describe('no-keys', () => {
  const USERS = Array.from({ length: 2500 }, (_, index) => `user:${index}`).sort();

  const exercise: Exercise = async (code, redis) => {
    await Promise.all([...USERS, 'other:1'].map((key) => redis.set(key, 'on')));
    const patterns = ['user:*', 'user:1?', 'other:*', 'none:*', ''];
    const results = [];
    for (const run of Object.values(code)) for (const pattern of patterns) results.push(await run(pattern));
    await Promise.all(USERS.map((key) => redis.del(key)));
    return results;
  };

  testPairs('no-keys', {
    'ioredis.ts': { clients: ['ioredis', 'ioredis5', 'iovalkey'], exercise },
    'node-redis.ts': { clients: ['redis', 'redis5'], exercise },
    'node-redis-4.ts': { clients: ['redis4'], exercise },
    'upstash.ts': { clients: ['upstash'], exercise },
    'javascript.mjs': { clients: ['ioredis'], exercise },
    'node-redis-cluster.ts': { clients: ['redis'], cluster: true, exercise },
    'cluster.ts': {
      clients: ['ioredis'],
      cluster: true,
      unsafe: true,
      exercise,
      compare(before, after) {
        const [[some], [all]] = [before.results, after.results] as string[][][];
        expect(some.length).toBeLessThan(USERS.length);
        expect(all).toEqual(USERS);
      },
    },
  });
});

describe('require-ttl', () => {
  const config = { keys: { 'cache:*': { ttl: '10m' }, 'cache:user:*': { ttl: '1h' } } };

  const pair: Omit<Pair, 'clients'> = {
    config,
    async exercise(code) {
      const results = [];
      for (const run of Object.values(code)) results.push(await run('7'), await run('7'));
      return results;
    },
    compare(before, after) {
      expect(after.results).toEqual(before.results);
      const withTtls = Object.entries(before.data).map(([key, stored]) => {
        expect(stored.ttl).toBe('never');
        return [key, { ...stored, ttl: key.startsWith('cache:user:') ? 3600 : 600 }];
      });
      expect(after.data).toEqual(Object.fromEntries(withTtls));
    },
  };

  testPairs('require-ttl', {
    'ioredis.ts': { clients: ['ioredis', 'ioredis5'], ...pair },
    'node-redis.ts': { clients: ['redis', 'redis5'], ...pair },
    'node-redis-4.ts': { clients: ['redis4'], ...pair },
    'upstash.ts': { clients: ['upstash'], ...pair },
  });
});

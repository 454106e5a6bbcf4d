import { describe, expect, test } from 'vitest';
import {
  type Exercise,
  observe,
  outcome,
  outputs,
  type Pair,
  pathIn,
  rewriteChecked,
  testPairs,
} from '../support/index.js';

describe('atomic-expire', () => {
  const eachKey = (id: string, send: (key: string) => Promise<unknown>) =>
    Promise.all(['item', 'hash', 'set', 'list', 'rank'].map((kind) => send(`${kind}:${id}`)));

  /** Calls each function with good and bad numbers: on a new key, again, in a window under way, and on another type. */
  const exercise: Exercise = async (code, redis) => {
    const results: Record<string, unknown[]> = {};
    for (const [name, run] of Object.entries(code)) {
      for (const number of [60, 0, -1, 29.5]) {
        const id = `${name}:${number}`;
        const first = await outcome(run(id, number));
        results[id] = [first, await eachKey(id, async (key) => Math.ceil((await redis.ttl(key)) / 5))];
        await eachKey(id, (key) => redis.expire(key, 20));
        results[id].push(await outcome(run(id, number)), await outcome(run(id, number)));
      }
      await eachKey(name, (key) => redis.xadd(key, '1-1', 'another', 'type'));
      results[name] = [await outcome(run(name, 60))];
      // In a MULTI, the EXPIRE behind a write that fails still runs.
      await eachKey(name, (key) => redis.persist(key));
    }
    return results;
  };

  testPairs('atomic-expire', {
    'strings.ts': { clients: ['ioredis', 'ioredis5', 'iovalkey'], exercise },
    'counters.ts': { clients: ['ioredis', 'ioredis5'], exercise },
    'collections.ts': {
      clients: ['ioredis', 'ioredis5'],
      exercise,
      config: { rules: { 'no-command-in-loop': 'off' } },
    },
    'node-redis.ts': { clients: ['redis', 'redis5'], exercise },
    'node-redis-4.ts': { clients: ['redis4'], exercise },
    'upstash.ts': { clients: ['upstash'], exercise },
    'tabs.cjs': { clients: ['ioredis'], exercise },
    'cluster.ts': { clients: ['ioredis', 'ioredis5'], cluster: true, exercise },
    'node-redis-cluster.ts': { clients: ['redis', 'redis5'], cluster: true, exercise },
    'node-redis-4-cluster.ts': { clients: ['redis4'], cluster: true, exercise },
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

describe('a write in a MULTI or a script has the reply, and the type, that it has alone', () => {
  const common = `set(K, 'a'); getSet(K, 'a'); setNX(K, 'a'); append(K, 'a'); setRange(K, 1, 'a'); setBit(K, 1, 1); incr(K);
    decrBy(K, 2); incrByFloat(K, 0.5); hSetNX(K, 'a', 'b'); hIncrBy(K, 'a', 2); hIncrByFloat(K, 'a', 0.5); lPush(K, 'a');
    sAdd(K, 'a'); pfAdd(K, 'a'); zIncrBy(K, 0.5, 'a'); hSet(K, { a: 'b' })`;
  const ioredis = `${common.replace(/\w+\(/g, (name) => name.toLowerCase())}; set(K, 'a', 'NX'); set(K, 'a', 'GET');
    hmset(K, { a: 'b' }); mset(K, 'a'); msetnx(K, 'a'); zadd(K, 1, 'a');
    geoadd(K, 1, 1, 'a'); xadd(K, '1-*', 'a', 'b')`;
  const nodeRedis = `${common}; set(K, 'a', { NX: true }); set(K, 'a', { GET: true }); mSet([K, 'a']); mSetNX([K, 'a']);
    zAdd(K, { score: 1, value: 'a' }); geoAdd(K, { longitude: 1, latitude: 1, member: 'a' }); xAdd(K, '1-*', { a: 'b' })`;

  test.for(['ioredis', 'ioredis5', 'redis', 'redis5', 'redis4'] as const)('%s', async (client) => {
    const isIoredis = client.startsWith('ioredis');
    const head = isIoredis
      ? "import Redis from 'ioredis';\nconst redis = new Redis();"
      : "import { createClient } from 'redis';\nconst redis = createClient();\nawait redis.connect();";
    // Each function's key is a parameter, so a write goes in a script where one can take it.
    const functions = (isIoredis ? ioredis : nodeRedis).split(/;\s+/).map(
      (call, index) => `
export async function write${index}(K: string, ttl: number) {
  const alone = () => redis.${call};
  const reply = await redis.${call};
  await redis.expire(K, ttl);
  return reply satisfies Awaited<ReturnType<typeof alone>>;
}`,
    );
    const text = [head, ...functions].join('\n');
    const result = rewriteChecked(text, pathIn(client), { rules: ['atomic-expire'], unsafe: true });
    expect(result.declined.map(({ reason }) => reason)).toEqual([]);
    expect(result.applied).toHaveLength(functions.length);
    outputs[pathIn(client, 'replies.ts')] = result.text;
    const exercise: Exercise = (code) =>
      Promise.all(Object.entries(code).map(async ([key, write]) => [await write(key, 60), await write(key, 60)]));
    expect(await observe(result.text, client, exercise)).toEqual(await observe(text, client, exercise));
  });
});

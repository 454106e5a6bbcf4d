import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { connectTo, runModule, spawnModule, startCluster, startRedis, storedData, Wire } from './support/index.js';

let server, redis, wire;
beforeAll(async () => {
  server = await startRedis();
  redis = await connectTo(server);
  return () => server.stop();
});
beforeEach(async () => {
  await redis.flushall();
  wire = await Wire.to(server);
  return () => wire.close();
});

const IOREDIS = `import Redis from 'ioredis'; export const client: Redis = new Redis(process.env.REDIS_URL);`;
const NODE_REDIS = `import { createClient } from 'redis';
  export const client = await createClient({ url: process.env.REDIS_URL }).connect();`;
const VERSIONS = [
  ...['ioredis', 'ioredis5', 'iovalkey'].map((client) => [client, IOREDIS]),
  ...['redis', 'redis4', 'redis5'].map((client) => [client, NODE_REDIS]),
];

describe('a loaded module', () => {
  test.each(VERSIONS)('runs on %s, where a batch is one round trip', async (client, text) => {
    const { exports, close } = await runModule(text, { url: wire.url, client });
    await exports.client.set('a', 'é');
    await Promise.all(Array.from({ length: 100 }, () => exports.client.get('a')));
    await close();
    expect([wire.connections, wire.roundTrips, wire.count('get')]).toEqual([1, 2, 100]);
    expect(await storedData(redis)).toEqual({ a: { type: 'string', value: 'é', ttl: 'never' } });
  });

  test('gets the version that was asked for', async () => {
    const replies = [];
    for (const client of ['redis4', 'redis5']) {
      const { exports, close } = await runModule(NODE_REDIS, { url: server.url, client });
      replies.push(await exports.client.setNX(client, 'v'));
      await close();
    }
    expect(replies).toEqual([true, 1]);
  });

  test.each([
    `const Redis = require('ioredis'); const client = new Redis(PORT, '127.0.0.1');`,
    `import * as io from 'ioredis'; const client = new io.Redis({ port: PORT }).duplicate();`,
    `import { Redis } from 'ioredis'; class Own extends Redis {} const client = new Own('redis://127.0.0.1:PORT');`,
    `import redis from 'redis'; const client = await redis.createClient({ socket: { port: PORT } }).connect();`,
    `import * as redis from 'redis'; const client = await redis.createClient({ url: 'redis://127.0.0.1:PORT' }).connect();`,
  ])('cannot reach another server: %s', async (text) => {
    const other = await Wire.to(server);
    const code = `${text.replace('PORT', new URL(other.url).port)} await client.ping();`;
    await (await runModule(code, { url: wire.url })).close();
    await other.close();
    expect([other.connections, wire.count('ping')]).toEqual([0, 1]);
  });

  test('speaks to Upstash through a front', async () => {
    const text = `import { Redis } from '@upstash/redis'; export const client = Redis.fromEnv();`;
    const { exports, upstash, close } = await runModule(text, { url: server.url, client: 'upstash' });
    const { client } = exports;
    expect(await client.set('a', { é: 1 }, { ex: 60 })).toBe('OK');
    expect(await client.multi().hset('h', { f: 2 }).get('a').exec()).toEqual([1, { é: 1 }]);
    expect(await client.hgetall('h')).toEqual({ f: 2 });
    await expect(client.incr('h')).rejects.toThrow('WRONGTYPE');
    await expect(client.multi().incr('h').exec()).rejects.toThrow('WRONGTYPE');
    expect(await client.scan(0, { match: 'a' })).toEqual(['0', ['a']]);
    expect(upstash.requests).toHaveLength(6);
    await close();
  });
});

describe('the wire', () => {
  test('holds a request, and a reply, while something else happens', async () => {
    const { exports, close } = await runModule(IOREDIS, { url: wire.url });
    void wire.before('get', () => redis.set('a', 'early'));
    void wire.after('get', () => redis.set('a', 'late'));
    expect([await exports.client.get('a'), await redis.get('a')]).toEqual(['early', 'late']);
    await close();
  });

  test.each([
    ['', 'SocketClosedUnexpectedlyError: Socket closed unexpectedly'],
    [`client.on('error', () => {});`, undefined],
  ])('shows whether a cut crashes a process: %j', async (listener, outcome) => {
    const program = await spawnModule(NODE_REDIS + listener, wire.url);
    expect(await Promise.race([program.crashed, wire.cut()])).toBe(outcome);
    await program.stop();
  });
});

describe('on a Cluster', () => {
  let cluster;
  beforeAll(async () => void (cluster = await startCluster()));
  afterAll(() => cluster.stop());

  test.each([
    `import { Cluster } from 'ioredis'; export const client = new Cluster([process.env.REDIS_URL]);`,
    `import { createCluster } from 'redis'; export const client = createCluster({}); await client.connect();`,
  ])('keys spread over three nodes: %s', async (text) => {
    await cluster.flush();
    const { exports, close } = await runModule(text, { url: cluster.url });
    await Promise.all(['a', 'b', 'c'].map((key) => exports.client.set(key, key)));
    await close();
    expect(await Promise.all(cluster.connections.map((node) => node.dbsize()))).toEqual([1, 1, 1]);
  });
});

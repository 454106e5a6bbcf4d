import { expect, test } from 'vitest';
import { analyze } from '../src/internal.js';
import { fileWith } from './rule-tester.js';

const file = fileWith({
  '@keyv/redis': '^5.1.0',
  bullmq: '^5.60.0',
  'cache-manager': '^7.2.0',
  ioredis: '^5.11.0',
  redis: '^3.1.2',
  redlock: '^5.0.0-beta.2',
});

const SETUP = `
  import KeyvRedis from '@keyv/redis';
  import { BullModule, Processor } from '@nestjs/bullmq';
  import { CacheModule } from '@nestjs/cache-manager';
  import { createAdapter } from '@socket.io/redis-adapter';
  import { GlideClient, TimeUnit } from '@valkey/valkey-glide';
  import { Queue, Worker } from 'bullmq';
  import { redis as bun } from 'bun';
  import { createCache } from 'cache-manager';
  import { RedisStore } from 'connect-redis';
  import Redis from 'ioredis';
  import Keyv from 'keyv';
  import { RateLimiterRedis } from 'rate-limiter-flexible';
  import { createClient } from 'redis';
  import { Mutex } from 'redis-semaphore';
  import Redlock from 'redlock';
  import { promisify } from 'node:util';
  import { app, db, logger, run } from 'framework';
  declare const redis: Redis;
  declare const glide: GlideClient;
  const [DAY_MS, HOUR_SECONDS] = [86_400_000, 3600];
  const defaultJobOptions = { removeOnComplete: true };
  const options = { connection: { host: 'queues' }, defaultJobOptions };
  const mail = new Queue('mail', options);
  const cache = new Keyv(new KeyvRedis({ url: process.env.REDIS_URL, disableOfflineQueue: true }));
  const locks = new Redlock([redis]);
`;
const route = (body: string) => `app.post('/a', async (req, res) => { ${body} });`;

test.each([
  ['a Queue per request', route("await new Queue('mail', options).add('a', {});"), 'no-connection-per-request'],
  [
    'a Queue per request on a shared client',
    route("await new Queue('mail', { connection: redis, defaultJobOptions }).add('a', {});"),
  ],
  [
    'a store per request',
    route("await new Keyv(new KeyvRedis({ url: process.env.REDIS_URL, disableOfflineQueue: true })).get('a');"),
    'no-connection-per-request',
  ],
  ['a Keyv per request on a shared client', route("await new Keyv(new KeyvRedis(redis)).get('a');")],
  ['a limiter per request', route("await new RateLimiterRedis({ storeClient: redis, duration: 60 }).consume('a');")],
  ['add in a loop', route("for (const user of req.body) await mail.add('a', user);"), 'no-command-in-loop'],
  ['add that nothing waits for', route("mail.add('a', {}); res.end();"), 'no-floating-command'],
  [
    'a Worker with no error listener',
    "new Worker('mail', run, { connection: { host: 'queues' } });",
    'require-error-handler',
  ],
  ['a Worker with one', "new Worker('mail', run, { connection: { host: 'queues' } }).on('error', logger.error);"],
  [
    'a queue with no hash tag on a Cluster',
    "declare const all: Redis.Cluster; new Queue('a', { connection: all });",
    'no-cross-slot',
  ],
  ['a tagged prefix', "declare const all: Redis.Cluster; new Queue('a', { connection: all, prefix: '{jobs}' });"],
  ['a tagged name', "declare const all: Redis.Cluster; new Queue('{a}', { connection: all });"],
  [
    'a prefix that is out of sight',
    "declare const all: Redis.Cluster; new Queue('a', { connection: all, prefix: db.prefix });",
  ],
  ['a cache entry with no TTL', route('await cache.set(`page:${req.url}`, 1);'), 'require-ttl'],
  [
    'an object in a cache, which serialises it',
    route('await cache.set(`page:${req.url}`, { a: new Date() }, DAY_MS);'),
  ],
  [
    "a cache's replies, which are its own",
    route(
      "const page = await cache.get('a'); if (page === undefined || page === 1 || (await cache.has('b')) === true) res.send(page.title);",
    ),
  ],
  ['seconds for a cache', route('await cache.set(`page:${req.url}`, 1, HOUR_SECONDS);'), 'valid-ttl'],
  ['an hour as a bare number', route('await cache.set(`page:${req.url}`, 1, 60 * 60);'), 'valid-ttl'],
  [
    "seconds as a cache's default, once",
    `const pages = createCache({ stores: [cache], ttl: HOUR_SECONDS }); ${route("await pages.set('a', 1); await pages.set('b', 1);")}`,
    'valid-ttl',
  ],
  ["seconds for NestJS's cache", 'CacheModule.register({ stores: [cache], ttl: HOUR_SECONDS });', 'valid-ttl'],
  [
    'the same from a factory',
    'CacheModule.registerAsync({ useFactory: async () => ({ stores: [cache], ttl: HOUR_SECONDS }) });',
    'valid-ttl',
  ],
  ["seconds for NestJS's cache in memory", 'CacheModule.register({ ttl: HOUR_SECONDS });'],
  [
    'a read that Keyv 5 answers as a miss when Redis fails',
    `export async function page(id) { const hit = await cache.get(\`page:\${id}\`); if (hit !== undefined) return hit;
    const made = await db.load(id); try { await cache.set(\`page:\${id}\`, made, DAY_MS); } catch {} return made; }`,
  ],
  [
    "Bull's option among NestJS's defaults for BullMQ",
    "BullModule.forRoot({ redis: { host: 'queues' } });",
    'valid-queue-options',
  ],
  [
    "a NestJS worker that inherits its queue's connection",
    `BullModule.registerQueue({ name: 'a', connection: { host: 'queues', enableOfflineQueue: false } });
    @Processor('a') class Work {}`,
    'valid-queue-options',
  ],
  [
    "a NestJS worker whose queue's connection hides the default one",
    `BullModule.forRoot({ connection: { host: 'queues', enableOfflineQueue: false } });
    BullModule.registerQueue({ name: 'a', connection: { host: 'queues' } }); @Processor('a') class Work {}`,
  ],
  ['milliseconds for a limiter', 'new RateLimiterRedis({ storeClient: redis, duration: DAY_MS });', 'valid-ttl'],
  ['milliseconds for sessions', 'new RedisStore({ client: redis, ttl: 24 * 60 * 60 * 1000 });', 'valid-ttl'],
  ['seconds for a lock', route("await locks.using(['a'], 30, run);"), 'valid-ttl'],
  [
    'a release that an exception skips',
    route("const lock = await locks.acquire(['a'], 5000); await run(); await lock.release();"),
    'lock-release-in-finally',
  ],
  [
    'a release in finally',
    route("const lock = await locks.acquire(['a'], 5000); try { await run(); } finally { await lock.release(); }"),
  ],
  [
    'a mutex that an exception leaves held',
    route("const mutex = new Mutex(redis, 'a'); await mutex.acquire(); await run(); await mutex.release();"),
    'lock-release-in-finally',
  ],
  [
    'a mutex that is never released',
    route("const mutex = new Mutex(redis, 'a'); await mutex.acquire(); await run();"),
    'lock-release-in-finally',
  ],
  [
    'a mutex that is left to expire',
    route("const mutex = new Mutex(redis, 'a', { refreshInterval: 0 }); await mutex.acquire(); await run();"),
  ],
  ['a mutex that is handed on', route("const mutex = new Mutex(redis, 'a'); await mutex.acquire(); await run(mutex);")],
  ['one client for both sides of the adapter', 'createAdapter(redis, redis);', 'dedicated-connection'],
  ['a duplicate for the adapter', 'createAdapter(redis, redis.duplicate());'],
  [
    "Bun's SET with a TTL",
    route("await bun.set(`page:${req.url}`, 'a', 'EX', 60); if ((await bun.exists('a')) === true) res.end();"),
  ],
  [
    "Bun's EXPIRE apart from its write",
    route('await bun.incr(`hits:${req.ip}`); await bun.expire(`hits:${req.ip}`, 60);'),
    'atomic-expire',
  ],
  [
    "valkey-glide's SET with a TTL",
    route(
      "await glide.set(`page:${req.url}`, 'a', { expiry: { type: TimeUnit.Seconds, count: 60 } }); await glide.del(['a', 'b']);",
    ),
  ],
  [
    "node-redis's option for valkey-glide",
    route("await glide.set(`page:${req.url}`, 'a', { EX: 60 });"),
    'valid-set-options',
  ],
  [
    'KEYS through promisify',
    `const old = createClient().on('error', logger.error); const list = promisify(old.keys).bind(old); export const all = () => list('*');`,
    'no-keys',
  ],
])('%s', (_, code, ...rules) => {
  const findings = analyze(SETUP + code, file).filter(({ level }) => level !== 'minor');
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
  expect(findings.filter(({ fix }) => fix)).toEqual([]);
});

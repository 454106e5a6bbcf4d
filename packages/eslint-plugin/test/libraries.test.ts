import { projectOf, queuesIn, unknownPackagesIn, withUnchangedFiles } from '@redislint/analysis';
import { describe, expect, test } from 'vitest';
import { temporaryProject } from './temporary-project.js';

function inProject(dependencies: object, files: Record<string, string | object>, ask) {
  const { at } = temporaryProject({ 'package.json': { dependencies }, ...files });
  return withUnchangedFiles(() => ask(projectOf(at('app.ts')), at('app.ts')));
}

/** Each operation of app.ts as its command, keys, condition and expiry. */
const operationsOf = (code: string, dependencies = {}, files = {}) =>
  inProject(dependencies, { 'app.ts': code, ...files }, (project, file) =>
    (project.models.get(file)?.operations ?? []).map(({ name, keys, condition, expiry }) => {
      const ttl = expiry.kind === 'set' ? [expiry.unit, expiry.amount?.constant()] : [expiry.kind === 'unknown' && '?'];
      return [name, ...keys.map(({ pattern }) => pattern), condition, ...ttl].filter(Boolean).join(' ');
    }),
  );

const KEYV = "import Keyv from 'keyv'; import KeyvRedis from '@keyv/redis';";
const NEST_CACHE = "import { Cache } from 'cache-manager'; declare const cache: Cache;";

describe('a call on a library', () => {
  test.each([
    ['Keyv with no TTL', `${KEYV} new Keyv(new KeyvRedis(url)).set('a', 1);`, ['set a']],
    ["Keyv's default TTL", `${KEYV} new Keyv({ store: new KeyvRedis(url), ttl: 5 }).set('a', 1);`, ['set a PX 5']],
    ["Keyv's 0", `${KEYV} new Keyv(new KeyvRedis(url), { ttl: 5 }).set('a', 1, 0);`, ['set a']],
    ["Keyv's options out of sight", `${KEYV} new Keyv(new KeyvRedis(url), options).set('a', 1);`, ['set a ?']],
    [
      'Keyv in memory, whatever its type',
      `${KEYV} const cache: Keyv = new Keyv({ ttl: 5 }); cache.set('a', 1);`,
      [],
      { '@keyv/redis': '^5.0.0' },
    ],
    ['Keyv 4 with an address', "import Keyv from 'keyv'; new Keyv('redis://cache').get('a');", ['get a']],
    [
      'Keyv 4 with one among its options',
      "import Keyv from 'keyv'; new Keyv({ uri: 'redis://cache' }).get('a');",
      ['get a'],
    ],
    ...[
      ['4', 'new KeyvRedis(url)', []],
      ['4', '{ store: new KeyvRedis(url) }', ['get a']],
      ['4', 'process.env.REDIS_URL', ['get a']],
      ['5', "'redis://cache'", []],
      ['5', 'process.env.REDIS_URL', []],
      ['5', '{ uri: config.redisUrl }', []],
      ['5', 'new KeyvRedis(process.env.REDIS_URL)', ['get a']],
      ['5', 'redisStore(process.env.REDIS_URL)', ['get a']],
    ].map(([major, given, expected]) => [
      `Keyv ${major} given ${given} ${expected.length > 0 ? 'uses Redis' : 'stays in memory'}`,
      `${KEYV} new Keyv(${given}).get('a');`,
      expected,
      { keyv: `^${major}.0.0` },
    ]),
    [
      "the Keyv that a store's package exports is not the older one beside it",
      "import KeyvRedis, { Keyv } from '@keyv/redis'; new Keyv(new KeyvRedis(url)).get('a');",
      ['get a'],
      { keyv: '^4.0.0' },
    ],
    [
      "cache-manager with its store's TTL",
      `${KEYV} import { createCache } from 'cache-manager';
      createCache({ stores: [new Keyv(new KeyvRedis(url), { ttl: 5 })] }).set('a', 1);`,
      ['set a PX 5'],
      { 'cache-manager': '^7.0.0' },
    ],
    [
      'cache-manager 4',
      `${NEST_CACHE} cache.set('a', 1, { ttl: 5 });`,
      ['set a EX 5'],
      { 'cache-manager': '^4.1.0', 'cache-manager-redis-yet': '*' },
    ],
    [
      'cache-manager 5',
      `${NEST_CACHE} cache.wrap('a', load, 5);`,
      ['set a PX 5'],
      { 'cache-manager': '^5.7.0', 'cache-manager-redis-yet': '*' },
    ],
    [
      'a store that counts in seconds',
      `${NEST_CACHE} cache.set('a', 1, { ttl: 5 }); cache.set('b', 1, 5);`,
      ['set a EX 5', 'set b ?'],
      { 'cache-manager': '^5.7.0', 'cache-manager-redis-store': '*' },
    ],
    ['cache-manager with no Redis store', `${NEST_CACHE} cache.set('a', 1);`, [], { 'cache-manager': '^7.0.0' }],
    [
      'Redlock',
      "import Redlock from 'redlock'; const locks = new Redlock([redis]); const lock = await locks.acquire(['a'], 5); await lock.release(); await locks.release(lock);",
      ['set a NX PX 5', 'delifeq a IF', 'delifeq a IF'],
    ],
    [
      'redis-semaphore',
      "import { Mutex } from 'redis-semaphore'; const lock = new Mutex(redis, 'a'); await lock.acquire(); await lock.release();",
      ['set a NX PX', 'delifeq a IF'],
    ],
    [
      "Bull's own client",
      "import Bull from 'bull'; const queue = new Bull('a'); queue.client.get('b'); queue.add({});",
      ['get b', 'add'],
    ],
    [
      'a subclass',
      "import { Queue } from 'bullmq'; class Mail extends Queue {} new Mail('a').addBulk([]);",
      ['addbulk'],
    ],
  ])('%s', (_, code, expected, dependencies = {}) => {
    expect(operationsOf(code, dependencies)).toEqual(expected);
  });

  test('is seen through a wrapper in another file', () => {
    const cache = `${KEYV} const cache = new Keyv(new KeyvRedis(url)); export const put = (key, ttl) => cache.set(key, 1, ttl);`;
    const code = "import { put } from './cache'; put('a'); put('b', 5);";
    expect(operationsOf(code, {}, { 'cache.ts': cache })).toEqual(['set a', 'set b PX 5']);
  });
});

describe('a call on a client', () => {
  const GLIDE = "import { GlideClient, TimeUnit } from '@valkey/valkey-glide'; declare const store: GlideClient;";
  test.each([
    ["Bun's shared client", "import { redis as store } from 'bun'; store.set('a', '1', 'EX', 5);", ['set a EX 5']],
    ["Bun's global", "Bun.redis.send('SET', ['a', '1', 'NX']);", ['set a NX']],
    [
      "valkey-glide's options",
      `${GLIDE} store.set('a', '1', { conditionalSet: 'onlyIfDoesNotExist', expiry: { type: TimeUnit.Milliseconds, count: 5 } });`,
      ['set a NX PX 5'],
    ],
    ["valkey-glide's raw command", `${GLIDE} store.customCommand(['GET', 'a']);`, ['get a']],
    [
      'the default import of @vercel/kv',
      "import store from '@vercel/kv'; store.set('a', 1, { ex: 5 });",
      ['set a EX 5'],
    ],
  ])('%s', (_, code, expected) => {
    expect(operationsOf(code)).toEqual(expected);
  });

  test('of node-redis 3 is seen with a callback, through promisify in another file, and after promisifyAll', () => {
    const client = `const { promisify } = require('util'); const client = require('redis').createClient();
      module.exports = { client, put: promisify(client.set).bind(client), read: promisify(client.get.bind(client)) };`;
    const code = `import { client, put, read } from './client';
      client.set('a', 1, 'EX', 5, () => {}); put('b', 1, 'PX', 5); read('c'); client.delAsync('d');`;
    const found = operationsOf(code, { redis: '^3.1.2' }, { 'client.js': client });
    expect(found).toEqual(['set a EX 5', 'set b PX 5', 'get c', 'del d']);
  });
});

test("a project's queues are counted by name, also where a factory makes them", () => {
  const code = `import { Queue, Worker } from 'bullmq';
    const make = (name) => new Queue(name); make('mail'); make('texts'); new Worker('mail', run);
    const calls = new Queue('calls'); new Worker(calls.name, run);
    const other = new Queue(process.env.QUEUE); new Worker(other.name, run);`;
  const queues = inProject({}, { 'app.ts': code }, (project) =>
    queuesIn(project).queues.map(({ name, producers, workers }) => [name, producers.length, workers.length]),
  );
  expect(queues.sort()).toEqual([
    [undefined, 1, 1],
    ['calls', 1, 1],
    ['mail', 1, 1],
    ['texts', 1, 0],
  ]);
});

test('the unknown packages are those that work on Redis, less tools and those of the workspace', () => {
  const names = ['bee-queue', 'rate-limit-redis', 'bullmq', 'ioredis-mock', '@types/redis', '@own/redis', 'zod'];
  const dependencies = Object.fromEntries(names.map((name) => [name, '*']));
  const files = {
    'package.json': { workspaces: ['redis'], dependencies },
    'redis/package.json': { name: '@own/redis', dependencies: { 'redis-om': '*' } },
    'app.ts': '',
  };
  expect(inProject({}, files, unknownPackagesIn)).toEqual(['bee-queue', 'rate-limit-redis', 'redis-om']);
});

test('the analysis ends on a long chain of casts that each merge a value with its type', () => {
  const code = `import { redis } from 'bun'; import query0 from 'builder';
    ${Array.from({ length: 30 }, (_, index) => `const query${index + 1} = query${index} as typeof query${index};`).join('\n')}
    redis.get(query30());`;
  expect(operationsOf(code)).toEqual(['get *']);
});

test.each([
  ['promisifyAll', "import { createClient } from 'redis'; createClient().keysAsync('*');"],
  [
    'promisify',
    "import { createClient } from 'redis'; import { promisify } from 'util'; promisify(createClient().keys)('*');",
  ],
  ['the default import of @vercel/kv', "import store from '@vercel/kv'; store.keys('*');"],
  ['Bun', "Bun.redis.keys('*');"],
])('no rewrite may rely on a client that is used through %s', (_, code) => {
  const mayDiffer = (project) => project.operations.map(({ client }) => client.mayDiffer);
  expect(inProject({ redis: '^5.12.0' }, { 'app.ts': code }, mayDiffer)).toEqual([true]);
});

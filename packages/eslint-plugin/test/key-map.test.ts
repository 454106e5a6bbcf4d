import { withUnchangedFiles } from '@redislint/analysis';
import { describe, expect, test } from 'vitest';
import { analyzeFile, buildKeyMap, keyUsesOf } from '../src/internal.js';
import { temporaryProject } from './temporary-project.js';

const ioredis = (options = '') => `import Redis from 'ioredis'; const redis = new Redis(${options});`;
const nodeRedis = (options = '') => `import { createClient } from 'redis'; const redis = createClient(${options});`;
const TYPED = "import type Redis from 'ioredis'; declare const redis: Redis;";

/** Each file is the body of a function, or a pair of its client and that body. */
function mapOf(files, config = {}) {
  const texts = files.map((file, index) => {
    const [client, body] = typeof file === 'string' ? [ioredis(), file] : file;
    return [`${index}.ts`, `${client}\nexport async function run(id, value, key) { ${body} }`];
  });
  const { at } = temporaryProject({ 'package.json': {}, ...Object.fromEntries(texts) });
  return withUnchangedFiles(() =>
    buildKeyMap(texts.flatMap(([name, text]) => keyUsesOf(analyzeFile(text, at(name), config)))),
  );
}

const named = (name: string) => expect.stringMatching(`/${name}$`);

const kinds = (files, config?) => mapOf(files, config).findings.map(({ kind }) => kind);

test('joins the uses of a pattern, however it is built and whichever library sends it', () => {
  const { keys } = mapOf([
    "await redis.set(`user:${id}`, value, 'EX', 10 * 60); await redis.sadd('online', id); await redis.get(key);",
    [nodeRedis(), "await redis.set('user:' + id, value, { PX: 1500 }); await redis.mGet([`user:${id}`, 'motd']);"],
    [ioredis("{ keyPrefix: 'user:' }"), 'await redis.expire(id, value); await redis.del(id);'],
  ]);
  const commands = (sites) => sites.map(({ command }) => command).join();
  expect(
    keys.map(({ pattern, types, ttls, writes, reads }) => [
      pattern,
      types.join(),
      ttls.join(),
      commands(writes),
      commands(reads),
    ]),
  ).toEqual([
    ['motd', 'string', '', '', 'mget'],
    ['online', 'set', 'none', 'sadd', ''],
    ['user:*', 'string', '10m,1500ms,computed', 'set,set,expire,del', 'mget'],
    ['*', 'string', '', '', 'get'],
  ]);
  expect(keys[0].reads).toEqual([{ file: named('1.ts'), line: 2, column: 109, command: 'mget' }]);
});

test('lists the keys of wrappers and scripts where their callers name them', () => {
  const put = "const put = (name, text, ttl) => redis.set(`app:${name}`, text, 'EX', ttl);";
  const { keys } = mapOf([
    [ioredis() + put, 'await put(`cart:${id}`, value, 60); await put(`user:${id}`, value, 3600);'],
    `await redis.eval("return redis.call('HGET', KEYS[1], 'a')", 1, 'rates');`,
  ]);
  expect(keys).toMatchObject([
    { pattern: 'app:cart:*', ttls: ['1m'], writes: [{ line: 2, command: 'set' }] },
    { pattern: 'app:user:*', ttls: ['1h'] },
    { pattern: 'rates', types: ['hash'], writes: [], reads: [{ command: 'hget' }] },
  ]);
});

test('shows no TTL for options that the library drops', () => {
  expect(mapOf([[nodeRedis(), "await redis.set('a', value, 'EX', 60);"]]).keys[0].ttls).toEqual(['none']);
});

test('names a key that misses its twin', () => {
  const files = ['await redis.get(`carts:${id}`);', 'await redis.setex(`cart:${id}`, 60, value);'];
  expect(mapOf(files).findings).toMatchObject([
    { kind: 'key-mismatch', pattern: 'carts:*', sites: [{ command: 'get' }, { command: 'setex' }] },
  ]);
});

describe('one pattern as two types', () => {
  const [asString, asHash] = ['await redis.get(`user:${id}`);', "await redis.hget(`user:${id}`, 'name');"];

  test('is reported with the rarer type first', () => {
    const [{ kind, pattern, sites }] = mapOf([asString, asString, asHash]).findings;
    expect([kind, pattern, sites.map(({ command }) => command)]).toEqual([
      'mixed-types',
      'user:*',
      ['hget', 'get', 'get'],
    ]);
  });

  test.each([
    ['a longer pattern', [asString, "await redis.hget(`user:${id}:profile`, 'name');"]],
    ['a fixed key beside it', [asString, "await redis.smembers('user:all');"]],
    ['no literal text', ['await redis.get(`${id}:${value}`);', 'await redis.hgetall(`${id}:${key}`);']],
    ["a wrapper's prefix", ['await redis.get(`app:${key}`);', 'await redis.hgetall(`app:${key}`);']],
    ['another key prefix', [asString, [ioredis("{ keyPrefix: 'old:' }"), asHash]]],
    ['a HyperLogLog read as a string', [asString, 'await redis.pfadd(`user:${id}`, value);']],
  ])('is not %s', (_, files) => expect(kinds(files)).toEqual([]));

  test.each([
    ["'redis://a:6379'", "'redis://b:6379'"],
    ['6379', '6380'],
    ["'redis://a/1'", "{ host: 'a', db: 2 }"],
    ['process.env.CACHE_URL', 'process.env.QUEUE_URL'],
    ['{ host: process.env.CACHE_HOST }', '{ host: process.env.QUEUE_HOST }'],
    ['settings.cache', 'settings.queue'],
    ['cacheUrl()', 'queueUrl()'],
    ["{ sentinels: [{ host: 's' }], name: 'cache' }", "{ sentinels: [{ host: 's' }], name: 'queue' }"],
    ['{ ...cacheOptions }', '{ ...queueOptions }'],
  ])('is not reported between %s and %s', (one, other) => {
    const { keys, findings } = mapOf([
      [ioredis(one), asString],
      [ioredis(other), asHash],
    ]);
    expect(findings).toEqual([]);
    expect(new Set(keys.map(({ server }) => server)).size).toBe(2);
  });

  test.each([
    [ioredis("6380, 'a'"), ioredis("'redis://user:secret@a:6380/0'")],
    [ioredis(), ioredis("{ host: '127.0.0.1', lazyConnect: true }")],
    [nodeRedis('{ url: process.env.REDIS_URL }'), ioredis("process.env.REDIS_URL ?? 'redis://localhost'")],
    [nodeRedis("{ socket: { host: 'a' } }"), ioredis("'redis://a'")],
    [TYPED, ioredis('process.env.REDIS_URL')],
    Array(2).fill(`import { redisUrl } from './settings.js'; ${ioredis('redisUrl()')}`),
    [`import { env } from '@/env.mjs'; ${ioredis('env.REDIS_URL')}`, ioredis('process.env.REDIS_URL')],
    [
      `import { all } from './settings.js'; ${ioredis('all.url')}`,
      `import { all } from './settings'; ${nodeRedis('{ url: all.url }')}`,
    ],
  ])('is reported between %s and %s', (one, other) => {
    expect(
      kinds([
        [one, asString],
        [other, asHash],
      ]),
    ).toEqual(['mixed-types']);
  });

  test('is not reported between clients that one function makes from different addresses', () => {
    const clients = `import Redis from 'ioredis';
      const connect = (url) => new Redis(url);
      const redis = connect(cacheUrl('hunter2')), queue = connect(queueUrl());`;
    const { keys, findings } = mapOf([[clients, asString + asHash.replace('redis', 'queue')]]);
    expect(findings).toEqual([]);
    expect(keys.map(({ server }) => server.replace(/ \S+0\.ts/, ''))).toEqual([
      'the client made in',
      'the client made in (2)',
    ]);
  });

  test('is not reported between classes that each have their own address', () => {
    const store = (body) => [
      `import Redis from 'ioredis';
      export class Store { redis = new Redis(this.url); async use(id) { ${body.replace('redis', 'this.redis')} } }`,
      '',
    ];
    expect(mapOf([store(asString), store(asHash)]).keys).toMatchObject([{ types: ['string'] }, { types: ['hash'] }]);
  });

  test('shows an address without its credentials', () => {
    const { keys } = mapOf([[ioredis("'rediss://me:hunter2@a/3'"), asString], asString]);
    expect(keys.map(({ server }) => server)).toEqual(['a:6379/3', 'localhost:6379']);
  });
});

describe('a wiped TTL', () => {
  const login = "await redis.set(`session:${id}`, value, 'EX', 60);";

  test.each([
    'await redis.set(`session:${id}`, value);',
    "await redis.set(`session:${id}`, value, 'XX');",
    'await redis.mset(`session:${id}`, value);',
  ])('is reported for %s', (file) => {
    expect(mapOf([login, file]).findings).toMatchObject([
      { kind: 'wiped-ttl', sites: [{ file: named('1.ts') }, { file: named('0.ts') }] },
    ]);
  });

  test.each([
    "await redis.set(`session:${id}`, value, 'KEEPTTL');",
    "await redis.set(`session:${id}`, value, 'NX');",
    'await redis.set(`session:${id}`, value, ...key);',
    'await redis.multi().set(`session:${id}`, value).expire(`session:${id}`, 60).exec();',
    'if (key) await redis.setex(`session:${id}`, key, value); else await redis.set(`session:${id}`, value);',
    'await redis.incr(`session:${id}`);',
    '\n// redislint-ignore require-ttl -- remember me\nawait redis.set(`session:${id}`, value);',
  ])('is not reported for %s', (file) => expect(kinds([login, file])).toEqual([]));
});

describe('a stale cache', () => {
  const fill = `const hit = await redis.get(\`product:\${id}\`);
    if (hit) return JSON.parse(hit);
    const product = await load(id);
    await redis.set(\`product:\${id}\`, JSON.stringify(product));`;

  test.each([
    [[fill]],
    [
      [
        fill,
        fill,
        'await redis.del(key); await redis.del(`order:${id}`); await redis.setex(`product:${id}:views`, 1, 1);',
      ],
    ],
    [
      [
        'let page = await redis.get(`page:${id}`); if (!page) { page = render(id); await redis.set(`page:${id}`, page); }',
      ],
    ],
    [[fill.replace('if (hit)', 'if (hit !== null && !key)')]],
    [
      [
        "const all = await redis.hgetall('rates'); if (Object.keys(all).length === 0) await redis.hset('rates', await load());",
      ],
    ],
    [['await redis.set(`cache:${id}`, value);', 'return redis.get(`cache:${id}`);']],
  ])('is reported for %j', (files) => expect(kinds(files)).toEqual(['stale-cache']));

  test.each([
    'await redis.unlink(`product:${id}`);',
    'await redis.set(`product:${id}`, value);',
    'await redis.expire(`product:${id}`, 60);',
    "await redis.del(await redis.keys('product*'));",
    "for await (const page of redis.scanStream({ match: 'product:*' })) await redis.del(page);",
    'await redis.eval(value, 1, `product:${id}`);',
    'await cache.invalidate(`product:${id}`);',
  ])('is not reported beside %s', (other) => expect(kinds([fill, other])).not.toContain('stale-cache'));

  test.each([
    'await redis.set(`profile:${id}`, value);',
    "if (await redis.get(`seen:${id}`)) return; await redis.set(`seen:${id}`, '1');",
    'const n = await redis.get(`cache:${id}`); if (!n) return; await redis.set(`cache:${id}`, Number(n) + 1);',
    'if (!(await redis.get(`ticket:${id}`))) await redis.set(`ticket:${id}`, await createTicket());',
    "await redis.incr('cache:hits');",
    "const last = await redis.get('sweep'); const isDue = due(last); if (isDue) await redis.set('sweep', value);",
    "const isRecent = recent(await redis.get('sweep')); if (isRecent) return; await redis.set('sweep', new Date().toISOString());",
    "const old = await redis.get('state'); if (!old) return; await redis.set('state', value);",
    "const user = await redis.hgetall(`user:${id}`); if (user && !user.plan) await redis.hset(`user:${id}`, 'plan', value);",
  ])('is not %s', (file) => expect(kinds([file])).toEqual([]));

  test('is not a key that is declared to last', () => {
    expect(kinds([fill], { keys: { 'product:*': { ttl: 'never' } } })).toEqual([]);
  });
});

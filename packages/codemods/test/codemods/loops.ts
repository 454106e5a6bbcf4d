import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { runModule, Wire } from '../../../runtime-checks/test/support/index.js';
import { rewrite } from '../../src/index.js';
import {
  emptyServer,
  observe,
  outcome,
  type Pair,
  pathIn,
  reasonsFor,
  REPOSITORY,
  rewriteChecked,
  testPairs,
} from '../support/index.js';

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
    'writes.ts': { clients: ['ioredis', 'ioredis5'], exercise },
    'node-redis.ts': { clients: ['redis4', 'redis5', 'redis'], exercise },
    'upstash.ts': { clients: ['upstash'], exercise },
    'commonjs.cjs': { clients: ['ioredis'], exercise },
    'cluster.ts': { clients: ['ioredis'], cluster: true, exercise },
    'unsafe.ts': { clients: ['ioredis'], unsafe: true, exercise: withLists(LISTS) },
  });
});

const fixture = (name: string) => fs.readFileSync(path.join(REPOSITORY, 'fixtures/rewrites', RULE, name), 'utf8');
const idsUpTo = (length: number) => Array.from({ length }, (_, id) => String(id));

test.for([
  ['reads.after.ts', 'ioredis'],
  ['writes.after.ts', 'ioredis'],
  ['node-redis.after.ts', 'redis4'],
] as const)('each loop of %s takes one round trip', async ([name, client]) => {
  const { url } = await emptyServer();
  const { hostname: host, port } = new URL(url);
  const wire = await Wire.to({ host, port: Number(port) });
  const { exports, close } = await runModule(fixture(name), { url: wire.url, client });
  for (const [loop, run] of Object.entries(exports)) {
    await run(['warm']);
    const before = wire.roundTrips;
    await run(idsUpTo(20));
    // `counters` sends an INCR before its loop.
    expect(wire.roundTrips - before, loop).toBe(loop === 'counters' ? 2 : 1);
  }
  await close();
  await wire.close();
});

test.for([
  ['reads.after.ts', 'values', 'get'],
  ['reads.after.ts', 'counters', 'mget'],
  ['writes.after.ts', 'store', 'set'],
  ['writes.after.ts', 'remember', 'sadd'],
])('%s sends the %s of 250 items in three batches', async ([name, loop, command]) => {
  const { hostname: host, port } = new URL((await emptyServer()).url);
  const wire = await Wire.to({ host, port: Number(port) });
  const { exports, close } = await runModule(fixture(name), { url: wire.url });
  await exports[loop](idsUpTo(250));
  const sent = wire.commands.filter((each) => each.name === command);
  await close();
  await wire.close();
  if (command === 'get' || command === 'set') expect(sent).toHaveLength(250);
  else expect(sent.map(({ args }) => args.length - Number(command === 'sadd'))).toEqual([100, 100, 50]);
});

test('a loop that ends early reads no further than its batch', async () => {
  const { results } = await observe(fixture('reads.after.ts'), 'ioredis', async (code, redis) => {
    await redis.mset({ 'item:0': 'a', 'item:1': 'b' });
    await redis.config('RESETSTAT');
    return [await code.firstTwo(idsUpTo(5000)), /cmdstat_get:calls=(\d+)/.exec(await redis.info('commandstats'))?.[1]];
  });
  expect(results).toEqual([['a', 'b'], '100']);
});

test('the allowed difference: the rest of a batch is written behind a failure, and no later batch', async () => {
  const before = each(`await redis.hset('item:' + id, 'seen', 1);`);
  const failing: Pair['exercise'] = async (code, redis) => {
    await redis.set('item:1', 'not a hash');
    const result = await outcome(code.run(idsUpTo(150)));
    // This is answered after all that the batch sent on the same connection.
    await code.run(['0']);
    return [result, await redis.dbsize()];
  };
  const error = { error: expect.stringContaining('WRONGTYPE') };
  const { text } = rewriteChecked(before, pathIn('ioredis'), { rules: [RULE] });
  expect((await observe(before, 'ioredis', failing)).results).toEqual([error, 2]);
  expect((await observe(text, 'ioredis', failing)).results).toEqual([error, 100]);
});

test('the allowed difference: MGET takes a key that other software gave another type for a missing one', async () => {
  const run: Pair['exercise'] = async (code, redis) => (
    await redis.hset('visits:2', 'a', 1),
    outcome(code.counters(['2']))
  );
  expect((await observe(fixture('reads.before.ts'), 'ioredis', run)).results).toHaveProperty('error');
  expect((await observe(fixture('reads.after.ts'), 'ioredis', run)).results).toEqual({ value: { 2: 0 } });
});

test('a loop whose misses are filled keeps its GETs, so that a key of another type is not overwritten', async () => {
  const before = inFunction(`for (const id of ids) { if ((await redis.get('page:' + id)) === null) out.push(id); }
    await Promise.all(out.map((id) => redis.set('page:' + id, 'new', 'EX', 60)));`);
  const run: Pair['exercise'] = async (code, redis) => {
    await redis.hset('page:2', 'a', 1);
    await outcome(code.run(['1', '2']));
    return redis.type('page:2');
  };
  const { text } = rewriteChecked(
    before.replace('out = []', 'out: string[] = []').replace(', other', ''),
    pathIn('ioredis'),
    { rules: [RULE] },
  );
  expect(text).toContain('for await');
  expect((await observe(text, 'ioredis', run)).results).toBe('hash');
});

test('a type that the compiler resolves shows that a key only computes text', () => {
  const text = `${IOREDIS}\ntype Ids = Iterable<string> & string[];\ninterface Shop { tags: Ids; codes: string[] }
export async function run(shop: Readonly<Shop>) {\n  const { tags, codes } = shop;
  for (const tag of tags) await redis.del(codes.join() + tag);\n}\n`;
  expect(rewriteChecked(text, pathIn('ioredis'), { rules: [RULE] }).text).toContain('inBatches(tags)');
});

test('a key that throws for a short id does not keep the earlier items from being deleted', async () => {
  const before = inFunction("for (const id of ids) await redis.del(id.split(':')[1].trim());");
  const { text } = rewriteChecked(
    before.replace('const out = [];', 'const out = 1;').replace(', other', ''),
    pathIn('ioredis'),
    { rules: [RULE] },
  );
  const run: Pair['exercise'] = async (code, redis) => {
    await redis.set('a', 1);
    await outcome(code.run(['tag:a', 'short']));
    await expect.poll(() => redis.exists('a'), { timeout: 30_000 }).toBe(0);
  };
  expect(text).toContain('inBatches(ids)');
  await observe(text, 'ioredis', run);
});

const IOREDIS = `import Redis from 'ioredis';\nconst redis = new Redis();`;
const inFunction = (body: string, header = IOREDIS) =>
  `${header}\nexport async function run(ids: string[], other) {\nconst out = [];\n${body}\nreturn out;\n}\n`;
const each = (body: string, header?: string) => inFunction(`for (const id of ids) { ${body} }`, header);

const UPSTASH = `import { Redis } from '@upstash/redis';\nconst redis = Redis.fromEnv();`;

test.for([
  [
    'a list that grows',
    each('const next = await redis.get(id); if (next) ids.push(next);'),
    /earlier one through `ids`/,
  ],
  [
    'a filter on earlier replies',
    each('if (out.includes(id)) continue; out.push(await redis.get(id));'),
    /through `out`/,
  ],
  ['writes that can end early', each(`if (id === other) break; await redis.del(id);`), /can end early/],
  [
    'a write beside a function that is awaited',
    each(
      'await redis.del(id); await save(id);',
      `${IOREDIS}\nconst save = async (id) => { await redis.sadd('gone', id); };`,
    ),
    /waits for `save\(\)`/,
  ],
  [
    'a write behind a stream',
    each("let text = ''; for await (const part of other) text += part; await redis.set(id, text);"),
    /waits for `other`/,
  ],
  [
    'a read before a stream',
    each("const tag = await redis.hget('tags', id); for await (const part of other) out.push(tag + part);"),
    /--unsafe.*other work/,
  ],
  ['a resource that each pass waits to give back', each('await using held = other; await redis.del(id);'), /waits for/],
  ['a resource that each pass holds', each('using held = other; await redis.del(id);'), /--unsafe.*out of turn/],
  [
    'a loop around a loop of commands',
    each(`if (await redis.sadd('seen', id)) { while (await redis.spop(id)) out.push(id); }`),
    /no bound/,
  ],
  [
    'a loop against the clock',
    inFunction('for (let i = 0; Date.now() < other; i++) await redis.incr(`n:${i}`);'),
    /counts up from 0/,
  ],
  [
    'an unbounded drain',
    inFunction(`while (true) { const job = await redis.lpop('q'); if (!job) break; out.push(job); }`),
    /how many items/,
  ],
  [
    'a client that a test has narrowed',
    inFunction('if (!other.redis) return; for (const id of ids) await (other.redis as Redis).del(id);'),
    /tested before the loop/,
  ],
  [
    'a list that grows under another name',
    inFunction('const state = { ids }; for (const id of ids) state.ids.push(await redis.get(id));'),
    /--unsafe.*`state.ids`/,
  ],
  [
    'an item that a pass changes under another name',
    each('out.push(await redis.get(id.key)); other.key = out.at(-1);'),
    /--unsafe.*`other.key`/,
  ],
  [
    'a loop that times its commands',
    each('const start = Date.now(); const value = await redis.get(id); out.push([value, Date.now() - start]);'),
    /--unsafe.*the time between/,
  ],
  [
    'a copy and its delete',
    each(`await redis.set('old:' + id, 1); await redis.del(id);`),
    /--unsafe.*before the next item's/,
  ],
  [
    'a write and its index',
    each(`await redis.set(id, 1); await redis.sadd('all', id);`),
    /--unsafe.*before the next item's/,
  ],
  [
    'a list that grows under a second name',
    inFunction('const todo = [...ids]; const same = todo; for (const id of todo) same.push(await redis.get(id));'),
    /--unsafe.*`same`/,
  ],
  [
    'a signal that can be raised meanwhile',
    each('if (other.aborted) continue; await redis.del(id);'),
    /--unsafe.*`other.aborted`/,
  ],
  [
    'a flag that a timer sets',
    inFunction(
      'let late = false; setTimeout(() => (late = true)); for (const id of ids) if (!late) await redis.del(id);',
    ),
    /--unsafe.*`late`/,
  ],
  [
    'a setting that the project assigns',
    each('await redis.del(other.space + id);', `${IOREDIS}\nexport const move = (to) => (to.space = 'b');`),
    /--unsafe.*`other.space`/,
  ],
  [
    'a function that checks an item before a write',
    each('check(id); await redis.del(id);', `${IOREDIS}\nfunction check(id) { if (!id) throw new Error('empty'); }`),
    /--unsafe.*after a `throw`/,
  ],
  ['items that are disposed of', inFunction('for (using id of ids) await redis.del(`a:${id}`);'), /disposed of/],
  [
    'a part of an item that a pass assigns',
    inFunction('for (let [key, value] of Object.entries(other)) { const old = await redis.get(key); value ??= old; }'),
    /assigns to the loop's variable/,
  ],
  [
    'a default that differs each time',
    inFunction('for (const { id = Math.random() } of ids) out.push([id, await redis.get(id)]);'),
    /computed once/,
  ],
  ['counters', each('await redis.incr(id);'), /--unsafe.*whole batch of INCR/],
  ['a score that counts', each(`await redis.zadd('z', 'INCR', 1, id);`), /--unsafe.*whole batch of ZADD/],
  ['messages', each(`await redis.publish('c', id);`), /--unsafe.*whole batch of PUBLISH/],
  ['pops', each('out.push(await redis.lpop(id));'), /--unsafe.*whole batch of LPOP/],
  [
    'the reply of a write, which differs when it is sent again',
    each(`if (await redis.sadd('seen', id)) out.push(id);`),
    /--unsafe.*SADD/,
  ],
  [
    'a check that throws before a write',
    each(`if (!id) throw new Error('empty'); await redis.del(id);`),
    /--unsafe.*after a `throw`/,
  ],
  [
    'a count of what was written',
    inFunction('let n = 0; for (const id of ids) { await redis.del(id); n++; }'),
    /--unsafe.*`n`/,
  ],
  ['a callback', each('other(await redis.get(id));'), /--unsafe.*before `other\(\)`/],
  ['a method with the name of a harmless one', each('other.push(await redis.get(id));'), /--unsafe.*`other.push\(\)`/],
  ['a logger', each('logger.debug(await redis.get(id));'), /--unsafe.*`logger.debug\(\)`/],
  ['other awaited work', each('const value = await redis.get(id); await save(value);'), /--unsafe.*other work/],
  [
    'a generator',
    inFunction('function* all() { yield* ids; } for (const id of all()) await redis.del(id);'),
    /--unsafe.*not known to be an array/,
  ],
  [
    'a set that others add to',
    inFunction('for (const id of dirty) await redis.del(id);', `${IOREDIS}\nconst dirty = new Set();`),
    /--unsafe.*`dirty` is read a batch ahead/,
  ],
  [
    'a prefix that can change',
    each(
      'out.push(await redis.get(prefix + id));',
      `${IOREDIS}\nlet prefix = 'a'; export const use = (next) => (prefix = next);`,
    ),
    /--unsafe.*`prefix`/,
  ],
  ['the time as a score', each(`await redis.zadd('z', Date.now(), id);`), /--unsafe.*same time/],
  [
    'writes through a pool',
    each(`await pool.set('last', id);`, `import { createClientPool } from 'redis';\nconst pool = createClientPool();`),
    /--unsafe.*a pool spreads/,
  ],
  ['values of any size on Upstash', each(`await redis.set(id, other);`, UPSTASH), /--unsafe.*size limit/],
])('leaves %s', ([, text, reason]) => {
  expect(reasonsFor(RULE, text as string)).toMatch(reason);
});

test.for([
  [
    "a reply's name out of the header, where it would hide the list",
    'for (const id of ids) { const ids = await redis.smembers(id); out.push(ids); }',
    'const [, reply] of readAhead(ids,',
  ],
  [
    'the name that a default needs',
    'for (const { id, key = id } of Object.values(other)) await redis.del(key);',
    '({ id, key = id }) =>',
  ],
  [
    'the parentheses of a counted list',
    'for (let i = 0; i < (other ? ids : ids.slice(1)).length; i++) await redis.del(`a:${i}`);',
    'inBatches((other ? ids : ids.slice(1)).keys())',
  ],
])('keeps %s', ([, body, expected]) => {
  expect(rewrite(inFunction(body), pathIn('ioredis'), { config: {}, rules: [RULE] }).text).toContain(expected);
});

test.for([
  [RULE, 'reads'],
  [RULE, 'upstash'],
  ['require-lock-owner', 'ioredis'],
])('%s keeps the byte-order mark, CRLF and tabs of %s', ([rule, name]) => {
  const saved = (text: string) =>
    '\uFEFF' + text.replaceAll('\n', '\r\n').replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2));
  const [before, after] = ['before', 'after'].map((side) => saved(fixture(`../${rule}/${name}.${side}.ts`)));
  expect(rewriteChecked(before, pathIn(name === 'upstash' ? name : 'ioredis'), { rules: [rule] }).text).toBe(after);
});

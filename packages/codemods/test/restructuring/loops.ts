import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { runModule, Wire } from '../../../runtime-checks/test/support/index.js';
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
    'failures.ts': { clients: ['ioredis'], exercise },
    'writes.ts': { clients: ['ioredis', 'ioredis5'], exercise },
    'narrowed.ts': { clients: ['ioredis'], exercise },
    'node-redis.ts': { clients: ['redis4', 'redis5'], exercise },
    'node-redis-6.ts': { clients: ['redis'], exercise },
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
  ['node-redis-6.after.ts', 'redis'],
  ['upstash.after.ts', 'upstash'],
] as const)('each loop of %s takes one round trip', async ([name, client]) => {
  const { url } = await emptyServer();
  const { hostname: host, port } = new URL(url);
  const wire = await Wire.to({ host, port: Number(port) });
  const { exports, upstash, close } = await runModule(fixture(name), { url: wire.url, client });
  const trips = () => upstash?.requests.length ?? wire.roundTrips;
  for (const [loop, run] of Object.entries(exports)) {
    await run(['warm']);
    const before = trips();
    await run(idsUpTo(20));
    expect(trips() - before, loop).toBe(1);
  }
  await close();
  await wire.close();
});

test.for([`hset(id, 'seen', 1)`, `set(id, 'seen')`])(
  '%s and its EXPIRE for each item end as one batch',
  async (write) => {
    const before = each(`\nawait redis.${write};\nawait redis.expire(id, 60);\n`);
    const { text } = rewriteChecked(before, pathIn('ioredis'));
    expect(text).toContain('await Promise.all(');
    expect(text).not.toContain('for (');
    const run: Pair['exercise'] = (code) => code.run(['a', 'b', 'a']);
    expect(await observe(text, 'ioredis', run)).toEqual(await observe(before, 'ioredis', run));
  },
);

test('a batch takes 200,000 items', async () => {
  const { results } = await observe(fixture('reads.after.ts'), 'ioredis', async (code, redis) => {
    await redis.mset({ 'item:0': 'first', 'item:199999': 'last' });
    return code.values(idsUpTo(200_000));
  });
  expect(results).toEqual(['first', 'last']);
});

test.for(['values', 'parsed', 'filteredReads', 'filteredWrites'])(
  'node-redis 6 never has more than 10,000 commands of %s waiting',
  async (name) => {
    const { url } = await emptyServer();
    const text = `${fixture('node-redis-6.after.ts')}\nexport { client };`;
    const { exports, close } = await runModule(text, { url, client: 'redis' });
    const counts = { sent: 0, waiting: 0, most: 0 };
    for (const method of ['get', 'del']) {
      const send = exports.client[method].bind(exports.client);
      exports.client[method] = (key: string) => {
        counts.sent++;
        counts.most = Math.max(counts.most, ++counts.waiting);
        return send(key).finally(() => counts.waiting--);
      };
    }
    await exports[name](idsUpTo(10_500));
    await close();
    expect(counts).toEqual({ sent: 10_500, waiting: 0, most: 10_000 });
  },
);

test('the writes behind one that fails still run, and the caller gets its error', async () => {
  const failing: Pair['exercise'] = async (code, redis) => {
    await redis.set('unknown', 'not a list');
    return [await outcome(code.filtered(['1', 'missing', '2'])), await redis.lrange('known', 0, -1)];
  };
  const error = { error: expect.stringContaining('WRONGTYPE') };
  expect((await observe(fixture('writes.before.ts'), 'ioredis', failing)).results).toEqual([error, ['1']]);
  expect((await observe(fixture('writes.after.ts'), 'ioredis', failing)).results).toEqual([error, ['1', '2']]);
});

const IOREDIS = `import Redis from 'ioredis';\nconst redis = new Redis();`;
const inFunction = (body: string, header = IOREDIS) =>
  `${header}\nexport async function run(ids: string[], other) {\nconst out = [];\n${body}\nreturn out;\n}\n`;
const each = (body: string, header?: string) => inFunction(`for (const id of ids) { ${body} }`, header);

test.for([
  [
    'a list that grows',
    each('const next = await redis.get(id); if (next) ids.push(next);'),
    /earlier one through `ids`/,
  ],
  [
    'a list that grows under another name',
    inFunction('const { queue } = other; for (const id of other.queue) queue.push(await redis.get(id));'),
    /depends on an earlier/,
  ],
  [
    'a list that grows inside an object',
    inFunction('const state = { ids }; for (const id of ids) state.ids.push(await redis.get(id));'),
    /depends on an earlier/,
  ],
  [
    'a filter on earlier replies',
    each('if (out.includes(id)) continue; out.push(await redis.get(id));'),
    /through `out`/,
  ],
  [
    'a counter in both halves',
    inFunction('let n = 0; for (const id of ids) { n++; out.push([await redis.get(id), n]); }'),
    /changed before the command/,
  ],
  [
    'read, change, write',
    each('const value = await redis.get(id); await redis.set(id, value + 1);'),
    /may read what an earlier one wrote/,
  ],
  [
    'a write that depends on a write',
    each(`if (await redis.sadd('seen', id)) await redis.rpush('new', id);`),
    /has to follow the write/,
  ],
  [
    'a check that throws before a write',
    each('try { JSON.parse(id); await redis.del(id); } catch { out.push(id); }'),
    /may throw to keep it/,
  ],
  [
    'a branch with work of its own',
    each('if (id) out.push(await redis.get(id)); else out.push(null);'),
    /only some passes/,
  ],
  [
    'a loop that times its commands',
    each('const start = Date.now(); await redis.get(id); out.push(Date.now() - start);'),
    /times each command|before the reply/,
  ],
  [
    'a loop against the clock',
    inFunction('for (let i = 0; Date.now() < other; i++) await redis.incr(`n:${i}`);'),
    /against the clock/,
  ],
  [
    'a loop that asks whether to go on',
    inFunction(`for (let i = 0; i < (await redis.llen('l')); i++) await redis.rpush('l', i);`),
    /whether it goes on/,
  ],
  [
    'two clients',
    each('await redis.set(id, 1); await second.del(id);', `${IOREDIS}\nconst second = new Redis();`),
    /several clients/,
  ],
  [
    'a pool',
    each(`await pool.rPush('l', id);`, `import { createClientPool } from 'redis';\nconst pool = createClientPool();`),
    /a pool spreads/,
  ],
  [
    'PUBLISH on a Cluster',
    each(`await redis.publish('c', id);`, `import { Cluster } from 'ioredis';\nconst redis = new Cluster([]);`),
    /order of the messages/,
  ],
  [
    'an unbounded drain',
    inFunction(`while (true) { const job = await redis.lpop('q'); if (!job) break; out.push(job); }`),
    /how many items/,
  ],
  [
    'an item that an earlier pass changes under another name',
    each('out.push(await redis.get(id.key)); other.key = out.at(-1);'),
    /earlier one through `other.key`/,
  ],
  [
    'a callback that feeds the next pass',
    inFunction(`let last = 'a'; for (const id of ids) await redis.get(last).then(() => { last = id; });`),
    /shares `last`/,
  ],
  [
    'a callback that reads a counter',
    inFunction('let n = 0; for (const id of ids) { n++; out.push(await redis.get(id).then((value) => [n, value])); }'),
    /shares `n`/,
  ],
  [
    'a callback that stops the writes',
    each(`await redis.sadd('seen', id).then((added) => { if (!added) throw new Error(id); });`),
    /may throw to keep the later items/,
  ],
  [
    'a loop that is slow on purpose',
    inFunction(
      '// One at a time, to spare the server.\nconst key = other;\nfor (const id of ids) await redis.hdel(key, id);',
    ),
    /--unsafe.*a comment says/,
  ],
  ['pops', each('out.push(await redis.lpop(id));'), /--unsafe.*LPOP has already taken/],
  [
    'a delete of what was read',
    each('out.push(await redis.get(id)); await redis.del(id);'),
    /--unsafe.*DEL has already taken/,
  ],
  ['a callback', each('other(await redis.get(id));'), /--unsafe.*`other\(\)` runs only after/],
  ['other awaited work', each('const value = await redis.get(id); await save(value);'), /--unsafe.*other work/],
  [
    'parsing the reply of a write',
    each(`out.push(JSON.parse(await redis.set(id, 'x')));`),
    /--unsafe.*already been written/,
  ],
  [
    'a generator',
    inFunction('function* all() { yield* ids; } for (const id of all()) await redis.del(id);'),
    /--unsafe.*iterator/,
  ],
  [
    'a set that others add to',
    inFunction(
      'for (const id of dirty) await redis.incr(id);',
      `${IOREDIS}\nconst dirty = new Set();\nexport const mark = (id) => dirty.add(id);`,
    ),
    /--unsafe.*does to `dirty`/,
  ],
  ['the time as a score', each(`await redis.zadd('z', Date.now(), id);`), /--unsafe.*same time/],
  [
    'a command timeout',
    each('await redis.del(id);', `import Redis from 'ioredis';\nconst redis = new Redis({ commandTimeout: 50 });`),
    /--unsafe.*timeout/,
  ],
  [
    'a million passes',
    inFunction('for (let i = 0; i < 1_000_000; i++) await redis.del(`k:${i}`);'),
    /--unsafe.*in memory/,
  ],
])('leaves %s', ([, text, reason]) => {
  expect(reasonsFor(RULE, text as string)).toMatch(reason);
});

test('declines a per-item catch where Upstash needs a pipeline', () => {
  const header = `import { Redis } from '@upstash/redis';\nconst redis = Redis.fromEnv();`;
  const text = each(`try { await redis.rpush('l', id); } catch { out.push(id); }`, header);
  expect(reasonsFor(RULE, text, { client: 'upstash' })).toMatch(/fails as a whole/);
});

test('guards a bracket that comes to follow a statement with no semicolon', () => {
  const before = each('\n[out[0]] = [id + JSON.parse(await redis.get(JSON.parse(id)))]\n').replaceAll(';', '');
  expect(rewriteChecked(before, pathIn('ioredis')).text).toMatch(/await entry\s+;\[out/);
});

test('joins the lines of a test that was broken only for its command', () => {
  const { text } = rewriteChecked(each('if (\n  await redis.exists(id)\n) out.push(id);'), pathIn('ioredis'));
  expect(text).toContain('if (reply) out.push(id);');
});

test('types an empty list where the project would take it for never[]', () => {
  const file = pathIn('ioredis', 'loose/module.ts');
  fs.mkdirSync(path.dirname(file));
  fs.writeFileSync(path.join(file, '../tsconfig.json'), '{ "compilerOptions": { "strictNullChecks": true } }');
  const { text } = rewriteChecked(each('if (!id) continue; out.push(await redis.get(id));'), file);
  expect(text).toContain('const pending: any[] = [];');
});

test.for([
  [RULE, 'reads'],
  [RULE, 'upstash'],
  ['require-lock-owner', 'ioredis'],
  ['no-connection-per-request', 'ioredis'],
  ['no-connection-per-request', 'options'],
])('%s keeps the byte-order mark, CRLF and tabs of %s', ([rule, name]) => {
  const saved = (text: string) =>
    '\uFEFF' + text.replaceAll('\n', '\r\n').replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2));
  const [before, after] = ['before', 'after'].map((side) => saved(fixture(`../${rule}/${name}.${side}.ts`)));
  expect(rewriteChecked(before, pathIn(name === 'upstash' ? name : 'ioredis'), { rules: [rule] }).text).toBe(after);
});

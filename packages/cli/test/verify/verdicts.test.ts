// Each rewrite here is written by hand, so that it can be a wrong codemod's. The recorder exists only once built.
import { expect, test } from 'vitest';
import { verifyRewrites } from '../../../../dist/runtime-checks.js';
import { program } from '../trace/support.js';

const HEAD = `const redis = new (require('ioredis'))(process.env.REDIS_URL), assert = require('node:assert');
const ids = Array.from({ length: 20 }, (_, id) => id);
(async () => {`;

/** Each step is a line of a program, or `[rule, line, its rewrite]`. Gives a verdict for each rewrite, and the runs made. */
async function verify(steps, options = {}) {
  const textWith = (ids) => {
    const lines = steps.map((step, id) => (typeof step === 'string' ? step : step[ids.includes(String(id)) ? 2 : 1]));
    return `${HEAD}\n${lines.join('\n')}\nredis.quit(); })();`;
  };
  const { root, at } = program({ 'app.cjs': textWith([]) });
  const path = at('app.cjs');
  const versionWith = (ids) => ({
    files: [{ path, text: textWith(ids) }],
    rewrites: ids.map((id) => {
      const lines = [Number(id) + 4, Number(id) + 4];
      return { id, rule: steps[id][0], ttls: [600_000], places: [{ path, before: lines, after: lines }] };
    }),
  });
  const runs = [];
  const { verdicts } = await verifyRewrites({
    command: ['node', 'app.cjs'],
    cwd: root,
    writtenKeys: ['item:*', 'page:*', 'rate:*', 'lock:*', 'visit:*', 'old:*'],
    all: versionWith(Object.keys(steps).filter((id) => typeof steps[id] !== 'string')),
    versionWith,
    onRun: (what) => runs.push(what),
    ...options,
  });
  const described = verdicts.map(({ verdict, measured, reason }) =>
    [verdict, measured && `${measured.before} → ${measured.after}`, reason].filter(Boolean).join(': '),
  );
  return { described, verdicts, runs };
}

const LOOP = "for (const id of ids) await redis.get('item:' + id);";
const BATCHED = ['no-command-in-loop', LOOP, "await redis.mget(ids.map((id) => 'item:' + id));"];
const RELEASE = (token) =>
  `await redis.eval("if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call('del', KEYS[1]) end return 0", 1, 'lock:1', '${token}');`;

test('only a hazard that was there and is gone is proved', async () => {
  const { described, runs } = await verify([
    BATCHED,
    ['no-keys', "if (!ids) await redis.keys('*');", 'if (!ids) await redis.scan(0);'],
    ['no-command-in-loop', "for (const id of [1]) await redis.get('item:' + id);", "await redis.mget('item:1');"],
    ['no-keys', "await redis.keys('*');", "await redis.keys('*'); // as it was"],
    ['no-keys', "await redis.keys('*');", ''],
    ['require-ttl', "await redis.set('page:1', 'x');", "await redis.set('page:1', 'x', 'EX', 3600);"],
    ['no-object-value', "await redis.setex('item:1', 60, {});", "await redis.setex('item:1', 60, '{}');"],
    ['no-empty-variadic', 'await redis.del([]).catch(() => {});', 'await redis.ping();'],
  ]);
  expect(described).toEqual([
    'proved: 20 → 1',
    'not exercised: the command sent nothing to Redis from there',
    expect.stringMatching(/^not exercised: 1 → 1: .* more than one item/),
    expect.stringMatching(/^failed: 1 → 1: the hazard is still there/),
    'not exercised: the command reached it before the rewrite, but not after',
    'failed: 1 → 0: it gives a TTL of 1h, not 10m',
    expect.stringMatching(/^not exercised: 0 → 0: .* does not show its hazard/),
    'proved: 1 → 0',
  ]);
  expect(runs).toHaveLength(2);
});

test("a batch's errors are proved to be thrown by the batches that no longer follow", async () => {
  const batches = (then) =>
    `try { for (const id of [1, 2, 3]) await redis.pipeline().incr('page:1').exec()${then}; } catch {}`;
  const { described } = await verify([
    "await redis.set('page:1', 'text');",
    ['check-pipeline-result', batches(''), batches('.then(([[error]]) => assert.ifError(error))')],
  ]);
  expect(described).toEqual(['proved: 2 → 0']);
});

test("a rewrite's commands are followed into a wrapper, and those of the other code that its line calls are left out", async () => {
  const { described } = await verify([
    "const save = async (...args) => { await new Promise(setImmediate); await redis.set('page:1', 'x', ...args); };",
    "const countVisit = () => redis.incr('visit:1');",
    ['require-ttl', 'await save();', "await save('EX', 600);"],
    [
      'require-ttl',
      "await redis.set('item:1', await countVisit());",
      "await redis.setex('item:1', 600, await countVisit());",
    ],
  ]);
  expect(described).toEqual(['proved: 1 → 0', 'proved: 1 → 0']);
});

test('a failure is narrowed down to the rewrites at fault, and the others are still proved', async () => {
  const { described, verdicts } = await verify([
    "await redis.mset(ids.flatMap((id) => ['old:' + id, 'x']));",
    [
      'no-keys',
      "assert.equal((await redis.keys('old:*')).length, 20);",
      "assert.equal((await redis.scan(0, 'COUNT', 1))[1].length, 20);",
    ],
    BATCHED,
    ['atomic-expire', "await redis.incr('rate:1'); await redis.expire('rate:1', 60);", "await redis.incr('rate:1');"],
    ['require-ttl', "await redis.set('page:1', 'x');", "await redis.set('page:1', 'x', 'EX', 600);"],
  ]);
  expect(described).toEqual([
    'failed: the command failed with status 1',
    'proved: 20 → 1',
    'failed: rate:* differs in TTL: 1m → none',
    'proved: 1 → 0',
  ]);
  expect(verdicts[0].output).toContain('AssertionError');
  expect(verdicts[0].output).not.toContain('redislint-verify-');
});

test.each([
  [
    'deletes only some of the keys',
    "await redis.mset(ids.flatMap((id) => ['old:' + id, 'x']));",
    [
      'no-keys',
      "await redis.del(await redis.keys('old:*'));",
      "await redis.del((await redis.scan(0, 'COUNT', 1e3))[1].slice(5));",
    ],
    'failed: the keys left as old:* differ: none → 5 × string with no TTL',
  ],
  [
    'stores another type, in a run that then empties the server',
    [
      'require-ttl',
      "await redis.set('page:1', 'x');",
      "await redis.multi().sadd('page:1', 'x').expire('page:1', 600).exec();",
    ],
    'await redis.flushall();',
    'failed: page:* differs in type: string → set',
  ],
  [
    'releases a lock with the wrong token, in a run that then empties the server',
    [
      'require-lock-owner',
      "await redis.set('lock:1', 'a', 'EX', 60, 'NX'); await redis.del('lock:1');",
      `await redis.set('lock:1', 'a', 'EX', 60, 'NX'); ${RELEASE('b')}`,
    ],
    'await redis.flushall();',
    'failed: 1 → 0: the lock is no longer released',
  ],
])('a rewrite fails, though the command passes, if it %s', async (_, first, second, verdict) => {
  expect((await verify([first, second])).described).toEqual([verdict]);
});

test('a rewrite that keeps the process from ending fails', async () => {
  const { described } = await verify([[...BATCHED.slice(0, 2), `${BATCHED[2]} setInterval(() => {}, 1000);`]], {
    spareSeconds: 0,
  });
  expect(described).toEqual([expect.stringMatching(/^failed: the command had not ended after \d+ s$/)]);
});

test('times, random ids and random TTLs fail no proof', async () => {
  const { described } = await verify([
    "for (const id of ids) await redis.set('visit:' + Date.now() + ':' + crypto.randomUUID(), 'x', 'EX', 600);",
    "for (let left = Math.random() * 50 + 1; left > 0; left--) await redis.set('page:' + Math.random(), 'x');",
    "await redis.set('rate:' + new Date().toISOString(), 'x', 'PX', Math.round(1e6 + Math.random() * 9e6));",
    "await redis.set(Math.random().toString(36).replace(/[^a-z]/g, '') + ':a:1', 'x');",
    BATCHED,
  ]);
  expect(described).toEqual(['proved: 20 → 1']);
});

test('a test that fails once by chance is blamed on no rewrite', async () => {
  const counter = JSON.stringify(program({}).at('runs'));
  const { described } = await verify([
    `require('fs').appendFileSync(${counter}, '.'); assert.notEqual(require('fs').statSync(${counter}).size, 2);`,
    BATCHED,
  ]);
  expect(described).toEqual(['proved: 20 → 1']);
});

import { describe, expect, test } from 'vitest';
import { analyze } from '../src/internal.js';
import { temporaryProject } from './temporary-project.js';

const client = "import Redis from 'ioredis'; export const redis = new Redis();";
const listing = (from: string) =>
  `import { redis } from '${from}';\nexport async function list() {\n  return redis.keys('a:*');\n}`;

function findingsIn(name: string, files: Record<string, string>) {
  const { at } = temporaryProject({ 'package.json': {}, 'src/db.ts': client, ...files });
  return analyze(files[name] ?? '', at(name));
}

describe('a finding is Minor', () => {
  test.each([
    ['scripts/list.ts', 'a hand-run script'],
    ['prisma/seed.ts', 'a seed'],
    ['migrations/001-list.ts', 'a migration'],
    ['examples/list.ts', 'an example'],
    ['testkit/list.ts', 'a test helper'],
  ])('in %s, which nothing imports', (name, kind) => {
    expect(findingsIn(name, { [name]: listing('../src/db') })).toMatchObject([
      { level: 'minor', reason: `only ${kind} reaches it` },
    ]);
  });

  test('in the application, when only a script calls its function', () => {
    const files = {
      'src/list.ts': listing('./db'),
      'scripts/run.ts': "import { list } from '../src/list'; await list();",
    };
    expect(findingsIn('src/list.ts', files)).toMatchObject([{ level: 'minor' }]);
  });

  test('under a comment that says it is on purpose', () => {
    const text = listing('./db').replace('  return', '  // Deliberate: this database has ten keys.\n  return');
    expect(findingsIn('src/list.ts', { 'src/list.ts': text })).toMatchObject([
      { reason: 'a comment says that it is on purpose' },
    ]);
  });
});

describe('a finding keeps its level', () => {
  test.each<[string, string, Record<string, string>]>([
    ['in a function that nothing calls yet', 'src/list.ts', { 'src/list.ts': listing('./db') }],
    [
      'in a folder of scripts that the application imports',
      'scripts/list.ts',
      {
        'scripts/list.ts': listing('../src/db'),
        'src/app.ts': "import { list } from '../scripts/list'; export const all = () => list();",
      },
    ],
    [
      'when a route calls it besides a script',
      'src/list.ts',
      {
        'src/list.ts': listing('./db'),
        'scripts/run.ts': "import { list } from '../src/list'; await list();",
        'src/app.ts': "import { list } from './list'; app.get('/all', () => list());",
      },
    ],
    [
      'in a route whose address has `scripts`',
      'app/scripts/route.ts',
      { 'app/scripts/route.ts': listing('../../src/db') },
    ],
    [
      'under a comment that calls it unfinished',
      'src/list.ts',
      { 'src/list.ts': listing('./db').replace('  return', '  // TODO: intentional for now\n  return') },
    ],
  ])('%s', (_, name, files) => {
    expect(findingsIn(name, files)).toMatchObject([{ level: 'critical' }]);
  });

  test('for a password in a script', () => {
    const text =
      "import Redis from 'ioredis'; await new Redis('redis://:hunter2hunter2@db.internal.example.net').ping();";
    expect(findingsIn('scripts/ping.ts', { 'scripts/ping.ts': text })).toMatchObject([{ level: 'critical' }]);
  });
});

test.each([
  ['GET /all', 'src/app.ts', "app.get('/all', withAuth(() => list()));"],
  ['POST /all', 'src/app.ts', "router.post('/all', list);"],
  ['GET /api/all', 'src/app/(shop)/api/all/route.ts', 'export const GET = () => list();'],
  ['GET /keys/all', 'src/app.ts', "@Controller('keys') class Keys { @Get('all') all() { return list(); } }"],
  ['the job `mail`', 'src/app.ts', "new Worker('mail', async () => { await list(); });"],
  ['a timer in app.ts', 'src/app.ts', 'setInterval(() => list(), 1000);'],
])('says that %s reaches a finding in another file', (reachedFrom, name, code) => {
  const up = name.includes('route') ? '../../../../list' : './list';
  const files = { 'src/list.ts': listing('./db'), [name]: `import { list } from '${up}';\n${code}` };
  expect(findingsIn('src/list.ts', files)).toMatchObject([{ reachedFrom }]);
});

test("what a request reaches does more harm than a job's, and that more than what nothing calls", () => {
  const text = `import { redis } from './db';
    export const unused = () => redis.keys('a:*');
    setInterval(() => redis.keys('b:*').catch(console.error), 1000);
    app.get('/', () => redis.keys('c:*'));`;
  const harms = findingsIn('src/app.ts', { 'src/app.ts': text }).map(({ harm }) => harm);
  expect(new Set(harms).size).toBe(3);
  expect(harms).toEqual(harms.toSorted((a, b) => a - b));
});

describe('a program of its own', () => {
  const program = (end: string) => `${listing('./db')}\nlist()${end};`;
  test.each<[string, string, string, Record<string, string>]>([
    [
      'minor',
      'that exits when it is done, though a launcher loads it',
      'src/rekey.js',
      { 'src/rekey.js': program('.then(() => process.exit(0))'), 'src/bin.js': "require('./rekey');" },
    ],
    [
      'critical',
      'that goes on serving',
      'src/rekey.js',
      { 'src/rekey.js': program('.then(() => process.exit(0)); app.listen(80)') },
    ],
    [
      'minor',
      'that is an old copy of its neighbour',
      'src/main-old.ts',
      { 'src/main-old.ts': program(''), 'src/main.ts': 'export {};' },
    ],
    ['critical', 'whose name only ends in `old`', 'src/drop-old.ts', { 'src/drop-old.ts': program('') }],
  ])('is %s when it is one %s', (level, _, name, files) => {
    expect(findingsIn(name, files).filter(({ message }) => message.includes('KEYS'))).toMatchObject([{ level }]);
  });
});

describe("a rule's own evidence", () => {
  const LOOP = 'for (const id of ids) await redis.del(`a:${id}`);';
  const EDIT =
    "async (req) => { const old = JSON.parse(await redis.get('plan')); await redis.set('plan', JSON.stringify({ ...old, ...req.body }), 'EX', 9); }";
  const pair = (extra: string) =>
    `export async function f(a, b, c) { const key = \`pair:\${a}:\${b}\`; if (!(await redis.exists(key))) { await redis.hset(key, { a, ${extra} }); } }`;
  const advance = (key: string) =>
    `export async function f() { const at = Number(await redis.get('${key}')); await redis.set('${key}', at + 50, 'EX', 9); }`;
  const ADD =
    'export async function add(id, x) { await redis.sadd(`seen:${id}`, x); await redis.expire(`seen:${id}`, 60); }';
  const count = (option: string) =>
    `export async function f(id) { await redis.incr(\`n:\${id}\`); await redis.expire(\`n:\${id}\`, 60${option}); }`;
  const BATCH = "redis.pipeline().incr('a').exec().catch(() => false); await redis.incr('b');";
  const gradesOf = (rule: string, code: string) =>
    findingsIn('src/a.ts', { 'src/a.ts': `import { redis } from './db';\n${code}` })
      .filter((finding) => finding.rule === rule)
      .map(({ level, reason }) => reason ?? level);

  test.each([
    [
      'no-command-in-loop',
      'only a few items',
      `async function drop(...ids) { ${LOOP} } export const f = (a) => drop(a, 1);`,
      `async function drop(...ids) { ${LOOP} } export const f = (a) => drop(...a);`,
    ],
    [
      'no-command-in-loop',
      'part of a migration',
      `export async function migrate(ids) { ${LOOP} }`,
      `export async function drop(ids) { ${LOOP} }`,
    ],
    [
      'no-command-in-loop',
      'runs once',
      `export async function f(ids) { ${LOOP} await redis.set('v2:migrated', 1); }`,
      `export async function f(ids) { ${LOOP} await redis.set('v2:dirty', 1); }`,
    ],
    [
      'no-command-in-loop',
      "an administrator's request",
      `app.post('/admin/a', async ({ ids }) => { ${LOOP} });`,
      `app.post('/a', async ({ ids }) => { ${LOOP} });`,
    ],
    [
      'no-check-then-act',
      "an administrator's request",
      `app.put('/admin/plan', ${EDIT});`,
      `const edit = ${EDIT}; app.put('/admin/plan', edit); app.put('/plan', edit);`,
    ],
    ['no-check-then-act', 'what the key is made of', pair('b'), pair('c')],
    ['no-check-then-act', 'how far a migration has come', advance('backfill:row'), advance('stock')],
    [
      'atomic-expire',
      'each addition renews',
      `${ADD} export const has = (id, x) => redis.sismember(\`seen:\${id}\`, x);`,
      ADD,
    ],
    ['atomic-expire', 'EXPIRE with NX', count(", 'NX'"), count('')],
    [
      'check-pipeline-result',
      'nothing waits for the batch',
      `export async function f() { ${BATCH} }`,
      `export async function f() { await ${BATCH} }`,
    ],
  ])('%s is Minor for "%s", and not without that', (rule, reason, harmless, harmful) => {
    expect(gradesOf(rule, harmless)).toEqual([expect.stringContaining(reason)]);
    expect(gradesOf(rule, harmful)).toEqual(['moderate']);
  });
});

test('a fault in the application does not list the same fault in a script', () => {
  const bump = (from: string) =>
    `import { redis } from '${from}';\nexport async function bump() { await redis.set('n', Number(await redis.get('n')) + 1, 'EX', 9); }`;
  const files = { 'src/a.ts': bump('./db'), 'src/b.ts': bump('./db'), 'scripts/c.ts': bump('../src/db') };
  const others = findingsIn('src/a.ts', files).flatMap(({ related }) => related.filter(({ role }) => role === 'same'));
  expect(others).toMatchObject([{ file: expect.stringMatching(/b\.ts$/) }]);
});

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

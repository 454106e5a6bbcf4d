import fs from 'node:fs';
import { expect, test } from 'vitest';
import { project } from './project.js';

const client = "import Redis from 'ioredis'; export const store = new Redis();";

/** A repository that is large enough to be cached, and whose files were not written just now. */
function settled() {
  const filler = Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`lib/part${n}.ts`, '']));
  const app = project({
    ...filler,
    'package.json': {},
    'src/db.ts': client,
    'src/app.ts': "import { store } from './db'; await store.keys('*');",
  }).commit();
  const home = project();
  const age = () => {
    const names = fs
      .readdirSync(app.root, { recursive: true, encoding: 'utf8' })
      .filter((name) => !name.startsWith('.git/'));
    for (const name of ['.', ...names]) if (fs.statSync(app.at(name)).mtimeMs > 1e6) fs.utimesSync(app.at(name), 1, 1);
  };
  age();
  const check = (...args) => app.run(['check', ...args], { env: { XDG_CACHE_HOME: home.root } });
  /** Marks what is kept, so that a test can tell when it is used. */
  const mark = () => {
    const [name] = fs.readdirSync(home.at('redislint'));
    home.write({ [`redislint/${name}`]: { ...JSON.parse(home.read(`redislint/${name}`)), text: 'kept' } });
  };
  return { app, home, age, check, mark };
}

test('a second run gives the kept outcome, and --no-cache does not', () => {
  const { check, mark } = settled();
  const first = check('src/app.ts');
  expect(check('src/app.ts')).toEqual(first);
  mark();
  expect(check('src/app.ts')).toMatchObject({ status: 1, stdout: 'kept' });
  expect(check('src/app.ts', '--no-cache')).toEqual(first);
});

test('any change to what the outcome was made from ends it', () => {
  const { app, age, check, mark } = settled();
  const changes = [
    { 'src/db.ts': client.replace('new Redis()', 'new Redis(1)') },
    { 'src/caller.ts': 'export {};' },
    { 'redislint.config.json': {} },
    { 'node_modules/ioredis/package.json': { version: '5.4.0' } },
  ];
  check('src/app.ts');
  for (const change of changes) {
    mark();
    app.write(change);
    age();
    expect(check('src/app.ts').stdout, Object.keys(change).join()).toContain('no-keys');
  }
});

test('staging something else ends the outcome of --staged', () => {
  const { app, age, check } = settled();
  app.write({ 'src/more.ts': "import { store } from './db'; await store.keys('a:*');" });
  age();
  expect(check('--staged').status).toBe(0);
  app.git('add', 'src/more.ts');
  expect(check('--staged').status).toBe(1);
});

test('nothing is kept of files that were written a moment ago, which may change and keep their stamps', () => {
  const { app, home, check } = settled();
  const soon = Date.now() / 1000 + 60;
  fs.utimesSync(app.at('src/db.ts'), soon, soon);
  check();
  expect(fs.readdirSync(home.root)).toEqual([]);
});

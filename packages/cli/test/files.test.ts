import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { MAX_FILE_BYTES } from '@redislint/analysis';
import { expect, test } from 'vitest';
import { MAX_READ_BYTES } from '../src/files/source.js';
import { CLI, ENV, project } from './project.js';
import { CLIENT, findings, listKeys, sites } from './samples.js';

const BAD = CLIENT + listKeys('users');
const allBad = (...names) => Object.fromEntries(names.map((name) => [name, BAD]));
const filesOf = (found) => found.map((site) => site.replace(/:.*/, ''));

test('walks what git would not ignore, from the root and from below it', () => {
  const app = project({
    '.gitignore': '\ufeffdist/\r\n*.gen.ts\r\n/top.ts\r\nOUT\r\n',
    'pkg/.gitignore': '!keep.gen.ts\nlocal/\n!dist/\n',
    ...allBad('top.ts', 'dist/a.js', 'dist/deep/b.js', 'out/a.ts', 'x.gen.ts', 'mine.ts', '.server/a.ts', '.../a.ts'),
    ...allBad('pkg/top.ts', 'pkg/keep.gen.ts', 'pkg/drop.gen.ts', 'pkg/local/a.ts', 'pkg/dist/a.js'),
  });
  app.git('init', '--quiet');
  app.write({ '.git/info/exclude': 'mine.ts' });
  const listedByGit = app.git('ls-files', '--others', '--exclude-standard', '*.ts', '*.js').trim().split('\n');
  expect(listedByGit).toHaveLength(6);
  expect(filesOf(findings(app))).toEqual(listedByGit);
  expect(filesOf(findings(app, [], { cwd: 'pkg' }))).toEqual(listedByGit.filter((file) => file.startsWith('pkg/')));
  expect(filesOf(findings(app, ['dist', 'top.ts', './top.ts']))).toEqual(['dist/a.js', 'dist/deep/b.js', 'top.ts']);
});

test('checks every kind of source, and skips dependencies and tests', () => {
  const sources = ['cjs', 'cts', 'js', 'jsx', 'mjs', 'mts', 'ts', 'tsx'].map((extension) => `a.${extension}`);
  const app = project({
    ...allBad(...sources, 'node_modules/x/a.js', '.yarn/a.cjs', 'a.test.ts', '__mocks__/a.ts', 'a.md'),
    'a.cjs': BAD.replace("import Redis from 'ioredis'", "const Redis = require('ioredis')").replace('export ', ''),
  });
  expect(filesOf(findings(app))).toEqual(sources);
  expect(app.run(['check', 'a.test.ts', 'a.md'])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/skipped a\.test\.ts: a test.*\n.*skipped a\.md: not TypeScript/),
  });
});

test('checks a tracked file that .gitignore matches, and counts what it skips', () => {
  const app = project({
    ...allBad('lib/a.ts', 'a.test.ts', 'test/a.ts', 'old/a.ts', 'gone.ts'),
    'redislint.config.json': { ignore: ['old'] },
  });
  app.commit().write({ '.gitignore': 'lib\n', ...allBad('lib/built.js') });
  fs.rmSync(app.at('gone.ts'));
  const { stdout } = app.run(['check']);
  expect(stdout).toContain('lib/a.ts');
  expect(stdout).toMatch(/ in 1 file\..* Skipped 2 test files and 1 ignored file\./);
});

test('a file whose client comes through one that does not parse is not clean, and keeps its entries', () => {
  const user = "import { db } from './index';\nexport const all = () => db.keys('a:*');\n";
  const db = `${CLIENT}export const db = redis;\n`;
  const app = project({
    'db.ts': db,
    'index.ts': "export * from './db';",
    'a.ts': user,
    'b.ts': user,
    'own.ts': `${CLIENT}import { name } from './words';\nawait redis.get(name);`,
    'words.ts': 'export const name = ;',
  });
  app.run(['check', '--update-baseline']);
  app.write({ 'db.ts': `${db}const = ` });
  expect(findings(app, ['a.ts', 'b.ts', 'own.ts'])).toEqual(['a.ts:1 not-checked', 'b.ts:1 not-checked']);
  expect(app.run(['check', '--update-baseline'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('holds 2 findings'),
  });
});

test('--stdin-filename checks the text as that file, which need not exist', () => {
  const app = project({ 'src/db.ts': `${CLIENT}export const db = redis;`, 'src/a.ts': '' });
  const input = "\ufeffimport { db } from '../db';\r\nawait db.keys('*');";
  expect(findings(app, ['--stdin-filename', 'src/new/a.ts'], { input })).toEqual(['src/new/a.ts:2 no-keys']);
  expect(findings(app, ['--stdin-filename', 'src/a.ts'], { input: BAD })).toEqual(['src/a.ts:5 no-keys']);
  expect(app.run(['check', '--stdin-filename', 'a.ts', 'src'], { input }).status).toBe(2);
});

test('--rule runs only the named rules, even outside the preset, and says when one is switched off', () => {
  const app = project({
    'a.ts': `${BAD}// redislint-ignore\nawait redis.keys('*');`,
    'redislint.config.json': { rules: { 'no-flush': 'off' } },
  });
  const run = app.run(['check', '--format=json', '--rule', 'redis/require-timeout,no-flush']);
  expect(sites(run, app.root)).toEqual(['a.ts:2 require-timeout']);
  expect(run.stderr).toContain('no-flush was not run');
});

test('a project that lies in a folder named test is still checked', () => {
  const app = project(allBad('test/app/src/a.ts'));
  expect(findings(app, [], { cwd: 'test/app' })).toHaveLength(1);
  expect(findings(app, ['test/app'])).toHaveLength(1);
});

test('each package of a monorepo has its own configuration, from wherever it is run', () => {
  const app = project({
    'redislint.config.json': { ignore: ['./legacy/**', 'api/old'] },
    'web/redislint.config.json': { rules: { 'no-keys': 'off' } },
    ...allBad('legacy/a.ts', 'api/a.ts', 'api/old/a.ts', 'web/a.ts'),
  });
  expect(findings(app)).toEqual(['api/a.ts:5 no-keys']);
  expect(findings(app, [], { cwd: 'api' })).toEqual(['api/a.ts:5 no-keys']);
  expect(findings(app, ['../web', '../legacy/a.ts'], { cwd: 'api' })).toEqual([]);
});

test('follows only links that are named, and says what the others hide', () => {
  const app = project(allBad('app/src/a.ts', 'elsewhere/b.ts'));
  const links = { 'src/up': '..', self: 'self', 'twin.ts': 'src/a.ts', out: '../elsewhere', 'gone.ts': 'nothing' };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, app.at(`app/${name}`));
  const run = app.run(['check', '--format=json'], { cwd: 'app' });
  expect(sites(run, app.root)).toEqual(['app/src/a.ts:5 no-keys']);
  expect(run.stderr.trim().split('\n').sort()).toEqual([
    'redislint: skipped the link gone.ts: no such file or directory',
    'redislint: skipped the link out: name it as a path to follow it',
    'redislint: skipped the link self: too many symbolic links encountered',
    'redislint: skipped the link src/up: it leads back to a folder above it',
  ]);
  expect(findings(app, ['app/out'])).toEqual(['elsewhere/b.ts:5 no-keys']);
});

test('names each file that it cannot check, checks the rest, and fails', () => {
  const app = project({
    'broken.ts': `${CLIENT}const = 1;`,
    'clean.ts': CLIENT,
    'deep.ts': `${CLIENT}const a = ${'['.repeat(50_000)}${']'.repeat(50_000)};`,
    'huge.ts': '',
    'large.ts': BAD + '//'.repeat(MAX_FILE_BYTES),
    'large-without-the-word.ts': '//'.repeat(MAX_FILE_BYTES),
    'utf16.ts': Buffer.from(`\ufeff${BAD}`, 'utf16le'),
  });
  fs.truncateSync(app.at('huge.ts'), MAX_READ_BYTES + 1);
  const { status, stdout } = app.run(['check']);
  expect(status).toBe(1);
  const named = Array.from(stdout.matchAll(/^(\S+?):.* Not checked: /gm), ([, name]) => name);
  expect(named).toEqual(['broken.ts', 'deep.ts', 'huge.ts', 'large.ts', 'utf16.ts']);
  expect(stdout).toContain('5 paths could not be checked. No findings in 2 files.');
});

test('names files and folders that it may not read', () => {
  const app = project({
    ...allBad('a.ts', 'locked.ts', 'vault/a.ts', 'data/a.ts'),
    'redislint.config.json': { ignore: ['data/**'] },
  });
  const locked = ['locked.ts', 'vault', 'data'].map(app.at);
  for (const each of locked) fs.chmodSync(each, 0);
  // Root reads anything, unless it gives that up.
  const asUser = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : [];
  const [command, ...args] = [...asUser, process.execPath, CLI, 'check', '--format=json'];
  const run = spawnSync(command, args, { cwd: app.root, env: ENV, encoding: 'utf8' });
  for (const each of locked) fs.chmodSync(each, 0o700);
  expect(sites(run, app.root)).toEqual(['a.ts:5 no-keys', 'locked.ts:1 not-checked', 'vault:1 not-checked']);
  expect(run.stdout).toContain('permission denied');
});

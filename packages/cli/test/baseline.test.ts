import fs from 'node:fs';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { project } from './project.js';
import { cacheForEver, CLIENT, findings, listKeys } from './samples.js';

const FILE = 'redislint.baseline.jsonl';
const UPDATE = ['check', '--update-baseline'];
const PRUNE = ['check', '--prune-baseline'];
const OLD = CLIENT + listKeys('users') + cacheForEver('page');

function baselined(files) {
  const app = project(files);
  expect(app.run(UPDATE).status).toBe(0);
  return app;
}

const entries = (app) =>
  app
    .read(FILE)
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => JSON.parse(line).slice(0, 2).join(' '));

test('hides what it recorded, and only that', () => {
  const app = project({ 'b.ts': OLD, 'a/é.ts': OLD });
  expect(app.run(UPDATE)).toMatchObject({ status: 0, stdout: `${FILE} holds 4 findings: 4 added, 0 removed.\n` });
  expect(entries(app)).toEqual(['a/é.ts no-keys', 'a/é.ts require-ttl', 'b.ts no-keys', 'b.ts require-ttl']);
  expect(app.run(['check', '--max-warnings=0'])).toMatchObject({
    status: 0,
    stdout: 'No new findings in 2 files. The baseline hides 4. Saw 4 commands.\n',
  });
  app.write({ 'a/copy.ts': CLIENT + listKeys('users') });
  expect(findings(app, [], { cwd: 'a' })).toEqual(['a/copy.ts:5 no-keys']);
  // The two writes of one key are one finding.
  expect(findings(app, ['--no-baseline'])).toHaveLength(4);
});

test('survives moved lines, comments and another formatter', async () => {
  const route = `app.get('/a', async ({ id }) => { await redis.set('cache:' + id, JSON.stringify({ 'a': 0XF, b: [1.0].map(x => x) })); });\n`;
  const app = baselined({ 'a.ts': OLD + route });
  const moved = `// Heading\n${CLIENT}${route}${cacheForEver('page')}${listKeys('users').replace("('", "(/* all */ '")}`;
  const style = { parser: 'typescript', printWidth: 20, semi: false, useTabs: true, endOfLine: 'crlf' };
  app.write({ 'a.ts': await format(moved, style) });
  expect(app.run(['check']).stdout).toBe('No new findings in 1 file. The baseline hides 3. Saw 3 commands.\n');
});

test('catches a finding swapped for another, and one more of the same', () => {
  const twice = (text) => text.replace('  return', "  await redis.keys('users:*');\n  return");
  const app = baselined({ 'argument.ts': OLD, 'function.ts': OLD, 'repeat.ts': OLD });
  app.write({
    'argument.ts': OLD.replace('users:*', 'orders:*'),
    'function.ts': CLIENT + listKeys('orders', 'users:*'),
    'repeat.ts': twice(OLD),
  });
  expect(findings(app)).toEqual(['argument.ts:5 no-keys', 'function.ts:5 no-keys', 'repeat.ts:6 no-keys']);
});

test('follows a moved file, but not a second copy of it', () => {
  const app = baselined({ 'old/a.ts': OLD });
  fs.renameSync(app.at('old'), app.at('new'));
  expect(app.run(PRUNE).stdout).toContain('0 added, 0 removed');
  app.write({ 'other.ts': CLIENT + listKeys('users') });
  expect(findings(app)).toEqual(['other.ts:5 no-keys']);
  app.run([...UPDATE, 'new']);
  expect(entries(app)).toEqual(['new/a.ts no-keys', 'new/a.ts require-ttl']);
});

test('fix, like check, knows the findings of a moved file', () => {
  const app = baselined({ 'old/a.ts': OLD });
  fs.renameSync(app.at('old'), app.at('new'));
  expect(app.run(['fix', '--rule', 'require-ttl']).status).toBe(0);
});

test('an update keeps the entries of other paths, of files that do not parse and of rules that are off', () => {
  const app = baselined({ 'api/a.ts': OLD, 'api/broken.ts': OLD, 'api/gone.ts': OLD, 'web/a.ts': OLD });
  fs.rmSync(app.at('api/gone.ts'));
  app.write({ 'api/a.ts': CLIENT, 'api/broken.ts': `${OLD}const = `, 'web/a.ts': CLIENT });
  app.write({ 'redislint.config.json': { rules: { 'require-ttl': 'off' } } });
  expect(app.run(UPDATE, { cwd: 'api' })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not checked: broken.ts'),
  });
  expect(entries(app)).toEqual([
    'api/a.ts require-ttl',
    'api/broken.ts no-keys',
    'api/broken.ts require-ttl',
    'web/a.ts no-keys',
    'web/a.ts require-ttl',
  ]);
});

test('pruning only removes', () => {
  const app = baselined({ 'a.ts': OLD }).write({ 'a.ts': CLIENT + cacheForEver('page') + listKeys('orders') });
  expect(app.run(PRUNE).stdout).toBe(`${FILE} holds 1 finding: 0 added, 1 removed.\n`);
  expect(findings(app)).toEqual(['a.ts:8 no-keys']);
});

test("a package's own baseline counts from the root too", () => {
  const app = project({ 'api/a.ts': OLD, 'web/a.ts': OLD });
  app.run(UPDATE, { cwd: 'api' });
  expect(findings(app)).toEqual(['web/a.ts:5 no-keys', 'web/a.ts:8 require-ttl']);
  app.run(UPDATE);
  expect(entries(app)).toEqual(['web/a.ts no-keys', 'web/a.ts require-ttl']);
});

test('two branches that each update it merge', () => {
  const app = baselined({ 'a.ts': OLD, 'm.ts': OLD, 'z.ts': OLD }).commit();
  app.git('branch', 'other');
  app.write({ 'a.ts': CLIENT }).run(PRUNE);
  app.commit().git('switch', '--quiet', 'other');
  app.write({ 'zz.ts': OLD }).run(UPDATE);
  app.commit().git('merge', '--quiet', 'main');
  expect(app.run(['check']).stdout).toContain('No new findings in 4 files. The baseline hides 6.');
});

test('opens format 1 as it was first written, however it is saved', () => {
  const saved =
    '\ufeff{"version":1}\r\n["a.ts","no-keys","61db63e59c496200"]\r\n\r\n["a.ts", "require-ttl", "6e609f422c42216e"]';
  expect(findings(project({ 'a.ts': OLD, [FILE]: saved }))).toEqual([]);
});

test.each([
  ['{"version":2}', ':1: this baseline has format 2; upgrade redislint'],
  ['{"version":1}\n<<<<<<< HEAD', ':2: a merge conflict'],
  ['{"version":1}\n["a.ts",', ':2: not a baseline entry'],
])('refuses %j and leaves it alone', (text, message) => {
  const app = project({ 'a.ts': OLD, [FILE]: text });
  expect(app.run(UPDATE)).toMatchObject({ status: 2, stderr: expect.stringContaining(FILE + message) });
  expect(app.read(FILE)).toBe(text);
});

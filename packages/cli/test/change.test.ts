import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LineMap } from '../src/git/line-map.js';
import { CLI, project } from './project.js';
import { cacheForEver, CLIENT, findings, listKeys } from './samples.js';

const OLD = CLIENT + listKeys('users') + cacheForEver('page');
const SINCE = ['--changed-since', 'main'];

/** A repository with these files on main, and a new branch checked out. */
function branched(files) {
  const app = project(files).commit();
  app.git('switch', '--quiet', '--create', 'work');
  return app;
}

describe('--changed-since', () => {
  test('reports what commits, the index, the working tree and new files add, and not the old findings', () => {
    const app = branched({
      'a.ts': OLD,
      'b.ts': OLD,
      'c d/é "q".ts': OLD,
      'same.ts': OLD,
      'gone.ts': `${CLIENT}// gone`,
      '.gitignore': 'out',
    });
    app.write({ 'a.ts': OLD.replace(CLIENT, CLIENT + listKeys('first')) }).commit();
    app.write({ 'b.ts': OLD.replace('users:*', 'people:*') }).git('add', '.');
    app.write({ 'c d/é "q".ts': OLD + listKeys('last'), 'new ü.ts': OLD, 'out/a.ts': OLD, 'a.test.ts': OLD });
    fs.rmSync(app.at('gone.ts'));
    const inSubfolder = 'c d/é "q".ts:11 no-keys';
    expect(findings(app, SINCE)).toEqual([
      'a.ts:5 no-keys',
      'b.ts:5 no-keys',
      inSubfolder,
      'new ü.ts:5 no-keys',
      'new ü.ts:8 require-ttl',
    ]);
    expect(findings(app, SINCE, { cwd: 'c d' })).toEqual([inSubfolder]);
    expect(findings(app, [...SINCE, '../b.ts', '../same.ts'], { cwd: 'c d' })).toEqual(['b.ts:5 no-keys']);
  });

  test('starts from the merge base, and --max-warnings counts only what is new', () => {
    const app = branched({ 'a.ts': OLD });
    app.git('switch', '--quiet', 'main');
    app.write({ 'a.ts': CLIENT }).commit().git('switch', '--quiet', 'work');
    app.write({ 'a.ts': `// A heading\r\n${OLD.replaceAll('\n', '\r\n')}` });
    expect(app.run(['check', ...SINCE, '--max-warnings=0'])).toMatchObject({
      status: 0,
      stdout: 'No new findings in 1 changed file. Saw 2 commands.\n',
    });
  });

  test('reports what a deleted line causes elsewhere', () => {
    const save = (expire) => `export async function save(id, page) {
      await redis.multi()
        .set(\`cache:\${id}\`, page)${expire}
        .exec();\n}\n`;
    const ignored = `// redislint-ignore no-keys -- tiny\nawait redis.keys('a');\n`;
    const app = branched({
      'a.ts': OLD + save('\n.expire(`cache:${id}`, 60)'),
      'b.ts': OLD + ignored,
      'c.ts': OLD + ignored,
    });
    app.write({
      'a.ts': OLD + save(''),
      'b.ts': OLD + ignored.replace(/.*\n/, ''),
      'c.ts': OLD + ignored.replace('keys(', 'get('),
    });
    expect(findings(app, SINCE)).toEqual(['a.ts:12 require-ttl', 'b.ts:10 no-keys', 'c.ts:10 unused']);
  });

  test('counts any line of the call as the finding', () => {
    const text = `${CLIENT}await redis.keys(\n  'a:*',\n);\n`;
    const app = branched({ 'a.ts': text }).write({ 'a.ts': text.replace('a:*', 'b:*') });
    expect(findings(app, SINCE)).toEqual(['a.ts:4 no-keys']);
  });

  test('follows a moved file, staged or not, and a moved client', () => {
    const user = (from, name) =>
      `import { store } from '${from}';\n${(listKeys(`${name}1`) + listKeys(`${name}2`)).replaceAll('redis', 'store')}`;
    const client = "import Redis from 'ioredis';\nexport const store = new Redis().on('error', console.error);\n";
    const app = branched({
      'db.ts': client,
      'a.ts': user('./db', 'a'),
      'b.ts': user('./db', 'b'),
      'c.ts': user('./db', 'c'),
    });
    expect(findings(app)).toHaveLength(6);
    for (const name of ['db.ts', 'a.ts']) fs.rmSync(app.at(name));
    app.write({ 'lib/store.ts': client, 'lib/à.ts': user('./store', 'a'), 'c.ts': user('./lib/store', 'c') }).commit();
    fs.rmSync(app.at('b.ts'));
    app.write({ 'lib/moved.ts': `${user('./store', 'b')}await store.keys('new');\n` });
    expect(findings(app, SINCE)).toEqual(['lib/moved.ts:8 no-keys']);
  });

  test('a test that becomes source is new, and so is a file that did not parse', () => {
    const app = branched({ 'a.test.ts': CLIENT + listKeys('a'), 'b.ts': `${CLIENT + listKeys('b')}const = ` });
    app.git('mv', 'a.test.ts', 'a.ts');
    app.write({ 'b.ts': CLIENT + listKeys('b') });
    expect(findings(app, SINCE)).toEqual(['a.ts:5 no-keys', 'b.ts:5 no-keys']);
  });

  test('lists only the suppressions that the change adds', () => {
    const hidden = (comment) => `${comment}\nawait redis.keys('*');\n`;
    const before = CLIENT + hidden('// redislint-ignore no-keys -- old');
    const added = ['// redislint-ignore no-keys -- ten keys at most', '// eslint-disable-next-line redis/no-keys']
      .map(hidden)
      .join('');
    const app = branched({ 'a.ts': before }).write({
      'a.ts': `${before + added}// eslint-disable-next-line\nconsole.log();\n`,
    });
    expect(app.run(['check', ...SINCE]).stdout).toBe(
      'a.ts:6  Suppresses no-keys: ten keys at most\na.ts:8  Suppresses no-keys, and gives no reason.\n\n' +
        'No new findings in 1 changed file. The change adds 2 suppressions. Saw 3 commands.\n',
    );
  });

  test('writes nothing, not even to the index when files were touched', () => {
    const app = branched({ 'a.ts': OLD, 'b.ts': OLD }).write({ 'a.ts': OLD + listKeys('more') });
    fs.utimesSync(app.at('b.ts'), 1, 1);
    const state = () =>
      fs.readdirSync(app.root, { recursive: true }).map((name) => `${name} ${fs.statSync(app.at(name)).mtimeMs}`);
    const before = state();
    expect(app.run(['check', ...SINCE]).stdout).toContain('in 1 changed file');
    expect(state()).toEqual(before);
  });

  test('says what to fetch in a shallow clone, and that command works', () => {
    const origin = branched({ 'a.ts': OLD })
      .write({ 'a.ts': OLD + listKeys('more') })
      .commit();
    const app = project();
    app.git('clone', '--quiet', '--depth=1', `file://${origin.root}`, '.');
    const { status, stdout, stderr } = app.run(['check', '--changed-since', 'origin/main']);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    app.git(.../shallow.*`git (.*)`/.exec(stderr)[1].split(' '));
    expect(findings(app, ['--changed-since', 'origin/main'])).toEqual(['a.ts:11 no-keys']);
    expect(app.run(['check', ...SINCE]).stderr).toContain('did you mean origin/main?');
  });

  test.each([
    ['origin/next', /`git fetch origin next:refs\/remotes\/origin\/next`\n$/],
    ['--output=written', /needs a branch, tag or commit/],
    ['', /needs a branch, tag or commit/],
  ])('refuses the ref %j', (ref, message) => {
    const app = branched({ 'a.ts': OLD });
    expect(app.run(['check', `--changed-since=${ref}`])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(message),
    });
    expect(fs.existsSync(path.join(app.root, 'written'))).toBe(false);
  });
});

describe('a change in one file, and a finding in another', () => {
  const user = `${CLIENT}import { TTL } from './ttl';
export const save = (id) => redis.set(\`cache:\${id}\`, 'x', 'EX', TTL);\n${listKeys('old')}`;
  const [SECONDS, MILLISECONDS] = ['export const TTL = 24 * 60 * 60;', 'export const TTL = 24 * 60 * 60 * 1000;'];

  test('is reported, without the old findings of that file', () => {
    const app = branched({ 'a.ts': user, 'ttl.ts': SECONDS, 'same.ts': OLD }).write({ 'ttl.ts': MILLISECONDS });
    expect(findings(app, SINCE)).toEqual(['a.ts:5 valid-ttl']);
    expect(app.run(['check', ...SINCE]).stdout).toContain('in 1 changed file and 1 that the change affects.');
  });

  test('is judged by what is staged in both files', () => {
    const app = branched({ 'a.ts': user, 'ttl.ts': SECONDS }).write({ 'ttl.ts': MILLISECONDS, 'b.ts': CLIENT });
    app.git('add', 'b.ts');
    expect(findings(app, ['--staged'])).toEqual([]);
    app.git('add', 'ttl.ts');
    app.write({ 'ttl.ts': SECONDS, 'a.ts': `// Not staged\n${user}` });
    expect(findings(app, ['--staged'])).toEqual(['a.ts:5 valid-ttl']);
  });

  test('is reported when the cause is a new file', () => {
    const app = branched({ 'a.ts': user, 'ttl/index.ts': SECONDS }).write({ 'ttl.ts': MILLISECONDS });
    expect(findings(app, SINCE)).toEqual(['a.ts:5 valid-ttl']);
  });

  test('is not made up when a package or an alias moves', () => {
    const importer = (from) => `import { db } from '${from}';\nexport const all = () => db.keys('a:*');\n`;
    const aliased = (folder) => ({ compilerOptions: { paths: { '~db': [`./${folder}/index.ts`] } } });
    const app = branched({
      'package.json': { workspaces: ['packages/*'] },
      'tsconfig.json': aliased('packages/db'),
      'packages/db/package.json': { name: '@shop/db', main: 'index.ts' },
      'packages/db/index.ts': `${CLIENT}export const db = redis;`,
      'a.ts': importer('@shop/db'),
      'b.ts': importer('~db'),
    });
    app.git('mv', 'packages/db', 'packages/store');
    app.write({ 'tsconfig.json': aliased('packages/store') });
    expect(findings(app)).toHaveLength(2);
    expect(findings(app, SINCE)).toEqual([]);
  });
});

describe('what is not all in one working tree', () => {
  const BASELINE = 'redislint.baseline.jsonl';

  test('a change outside a sparse checkout is not checked, and its entries stay in the baseline', () => {
    const user = "import { db } from '../api/db';\nexport const all = () => db.keys('a:*');\n";
    const app = project({
      'api/a.ts': OLD,
      'api/db.ts': `${CLIENT}export const db = redis;`,
      'web/a.ts': user,
      'web/gone.ts': OLD,
    });
    app.run(['check', '--update-baseline']);
    app.commit().git('switch', '--quiet', '--create', 'work');
    app.write({ 'api/a.ts': OLD + listKeys('more'), 'web/gone.ts': CLIENT }).commit();
    app.git('sparse-checkout', 'set', 'web');
    expect(findings(app, SINCE)).toEqual(['api/a.ts:1 not-checked']);
    expect(app.run(['check']).stdout).toContain('Skipped 2 paths that git has not checked out.');
    app.run(['check', '--update-baseline']);
    expect(app.read(BASELINE).match(/\w+\/\w+\.ts/g)).toEqual(['api/a.ts', 'api/a.ts', 'web/a.ts']);
  });

  test('a change in a submodule is reviewed, and is not checked when the submodule is absent', () => {
    const library = project({ 'a.ts': OLD }).commit();
    const app = project().commit();
    app.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', library.root, 'lib');
    expect(app.run(['check', '--update-baseline']).stdout).toContain('holds 2');
    app.commit().git('switch', '--quiet', '--create', 'work');
    app.write({ 'lib/a.ts': OLD + listKeys('more') });
    expect(findings(app, [...SINCE, '--no-baseline'])).toEqual(['lib/a.ts:11 no-keys']);
    app.git('-C', 'lib', 'commit', '--quiet', '--all', '--message=More');
    app.git('add', 'lib');
    expect(findings(app, ['--staged', '--no-baseline'])).toEqual(['lib/a.ts:11 no-keys']);
    app.commit().git('submodule', '--quiet', 'deinit', '--force', 'lib');
    expect(findings(app, SINCE)).toEqual(['lib:1 not-checked']);
    expect(app.run(['check', '--prune-baseline']).stdout).toContain('0 removed');
  });

  test("during a merge, the other branch's findings are not new", () => {
    const app = branched({ 'a.ts': OLD }).write({ 'a.ts': OLD.replace(CLIENT, CLIENT + listKeys('ours')) });
    app.commit().git('switch', '--quiet', 'main');
    app
      .write({ 'a.ts': OLD + listKeys('theirs'), 'b.ts': CLIENT + listKeys('theirs') })
      .commit()
      .git('switch', '--quiet', 'work');
    app.git('merge', '--quiet', '--no-commit', 'main');
    app.write({ 'a.ts': app.read('a.ts') + listKeys('resolved') }).git('add', '.');
    expect(findings(app, ['--staged'])).toEqual(['a.ts:17 no-keys']);
    expect(findings(app, SINCE)).toEqual(['a.ts:5 no-keys', 'a.ts:17 no-keys']);
  });
});

describe('--staged', () => {
  test('judges what would be committed, not the working tree', () => {
    const app = branched({ 'a.ts': OLD, 'b.ts': OLD, 'c.ts': OLD });
    app
      .write({ 'a.ts': OLD + listKeys('staged'), 'b.ts': `${OLD}// fine\n`, 'gone.ts': CLIENT + listKeys('a') })
      .git('add', '.');
    app.write({ 'a.ts': OLD, 'b.ts': OLD + listKeys('unstaged'), 'c.ts': OLD + listKeys('unstaged') });
    fs.rmSync(app.at('gone.ts'));
    expect(findings(app, ['--staged'])).toEqual(['a.ts:11 no-keys', 'gone.ts:5 no-keys']);
  });

  test('fix leaves alone the old findings and the work that is not staged', () => {
    const app = branched({ 'a.ts': OLD }).write({ 'a.ts': OLD + listKeys('staged') });
    app.git('add', '.');
    app.write({ 'a.ts': OLD + listKeys('unstaged') + listKeys('staged') }).run(['fix', '--staged']);
    expect(app.read('a.ts').match(/(?<=redis\.keys\(')\w+/g)).toEqual(['users', 'unstaged']);
  });

  test('stops a commit from a hook, also one that names its files', () => {
    const app = branched({ 'a.ts': OLD, 'b.ts': OLD });
    app.write({ '.git/hooks/pre-commit': `#!/bin/sh\nexec '${process.execPath}' '${CLI}' check --staged\n` });
    fs.chmodSync(app.at('.git/hooks/pre-commit'), 0o755);
    app.write({ 'a.ts': OLD + listKeys('more'), 'b.ts': `${OLD}// fine\n` });
    expect(() => app.git('commit', '--message=Bad', 'a.ts')).toThrow('redis/no-keys');
    expect(app.git('commit', '--message=Fine', 'b.ts')).toContain('1 file changed');
  });

  test('works before the first commit', () => {
    const app = project({ 'a.ts': CLIENT + listKeys('a'), 'b.ts': OLD });
    app.git('init', '--quiet');
    app.git('add', 'a.ts');
    expect(findings(app, ['--staged'])).toEqual(['a.ts:5 no-keys']);
  });
});

test('a line map pairs only equal lines, in order, and all of them after a pure insertion', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'c', '}', ''), { minLength: 1 });
  const property = fc.property(lines, lines, fc.nat(), (before, other, at) => {
    const inserted = before.toSpliced(at % before.length, 0, ...other);
    for (const after of [other, inserted]) {
      const map = new LineMap(before.join('\n'), after.join('\r\n'));
      const pairs = after.map((text, index) => [text, map.originOf(index + 1)]).filter(([, origin]) => origin);
      expect(pairs.map(([, origin]) => before[origin - 1])).toEqual(pairs.map(([text]) => text));
      expect(pairs.every(([, origin], index) => index === 0 || origin > pairs[index - 1][1])).toBe(true);
      if (after === inserted) expect(pairs).toHaveLength(before.length);
    }
  });
  fc.assert(property, { seed: 1 });
});

test('before the first commit, everything is new', () => {
  const app = project({ 'a.ts': OLD });
  app.git('init', '--quiet');
  expect(findings(app, SINCE)).toContain('a.ts:5 no-keys');
});

test("works from a subfolder in a linked worktree's hook", () => {
  const app = project({ 'src/db.ts': `${CLIENT}export { redis };` }).commit();
  app.git('worktree', 'add', '--quiet', 'linked');
  app.write({ 'linked/src/a.ts': "import { redis as db } from './db';\nawait db.keys('*');" });
  app.git('-C', 'linked', 'add', '--all');
  const hook = { cwd: 'linked/src', env: { GIT_DIR: app.at('.git/worktrees/linked') } };
  expect(findings(app, ['--staged'], hook)).toEqual(['linked/src/a.ts:2 no-keys']);
});

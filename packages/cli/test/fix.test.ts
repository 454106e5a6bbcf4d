import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CHECKOUT, CLI, ENV, project } from './project.js';

const HEAD = "import Redis from 'ioredis';\nconst redis = new Redis();\n";
const KEYS = `${HEAD}export const list = () => redis.keys('user:*');\n`;
const NO_TTL = `${HEAD}export const save = (id) => redis.set('cache:' + id, 'a');\n`;
const PAIR = `${HEAD}export async function save(id) {
  await redis.set('code:' + id, 'é🎉');
  await redis.expire('code:' + id, 60);
}
`;
const PAIR_FIXED = PAIR.replace(/\);\n.*expire.*/, ", 'EX', 60);");
const DECLINED_KEYS = `${HEAD}export const list = () => redis.keysBuffer('user:*');\n`;

/** Arguments that have Node run some code before the command line. */
const preloading = (code: string) => ['--import', `data:text/javascript,${encodeURIComponent(code)}`];

test('rewrites in place, lists what it did and did not, and has nothing to do the second time', () => {
  const app = project({ 'a.ts': KEYS, 'b.ts': PAIR, 'c.ts': NO_TTL });
  expect(app.run(['fix'])).toEqual({
    status: 0,
    stderr: '',
    stdout: `Rewrote:
  a.ts:3:33  redis/no-keys  Replace KEYS with SCAN
  b.ts:5:15  redis/atomic-expire  Send SET and EXPIRE as one SET

Declined:
  c.ts:3:35  redis/require-ttl  no TTL is known for \`cache:*\`: give one with --ttl or under "keys" in redislint.config.json

Rewrote 2 findings in 2 files. Declined 1.
`,
  });
  expect([app.read('b.ts'), app.read('c.ts')]).toEqual([PAIR_FIXED, NO_TTL]);
  expect(app.run(['fix']).stdout).toContain('Nothing to rewrite.');
});

test('a Critical finding that remains fails the run, unless the baseline has it', () => {
  const app = project({ 'a.ts': DECLINED_KEYS });
  expect(app.run(['fix'])).toMatchObject({ status: 1, stdout: expect.stringContaining('1 Critical finding remains') });
  app.run(['check', '--update-baseline']);
  expect(app.run(['fix']).status).toBe(0);
});

test('--diff changes nothing, exits 0, and prints a patch that git applies, from a subfolder too', () => {
  const files = {
    'app/my dir/é "a".ts': `\uFEFF${KEYS.replaceAll('\n', '\r\n')}`,
    'app/b.ts': PAIR.trimEnd(),
    'app/c.ts': DECLINED_KEYS,
  };
  const [patched, fixed] = [project(files).commit(), project(files)];
  const { status, stdout, stderr } = patched.run(['fix', '--diff'], { cwd: 'app' });
  expect([status, patched.git('status', '--short')]).toEqual([0, '']);
  expect(stderr).toContain('Would rewrite 2 findings in 2 files.');
  expect(spawnSync('git', ['apply'], { cwd: patched.at('app'), env: ENV, input: stdout }).status).toBe(0);
  fixed.run(['fix']);
  expect(fixed.read('app/b.ts')).toBe(PAIR_FIXED.trimEnd());
  for (const name of Object.keys(files)) expect(patched.read(name)).toBe(fixed.read(name));
});

describe('options', () => {
  test('--ttl wins over the same pattern in the configuration, and the keys are listed', () => {
    const app = project({ 'a.ts': NO_TTL, 'redislint.config.json': { keys: { 'cache:*': { ttl: '1h' } } } });
    expect(app.run(['fix', '--ttl', 'other:*=1d', '--ttl', 'cache:*=10 min']).stdout).toContain(
      'Keys that gain a TTL:\n  cache:*\n',
    );
    expect(app.read('a.ts')).toContain("'a', 'EX', 600)");
  });

  test('a TTL for every key needs --unsafe', () => {
    const app = project({ 'a.ts': NO_TTL });
    expect(app.run(['fix', '--ttl', '10m']).stdout).toContain('--unsafe would rewrite 1');
    expect(app.read('a.ts')).toBe(NO_TTL);
    expect(app.run(['fix', '--ttl', '*=10m', '--unsafe']).stdout).toContain('(unsafe) Give `cache:*`');
  });

  test('--rule and paths choose what is rewritten', () => {
    const app = project({ 'a.ts': KEYS, 'b.ts': PAIR, 'c.ts': PAIR });
    app.run(['fix', '--rule', 'redis/atomic-expire', 'a.ts', 'b.ts']);
    expect(['a.ts', 'b.ts', 'c.ts'].map(app.read)).toEqual([KEYS, PAIR_FIXED, PAIR]);
  });

  test.for([[['--changed-since', 'main']], [['--staged']]])(
    '%s leaves the findings from before the change',
    ([flags]) => {
      const app = project({ 'a.ts': PAIR }).commit();
      app.write({ 'a.ts': `${PAIR}\nexport const list = () => redis.keys('user:*');\n` }).git('add', '.');
      app.run(['fix', ...flags]);
      expect(app.read('a.ts')).toMatch(/redis\.expire\(.*scanKeys\(redis/s);
    },
  );

  test.for([
    [['--ttl', 'cache:*=soon'], /"soon" is not a duration/],
    [['--ttl', 'cache:*=0'], /not a duration/],
    [['--ttl', '=1m'], /give a key pattern/],
    [['--ttl', 'cache:*=2d'], /longer than maxTtl/],
    [['--rule', 'no-key'], /did you mean "no-keys"/],
    [['--interactive'], /needs a terminal/],
  ] as const)('%s is one line and exit 2, with nothing written', ([flags, message]) => {
    const app = project({
      'a.ts': KEYS,
      'z/b.ts': NO_TTL,
      'z/redislint.config.json': { keys: { 'cache:*': { maxTtl: '1d' } } },
    });
    expect(app.run(['fix', ...flags])).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
    expect(app.read('a.ts')).toBe(KEYS);
  });
});

describe('files', () => {
  test('keep their byte-order mark, line ends and mode', () => {
    const saved = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const app = project({ 'a b.ts': saved(PAIR) });
    fs.chmodSync(app.at('a b.ts'), 0o750);
    app.run(['fix']);
    expect(app.read('a b.ts')).toBe(saved(PAIR_FIXED));
    expect(fs.statSync(app.at('a b.ts')).mode & 0o777).toBe(0o750);
  });

  test('that do not parse or are not UTF-8 are named and left, and the rest are rewritten', () => {
    const latin1 = Buffer.from(`// café\n${KEYS}`, 'latin1');
    const app = project({ 'a.ts': `${KEYS}(`, 'b.ts': latin1, 'c.ts': PAIR });
    const { status, stdout, stderr } = app.run(['fix']);
    expect(status).toBe(1);
    expect(stderr).toMatch(/left as it is: a\.ts:4/);
    expect(stdout).toMatch(/b\.ts:4:33 .* not valid UTF-8/);
    expect([app.read('a.ts'), fs.readFileSync(app.at('b.ts')), app.read('c.ts')]).toEqual([
      `${KEYS}(`,
      latin1,
      PAIR_FIXED,
    ]);
  });

  test('outside the paths given are never written, whatever links to them', () => {
    const app = project({ 'outside/a.ts': PAIR, 'outside/b.ts': PAIR, 'src/own.ts': PAIR });
    fs.symlinkSync('../outside/a.ts', app.at('src/a.ts'));
    fs.symlinkSync('../outside', app.at('src/folder'));
    fs.linkSync(app.at('outside/b.ts'), app.at('src/b.ts'));
    app.run(['fix', 'src']);
    expect(['outside/a.ts', 'outside/b.ts', 'src/own.ts'].map(app.read)).toEqual([PAIR, PAIR, PAIR_FIXED]);
    expect(fs.lstatSync(app.at('src/a.ts')).isSymbolicLink()).toBe(true);
  });

  test('stay whole when the disk fills', () => {
    const large = `${PAIR}// ${'x'.repeat(5000)}\n`;
    const app = project({ 'a.ts': large, 'b.ts': PAIR });
    const limited = ['-c', 'ulimit -f 2; exec "$@"', 'sh', process.execPath, CLI, 'fix'];
    const { status, stdout, stderr } = spawnSync('sh', limited, { cwd: app.root, env: ENV, encoding: 'utf8' });
    expect([status, stderr]).toEqual([1, 'redislint: left as it is: a.ts: not written: file too large\n']);
    expect(stdout).not.toContain('a.ts');
    expect(fs.readdirSync(app.root).map(app.read)).toEqual([large, PAIR_FIXED]);
  });

  test('stay whole when the process is killed halfway through a write', () => {
    const app = project({ 'a.ts': PAIR, 'b.ts': PAIR });
    const dying = `import fs from 'node:fs';
import path from 'node:path';
      const write = fs.writeFileSync;
      let count = 0;
      fs.writeFileSync = (file, text, ...rest) => {
        write(file, ++count === 2 ? text.slice(0, 20) : text, ...rest);
        if (count === 2) process.kill(process.pid, 'SIGKILL');
      };`;
    expect(spawnSync(process.execPath, [...preloading(dying), CLI, 'fix'], { cwd: app.root, env: ENV }).signal).toBe(
      'SIGKILL',
    );
    expect(['a.ts', 'b.ts'].map(app.read)).toEqual([PAIR_FIXED, PAIR]);
  });
});

describe('a helper that two files share', () => {
  const FILES = { 'package.json': {}, 'a.ts': KEYS, 'b.ts': KEYS, 'c.ts': PAIR };
  const UNCHANGED = { 'a.ts': KEYS, 'b.ts': KEYS };
  const sources = ({ root, read }: ReturnType<typeof project>) =>
    Object.fromEntries(fs.readdirSync(root).flatMap((name) => (name.includes('.ts') ? [[name, read(name)]] : [])));
  /** Runs `fix` with some code ahead of each rename, which has the target's name in `to`. */
  const fixWith = (app: ReturnType<typeof project>, code: string) => {
    const hook = `import fs from 'node:fs';
      const rename = fs.renameSync;
      fs.renameSync = (from, to) => { ${code}; rename(from, to); };`;
    return spawnSync(process.execPath, [...preloading(hook), CLI, 'fix'], {
      cwd: app.root,
      env: ENV,
      encoding: 'utf8',
    });
  };

  test('is a new file in the patch, in the summary and in a review', () => {
    const [patched, fixed] = [project(FILES).commit(), project(FILES)];
    expect(fixed.run(['check', '--format=markdown']).stdout).toMatch(
      /^\+import \{ scanKeys \} from '.\/redis-helpers';$[^]*^@@ redis-helpers.ts \(new file\) @@$[^]*^\+export async function scanKeys/m,
    );
    expect(fixed.run(['fix']).stdout).toContain('Shared helpers:\n  redis-helpers.ts (new)  scanKeys\n');
    spawnSync('git', ['apply'], { cwd: patched.root, env: ENV, input: patched.run(['fix', '--diff']).stdout });
    expect(sources(patched)).toEqual({ ...sources(fixed), 'redis-helpers.ts': fixed.read('redis-helpers.ts') });
  });

  test('is written with both files or not at all, when the last write fails', () => {
    const app = project(FILES);
    const { status, stdout, stderr } = fixWith(app, "if (to.endsWith('b.ts')) throw new Error('EIO: i/o error')");
    expect(sources(app)).toEqual({ ...UNCHANGED, 'c.ts': PAIR_FIXED });
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/^Rewrote:\n {2}c\.ts.*\n\nRewrote 1 finding in 1 file/),
    ]);
    expect(stderr).toMatch(/a\.ts: not written: its rewrite also needs b\.ts\n.*b\.ts: not written: i\/o error/);
  });

  test.for([
    ['SIGTERM', 143],
    ['SIGINT', 130],
  ] as const)('is finished when %s comes, and nothing after it is begun', ([signal, expected]) => {
    const app = project(FILES);
    const { status, stderr } = fixWith(app, `process.kill(process.pid, '${signal}')`);
    expect([status, stderr]).toEqual([expected, `redislint: left as it is: c.ts: not written: stopped by ${signal}\n`]);
    const rewritten = expect.stringContaining('scanKeys(');
    expect(sources(app)).toEqual({ 'a.ts': rewritten, 'b.ts': rewritten, 'redis-helpers.ts': rewritten, 'c.ts': PAIR });
  });

  test('a signal during the very last write still gives its status', () => {
    expect(fixWith(project({ 'a.ts': PAIR }), "process.kill(process.pid, 'SIGTERM')").status).toBe(143);
  });
});

test('--format json tells a program what was done, and with --diff holds the patch', () => {
  const app = project({ 'a.ts': PAIR, 'b.ts': NO_TTL, 'c.ts': `${KEYS}(` });
  const place = (name: string, line: number, column: number) => ({ filePath: app.at(name), line, column });
  const planned = JSON.parse(app.run(['fix', '--diff', '--format=json']).stdout);
  const { status, stdout } = app.run(['fix', '--format=json']);
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    {
      dryRun: false,
      files: [{ filePath: app.at('a.ts'), created: false }],
      rewritten: [{ ...place('a.ts', 5, 15), ruleId: 'redis/atomic-expire', level: 'moderate', safety: 'safe' }],
      declined: [
        { ...place('b.ts', 3, 35), key: 'cache:*', reason: expect.stringContaining('no TTL'), needsUnsafe: false },
      ],
      failures: [{ filePath: app.at('c.ts'), line: 4 }],
      critical: 0,
    },
  ]);
  expect(planned).toEqual({
    ...JSON.parse(stdout),
    dryRun: true,
    patch: expect.stringMatching(/^diff --git a\/a\.ts/),
  });
});

test('names the tests that mock a replaced command of the code that they reach', () => {
  const mocking = (methods: string, module: string) =>
    `import '${module}';\nvi.mock('ioredis', () => ({ default: class { ${methods} } }));\n`;
  const app = project({
    'package.json': {},
    'src/list.ts': KEYS,
    'src/save.ts': PAIR,
    'src/app.ts': "import './list.js';\n",
    'src/other.ts': '',
    'src/app.test.ts': mocking('keys = vi.fn(); expire = vi.fn();', './app.js'),
    'test/save.ts':
      "import { redis } from '../src/save.js';\njest.spyOn(redis, 'expire');\nexpect(redis.set).toHaveBeenCalled();\n",
    '__mocks__/ioredis.js': 'module.exports = class { async keys() {} };\n',
    'src/other-command.test.ts': mocking('get = vi.fn(); /* not keys */', './app.js'),
    'src/other-code.test.ts': mocking('keys = vi.fn();', './other.js'),
    'src/real.test.ts':
      "import { redis } from './list.js';\nvi.mock('./other.js');\nObject.keys(await redis.keys('*'));\n",
  });
  expect(app.run(['fix']).stdout).toContain(`Tests that mock a replaced command:
  __mocks__/ioredis.js  KEYS
  src/app.test.ts  KEYS
  test/save.ts  EXPIRE, SET

`);
});

describe.for([
  [
    'prettier',
    '.',
    { '.prettierrc': { printWidth: 60, singleQuote: true }, '.prettierignore': 'ignored.ts' },
    ['bin/prettier.cjs', '--check'],
  ],
  [
    '@biomejs/biome',
    'packages/cli',
    {
      'biome.json': {
        files: { includes: ['*.ts', '!ignored.ts'] },
        linter: { enabled: false },
        formatter: { lineWidth: 60, indentStyle: 'space' },
        javascript: { formatter: { quoteStyle: 'single' } },
      },
    },
    ['bin/biome', 'check'],
  ],
] as const)('%s', ([name, owner, settings, [program, command]]) => {
  const TIDY =
    KEYS.replace('\nconst', "\nimport './setup';\nimport { z } from './z';\n\nconst") + 'export const y = z;\n';
  const UNTIDY = `${TIDY}export  const x = 1;\n`;
  const home = fs.realpathSync(path.join(CHECKOUT, owner, 'node_modules', name));
  const fixed = (files: object) => {
    const app = project({ 'package.json': {}, ...files });
    fs.mkdirSync(path.dirname(app.at(`node_modules/${name}`)), { recursive: true });
    fs.symlinkSync(home, app.at(`node_modules/${name}`));
    return { ...app, ...app.run(['fix']) };
  };
  const long = PAIR.replace('é🎉', 'a'.repeat(20));

  test('has the last word on files that passed it and on a new one, and on no other', () => {
    const tidyPair = long.replace('\nconst', '\n\nconst');
    const app = fixed({ ...settings, 'a.ts': TIDY, 'b.ts': tidyPair, 'untidy.ts': UNTIDY, 'ignored.ts': tidyPair });
    expect(app.stderr).toBe('');
    const check = spawnSync(process.execPath, [path.join(home, program), command, 'a.ts', 'b.ts', 'redis-helpers.ts'], {
      cwd: app.root,
      encoding: 'utf8',
    });
    expect(check).toMatchObject({ status: 0 });
    expect(app.read('b.ts')).toContain("    'EX',\n");
    expect(app.read('ignored.ts')).toContain("'EX', 60);");
    expect(app.read('untidy.ts')).toMatch(/scanKeys\(redis[^]*export {2}const/);
  });

  test('is not run where it is not configured', () => {
    expect(fixed({ 'a.ts': KEYS, 'b.ts': KEYS }).read('redis-helpers.ts')).toContain("let cursor = '0';");
  });

  test('costs no rewrite when its configuration is broken, and is named', () => {
    const app = fixed({ [Object.keys(settings)[0]]: '{ "a": [', 'a.ts': PAIR });
    expect([app.read('a.ts'), app.stderr]).toEqual([
      PAIR_FIXED,
      expect.stringMatching(/^redislint: a\.ts is not formatted: .+\n$/),
    ]);
  });
});

test('ts-morph is loaded only where there is a rewrite, and types to check it against', () => {
  const reporting = `import { createRequire } from 'node:module';
    const { cache } = createRequire(process.execPath);
    process.on('exit', () => console.error(Object.keys(cache).some((file) => file.includes('ts-morph'))));`;
  const loads = (files: object) =>
    spawnSync(process.execPath, [...preloading(reporting), CLI, 'fix'], {
      cwd: project(files).root,
      env: ENV,
      encoding: 'utf8',
    }).stderr;
  const typed = { 'tsconfig.json': {}, 'node_modules/ioredis/package.json': {} };
  const projects = [{ 'a.ts': KEYS }, { 'a.ts': NO_TTL, ...typed }, { 'a.ts': PAIR, ...typed }];
  expect(projects.map(loads)).toEqual(['false\n', 'false\n', 'true\n']);
});

describe('--interactive', () => {
  const [ENTER, DOWN, CTRL_C] = ['\r', '\x1b[B', '\x03'];

  /** Runs `fix --interactive` on pipes that say they are a terminal. */
  function interact(app: ReturnType<typeof project>) {
    const terminal =
      'Object.assign(process.stdin, { isTTY: true, setRawMode() {} }); Object.assign(process.stdout, { isTTY: true, columns: 200 });';
    const child = spawn(process.execPath, [...preloading(terminal), CLI, 'fix', '--interactive'], {
      cwd: app.root,
      env: { ...ENV, NO_COLOR: '1' },
    });
    onTestFinished(() => void child.kill());
    let [output, seen] = ['', 0];
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
    const closed = once(child, 'close');
    const shows = async (text: string) => {
      await expect.poll(() => output.slice(seen), { timeout: 60_000 }).toContain(text);
      seen = output.length;
    };
    return {
      shows,
      answer: async (prompt: string, keys: string) => (await shows(prompt), child.stdin.write(keys)),
      press: (keys: string) => child.stdin.write(keys),
      end: async () => (await shows('.\n'), child.stdin.end(), await closed, output),
    };
  }

  test('shows each diff, and applies, skips or quits', async () => {
    const app = project({ 'a.ts': PAIR, 'b.ts': PAIR, 'c.ts': PAIR, 'd.ts': PAIR });
    const user = interact(app);
    for (const [name, keys] of Object.entries({ a: ENTER, b: DOWN + ENTER, c: DOWN + DOWN + ENTER })) {
      await user.answer(`${name}.ts:5`, keys);
    }
    const output = await user.end();
    expect(output).toContain("+  await redis.set('code:' + id, 'é🎉', 'EX', 60);");
    expect(output).toMatch(/b\.ts.* you skipped it\n.*c\.ts.* you quit.*\n.*d\.ts.* you quit/);
    expect(['a.ts', 'b.ts', 'c.ts', 'd.ts'].map(app.read)).toEqual([PAIR_FIXED, PAIR, PAIR, PAIR]);
  });

  test('asks for a missing TTL once, and saves it in the configuration', async () => {
    const config = '{\n\t// Ours.\n\t"preset": "recommended"\n}\n';
    const app = project({ 'a.ts': NO_TTL, 'b.ts': NO_TTL, 'redislint.config.json': config });
    const user = interact(app);
    await user.answer('How long should cache:* live?', `x${ENTER}`);
    await user.answer('is not a duration', `\x7f10m${ENTER}`);
    await user.answer('Save it in redislint.config.json?', ENTER);
    await user.answer('a TTL of 600 seconds', ENTER);
    await user.answer('b.ts:3', CTRL_C);
    expect(await user.end()).toContain('caches 5m to 1h');
    expect([app.read('a.ts'), app.read('b.ts')]).toEqual([NO_TTL.replace("'a'", "'a', 'EX', 600"), NO_TTL]);
    expect(app.read('redislint.config.json')).toBe(
      config.replace('"\n}', '",\n\t"keys": {\n\t\t"cache:*": {\n\t\t\t"ttl": "10m"\n\t\t}\n\t}\n}'),
    );
  });

  test('leaves a file that changed since it was read', async () => {
    const app = project({ 'a.ts': PAIR });
    const user = interact(app);
    await user.shows('Apply');
    app.write({ 'a.ts': `${PAIR}// Newer.\n` });
    user.press(ENTER);
    expect(await user.end()).toContain('it changed while it was being rewritten');
    expect(app.read('a.ts')).toBe(`${PAIR}// Newer.\n`);
  });
});

test('rewrites a Minor finding, and every place of one that check reports once', () => {
  const app = project({
    'package.json': {},
    'a.ts': `${NO_TTL}export const again = (id) => redis.set('cache:' + id, 'b');\n`,
    'b.ts': `${HEAD}export const add = (id) => redis.set('member:' + id, 'a');\nexport const drop = (id) => redis.del('member:' + id);\n`,
  });
  const levels = (messages: { ruleId: string; level: string }[]) =>
    messages.flatMap(({ ruleId, level }) => (ruleId === 'redis/require-ttl' ? level : []));
  const reported = JSON.parse(app.run(['check', '--format=json']).stdout).flatMap(({ messages }) => messages);
  const { rewritten } = JSON.parse(app.run(['fix', '--format=json', '--ttl=cache:*=1m', '--ttl=member:*=1d']).stdout);
  expect(levels(reported)).toEqual(['moderate', 'minor']);
  expect(rewritten.map(({ filePath, line }) => `${path.basename(filePath)}:${line}`)).toEqual([
    'a.ts:3',
    'a.ts:4',
    'b.ts:3',
  ]);
});

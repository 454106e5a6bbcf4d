import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { withProgress } from '../src/terminal.js';
import { CHECKOUT, CLI, ENV, project } from './project.js';
import { cacheForEver, CLIENT, findings, listKeys } from './samples.js';

const BAD = CLIENT + listKeys('users');

describe('check', () => {
  test('shows the place, the consequence and a code frame, and fails on a Critical finding', () => {
    const { status, stdout, stderr } = project({ 'src/a.ts': BAD }).run(['check']);
    expect({ status, stderr }).toEqual({ status: 1, stderr: '' });
    expect(stdout).toMatch(/^src\/a\.ts:5:16 {2}Critical {2}redis\/no-keys\n.*SCAN/);
    expect(stdout).toContain("> 5 |   return redis.keys('users:*');\n    |                ^^^^");
    expect(stdout).toContain('1 Critical finding in 1 file.');
  });

  test('fails on Moderate findings only past --max-warnings', () => {
    const app = project({ 'a.ts': CLIENT + cacheForEver('page') });
    expect(app.run(['check']).status).toBe(0);
    expect(app.run(['check', '--max-warnings', '1']).status).toBe(0);
    expect(app.run(['check', '--max-warnings', '0'])).toMatchObject({
      status: 1,
      stderr: 'redislint: 1 Moderate finding, and --max-warnings allows 0\n',
    });
  });

  test('passes in an empty folder', () => {
    expect(project().run(['check'])).toEqual({ status: 0, stdout: 'No findings in 0 files.\n', stderr: '' });
  });

  test("gives ESLint's JSON, with clean and unparsable files", () => {
    const app = project({ 'a.ts': BAD, 'b.ts': 'export {};', 'c.ts': `${CLIENT}const = 1;` });
    const [bad, clean, broken] = JSON.parse(app.run(['check', '--format', 'json']).stdout);
    expect(bad).toMatchObject({ filePath: app.at('a.ts'), errorCount: 1, warningCount: 0, fatalErrorCount: 0 });
    expect(bad.messages).toMatchObject([{ ruleId: 'redis/no-keys', severity: 2, line: 5, column: 16, endLine: 5 }]);
    expect(clean).toMatchObject({ messages: [], errorCount: 0 });
    expect(broken).toMatchObject({ fatalErrorCount: 1, messages: [{ ruleId: null, fatal: true, line: 4 }] });
  });

  test('finds the same in a file however it is saved', () => {
    const text = `${CLIENT}/* é 🎉 */\texport const all = () => redis.keys('*');\n`;
    const app = project({
      'plain.ts': text,
      'with space/crlf é.ts': text.replaceAll('\n', '\r\n'),
      'bom.ts': `\ufeff${text}`,
      'latin1.ts': Buffer.from(text.replace('🎉', 'éé'), 'latin1'),
    });
    const results = JSON.parse(app.run(['check', '--format', 'json']).stdout);
    const places = results.map(({ messages }) => messages.map(({ line, column }) => `${line}:${column}`));
    expect(places).toEqual(Array(4).fill(['4:43']));
  });

  test('reports a redislint-ignore that suppresses nothing or names no rule of ours', () => {
    const comment = (rule) => `// redislint-ignore ${rule} -- only ten keys\n`;
    const app = project({
      'used.ts': `${CLIENT}${comment('no-keys')}await redis.keys('*');`,
      'stale.ts': `${CLIENT}${comment('no-keys')}await redis.ping();`,
      'no-client.ts': `${comment('no-keys')}export const a = 1;`,
      'typo.ts': `${CLIENT}${comment('no-key')}await redis.keys('*');`,
    });
    expect(findings(app)).toEqual([
      'no-client.ts:1 unused',
      'stale.ts:4 unused',
      'typo.ts:4 unused',
      'typo.ts:5 no-keys',
    ]);
    expect(app.run(['check', 'typo.ts']).stdout).toContain('did you mean "no-keys"?');
  });

  test('loads no codemod, Redis client or prompt', () => {
    const app = project({
      'src/a.ts': BAD,
      'hooks.mjs': `import fs from 'node:fs';
        export const resolve = (name, context, next) => (fs.appendFileSync('loaded', name + '\\n'), next(name, context));`,
      'spy.mjs': "import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);",
    });
    app.run(['check', 'src'], { env: { NODE_OPTIONS: '--import=./spy.mjs' } });
    expect(app.read('loaded')).toMatch(/^commander$/m);
    expect(app.read('loaded')).not.toMatch(
      /^(ts-morph|eslint|typescript|@typescript-eslint.*|ioredis|redis|@clack.*|marked|diff)$/m,
    );
  });
});

describe('mistakes', () => {
  test.each([
    [['check', 'missing'], /missing: no such file or directory/],
    [['check', '--formt', 'json'], /unknown option '--formt' \(Did you mean --format\?\)/],
    [['check', '--format', 'xml'], /'xml' is invalid.*sarif/],
    [['check', '--max-warnings', 'few'], /whole number/],
    [['check', '--staged', '--update-baseline'], /cannot be used with/],
    [['check', '--output', 'bad/a.ts'], /It names a source file/],
    [['check', '--staged'], /not a git repository/],
    [['check', 'bad'], /redislint\.config\.json.*did you mean "ignore"/],
    [['chek'], /Did you mean check\?/],
    [['explain', 'no-key'], /did you mean "no-keys"/],
    [['explain', 'audit/no-password'], /comes from `redislint audit`/],
  ])('%j gets one line and exit status 2', (args, message) => {
    const app = project({ 'bad/redislint.config.json': { ignor: [] }, 'bad/a.ts': BAD });
    const { status, stdout, stderr } = app.run(args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(/^redislint: .*\n$/);
    expect(stderr).toMatch(message);
  });
});

describe('output', () => {
  const shell = (app, script) =>
    spawnSync('bash', ['-c', script, process.execPath, CLI], { cwd: app.root, env: ENV, encoding: 'utf8' });
  const many = () => project({ 'a.ts': CLIENT + "await redis.keys('*');\n".repeat(400) });

  test('--output makes the folder, and leaves stdout empty', () => {
    const app = project({ 'a.ts': BAD });
    const run = app.run(['check', '--output', 'out/report.txt'], { env: { FORCE_COLOR: '1' } });
    expect(run).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining('1 Critical finding') });
    expect(app.read('out/report.txt')).toMatch(/^a\.ts:5:16 {2}Critical/);
  });

  test('--output /dev/stdout adds to a log', () => {
    const app = project({ log: 'earlier\n' });
    shell(app, '"$0" "$1" check --output /dev/stdout >> log');
    expect(app.read('log')).toBe('earlier\nNo findings in 0 files.\n');
  });

  test('a closed pipe is no error, and keeps the exit status', () => {
    expect(shell(many(), 'set -o pipefail; "$0" "$1" check | head -c 4')).toMatchObject({
      status: 1,
      stdout: 'a.ts',
      stderr: '',
    });
  });

  // A limit on file size cuts a write short just as a filling disk does.
  test.each(['check > new.txt', 'check --output old.txt', 'audit redis.conf --format json > new.txt'])(
    'running out of room with %s fails, and loses nothing',
    (command) => {
      const app = many().write({ 'old.txt': 'earlier report', 'redis.conf': '' });
      const { status, stderr } = shell(app, `ulimit -f 1; "$0" "$1" ${command}`);
      expect({ status, stderr }).toEqual({
        status: 2,
        stderr: expect.stringMatching(/^redislint: cannot write .*\n$/),
      });
      expect(app.read('old.txt')).toBe('earlier report');
      expect(fs.readdirSync(app.root).filter((name) => name.endsWith('.tmp'))).toEqual([]);
    },
  );

  test('a long run counts its files on a terminal, and clears the count', () => {
    const written = [];
    const stderr = { isTTY: true, write: (text) => written.push(text) };
    const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
    const stream = vi.spyOn(process, 'stderr', 'get').mockReturnValue(stderr);
    for (const time of withProgress('File', [10, 5000, 5001])) clock.mockReturnValue(time);
    stream.mockRestore();
    clock.mockRestore();
    expect(written).toEqual(['\rFile 3 of 3', '\r\x1b[K']);
  });
});

describe('help', () => {
  test('--version and --help', () => {
    const { version } = JSON.parse(fs.readFileSync(`${CHECKOUT}/package.json`, 'utf8'));
    expect(project().run(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
    expect(project().run(['--help'])).toMatchObject({ status: 0, stdout: expect.stringMatching(/check[^]*explain/) });
  });

  test("explain prints a rule's page, or lists the rules", () => {
    const { stdout } = project().run(['explain', 'redis/no-keys']);
    expect(stdout).toMatch(/^# no-keys\n[^]*## What goes wrong[^]*## Good/);
    expect(stdout).not.toContain('<!--');
    expect(project().run(['explain']).stdout).toMatch(/^no-keys +Critical +recommended/m);
  });
});

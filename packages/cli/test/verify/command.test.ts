import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { CHECKOUT, CLI, ENV, project } from '../project.js';
import { MODULES, program, sharedRedis } from '../trace/support.js';

const own = sharedRedis();

const NAMES = `import { Redis } from 'ioredis';

export const redis = new Redis(process.env.REDIS_URL);
redis.on('error', console.error);

export async function names(ids) {
  const found = [];
  for (const id of [...ids]) {
    found.push(await redis.get(\`name:\${id}\`));
  }
  return found;
}

export async function sessions() {
  const keys = await redis.keys('session:*');
  return keys.length;
}
`;
const USE = 'await names([1, 2, 3, 4, 5]); await redis.quit();';
const SHOP = {
  'package.json': { type: 'module' },
  'src/names.js': NAMES,
  'check.test.js': `import { names, redis } from './src/names.js'; ${USE}`,
};
const PROVED = /^Proved +(\S+\/)?names\.\w+:9 +redis\/no-command-in-loop +round trips 5 → 1$/m;

/** Every file and link under a folder, with its content. */
function contentsOf(root) {
  const contentOf = (file, stats) =>
    stats.isFile() ? fs.readFileSync(file, 'utf8') : stats.isSymbolicLink() || contentsOf(file);
  return fs
    .readdirSync(root)
    .map((name) => [name, contentOf(path.join(root, name), fs.lstatSync(path.join(root, name)))]);
}

test('each of the six rewrites of the demo is proved by its tests, as the manual shows', () => {
  const { at, run } = project();
  const filter = (file) => !/demo.(node_modules|dist)$/.test(file);
  fs.cpSync(path.join(CHECKOUT, 'fixtures/demo'), at('demo'), { recursive: true, filter });
  fs.symlinkSync(path.join(CHECKOUT, 'node_modules'), at('node_modules'));
  const before = contentsOf(at('demo'));
  const { status, stdout, stderr } = run(['verify', '--', 'npm', 'test'], { cwd: 'demo' });
  const [, shown] = /```text\n([^]*?6 of 6 rewrites proved, on )/.exec(
    fs.readFileSync(`${CHECKOUT}/docs/verify.md`, 'utf8'),
  );
  expect(stdout, stderr).toContain(shown);
  // `.ci/run` runs this again beside a container engine.
  expect(stdout).toMatch(process.env.REDISLINT_REDIS_IMAGE ? /in a container/ : /on (Redis|Valkey) \d/);
  expect(contentsOf(at('demo'))).toEqual(before);
  expect(status).toBe(0);
});

test('with node --test, a rewrite that breaks a mock fails, in a table for a pull request', () => {
  const made = program({
    ...SHOP,
    'mocked.test.js': `import assert from 'node:assert';
      import { redis, sessions } from './src/names.js';
      redis.keys = async () => ['session:1'];
      assert.equal(await sessions().finally(() => redis.quit()), 1);`,
  });
  const { status, stdout, stderr } = made.run(['verify', '--format', 'markdown', '--', 'node', '--test']);
  expect(stdout, stderr).toMatch(
    /^\| Proved \| `src\/names\.js:9` \| `redis\/no-command-in-loop` \| .+ \| round trips 5 → 1 \|$/m,
  );
  expect(stdout).toMatch(
    /^\| \*\*Failed\*\* \| `src\/names\.js:15` \| `redis\/no-keys` \| .+ \| the command failed with status 1 \|$/m,
  );
  expect(stdout).toContain('\n1 of 2 rewrites proved, 1 failed, on ');
  expect(stderr).toContain("with the rewrite at src/names.js:15, the command's output ended:\n  | ");
  expect(status).toBe(1);
});

test('with tsx, on the paths, rules and TTLs that are given, and with no other Redis', async () => {
  const made = program({
    'src/pages.ts': `import { Redis } from 'ioredis';
      export const redis = new Redis('${own.url}');
      export async function save(id: number): Promise<void> {
        await redis.set(\`cache:page:\${id}\`, 'x');
        await redis.keys('cache:*');
      }`,
    'other/names.js': NAMES,
    'check.ts': `import { redis, save } from './src/pages'; save(1).then(() => redis.quit());`,
  });
  const options = ['--rule', 'require-ttl', 'src', '--ttl', 'cache:*=5m', '--format', 'json'];
  const { stdout, stderr } = made.run(['verify', ...options, '--', `${MODULES}/.bin/tsx`, made.at('check.ts')]);
  expect(JSON.parse(stdout).rewrites, stderr).toMatchObject([
    {
      filePath: made.at('src/pages.ts'),
      line: 4,
      ruleId: 'redis/require-ttl',
      verdict: 'proved',
      measured: { before: 1, after: 0 },
    },
  ]);
  expect(await own.client.dbsize()).toBe(0);
});

test('with Jest, where a rewrite that no test reaches does not read as proved', () => {
  const made = program({
    'package.json': { jest: { cacheDirectory: '<rootDir>/.jest' } },
    'names.js': `${NAMES.replace(/import (.*) from (.*);/, 'const $1 = require($2);').replaceAll('export ', '')}module.exports = { names, redis };`,
    'names.test.js': `const { names, redis } = require('./names.js'); test('names', async () => { ${USE} });`,
  });
  const { status, stdout, stderr } = made.run(['verify', '--', `${MODULES}/.bin/jest`]);
  expect(stdout, stderr).toMatch(PROVED);
  expect(stdout).toMatch(/^Not exercised +names\.js:15 +redis\/no-keys$/m);
  expect(stdout).toContain('1 of 2 rewrites proved, 1 not exercised, on ');
  expect(status).toBe(0);
});

test("in a pnpm workspace, one package's tests reach the rewritten copy of another", () => {
  const made = project({
    'pnpm-workspace.yaml': 'packages: [packages/*]',
    'packages/store/package.json': { name: '@shop/store', type: 'module', exports: './names.js' },
    'packages/store/names.js': NAMES,
    'packages/web/check.test.mjs': `import { names, redis } from '@shop/store'; ${USE}`,
  });
  const link = (name, target) => {
    fs.mkdirSync(path.dirname(made.at(name)), { recursive: true });
    fs.symlinkSync(target, made.at(name));
  };
  link('node_modules/.pnpm/ioredis@6/node_modules/ioredis', fs.realpathSync(`${MODULES}/ioredis`));
  link('packages/store/node_modules/ioredis', '../../../node_modules/.pnpm/ioredis@6/node_modules/ioredis');
  link('packages/web/node_modules/@shop/store', '../../../store');
  const { stdout, stderr } = made.run(['verify', '../store', '--', 'node', 'check.test.mjs'], { cwd: 'packages/web' });
  expect(stdout, stderr).toMatch(PROVED);
});

test('installed packages lie inside the copy, as compilers need, and what is generated beside them stays there', () => {
  const made = program({ ...SHOP, 'node_modules/orm/index.js': '', 'node_modules/.orm/client.js': 'old' });
  const script = `echo new > node_modules/.orm/client.js && node -e "assert(require.resolve('orm').startsWith(process.cwd()))"`;
  const { stdout, stderr } = made.run(['verify', '--', 'sh', '-c', script]);
  expect(stdout, stderr).toContain('0 of 2 rewrites proved, 2 not exercised');
  expect(made.read('node_modules/.orm/client.js')).toBe('old');
});

test('a build that was made before the rewrites proves none of them', () => {
  const made = program(SHOP);
  const files = { entryPoints: [made.at('check.test.js')], outdir: made.at('dist') };
  buildSync({ ...files, bundle: true, format: 'esm', packages: 'external', sourcemap: true });
  const { stdout, stderr } = made.run(['verify', '--rule', 'no-command-in-loop', '--', 'node', 'dist/check.test.js']);
  expect(stdout, stderr).toContain('the command ran built files without building them anew');
  expect(stdout).toContain('0 of 1 rewrite proved, 1 not exercised');
});

test('a command that fails on the code as it is gets its output shown, and status 2', () => {
  const { status, stdout, stderr } = program(SHOP).run(['verify', '--', 'sh', '-c', 'echo no database; exit 3']);
  expect(stderr).toMatch(
    /\n {2}\| no database\nredislint: the command failed with status 3 on the code as it is .*, so it can prove no rewrite\n$/,
  );
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
});

test('with nothing to rewrite, the command is not run', () => {
  expect(project({ 'a.ts': 'export {};' }).run(['verify', '--', 'false'])).toMatchObject({
    status: 0,
    stdout: 'Nothing to rewrite, so the command was not run.\n',
  });
});

test('a command without -- before it is refused', () => {
  expect(project().run(['verify', 'npm', 'test'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('verify -- npm test'),
  });
});

test.each(['SIGINT', 'SIGKILL'])(
  '%s during the run of the rewritten code leaves the project as it was, and no copy',
  async (signal) => {
    const [made, outside] = [program(SHOP), project()];
    const before = contentsOf(made.root);
    const script = `echo x > coverage; mkdir node_modules/.cache; grep -q "redis.keys" src/names.js || { pwd > ${outside.at('cwd')}; sleep 100; }`;
    const child = spawn(process.execPath, [CLI, 'verify', '--', 'sh', '-c', script], {
      cwd: made.root,
      env: { ...ENV, TMPDIR: outside.root },
      detached: true,
      stdio: 'ignore',
    });
    const poll = { timeout: 100_000, interval: 20 };
    await expect.poll(() => outside.read('cwd'), poll).toContain('redislint-verify-');
    expect(contentsOf(made.root)).toEqual(before);
    process.kill(-child.pid, signal);
    expect(await once(child, 'exit')).toEqual([null, signal]);
    await expect
      .poll(() => fs.readdirSync(outside.root).filter((name) => /verify|redis-/.test(name)), poll)
      .toEqual([]);
    expect(contentsOf(made.root)).toEqual(before);
  },
);

// redislint as a user gets it: packed or cloned, then installed in projects outside the checkout.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { publint } from 'publint';
import { beforeAll, expect, test, vi } from 'vitest';
import { temporaryProject } from '../packages/eslint-plugin/test/temporary-project.js';

vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

const checkout = path.join(import.meta.dirname, '..');
// What `npm test` puts in the environment describes the checkout, not the project under test.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local_prefix)|^(CI|NODE_ENV)$/.test(name),
  ),
);

function run(cwd: string, command: string, status = 0) {
  const result = spawnSync(command, { cwd, env: { ...env, NO_COLOR: '1' }, shell: true, encoding: 'utf8' });
  expect(result.status, `${command}\n${result.stdout}\n${result.stderr}`).toBe(status);
  return result.stdout;
}

const application = {
  'src/db.js': "import Redis from 'ioredis';\nexport const store = new Redis().on('error', console.error);\n",
  'src/app.js':
    "import { store } from './db.js';\n\nexport async function list() {\n  return await store.keys('user:*');\n}\n",
};
const newProject = (files = {}) =>
  temporaryProject({ 'package.json': { name: 'shop', private: true, type: 'module' }, ...application, ...files }).root;

function expectCheckAndFix(root: string, bin = 'npx --no-install redislint') {
  expect(run(root, `${bin} check src`, 1)).toContain('no-keys');
  run(root, `${bin} fix src`);
  expect(fs.readFileSync(path.join(root, 'src/app.js'), 'utf8')).toContain('scan');
  run(root, `${bin} check src`);
}

const expectEslintToReport = (root: string, args = '') =>
  expect(run(root, `node node_modules/eslint/bin/eslint.js ${args} src`, 1)).toContain('redis/no-keys');

const staging = temporaryProject({});
const [repository, tarballs] = [staging.at('repository'), staging.root];
const { version } = JSON.parse(fs.readFileSync(path.join(checkout, 'package.json'), 'utf8'));
const tarball = (name: string) => path.join(tarballs, `${name}-${version}.tgz`);

beforeAll(() => {
  // Some versions of npm build again when they pack, so it is done in a copy: other tests are running this build.
  const files = run(checkout, 'git ls-files -z --cached --others --exclude-standard').split('\0');
  for (const file of files.filter((name) => name && fs.existsSync(path.join(checkout, name)))) {
    fs.cpSync(path.join(checkout, file), path.join(repository, file));
  }
  run(repository, 'git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -qm copy');
  fs.symlinkSync(path.join(checkout, 'node_modules'), path.join(repository, 'node_modules'));
  for (const built of ['dist', 'packages/eslint-plugin/dist'])
    fs.cpSync(path.join(checkout, built), path.join(repository, built), { recursive: true });
  run(repository, `npm pack --ignore-scripts --pack-destination "${tarballs}"`);
  run(path.join(repository, 'packages/eslint-plugin'), `npm pack --pack-destination "${tarballs}"`);
});

test('publint has nothing to say of the tarball', async () => {
  const bytes = new Uint8Array(fs.readFileSync(tarball('redislint')));
  expect((await publint({ pack: { tarball: bytes.buffer }, level: 'warning' })).messages).toEqual([]);
});

test('npm installs the tarball beside ESLint 10 and TypeScript 7', () => {
  const root = newProject({
    'eslint.config.js': "import redis from 'redislint/eslint-plugin';\nexport default [redis.configs.recommended];\n",
    'tsconfig.json': {
      compilerOptions: { strict: true, module: 'nodenext', noEmit: true, types: ['node'] },
      files: ['types.ts'],
    },
    'types.ts': `import { defineConfig } from 'eslint/config';
      import redis, { analyze, type Finding } from 'redislint/eslint-plugin';
      import { rewrite } from 'redislint/codemods';
      import { startRedis } from 'redislint/runtime-checks';
      export const config = defineConfig(redis.configs.strict, { plugins: { redis } });
      export const findings: Finding[] = analyze('', 'a.ts');
      export const text: string = rewrite('', 'a.ts').text;
      export const url: string = (await startRedis()).url;
      // @ts-expect-error The types are real, not any.
      findings[0]?.nothing;`,
  });
  run(root, `npm install --prefer-offline "${tarball('redislint')}" eslint@10 typescript@7 @types/node@20`);
  expectEslintToReport(root);
  run(root, 'npx --no-install tsc');
  expect(run(root, 'npx --no-install redislint explain no-keys')).toContain('SCAN');
  expect(run(root, 'npx --no-install redislint check src --format html', 1)).toContain('<html');
  expect(run(root, 'npx --no-install redislint verify --rule no-keys')).toContain('no-keys');
  expectCheckAndFix(root);

  const installed = path.join(root, 'node_modules/redislint');
  const links = fs.readFileSync(path.join(installed, 'README.md'), 'utf8').match(/(?<=\]\()[\w./-]+(?=[#)])/g) ?? [];
  expect(links.length).toBeGreaterThan(5);
  expect(links.filter((link) => !fs.existsSync(path.join(installed, link)))).toEqual([]);
  expect(fs.readFileSync(path.join(root, 'package-lock.json'), 'utf8')).not.toContain('hasInstallScript');
});

test('npm installs it from a git URL', () => {
  const root = newProject({
    'eslint.config.js': "import redis from 'redislint/eslint-plugin';\nexport default [redis.configs.recommended];\n",
  });
  run(root, `npm install --prefer-offline "git+${pathToFileURL(repository)}" eslint@9`);
  expectEslintToReport(root);
  expectCheckAndFix(root);
});

test('pnpm installs it in a monorepo, where it runs from the root and from one package', () => {
  const { root, at } = temporaryProject({
    'package.json': { name: 'shop', private: true },
    'pnpm-workspace.yaml': 'packages:\n  - packages/*\n',
    'packages/db/package.json': { name: '@shop/db', type: 'module', exports: './dist/index.js' },
    'packages/db/src/index.js': application['src/db.js'],
    'packages/api/package.json': { name: '@shop/api', type: 'module', dependencies: { '@shop/db': 'workspace:*' } },
    'packages/api/src/app.js': application['src/app.js'].replace('./db.js', '@shop/db'),
  });
  run(root, `npx -y pnpm@10 add --prefer-offline -wD "${tarball('redislint')}"`);
  expect(run(root, 'npx --no-install redislint check', 1)).toContain('packages/api/src/app.js');
  expectCheckAndFix(at('packages/api'), at('node_modules/.bin/redislint'));
});

test('Yarn installs it beside ESLint 7', () => {
  const root = newProject();
  const registry = run(root, 'npm config get registry').trim();
  run(
    root,
    `npx -y yarn@1 add --prefer-offline --registry "${registry}" --cache-folder "${staging.at('yarn')}" -D "file:${tarball('redislint')}" eslint@7`,
  );
  expectCheckAndFix(root);
});

test('the plugin installs by itself, and loads from a CommonJS config under ESLint 8.57', () => {
  const root = newProject({
    'eslint.config.cjs': `const redis = require('@redislint/eslint-plugin');
      module.exports = [redis.configs.recommended, { plugins: { other: redis }, rules: { 'other/no-keys': 'warn' } }];`,
  });
  run(root, `npm install --prefer-offline "${tarball('redislint-eslint-plugin')}" eslint@8.57`);
  expectEslintToReport(root);
  const page = `node -p "require('@redislint/eslint-plugin').rules['no-keys'].meta.docs.url"`;
  expect(fs.readFileSync(new URL(run(root, page).trim()), 'utf8')).toContain('# no-keys');
  const installed = fs.readdirSync(path.join(root, 'node_modules'));
  expect(installed.filter((name) => /ts-morph|^typescript$|^(io)?redis$/.test(name))).toEqual([]);
});

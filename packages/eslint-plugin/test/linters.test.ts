import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { hasTestPath, isSourceFile, withTexts } from '@redislint/analysis';
import typescriptParser from '@typescript-eslint/parser';
import { ESLint } from 'eslint';
import { ESLint as ESLint9 } from 'eslint9';
import svelteParser from 'svelte-eslint-parser';
import { describe, expect, test } from 'vitest';
import vueParser from 'vue-eslint-parser';
import plugin, { analyze } from '../src/index.js';
import { temporaryProject } from './temporary-project.js';

const require = createRequire(import.meta.url);
const { FlatESLint: ESLint8 } = require('eslint8/use-at-your-own-risk');
const checkout = path.join(import.meta.dirname, '../../..');

const client = "import Redis from 'ioredis';\nexport const store = new Redis().on('error', console.error);\n";
const misuse = `import { store } from './db.js';
export async function f(id) {
  await store.set(\`cache:\${id}\`, 'x');
  // eslint-disable-next-line redis/no-keys
  await store.keys('a:*');
  // redislint-ignore no-keys -- a dozen keys
  await store.keys('b:*');
  return store.keys('c:*');
}
`;
const expected = ['3:15 redis/require-ttl 1', '8:16 redis/no-keys 2'];

async function lint(Linter, cwd: string, configs: object[], options = {}) {
  const results = await new Linter({ cwd, overrideConfigFile: true, overrideConfig: configs, ...options }).lintFiles([
    '.',
  ]);
  const describeOne = ({ line, column, ruleId, severity, message }) =>
    `${line}:${column} ${ruleId ?? message} ${severity}`;
  const found = results.filter(({ messages }) => messages.length > 0);
  return Object.fromEntries(
    found.map(({ filePath, messages }) => [path.relative(cwd, filePath), messages.map(describeOne)]),
  );
}

describe.each([
  ['8.57', ESLint8],
  ['9', ESLint9],
  ['10', ESLint],
])('ESLint %s', (_, Linter) => {
  test('with the default parser, skipping tests', async () => {
    const { root } = temporaryProject({
      'db.js': client,
      'app.js': misuse,
      'app.test.js': misuse.replace(/.*eslint.*/, ''),
    });
    expect(await lint(Linter, root, [plugin.configs.recommended])).toEqual({ 'app.js': expected });
  });

  test('with the TypeScript parser and a file as Windows saves it', async () => {
    const saved = `\uFEFF${misuse.replace('(id)', '(id: string)').replaceAll('\n', '\r\n')}`;
    const { root } = temporaryProject({ 'db.ts': client, 'app.ts': saved });
    const configs = [{ languageOptions: { parser: typescriptParser } }, plugin.configs.recommended];
    expect(await lint(Linter, root, configs)).toEqual({ 'app.ts': expected });
  });
});

test('settings.redis overrides the configuration file, and is validated', async () => {
  const { root } = temporaryProject({
    'db.js': client,
    'app.js': misuse,
    'redislint.config.json': { keys: { 'cache:*': { ttl: 'never' } } },
  });
  const using = (redis: object) => lint(ESLint, root, [plugin.configs.recommended, { settings: { redis } }]);
  expect(await using({})).toEqual({ 'app.js': [expected[1]] });
  expect(await using({ keys: { 'cache:*': { ttl: '1m' } } })).toEqual({ 'app.js': expected });
});

const messagesOf = async (cwd: string, configs: object[], file = 'app.js') =>
  (await new ESLint({ cwd, overrideConfigFile: true, overrideConfig: configs }).lintFiles([file]))[0].messages;

test.each([
  [
    'a half-typed configuration',
    { 'redislint.config.json': '{ "keys": {' },
    {},
    'redislint.config.json:1: not valid JSON',
  ],
  ['a slip in settings.redis', {}, { kyes: {} }, 'settings.redis: unknown setting "kyes"; did you mean "keys"?'],
  ['a conflict in the baseline', { 'redislint.baseline.jsonl': '<<<<<<< HEAD' }, {}, 'a merge conflict'],
])('%s is one message on the file, and no reason to call a comment unused', async (_, files, redis, cause) => {
  const { root } = temporaryProject({ 'db.js': client, 'app.js': misuse, ...files });
  const messages = await messagesOf(root, [plugin.configs.recommended, { settings: { redis } }]);
  expect(messages).toMatchObject([{ line: 1, message: expect.stringContaining(cause) }]);
});

test('honours the baseline, ignore, rules that are off, overrides and what is a test, as check does', async () => {
  const app = misuse.replace('./db.js', '../db.js');
  const { root, write } = temporaryProject({
    'db.js': client,
    'old/app.js': app,
    'redislint.config.json': {
      ignore: ['legacy'],
      rules: { 'require-ttl': 'off' },
      overrides: [{ files: 'scripts/**', rules: { 'no-keys': 'off' } }],
    },
  });
  spawnSync(process.execPath, [path.join(checkout, 'dist/cli.js'), 'check', '--update-baseline'], { cwd: root });
  for (const folder of ['legacy', 'scripts', 'new']) write(`${folder}/app.js`, app);
  write('test/app.js', app.replace(/.*eslint.*/, ''));
  write('new/test/route.js', app.replace('..', '../..'));
  expect(await lint(ESLint, root, [plugin.configs.recommended])).toEqual({
    'new/app.js': [expected[1]],
    'new/test/route.js': [expected[1]],
  });
});

test('a comment that hides nothing is still reported as unused', async () => {
  const { root } = temporaryProject({ 'db.js': client, 'app.js': misuse.replace("keys('a:*')", "get('a')") });
  expect((await lint(ESLint, root, [plugin.configs.recommended]))['app.js']).toContainEqual(
    expect.stringMatching(/^4:3 Unused/),
  );
});

test('a message promises a rewrite only where there is one', async () => {
  const { root } = temporaryProject({
    'db.js': client,
    'app.js': `${misuse}export const g = (redis) => redis.keys('a:*');\n`,
    'redislint.config.json': { keys: { 'cache:*': { ttl: '1m' } } },
  });
  const [ttl, keys, named] = (await messagesOf(root, [plugin.configs.recommended])).map(({ message }) => message);
  expect(ttl).toMatch(/`redislint fix` can rewrite this\.$/);
  expect(keys).toMatch(/`redislint fix` rewrites this where it safely can/);
  expect(named).not.toContain('redislint fix');
});

test('each rule links to its page', () => {
  for (const [name, { meta }] of Object.entries(plugin.rules)) {
    expect(fs.readFileSync(new URL(meta.docs.url), 'utf8')).toMatch(new RegExp(`^# ${name}\n`));
  }
});

test('the entry exports only what the manual documents', async () => {
  const manual = fs.readFileSync(path.join(checkout, 'docs/eslint.md'), 'utf8');
  const names = Object.keys(await import('../src/index.js')).filter((name) => name !== 'default');
  expect(names.filter((name) => !new RegExp(`\`${name}\\b`).test(manual))).toEqual([]);
});

test.each([
  [
    'vue',
    vueParser,
    `<script setup>\n${misuse}</script>\n<template><p v-for="a in b" @click="store.get(a)">{{ a }}</p></template>`,
  ],
  [
    'svelte',
    svelteParser,
    `<script>\n${misuse}$: all = f(1);\n</script>\n{#each all as a}<p on:click={() => store.get(a)}>{a}</p>{/each}`,
  ],
])('checks the script block of a .%s file', async (extension, parser, text) => {
  const { root } = temporaryProject({ 'db.js': client, [`App.${extension}`]: text });
  const config = { ...plugin.configs.all, files: [`**/*.${extension}`], languageOptions: { parser } };
  const found = (await lint(ESLint, root, [config]))[`App.${extension}`];
  expect(found).toEqual(expect.arrayContaining(['4:15 redis/require-ttl 1', '9:16 redis/no-keys 2']));
});

test('reads both scripts of a component, in TypeScript, and none that is commented out', () => {
  const text = `<!-- <script>redis.keys('*')</script> -->\r
<script lang="ts" generic="T extends Map<string, 1>">import Redis from 'ioredis'; declare const db: Redis</script>
<script type="application/ld+json">{ "a": 1, "b": 2 }</script>
<p>🙂</p><script setup lang="ts">const all: string[] = await db.keys('*');</script>`;
  expect(analyze(text, temporaryProject({}).at('App.vue'))).toMatchObject([{ rule: 'no-keys', line: 4, column: 65 }]);
});

test('the same rules run in oxlint, on several files at once', () => {
  const { root } = temporaryProject({
    'db.ts': client,
    'a.ts': misuse,
    'b.ts': `// é 🙂\n${misuse}`,
    'c.ts': "export const keys = new Map().keys('a');",
    '.oxlintrc.json': {
      categories: { correctness: 'off' },
      jsPlugins: [{ name: 'redis', specifier: path.join(checkout, 'dist/eslint-plugin.js') }],
      rules: plugin.configs.recommended.rules,
    },
  });
  const oxlint = path.join(path.dirname(require.resolve('oxlint/package.json')), 'bin/oxlint');
  const { stdout } = spawnSync(process.execPath, [oxlint, '--format', 'json'], { cwd: root, encoding: 'utf8' });
  const found = JSON.parse(stdout).diagnostics.map(
    ({ filename, code, labels }) => `${filename}:${labels[0]?.span.line} ${code}`,
  );
  expect(found.sort()).toEqual(['a.ts:3 redis(require-ttl)', 'a.ts:8 redis(no-keys)', 'b.ts:9 redis(no-keys)']);
});

// A copy, or the project around them would be analysed too.
const { root: fixtures } = temporaryProject({ 'package.json': {} });
fs.cpSync(path.join(checkout, 'fixtures'), fixtures, {
  recursive: true,
  filter: (file) => !/(node_modules|dist|released)$/.test(file),
});

test('check and ESLint report the same on the fixtures', async () => {
  const configs = [{ languageOptions: { parser: typescriptParser } }, plugin.configs.all];
  // ESLint keeps its own order and severities, and has no Minor.
  const placeOf = ({ line, column, ruleId }) => `${line}:${column} ${ruleId}`;
  const linted = Object.entries(await lint(ESLint, fixtures, configs));
  const byEslint = Object.fromEntries(
    linted.map(([file, found]) => [file, found.map((each) => each.slice(0, -2)).sort()]),
  );
  const cli = [path.join(checkout, 'dist/cli.js'), 'check', '--preset', 'all', '--format', 'json'];
  const { stdout } = spawnSync(process.execPath, cli, { cwd: fixtures, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const byCheck = JSON.parse(stdout)
    .filter(({ messages }) => messages.length > 0)
    .map(({ filePath, messages }) => [path.relative(fixtures, filePath), messages.map(placeOf).sort()]);
  expect(byCheck.length).toBeGreaterThan(15);
  expect(Object.fromEntries(byCheck)).toEqual(byEslint);
});

test('skipping files by their text loses no finding on the fixtures', () => {
  const files = fs.readdirSync(fixtures, { recursive: true, encoding: 'utf8' }).filter((name) => {
    return isSourceFile(name) && !hasTestPath(name);
  });
  const findingsWith = (ending: string) => {
    const paths = files.map((name) => path.join(fixtures, name));
    const texts = new Map(paths.map((file) => [file, fs.readFileSync(file, 'utf8') + ending]));
    return withTexts(texts, () => [...texts].flatMap(([file, text]) => analyze(text, file, { preset: 'all' })));
  };
  // A mention of Redis gets any file past the filter.
  expect(findingsWith('')).toEqual(findingsWith('\n// redis'));
});

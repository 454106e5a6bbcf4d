import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { fixProject, useCodemod } from '../support/index.js';

const CLIENT = "import Redis from 'ioredis';\nexport const redis = new Redis({ lazyConnect: true });\n";
const LIST = "\nexport const list = () => redis.keys('a*');\n";
const user = (specifier: string) => `import { redis } from '${specifier}';\n${LIST}`;
const own = `${CLIENT.replace('export ', '')}${LIST}`;
const TWO = { 'lib/redis.ts': CLIENT, 'a.ts': user('./lib/redis.js'), 'jobs/b.ts': user('../lib/redis.js') };
/** Saves reading the client's declarations. */
const UNCHECKED = { compilerOptions: { noResolve: true, lib: ['es2022'] } };
const importIn = (text: string) => /^.*redis-helpers.*$/m.exec(text)?.[0];
const definers = (texts: Record<string, string>) =>
  Object.keys(texts).filter((name) => texts[name].includes('function scanKeys'));

/** Has KEYS become a call of a helper with this body, in which `$` stands for the key pattern. */
function useHelper(body: string) {
  useCodemod('no-keys', (context) => {
    const { call, args } = context.operation;
    const value = body.replace('$', args[0].source);
    const name = context.helper('listKeys', (each) => `function ${each}() {\n  return ${value};\n}`);
    return { safety: 'safe', description: 'List', edits: [{ range: call.range, text: `${name}()` }] };
  });
}

test('a generator is shared like any other helper', () => {
  const loop =
    "import { redis } from './redis.js';\nexport async function drop(ids: string[]) { for (const id of ids) await redis.del(id); }\n";
  const client = "import Redis from 'ioredis';\nexport const redis = new Redis();\n";
  const { texts } = fixProject({ 'redis.ts': client, 'a.ts': loop, 'b.ts': loop });
  expect(Object.keys(texts).filter((name) => texts[name].includes('function* inBatches'))).toEqual([
    'redis-helpers.ts',
  ]);
});

test('helpers from files that indent differently get one indentation in their module', () => {
  const indented = (margin: string, line: string) =>
    `import { redis } from './redis.js';\nexport async function run(ids: string[]) {\n${margin}${line}\n}\n`;
  const lists = indented('    ', "return redis.keys('a*');");
  const drops = indented('  ', 'for (const id of ids) await redis.del(id);');
  const { texts } = fixProject({ 'redis.ts': CLIENT, 'a.ts': lists, 'b.ts': lists, 'c.ts': drops, 'd.ts': drops });
  const margins = [/^( +)const found/m, /^( +)let batch/m].map((line) => line.exec(texts['redis-helpers.ts'])[1]);
  expect(margins[0]).toBe(margins[1]);
});

test("a helper that two files need is in one module beside the client's", () => {
  const { texts } = fixProject(TWO);
  expect(definers(texts)).toEqual(['lib/redis-helpers.ts']);
  expect(texts['jobs/b.ts']).toBe(`import { redis } from '../lib/redis.js';
import { scanKeys } from '../lib/redis-helpers.js';

export const list = () => scanKeys(redis, 'a*');
`);
});

test('one that a single file needs stays there, as it does with one in each package', () => {
  const { texts } = fixProject({ 'a.ts': own, 'other/package.json': {}, 'other/b.ts': own });
  expect(definers(texts)).toEqual(['a.ts', 'other/b.ts']);
});

test.for([
  ['with no module for the client, in the folder that holds its users', 'src/x', 'src/y', 'src'],
  ['not where a framework would take it for a route', 'src/pages/api/x', 'src/pages/api', 'src'],
])('the module goes %s', ([, first, second, folder]) => {
  const { texts } = fixProject({ [`${first}/a.ts`]: own, [`${second}/b.ts`]: own });
  expect(definers(texts)).toEqual([`${folder}/redis-helpers.ts`]);
});

test("the module stays in its users' package when the client is in another", () => {
  const users = { 'app/src/a.ts': user('../../db/redis.js'), 'app/src/b.ts': user('../../db/redis.js') };
  const { texts } = fixProject({ 'db/package.json': {}, 'db/redis.ts': CLIENT, 'app/package.json': {}, ...users });
  expect(definers(texts)).toEqual(['app/src/redis-helpers.ts']);
});

test.for([
  ['have a tsconfig each', { 'web/tsconfig.json': UNCHECKED, 'jobs/tsconfig.json': UNCHECKED }, 'web', 'jobs'],
  ['are all that is compiled, in a folder that is loaded whole', { 'tsconfig.json': UNCHECKED }, 'api', 'api'],
] as const)('no module is made for files that %s', ([, settings, first, second]) => {
  const files = { [`${first}/a.ts`]: own, [`${second}/b.ts`]: own };
  expect(definers(fixProject({ ...settings, ...files }).texts).sort()).toEqual(Object.keys(files).sort());
});

test("the project's own module of that name is left alone", () => {
  const { texts } = fixProject({ ...TWO, 'lib/redis-helpers.ts': "console.log('loaded');\n" });
  expect(Object.keys(texts).sort()).toEqual(['a.ts', 'jobs/b.ts', 'lib/redis-helpers-2.ts']);
});

describe("it is imported in the project's own way:", () => {
  const paths = (map: object) => ({
    'tsconfig.json': { compilerOptions: { ...UNCHECKED.compilerOptions, paths: map } },
  });
  test.for([
    ['no extension', './lib/redis', './lib/redis-helpers', {}],
    ['the extension of the source', './lib/redis.ts', './lib/redis-helpers.ts', {}],
    ['an alias', '@/lib/redis', '@/lib/redis-helpers', paths({ '@/*': ['./*'] })],
    ['an alias with an extension', '~lib/redis.js', '~lib/redis-helpers.js', paths({ '~lib/*': ['./lib/*'] })],
    [
      'a subpath import',
      '#lib/redis',
      '#lib/redis-helpers',
      { 'package.json': { imports: { '#lib/*': './lib/*.ts' } } },
    ],
    [
      'a relative path where the alias is for one file',
      '@redis',
      './lib/redis-helpers.js',
      paths({ '@redis': ['./lib/redis.ts'] }),
    ],
  ] as const)('%s', ([, specifier, expected, settings]) => {
    const { texts } = fixProject({
      'lib/redis.ts': CLIENT,
      'a.ts': user(specifier),
      'b.ts': user(specifier),
      ...settings,
    });
    expect(importIn(texts['a.ts'])).toBe(`import { scanKeys } from '${expected}';`);
  });

  test('under its local name where that is taken', () => {
    const { texts } = fixProject({ ...TWO, 'a.ts': `${TWO['a.ts']}export const scanKeys = 1;\n` });
    expect(importIn(texts['a.ts'])).toContain('{ scanKeys as scanMatchingKeys }');
    expect(texts['lib/redis-helpers.ts']).toContain('function scanKeys(');
  });

  const required = "const Redis = require('ioredis');\nconst redis = new Redis({ lazyConnect: true });\n";
  test.for([
    ['CommonJS', 'js', `${required}exports.list = () => redis.keys('a*');\n`, {}],
    ['CommonJS in an ES package', 'cjs', `${required}exports.list = () => redis.keys('a*');\n`, { type: 'module' }],
    ['ES modules', 'js', own, { type: 'module' }],
  ] as const)('%s, which Node runs after a later run has added to the module', ([, extension, text, manifest]) => {
    useHelper('$');
    const [a, b, c, d] = ['a', 'b', 'c', 'd'].map((name) => `${name}.${extension}`);
    const other = text.replace('a*', 'c*');
    const { at, texts } = fixProject({ 'package.json': manifest, [a]: text, [b]: text }).again({
      [c]: other,
      [d]: other,
    });
    expect(Object.keys(texts).sort()).toEqual([c, d, `redis-helpers.${extension}`]);
    const script = `for (const file of ${JSON.stringify([b, d].map(at))}) console.log((await import(file)).list());`;
    expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' })).toBe(
      'a*\nc*\n',
    );
  });
});

test('TypeScript and JavaScript files do not share a module', () => {
  const { texts } = fixProject({ 'a.ts': own, 'b.ts': own, 'c.js': own, 'd.js': own });
  expect(definers(texts).sort()).toEqual(['redis-helpers-2.js', 'redis-helpers.ts']);
});

test('a helper that uses a name of its file stays there', () => {
  useHelper('redis.status');
  expect(Object.keys(fixProject(TWO).texts)).toEqual(['a.ts', 'jobs/b.ts']);
});

test('a helper that calls another takes it along, and only what a file uses is imported', () => {
  const cluster = own.replace('Redis from', '{ Cluster } from').replace(/Redis\(.*\)/, 'Cluster([])');
  const { texts } = fixProject({ 'a.ts': cluster, 'b.ts': cluster }, { unsafe: true });
  expect(texts['redis-helpers.ts'].match(/export async function \w+/g)).toHaveLength(2);
  expect(importIn(texts['a.ts'])).toContain('{ scanClusterKeys }');
});

describe('a later run', () => {
  test('imports from the module, though it is outside the paths', () => {
    const { texts } = fixProject(TWO).again({ 'c.ts': user('./lib/redis.js') }, { paths: ['c.ts'] });
    expect(texts).toEqual({ 'c.ts': expect.stringContaining("{ scanKeys } from './lib/redis-helpers.js'") });
  });

  test('finds the module under another name, after a formatter', () => {
    const helpers = fixProject(TWO).texts['lib/redis-helpers.ts'].replaceAll("'", '"').replaceAll(';\n', '\n');
    const { texts } = fixProject({ 'util/scan.ts': helpers, 'lib/redis.ts': CLIENT, 'a.ts': TWO['a.ts'] });
    expect(texts).toEqual({ 'a.ts': expect.stringContaining("{ scanKeys } from './util/scan.js'") });
  });

  test('uses the import that a file has', () => {
    const first = fixProject(TWO);
    const grown = first.texts['a.ts'] + LIST.replace('list', 'more');
    expect(first.again({ 'a.ts': grown }).texts).toEqual({ 'a.ts': grown.replace('redis.keys(', 'scanKeys(redis, ') });
  });

  test('moves the copy that the first left, unless that file is outside the paths', () => {
    const later = (paths?: string[]) => fixProject({ 'a.ts': own }).again({ 'b.ts': own }, { paths }).texts;
    expect(Object.keys(later()).sort()).toEqual(['a.ts', 'b.ts', 'redis-helpers.ts']);
    expect(Object.keys(later(['b.ts']))).toEqual(['b.ts', 'redis-helpers.ts']);
  });

  test('does not use a helper that its owner has changed', () => {
    const first = fixProject(TWO);
    const changed = first.texts['lib/redis-helpers.ts'].replace('1000', '10');
    expect(definers(first.again({ 'lib/redis-helpers.ts': changed, 'c.ts': own }).texts)).toEqual(['c.ts']);
  });
});

test('files with a byte-order mark and CRLF give the same, in their own form', () => {
  const saved = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const mapTexts = (texts: object) =>
    Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, saved(text)]));
  const expected = mapTexts(fixProject(TWO).texts);
  expected['lib/redis-helpers.ts'] = expected['lib/redis-helpers.ts'].slice(1);
  expect(fixProject(mapTexts(TWO)).texts).toEqual(expected);
});

test("a comment above a file's code stays there when the helper below it moves", () => {
  const text =
    "#!/usr/bin/env node\n// Licence.\n\n/** Ours. */\nconst redis = new (require('ioredis'))();\nexports.list = () => redis.keys('a*');\n";
  const { texts } = fixProject({ 'a.cjs': text, 'b.cjs': text }, { unsafe: true });
  const required = "const { scanKeys } = require('./redis-helpers.cjs');\n\n";
  expect(texts['a.cjs']).toBe(text.replace('/** Ours', `${required}$&`).replace('redis.keys(', 'scanKeys(redis, '));
  expect(texts['redis-helpers.cjs']).not.toContain('Licence');
});

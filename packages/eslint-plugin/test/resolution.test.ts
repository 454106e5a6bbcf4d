import fs from 'node:fs';
import { keyPrefixOf, takeNotices, versionIs } from '@redislint/analysis';
import { describe, expect, test } from 'vitest';
import { analyze, analyzeFile } from '../src/internal.js';
import { temporaryProject } from './temporary-project.js';

type Files = Record<string, string | object>;

/** The client of the last command in app.ts. No test names it `redis`, so that only resolution can find it. */
function clientIn(app: string, files: Files = {}, config = {}, name = 'app.ts') {
  const project = temporaryProject({ ...files, [name]: app });
  return analyzeFile(app, project.at(name), { root: project.root, ...config }).model?.direct.at(-1)?.client;
}

const made = "import R from 'ioredis';";
const db = { 'db.ts': `${made} export const store = new R();` };
const use = "import { store } from './db'; await store.keys('*');";
const get = "import { open } from './db'; export async function f() { (await open())!.keys('*'); }";

describe('finds the client', () => {
  test.each<[string, string, Files?]>([
    ['imported by name', use, db],
    ['imported with a .js extension', use.replace('./db', './db.js'), db],
    ['as a default export', "import s from './db'; s.keys('*');", { 'db.ts': `${made} export default new R();` }],
    ['in a namespace import', "import * as db from './db'; db.store.keys('*');", db],
    ['in a dynamic import', "const { store } = await import('./db'); store.keys('*');", db],
    [
      'through barrels',
      "import { s } from './lib'; s.keys('*');",
      {
        ...db,
        'lib/index.ts': "export * from './b'; export * from './a';",
        'lib/a.ts': "export { store as s } from '../db';",
        'lib/b.ts': "export * from './index';",
      },
    ],
    [
      'through a namespace re-export',
      "import { db } from './lib'; db.store.keys('*');",
      { ...db, 'lib.ts': "export * as db from './db';" },
    ],
    [
      'as module.exports',
      "const s = require('./db'); s.keys('*');",
      { 'db.js': "const R = require('ioredis'); module.exports = new R();" },
    ],
    [
      'in module.exports',
      "const { s } = require('./db'); s.keys('*');",
      { 'db.cjs': "const s = new (require('ioredis').Redis)(); module.exports = { s };" },
    ],
    ['in exports', use, { 'db.js': "const R = require('ioredis'); exports.store = new R();" }],
    ['through import = require', "import s = require('./db'); s.keys('*');", { 'db.ts': `${made} export = new R();` }],
    [
      'by tsconfig paths whose base is not installed',
      use.replace('./db', '@/db'),
      {
        'src/db.ts': db['db.ts'],
        'tsconfig.json':
          '{ // aliases\n"extends": "@tsconfig/node20", "compilerOptions": { "paths": { "@/*": ["./src/*"], } } }',
      },
    ],
    [
      'by an inherited baseUrl',
      use.replace('./db', 'db'),
      {
        'src/db.ts': db['db.ts'],
        'tsconfig.json': { extends: './config/base' },
        'config/base.json': { compilerOptions: { baseUrl: '../src' } },
      },
    ],
    [
      'by a referenced tsconfig',
      use.replace('./db', '~db'),
      {
        ...db,
        'tsconfig.json': { references: [{ path: './tsconfig.app.json' }] },
        'tsconfig.app.json': { compilerOptions: { paths: { '~db': ['db.ts'] } } },
      },
    ],
    ['by package imports', use.replace('./db', '#db'), { ...db, 'package.json': { imports: { '#*': './*.js' } } }],
    [
      'in a workspace package that is not built',
      use.replace('./db', '@shop/infra/db'),
      {
        'pnpm-workspace.yaml': 'packages:\n  - libs/*',
        'libs/infra/package.json': { name: '@shop/infra', exports: { './db': { import: './dist/db.mjs' } } },
        'libs/infra/src/db.ts': db['db.ts'],
      },
    ],
    [
      "in a workspace package's main",
      use.replace('./db', 'infra'),
      {
        'package.json': { workspaces: ['libs/*'] },
        'libs/infra/package.json': { name: 'infra', main: 'lib/index.js' },
        'libs/infra/src/index.ts': db['db.ts'],
      },
    ],
    [
      'from a memoised getter',
      get,
      { 'db.ts': `${made} let c; export function open() { if (!c) c = new R(); return c; }` },
    ],
    [
      'from a nullable async getter',
      get,
      {
        'db.ts': `${made} let p; export const open = async () => process.env.OFF ? null : (p ??= Promise.resolve(new R()));`,
      },
    ],
    [
      'from a getter known by its return type',
      get,
      { 'db.ts': `${made} export function open(): Promise<R | null> { return make(); }` },
    ],
    [
      "from a library's memoiser",
      get,
      { 'db.ts': `${made} import { once } from 'lodash'; export const open = once(() => new R());` },
    ],
    [
      'from a typed singleton helper',
      use,
      {
        'db.ts': `${made} import { one } from './one'; export const store = one('c', () => new R());`,
        'one.ts': 'export function one<T>(name: string, make: () => T): T { return registry.fetch(name, make); }',
      },
    ],
    [
      'from an untyped singleton helper',
      use,
      {
        'db.js': `${made} const all = new Map(); function one(n, make) { if (!all.has(n)) all.set(n, make()); return all.get(n); } export const store = one('c', () => new R());`,
      },
    ],
    [
      'from a lazy closure',
      get,
      {
        'db.js': `${made} const lazily = (make) => { let v; return () => (v ??= make()); }; export const open = lazily(() => new R());`,
      },
    ],
    [
      'from a globalThis cache',
      use,
      { 'db.ts': `${made} const g = globalThis as any; if (!g.c) g.c = new R(); export const store = globalThis.c;` },
    ],
    [
      'beside a cast stand-in',
      use,
      {
        'db.ts': `${made} class Fake {} export const store = process.env.URL ? new R() : (new Fake() as unknown as R);`,
      },
    ],
    [
      'injected into a constructor',
      `${made} class A { constructor(@Inject('C') private readonly c: R) {} f() { this.c.keys('*'); } }`,
    ],
    [
      'held by an injected service',
      "import { Holder } from './db'; class A { constructor(private h: Holder) {} f() { this.h.client.keys('*'); } }",
      { 'db.ts': `${made} export class Holder { #c = new R(); get client() { return this.#c; } }` },
    ],
    [
      'injected with no types',
      `${made} class A { constructor(c) { this.c = c; } f() { this.c.keys('*'); } } new A(new R());`,
    ],
    [
      'inherited from a base class',
      "import { Base } from './db'; class A extends Base { f() { this.c.keys('*'); } }",
      { 'db.ts': `${made} export abstract class Base { protected abstract c: R; }` },
    ],
    [
      'behind a static getter of a subclass',
      "import S from './db'; S.main.keys('*');",
      {
        'db.ts': `${made} export default class S extends R { static c; static get main() { return this.c || (this.c = new this()); } }`,
      },
    ],
    ['as this in a subclass', `${made} class S extends R { all() { return this.keys('*'); } }`],
    [
      'as this in an attached method',
      `${made} const s = { c: new R() }; s.all = function () { return this.c.keys('*'); };`,
    ],
    [
      'by a re-exported type',
      "import type { C } from './db'; export const f = (c: C) => c.keys('*');",
      { 'db.ts': "export type { Redis as C } from 'ioredis';" },
    ],
    [
      'by a star re-export of the library',
      "import { Cluster } from './db'; export const f = (c: Cluster) => c.keys('*');",
      { 'db.ts': "export * from 'zod'; export * from 'ioredis';" },
    ],
    [
      'by a generic alias',
      `${made} type Plus<T> = T & { extra(): void }; export const f = (c: Plus<R>) => c.keys('*');`,
    ],
    [
      'by an interface that extends it',
      `${made} interface C extends R { json(): void } export const f = (c: C) => c.keys('*');`,
    ],
    [
      'by ReturnType',
      "import { open } from './db'; export const f = (c: Awaited<ReturnType<typeof open>>) => c.keys('*');",
      { 'db.ts': `${made} export const open = async () => new R();` },
    ],
    ['by an import type', "export const f = (c: import('ioredis').Redis) => c.keys('*');"],
    ['by a cast', `${made} export const f = (c: unknown) => (c as R).keys('*');`],
    [
      'in a context object',
      "import type { Ctx } from './db'; export const f = ({ deps: { c } }: Ctx) => c.keys('*');",
      { 'db.ts': `${made} export interface Ctx { deps: { c?: R } }` },
    ],
    [
      'in an object that gets it later',
      "import { ctx } from './db'; ctx.c.keys('*');",
      { 'db.js': `${made} export const ctx = {}; export function init() { ctx.c = new R(); }` },
    ],
    ['in a typed map', `${made} export const f = (all: Map<string, R>) => all.get('a')?.keys('*');`],
    [
      "as a typed callback's parameter",
      "import { using } from './db'; using((c) => c.keys('*'));",
      { 'db.ts': `${made} export function using<T>(work: (c: R) => T) {}` },
    ],
    [
      "as an untyped callback's parameter",
      "import { using } from './db'; using((c) => c.keys('*'));",
      { 'db.js': `${made} export function using(work) { return work(new R()); }` },
    ],
    ['as an argument of a local function', `${made} function f(c) { return c.keys('*'); } f(new R());`],
    ['duplicated', use.replace('store.keys', 'store.duplicate().keys'), db],
    [
      'as a pipeline in a variable',
      "import { store } from './db'; let p = store.pipeline(); p = p.get('a'); p.keys('*');",
      db,
    ],
    [
      "from NestJS's Redis module",
      "import { RedisService } from '@liaoliaots/nestjs-redis'; class A { constructor(private s: RedisService) {} f() { this.s.getOrThrow().keys('*'); } }",
    ],
    [
      "from Fastify's plugin",
      "import type { FastifyPluginAsync } from 'fastify'; export const p: FastifyPluginAsync = async (app) => app.redis.keys('*');",
      { 'package.json': { dependencies: { '@fastify/redis': '7' } } },
    ],
  ])('%s', (_, app, files) => {
    expect(clientIn(app, files)?.library).toBe('ioredis');
  });

  test.each([
    ["import { kv } from '@vercel/kv'; kv.keys('*');", 'upstash', 'single'],
    ["import { Redis } from '@upstash/redis/cloudflare'; Redis.fromEnv(env).keys('*');", 'upstash', 'single'],
    [
      "import r from 'redis'; const c = await r.createClient().on('error', log).connect(); c.keys('*');",
      'node-redis',
      'single',
    ],
    [
      "import { createClientPool } from 'redis'; createClientPool().execute((c) => c.keys('*'));",
      'node-redis',
      'single',
    ],
    ["import { Cluster } from 'iovalkey'; new Cluster([]).keys('*');", 'iovalkey', 'cluster'],
    ["import { Cluster } from 'ioredis'; for (const n of new Cluster([]).nodes()) n.keys('*');", 'ioredis', 'single'],
    [
      "import { Cluster, Redis } from 'ioredis'; export const f = (c: Redis | Cluster) => c.keys('*');",
      'ioredis',
      'mixed',
    ],
    ["import r from 'redis'; r.createClient({ legacyMode: true }).keys('*');", undefined, 'single'],
    ["import { redis } from '@acme/infra'; redis.keys('*');", undefined, 'single'],
  ])('%s', (app, library, topology) => {
    const client = clientIn(app);
    expect([client?.library, client?.topology]).toEqual([library, topology]);
  });

  test.each(["store.keys('*')", "store().keys('*')", "(c: store) => c.keys('*')"])(
    'by the clients setting: %s',
    (code) => {
      const clients = [{ module: '@acme/infra', export: 'store', library: 'iovalkey' }];
      expect(clientIn(`import { store } from '@acme/infra'; ${code}`, {}, { clients })?.library).toBe('iovalkey');
    },
  );

  test('through a chain of 1,000 barrels', () => {
    const barrels = Array.from({ length: 1000 }, (_, n) => [
      `b${n}.ts`,
      `export * from './${n < 999 ? `b${n + 1}` : 'db'}';`,
    ]);
    expect(clientIn(use.replace('./db', './b0'), { ...db, ...Object.fromEntries(barrels) })?.library).toBe('ioredis');
  });
});

describe('finds no client', () => {
  const named = "import { redis } from './db'; redis.keys('*');";
  test.each<[string, string, Files?]>([
    [
      'in a wrapper named redis',
      named,
      { 'db.ts': `${made} class W { c = new R(); keys(p) {} } export const redis = new W();` },
    ],
    ['in a Map named redis', named, { 'db.ts': 'export const redis = new Map();' }],
    [
      "in the project's own interface",
      "interface Cache { keys(p: string): void } export const f = (redis: Cache) => redis.keys('*');",
    ],
    [
      'in a batch whose method was replaced',
      use.replace('store.keys', 'store.multi().keys'),
      { 'db.ts': `${db['db.ts']} store.multi = () => unwrapped(store);` },
    ],
    ['in a shadowing variable', `${made} const c = new R(); { const c = index(); c.keys('*'); }`],
    ['in a reply', `${made} const reply = await new R().pipeline().exec(); reply.keys('*');`],
    [
      'in an import cycle',
      use,
      {
        'db.ts': "import { b } from './b'; export const store = b;",
        'b.ts': "import { store } from './db'; export const b = store;",
      },
    ],
    ['in a re-export cycle', use, { 'db.ts': "export { store } from './b';", 'b.ts': "export { store } from './db';" }],
    ['in an object spread into itself', `${made} let s = {}; s = { ...s, ...t }; let t = { ...s }; s.c.keys('*');`],
    ['in endless recursion', `${made} const f = (n) => g(f(n)); const g = (n) => f([n]); f(1).keys('*');`],
    ['in a class that extends itself', `${made} class A extends B {} class B extends A {} new A().c.keys('*');`],
  ])('%s', (_, app, files) => {
    expect(clientIn(app, files)).toBeUndefined();
  });
});

test.each([
  [`${made} const c = test ? new Map() : new R(); c.keys('*');`, true],
  [`${made} export const f = (c: Pick<R, 'keys'>) => c.keys('*');`, true],
  [`${made} interface Lister { keys(p: string): void } const c: Lister = new R(); c.keys('*');`, true],
  [`${made} export function f(c) { c.keys('*'); } f(new R());`, true],
  [`${made} const c = globalThis.c ?? new R(); c.keys('*');`, false],
])('knows whether a rewrite can rely on the client of %s', (app, mayDiffer) => {
  expect(Boolean(clientIn(app)?.mayDiffer)).toBe(mayDiffer);
});

test.each([
  ["new R(process.env.URL, { keyPrefix: 'a:' })", 'a:'],
  ['new R({ ...shared, port: 1 })', 'shared:'],
  ["new R(shared).duplicate({ keyPrefix: 'b:' })", 'b:'],
  ['new R(process.env.URL)', ''],
  ['new R(loadOptions())', undefined],
])('reads the key prefix of %s', (expression, prefix) => {
  const files = { 'db.ts': `${made} const shared = { keyPrefix: 'shared:' }; export const store = ${expression};` };
  expect(keyPrefixOf(clientIn(use, files))).toBe(prefix);
});

test.each<[string, Files, boolean | undefined]>([
  [
    'installed',
    { 'package.json': { dependencies: { redis: '*' } }, 'node_modules/redis/package.json': { version: '4.7.1' } },
    false,
  ],
  ['declared', { 'package.json': { dependencies: { redis: '^5.1.0' } } }, true],
  [
    'in a catalog',
    { 'package.json': { dependencies: { redis: 'catalog:' } }, 'pnpm-workspace.yaml': 'catalog:\n  redis: ~4.6.0' },
    false,
  ],
  ['spanning the difference', { 'package.json': { peerDependencies: { redis: '4 || 5' } } }, undefined],
  ['a tag', { 'package.json': { dependencies: { redis: 'latest' } } }, undefined],
  ['unknown', {}, undefined],
])('takes a version that is %s', (_, files, isAtLeastFive) => {
  const client = clientIn("import { createClient } from 'redis'; createClient().keys('*');", files);
  expect(versionIs(client, '>=5.0.0')).toBe(isAtLeastFive);
});

test("a change to the client's file shows in its importers", () => {
  const project = temporaryProject({ 'db.ts': 'export const store = new Map();' });
  const rules = () => analyze(use, project.at('app.ts')).map(({ rule }) => rule);
  expect(rules()).toEqual([]);
  project.write('db.ts', db['db.ts']);
  expect(rules()).toEqual(['no-keys']);
  fs.rmSync(project.at('db.ts'));
  expect(rules()).toEqual([]);
});

test('names a broken tsconfig and an import that does not parse, and still checks', () => {
  takeNotices();
  const app =
    "import { a } from '@/a'; import { b } from './b'; import { store } from './db'; a.keys('*'); b.keys('*'); await store.keys('*');";
  const project = temporaryProject({
    ...db,
    'tsconfig.json': '{ "compilerOptions": ',
    'b.ts': 'export const b = makeRedis(',
  });
  expect(analyze(app, project.at('app.ts'))).toHaveLength(1);
  expect(takeNotices()).toEqual([
    expect.stringContaining('tsconfig.json does not parse'),
    expect.stringContaining('b.ts cannot be read'),
  ]);
});

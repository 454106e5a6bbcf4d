import { describe, expect, test } from 'vitest';
import { describeOperation, inProject, sentBy } from './support.js';

const db = "import { store } from './db';";
const put = "if (ttl) await store.set(`app:${key}`, value, 'EX', ttl); else await store.set(`app:${key}`, value);";

describe('a call sends what its wrapper sends, with its own key and TTL', () => {
  test.each([
    ['a function', `export async function put(key, value, ttl) { ${put} }`, 'put', 'put'],
    [
      'a method of an exported instance',
      `class C { async put(key, value, ttl) { ${put} } } export const cache = new C();`,
      'cache',
      'cache.put',
    ],
    ['a static method', `export class C { static async put(key, value, ttl) { ${put} } }`, 'C', 'C.put'],
    [
      'an inherited method',
      `class B { async put(key, value, ttl) { ${put} } } export class C extends B {}`,
      'C',
      'new C().put',
    ],
    ['an object literal', `export const cache = { async put(key, value, ttl) { ${put} } };`, 'cache', 'cache.put'],
    [
      "a factory's closure",
      `export const make = () => ({ put: async (key, value, ttl) => { ${put} } });`,
      'make',
      'make().put',
    ],
    [
      'a wrapper of a wrapper',
      `async function low(key, value, ttl) { ${put} } export const put = (...args) => low(...args);`,
      'put',
      'put',
    ],
    [
      'a callback in the wrapper',
      `export const put = (key, value, ttl) => span('put', async () => { ${put} });`,
      'put',
      'put',
    ],
  ])('through %s', (_, wrapper, name, call) => {
    const app = `import { ${name} } from './cache'; await ${call}(\`user:\${id}\`, 1, 60); await ${call}('home', 1);`;
    expect(sentBy({ 'cache.ts': `${db} ${wrapper}`, 'app.ts': app })).toEqual(['set app:user:* EX 60', 'set app:home']);
  });

  test('through an injected service', () => {
    const app =
      "import { C } from './cache'; export class S { constructor(private c: C) {} save() { return this.c.put('a', 1, 5); } }";
    expect(
      sentBy({ 'cache.ts': `${db} export class C { async put(key, value, ttl?) { ${put} } }`, 'app.ts': app }),
    ).toEqual(['set app:a EX 5']);
  });

  test('through an interface that another file implements', () => {
    expect(
      sentBy({
        'port.ts': 'export interface Port { put(key: string, value: unknown, ttl?: number): Promise<void> }',
        'cache.ts': `${db} import type { Port } from './port'; export class C implements Port { async put(key, value, ttl?) { ${put} } }`,
        'app.ts': "import type { Port } from './port'; export const save = (port: Port) => port.put('a', 1, 5);",
      }),
    ).toEqual(['set app:a EX 5']);
  });

  test('through a barrel of another workspace package', () => {
    expect(
      sentBy({
        'pnpm-workspace.yaml': 'packages: [libs/*]',
        'libs/cache/package.json': '{ "name": "@shop/cache", "main": "dist/index.js" }',
        'libs/cache/src/index.ts': "export * from './put';",
        'libs/cache/src/put.ts': `import { store } from '../../../db'; export async function put(key, value, ttl) { ${put} }`,
        'libs/web/package.json': '{ "name": "@shop/web" }',
        'libs/web/app.ts': "import { put } from '@shop/cache'; await put('a', 1, 5);",
      }),
    ).toEqual(['set app:a EX 5']);
  });

  test('through a higher-order helper and what it returns', () => {
    const cache = `${db} export const cached = (prefix, ttl, load) => async (id) => (await store.get(prefix + id)) ?? store.setex(prefix + id, ttl, await load(id));`;
    const app = "import { cached } from './cache'; const user = cached('user:', 30, find); await user(id);";
    expect(sentBy({ 'cache.ts': cache, 'app.ts': app })).toEqual(['get user:*', 'setex user:* EX 30']);
  });

  test("through a method's decorator", () => {
    const cache = `${db} export const Cached = ({ key, ttl }) => (_t, _n, d) => { d.value = async function (id) { await store.setex(\`\${key}:\${id}\`, ttl, 1); }; };`;
    const app = "import { Cached } from './cache'; export class S { @Cached({ key: 'user', ttl: 30 }) find(id) {} }";
    expect(sentBy({ 'cache.ts': cache, 'app.ts': app })).toEqual(['setex user:* EX 30']);
  });
});

describe("a wrapper's defaults and options count", () => {
  test.each([
    ['(key, ttl = 9) => store.setex(key, ttl, 1)', "'a'", ['setex a EX 9']],
    ['(key, ttl) => store.setex(key, ttl ?? 9, 1)', "'a', 4", ['setex a EX 4']],
    ['(key, { ttl = 9 } = {}) => store.setex(key, ttl, 1)', "'a', {}", ['setex a EX 9']],
    [
      "(key, o?: { ttl?: number }) => (o?.ttl ? store.set(key, 1, 'PX', o.ttl) : store.set(key, 1))",
      "'a', { ttl: 4 }",
      ['set a PX 4'],
    ],
    [
      '(key, ttl) => { if (ttl === undefined) return store.set(key, 1); return store.setex(key, ttl, 1); }',
      "'a'",
      ['set a'],
    ],
    [
      '(key, ttl) => (ttl ? store.setex(key, ttl, 1) : store.set(key, 1))',
      "'a', settings.ttl",
      ['setex a EX ?', 'set a'],
    ],
    ['(key, ...rest) => store.set(key, 1, ...rest)', "'a', 'EX', 4, 'NX'", ['set a EX 4 NX']],
  ])('%s given %s', (wrapper, args, sent) => {
    expect(
      sentBy({
        'cache.ts': `${db} export const put = ${wrapper};`,
        'app.ts': `import { put } from './cache'; await put(${args});`,
      }),
    ).toEqual(sent);
  });

  test("each instance has its constructor's", () => {
    const cache = `${db} export class C { constructor(private prefix: string, private ttl = 9) {} put(key) { return store.setex(this.prefix + key, this.ttl, 1); } }`;
    const app =
      "import { C } from './cache'; const a = new C('a:'), b = new C('b:', 4); await a.put('x'); await b.put('y');";
    expect(sentBy({ 'cache.ts': cache, 'app.ts': app })).toEqual(['setex a:x EX 9', 'setex b:y EX 4']);
  });

  test('a flag that other code may set rules nothing out', () => {
    const cache = `${db} export const state = { on: false }; export const put = (key) => state.on && store.set(key, 1);`;
    expect(sentBy({ 'cache.ts': cache, 'app.ts': "import { put } from './cache'; await put('a');" })).toEqual([
      'set a',
    ]);
  });
});

describe('a client is found where only other files show it', () => {
  test.each<[string, Record<string, string>]>([
    [
      'as an untyped parameter',
      {
        'app.js': "export const run = (c) => c.keys('*');",
        'main.js': `${db} import { run } from './app'; run(store);`,
      },
    ],
    [
      'kept by init',
      {
        'app.js': "let c; export const init = (given) => { c = given; }; export const run = () => c.keys('*');",
        'main.js': `${db} import { init } from './app'; init(store);`,
      },
    ],
    [
      "in a constructor's options",
      {
        'app.js': "export class S { constructor({ c }) { this.c = c; } run() { return this.c.keys('*'); } }",
        'main.js': `${db} import { S } from './app'; new S({ c: store });`,
      },
    ],
    [
      'by a JSDoc parameter',
      { 'app.js': "/** @param {import('ioredis').Redis} c */\nexport function run(c) { return c.keys('*'); }" },
    ],
    [
      'by a JSDoc typedef',
      {
        'app.js':
          "/** @typedef {import('ioredis').Redis} Store */\n/** @type {Store} */\nconst c = get(); c.keys('*');",
      },
    ],
    [
      'by declare global',
      { 'app.ts': "shared.keys('*');", 'env.d.ts': "import type R from 'ioredis'; declare global { var shared: R }" },
    ],
    [
      'by an assignment to a global',
      { 'app.js': "globalThis.shared.keys('*');", 'main.js': `${db} globalThis.shared = store;` },
    ],
  ])('%s', (_, files) => {
    expect(sentBy(files)).toEqual(['keys']);
  });
});

describe('Lua', () => {
  const lua =
    "local n = redis.call('INCR', KEYS[1]) if n == 1 then redis.pcall('expire', KEYS[1] .. ':x', tonumber(ARGV[1])) end";
  const sent = ['eval hits', 'incr hits', 'expire hits:x EX 60'];

  test.each<[string, string, Record<string, string>?]>([
    ['inline', `store.eval("${lua}", 1, 'hits', 60)`],
    [
      'defined in another file',
      "store.hit('hits', 60)",
      { 'setup.ts': `${db} store.defineCommand('hit', { numberOfKeys: 1, lua: "${lua}" });` },
    ],
    [
      'read from a file',
      "store.eval(fs.readFileSync(path.join(__dirname, 'lua', 'hit.lua'), 'utf8'), 1, 'hits', 60)",
      { 'lua/hit.lua': lua },
    ],
  ])('sends its commands when it is %s', (_, call, files) => {
    expect(sentBy({ 'app.ts': `${db} await ${call};`, ...files })).toEqual(sent);
  });

  test('may be the argument of a wrapper', () => {
    const run = `${db} export const run = (script, key, n) => store.eval(script, 1, key, n);`;
    expect(
      sentBy({ 'run.ts': run, 'app.ts': `import { run } from './run'; await run("${lua}", 'hits', 60);` }),
    ).toEqual(sent);
  });

  test('is unknown when it does not parse, and its comments are no commands', () => {
    const app = `${db} store.eval("redis.call('DEL', KEYS[1]", 1, 'a'); store.eval("-- redis.call('flushall')", 0);`;
    expect(sentBy({ 'app.ts': app })).toEqual(['eval a', 'eval']);
  });

  test('is atomic within one run and not across two', () => {
    const app = `${db} const s = "${lua}"; await store.eval(s, 1, 'a', 1); await store.eval(s, 1, 'a', 1);`;
    const runs = inProject({ 'app.ts': app }, (project) =>
      project.operations.filter(({ inScript }) => inScript).map(({ atomicIn }) => atomicIn),
    );
    expect(runs.map((each) => runs.indexOf(each))).toEqual([0, 0, 2, 2]);
  });
});

test('the index has each operation once, where its key is best known', () => {
  const files = {
    'cache.ts': `${db} export const get = (key) => store.get(\`app:\${key}\`); export const user = (id) => store.hgetall(\`user:\${id}\`);`,
    'app.ts': "import { get, user } from './cache'; await get('home'); await user(a); await user(b);",
  };
  expect(inProject(files, (project) => project.operations.map(describeOperation))).toEqual([
    'get app:home',
    'hgetall user:*',
  ]);
});

test('wrappers that call each other end', () => {
  const app = `${db} export const a = (key) => store.get(key).then(() => b(key)); export const b = (key) => a(key); await a('x');`;
  expect(sentBy({ 'app.ts': app })).toContain('get x');
});

test('a file that gets nothing of Redis is no part of the analysis', () => {
  const files = {
    'mixed.ts': `${db} export const n = 1; export const get = (key) => store.get(key);`,
    'app.ts': "import { n } from './mixed'; map.get(n);",
  };
  expect(sentBy(files)).toBeUndefined();
});

import fs from 'node:fs';
import path from 'node:path';
import { isRewrite, planRewrites } from '@redislint/codemods';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pathIn } from '../support/project.js';

// What the rest of a project has, and never what its names promise, decides whether a rewrite is safe.

const GRADES = ['declined', 'unsafe', 'safe'];
const CLIENT = `import Redis from 'ioredis';\nconst redis = new Redis();\n`;
const config = { keys: { 'score:*': { ttl: 60 } } };
let projects = 0;

/** The rewrite of a rule's first finding in `main`, in a package of these files. */
function planFor(rule: string, files: Record<string, string>, main = 'main.ts') {
  const folder = pathIn('ioredis', `project${++projects}`);
  for (const [name, text] of Object.entries({ 'package.json': '{}', ...files })) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  const [plan] = planRewrites(files[main], path.join(folder, main), { config, rules: [rule], unsafe: true });
  if (!plan) return undefined;
  return isRewrite(plan) ? `${plan.safety}: ${plan.description}` : `declined: ${plan.declined}`;
}

describe('a write and its EXPIRE', () => {
  const main = (options = '') =>
    `${CLIENT.replace('()', `(${options})`)}export async function add(id: string, tags: string[]) {
      await redis.sadd('tags:' + id, ...tags); await redis.expire('tags:' + id, 60); }`;

  test.for([
    ['go in a MULTI where nothing speaks against it', {}, /^safe.*one MULTI/],
    [
      'a WATCH in another file',
      { 'pay.js': 'export const pay = (db) => db.watch("a").then(() => db.multi());' },
      /^unsafe.*WATCH/,
    ],
    ['auto-pipelining', { 'main.ts': main('{ enableAutoPipelining: true }') }, /^unsafe.*auto-pipelining/],
    [
      'options from another file',
      {
        'main.ts': `import { url } from './url.js'; ${main('url')}`,
        'url.ts': 'export const url = { reconnectOnError: () => 2 };',
      },
      /^unsafe.*reconnectOnError/,
    ],
    [
      "a URL with the key's word",
      { 'api.ts': 'export const get = (host, id) => fetch(`${host}/tags/${id}`);' },
      /^safe.*one MULTI/,
    ],
    ['the key as another type', { 'old.ts': `${CLIENT}await redis.set('tags:ann', '[]');` }, /^unsafe.*another type/],
    [
      'the key handed to a wrapper',
      { 'old.js': 'export const save = (store, id) => store.put(`tags:${id}`);' },
      /^unsafe.*another type/,
    ],
    [
      'the key in a script',
      { 'old.ts': `${CLIENT}await redis.eval("redis.call('SET', 'tags:ann', 1)", 0);` },
      /^unsafe.*another type/,
    ],
    [
      'the key in a table of values',
      { 'old.ts': `${CLIENT}const all = { 'tags:ann': 1 }; await redis.mset(all);` },
      /^unsafe.*another type/,
    ],
    [
      'a raw WATCH on a client out of sight',
      { 'pay.js': `export const pay = (db) => db.call('WATCH', 'a');` },
      /^unsafe.*WATCH/,
    ],
    ['a longer key of another type', { 'old.ts': `${CLIENT}await redis.incr('tags:ann:count');` }, /^safe/],
    ['a WATCH in a test', { 'pay.test.ts': `${CLIENT}await redis.watch('a');` }, /^safe/],
  ] as const)('%s', ([, files, expected]) => {
    expect(planFor('atomic-expire', { 'main.ts': main(), ...files })).toMatch(expected);
  });

  test('go in a script where a MULTI would end a WATCH', () => {
    const files = { 'main.ts': main().replace('...tags', 'id'), 'pay.ts': `${CLIENT}await redis.watch('a');` };
    expect(planFor('atomic-expire', files)).toMatch(/^safe.*one script/);
  });

  test("the user's TTL is held to the same", () => {
    const add = `${CLIENT}export const add = (id: string, names: string[]) => redis.sadd('score:' + id, names);`;
    expect(planFor('require-ttl', { 'main.ts': add })).toMatch(/^safe/);
    expect(planFor('require-ttl', { 'main.ts': add, 'pay.ts': `${CLIENT}await redis.watch('a');` })).toMatch(
      /^unsafe.*WATCH/,
    );
  });

  test.for([
    ['a constant', 'const life = 60;', 'life', 'one SET'],
    ['a constant of another file', `import { LIFE } from './settings.js';`, 'LIFE', 'one SET'],
    ['a record that is only read', 'const limits = { life: 60 };', 'limits.life', 'one SET'],
    ['an exported record', 'export const limits = { life: 60 };', 'limits.life', 'one MULTI'],
    ['an imported record', `import { limits } from './settings.js';`, 'limits.life', 'one MULTI'],
    ['a record that is handed on', 'const limits = { life: 60 }; tune(limits);', 'limits.life * 2', 'one MULTI'],
    [
      'a function of a record',
      'export const limits = { life: 60 }; const life = () => limits.life;',
      'life()',
      'one MULTI',
    ],
  ])('SET takes a TTL only if it cannot become 0: %s', ([, declaration, ttl, how]) => {
    const files = {
      'main.ts': `${declaration}\n${CLIENT}export async function put() { await redis.set('page', 'a'); await redis.expire('page', ${ttl}); }`,
      'settings.ts': 'export const LIFE = 60; export const limits = { life: 60 };',
    };
    expect(planFor('atomic-expire', files)).toMatch(new RegExp(`^safe.*${how}`));
  });

  test('a getter is not called once in place of twice', () => {
    const text = `${CLIENT}export class Pages { get client() { return redis; }
      async put() { await this.client.set('page', 'a'); await this.client.expire('page', 60); } }`;
    expect(planFor('atomic-expire', { 'main.ts': text })).toMatch(/^unsafe.*once, not twice/);
  });
});

describe('a lock', () => {
  const main = `${CLIENT}export const lockOf = (id: string) => \`import:lock:\${id}\`;
    export async function run(id: string) {
      if (!(await redis.set(lockOf(id), '1', 'EX', 60, 'NX'))) return;
      try { await work(); } finally { await redis.del(lockOf(id)); } }`;

  test.for([
    [
      'a test of whether it is held',
      `${CLIENT}export const held = (id) => redis.exists('import:lock:' + id);`,
      /^safe/,
    ],
    [
      'a renewal',
      `${CLIENT}export const renew = (id) => redis.setex('import:lock:' + id, 60, '1');`,
      /^declined.*also writes/,
    ],
    [
      'a read through the builder',
      `import { lockOf as name } from '@shop/jobs'; ${CLIENT}export const by = (id) => redis.get(name(id));`,
      /^declined.*is read/,
    ],
    [
      'a read through a helper',
      `${CLIENT}const read = (key) => redis.get(key); export const by = (id) => read('import:lock:' + id);`,
      /^declined.*is read/,
    ],
    [
      'a read through a wrapper of any name',
      `export const by = (store, id) => store.exists(\`import:lock:\${id}\`);`,
      /^unsafe.*may read or write/,
    ],
    [
      'its builder handed to other code',
      `import { lockOf } from '@shop/jobs'; export const by = (store, ids) => store.loadAll(ids.map(lockOf));`,
      /^unsafe.*may read or write/,
    ],
    [
      'a key that is put together elsewhere',
      `export const by = (store, id) => store.load('import:lock', id);`,
      /^unsafe/,
    ],
    [
      'a script',
      `${CLIENT}export const by = (id) => redis.eval("return redis.call('get', 'import:lock:' .. ARGV[1])", 0, id);`,
      /^declined.*is read/,
    ],
    [
      'a key that is joined from its words',
      `export const by = (store, id) => store.load(['import', 'lock', id].join(':'));`,
      /^unsafe/,
    ],
    [
      'a list of all locks',
      `${CLIENT}export const all = async () => redis.mget(await redis.keys('import:*'));`,
      /^(unsafe|declined)/,
    ],
  ] as const)('with %s in a sibling package', ([, other, expected]) => {
    const files = {
      'package.json': '{ "workspaces": ["packages/*"] }',
      'packages/jobs/package.json': '{ "name": "@shop/jobs", "main": "main.ts" }',
      'packages/jobs/main.ts': main,
      'packages/admin/package.json': '{ "name": "@shop/admin" }',
      'packages/admin/locks.js': other,
    };
    expect(planFor('require-lock-owner', files, 'packages/jobs/main.ts')).toMatch(expected);
  });
});

describe('KEYS', () => {
  const main = `${CLIENT}export async function clear(user: string) { await redis.del(await redis.keys(user + ':*')); }`;

  test.for([
    ['is awaited', 'await clear(user);', /^safe/],
    ['is returned to a caller that waits', 'const again = () => clear(user); await again();', /^safe/],
    ['is dropped', 'void clear(user);', /^unsafe/],
    ['is dropped further up', 'const again = () => clear(user); again().catch(log);', /^unsafe/],
    ['runs beside other work', 'await Promise.all([clear(user), save(user)]);', /^unsafe/],
    ['is awaited later', 'const cleared = clear(user); await save(user); await cleared;', /^unsafe/],
    ['is left to an event', `events.on('logout', clear);`, /^unsafe/],
  ] as const)('in a function that %s', ([, call, expected]) => {
    const login = `import { clear } from './main.js'; export async function login(user) { ${call} }`;
    expect(planFor('no-keys', { 'main.ts': main, 'login.js': login })).toMatch(expected);
  });
});

describe('a connection', () => {
  const main = `import { Hono } from 'hono'; import Redis from 'ioredis'; import { address } from './address.js';
    export const app = new Hono();
    app.get('/', async (c) => { const redis = new Redis(address()); try { return c.json(await redis.get('a')); } finally { await redis.quit(); } });`;
  const server = {
    'main.ts': main,
    'address.ts': 'export const address = () => process.env.REDIS_URL as string;',
    'server.ts': `import { serve } from '@hono/node-server'; import { app } from './main.js'; serve(app);`,
  };

  test.for([
    ['is shared in a Node server', {}, /^safe/],
    ['that nothing serves', { 'server.ts': '' }, /^unsafe.*long-running/],
    ['that is deployed to Workers too', { 'wrangler.toml': '' }, /^unsafe.*long-running/],
    ['that is exported to a runtime too', { 'main.ts': `${main} export default app;` }, /^unsafe.*long-running/],
    [
      'that Lambda runs too',
      { 'lambda.ts': `import { handle } from 'hono/aws-lambda'; import { app } from './main.js';` },
      /^unsafe.*long-running/,
    ],
    [
      'to an address for each tenant',
      { 'address.ts': `import { scope } from 'tenants'; export const address = () => scope.getStore().url;` },
      /^unsafe.*evaluated once/,
    ],
    [
      'to an address that is switched',
      { 'address.ts': `let url = 'a'; export const use = (next) => (url = next); export const address = () => url;` },
      /^unsafe.*evaluated once/,
    ],
    [
      'to an address in an environment that is changed',
      { 'failover.ts': `export const use = (url) => (process.env.REDIS_URL = url);` },
      /^unsafe.*evaluated once/,
    ],
  ] as const)('%s', ([, files, expected]) => {
    expect(planFor('no-connection-per-request', { ...server, ...files })).toMatch(expected);
  });
});

describe('no name and no move makes a rewrite safer', () => {
  /** `F` is a function, `O` an object with a method `M`, and `V` a variable. */
  const HELPERS = [
    "function F(x) { return 'k:' + x; } const O = { M: F };",
    "let V = 0; function F(x) { return 'k:' + V++; } const O = { M: F };",
    "let V = 'a'; const F = (x) => V + x; const O = { M(x) { V = x; return V; } };",
    'const V = []; function F(x) { V.push(x); return x; } const O = { M: F };',
    "import { V } from 'elsewhere'; const F = (x) => V(x); const O = new V();",
    'function F(x) { return String(Math.random()); } class V { M(x) { return work(x); } } const O = new V();',
  ];
  const USERS = [
    ['no-command-in-loop', 'const out = []; for (const id of ids) out.push(await redis.get(CALL(id))); return out;'],
    ['no-command-in-loop', 'for (const id of ids) { const found = await redis.get(id); CALL(found); }'],
    ['no-command-in-loop', "for (const id of ids) await redis.set(id, CALL(id), 'EX', 60);"],
    ['atomic-expire', "await redis.set('page', 'a'); CALL('page'); await redis.expire('page', 60);"],
    ['atomic-expire', "await redis.incr('hits'); await redis.expire('hits', CALL(1));"],
    [
      'require-lock-owner',
      "const W = CALL(1); if (await redis.set('lock:a', W, 'EX', 9, 'NX')) await redis.del('lock:a'); return redis.get('lock:a');",
    ],
    [
      'require-lock-owner',
      "try { if (!(await redis.set('lock:a', CALL(1), 'EX', 9, 'NX'))) return; } catch { return; } await redis.del('lock:a');",
    ],
    [
      'no-connection-per-request',
      "app.get('/', async (req, res) => { const W = new Redis(CALL(1)); res.json(await W.get('a')); await W.quit(); }); app.listen(80);",
    ],
  ];
  const PLAIN = { F: 'f1', O: 'o1', M: 'm1', V: 'v1', W: 'w1' };
  const innocent = fc.record({
    F: fc.constantFrom(
      'toKey',
      'keyOf',
      'parseValue',
      'formatName',
      'getRedisUrl',
      'randomUUID',
      'uuid',
      'log',
      'isValid',
    ),
    O: fc.constantFrom('logger', 'config', 'utils', 'keys', 'crypto'),
    M: fc.constantFrom('debug', 'trim', 'toString', 'get', 'includes', 'slice', 'join', 'randomUUID', 'push'),
    V: fc.constantFrom('PREFIX', 'settings', 'nanoid'),
    W: fc.constantFrom('token', 'lockToken', 'owner', 'client'),
  });

  function gradeOf(helper: string, [rule, body]: string[], callee: string, names: typeof PLAIN, isMoved: boolean) {
    const named = (text: string) =>
      text.replaceAll('CALL', callee).replace(/\b[FOMVW]\b/g, (letter) => names[letter as 'F']);
    const declarations = isMoved ? `import { F, O } from './helpers.js';` : helper;
    const main = `import express from 'express'; ${CLIENT}${declarations}\nexport async function run(ids: string[], app) { ${body} }`;
    const helpers = helper.replace(/(function|const) [FO]\b/g, 'export $&');
    const plan = planFor(rule, { 'main.ts': named(main), ...(isMoved && { 'helpers.ts': named(helpers) }) });
    return plan === undefined ? undefined : GRADES.indexOf(plan.split(':')[0]);
  }

  test('in generated programs', () => {
    const seen = new Set<number | undefined>();
    const program = fc.tuple(fc.constantFrom(...HELPERS), fc.constantFrom(...USERS), fc.constantFrom('F', 'O.M'));
    const property = fc.property(program, innocent, (parts, names) => {
      const [plain, renamed, moved] = [
        gradeOf(...parts, PLAIN, false),
        gradeOf(...parts, names, false),
        gradeOf(...parts, names, true),
      ];
      seen.add(plain);
      // A name may raise or silence the finding itself.
      fc.pre(plain !== undefined);
      expect(renamed ?? 0).toBeLessThanOrEqual(plain as number);
      // Out of sight, a rewrite that was declined for a known reason may be offered with a warning, but is never safe.
      expect(moved === 2 && plain !== 2).toBe(false);
    });
    fc.assert(property, { seed: 11, numRuns: Number(process.env.RUNS ?? 120) });
    expect([...seen].filter((grade) => grade !== undefined).sort()).toEqual([0, 1, 2]);
  });
});

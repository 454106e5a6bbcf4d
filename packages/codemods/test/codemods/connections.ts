import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { runModule, Wire } from '../../../runtime-checks/test/support/index.js';
import {
  type ClientName,
  emptyServer,
  outcome,
  type Pair,
  pathIn,
  reasonsFor,
  REPOSITORY,
  rewriteChecked,
  testPairs,
} from '../support/index.js';

const RULE = 'no-connection-per-request';

async function request(handler: (request: object, reply: object) => Promise<unknown>, page = 'home') {
  let body: unknown;
  await handler({ page }, { json: (value: unknown) => (body = value) });
  return body;
}

const exercise: Pair['exercise'] = async (code, redis) => {
  await redis.hset('views:hash', 'a', 'b');
  const results = [await Promise.all([request(code.view, 'a'), request(code.view, 'b')])] as unknown[];
  for (const page of ['home', 'hash', 'home']) {
    for (const handler of Object.values(code)) results.push(await outcome(request(handler, page)));
  }
  return results;
};

const fixture = (name: string) => fs.readFileSync(path.join(REPOSITORY, 'fixtures/rewrites', RULE, name), 'utf8');

// Each client's project gets a server that routes to the handlers of the fixtures.
beforeAll(() => {
  const modules = ['ioredis.ts', 'options.ts', 'node-redis.ts', 'factory.ts', 'commonjs.cjs', 'module.ts'];
  const routes = modules.flatMap((name, index) => [
    `import * as handlers${index} from './${name}';`,
    ...['view', 'read', 'size', 'greet'].map((each) => `app.get('/${index}/${each}', handlers${index}.${each});`),
  ]);
  for (const client of ['ioredis', 'ioredis5', 'iovalkey', 'redis4', 'redis5', 'redis'] as const) {
    for (const name of modules) fs.writeFileSync(pathIn(client, name), '');
    fs.writeFileSync(
      pathIn(client, 'server.js'),
      [`import express from 'express';`, 'const app = express();', ...routes, 'app.listen(3000);'].join('\n'),
    );
  }
});

describe('pairs', () => {
  testPairs(RULE, {
    'ioredis.ts': { clients: ['ioredis', 'ioredis5', 'iovalkey'], exercise },
    'options.ts': { clients: ['ioredis'], exercise },
    'node-redis.ts': { clients: ['redis4', 'redis5', 'redis'], exercise },
    'factory.ts': { clients: ['redis4', 'redis'], exercise },
    'commonjs.cjs': { clients: ['ioredis'], exercise },
    'class.ts': { clients: ['ioredis'], unsafe: true, exercise },
  });
});

async function serve(text: string, client: ClientName) {
  const { hostname: host, port } = new URL((await emptyServer()).url);
  const wire = await Wire.to({ host, port: Number(port) });
  const logged: unknown[] = [];
  const globals = { console: { error: (...parts: unknown[]) => logged.push(parts) } };
  const { exports, close } = await runModule(text, { url: wire.url, client, globals });
  onTestFinished(() => close().then(() => wire.close()));
  return { wire, logged, code: exports };
}

test.for([
  ['ioredis.after.ts', 'ioredis'],
  ['commonjs.after.cjs', 'ioredis'],
  ['node-redis.after.ts', 'redis'],
  ['factory.after.ts', 'redis4'],
] as const)('the handlers of %s share one connection, which the first request opens', async ([name, client]) => {
  const { wire, code } = await serve(fixture(name), client);
  expect(wire.connections).toBe(0);
  await Promise.all([code.view, code.read, code.view].map((handler) => request(handler)));
  expect(await request(code.read)).toBe('2');
  expect(wire.connections).toBe(1);
});

const WITHOUT_RETRIES = `import Redis from 'ioredis';
export async function view(req, res) {
  const redis = new Redis({ retryStrategy: () => null });
  res.json(await redis.incr('views:home').catch(() => 'failed'));
}`;

test.for([
  ['node-redis.before.ts', 'redis4'],
  ['node-redis.before.ts', 'redis5'],
  ['node-redis.before.ts', 'redis'],
  ['options.before.ts', 'ioredis'],
  ['a client without retries', 'ioredis'],
] as const)('%s with %s recovers from a failed first connect and from a lost connection', async ([name, client]) => {
  const before = name.endsWith('.ts') ? fixture(name) : WITHOUT_RETRIES;
  const { wire, logged, code } = await serve(rewriteChecked(before, pathIn(client), { rules: [RULE] }).text, client);
  const view = () => request(code.view).catch(() => 'failed');
  wire.down = true;
  expect(await view()).toBe('failed');
  wire.down = false;
  expect(await view()).toBe(1);
  wire.cut();
  await vi.waitFor(async () => expect(await view()).toBeGreaterThan(1), { timeout: 20_000 });
  if (name.startsWith('node-redis')) expect(logged).not.toEqual([]);
});

test.for(['ioredis', 'options'])('keeps the byte-order mark, CRLF and tabs of %s', (name) => {
  const saved = (text: string) =>
    '\uFEFF' + text.replaceAll('\n', '\r\n').replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2));
  const [before, after] = ['before', 'after'].map((side) => saved(fixture(`${name}.${side}.ts`)));
  expect(rewriteChecked(before, pathIn('ioredis'), { rules: [RULE] }).text).toBe(after);
});

test.for([
  ['ioredis', 'up'],
  ['ioredis', 'down'],
  ['ioredis5', 'down'],
  ['redis', 'up'],
  ['redis4', 'down'],
] as const)('with %s, the process ends once its server closes while Redis is %s', async ([client, state]) => {
  const { hostname: host, port } = new URL((await emptyServer()).url);
  const wire = await Wire.to({ host, port: Number(port) });
  const [header, making] = client.startsWith('io')
    ? [IOREDIS, `new Redis('${wire.url}')`]
    : [NODE_REDIS, `await createClient({ url: '${wire.url}' }).connect()`];
  const file = pathIn(client, 'ending/main.js');
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(path.join(file, '../package.json'), '{ "type": "module" }');
  const before = `${header} import http from 'node:http';
    const server = http.createServer(async (req, res) => {
      const redis = ${making};
      res.end(await redis.echo('served'));
      await redis.quit();
    });
    server.listen(0, '127.0.0.1', () => {
      http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, (res) => res.pipe(process.stdout));
    });
    process.stdin.on('end', () => server.close()).resume();`;
  const { text, applied } = rewriteChecked(before, file, { rules: [RULE] });
  expect(applied).toHaveLength(1);
  fs.writeFileSync(file, text);
  const child = spawn(process.execPath, [file], { timeout: 20_000 });
  expect(String(await once(child.stdout, 'data'))).toBe('served');
  if (state === 'down') await Promise.all([once(child.stderr, 'data'), wire.close()]);
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
  if (state === 'up') await wire.close();
});

const IOREDIS = `import Redis from 'ioredis';`;
const NODE_REDIS = `import { createClient } from 'redis';`;
const route = (body: string, header = IOREDIS) =>
  `${header} import type { Express } from 'express';\napp.get('/', async (req, res) => {\n${body}\n});\n`;
const using = (body: string) => route(`const redis = new Redis(); ${body} await redis.quit();`);
const madeWith = (options: string, before = '', header = IOREDIS) =>
  route(`${before} const redis = new Redis(${options}); await redis.get('a');`, header);

test.for([
  ['options from the request', madeWith('{ db: req.tenant.db }'), /`req`, which belongs to one request/],
  ['options from it by a constant', madeWith('url', 'const url = urlOf(req.user);'), /belongs to one request/],
  [
    'options that are filled in',
    madeWith('options', 'const options = {}; options.db = req.db;'),
    /changed after it is made/,
  ],
  [
    'a variable that changes',
    madeWith('url', '', `${IOREDIS} let url; export const use = (next) => { url = next; };`),
    /--unsafe.*`url` is evaluated once/,
  ],
  [
    'a choice by a local function',
    madeWith('address()', '', `${IOREDIS} let n = 0; const address = () => HOSTS[n++ % 2];`),
    /`address\(\)`, which changes each time/,
  ],
  ['an ambient tenant', madeWith('currentTenant().url'), /--unsafe.*evaluated once/],
  ['an awaited secret', madeWith('await vault.url()'), /awaited anew/],
  ['SELECT', using(`await redis.select(2);`), /selects a database/],
  ['a raw SELECT', using(`await redis.call('SELECT', 2);`), /selects a database/],
  ['SELECT in a pipeline', using(`await redis.pipeline().select(2).exec();`), /selects a database/],
  [
    'WATCH in a helper',
    `${using('await guard(redis);')} function guard(client: Redis) { return client.watch('a'); }`,
    /watches keys/,
  ],
  ['a subscriber', route(`const redis = new Redis(); await redis.subscribe('c');`), /subscribes/],
  ['a blocking read', route(`const redis = new Redis(); await redis.blpop('q', 0);`), /blocks on BLPOP/],
  ['an open MULTI', using(`redis.multi({ pipeline: false });`), /state of the connection/],
  ['a pipeline made from a list', using(`await redis.pipeline([['select', 2]]).exec();`), /state of the connection/],
  [
    'a response from the callback of quit',
    route(`const redis = new Redis(); redis.quit(() => res.end());`),
    /callback/,
  ],
  ['a wait for ready', using(`redis.on('ready', () => res.end());`), /listens for 'ready'/],
  ['a client on the request', route('req.redis = new Redis();'), /stored where other code/],
  ['the reply of quit', route(`const redis = new Redis(); res.send(await redis.quit());`), /cannot just go/],
  [
    'a connect apart from the use',
    route(`const c = createClient(); try { await c.connect(); } catch { return; } await c.get('a');`, NODE_REDIS),
    /connected in one block/,
  ],
  ['a health check', using('await redis.ping();'), /--unsafe.*health check/],
  [
    'a job',
    `${IOREDIS} new Worker('q', async (job) => { const redis = new Redis(); await redis.get('a'); await redis.quit(); });`,
    /--unsafe.*only the routes/,
  ],
  [
    'a helper that also runs at start-up',
    `${route('await read();')} export async function read() { const redis = new Redis(); await redis.get('a'); await redis.quit(); } await read();`,
    /--unsafe.*only the routes/,
  ],
  ['a function out of sight', using('await warm(redis);'), /--unsafe.*warm\(\) gets the shared client/],
  [
    'a listener for one request',
    using(`redis.on('error', (error) => req.log.error(error));`),
    /--unsafe.*console.error/,
  ],
  ['a write that quit waits for', using(`redis.incr('a');`), /--unsafe.*outlast a request/],
  ['a write after the response', using(`res.end(); await redis.incr('a');`), /--unsafe.*outlast a request/],
  [
    'options that are tested first',
    madeWith('url', 'const url = process.env.URL; if (!url) return;'),
    /is tested before/,
  ],
  ['a password that may rotate', madeWith('{ password: getPassword() }'), /--unsafe.*evaluated once/],
  [
    'options that cannot be made to fail fast',
    route(
      `const c = createClient(options); await c.connect(); await c.get('a');`,
      `${NODE_REDIS} import { options } from 'settings';`,
    ),
    /--unsafe.*may wait/,
  ],
])('leaves %s', ([, text, reason]) => {
  expect(reasonsFor(RULE, text as string)).toMatch(reason);
});

test('a handler that is added later gets the client that is there', () => {
  const { text } = rewriteChecked(using(`await redis.get('a');`), pathIn('ioredis'));
  const again = rewriteChecked(text + using(`await redis.get('b');`).replace(/.*/, ''), pathIn('ioredis'));
  expect(again.text.match(/new Redis|= getRedis\(\)/g)).toEqual(['new Redis', '= getRedis()', '= getRedis()']);
});

test('shares the client of a factory in another file, as unsafe', () => {
  fs.writeFileSync(pathIn('ioredis', 'open.ts'), `${IOREDIS} export const openRedis = () => new Redis();`);
  const before = route(
    `const redis = openRedis(); await redis.get('a'); await redis.quit();`,
    `import { openRedis } from './open.js';`,
  );
  expect(reasonsFor(RULE, before)).toMatch(/--unsafe.*whatever openRedis\(\) does/);
  const { text, declined } = rewriteChecked(before, pathIn('ioredis'), { unsafe: true });
  expect(declined).toEqual([]);
  expect(text).toContain('const client = openRedis();');
  expect(text).not.toContain('quit');
});

test('a client that is assigned before a try is fetched where it connected', () => {
  const body = `let c; c = createClient(); try { await c.connect(); await c.get('a'); } catch { res.end(); }`;
  const { text } = rewriteChecked(route(body, NODE_REDIS), pathIn('redis'));
  expect(text).toContain(`let c; try { c = await getRedis(); await c.get('a'); } catch { res.end(); }`);
});

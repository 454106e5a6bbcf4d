import fs from 'node:fs';
import path from 'node:path';
import { rewrite } from '@redislint/codemods';
import { describe, expect, test } from 'vitest';
import { outcome, type Pair, pathIn, reasonsFor, REPOSITORY, rewriteChecked, testPairs } from '../support/index.js';

const RULE = 'require-lock-owner';

/** Every export is `(id, work)`, and holds `lock:ID` while it works. */
const exercise: Pair['exercise'] = async (code, redis) => {
  const results: Record<string, unknown> = {};
  const freedSuccessor: string[] = [];
  for (const [name, locked] of Object.entries(code).filter(
    ([, value]) => typeof value === 'function' && value.length === 2,
  )) {
    results[name] = [
      await locked('7', async () => Math.ceil((await redis.ttl('lock:7')) / 10)),
      await locked('7', () => locked('7', async () => 'entered twice')),
      await outcome(locked('7', () => Promise.reject(new Error('failed')))),
      await redis.exists('lock:7'),
    ];
    await locked('7', async () => {
      await redis.del('lock:7');
      await new Promise((working) => locked('7', () => new Promise(() => working(undefined))));
    });
    if ((await redis.del('lock:7')) === 0) freedSuccessor.push(name);
  }
  return { results, freedSuccessor };
};

/** All is as before, but that these no longer delete the lock of a holder who came after them. */
const cures = (...names: string[]): Pick<Pair, 'exercise' | 'compare'> => ({
  exercise,
  compare(before, after) {
    expect(before.results).toHaveProperty('freedSuccessor', expect.arrayContaining(names));
    expect(after).toEqual({ ...before, results: { ...(before.results as object), freedSuccessor: [] } });
  },
});

describe('pairs', () => {
  testPairs(RULE, {
    'ioredis.ts': {
      clients: ['ioredis', 'ioredis5', 'iovalkey'],
      ...cures('constant', 'retrying', 'uncheckedToken', 'inlineToken', 'timestamp'),
    },
    'compared.ts': { clients: ['ioredis'], ...cures() },
    'constant-compared.js': { clients: ['ioredis'], ...cures('comparedWithConstant') },
    'node-redis.ts': { clients: ['redis4', 'redis5', 'redis'], ...cures('constant', 'numberToken') },
    'upstash.ts': { clients: ['upstash'], ...cures('constant') },
    'commonjs.cjs': { clients: ['ioredis'], ...cures('handle') },
    'two-functions.ts': { clients: ['ioredis'], ...cures('exclusively') },
    'cluster.ts': { clients: ['ioredis'], cluster: true, ...cures('withIoredis', 'withNodeRedis') },
    'cluster-node-redis-4.ts': { clients: ['redis4'], cluster: true, ...cures('exclusively') },
    'batched.ts': {
      clients: ['ioredis'],
      async exercise({ acquireLock: take, releaseAll }) {
        await Promise.all([take('1', 'ada'), take('2', 'bob'), take('3', 'ada')]);
        return releaseAll('ada', ['1', '2', '3', '4']);
      },
    },
  });
});

const HEADER = `import Redis from 'ioredis';\nconst redis = new Redis();\n`;
const inFunction = (body: string, more = '') =>
  `${HEADER}export async function run(id, force) {\nconst key = \`lock:job:\${id}\`;\n${body}\n}\n${more}`;
const BATCHED = fs.readFileSync(path.join(REPOSITORY, 'fixtures/rewrites', RULE, 'batched.before.ts'), 'utf8');
const releasing = (body: string) =>
  inFunction(body, "export const take = (id, token) => redis.set(`lock:job:${id}`, token, 'EX', 30, 'NX');");
const TAKE = `if (!(await redis.set(key, '1', 'EX', 30, 'NX'))) return;`;

test.for([
  [
    'a value that another function reads',
    inFunction(`${TAKE} await redis.del(key);`, 'export const state = (id) => redis.get(`lock:job:${id}`);'),
    /read at line 7/,
  ],
  [
    'a value that the loser reads',
    inFunction(`if (!(await redis.set(key, 'a', 'EX', 9, 'NX'))) return redis.get(key);\nawait redis.del(key);`),
    /read at line 5/,
  ],
  [
    'a heartbeat that writes the value',
    inFunction(`${TAKE} await redis.set(key, '1', 'EX', 30, 'XX'); await redis.del(key);`),
    /also writes/,
  ],
  [
    'breaking a stale lock',
    inFunction(`if (await redis.set(key, '1', 'NX')) return; if ((await redis.ttl(key)) < 0) await redis.del(key);`),
    /break another holder/,
  ],
  [
    'breaking a lock in a retry loop',
    inFunction(`while (!(await redis.set(key, '1', 'NX'))) await redis.del(key);`),
    /break another holder/,
  ],
  [
    'a forced release',
    inFunction(`const ok = await redis.set(key, '1', 'NX'); if (ok || force) await redis.del(key);`),
    /also lets it run/,
  ],
  [
    'a forced start',
    inFunction(`const ok = await redis.set(key, '1', 'NX'); if (!ok && !force) return; await redis.del(key);`),
    /also lets it run/,
  ],
  [
    'a part of the value as the token',
    releasing(`let held = await redis.get(key); held = held?.split(':')[0]; if (held === force) await redis.del(key);`),
    /not compared with a token/,
  ],
  [
    'a value whose name is hidden at the DEL',
    releasing(
      `const held = await redis.get(key); if (held?.startsWith(force)) { const held = 1; await redis.del(key); }`,
    ),
    /not compared with a token/,
  ],
  [
    'work that goes on without the lock',
    inFunction(
      `if (!(await redis.set(key, '1', 'EX', 30, 'NX'))) console.warn('busy'); await work(); await redis.del(key);`,
    ),
    /--unsafe.*now stays/,
  ],
  [
    'a lock without a TTL that a failed attempt clears',
    inFunction(
      `try { if (!(await redis.set(key, '1', 'NX'))) return; await work(); } finally { await redis.del(key); }`,
    ),
    /--unsafe.*now stays/,
  ],
  [
    'a DEL by another client than the SET',
    inFunction(`${TAKE} await work(); await other.del(key);`, 'const other = new Redis({ db: 1 });'),
    /--unsafe.*same key/,
  ],
  [
    'a DEL by another client than the GET',
    releasing(`const other = new Redis({ db: 1 }); if ((await other.get(key)) === force) await redis.del(key);`),
    /--unsafe.*same key/,
  ],
  ['a lock from an earlier call', inFunction(`if (id) { ${TAKE} } if (force) await redis.del(key);`), /earlier call/],
  [
    'a token that may throw outside its try',
    inFunction(
      `try { if (!(await redis.set(key, force.token(), 'NX'))) return; } catch { return; } await redis.del(key);`,
    ),
    /cannot reach it/,
  ],
  ['batched GETs for only some keys', BATCHED.replace('reads.get', 'if (lockKey) reads.get'), /has to be paired/],
  [
    'batched GETs of a list that is then sorted',
    BATCHED.replace('const deletes', 'lockKeys.sort(); $&'),
    /has to be paired/,
  ],
  ["another key's reply in a batch", BATCHED.replace('[index]', '[index + 1]'), /has to be paired/],
  ['a DEL of several keys', inFunction(`${TAKE} await redis.del(key, 'progress');`), /not the only argument/],
  [
    'another key of the same form',
    inFunction(`${TAKE} await redis.del(\`lock:job:\${force}\`);`),
    /may not be the one/,
  ],
  [
    'SET with GET',
    inFunction(`if (await redis.set(key, '1', 'NX', 'GET')) return; await work(); await redis.del(key);`),
    /holder/,
  ],
  [
    'breaking a lock by a flag',
    inFunction(`let held = false; if (await redis.set(key, '1', 'NX')) held = true; if (!held) await redis.del(key);`),
    /break another holder/,
  ],
  [
    'breaking a lock after the last attempt',
    inFunction(
      `for (const attempt of [1, 2]) { if (await redis.set(key, '1', 'NX')) return work(); } await redis.del(key);`,
    ),
    /break another holder/,
  ],
  [
    'a value that another function checks',
    inFunction(
      `${TAKE} await redis.del(key);`,
      'export const isSet = async (id, flag) => (await redis.get(`lock:job:${id}`)) === flag;',
    ),
    /is read at/,
  ],
  [
    'a value that a client with a prefix reads under a shorter name',
    inFunction(
      `${TAKE} await redis.del(key);`,
      "import { Redis as Other } from 'ioredis'; const locks = new Other({ keyPrefix: 'lock:' }); export const stateOf = (id) => locks.get(`job:${id}`);",
    ),
    /is read at/,
  ],
])('declines %s', ([, text, reason]) => {
  expect(reasonsFor(RULE, text as string)).toMatch(reason);
});

test.for([
  ['ioredis', `import type { Redis as Client } from 'ioredis';`, `'NX'`, 'eval(script, 1, `lock:${name}`, token)'],
  [
    'redis',
    `import type { RedisClientType as Client } from 'redis';`,
    '{ NX: true }',
    'eval(script, { keys: [`lock:${name}`], arguments: [token] })',
  ],
  [
    'upstash',
    `import type { Redis as Client } from '@upstash/redis';`,
    '{ nx: true }',
    'eval(script, [`lock:${name}`], [token])',
  ],
] as const)('gives a snippet in the spelling of %s where the token has to travel', ([client, header, nx, call]) => {
  const text = `${header}
    export const lock = (store: Client, name: string) => store.set(\`lock:\${name}\`, '1', ${nx});
    export const unlock = (store: Client, name: string) => store.del(\`lock:\${name}\`);`;
  const { declined } = rewrite(text, pathIn(client), { config: {}, rules: [RULE], unsafe: true });
  expect(declined).toMatchObject([
    { reason: expect.stringContaining('taken in lock'), snippet: expect.stringContaining(`await store.${call}`) },
  ]);
});

test('declines a lock whose value another file of the package reads', () => {
  const reader = pathIn('ioredis5', 'admin/status.ts');
  fs.mkdirSync(path.dirname(reader));
  const text = inFunction(`${TAKE} await redis.del(key);`);
  fs.writeFileSync(reader, `${HEADER}export const isBusy = async (id) => !!(await redis.get('lock:job:' + id));`);
  expect(rewrite(text, pathIn('ioredis5'), { config: {}, rules: [RULE] }).applied).toHaveLength(1);
  fs.writeFileSync(reader, `${HEADER}export const isBusy = async (id) => (await redis.get('lock:job:' + id)) === '1';`);
  expect(reasonsFor(RULE, text, { client: 'ioredis5' })).toMatch(/read at admin.status.ts:3/);
});

test('declines a node-redis 4 client that may or may not be a Cluster', () => {
  const text = `import { createClient, createCluster } from 'redis';
    const redis = process.env.NODES ? createCluster({ rootNodes: [] }) : createClient();
    export async function run() { if (await redis.set('lock:job', '1', { NX: true })) await redis.del('lock:job'); }`;
  expect(reasonsFor(RULE, text, { client: 'redis4' })).toMatch(/in one way on a Cluster/);
});

test('a release that can be forced past its comparison is given the value that was read, not the token', () => {
  const before = releasing(`const held = await redis.get(key); let isMine = held === id;
    if (force) isMine = true; if (isMine) await redis.del(key);`);
  expect(rewriteChecked(before, pathIn('ioredis'), { rules: [RULE] }).text).toContain(
    "RELEASE_LOCK, 1, key, held ?? ''",
  );
});

test('does not take the token from a `crypto` that is required after the lock may be taken', () => {
  const before = inFunction(`${TAKE} await redis.del(key);`, "await run(1);\nconst crypto = require('crypto');");
  expect(rewrite(before, pathIn('ioredis'), { config: {}, rules: [RULE] }).text).toContain('= randomUUID()');
});

test('leaves a DEL that is marked to stay', () => {
  const kept = `// redislint-ignore ${RULE} -- clears it for everyone\nif (force) await redis.del(key);`;
  const { text } = rewriteChecked(inFunction(`${TAKE}\n${kept}\nawait redis.del(key);`), pathIn('ioredis'), {
    rules: [RULE],
  });
  expect(text).toContain(`${kept}\nawait redis.eval(RELEASE_LOCK, 1, key, lockToken);`);
});

test.for([
  [
    'two locks of one form',
    `${TAKE} const other = \`lock:job:\${force}\`; if (await redis.set(other, '1', 'NX')) await redis.del(other); await redis.del(key);`,
    2,
  ],
  ['a look before the attempt', `if (await redis.get(key)) return; ${TAKE} await redis.del(key);`, 1],
  [
    'a flag that says it is held',
    `let held = false; if (force) { ${TAKE} held = true; } if (held) await redis.del(key);`,
    1,
  ],
] as const)('gives a token to %s', ([, body, count]) => {
  const { text, declined } = rewriteChecked(inFunction(body), pathIn('ioredis'), { rules: [RULE] });
  expect(declined).toEqual([]);
  expect(text.match(/= randomUUID\(\)/g)).toHaveLength(count);
});

import { rewrite } from '@redislint/codemods';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runModule } from '../../../runtime-checks/test/support/index.js';
import { emptyServer, pathIn } from '../support/index.js';

const SEED = Number(process.env.REDISLINT_SEED ?? 4);
const LOOPS = Number(process.env.REDISLINT_LOOPS ?? 100);

const CLIENTS = {
  ioredis: `import Redis from 'ioredis'; const redis = new Redis();`,
  redis: `import { createClient } from 'redis'; const redis = createClient(); await redis.connect();`,
  upstash: `import { Redis } from '@upstash/redis'; const redis = Redis.fromEnv();`,
};

/** Mostly the first choice, so that many loops are plain enough to batch. */
const mostly = (usual: string, ...others: string[]) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 2 }, { arbitrary: fc.constantFrom(...others), weight: 1 });

const header = mostly(
  'for (const id of ids) {',
  'for (const id of new Set(ids)) {',
  'for (const [, id] of ids.entries()) {',
  'for (const { id } of ids.map((id) => ({ id }))) {',
  'for (let i = 0; i < ids.length; i++) { const id = ids[i];',
  'for (const id of lazily(ids, seen)) {',
  'for (const at in ids) { const id = ids[at];',
  'while (ids.length > 0) { const id = ids.shift();',
);
const preparation = mostly(
  '',
  `if (id === 'b') continue;`,
  `if (id === 'text') break;`,
  'count++;',
  'seen.push(id);',
  `if (id === last) continue;`,
  `const size = check(id);`,
  `if (out.includes(id)) continue;`,
);
const key = mostly('`item:${id}`', `'item:a'`, '`other:${id}`', '`item:${last}`', '`item:${check(id)}`');
const command = fc
  .tuple(
    fc.constantFrom(
      'get(K)',
      'get(K)',
      'get(K)',
      'strlen(K)',
      'exists(K)',
      'incr(K)',
      'del(K)',
      'getDel(K)',
      'set(K, id + count)',
      'append(K, id)',
      `rPush('list', id)`,
      `sAdd('set', id)`,
      `lPop('list')`,
    ),
    key,
  )
  .map(([call, name]) => `await redis.${call.replace('K', () => name)}`);
const handling = fc.oneof(
  {
    arbitrary: fc.constantFrom(
      'out.push(value);',
      'out.push([id, value]);',
      'count += Number(value);',
      'table[id] = value;',
      'if (value) out.push(id);',
    ),
    weight: 4,
  },
  fc.constantFrom(
    'seen.push(value);',
    'out.push(JSON.parse(value));',
    'last = id;',
    'out.push(value.length);',
    'table[id].seen = true;',
    'if (!value) continue;',
    'if (!value) break;',
    'if (!value) return [id, out];',
    `if (!value) throw new Error(id);`,
    `if (id === 'a' && ids.length < 8) ids.push('b');`,
  ),
  command.chain((second) => fc.constantFrom(`${second};`, `out.push(${second});`, `if (value) ${second};`)),
);
const pass = fc.oneof(
  fc.array(command, { minLength: 1, maxLength: 2 }).map((commands) => commands.join(';\n') + ';'),
  {
    arbitrary: fc
      .tuple(command, fc.array(handling, { minLength: 1, maxLength: 2 }))
      .map(([first, rest]) => [`const value = ${first};`, ...rest].join('\n')),
    weight: 3,
  },
);
const aroundPass = mostly(
  'X',
  `if (id !== 'missing') {\nX\n}`,
  'try {\nX\n} catch { out.push("caught"); }',
  'for (let copy = 0; copy < 2; copy++) {\nX\n}',
);
const aroundLoop = mostly('X', 'try {\nX\n} catch (error) { seen.push(out, count, table); throw error; }');

const body = fc.tuple(aroundLoop, header, preparation, aroundPass, pass).map(([outer, start, prepare, inner, work]) => {
  return outer.replace('X', () => `${start}\n${prepare}\n${inner.replace('X', () => work)}\n}`);
});

function moduleOf(client: keyof typeof CLIENTS, loop: string) {
  const spelled =
    client === 'redis'
      ? loop.replaceAll('strlen', 'strLen')
      : loop.replace(/redis\.\w+/g, (call) => call.toLowerCase());
  return `${CLIENTS[client]}
function check(id) { if (id === 'bad') throw new Error('bad id'); return id; }
function* lazily(ids, seen) { for (const id of ids) { seen.push('next'); yield id; } }
export async function run(ids: string[], seen) {
const out = [];
const table = {};
let count = 0;
let last = 'a';
${spelled}
return { out, table, count, last };
}`;
}

const LISTS = [
  [],
  ['a', 'b', 'a', 'missing', 'b'],
  ['b', 'text', 'a'],
  ['a', 'hash', 'b'],
  ['text', 'hash'],
  ['a', 'bad', 'b'],
  ['hash', 'bad'],
  ['missing', 'hash'],
];
const SERVER_ERROR = /WRONGTYPE|not an integer/;

async function behaviourOf(text: string, client: keyof typeof CLIENTS, isReplyUsed: boolean) {
  const server = await emptyServer();
  const { exports, close } = await runModule(text, { url: server.url, client });
  const runs = [];
  for (const list of LISTS) {
    await server.redis
      .pipeline()
      .flushall()
      .mset({ 'item:a': 1, 'item:b': 2, 'item:text': 'text' })
      .hset('item:hash', 'a', 1)
      .rpush('list', 'x', 'y')
      .exec();
    const [ids, seen] = [[...list], []];
    const result = await exports
      .run(ids, seen)
      .catch(({ message }: Error) => SERVER_ERROR.exec(message)?.[0] ?? message);
    // Whatever was sent before a throw has arrived once this is answered.
    await exports.settle();
    // The rest of a batch still runs behind a failure, so only then may the data differ.
    const data =
      typeof result === 'string' && (SERVER_ERROR.test(result) || result === 'bad id')
        ? 'any'
        : await server.storedData();
    // Of two failures in a batch of writes, either may be the one that the caller gets.
    runs.push({ result: data === 'any' && !isReplyUsed ? 'failed' : result, ids, seen, data });
  }
  await close();
  return runs;
}

test.for(['ioredis', 'redis', 'upstash'] as const)(
  'a generated loop behaves the same after a safe rewrite, with %s',
  async (client) => {
    let rewritten = 0;
    const property = fc.asyncProperty(body, async (loop) => {
      const before = `${moduleOf(client, loop)}\nexport const settle = () => redis.del('nothing');`;
      const { text, applied } = rewrite(before, pathIn(client), { config: {}, rules: ['no-command-in-loop'] });
      if (applied.length === 0) return;
      rewritten++;
      const isReplyUsed = text.includes('for await');
      expect(await behaviourOf(text, client, isReplyUsed), text).toEqual(
        await behaviourOf(before, client, isReplyUsed),
      );
    });
    await fc.assert(property, { seed: SEED + client.length, numRuns: LOOPS });
    expect(rewritten).toBeGreaterThan(LOOPS / 12);
  },
);

import { describe, expect, test } from 'vitest';
import { runModule, Wire } from '../../../runtime-checks/test/support/index.js';
import { emptyServer, pathIn, rewriteChecked } from '../support/index.js';

const CLIENTS = {
  ioredis: `import Redis from 'ioredis'; const redis = new Redis({ retryStrategy: () => 1 });`,
  redis: `import { createClient } from 'redis'; const redis = createClient({ socket: { reconnectStrategy: () => 1 } });`,
};
type Client = keyof typeof CLIENTS;

/** Each is the body of a function of `ids`. Plain `fix` rewrites these, with every codemod but the connections'. */
const REWRITTEN = {
  store: "for (const id of ids) await redis.hSet(`row:${id}`, 'seen', id);",
  tag: "for (const id of ids) await redis.sAdd('tagged', id);",
  remove: 'for (const id of ids) await redis.del(`old:${id}`);',
  readTexts: 'const out = []; for (const id of ids) out.push(await redis.get(`note:${id}`)); return out;',
  readFields: "const out = []; for (const id of ids) out.push(await redis.hGet(`row:${id}`, 'name')); return out;",
  note: "await redis.set('note:a', 'new'); await redis.expire('note:a', 600);",
  push: "const length = await redis.rPush('events', 'paid'); await redis.expire('events', 600); return length;",
  count: "const count = await redis.incr('hits'); if (count === 1) await redis.expire('hits', 600); return count;",
  visit: "return redis.hIncrBy('visits', 'home', 1);",
  list: "return (await redis.keys('old:*')).sort();",
  locked:
    "if (!(await redis.set('lock:report', '1', LOCK))) return; try { return await redis.exists('tagged'); } finally { await redis.del('lock:report'); }",
};
/** A batch of these would lose or repeat data under one of the faults. */
const LEFT = {
  move: "for (const id of ids) { await redis.hSet('archive', id, 'x'); await redis.del(`old:${id}`); }",
  credit: 'for (const id of ids) await redis.incrBy(`wallet:${id}`, 5);',
  take: 'const out = []; for (const id of ids) out.push(await redis.getDel(`old:${id}`)); return out;',
};

function moduleOf(client: Client) {
  const functions = Object.entries({ ...REWRITTEN, ...LEFT }).map(
    ([name, body]) => `export async function ${name}(ids: string[]) {\n${body}\n}`,
  );
  const text = functions.join('\n').replace('LOCK', client === 'redis' ? '{ NX: true, EX: 600 }' : `'EX', 600, 'NX'`);
  const spelled = client === 'redis' ? text : text.replace(/redis\.\w+/g, (call) => call.toLowerCase());
  return `${CLIENTS[client]}\nredis.on('error', () => {});\n${client === 'redis' ? 'await redis.connect();' : ''}
export const ready = () => redis.ping();\n${spelled}\n`;
}

type Admin = Awaited<ReturnType<typeof emptyServer>>['redis'];

/** Each starts a fault, and gives what ends it. */
const FAULTS: Record<string, (admin: Admin, wire: Wire) => Promise<() => unknown>> = {
  async 'every command fails'(admin) {
    await admin.call('ACL', 'SETUSER', 'default', '-@read', '-@write');
    return () => admin.call('ACL', 'SETUSER', 'default', '+@all');
  },
  async 'the server is full'(admin) {
    await admin.config('SET', 'maxmemory', '1');
    return () => admin.config('SET', 'maxmemory', '0');
  },
  async 'the connection drops before the first reply'(_, wire) {
    let back: Promise<void> | undefined;
    void wire.after(
      () => true,
      () => void (back = wire.cut()),
    );
    return () => back;
  },
};

async function behaviourOf(text: string, client: Client, fault: string) {
  const server = await emptyServer();
  const { hostname: host, port } = new URL(server.url);
  const wire = await Wire.to({ host, port: Number(port) });
  const { exports, close } = await runModule(text, { url: wire.url, client });
  const runs: Record<string, { result: unknown; data: object }> = {};
  for (const name of Object.keys({ ...REWRITTEN, ...LEFT })) {
    await server.redis
      .pipeline()
      .flushall()
      .mset({ 'old:a': 1, 'old:b': 2, 'note:a': 'old' })
      .hset('row:b', 'name', 'Bo')
      .exec();
    await exports.ready();
    const end = await FAULTS[fault](server.redis, wire);
    const result = await exports[name](['a', 'b', 'c']).catch(() => 'failed');
    await end();
    await exports.ready();
    const stored = Object.entries(await server.storedData());
    // The TTL that the configuration gives, and a lock's token, are the allowed differences.
    const data = stored.map(([key, entry]) => [
      key,
      key === 'visits' ? { ...entry, ttl: 'any' } : key === 'lock:report' ? 'held' : entry,
    ]);
    runs[name] = { result, data: Object.fromEntries(data) };
  }
  await close();
  await wire.close();
  return runs;
}

describe.for(['ioredis', 'redis'] as const)('%s', (client) => {
  const before = moduleOf(client);
  const rewrite = () =>
    rewriteChecked(before, pathIn(client), { config: { keys: { visits: { ttl: 600 } } }, rules: RULES });
  const RULES = ['atomic-expire', 'no-command-in-loop', 'no-keys', 'require-lock-owner', 'require-ttl'];
  let after: string | undefined;

  test('plain `fix` rewrites the functions that can take a fault, and leaves the others', () => {
    const text = (after ??= rewrite().text);
    const lines = before.split('\n');
    const isKept = (name: string) => text.includes(lines[lines.findIndex((line) => line.includes(` ${name}(`)) + 1]);
    expect(Object.keys({ ...REWRITTEN, ...LEFT }).filter(isKept)).toEqual(Object.keys(LEFT));
  });

  test.for(Object.keys(FAULTS))('callers and data see the same when %s', async (fault) => {
    const [expected, got] = [
      await behaviourOf(before, client, fault),
      await behaviourOf((after ??= rewrite().text), client, fault),
    ];
    // ioredis sends a command again, so only it has no failure when the connection drops.
    const isResent = client === 'ioredis' && fault.includes('drops');
    expect(expected.store.result).toBe(isResent ? undefined : 'failed');
    if (fault.includes('drops')) {
      // What left together has all arrived: the rest of a batch, and the TTL that the original lost.
      for (const name of isResent ? ['count'] : ['store', 'tag', 'remove', 'note', 'push', 'count']) {
        expect(got[name].data, name).not.toEqual(expected[name].data);
        got[name].data = expected[name].data;
      }
    }
    expect(got).toEqual(expected);
  });
});

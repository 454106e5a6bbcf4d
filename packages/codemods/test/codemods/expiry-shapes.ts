import { describe, expect, test } from 'vitest';
import { observe, outcome, pathIn, reasonsFor, rewriteChecked } from '../support/index.js';

const inFunction = (body: string) => `import Redis from 'ioredis';
import { compute, work } from './work.js';
const redis = new Redis();
const other = new Redis(6380);
export async function run(id: string, ttl: number, ids: string[], options: { ttl: number }) {
  let key = 'item:' + id;
  ${body}
}
`;

/** The function's body after the rewrite, on one line. */
function rewritten(body: string, options = {}) {
  const { text } = rewriteChecked(inFunction(body), pathIn('ioredis'), { rules: ['atomic-expire'], ...options });
  return /'item:' \+ id;(.*)\}\n$/s.exec(text)?.[1].replace(/\s+/g, ' ').trim();
}

describe('write and EXPIRE', () => {
  test.for([
    ['const n = await redis.incr(key); await redis.expire(key, 60 * n);', /depends on the write's reply/],
    ['await redis.incr(key); ttl += 5; await redis.expire(key, ttl);', /changes between/],
    ['await redis.incr(key); options.ttl = 5; await redis.expire(key, options.ttl);', /changes between/],
    ['await redis.incrby(key, ttl++); if (ttl) await redis.expire(key, 60);', /changes between/],
    ['await redis.incr(key); await redis.expire(key, await compute());', /awaited after the write/],
    ['await redis.incr(key); const n = compute(); await redis.expire(key, n);', /not known until after/],
    ['await redis.incr(key); if (!options) return; const n = options.ttl; await redis.expire(key, n);', /not known/],
    ['if (id) { ttl = 5; await redis.incr(key); } const n = ttl; await redis.expire(key, n);', /not known/],
    ['const n = await redis.incr(key); if (n === 1) { const id = 5; await redis.expire(key, id); }', /not known/],
    ['const n = await redis.incr(key); const first = 1; if (n === first) await redis.expire(key, 60);', /not known/],
    [
      'const n = await redis.incrby(key, ttl); ttl *= 2; if (n === ttl) await redis.expire(key, 60);',
      /changes between/,
    ],
    ['const n = await redis.incrby(key, id); if (n === id) await redis.expire(key, 60);', /cannot repeat/],
    ["await redis.set(key, 'a'); await redis.expire(key, 60, () => work());", /has a callback/],
    ['await redis.incr(key); await other.expire(key, 60);', /different clients/],
    ['await redis.incr(key); try { await redis.expire(key, 60); } catch {}', /error handling/],
    ['try { await redis.incr(key); } catch { work(); } await redis.expire(key, ttl);', /error handling/],
    ['await redis.incr(key); await redis.expire(key, 60).catch(work);', /error handling/],
    ['await redis.incr(key); redis.expire(key, ttl);', /error handling/],
    ['await redis.incr(key).catch(work); await redis.expire(key, 60);', /handlers of its own/],
    ['redis.incr(key); await work(); await redis.expire(key, 60);', /not awaited/],
    ["const n = await redis.incr(key); return [n, await redis.expire(key, 60, 'NX')];", /reply is used/],
    ['if (id) { await redis.incr(key); if (ttl) return; } await redis.expire(key, 60);', /can leave/],
    ['await redis.incr(key); if (id) if (ttl) await redis.expire(key, 60);', /several conditions/],
    ['await redis.incr(key); if (compute()) await redis.expire(key, 60);', /condition that cannot move/],
    ['await redis.incr(key); if (id) await redis.expire(key, 9); else await redis.expire(key, 60);', /another TTL/],
    ['await redis.incr(key); for (const n of [60]) await redis.expire(key, n);', /does not follow every write/],
    ['await redis.incr(key); work(await redis.pttl(key)); await redis.expire(key, 60);', /PTTL on the way/],
    ['const n = await redis.incr(key); if (n % 2) await redis.expire(key, 60);', /script cannot repeat/],
    ['const n = await redis.sadd(key, ids); if (n) await redis.expire(key, 60);', /script cannot take/],
    ['await redis.pipeline().incr(key).exec(); await redis.expire(key, 60);', /pipeline or MULTI/],
    ["redis.set(key, 'a').then(() => redis.expire(key, 60));", /handlers of its own/],
    ['const all = [redis.incr(key)]; await Promise.all(all); await redis.expire(key, 60);', /not awaited/],
    ['const n = await redis?.incr(key); if (n === 1) await redis?.expire(key, 60);', /optional/],
    ["await redis?.set(key, 'a'); await redis.expire(key, 60);", /different clients/],
    ["await redis.set(key, 'a'); await redis.expire(key, (ttl, 60));", /comma operator/],
    ["await redis.set(key, 'a')\nawait redis.expire(key, 60);\n(work as () => void)();", /run on/],
    ["await redis.set(key, 'a') // why\nawait redis.expire(key, 60);\n[id].forEach(work);", /run on/],
    ['await redis.incr(key);\n// @ts-expect-error\nawait redis.expire(key, id);', /@ts-ignore/],
  ] as const)('declines %s', ([body, reason]) => {
    expect(reasonsFor('atomic-expire', inFunction(body), { unsafe: true })).toMatch(reason);
  });

  test.for([
    ["await redis.set(key, 'a'); await work(); await redis.expire(key, 60);", /can expire during it/],
    ["await Promise.all([redis.set(key, 'a'), work()]); await redis.expire(key, 60);", /can expire during it/],
    ["await redis.set(key, 'a'); work(); await redis.expire(key, 60);", /`work\(\)` may use the key/],
    ["await redis.set(key, 'a'); await redis.eval(id, 0); await redis.expire(key, 60);", /`redis.eval\(\)` may use/],
    ['await redis.watch(id); await redis.sadd(key, ids); await redis.expire(key, 60);', /WATCH/],
    ['for (const each of ids) await redis.sadd(key, each); await redis.expire(key, ttl);', /now deletes the key/],
    ['await redis.incr(key); await redis.expire(key, compute());', /no longer runs after the write/],
    ['await redis.set(key, id); JSON.parse(id); await redis.expire(key, 60);', /may throw, and the key/],
    ['await redis.set(key, id); if (ids.at(0)!.length) await redis.expire(key, 60);', /may throw/],
    ['await redis.set(key, id); if (JSON.parse(id).brief) await redis.expire(key, 60);', /may throw/],
    ['await redis.set(key, id); if (Date.now() < ttl) return; await redis.expire(key, 60);', /another result/],
    [
      'const reset = (to) => (to.ttl = 0); await redis.set(key, work(reset)); if (options.ttl) await redis.expire(key, 60);',
      /`options.ttl` is now tested before `work\(\)`/,
    ],
    ['await redis.incr(key); console.log(id); await redis.expire(key, ttl);', /before the code that follows/],
    ["await redis.incr(key); await redis.get('size'); await redis.pexpire(key, 50);", /short enough/],
    ["for (const each of ids) await redis.sadd(key, each); await redis.expire(key, 60, 'NX');", /short enough/],
    ["if (await redis.setnx('lock:' + id, 1)) { await redis.expire('lock:' + id, ttl); work(); }", /zero or less now/],
  ] as const)('needs --unsafe for %s', ([body, reason]) => {
    expect(reasonsFor('atomic-expire', inFunction(body))).toMatch(reason);
    expect(rewritten(body, { unsafe: true, config: { rules: { 'no-command-in-loop': 'off' } } })).not.toBe(body);
  });

  test.for([
    ["await redis.set(key, 'a'); void redis.expire(key, 60);", "await redis.set(key, 'a', 'EX', 60);"],
    ...[
      'let ok = id; ok ||= String(await SET);',
      'ids.at(0)?.concat(`${await SET}`);',
      'const [first = await SET] = ids;',
    ].map((skippable) =>
      ["redis.set(key, 'a')", "redis.set(key, 'a', 'EX', 60)"].map(
        (set) => `${skippable.replace('SET', set)} await redis.expire(key, 60);`,
      ),
    ),
    [
      'await redis.lpush(key, id); await redis.ltrim(key, 0, 9); await redis.expire(key, 60);',
      'await execOrThrow(redis.multi().lpush(key, id).expire(key, 60)); await redis.ltrim(key, 0, 9);',
    ],
    [
      "const reply = await redis.set(key, 'a'); if (reply === 'OK') await redis.expire(key, 60);",
      "await redis.set(key, 'a', 'EX', 60);",
    ],
    [
      'const n = await redis.incr(key); if (n === 1) await redis.expire(key, 60); else if (n > 9) work();',
      'const n = (await redis.eval(INCR_AND_EXPIRE, 1, key, 60)) as number; if (n !== 1 && n > 9) work();',
    ],
    [
      'const n = await redis.incr(key); return [n, await redis.expire(key, 60)];',
      'const n = await execOrThrow<number>(redis.multi().incr(key).expire(key, 60)); return [n, await redis.expire(key, 60)];',
    ],
    [
      "await redis.set(key, 'a'); ids.map((each) => redis.set(each, 'b')); await redis.expire(key, 60);",
      "await redis.set(key, 'a', 'EX', 60); ids.map((each) => redis.set(each, 'b')); await redis.expire(key, 60);",
    ],
    ["await redis?.set(key, 'a'); await redis?.expire(key, 60);", "await redis?.set(key, 'a', 'EX', 60);"],
    ["await redis.set(key, ('a')); await redis.expire(key, 60, 'NX');", "await redis.set(key, ('a'), 'EX', 60);"],
    [
      "switch (id) { case 'a': await redis.set(key, 'a'); break; } await redis.expire(key, 60);",
      "switch (id) { case 'a': await redis.set(key, 'a', 'EX', 60); break; } await redis.expire(key, 60);",
    ],
    [
      "const n = await redis.setnx(key, 'a'); if (n) { await redis.expire(key, 60); } else { work(); }",
      "const n = await redis.set(key, 'a', 'EX', 60, 'NX'); if (!n) { work(); }",
    ],
    [
      "if ((await redis.setnx(key, 'a')) === 1) await redis.expire(key, 60); else work();",
      "if ((await redis.set(key, 'a', 'EX', 60, 'NX')) !== 'OK') work();",
    ],
    [
      "await redis.set(key, (\nid ? 'a' : 'b' // (either)\n)); await redis.expire(key, 60);",
      "await redis.set(key, ( id ? 'a' : 'b' // (either) ), 'EX', 60);",
    ],
    [
      'const n = await redis?.incr(key); await redis?.expire(key, 60); return n;',
      'const n = await (redis ? execOrThrow<number>(redis.multi().incr(key).expire(key, 60)) : undefined); return n;',
    ],
    [
      "await redis.set(key, 'a'); await redis.set(key + ':tag', 'b'); await redis.expire(key, 60);",
      "await redis.set(key, 'a', 'EX', 60); await redis.set(key + ':tag', 'b');",
    ],
    [
      "await redis.set(key, 'a'); await redis.set(key + id, 'b'); await redis.expire(key, 60);",
      "await redis.set(key, 'a', 'EX', 60); await redis.set(key + id, 'b'); await redis.expire(key, 60);",
    ],
  ])('rewrites %s', ([before, after]) => {
    expect(rewritten(before)).toBe(after);
  });

  test('the EXPIRE stays behind other work, which may write the key anew', () => {
    expect(rewritten("await redis.set(key, 'a'); await work(); await redis.expire(key, 60);", { unsafe: true })).toBe(
      "await redis.set(key, 'a', 'EX', 60); await work(); await redis.expire(key, 60);",
    );
  });

  test('a semicolon that guards the next line stays there', () => {
    const text = `import Redis from 'ioredis'
const redis = new Redis()
export async function run(key, a, b) {
  await redis.set(key, a)
  await redis.expire(key, 60)
  ;[a, b] = [b, a]
}
`;
    expect(rewriteChecked(text, pathIn('ioredis', 'module.js')).text).toContain("a, 'EX', 60)\n  ;[a, b]");
  });

  test('a directive on both lines stays once, above the `await`', () => {
    const [directive, key] = ['// eslint-disable-next-line no-await-in-loop', `'${'long:'.repeat(9)}' + id`];
    const body = `${directive}\n await redis.incr(${key});\n ${directive}\n await redis.expire(${key}, 60);`;
    expect(rewritten(body)).toBe(
      `${directive} await execOrThrow( redis .multi() .incr(${key}) .expire(${key}, 60), );`,
    );
  });

  test('Upstash writes that leave in one pipeline keep their order', () => {
    const text = `import { Redis } from '@upstash/redis';
const redis = Redis.fromEnv();
export async function log(key: string, lines: string[]) {
  await Promise.all(lines.map((line) => redis.rpush(key, line)));
  await redis.expire(key, 60);
}
`;
    expect(reasonsFor('atomic-expire', text, { client: 'upstash' })).toMatch(/--unsafe.*can overtake/);
  });

  test('a SET and its EXPIRE in a loop become one SET, and then a batch', () => {
    const body = "for (const each of ids) {\n await redis.set(each, 'a');\n await redis.expire(each, 60);\n }";
    expect(rewriteChecked(inFunction(body), pathIn('ioredis')).applied.map(({ description }) => description)).toEqual([
      'Send SET and EXPIRE as one SET',
      'Send the items in batches',
    ]);
  });

  test('the allowed difference: in a MULTI of node-redis, a missing TTL fails before the write', async () => {
    const text = `import { createClient } from 'redis';
const redis = await createClient().connect();
export async function count(ttl?: number) {
  await redis.incr('hits');
  await redis.expire('hits', ttl!);
}
`;
    const run = (module: string) => observe(module, 'redis', ({ count }) => outcome(count()));
    const [before, after] = [await run(text), await run(rewriteChecked(text, pathIn('redis')).text)];
    expect(before).toMatchObject({ results: { error: expect.any(String) }, data: { hits: { ttl: 'never' } } });
    expect(after).toEqual({ results: before.results, data: {} });
  });

  test('the allowed difference: in a MULTI, the EXPIRE behind a write that fails still runs', async () => {
    const text = `import Redis from 'ioredis';
const redis = new Redis();
export async function add() {
  await redis.sadd('text', 'a');
  await redis.expire('text', 60);
}
`;
    const run = (module: string) =>
      observe(module, 'ioredis', async ({ add }, redis) => (await redis.set('text', 'a'), outcome(add())));
    const [before, after] = [await run(text), await run(rewriteChecked(text, pathIn('ioredis')).text)];
    expect(before.results).toEqual({ error: expect.stringMatching(/^WRONGTYPE/) });
    expect(after.results).toEqual(before.results);
    expect([before.data.text.ttl, after.data.text.ttl]).toEqual(['never', 60]);
  });
});

describe('TTL', () => {
  const config = { keys: { 'item:*': { ttl: '1m' } } };

  test.for([
    ["await redis.set('page:' + id, 'a');", /no TTL is known for `page:\*`/],
    ["return redis.pipeline().setnx(key, 'a').exec();", /options and its reply/],
    ["return redis.pipeline().sadd(key, 'a').exec();", /shift the replies/],
    ["await redis.sadd('item:' + Date.now(), 'a');", /computed twice/],
    ["await redis.sadd('item:' + compute(), 'a');", /computed twice/],
    ["await redis.rpush('item:' + ttl, ttl++);", /computed twice/],
  ] as const)('declines %s', ([body, reason]) => {
    expect(reasonsFor('require-ttl', inFunction(body), { config, unsafe: true })).toMatch(reason);
  });

  test.for([
    [{ '*': { ttl: 60 } }, /also matches keys that are meant to last/],
    [{ 'item:*': { ttl: 60 }, 'item:settings': { ttl: 'never' } }, /can be `item:settings`/],
  ] as const)('needs --unsafe under %j', ([keys, reason]) => {
    const text = inFunction("await redis.set(key, 'a');");
    expect(reasonsFor('require-ttl', text, { config: { keys } })).toMatch(reason);
    expect(rewriteChecked(text, pathIn('ioredis'), { config: { keys }, unsafe: true }).text).toContain(
      "'a', 'EX', 60)",
    );
  });

  test.for([
    [
      "let won = await redis.setnx(key, 'a'); won ||= compute(); return won === 1;",
      '.then((status) => Number(status !== null))',
    ],
    ["const won: number = await redis.setnx(key, 'a'); if (won) work();", '.then((status) => Number(status !== null))'],
    ["const won = await redis.setnx(key, 'a'); if (!won) work(); return won !== 0;", 'return won !== null'],
    ["await redis.set(key, ( 'a' ) /* ) */, 'NX');", "( 'a' ), 'EX', 60 /* ) */, 'NX')"],
    ['await redis.multi().sadd(key, 1).sadd(key, 2).exec();', '.sadd(key, 1).sadd(key, 2).expire(key, 60).exec()'],
    ['await Promise.all([redis.incr(key), redis.incr(key)]);', '[redis.incr(key), execOrThrow'],
    [
      'const p = redis.multi(); p.incr(key); if (id) p.incr(key); await p.exec();',
      'p.incr(key).expire(key, 60); if (id) p.incr(key).expire(key, 60);',
    ],
    ["await redis.sadd(keyOf(id), 'a'); function keyOf(name) { return 'item:' + name; }", '.expire(keyOf(id), 60)'],
  ])('rewrites %s', ([body, expected]) => {
    expect(rewriteChecked(inFunction(body), pathIn('ioredis'), { config }).text).toContain(expected);
  });

  test('where the version is unknown, node-redis gets the spelling that every version reads', () => {
    const text =
      "import { createClient } from 'redis';\nconst redis = createClient();\nexport const save = (id) => redis.set('item:' + id, 'a');\n";
    expect(rewriteChecked(text, '/project/module.js', { config }).text).toContain("'a', { EX: 60 })");
  });
});

describe('KEYS', () => {
  test.for([
    ["await redis.pipeline().keys('a*').exec();", /pipeline or MULTI/],
    ["await redis.keysBuffer('a*');", /buffers/],
    ["await redis.keys(Buffer.from('a*'));", /pattern is a buffer/],
    ["redis.keys('a*', () => work());", /callback/],
    ["const keys = redis.keys('a*'); redis.quit(); return keys;", /closed before/],
    ["try { return redis.keys('a*'); } finally { redis.quit(); }", /closed before/],
    ["redis?.keys('a*').then(work);", /optional chain/],
    ["await redis /* the cache */.keys('a*');", /comment would be lost/],
  ] as const)('declines %s', ([body, reason]) => {
    expect(reasonsFor('no-keys', inFunction(body), { unsafe: true })).toMatch(reason);
  });

  test.for(['redis4', 'redis5', 'redis'] as const)(
    'the form for an unknown version of node-redis runs on %s',
    async (client) => {
      const text = `import { createClient } from 'redis';
const redis = createClient();
await redis.connect();
export const list = async (pattern) => (await redis.keys(pattern)).sort();
`;
      const after = rewriteChecked(text, '/project/module.js', { rules: ['no-keys'] }).text;
      const { results } = await observe(after, client, async ({ list }, redis) => {
        await redis.mset('ab', 1, 'ac', 1, 'b', 1);
        return [await list('a*'), await list(''), await list(undefined).catch((error: Error) => error.name)];
      });
      expect(after).not.toContain('.keys(');
      expect(results).toEqual([['ab', 'ac'], [], 'TypeError']);
    },
  );

  test('a key that SCAN returns twice is listed once', async () => {
    const text =
      "import Redis from 'ioredis';\nexport const redis = new Redis();\nexport const list = () => redis.keys('kept:*');\n";
    const kept = Array.from({ length: 1500 }, (_, index) => `kept:${index}`);
    const { results } = await observe(rewriteChecked(text, pathIn('ioredis')).text, 'ioredis', async (code, redis) => {
      await redis.mset(kept.flatMap((key) => [key, 1]));
      // Starting over once repeats a page, as a table that shrinks during a scan does.
      const scan = code.redis.scan.bind(code.redis);
      let pages = 0;
      code.redis.scan = (cursor: string, ...rest: unknown[]) => scan(++pages === 2 ? '0' : cursor, ...rest);
      const keys = await code.list();
      await redis.flushall();
      return keys.sort();
    });
    expect(results).toEqual(kept.sort());
  });
});

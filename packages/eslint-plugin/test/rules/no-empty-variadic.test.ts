import { fileWith, finds, io, nr, suggests, testRule, up } from '../rule-tester.js';

const fn = (body: string) => `export async function f(ids: string[]) { ${body} }`;
const found = (rest: string) => io(fn(`const keys = await redis.smembers('a'); ${rest}`));
const guarded = (code: string, statement: string, list: string) =>
  suggests('canBeEmpty', code, [statement, `if (${list}.length > 0) ${statement}`]);
const canBeEmpty = (code: string) => finds('canBeEmpty', code);

testRule('no-empty-variadic', {
  valid: [
    {
      name: 'a tested list less its gaps',
      code: found('if (!keys.length) return; await redis.del(keys.map(idOf).filter(Boolean));'),
    },
    found('const [first] = keys; if (!first) return; await redis.del(keys);'),
    found('switch (keys.length) { case 0: return; default: await redis.del(keys); }'),
    io("export const save = (user) => redis.hset('a', Object.fromEntries(Object.entries(user).map(asText)));"),
    io(fn("await redis.del(['a', ids[0]].filter(Boolean));")),
    found('if (keys.length > 0) await redis.del(keys);'),
    found('if (!keys?.length) return; await redis.del(...keys.map(prefixed));'),
    found('return keys.length ? redis.mget(keys) : [];'),
    found('keys.length && (await redis.del(keys));'),
    found('const none = keys.length === 0; if (none) return; await redis.del(keys);'),
    found('if (isEmpty(keys)) return; await redis.del(keys);'),
    found('assert(keys.length > 0); await redis.del(keys);'),
    found('if (keys.length === 0) return; await retry(() => redis.del(keys));'),
    found("await redis.del('a', ...keys);"),
    found("await redis.del([...keys, 'a']);"),
    found("keys.push('a'); await redis.del(keys);"),
    found('for (let i = 0; i < keys.length; i += 9) await redis.del(keys.slice(i, i + 9));'),
    found('while (keys.length > 0) await redis.del(keys.splice(0, 9));'),
    found('for (const part of chunk(keys, 9)) await redis.del(...part);'),
    found('for (const key of keys) await redis.del(key);'),
    found('if (keys.length > 5) await redis.del(keys.slice(5));'),
    io(fn('const unique = new Set(ids); if (unique.size === 0) return; await redis.mget([...unique]);')),
    io(
      fn('if (ids.length === 0) return; const keys = []; for (const id of ids) keys.push(id); await redis.del(keys);'),
    ),
    io(fn("const keys = []; keys.push('a'); if (more) keys.push('b'); await redis.del(keys);")),
    io(
      fn(
        'const keys = []; let any = false; for (const id of ids) if (id) { keys.push(id); any = true; } if (any) await redis.del(keys);',
      ),
    ),
    io(fn('await redis.del(ids);')),
    io(fn("await redis.del(['a', 'b'].map(prefixed));")),
    io(fn('await redis.del(await keyOf(ids)); await redis.del(name.slice(4));')),
    io("const KINDS = ['a', 'b']; export const f = () => redis.mget(KINDS.map(prefixed));"),
    io('export const f = (...ids: string[]) => redis.del(ids.map(prefixed));'),
    io('export const f = (ids: [string, ...string[]]) => redis.del(ids.map(prefixed));'),
    io(`const drop = (all: string[]) => redis.del(all.map(prefixed)); ${fn('if (ids.length) await drop(ids);')}`),
    {
      code: nr('for await (const key of redis.scanIterator()) await redis.del(key);'),
      filename: fileWith({ redis: '^4.0.0' }),
    },
    io(fn("await redis.pfadd('a', ...ids.filter(Boolean));")),
    up(fn('await redis.del(ids.filter(Boolean));')),
    found('const { length } = keys; if (length === 0) return; await redis.del(keys);'),
    found('if (keys.length >= 100) await redis.del(keys);'),
    io(fn("if (!(await redis.scard('a'))) return; const keys = await redis.smembers('a'); await redis.del(keys);")),
    io(fn("const all = await redis.hgetall('a'); if (Object.keys(all).length > 0) await redis.del(Object.keys(all));")),
    io('export const save = (a) => redis.mset({ a });'),
    {
      name: 'a fixed choice among constants',
      code: io(
        "const ALL = ['a', 'b']; const SECRET = ['a']; export const f = () => redis.mget(ALL.filter((name) => SECRET.includes(name)));",
      ),
    },
    {
      name: 'a chunk less its gaps',
      code: io(
        'for (let i = 0; i < rows.length; i += 9) { const ids = rows.slice(i, i + 9).map(idOf).filter((id) => id != null); await redis.del(...ids); }',
      ),
    },
    {
      name: 'the caller tests what it gives a wrapper',
      code: io(
        "const drop = (keys) => redis.del(...keys); const found = await redis.smembers('a'); if (found.length) await drop(found);",
      ),
    },
    {
      name: 'the wrapper tests what it is given',
      code: io("const drop = (keys) => keys.length && redis.del(...keys); await drop(await redis.smembers('a'));"),
    },
  ],
  invalid: [
    finds('canBeEmpty', io(fn('await redis.del(ids.filter(Boolean));')), { name: 'an untested list less its gaps' }),
    finds('canBeEmpty', io("const drop = (keys) => redis.del(...keys); await drop(await redis.smembers('a'));"), {
      name: 'a reply that is given to a wrapper',
    }),
    finds('canBeEmpty', io('export const save = (entries) => redis.mset(entries);'), {
      settings: { redis: { preset: 'strict' } },
    }),
    guarded(
      found("if (keys.length > 1000) throw new Error('many'); await redis.del(keys);"),
      'await redis.del',
      'keys',
    ),
    guarded(found("if (!(await redis.scard('b'))) return; await redis.del(keys);"), 'await redis.del', 'keys'),
    guarded(io(fn("const keys = await redis.spop('a', 5); await redis.del(keys);")), 'await redis.del', 'keys'),
    canBeEmpty(io(fn("const all = await redis.hgetall('a'); await redis.del(Object.keys(all));"))),
    finds('canBeEmpty', io("export const drop = (fields) => redis.hdel('a', ...Object.keys(fields));"), {
      settings: { redis: { preset: 'strict' } },
    }),
    // An iterator and a Set have no length for a suggestion to test.
    canBeEmpty(io('export async function f(byKey) { const keys = byKey.keys(); await redis.del(...keys); }')),
    canBeEmpty(found('await drop(new Set(keys)); async function drop(all) { await redis.del(...all); }')),
    guarded(found('await redis.del(...keys);'), 'await redis.del', 'keys'),
    guarded(found('if (keys) { await redis.unlink(keys.map(prefixed)); }'), 'await redis.unlink', 'keys'),
    guarded(found('const batch = redis.multi(); batch.srem("b", keys);'), 'batch.srem', 'keys'),
    guarded(
      io(fn("if (!ids.length) return; const live = ids.filter(isLive); await redis.sadd('a', live);")),
      'await redis.sadd',
      'live',
    ),
    guarded(
      io(fn('const keys = []; for (const id of ids) if (id) keys.push(id); await redis.del(keys);')),
      'await redis.del',
      'keys',
    ),
    guarded(io('const [next, keys] = await redis.scan(at); await redis.del(keys);'), 'await redis.del', 'keys'),
    guarded(io("redis.scanStream().on('data', (keys) => { redis.unlink(keys); });"), 'redis.unlink', 'keys'),
    guarded(nr('for await (const keys of redis.scanIterator()) { await redis.del(keys); }'), 'await redis.del', 'keys'),
    guarded(nr('const page = await redis.scan(at); await redis.del(page.keys);'), 'await redis.del', 'page.keys'),
    guarded(
      up(fn("const rows = await loadRows(); await redis.sadd('a', ...rows.map(idOf));")),
      'await redis.sadd',
      'rows',
    ),
    guarded(io("const keys = await redis.keys('a:*'); await redis.del(keys);"), 'await redis.del', 'keys'),
    {
      ...guarded(io(fn('await redis.del(ids);')), 'await redis.del', 'ids'),
      settings: { redis: { preset: 'strict' } },
    },
    suggests('canBeEmpty', nr(fn('return redis.mGet(ids.map(prefixed));')), [
      'redis.mGet(ids.map(prefixed))',
      'ids.length > 0 ? redis.mGet(ids.map(prefixed)) : []',
    ]),
    suggests('canBeEmpty', found('return 1 + await redis.del(keys);'), [
      'await redis.del(keys)',
      '(keys.length > 0 ? await redis.del(keys) : 0)',
    ]),
    canBeEmpty(found('if (wanted) await redis.del(keys); else skip();')),
    canBeEmpty(found("await redis.multi().incr('n').del(keys).exec();")),
    canBeEmpty(io(fn("await redis.del(await redis.keys('a:*'));"))),
    canBeEmpty(io(fn("await redis.xack('s', 'g', ...ids.filter(isDone));"))),
    canBeEmpty(io(fn("await redis.hset('a', Object.fromEntries(ids.map(pair)));"))),
    canBeEmpty(io(fn("await redis.sadd('a', ...new Set(ids));"))),
    canBeEmpty(io("redis.keys('a:*').then((keys) => redis.del(keys));")),
    guarded(
      io(fn('let keys = []; for await (const page of pages) keys = keys.concat(page); await redis.del(keys);')),
      'await redis.del',
      'keys',
    ),
    canBeEmpty(io(fn('const keys = await findKeys(); await redis.del(keys);'))),
  ],
});

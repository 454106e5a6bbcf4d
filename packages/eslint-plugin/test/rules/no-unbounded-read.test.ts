import { finds, io, nr, suggests, testRule, up } from '../rule-tester.js';

const fetchesAll = (code: string) => finds('fetchesAll', code);
const fixed = (wrap: typeof io, code: string, output: string) =>
  finds('fetchesAll', wrap(code), { output: wrap(output) });

testRule('no-unbounded-read', {
  valid: [
    io("const all = await redis.smembers('a'); all.length = 0;"),
    io("const [first, ...rest] = await redis.lrange('a', 0, -1);"),
    io("use((await redis.smembers('a')).some((each) => each.startsWith(id)));"),
    io('export const name = async (id) => (await redis.hgetall(`user:${id}`)).name;'),
    io("use(await redis.smembers('a'));"),
    io("await redis.smembers('a');"),
    io("const all = await redis.smembers('a'); if (all.length > 0) use(all);"),
    io("const all = await redis.smembers('a'); use(all.length, all.includes(id));"),
    io("const all = await redis.smembers('a'); use(ids.filter((id) => all.includes(id)));"),
    io("const all = new Set(await redis.smembers('a')); for (const id of ids) use(all.has(id));"),
    io("const all = await redis.smembers('a'); for (let i = 0; i < all.length; i++) use(all[i]);"),
    io("use((await redis.smembers('a')).filter(isLive).length);"),
    io("export const all = await redis.smembers('a'); use(all.length);"),
    io("const user = await redis.hgetall('a'); use(user.name, user.mail);"),
    io("const { name, ...rest } = await redis.hgetall('a');"),
    io("const user = await redis.hgetall('a'); user.seen = '1';"),
    io("const user = await redis.hgetall('a'); if (Object.keys(user).length > 0) use(user);"),
    io("const rates = await redis.hgetall('a'); for (const code of codes) use(rates[code]);"),
    io("use(Object.values(await redis.hgetall('a')).includes(id));"),
    io("use((await redis.lrange('a', 0, 9)).length);"),
    io("use((await redis.lrange('a', 0, -1)).slice(1));"),
    io("use((await redis.zrangebyscore('a', 0, 9, 'LIMIT', 0, 5)).length);"),
    io("use((await redis.xrange('a', '-', '+', 'COUNT', 1))[0]);"),
    io("use(redis.pipeline().smembers('a').length);"),
    nr("use((await redis.zRangeWithScores('a', 0, -1)).map(show));"),
    nr("(await redis.zRange('a', 0, -1, { BY: 'SCORE' })).length;"),
    io("(await redis.zrange('a', 0, -1, 'BYSCORE')).length;"),
    {
      name: 'the caller uses all that a wrapper gives',
      code: io("const all = (id) => redis.smembers(id); use(await all('a'));"),
    },
    {
      name: 'the wrapper filters the reply',
      code: io("const live = async (id) => (await redis.smembers(id)).filter(isLive); use((await live('a')).length);"),
    },
  ],
  invalid: [
    finds('fetchesAll', io("const all = async (id) => await redis.smembers(id); use((await all('a')).length);"), {
      name: "a wrapper's whole set for its size",
    }),
    finds('fetchesAll', io("redis.eval(\"return #redis.call('SMEMBERS', KEYS[1])\", 1, 'a');"), {
      name: 'a whole set for its size in Lua',
    }),
    fixed(
      io,
      'export const count = async (id) => Object.keys(await redis.hgetall(`cart:${id}`)).length;',
      'export const count = async (id) => await redis.hlen(`cart:${id}`);',
    ),
    fetchesAll(io("(await redis.zrevrange('a', 0, -1)).findIndex((member) => member === id);")),
    fetchesAll(nr("(await redis.zRangeWithScores('a', 0, -1)).findIndex((entry) => entry.value === id);")),
    fetchesAll(nr("(await redis.zRange('a', 0, -1, { REV: true })).slice(0, 10);")),
    // No rewrite keeps the value of these.
    fetchesAll(io("use((await redis.zrange('a', 0, -1, 'WITHSCORES')).length);")),
    fetchesAll(io("use((await redis.zrangebyscore('a', 0, ...rest)).length);")),
    fetchesAll(io("use((await redis['smembers']('a')).length);")),
    fetchesAll(io("use((await new Redis({ stringNumbers: true }).smembers('a')).length);")),
    finds('fetchesAll', io('export const name = (id) => redis.hgetall(`user:${id}`).then((user) => user.name);'), {
      settings: { redis: { preset: 'strict' } },
    }),
    fixed(io, "use((await redis.smembers('a')).length);", "use(await redis.scard('a'));"),
    fixed(io, "use((await redis.hkeys('a')).length.toFixed());", "use((await redis.hlen('a')).toFixed());"),
    fixed(io, "use(Object.keys(await redis.hgetall('a')).length > 5);", "use((await redis.hlen('a')) > 5);"),
    fixed(
      io,
      "use((await redis.zrangebyscore('a', now, '+inf')).length);",
      "use(await redis.zcount('a', now, '+inf'));",
    ),
    fixed(
      nr,
      "const n = await redis.lRange('a', 0, -1); use(n.length, n.length);",
      "const n = await redis.lLen('a'); use(n, n);",
    ),
    fixed(nr, "use((await redis.ZRANGE('a', 0, -1)).length);", "use(await redis.ZCARD('a'));"),
    fixed(up, "use((await redis.smembers<string[]>('a')).length);", "use(await redis.scard('a'));"),
    fetchesAll(io("const all: string[] = await redis.smembers('a'); use(all.length);")),
    fetchesAll(io("const all = await redis.smembers('a'); if (all) use(all.length);")),
    fetchesAll(io("redis.smembers('a').then((all) => use(all.length));")),
    fetchesAll(io("const [all] = await Promise.all([redis.xrange('a', '-', '+'), other()]); use(all.length);")),
    fetchesAll(io("use(new Set(await redis.smembers('a')).has(id));")),
    fetchesAll(io("use((await redis.zrevrange('a', 0, -1)).indexOf(id) + 1);")),
    fetchesAll(io("use((await redis.lrange('a', 0, -1)).slice(0, 10));")),
    fetchesAll(io("const all = await redis.lrange('a', 0, -1); use(all[all.length - 1]);")),
    fetchesAll(io("const all = await redis.smembers('a'); const id = next(); use(all.includes(id));")),
    fetchesAll(up("const all = (await redis.hgetall('a')) ?? {}; use(all[id]);")),
    suggests('fetchesAll', nr("if (!(await redis.sMembers('a')).includes(id)) deny();"), [
      "(await redis.sMembers('a')).includes(id)",
      "(await redis.sIsMember('a', id))",
    ]),
    suggests('fetchesAll', io("use((await redis.hgetall('a')).name || 'none');"), [
      "(await redis.hgetall('a')).name",
      "((await redis.hget('a', 'name')) ?? undefined)",
    ]),
    suggests('fetchesAll', io("const { name: label } = await redis.hgetall('a');"), [
      "{ name: label } = await redis.hgetall('a')",
      "label = (await redis.hget('a', 'name')) ?? undefined",
    ]),
    suggests(
      'fetchesAll',
      io("const all = await redis.hgetall('a'); use(id in all);"),
      ["await redis.hgetall('a')", "Boolean(await redis.hexists('a', id))"],
      ['id in all', 'all'],
    ),
    fetchesAll(io("use((await redis.smembers('a')).some((each) => each === id));")),
    fetchesAll(io("const [lowest] = await redis.zrange('a', 0, -1);")),
    fetchesAll(io("const { length } = await redis.hkeys('a');")),
    fetchesAll(io("const all = await redis.hgetall('a'); use(all.hasOwnProperty(id) ? all[id] : null);")),
  ],
});

import { fileWith, finds, io, nr, suggests, testRule, up } from '../rule-tester.js';

const four = { filename: fileWith({ redis: '^4.7.0' }) };
const fn = (body: string) => `export async function f(id) { ${body} }`;
const hash = (rest: string) => fn(`const user = await redis.hgetall(id); ${rest}`);
const list = (rest: string) => fn(`const ids = await redis.smembers(id); ${rest}`);
const stored = (rest: string) => fn(`const raw = await redis.get<string>(id); ${rest}`);

testRule('no-misread-reply', {
  valid: [
    io(hash('if (!user) return null; const { name } = user; if (!name) return null; return name;')),
    io(hash('if (user) for (const [name, value] of Object.entries(user)) use(name, value);')),
    io(fn('const user = await redis.hgetall(id).catch(() => null); if (!user) return retry(); return user;')),
    io(list('if (!ids) return null; return ids.map(Number);')),
    io(hash('return user?.id ? user : null;')),
    io(hash('return user && user.id ? user : null;')),
    io(hash('if (!user) return false; return user.token === id;')),
    io(fn('let reply = await redis.hgetall(id); use(reply); reply = await redis.get(id); if (!reply) miss();')),
    io(hash('if (Object.keys(user).length === 0) return null; return user;')),
    io(hash('if (!user || !Object.keys(user).length) return null; return user;')),
    io(hash('if (!user || !user.id) return null; return user;')),
    io(hash('if (user && user.role === "admin") allow();')),
    io(hash('if (!user || isEmpty(user)) return null; return user;')),
    io(hash('return user ?? {};')),
    io(hash('if (!user) return {}; return user;')),
    io(fn('if (!(await redis.exists(id))) return; const user = await redis.hgetall(id); if (user) use(user);')),
    up(hash('if (!user) return null; return Object.keys(user);')),
    up(hash('return Object.keys(user ?? {});')),
    { code: nr(hash('if (!user) return null; return user;')), filename: fileWith({ redis: '^3.0.0' }) },
    io(list('if (!ids || ids.length === 0) return null; return ids;')),
    io(list('if (!ids) return []; return ids;')),
    io(list('if (ids) use(ids);')),
    io(fn('if (await redis.exists(id)) use();')),
    io(fn('const pending = redis.get(id); if (pending) await pending;')),
    io(fn('return cached ?? redis.get(id);')),
    io(fn('return redis?.get(id) ?? null;')),
    io(fn('return id && redis.get(id);')),
    io('let pending; export function f() { if (!pending) pending = redis.get("a"); return pending; }'),
    io(fn('return Promise.all(ids.map((id) => redis.exists(id)));')),
    io(fn('return await Bluebird.resolve(ids).filter((id) => redis.exists(id));')),
    io(stored('return JSON.parse(raw);')),
    up(stored("return typeof raw === 'string' ? JSON.parse(raw) : raw;")),
    up(stored('try { return JSON.parse(raw); } catch { return raw; }')),
    up(stored('return JSON.parse(decrypt(raw));')),
    `import { Redis } from '@upstash/redis'; const redis = new Redis({ automaticDeserialization: false }); ${stored('return JSON.parse(raw);')}`,
    io(fn('return (await redis.sismember(id, id)) === 1;')),
    io(fn('const had = await redis.sismember(id, id); return had === 1 || had === true;')),
    io(fn('return (await redis.get(id)) == undefined;')),
    io(fn('const raw = await redis.get(id); return raw === null || raw === undefined;')),
    io(fn('let raw; if (id) raw = await redis.get(id); return raw === undefined;')),
    { code: nr(fn('return (await redis.sIsMember(id, id)) === true;')), ...four },
    { code: nr(fn('return (await redis.sIsMember(id, id)) === true;')), filename: fileWith({ redis: '>=4' }) },
    up(fn('return (await redis.get(id)) === 1;')),
    nr(fn('const [count] = await redis.multi().incr(id).exec(); return count > 5;')),
    io(fn('const [[, count]] = await redis.multi().incr(id).exec(); return count > 5;')),
    io(`const has = (key) => redis.exists(key); ${fn('if (await has(id)) return;')}`),
    {
      name: 'a wrapper that gives null on a failure',
      code: io(
        "async function load(key) { try { return await redis.hgetall(key); } catch { return null; } } if (!(await load('a'))) retry();",
      ),
    },
    {
      name: 'a position that is compared with null',
      code: io("const at = await redis.lpos('a', id); if (at === null || at === -1) miss();"),
    },
    { name: 'a text that is converted first', code: io("use(Number(await redis.get('a')) + 1);") },
    {
      name: 'a claim whose loss is the duplicate',
      code: io("const won = await redis.setnx('a', 1); const duplicate = !won; if (!duplicate) work();"),
    },
    {
      name: 'a claim that is only named carelessly',
      code: io("async function f() { const dedupe = await redis.setnx('a', 1); if (!dedupe) return; work(); }"),
    },
    {
      name: 'a first hit that needs no more work',
      code: io("async function f() { const first = await redis.setnx('a', 1); if (first) return; work(); }"),
    },
    {
      name: 'a callback that leaves on an error',
      code: io("redis.mget('a', (error, values) => { if (error) return done(error); use(values[0]); });"),
    },
    {
      name: 'a callback that reads in its other branch',
      code: io("redis.mget('a', (error, values) => { if (error) done(error); else use(values[0]); });"),
    },
    { name: 'pages that are spread', code: nr('for await (const keys of redis.scanIterator()) all.push(...keys);') },
    {
      name: 'pages that are collected as pages',
      code: nr('for await (const page of redis.scanIterator()) all.push(page);'),
    },
    {
      name: 'single keys in the version that gives them',
      code: nr('for await (const key of redis.scanIterator()) all.push(key);'),
      ...{ filename: fileWith({ redis: '^4.7.0' }) },
    },
    {
      name: 'a list in a batch is no pair',
      code: nr("const [[first]] = await redis.multi().lRange('a', 0, 1).exec(); use(first);"),
    },
    {
      name: 'a code that is converted',
      code: up('const otp = await redis.get<string>(`otp:${id}`); use(String(otp) === typed);'),
    },
    {
      name: 'a flat hash is never null',
      code: "import { Redis } from '@upstash/redis'; use(Object.keys(await new Redis({ automaticDeserialization: false }).hgetall('a')));",
    },
  ],
  invalid: [
    {
      name: 'an error is expected before each value',
      code: up(fn('return (await redis.pipeline().get(id).exec()).map(([error, value]) => value);')),
      errors: [{ messageId: 'valueAsPair' }],
    },
    finds('alwaysTruthy', io("const load = (key) => redis.hgetall(key); if (!(await load('a'))) retry();"), {
      name: 'an empty hash through a wrapper',
    }),
    finds('position', io("const at = await redis.lpos('a', id); if (at == -1) miss();"), {
      name: 'LPOS taken for indexOf',
    }),
    finds('position', io("const rank = await redis.zrevrank('a', id); use(rank ? rank + 1 : null);"), {
      name: 'rank 0 taken for a miss',
    }),
    finds('textInSum', io("const n = await redis.get('a'); use((n ?? 0) + 1);"), { name: 'a number added to text' }),
    finds(
      'invertedClaim',
      io("const ok = await redis.setnx('a', 1); const isDuplicate = ok === 1; if (!isDuplicate) work();"),
      { name: 'a won claim taken for a duplicate' },
    ),
    finds(
      'invertedClaim',
      io("async function f() { const alreadySent = await redis.set('a', 1, 'NX'); if (alreadySent) return; work(); }"),
      { name: 'the winner leaves' },
    ),
    finds('afterError', io("redis.mget('a', (error, values) => { if (error) done(error); use(values[0]); });"), {
      name: 'no return after the error',
    }),
    finds('pageAsKey', nr('for await (const key of redis.scanIterator()) all.push(key);'), {
      name: 'a page collected as a key',
    }),
    finds('pageAsKey', io('for await (const each of redis.scanStream()) use(await redis.get(each));'), {
      name: 'a page given to GET',
    }),
    finds('keyAsPage', nr('for await (const keys of redis.scanIterator()) all.push(...keys);'), {
      name: 'a key spread as a page',
      ...{ filename: fileWith({ redis: '^4.7.0' }) },
    }),
    finds('pairAsValue', io("const [won] = await redis.multi().set('a', 1, 'NX').exec(); use(won === 'OK');"), {
      name: 'a pair compared with a status',
    }),
    finds(
      'valueAsPair',
      nr("const results = await redis.multi().incr('a').expire('a', 9).exec(); use(results[0][1]);"),
      { name: 'a count taken apart as a pair' },
    ),
    finds('parsedDigits', up('const otp = await redis.get<string>(`otp:${id}`); use(otp === typed);'), {
      name: 'a code of digits comes back as a number',
    }),
    suggests('notAwaited', io(`const has = (key) => redis.exists(key); ${fn('if (has(id)) return;')}`), [
      'has(id)',
      'await has(id)',
    ]),
    suggests('alwaysTruthy', io(hash('if (!user) return null; return user;')), [
      '!user',
      'Object.keys(user).length === 0',
    ]),
    suggests('alwaysTruthy', nr(hash('if (user) return user; return load(id);')), [
      '(user)',
      '(Object.keys(user).length > 0)',
    ]),
    suggests('alwaysTruthy', io(hash('return user !== null;')), ['user !== null', 'Object.keys(user).length > 0']),
    suggests('alwaysTruthy', io(hash('return !!user;')), ['!!user', '!(Object.keys(user).length === 0)']),
    suggests(
      'alwaysTruthy',
      io(hash('if (!user) return null; return { name: user.name, admin: user.role === "admin" };')),
      ['!user', 'Object.keys(user).length === 0'],
    ),
    suggests('alwaysTruthy', io(list('if (ids) return ids; return load(id);')), ['(ids)', '(ids.length > 0)']),
    finds('alwaysTruthy', io(hash('return user || null;'))),
    finds('alwaysTruthy', io(fn('return (await redis.hgetall(id)) ?? load(id);'))),
    finds('alwaysTruthy', io(fn('let user = await redis.hgetall(id); if (!user) user = await load(id); return user;'))),
    finds('nullHash', up(hash('return Object.keys(user).length;'))),
    suggests('notAwaited', io(fn('if (!redis.exists(id)) deny();')), ['redis.exists', 'await redis.exists']),
    suggests('notAwaited', nr(fn("const won = redis.set(id, '1', { NX: true }); if (won) work();")), [
      'redis.set',
      'await redis.set',
    ]),
    suggests('notAwaited', io(fn('return redis.incr(id) > 5;')), ['redis.incr', 'await redis.incr']),
    suggests('notAwaited', io(fn('return JSON.parse(redis.get(id));')), ['redis.get', 'await redis.get']),
    finds('notAwaited', up("export const f = (id) => redis.get(id) || 'none';")),
    finds('asyncPredicate', io(fn("return ids.filter((each) => redis.sismember('a', each));"))),
    finds('asyncPredicate', io(fn('return ids.some(async (each) => (await redis.exists(each)) === 1);'))),
    suggests(
      'parsedTwice',
      up(stored('return raw ? JSON.parse(raw as string) : null;')),
      ['<string>', '<any>'],
      ['JSON.parse(raw as string)', 'raw'],
    ),
    finds('parsedTwice', up(fn("return JSON.parse((await redis.hget(id, id)) ?? '{}');"))),
    finds('parsedTwice', up(fn('return (await redis.lrange(id, 0, 9)).map((item) => JSON.parse(String(item)));'))),
    finds('parsedTwice', up(hash('return user && JSON.parse(user.settings);'))),
    finds('wrongType', io(fn('return (await redis.sismember(id, id)) === true;'))),
    finds('wrongType', nr(fn('return (await redis.setNX(id, id)) === 1;')), four),
    finds('wrongType', io(fn("const won = await redis.set(id, id, 'NX'); return won === 1;"))),
    finds('wrongType', io(fn('return (await redis.get(id)) !== undefined;'))),
    finds('wrongType', up(fn("return (await redis.get(id)) === 'true';"))),
    finds('pairAsValue', io(fn('const [count] = await redis.multi().incr(id).exec(); return count > 5;'))),
    finds('alwaysTruthy', io(hash('use(user.tags ? 1 : 0); return user ?? null;'))),
    finds('parsedTwice', up(fn('return (await redis.lrange(id, 0, 9)).map(JSON.parse);'))),
    finds('parsedTwice', up(hash('return Object.entries(user ?? {}).map(([, value]) => JSON.parse(value));'))),
    finds('parsedTwice', up(stored('try { return JSON.parse(raw.toString()); } catch { console.error(raw); }'))),
  ],
});

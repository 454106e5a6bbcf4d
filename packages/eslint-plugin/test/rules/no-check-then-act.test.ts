import { fileWith, finds, io, nr, testRule, up } from '../rule-tester.js';

const fn = (body: string, name = 'handle') =>
  `async function ${name}(id, input) { const key = \`item:\${id}\`; ${body} }`;
const COUNT = 'const n = Number(await redis.get(key)); await redis.set(key, n + 1);';
const DUE = "const due = await redis.zrangebyscore('jobs', 0, input);";
const reported = (messageId: string) => (code: string) => ({ code, errors: [{ messageId, line: 2 }] });
const suggested = (messageId: string, code: string, output: string) => ({
  code,
  errors: [{ messageId, suggestions: [{ messageId: 'suggestion', output }] }],
});
const filename = fileWith(
  { ioredis: '^5.11.0' },
  {
    'store.ts': io(`export const read = async (k) => JSON.parse(await redis.get(k));
    export const has = async (k) => (await redis.exists(k)) === 1;
    export const save = (k, v) => redis.set(k, JSON.stringify(v), 'EX', 9);
    export const drop = (k) => redis.del(k);
    export const deep = async (k, n) => (n ? [await deep(k, n - 1), await deep(k, n - 2)] : redis.get(k));`),
  },
);
const stored = (name: string, body: string) => ({
  name,
  filename,
  code: `import { deep, drop, has, read, save } from './store.js'; ${fn(body)}`,
});
const signIn = (rest: string) =>
  io(`export const start = (state) => redis.setex(\`oauth:state:\${state}\`, 600, 1);
  export async function finish(state) { if (!(await redis.get(\`oauth:state:\${state}\`))) throw new Error(); ${rest} }`);
const UNDER = `"if redis.call('scard', KEYS[1]) >= 5 then return 0 end return 1"`;

testRule('no-check-then-act', {
  valid: [
    {
      name: "a load's yes or no is cached as text",
      code: io(
        "export async function isMember(id) { const hit = await redis.get(`member:${id}`); if (hit) return hit === '1'; const found = await find(id); await redis.setex(`member:${id}`, 60, found ? '1' : '0'); return found; }",
      ),
    },
    {
      name: 'a wrapper stores a constant beside the data of a cache entry',
      code: io(`const getCached = async (k) => { const [a, b] = await Promise.all([redis.get(k), redis.get(k + ':type')]); return a && b ? { a, b } : null; };
        const setCached = async (k, a, b) => { await redis.set(k, a, 'EX', 9); await redis.set(k + ':type', b, 'EX', 9); };
        ${fn("const hit = await getCached(key); if (hit) return hit; await setCached(key, input.body, 'png');")}`),
    },
    {
      name: 'a cache is filled with encoded bytes, which are no constant',
      code: io(
        fn(
          "const hit = await redis.get(key); if (hit) return hit; const bytes = await render(id); await redis.set(key, bytes.toString('hex'), 'EX', 9); return bytes;",
        ),
      ),
    },
    {
      name: 'a value is read only to decide whether to throw it away',
      code: io(
        fn(
          'const text = await redis.get(key); if (!text) return false; if (shouldRemove(text)) await redis.del(key); return true;',
        ),
      ),
    },
    {
      name: 'IFEQ compares on the server',
      code: io(fn("const n = await redis.get(key); await redis.set(key, Number(n) + 1, 'IFEQ', n);")),
    },
    {
      name: 'a superseded entry is evicted',
      code: io(fn('const v = await redis.get(key); if (v && JSON.parse(v).tag === input) { await redis.del(key); }')),
    },
    {
      name: 'the write runs on a hit',
      code: io(
        fn(
          "const r = await redis.multi().hget(key, 'n').del(key).exec(); if (r[0][0]) throw r[0][0]; if (r[0][1]) await redis.hset(key, 'n', r[0][1]);",
        ),
      ),
    },
    {
      name: 'a hash that is one record has no items to lose',
      code: io(
        fn(
          'const row = await redis.hgetall(key); if (!row.owner) return; await save(row.owner); await redis.del(key);',
          'removeRow',
        ),
      ),
    },
    {
      name: 'a count that is left stays',
      code: io(fn('if ((await redis.decr(key)) > 0) await redis.expire(key, 9);')),
    },
    { name: 'a state is spent', code: signIn('').replace('redis.get(', 'redis.getdel(') },
    {
      name: 'a state is spent by another function',
      code: `${signIn('')} export const spend = (s) => redis.del(\`oauth:state:\${s}\`);`,
    },
    stored(
      'cache-aside through helpers',
      'const hit = await read(key); if (hit) return hit; const v = await load(id); await save(key, v); return v;',
    ),
    stored(
      'a record is loaded and deleted through helpers',
      'const row = await read(key); if (!row) return; await drop(key);',
    ),
    stored('a helper that calls itself is followed once', 'if (await deep(key, input)) await save(key, input);'),
    io(fn('const all = await redis.hgetall(key); await redis.hset(key, `track:${Object.keys(all)[0]}`, input);')),
    io(
      `const find = async (id) => ({ track: await redis.get(\`item:\${id}\`) }); ${fn('const at = await find(id); await redis.set(key, at.track);')}`,
    ),
    io(
      fn(
        'const doc = JSON.parse(await redis.get(key)); let n = doc.n; n++; check(doc); await redis.setex(key, 9, JSON.stringify(doc));',
      ),
    ),
    io(fn("const user = await redis.hgetall(key); user.name = input; await redis.hset(key, 'name', user.name);")),
    io(
      fn(
        "const row = await redis.hgetall(key); if (row && Object.keys(row).length > 0) await redis.hset(key, 'a', 1);",
      ),
    ),
    io(fn('const why = await redis.get(key); if (why) redis.del(key).catch(log); return why;')),
    io(fn("if (await redis.get(`seeded:${id}`)) return; await seed(id); await redis.set(`seeded:${id}`, 1, 'EX', 9);")),
    io(fn("if ((await redis.get('beta')) === null) await redis.set('beta', 'false');")),
    io(
      fn("if ((await redis.get('beta')) === 'on') await redis.set('beta', 'off'); else await redis.set('beta', 'on');"),
    ),
    io(fn(`${DUE} for (const job of due) if (await redis.zrem('jobs', job)) await run(job);`)),
    io(fn(`${DUE} await redis.zrem('jobs', ...due); await report(due.length);`)),
    io(fn(`${DUE} await redis.zrem('jobs', ...due); await erase(due);`, 'purge')),
    io(fn(`${DUE} await redis.zrem('jobs', id); return due;`)),
    // Cache-aside, in its usual spellings.
    io(
      fn(
        'const hit = await redis.get(key); if (hit) return JSON.parse(hit); const v = await load(id); await redis.setex(key, 9, JSON.stringify(v)); return v;',
      ),
    ),
    io(
      fn(
        'let v = await redis.get(key); if (!v) { v = JSON.stringify(await load(id)); await redis.set(key, v); } return v;',
      ),
    ),
    io(
      fn(
        'const hit = await redis.get(key); if (hit !== null) return hit; const v = render(input); await redis.set(key, v); return v;',
      ),
    ),
    io(fn('const v = (await redis.get(key)) ?? (await load(id)); await redis.setex(key, 9, v); return v;')),
    io(fn('if (await redis.exists(key)) return redis.get(key); await redis.set(key, await load(id));')),
    io(fn('if (!(await redis.exists(key))) await redis.set(key, JSON.stringify(await load(id)));')),
    io(
      fn(
        'const e = JSON.parse(await redis.get(key)); if (e && e.at > Date.now() - 9) return e.v; const v = await load(e?.etag); await redis.set(key, JSON.stringify({ v, at: Date.now() }));',
      ),
    ),
    io(
      fn(
        "const hit = await redis.get(`cache:${id}`); if (hit) return hit; if (!(await load(id))) await redis.setex(`cache:${id}`, 9, 'none');",
      ),
    ),
    io(fn("const hit = await redis.hget(key, 'a'); if (hit) return hit; await redis.hset(key, 'a', await load(id));")),
    up(
      fn(
        'const hit = await redis.get(key); if (hit) return hit; const res = await fetch(input); const v = await res.json(); await redis.set(key, { v });',
      ),
    ),
    io(
      fn(
        'const hit = await redis.get(key); if (hit) return hit; const v = { id }; await redis.set(key, JSON.stringify(v)); return v;',
      ),
    ),
    io(fn('const hit = await redis.get(key); if (hit) return hit; await redis.set(key, await new Promise(query));')),
    io(
      fn(
        "const hit = await redis.get(key); if (hit) return hit; if (!(await load(id))) await redis.setex(key, 9, 'null');",
      ),
    ),
    // Something else keeps others out.
    io(
      fn('await redis.watch(key); const n = Number(await redis.get(key)); await redis.multi().set(key, n + 1).exec();'),
    ),
    io(fn(`const lock = await redlock.acquire([key], 500); try { ${COUNT} } finally { await lock.release(); }`)),
    io(fn(`await redlock.using([key], 500, async () => { ${COUNT} });`)),
    io(fn(`return withLock(key, async () => { ${COUNT} });`)),
    io(fn(`await this.mutex.runExclusive(async () => { ${COUNT} });`)),
    io(fn(`if (!(await redis.set(\`busy:\${id}\`, 1, 'EX', 9, 'NX'))) return; ${COUNT}`)),
    io(`${fn(COUNT, 'bump')} export const safely = (id) => withLock(id, () => bump(id));`),
    io(`class Jobs { @Lock('a') async run(key) { ${COUNT} } }`),
    // The server settles it.
    io(fn("if (await redis.exists(key)) return; await redis.set(key, 1, 'NX');")),
    io(fn('if (Number(await redis.get(key)) >= 5) return false; return (await redis.incr(key)) <= 5;')),
    io(fn('const v = await redis.get(key); if (!v) return; if ((await redis.del(key)) === 0) return; return v;')),
    io(fn("if (input > Number(await redis.zscore(key, id))) await redis.zadd(key, 'GT', input, id);")),
    io(fn('const [[, v]] = await redis.multi().get(key).del(key).exec(); return v;')),
    io(fn('const [[, n]] = await redis.multi().zcard(key).zadd(key, 1, id).exec(); return n < 5;')),
    // The read and the write have nothing to do with each other, or both callers may do the same.
    io(fn('const n = Number(await redis.get(key)); await redis.set(`other:${id}`, n + 1);')),
    io(fn('const old = await redis.get(key); await redis.set(key, input); return old;')),
    io(fn('const v = await redis.get(key); if (v) await redis.setex(key, 9, v);')),
    io(fn('const v = await redis.get(key); if (v !== input) await redis.set(key, input);')),
    io(fn("const n = Number(await redis.hget(key, 'a')); await redis.hset(key, 'b', n + 1);")),
    io(fn("const [a, b] = await Promise.all([redis.get(key), redis.get('b')]); await redis.set(key, b + 1); use(a);")),
    up(fn("if (!(await redis.hget(key, 'click'))) await redis.hset(key, { order: input });")),
    io(fn('const ttl = await redis.ttl(key); await redis.setex(key, ttl + 1, input);')),
    io(fn('if (await redis.exists(key)) await redis.del(key);')),
    io(fn('if (await redis.exists(key)) await redis.expire(key, 9);')),
    io(fn('if (!(await redis.sismember(key, id))) await redis.sadd(key, id);')),
    io(fn('if ((await redis.llen(key)) > 99) await redis.ltrim(key, 0, 99);')),
    io(fn("if (!(await redis.get(key))) { await importTags(id); await redis.set(key, 'done'); }")),
    io(fn('const v = await redis.get(key); try { return JSON.parse(v); } catch { await redis.del(key); }')),
    io(
      fn(
        'const s = JSON.parse(await redis.get(key)); if (!s) return null; if (s.ip !== input) { await redis.del(key); return null; } return s;',
      ),
    ),
    io(
      fn(
        'const s = JSON.parse(await redis.get(key)); if (!s) return; if (s.expiresAt < Date.now()) await redis.del(key);',
      ),
    ),
    io(fn('const s = await redis.get(key); if (!s) return; await redis.del(key); await audit(s);', 'logout')),
    io(fn('const members = await redis.smembers(key); await redis.del(...members); await redis.del(key);')),
    io(
      fn(
        "const errors = await redis.lrange(key, 0, -1); await mail(errors); await redis.del(key); await redis.del('a'); await redis.del('b');",
      ),
    ),
    "const seen = new Map(); const n = seen.get('a'); seen.set('a', n + 1);",
    io("app.post('/logout', async (req) => { if (!(await redis.get(req.sid))) return; await redis.del(req.sid); });"),
    io(fn('if (!(await redis.exists(key))) throw new Error(); await redis.del(key);')),
    io(fn('if ((await redis.hlen(key)) < 2) return; await redis.hset(key, id, input);')),
    io(
      fn(
        'const raw = await redis.get(key); let v = JSON.parse(raw); if (!v) { if (!input) throw new Error(); v = await load(id); await redis.set(key, JSON.stringify(v)); } return v;',
      ),
    ),
    io(fn("if (await redis.get('schema:v2')) return; await rebuild(); await redis.set('schema:v2', Date.now());")),
    io(
      fn(
        "if ((await redis.get(key)) === '1') return []; if ((await search(id)).length === 0) await redis.setex(key, 9, '1');",
      ),
    ),
    io(
      fn(
        'const user = await redis.hgetall(key); if (input > user.quota) await redis.hset(key, { note: `over ${user.quota}` });',
      ),
    ),
    io(fn('if (Number(await redis.get(key)) > 5) return; await logIn(id); await redis.del(key);')),
    io(
      fn(
        'const to = await redis.get(key); if (!to) return null; if (await load(to)) return to; await redis.del(key); return null;',
      ),
    ),
    // require-lock-owner has this one.
    io(
      "async function run(t) { if (!(await redis.set('lock:a', t, 'NX'))) return; if ((await redis.get('lock:a')) === t) await redis.del('lock:a'); }",
    ),
  ],
  invalid: [
    ...[
      [
        'lostUpdate',
        stored(
          'an update through two helpers',
          'const row = await read(key); await save(key, { ...row, seen: true });',
        ),
      ],
      [
        'bothAbsent',
        stored('a claim through two helpers', 'if (await has(key)) return; await save(key, true); await charge(id);'),
      ],
      [
        'takenTwice',
        stored(
          'a code through two helpers',
          'const v = await read(`code:${id}`); if (!v) return; await drop(`code:${id}`); return v;',
        ),
      ],
    ].map(([messageId, test]) => finds(messageId, test.code, test)),
    finds(
      'takenTwice',
      io(
        fn(
          'const v = await redis.get(key); if (!v) throw new Error(); audit(v); await redis.del(key); return v;',
          'close',
        ),
      ),
      { name: 'a value is handed out, whatever the name' },
    ),
    finds(
      'lostUpdate',
      io(
        fn(
          'const old = JSON.parse(await redis.get(key)); mergeInto(input.a, old.a); await redis.set(key, JSON.stringify(input));',
        ),
      ),
      { name: 'a part is merged in' },
    ),
    finds('overLimit', io(fn(`if (!(await redis.eval(${UNDER}, 1, key))) return; await redis.sadd(key, id);`)), {
      name: 'a script only counts',
    }),
    finds('erasedCount', io(fn('const n = await redis.decr(key); if (n <= 0) await redis.del(key);')), {
      name: 'a counter is tidied away',
    }),
    finds('erasedCount', io(fn('if ((await redis.scard(key)) === 0) await redis.del(key);')), {
      name: 'an empty set is tidied away',
    }),
    finds(
      'readTwice',
      io(fn('const v = await redis.get(key); if (v !== null) return v; if (await redis.exists(key)) return null;')),
      { name: 'EXISTS explains a miss' },
    ),
    finds('neverSpent', signIn(''), { name: 'a state can be replayed' }),
    ...[
      io(fn(`${DUE} for (const job of due) { await redis.zrem('jobs', job); await run(JSON.parse(job)); }`)),
      io(fn(`${DUE} await redis.zremrangebyscore('jobs', 0, input); return due;`)),
      io(fn(`${DUE} await redis.multi().zrem('jobs', ...due).rpush('ready', ...due).exec();`)),
      nr(
        fn(
          "const [next] = await redis.zRange('queue', 0, 0); if (!next) return; await redis.zRem('queue', next); return next;",
        ),
      ),
    ].map(reported('claimedTwice')),
    ...[
      io(fn(COUNT)),
      ...[
        'const seat = doc.seats.find(isFree); seat.owner = id;',
        'for (const seat of doc.seats) seat.price++;',
        'doc.seats.forEach((seat) => { seat.owner = null; });',
        'applyChanges(doc, input);',
      ].map((edit) =>
        io(fn(`const doc = JSON.parse(await redis.get(key)); ${edit} await redis.set(key, JSON.stringify(doc));`)),
      ),
      io(fn('redis.get(key, (error, n) => redis.set(key, Number(n) + 1, input));')),
      io(fn("const user = await redis.hgetall(key); user.visits++; await redis.hset(key, 'visits', user.visits);")),
      io(fn("let n = parseInt((await redis.get(key)) || '0'); n++; await redis.setex(key, 9, n.toString());")),
      io(fn('let n = Number(await redis.get(key)); n -= input; await redis.set(key, `${n}`);')),
      io(
        fn(
          'const raw = await redis.get(key); const list = raw ? JSON.parse(raw) : []; list.push(input); await redis.set(key, JSON.stringify(list));',
        ),
      ),
      io(
        fn(
          'let cart = { items: [] }; const raw = await redis.get(key); if (raw) cart = JSON.parse(raw); cart.items.push(input); await redis.set(key, JSON.stringify(cart));',
        ),
      ),
      io(
        fn(
          'const list = JSON.parse(await redis.get(key)); await redis.set(key, JSON.stringify(list.filter((x) => x !== input)));',
        ),
      ),
      io(
        fn(
          'const doc = JSON.parse(await redis.get(key)); Object.assign(doc, input); await redis.multi().set(key, JSON.stringify(doc)).exec();',
        ),
      ),
      io(
        fn(
          'const doc = JSON.parse(await redis.get(key)); delete doc[input]; await redis.set(key, JSON.stringify(doc));',
        ),
      ),
      io(fn('const next = await input(JSON.parse(await redis.get(key))); await redis.set(key, JSON.stringify(next));')),
      io(fn('const { tokens } = await redis.hgetall(key); await redis.hset(key, { tokens: tokens - 1 });')),
      io(
        fn(
          "const [tokens] = await redis.hmget(key, 'tokens', 'at'); await redis.hmset(key, 'tokens', Math.min(9, tokens) - 1);",
        ),
      ),
      io(fn('const score = await redis.zscore(key, id); await redis.zadd(key, Number(score) + 1, id);')),
      io(fn('redis.get(key).then((n) => redis.set(key, Number(n) + 1));')),
      io(fn('redis.get(key, (error, n) => { redis.set(key, Number(n) + 1); });')),
      io(fn('await redis.set(key, Number(await redis.get(key)) + 1);')),
      nr(fn("const n = await redis.hGet(key, 'stock'); await redis.hSet(key, 'stock', Number(n) - 1);")),
      up(fn('const doc = (await redis.get(key)) ?? {}; await redis.set(key, { ...doc, seen: true });')),
      io(
        'class Jobs { async find(id) { return JSON.parse(await redis.get(`job:${id}`)); } async update(id, patch) { const job = await this.find(id); await redis.set(`job:${id}`, JSON.stringify({ ...job, ...patch })); } }',
      ),
    ].map(reported('lostUpdate')),
    ...[
      io(fn('if ((await redis.zcard(key)) >= 5) return false; await redis.zadd(key, Date.now(), input); return true;')),
      io(
        fn(
          'const used = await redis.get(key); if (used && Number(used) >= 5) throw new Error(); await redis.multi().incr(key).expire(key, 9).exec();',
        ),
      ),
      io(fn('const stock = Number(await redis.get(key)); if (stock > 0) await redis.decr(key);')),
      io(fn('const stock = Number(await redis.get(key)); if (stock <= 0) return; await redis.decr(key);')),
      io(
        fn(
          'const r = await redis.multi().zremrangebyscore(key, 0, 9).zcard(key).exec(); const allowed = r[1][1] < 5; if (allowed) await redis.zadd(key, 1, id);',
        ),
      ),
      io(
        fn(
          'if (Number(await redis.get(key)) > 5) return; const n = await redis.incr(key); if (n === 1) await redis.expire(key, 9);',
        ),
      ),
      nr(fn('if ((await redis.sCard(key)) < input) await redis.sAdd(key, id);')),
      nr(
        fn(
          'const hits = await redis.zRangeByScore(key, 0, 9); if (hits.length >= 5) return; await redis.zAdd(key, { score: 1, value: id });',
        ),
      ),
      io(
        fn(
          "const [a, b] = await Promise.all([redis.zcard('a'), redis.zcard('b')]); if (a < 5 && b < 50) { await redis.zadd('a', 1, id); await redis.zadd('b', 1, id); }",
        ),
      ),
      io(fn("if ((await redis.hget(key, 'stock')) > 0) await redis.hincrby(key, 'stock', -1);")),
      io(fn('const left = 5 - Number(await redis.get(key)); if (left > 0) await redis.incr(key);')),
      io(fn('const left = Math.max(0, 5 - (await redis.get(key))); if (left === 0) return; await redis.incr(key);')),
    ].map(reported('overLimit')),
    ...[
      io(fn('if (input > Number(await redis.get(key))) await redis.set(key, input);')),
      io(
        fn(
          'const last = await redis.get(key); if (last && Date.now() - Number(last) < 900) return; await redis.set(key, Date.now());',
        ),
      ),
      io(
        fn(
          "const status = await redis.get(key); if (status === 'running') return; await redis.set(key, 'running'); await work();",
        ),
      ),
      io(
        fn(
          "if ((await redis.get('busy')) === 'true') return; await redis.set('busy', 'true'); await work(); await redis.set('busy', 'false');",
        ),
      ),
    ].map(reported('staleCheck')),
    ...[
      io(fn("if (await redis.get(key)) return; await send(input); await redis.setex(key, 9, '1');")),
      io(
        fn(
          'let secret = await redis.get(key); if (!secret) { secret = randomUUID(); await redis.set(key, secret); } return secret;',
        ),
      ),
      io(
        fn(
          "if (await redis.exists(key)) throw new Error('taken'); const hash = await bcrypt(input); await redis.set(key, hash);",
        ),
      ),
      io(fn('if (await redis.sismember(key, input)) return; await redis.sadd(key, input); await reward(input);')),
      io(
        fn(
          "const owner = await redis.get(key); if (owner) return { heldBy: owner }; await redis.set(key, input, 'EX', 9);",
        ),
      ),
      nr(fn('if (!(await redis.hExists(key, id))) await redis.hSet(key, id, input);')),
      io(
        fn(
          'const cacheKey = key; if (await redis.get(cacheKey)) return; await send(); await redis.set(cacheKey, Date.now());',
        ),
      ),
    ].map(reported('bothAbsent')),
    ...[
      io(fn('const code = await redis.get(key); if (code !== input) return false; await redis.del(key); return true;')),
      io(
        fn(
          'const code = await redis.get(key); if (code && code === input) { await redis.del(key); return true; } return false;',
        ),
      ),
      io(
        fn(
          'const user = await redis.get(key); if (!user) throw new Error(); await setPassword(user); await redis.del(key);',
        ),
      ),
      io(fn('const v = await redis.get(key); if (v) await redis.del(key); return v;')),
      io(fn('const v = await redis.hget(key, input); await redis.hdel(key, input); return v;')),
      io(fn('const v = await redis.get(key); if (v) await redis.del(key); return v;', 'getAndDelete')),
      io(fn('if (!(await redis.exists(key))) return false; await redis.del(key); return true;', 'consume')),
      io(fn("if (!(await redis.sismember('invite:codes', id))) return; await redis.srem('invite:codes', id);")),
    ].map(reported('takenTwice')),
    ...[
      io(fn('const rows = await redis.lrange(key, 0, -1); await insert(rows); await redis.del(key);')),
      nr(fn('const views = await redis.hGetAll(key); await redis.unlink(key); return views;')),
    ].map(reported('lostItems')),

    suggested(
      'takenTwice',
      nr(fn('const v = await redis.get(key); if (v === null) return; await redis.del(key); return v;')),
      nr(fn('const v = await redis.getDel(key); if (v === null) return; return v;')),
    ),
    suggested(
      'takenTwice',
      up(fn('const v = await redis.get<string>(key); if (!v) return; await redis.del(key); return v;')),
      up(fn('const v = await redis.getdel<string>(key); if (!v) return; return v;')),
    ),
    {
      ...reported('takenTwice')(io(fn('const v = await redis.get(key); await redis.del(key); return v;'))),
      settings: { redis: { server: { version: '6.0' } } },
    },
    {
      ...reported('takenTwice')(io(fn('const v = await redis.get(key); await redis.del(key); return v;'))),
      filename: fileWith({ ioredis: '^4.0.0' }),
    },
    suggested(
      'bothAbsent',
      io(fn('if (!(await redis.exists(key))) await redis.set(key, 0);')),
      io(fn("await redis.set(key, 0, 'NX');")),
    ),
    suggested(
      'bothAbsent',
      nr(
        fn(
          "log();\nconst seen = await redis.get(key);\nif (seen) return;\nawait redis.setEx(key, 9, '1');\nawait send();",
        ),
      ),
      nr(fn("log();\nif (!(await redis.set(key, '1', { EX: 9, NX: true }))) return;\nawait send();")),
    ),
    suggested(
      'bothAbsent',
      up(fn('if ((await redis.exists(key)) === 0) {\nawait redis.set(key, input, { px: 9 });\nawait send(); }')),
      up(fn('if (await redis.set(key, input, { px: 9, nx: true })) {\nawait send(); }')),
    ),
  ],
});

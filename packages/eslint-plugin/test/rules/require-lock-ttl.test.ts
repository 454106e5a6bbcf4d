import { finds, io, nr, testRule, up } from '../rule-tester.js';

const reported = (code: string) => ({ code, errors: [{ messageId: 'noExpiry', line: 2 }] });
const job = (acquire: string) =>
  `async function run(id, t) { if (!(await ${acquire})) return; try { await work(); } finally { await redis.del(\`job:\${id}\`); } }`;
const WRAPPER = "const put = (k, ttl) => (ttl ? redis.set(k, 1, 'EX', ttl, 'NX') : redis.set(k, 1, 'NX'));";

testRule('require-lock-ttl', {
  valid: [
    {
      name: 'a script has its TTL in a table',
      code: io(
        "class Locker { acquire(k) { return redis.eval(`local a = {KEYS[1], 1, 'NX'} table.insert(a, 'EX') table.insert(a, 9) return redis.call('SET', unpack(a))`, 1, k); } release(k) { return redis.del(k); } }",
      ),
    },
    { name: 'a wrapper is given a TTL', code: io(`${WRAPPER} use(await put('lock:a', 9));`) },
    io("await redis.setnx('jobs:running', 0);"),
    io("const ok = await redis.set('lock:a', t, 'PX', 500, 'NX'); use(ok);"),
    nr("const ok = await redis.set('lock:a', t, { NX: true, EX: ttl }); use(ok);"),
    up("const ok = await redis.set('lock:a', t, { nx: true, ...options }); use(ok);"),
    io("await redis.setnx('settings:theme', 'light');"),
    io("const isNew = await redis.setnx(`username:${name}`, id); if (!isNew) throw new Error('taken');"),
    io("const isNew = await redis.setnx(`blocked:${ip}`, '1'); use(isNew);"),
    io("if (await redis.setnx('lock:a', t)) await redis.expire('lock:a', 5);"),
    io("const replies = await redis.multi().setnx('lock:a', t).expire('lock:a', 5).exec(); use(replies);"),
    io("const lock = (k, ttl) => (ttl ? redis.set(k, 1, 'EX', ttl, 'NX') : redis.set(k, 1, 'NX'));"),
    io("if (await redis.setnx('lock:a', until)) go(); else use(await redis.getset('lock:a', until));"),
    io("use(await redis.eval(\"return redis.call('set', KEYS[1], 1, 'NX', 'PX', 9)\", 1, 'lock:a'));"),
    nr("use(await redis.set('lock:a', t, 'NX'));"),
    "const locks = new Map(); use(locks.set('lock:a', 1, 'NX'));",
    {
      code: io("use(await redis.setnx('lock:migration', t));"),
      settings: { redis: { keys: { 'lock:migration': { ttl: 'never' } } } },
    },
  ],
  invalid: [
    finds('noExpiry', io(`${WRAPPER} use(await put('lock:a'));`), { name: 'a wrapper is given no TTL' }),
    reported(io("use(await redis.hsetnx('locks', id, t));")),
    reported(io("const start = (id) => redis.set(`sync:running:${id}`, '1', 'NX');")),
    reported(io("if (await redis.setnx('lock:a', t)) go();")),
    reported(io("async function acquire(key) { return (await redis.set(key, '1', 'NX')) === 'OK'; }")),
    reported(io(job("redis.set(`job:${id}`, t, 'NX')"))),
    reported(nr(job('redis.setNX(`job:${id}`, t)'))),
    reported(nr("use(await redis.set('leader', t, { condition: 'NX' }));")),
    reported(up('use(await redis.set(mutexKey, t, { nx: true, ex: undefined }));')),
    reported(io("use(await redis.call('SET', 'lock:a', t, 'NX'));")),
    reported(io("use(await redis.eval(\"return redis.call('setnx', KEYS[1], ARGV[1])\", 1, 'lock:a', t));")),
    reported(io("const take = () => redis.setnx('lock:a', t); const renew = () => redis.expire('lock:a', 5);")),
  ],
});

import { io, nr, testRule, up } from '../rule-tester.js';

const fn = (body: string) => `export async function f(id, token) { const key = \`job:\${id}\`;\n${body}\n}`;
const take = "if (!(await redis.set(key, token, 'PX', 900, 'NX'))) return;";
const reported = (code: string, messageId = 'unchecked') => ({ code, errors: [{ messageId, line: 3 }] });

testRule('require-lock-owner', {
  valid: [
    io(fn(`${take} try { await work(); } finally { await redis.eval(RELEASE, 1, key, token); }`)),
    io(fn(`${take} await send();`)),
    io(fn(`${take} await redis.del(\`cache:\${id}\`);`)),
    io(fn(`${take} try { await send(); } catch (error) { await redis.del(key); throw error; }`)),
    io(fn(`${take} const sent = await send(); if (sent) return; await redis.del(key);`)),
    io(
      fn(`${take} await redis.watch(key); if ((await redis.get(key)) === token) await redis.multi().del(key).exec();`),
    ),
    io(fn("await redis.set(key, token, 'EX', 9); await work(); await redis.del(key);")),
    io(fn("await redis.set(key, 0, 'NX'); await redis.del(key);")),
    io(fn("await redis.expire(key, 9, 'NX'); await redis.del(key);")),
    io(fn('if ((await redis.get(key)) === token) await redis.del(key);')),
    io(fn(`await redis.del(key); ${take}`)),
    io(
      "export const claim = (id) => redis.set(`seen:${id}`, 1, 'EX', 9, 'NX'); export const release = (id) => redis.del(`seen:${id}`);",
    ),
    io(
      "export const ban = (id) => redis.set(`block:${id}`, 1, 'NX'); export const lift = (id) => redis.del(`block:${id}`);",
    ),
    io(
      "export const take = (id) => redis.set(`lock:${id}`, 1, 'NX'); export const forceUnlock = (id) => redis.del(`lock:${id}`);",
    ),
    io(
      "export const take = (id) => redis.set(`lock:${id}`, 1, 'NX'); export const unlock = (id) => redis.del(`asked:lock:${id}`);",
    ),
    io("class Cache { setnx(k, v) { return redis.set(k, v, 'NX'); } delete(k) { return redis.del(k); } }"),
  ],
  invalid: [
    reported(
      io(
        `const take = (k) => redis.setnx(k, 1); ${fn('if (await take(key)) try { await work(); } finally { await redis.del(key); }')}`,
      ),
    ),
    reported(
      io(
        "const begin = () => redis.setnx('sync', 1);\nconst end = () => redis.del('sync'); if (await begin()) try { await work(); } finally { await end(); }",
      ),
    ),
    reported(io(fn(`${take} try { await work(); } finally { await redis.del(key); }`))),
    reported(io(fn(`${take} await work(); await redis.unlink('job:' + id);`))),
    reported(io(fn(`${take} return () => redis.del(key);`))),
    reported(
      io(fn(`${take} await work(); if ((await redis.get(key)) === token) await redis.del(key);`)),
      'checkedApart',
    ),
    reported(nr(fn("if (await redis.set(key, '1', { condition: 'NX' })) await work().finally(() => redis.del(key));"))),
    reported(up(fn('if (await redis.set(key, 1, { nx: true, ex: 9 })) { await work(); await redis.del(key); }'))),
    reported(io(fn('if (!(await acquireLock(key))) return; try { await work(); } finally { await redis.del(key); }'))),
    reported(
      io(
        'const keyOf = (id) => `mutex:${id}`; export const enter = (a) => redis.setnx(keyOf(a), 1);\nexport const leave = (b) => redis.del(keyOf(b));',
      ),
    ),
    reported(io("class Locker { acquire(k) { return redis.set(k, 1, 'NX'); }\nrelease(k) { return redis.del(k); } }")),
    reported(
      io(
        "redis.defineCommand('grab', { numberOfKeys: 1, lua: `return redis.call('SET', KEYS[1], ARGV[1], 'NX')` }); export const enter = (id) => redis.grab(`lock:${id}`, 1);\nexport const leave = (id) => redis.del(`lock:${id}`);",
      ),
    ),
  ],
});

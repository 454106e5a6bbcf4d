import { fileWith, finds, io, nr, testRule, up } from '../rule-tester.js';

const fn = (body: string) => `export async function f(id, token) { const key = \`job:\${id}\`;\n${body}\n}`;
const take = "if (!(await redis.set(key, token, 'PX', 900, 'NX'))) return;";
const reported = (code: string, messageId = 'unchecked') => ({ code, errors: [{ messageId, line: 3 }] });
const COMPARE = `"if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call('del', KEYS[1]) end"`;
const filename = fileWith(
  { ioredis: '^5.11.0' },
  {
    'store.ts': io(
      "export const grab = async (k) => (await redis.set(k, 1, 'EX', 9, 'NX')) === 'OK'; export const drop = (k) => redis.del(k);",
    ),
    'enter.ts': io("export const enter = (id) => redis.set(`lock:seat:${id}`, 1, 'EX', 9, 'NX');"),
  },
);
const withStore = (code: string) => `import { drop, grab } from './store.js'; ${fn(code)}`;

testRule('require-lock-owner', {
  valid: [
    {
      name: 'DELEX with IFEQ checks the owner',
      code: io(fn(`${take} await work(); await redis.delex(key, 'IFEQ', token);`)),
    },
    {
      name: 'a script compares a token that differs by holder',
      code: io(fn(`${take} await work(); await redis.eval(${COMPARE}, 1, key, token);`)),
    },
    {
      name: 'a claim through wrappers is withdrawn on failure',
      filename,
      code: withStore('if (await grab(key)) try { await work(); } catch { await drop(key); }'),
    },
    {
      name: 'another file clears the lock with its seat',
      filename,
      code: io('export const removeSeat = (id) => redis.del(`lock:seat:${id}`);'),
    },
    {
      name: 'a lockout is held by nobody',
      code: io(
        'export const lockAccount = (id) => redis.setex(`lock:${id}`, 9, 1); export const unlockAccount = (id) => redis.del(`lock:${id}`);',
      ),
    },
    {
      name: 'a renewal needs no NX',
      code: io("export const extendLock = async (k) => (await redis.set(k, 1, 'EX', 9)) === 'OK';"),
    },
    {
      name: 'a wrapper that throws leaves no reply to test',
      code: io(
        `async function must(k, t) { if (!(await redis.set(k, t, 'EX', 9, 'NX'))) throw new Error(); } ${fn(`await must('lock:a', token); await work(); await redis.eval(${COMPARE}, 1, 'lock:a', token);`)}`,
      ),
    },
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
    finds(
      'unchecked',
      io(
        "class Locker { acquire(k) { return redis.eval(`local a = {KEYS[1], 1, 'NX'} table.insert(a, 'EX') table.insert(a, 9) return redis.call('SET', unpack(a))`, 1, k); } release(k) { return redis.del(k); } }",
      ),
      { name: 'a script has its NX in a table' },
    ),
    finds('unchecked', io(fn(`${take} await work(); await redis.delex(key);`)), { name: 'DELEX with no condition' }),
    finds('unchecked', io(fn(`${take} await work(); await redis.eval("return redis.call('del', KEYS[1])", 1, key);`)), {
      name: 'a script that compares nothing',
    }),
    finds('unchecked', withStore('if (await grab(key)) try { await work(); } finally { await drop(key); }'), {
      name: 'both halves are wrappers',
      filename,
    }),
    finds('unchecked', io('export const unlock = (id) => redis.del(`lock:seat:${id}`);'), {
      name: 'it is taken in another file',
      filename,
    }),
    {
      name: 'a refused caller leaves through the finally',
      code: io(fn(`try { ${take} await work(); } finally { await redis.del(key); }`)),
      errors: [{ messageId: 'unchecked', data: { culprit: 'Even a caller that was refused it' } }],
    },
    finds('noNx', io("export const acquire = async (k) => (await redis.set(k, 1, 'EX', 9)) === 'OK';"), {
      name: 'a plain SET always answers OK',
    }),
    finds(
      'noNx',
      io(fn("await redis.setex('lock:a', 9, 1); try { await work(); } finally { await redis.del('lock:a'); }")),
      { name: 'a plain SETEX with a release' },
    ),
    finds(
      'replyIgnored',
      io(fn("await redis.set('lock:a', 1, 'EX', 9, 'NX'); await work(); await redis.del('lock:a');")),
      { name: 'nothing tests the reply' },
    ),
    finds(
      'sharedToken',
      io(
        fn(`if (await redis.set('lock:a', 'held', 'EX', 9, 'NX')) await redis.eval(${COMPARE}, 1, 'lock:a', 'held');`),
      ),
      { name: 'every holder has the same token' },
    ),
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

import { fileWith, io, nr, testRule, up } from '../rule-tester.js';

const fn = (body: string) => `export async function f(id, n) {\n${body}\n}`;
const reported = (code: string, more = {}) => ({ code, errors: [{ messageId: 'separate', line: 3 }], ...more });

testRule('atomic-expire', {
  valid: [
    {
      name: 'a wrapper gives the TTL together with a write of its own',
      code: io(
        `const finish = (k) => redis.multi().hset(k, 'done', 1).expire(k, 9).exec(); ${fn("await redis.hset(id, 'step', n); await finish(id);")}`,
      ),
    },
    { name: 'XX gives no TTL at all', code: io(fn("await redis.incr(id); await redis.expire(id, 9, 'XX');")) },
    {
      name: 'both are in a script',
      code: io(fn(`await redis.eval("redis.call('INCR', KEYS[1]) redis.call('EXPIRE', KEYS[1], 9)", 1, id);`)),
    },
    {
      name: 'Minor: other code renews the TTL of the list',
      code: io(
        `${fn('await redis.rpush(`a:${id}`, n); await redis.expire(`a:${id}`, 9);')} export const touch = (id) => redis.expire('a:' + id, 9);`,
      ),
    },
    io(
      `let count = 0; const next = (id) => \`\${id}:\${count++}\`; ${fn('await redis.incr(next(id)); await redis.expire(next(id), 9);')}`,
    ),
    io(fn('await redis.incr(id.shift()); await redis.expire(id.shift(), 9);')),
    io(fn('await redis.multi().incr(id).expire(id, 9).exec();')),
    io(fn('const p = redis.pipeline(); p.sadd(id, n); await other(); p.expire(id, 9); await p.exec();')),
    io(fn('await redis.expire(id, 9);')),
    io(fn('await redis.get(id); await redis.expire(id, 9);')),
    io(fn('await redis.srem(id, n); await redis.expire(id, 9);')),
    io(fn('await redis.incr(`a:${id}`); await redis.expire(`a:${n}`, 9);')),
    io(fn('await redis.incr(`a:${uuid()}`); await redis.expire(`a:${uuid()}`, 9);')),
    io(fn("let key = 'a:' + id; await redis.incr(key); key = next(); await redis.expire(key, 9);")),
    io(fn("await redis.set(id, n, 'EX', 5); await redis.expire(id, 9);")),
    io(fn("await redis.set(id, 0, 'EX', 5, 'NX'); await redis.incr(id); await redis.expire(id, 9);")),
    io(fn('await redis.expire(id, 9); await redis.incr(id);')),
    io(fn('if (n) await redis.incr(id); else await redis.expire(id, 9);')),
    io(fn('if (n) { await redis.incr(id); return; } await redis.expire(id, 9);')),
    io(fn('await Promise.all([redis.incr(id), redis.expire(id, 9)]);')),
    io(fn('await redis.incr(id); const ttl = await redis.ttl(id); if (ttl === -1) await redis.expire(id, 9);')),
    io(fn('await redis.set(id, n, ...flags); await redis.expire(id, 9);')),
    io('export const add = (k) => redis.incr(k); export const touch = (k) => redis.expire(k, 9);'),
    io(fn('const cache = new Map(); await cache.set(id, n); await redis.expire(id, 9);')),
    nr(fn('await redis.set(id, n, options); await redis.expire(id, 9);')),
  ],
  invalid: [
    {
      name: 'through two wrappers',
      ...reported(
        io(
          `const bump = (key) => redis.incr(key), limit = (key) => redis.expire(key, 9); ${fn('await bump(id); await limit(id);')}`,
        ),
      ),
    },
    reported(
      io(
        `const today = (id) => id + ':' + new Date().getDate(); ${fn('await redis.incr(today(id)); await redis.expire(today(id), 9);')}`,
      ),
    ),
    reported(
      io(fn('const hits = await redis.incr(id); if (hits === 1) await redis.expire(id, 9); return redis.ttl(id);')),
    ),
    reported(io(fn('await redis.set(id, n); await redis.expire(id, 9);'))),
    reported(nr(fn("await redis.hSet(`a:${id}`, 'f', n); await redis.pExpire('a:' + id, 9);"))),
    reported(up(fn('if ((await redis.incr(id)) === 1) await redis.expire(id, 9);'))),
    reported(io(fn('if (!(await redis.setnx(id, n))) return; await redis.expire(id, 9);'))),
    reported(io(fn("if (n) await redis.sadd(id, 'a'); else await redis.sadd(id, 'b'); await redis.expire(id, 9);"))),
    reported(io(fn('for (const each of n) await redis.rpush(id, each); await redis.expire(id, 9);'))),
    reported(io(fn('await Promise.all(n.map((each) => redis.rpush(id, each))); await redis.expire(id, 9);'))),
    reported(io(fn('await redis.multi().incr(id).exec(); await redis.expire(id, 9);'))),
    reported(io(fn('return redis.incr(id).then(() => redis.expire(id, 9));'))),
    reported(io(fn('await redis.incr(id); await redis.expire(id, 9); await redis.expire(id, 99);'))),
    reported(io(fn('const key = `a:${hash(id)}`; await redis.incr(key); await redis.expire(`a:${hash(id)}`, 9);'))),
    reported(
      io(
        `import { keyOf } from './keys'; ${fn('await redis.incr(keyOf({ id })); await redis.expire(`hits:${id}`, 9);')}`,
      ),
      {
        filename: fileWith({}, { 'keys.ts': "const P = 'hits'; export const keyOf = ({ id }) => [P, id].join(':');" }),
      },
    ),
  ],
});

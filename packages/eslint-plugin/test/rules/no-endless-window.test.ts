import { io, suggests, testRule } from '../rule-tester.js';

const hit = (name: string, body: string, key = '`hits:${id}`') => ({
  name,
  code: io(`export async function hit(id, ttl) { const key = ${key}; ${body} }`),
});
const finds = (messageId: string, each: object) => ({ ...each, errors: [{ messageId }] });
const counted = (expire: string) => `const n = await redis.incr(key); ${expire}; return n > 100;`;
const RENEWED = counted('await redis.expire(key, 60)');
const VISIT = 'await redis.multi().sadd(key, ttl).expire(key, 300).exec();';
const SCRIPT = "redis.call('INCR', KEYS[1]) redis.call('EXPIRE', KEYS[1], 60)";

testRule('no-endless-window', {
  valid: [
    {
      name: 'only the TTL is raised',
      code: io(
        'export async function keep(id) { const key = `quota:${id}`; await redis.setex(key, 60 + 1, await redis.get(key)); }',
      ),
    },
    hit(
      'another result of the MULTI is compared',
      'const all = await redis.multi().incr(key).expire(key, 60).get(id).exec(); return all[2][1] > 100;',
    ),
    hit('only the first hit sets the TTL', counted('if (n === 1) await redis.expire(key, 60)')),
    hit('NX keeps the first TTL', counted("await redis.expire(key, 60, 'NX')")),
    hit('the window ends at a fixed time', counted('await redis.expireat(key, ttl)')),
    hit('the TTL is what is left of the window', counted('await redis.expire(key, secondsUntilMidnight())')),
    hit('each minute has its own key', RENEWED, '`hits:${id}:${Math.floor(Date.now() / 60000)}`'),
    hit('each day has its own key', RENEWED, '`hits:${id}:${today()}`'),
    hit('an unknown key may have the time in it', RENEWED, 'id'),
    hit('success resets the count', `if (ttl) return redis.del(key); ${RENEWED}`),
    hit('a lockout runs on by design', RENEWED, '`login-failures:${id}`'),
    hit('the count is no limit', 'await redis.incr(key); await redis.expire(key, 60);'),
    hit("the set is one job's own", VISIT, '`job:${id}:done`'),
    hit('members are taken out', `${VISIT} await redis.srem(key, id);`, "'online'"),
  ],
  invalid: [
    finds(
      'counter',
      hit(
        'a count that is converted and kept',
        'const n = Number(await redis.incr(key)); await redis.expire(key, 60); return n > 100;',
      ),
    ),
    finds('counter', {
      name: 'a wrapper serialises the raised count',
      code: io(
        'const put = (key, value) => redis.setex(key, 60, JSON.stringify(value)); export async function hit(id) { const key = `quota:${id}`; const n = Number(await redis.get(key)); await put(key, n + 1); }',
      ),
    }),
    finds(
      'counter',
      hit(
        'a count from the results of a MULTI',
        'const [[, n]] = await redis.multi().incr(key).expire(key, 60).get(id).exec(); return n > 100;',
      ),
    ),
    finds('counter', hit('a count that is made a number first', RENEWED.replace('n > 100', 'Number(n) > 100'))),
    finds('counter', hit('a count that is compared with a limit', RENEWED)),
    finds(
      'counter',
      hit(
        'that helper is in sight',
        'const run = async (multi) => (await multi.exec())[0][1]; const n = await run(redis.multi().incr(key).expire(key, 60)); return n > 100;',
      ),
    ),
    finds(
      'counter',
      hit('a helper runs the MULTI', 'const n = await run(redis.multi().incr(key).expire(key, 60)); return n > 100;'),
    ),
    finds(
      'counter',
      hit(
        'a key that is named for a limit',
        'await redis.multi().incr(key).pexpire(key, ttl).exec();',
        '`rateLimit:${id}`',
      ),
    ),
    finds('counter', hit('in a script', `await redis.eval("${SCRIPT}", 1, key);`, '`throttle:${id}`')),
    finds(
      'counter',
      hit(
        'with GET and SET',
        'const n = Number(await redis.get(key)); await redis.setex(key, 60, n + 1);',
        '`quota:${id}`',
      ),
    ),
    finds('slots', hit('a count of running work', `${RENEWED} await redis.decr(key);`, '`concurrency:${id}`')),
    finds('set', hit('a set of who is there', VISIT, '`live:${id}`')),
    {
      ...suggests('counter', hit('', RENEWED).code, ['key, 60', "key, 60, 'NX'"]),
      name: 'NX is suggested from Redis 7',
      settings: { redis: { server: { version: '7.2' } } },
    },
  ],
});

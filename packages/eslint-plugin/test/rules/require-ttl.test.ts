import { io, nr, testRule, up } from '../rule-tester.js';

const fn = (body: string) => `export async function f(id, value, ttl) {\n${body}\n}`;
const reported = (code: string, more = {}) => ({ code, errors: [{ messageId: 'noExpiry', line: 3 }], ...more });
const configured = (redis: object) => ({ settings: { redis } });

testRule('require-ttl', {
  valid: [
    io(fn("await redis.set('on-air', value ? 'true' : 'false');")),
    io(fn('await redis.set(`migration:${id}:done`, 1);')),
    io(fn("await redis.set(`a:${id}`, value, 'ex', 9);")),
    io(`const MODE = 'PX'; ${fn('await redis.set(`a:${id}`, value, MODE, 9);')}`),
    io(fn("await redis.set(`a:${id}`, value, 'KEEPTTL');")),
    io(fn('await redis.set(`a:${id}`, value, ...flags);')),
    io(fn('await redis.setex(`a:${id}`, 9, value);')),
    nr(fn("await redis.set(`a:${id}`, value, { expiration: { type: 'EX', value: 9 } });")),
    nr(fn('await redis.set(`a:${id}`, value, { ...options });')),
    nr(fn('const options = {}; if (ttl) options.EX = ttl; await redis.set(`a:${id}`, value, options);')),
    up(fn('await redis.set(`a:${id}`, value, { pxat: ttl });')),
    io(fn("await redis.set(`a:${id}`, value); await redis.expire('a:' + id, 9);")),
    io(fn('await redis.multi().set(`a:${id}`, value).expire(`a:${id}`, 9).exec();')),
    io(fn('await redis.set(`a:${id}`, value); await applyTtl(`a:${id}`);')),
    io(fn("if (ttl) return redis.set(`a:${id}`, value, 'EX', ttl); return redis.set(`a:${id}`, value);")),
    io(fn('await redis.set(id, JSON.stringify(value));')),
    io(fn('await redis.set(`${this.prefix}:${id}`, value);')),
    io(fn("await redis.set('probe', 'x'); await redis.get('probe'); await redis.del('probe');")),
    io(fn("await redis.set('app:schema-version', value);")),
    io(fn("await redis.setnx('installed-at', value);")),
    io(fn('// No TTL, on purpose: the webhook deletes it.\nawait redis.set(`a:${id}`, value);')),
    io(fn('await redis.incr(`a:${id}`);')),
    io(fn("new Map().set(`a:${id}`, value); response.headers.set('a', value); cookies().set('a', value);")),
    { code: io(fn('await redis.set(`a:${id}`, value);')), ...configured({ keys: { 'a:*': { ttl: 'never' } } }) },
    {
      code: io(fn('await redis.set(`a:b:${id}`, value);')),
      ...configured({ keys: { 'a:*': { ttl: '1m' }, 'a:b:*': { ttl: 'never' } } }),
    },
    {
      code: io(
        `${fn('await redis.sadd(`a:${id}`, value);')} export const end = (id) => redis.expire(\`a:\${id}\`, 9);`,
      ),
      ...configured({ preset: 'strict' }),
    },
  ],
  invalid: [
    reported(io(fn('if (!(await redis.get(id))) await redis.set(id, await value());'))),
    reported(io(fn('await redis.set(`a:${id}`, value); // no TTL'))),
    reported(io(fn('await redis.set(`a:${id}`, value);'))),
    reported(io(fn("await redis.set('home-page', value, (error) => log(error));"))),
    reported(io(fn("await redis.call('SET', `a:${id}`, value);"))),
    reported(io(fn('await redis.mset({ [`a:${id}`]: value });'))),
    reported(nr(fn('await redis.set(`a:${id}`, value, { XX: true });'))),
    reported(up(fn('await redis.getset(`a:${id}`, value);'))),
    reported(io(fn('await redis.set(`a:${id}`, value); await redis.expire(`b:${id}`, 9);'))),
    reported(io(fn('await redis.setex(`a:${id}`, 9, value); await redis.set(`a:${id}`, value);'))),
    reported(io(fn('await redis.incr(`a:${id}`);')), configured({ keys: { 'a:*': { ttl: '1m' } } })),
    reported(io(fn("await redis.hset(`a:${id}`, 'f', value);")), configured({ preset: 'strict' })),
  ],
});

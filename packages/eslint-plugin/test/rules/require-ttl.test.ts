import { fileWith, io, nr, testRule, up } from '../rule-tester.js';

const fn = (body: string) => `export async function f(id, value, ttl) {\n${body}\n}`;
const reported = (code: string, more = {}) => ({ code, errors: [{ messageId: 'noExpiry', line: 3 }], ...more });
const configured = (redis: object) => ({ settings: { redis } });
const beside = (name: string, body: string, other: string, more = {}) => ({
  name,
  code: io(fn(body)),
  filename: fileWith({}, { 'other.ts': io(fn(other)) }),
  ...more,
});
const saying = (text: RegExp) => ({ errors: [{ message: text, line: 3 }] });
const PUT = 'const put = (key, text, ttl) => (ttl ? redis.setex(key, ttl, text) : redis.set(key, text));';
const [SET, GET, DEL] = ['set(`a:${id}`, value)', 'get(`a:${id}`)', 'del(`a:${id}`)'].map(
  (call) => `await redis.${call};`,
);

testRule('require-ttl', {
  valid: [
    ...['online-store', 'billing:live'].map((prefix) => ({
      name: `${prefix} says nothing of who is there`,
      code: io(fn(`await redis.hset('${prefix}:' + id, { value });`)),
    })),
    {
      name: 'a balance that is updated under WATCH',
      code: io(
        'export async function pay(id, cost) { const key = `wallet:${id}`; await redis.watch(key); const left = Number(await redis.get(key)) - cost; await redis.multi().set(key, left).exec(); }',
      ),
    },
    { name: "a wrapper's caller gives the TTL", code: io(PUT + fn('await put(`a:${id}`, value, 9);')) },
    { name: "a wrapper's caller may give the TTL", code: io(PUT + fn('await put(`a:${id}`, value, value.life);')) },
    {
      name: 'every caller expires the key afterwards',
      code: io(
        `const keep = (id, value) => redis.set('a:' + id, value); ${fn("keep(id, value); redis.expire('a:' + id, 9);")}`,
      ),
    },
    {
      name: 'the code keeps whatever TTL the key had',
      code: io(
        fn(
          "const left = await redis.ttl('a'); if (left > 0) await redis.setex('a', left, value); else await redis.set('a', value);",
        ),
      ),
    },
    beside(
      'other code deletes the hash',
      "await redis.hset(`session:${id}`, 'f', 1);",
      'await redis.del(`session:${id}`);',
    ),
    beside(
      'a record is changed after it is made',
      "await redis.hset(`a:${id}`, 'f', 1);",
      "await redis.multi().hset(`a:${id}`, 'g', 1).expire(`a:${id}`, 9).exec();",
    ),
    beside('Minor: other code deletes the key', SET, DEL),
    beside('Minor: it is the only copy', SET, GET),
    beside('Minor: it is one fixed key', "await redis.set('height', value);", "await redis.get('height');"),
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
    reported(io(fn('await redis.hset(`presence:${id}`, { value });')), { name: 'a hash for each user who is there' }),
    beside(
      "the other writer's own finding does not hide it",
      SET,
      `${SET} await redis.expire('a:' + id, 9);`,
      saying(/removes the TTL/),
    ),
    { name: "a wrapper's caller gives no TTL", ...reported(io(PUT + fn('await put(`a:${id}`, value);'))) },
    { name: 'in a script', ...reported(io(fn(`await redis.eval("redis.call('SET', KEYS[1], 1)", 1, 'a:' + id);`))) },
    {
      name: 'GT gives no TTL to a key that has none',
      ...reported(io(fn(`${SET} await redis.expire('a:' + id, 9, 'GT');`))),
    },
    {
      name: 'a hash for each socket',
      ...reported(io(fn("const { socket } = value; await redis.hset(socket.id, 'user', id);"))),
    },
    { name: 'a counter for each caller', ...reported(io(fn('await redis.incr(`rate-limit:${id}`);'))) },
    {
      name: 'a wrapper drops its TTL',
      code: io('export function store(key, text, ttl) {\nreturn redis.set(key, text); }'),
      ...saying(/`ttl` is never used/),
    },
    {
      name: 'the branch for an existing key wipes its TTL',
      code: io(fn(`if (await redis.exists('a:' + id)) ${SET} else await redis.setex('a:' + id, 9, 1);`)),
      ...saying(/removes the TTL/),
    },
    beside(
      'it wipes the TTL that another file gives',
      "await redis.set('state', value);",
      "await redis.setex('state', 9, 1);",
      saying(/removes the TTL/),
    ),
    beside(
      'one path has no EXPIRE',
      'await redis.sadd(`a:${id}`, 1);',
      'await redis.multi().sadd(`a:${id}`, 2).expire(`a:${id}`, 9).exec();',
      saying(/its other writes/),
    ),
    beside(
      'deleting a cached value is not its end',
      'await redis.set(`cache:${id}`, value);',
      'await redis.del(`cache:${id}`);',
      saying(/stays in memory/),
    ),
    beside(
      'a crash leaves a blocking flag set',
      'await redis.set(`busy:${id}`, 1);',
      'await redis.del(`busy:${id}`);',
      saying(/stays in memory/),
    ),
    { name: "one key's writes are one finding", ...reported(io(fn(`${SET}\n${SET}`))) },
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

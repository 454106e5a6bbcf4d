import { fileWith, io, testRule } from '../rule-tester.js';

const fn = (body: string) => `export async function use(id, email, key, domain, path) { ${body} }`;
const USER = 'await redis.get(`user:${id}`); await redis.setex(`user:${id}`, 9, 1);';
/** A command in the checked file, beside two on a string in another. */
const beside = (name: string, body: string, other = USER) => ({
  name,
  code: io(fn(body)),
  filename: fileWith({}, { 'other.ts': io(fn(other)) }),
});

testRule('no-mixed-key-type', {
  valid: [
    beside('the type is the same', 'await redis.incr(`user:${id}`);'),
    beside('the command takes any type', 'await redis.del(`user:${id}`);'),
    beside('the pattern is longer', 'await redis.hgetall(`user:${id}:profile`);'),
    beside('the identifier is of another kind', 'await redis.hgetall(`user:${email}`);'),
    beside(
      'the code asks for the type',
      "if ((await redis.type(`user:${id}`)) === 'hash') await redis.hgetall(`user:${id}`);",
    ),
    beside(
      "the pattern is a wrapper's own",
      'await redis.hgetall(`app:${key}`);',
      USER.replaceAll('user:${id}', 'app:${key}'),
    ),
    beside('nothing is known of the key', 'await redis.hgetall(key);', 'await redis.get(key); await redis.incr(key);'),
    beside('the finding is at the rarer type', USER, 'await redis.hgetall(`user:${id}`);'),
  ],
  invalid: [
    {
      ...beside('a hash and a string', "await redis.hget('user:' + id, 'name');"),
      errors: [{ messageId: 'mixed', data: { key: 'user:*', types: 'a hash and as a string' } }],
    },
    ...[
      beside('in a script', `await redis.eval("return redis.call('SCARD', KEYS[1])", 1, 'user:' + id);`),
      beside('through a wrapper', 'const size = (name) => redis.llen(name); await size(`user:${id}`);'),
      beside(
        'a key that only the names of its parts tell',
        "await redis.hdel(`${domain}:${path}`.toLowerCase(), 'a');",
        USER.replaceAll('user:${id}', '${domain}:${path}'),
      ),
    ].map((each) => ({ ...each, errors: [{ messageId: 'mixed' }] })),
  ],
});

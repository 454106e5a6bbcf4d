import { io, nr, testRule, up } from '../rule-tester.js';

const reported = (code: string, messageId = 'key') => ({ code, errors: [{ messageId, line: 2 }] });

testRule('no-glob-in-key', {
  valid: [
    io("function drop(key) { const many = key.endsWith('*'); if (!many) redis.del(key); } drop('user:*');"),
    io("function drop(key) { key = expand(key); redis.del(key); } drop('user:*');"),
    io("const drop = (key) => (isPattern(key) ? sweep(key) : redis.del(key)); drop('user:*');"),
    io('await redis.del(`user:${id}`);'),
    io('await redis.del(`slot:${a * b}`);'),
    io("await redis.scan(0, 'MATCH', 'user:*');"),
    io("await redis.keys('user:*');"),
    io("await redis.psubscribe('room:*');"),
    io("await redis.eval(script, 1, 'user:*');"),
    io("await redis.sort('ids', 'BY', 'weight:*');"),
    io("await redis.hget('acl', '*');"),
    io("await redis.get('page:/search?q=[a]');"),
    io("await redis.get('cert:*.example.com');"),
    io("await redis.get('accept:*/*');"),
    io('await redis.sadd(`grants:${role}:*`, 1); await redis.smembers(`grants:${name}:*`);'),
    io('const clear = async (pattern) => redis.del(await scanAll(pattern));'),
    io(
      "async function clear(pattern) { if (pattern.includes('*')) return scanAll(pattern); await redis.del(pattern); }",
    ),
    io('const clear = (keyOrPattern) => redis.del(keyOrPattern);'),
    "new Map().get('user:*');",
  ],
  invalid: [
    reported(io("class Cache { drop(key) { return redis.del(key); } clear() { return this.drop('user:*'); } }")),
    {
      code: io('await redis.del(`user:${id}:*`);'),
      errors: [{ messageId: 'key', data: { command: 'DEL', key: 'user:${…}:*' } }],
    },
    reported(io("await redis.del(prefix + '*');")),
    reported(io("await redis.del('*');")),
    reported(io("const keyOf = (id) => `user:${id}`; await redis.unlink(keyOf('*'));")),
    reported(io("await redis.pipeline().del('a', 'list*').exec();")),
    reported(io("for (const each of ['a:*', 'b:*']) await redis.del(each);")),
    reported(io('await redis.del(ids.map((id) => `user:${id}:*`));')),
    reported(io('const clear = (pattern) => redis.del(pattern);')),
    reported(nr("await redis.mGet(['user:*']);")),
    reported(nr("await redis.exists('online:*');")),
    reported(up("await redis.expire('cache:*', 1);")),
    reported(io("await redis.subscribe('room:*');"), 'channel'),
  ],
});

import { io, nr, testRule, up } from '../rule-tester.js';

const prefixed = (prefix: string, code: string) =>
  `import Redis from 'ioredis'; const redis = new Redis({ keyPrefix: ${prefix} });\n${code}`;
const reported = (code: string) => ({ code, errors: [{ messageId: 'notSeparated', line: 2 }] });
const settings = { redis: { keyFormat: '^shop:[a-z-]+:\\d+$' } };

testRule('key-naming', {
  valid: [
    io('await redis.get(`shop:user:${id}`);'),
    io("await redis.get('user:' + id);"),
    io('await redis.get(`cart:{${id}}:größe`);'),
    io('await redis.get(key);'),
    io('await redis.get(`${prefix}_user`);'),
    io('await redis.get(`user_${keyPrefix}`);'),
    io("await redis.hget('shop:users', 'first name');"),
    io("await redis.publish('news', 1);"),
    prefixed("'shop:'", "await redis.get('visits');"),
    prefixed('process.env.PREFIX', "await redis.get('visits');"),
    { code: io('await redis.get(`shop:user:${id}`);'), settings },
    { code: prefixed("'shop:'", 'await redis.get(`user:${id}`);'), settings },
    "new Map().get('user_1');",
  ],
  invalid: [
    reported(io("await redis.incr('visits');")),
    reported(io('await redis.get(`user_${id}`); await redis.del(`user_${id}`);')),
    reported(io('const find = (userId) => redis.get(`${userId}-profile`);')),
    reported(nr("await redis.mGet(['shop:a', 'shop::b']);")),
    reported(up("await redis.get('shop:top sellers');")),
    reported(prefixed("'shop_'", "await redis.get('visits');")),
    { code: io('await redis.get(`user:${id}`);'), settings, errors: [{ messageId: 'offFormat' }] },
  ],
});

import { fileWith, io, testRule } from '../rule-tester.js';

const prefixed = (code: string, prefix = "'app:'") =>
  `import Redis from 'ioredis'; const redis = new Redis({ keyPrefix: ${prefix} });\n${code}`;
const nodeRedis = `import { createClient } from 'redis'; const redis = createClient({ keyPrefix: 'app:' });
await redis.del(await redis.keys('app:*'));`;
const reported = (code: string) => ({ code, errors: [{ messageId: 'twice', line: 2 }] });
const FOUND = "const found = await redis.keys('app:*');";

testRule('no-double-prefix', {
  valid: [
    io(`${FOUND} await redis.del(found);`),
    prefixed(`${FOUND} await redis.del(found);`, "''"),
    prefixed(`${FOUND} await redis.del(found.map((key) => key.slice(4)));`),
    prefixed(`${FOUND} await redis.del(...found.map(stripPrefix));`),
    prefixed(`${FOUND} for (const key of found) await redis.get(key.replace('app:', ''));`),
    prefixed(`${FOUND} for (let key of found) { key = key.substring(4); await redis.get(key); }`),
    prefixed(`${FOUND} for (const key of found) await redis.get(key.startsWith('app:') ? key.slice(4) : key);`),
    prefixed(`${FOUND} for (const key of found) await redis.get(\`user:\${key.split(':')[2]}\`);`),
    prefixed(`${FOUND} await redis.sadd('index', found);`),
    prefixed(`${FOUND} await redis.eval(script, 0, ...found);`),
    prefixed(`${FOUND} await new Redis().del(found);`),
    prefixed(`${FOUND} await redis.duplicate({ keyPrefix: '' }).del(found);`),
    prefixed("await redis.del(await redis.smembers('index'));"),
    prefixed("const [, members] = await redis.sscan('index', 0); await redis.del(members);"),
    prefixed("for (const key of await new Redis().keys('old:*')) await redis.set(key, 1);"),
    nodeRedis,
  ],
  invalid: [
    reported(prefixed(`${FOUND} await redis.del(...found);`)),
    reported(prefixed(`${FOUND} await redis.mget(found.filter(Boolean).slice(0, 99));`, 'process.env.PREFIX')),
    reported(prefixed(`${FOUND} await Promise.all(found.map((key) => redis.get(key)));`, '`${env}:`')),
    reported(prefixed(`${FOUND} const batch = redis.pipeline(); found.forEach((key) => batch.del(key));`)),
    reported(prefixed(`${FOUND} for (let i = 0; i < found.length; i++) await redis.ttl(found[i]);`)),
    reported(prefixed("const [next, page] = await redis.scan(0, 'MATCH', 'app:*'); await redis.unlink(page);")),
    reported(prefixed('let cursor, page; [cursor, page] = await redis.scan(cursor); await redis.unlink(page);')),
    reported(prefixed("redis.scanStream().on('data', (page) => redis.del(page));")),
    reported(
      prefixed('const all = []; for await (const page of redis.scanStream()) all.push(...page); await redis.del(all);'),
    ),
    reported(
      prefixed(
        'async function find() { const all = new Set(); for await (const page of redis.scanStream()) for (const key of page) all.add(key); return [...all]; } await redis.del(await find());',
      ),
    ),
    reported(io('async function clear() { await redis.del(await redis.keys(`${redis.options.keyPrefix}*`)); }')),
    { ...reported(nodeRedis), filename: fileWith({ redis: '^6.4.0' }) },
  ],
});

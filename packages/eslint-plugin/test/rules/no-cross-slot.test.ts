import { fileWith, io, testRule, up } from '../rule-tester.js';

const typed = (type: string, code: string) =>
  `import type { Cluster, Redis } from 'ioredis'; import type { RedisClusterType } from 'redis';\nasync function run(redis: ${type}, id, ids, prefix, fromId, toId) { ${code} }`;
const cluster = (code: string) => typed('Cluster', code);
const nodeRedis = (code: string) => typed('RedisClusterType', code);
const reported = (code: string) => ({ code, errors: [{ messageId: 'crossSlot', line: 2 }] });
const settings = { redis: { server: { cluster: true } } };
const PAIR = '`a:${id}`, `b:${id}`';
const EITHER =
  "import { Cluster, Redis } from 'ioredis'; const redis = process.env.NODES ? new Cluster([]) : new Redis();\n";
const readAll = (key: string) =>
  `${EITHER}const read = (keys) => redis.mget(keys.slice(0, 99)); export const all = (id, ids) => read(ids.map((each) => ${key}));`;

testRule('no-cross-slot', {
  valid: [
    { name: "a wrapper's caller tags the keys", code: readAll('`{${id}}:${each}`') },
    {
      name: 'node-redis splits by slot from 6.2',
      code: nodeRedis(`await redis.del([${PAIR}]);`),
      filename: fileWith({ redis: '6.2.0' }),
    },
    cluster('await redis.set(...ids);'),
    "import { Cluster, Redis } from 'ioredis'; const make = (many) => (many ? new Cluster([]) : new Redis()); make(false).del('a', 'b');",
    cluster('await redis.del(await redis.smembers(`tag:{${id}}`));'),
    cluster("for (const key of await redis.keys('a:*')) await redis.del(key);"),
    io(`await redis.del(${PAIR});`),
    { code: up(`await redis.del(${PAIR});`), settings },
    cluster('await redis.del(`a:{${id}}`, `b:{${id}}:c`);'),
    cluster('await redis.del(`a:{${id}}`, `b:{${ids.owner}}`);'),
    cluster("await redis.rename('{jobs}:new', '{jobs}:old');"),
    cluster('const tag = `{${id}}`; await redis.mget(`${tag}:a`, `${tag}:b`);'),
    cluster('await redis.del(`${prefix}:a`, `${prefix}:b`);'),
    cluster('await redis.del(`a:${hashTag(id)}`, `b:${hashTag(id)}`);'),
    cluster('await redis.del(fromId, toId);'),
    cluster('await redis.del(...ids); return (each) => `user:{${each}}`;'),
    cluster('await redis.del(...ids); /* The callers use one hash tag. */'),
    cluster('await Promise.all(groups.map((keys) => redis.del(...keys)));'),
    typed('Redis | Cluster', 'await redis.del(...ids);'),
    cluster("for (const node of redis.nodes('master')) for (const key of await node.keys('a:*')) await node.del(key);"),
    cluster('await redis.mget(ids.map((each) => `{${id}}:${each}`));'),
    cluster('await Promise.all(ids.map((each) => redis.del(`a:${each}`)));'),
    cluster('await redis.multi().incr(`a:${id}`).expire(`a:${id}`, 9).exec();'),
    cluster('for (const each of ids) await redis.multi().incr(`a:${each}`).expire(`a:${each}`, 9).exec();'),
    cluster('const batch = redis.pipeline(); for (const each of ids) batch.sadd(`a:${id}`, each);'),
    cluster("const batch = redis.multi(); if (id) batch.del('a'); else batch.del('b');"),
    cluster(`await redis.eval(script, 1, ${PAIR});`),
    cluster("await redis.hdel('a', 'b', 'c');"),
    cluster("await redis.del(await redis.keys('{jobs}:*'));"),
    cluster('for (const group of groupBySlot(ids)) await redis.mget(group.map((each) => `a:${each}`));'),
    typed('Redis | Cluster', `if (redis.isCluster) return; await redis.del(${PAIR});`),
    `import { Cluster } from 'ioredis'; await new Cluster([], { keyPrefix: '{app}:' }).del('a', 'b');`,
    { code: nodeRedis(`await redis.del([${PAIR}]);`), filename: fileWith({ redis: '^6.4.0' }) },
  ],
  invalid: [
    { name: 'the code can make a Cluster', ...reported(`${EITHER}await redis.del('a', 'b');`) },
    { name: "a wrapper's caller does not tag the keys", ...reported(readAll('`a:${each}`')) },
    reported(cluster('await redis.del(...ids);')),
    reported(cluster('await redis.mget(ids);')),
    reported(cluster("for (const node of redis.nodes('master')) await node.del(...(await node.keys('a:*')));")),
    reported(nodeRedis("await redis.zUnionStore('week', ['monday', 'tuesday']);")),
    reported(cluster('await redis.del(await redis.smembers(`tag:${id}`));')),
    reported(cluster("for await (const page of redis.nodes('master')[0].scanStream()) await redis.unlink(page);")),
    {
      code: cluster(`await redis.mget([${PAIR}]);`),
      errors: [{ messageId: 'crossSlot', data: { keys: '`a:*` and `b:*`', command: 'MGET' } }],
    },
    reported(cluster("await redis.rpoplpush('jobs:new', 'jobs:busy');")),
    reported(cluster("await redis.brpop('high', 'low', 5);")),
    reported(cluster("await redis.zunionstore('week', 2, 'monday', 'tuesday');")),
    reported(cluster('await redis.mset({ a: 1, b: 2 });')),
    reported(cluster("await redis.sinter('{a}:x', '{b}:x');")),
    reported(cluster("await redis.del('{}:a', '{}:b');")),
    reported(cluster('await redis.del(`a:{${id}}`, `b:${id}`);')),
    reported(cluster('await redis.del(`${id}:a`, `${id}:b`);')),
    reported(cluster('await redis.mget(ids.map((each) => `a:${each}`));')),
    reported(cluster('const keys = ids.map((each) => `a:{${each}}`); await redis.del(...keys);')),
    reported(cluster('const keys = []; for (const each of ids) keys.push(`a:${each}`); await redis.del(keys);')),
    reported(cluster('const keyOf = (each) => `a:${each}`; await redis.mget(ids.map(keyOf));')),
    reported(cluster("const found = await redis.keys('a:*'); await redis.del(found);")),
    reported(
      cluster(
        "for (const node of redis.nodes('master')) { const [, page] = await node.scan(0); await redis.del(...page); }",
      ),
    ),
    reported(cluster(`await redis.evalsha(sha, 2, ${PAIR}, 60);`)),
    reported(cluster('await redis.multi().decr(`a:{${fromId}}`).incr(`a:{${toId}}`).exec();')),
    reported(cluster("await redis.multi().hset(`a:${id}`, 'b', 1).sadd('all', id).exec();")),
    reported(cluster('const batch = redis.pipeline(); for (const each of ids) batch.get(`a:${each}`);')),
    reported(typed('Redis | Cluster', `await redis.del(${PAIR});`)),
    reported(nodeRedis(`await redis.del([${PAIR}]);`)),
    { ...reported(nodeRedis(`await redis.sInter([${PAIR}]);`)), filename: fileWith({ redis: '^6.4.0' }) },
    { ...reported(io("await redis.del('a', 'b');")), settings },
  ],
});

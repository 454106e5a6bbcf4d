import { fileWith, finds, io, nr, testRule } from '../rule-tester.js';

const ioredis = (args: string, rest = '') => `import Redis from 'ioredis';\nconst redis = new Redis(${args}); ${rest}`;
const nodeRedis = (args: string) => `import { createClient } from 'redis';\nconst redis = createClient(${args});`;
const upstash = (args: string) => `import { Redis } from '@upstash/redis';\nconst redis = new Redis(${args});`;
const strict = { settings: { redis: { preset: 'strict' } } };
const reported = (messageId: string) => (code: string) => ({ code, errors: [{ messageId, line: 2 }], ...strict });
const route = (call: string) => `app.get('/next', async (req, res) => res.json(await redis.${call}));`;

testRule('require-timeout', {
  valid: [
    "import Redis from 'ioredis'; const adapterSubClient = new Redis();",
    ioredis('url, { commandTimeout: 500 }'),
    ioredis('{ commandTimeout: settings.timeout, retryStrategy: (n) => Math.min(n * 50, 2000) }'),
    ioredis('{ commandTimeout: 500, retryStrategy: () => null }'),
    ioredis('{ ...shared }'),
    ioredis('options'),
    ioredis('{ maxRetriesPerRequest: null }'),
    ioredis('', "await redis.subscribe('news');"),
    ioredis('', "for (;;) await redis.blpop('jobs', 0);"),
    ioredis('{ commandTimeout: 500 }', 'const other = redis.duplicate();'),
    nodeRedis('{ disableOfflineQueue: true, socket: { reconnectStrategy: false } }'),
    nodeRedis('{ disableOfflineQueue: true, pingInterval: 1000, socket: { socketTimeout: 5000 } }'),
    `${nodeRedis('{ url }')} export const read = () => Promise.race([redis.get('a'), sleep(200)]);`,
    "import { Cluster } from 'ioredis'; new Cluster([], { redisOptions: { commandTimeout: 500 } });",
    upstash('{ url, token, signal: () => AbortSignal.timeout(500) }'),
    io(route("blpop('jobs', 5)")),
    io(route("xread('COUNT', 1, 'STREAMS', 'jobs', 0)")),
    "import { createClient } from '@supabase/supabase-js'; createClient(url);",
  ].map((code) => ({ code, ...strict })),
  invalid: [
    ...[
      ioredis(''),
      ioredis('process.env.REDIS_URL, { connectTimeout: 500 }'),
      nodeRedis('{ url }'),
      nodeRedis('{ commandOptions: { timeout: 500 } }'),
      "import { Cluster } from 'ioredis';\nnew Cluster([], { commandTimeout: 500 });",
      upstash('{ url, token }'),
      "import { Cluster } from 'ioredis';\nnew Cluster([{ port: 7000 }]);",
    ].map(reported('noTimeout')),
    ...[
      ioredis('{ commandTimeout: 500, retryStrategy: () => 0 }'),
      ioredis('{ commandTimeout: 500, retryStrategy(n) { return 0; } }'),
      nodeRedis('{ commandOptions: { timeout: 500 }, socket: { reconnectStrategy: 0 } }'),
    ].map(reported('noDelay')),
    ...[
      io(route("brpop('a', 'b', 0)")),
      io(route("xread('BLOCK', 0, 'STREAMS', 'jobs', '$')")),
      nr(route("xRead({ key: 'jobs', id: '$' }, { BLOCK: 0 })")),
      nr("const next = () => redis.blPop('jobs', 0); export const GET = () => next();"),
    ].map(reported('blocksRequest')),
  ],
});

const READ = route("get('a')");
const FOR_EVER = '{ maxRetriesPerRequest: null }';
const store = (call: string) =>
  `import KeyvRedis, { createKeyv, createKeyvNonBlocking } from '@keyv/redis'; export const cache = ${call};`;
const givingUpAfter = (count: number) =>
  nodeRedis(`{ socket: { reconnectStrategy: (n) => (n > ${count} ? false : 100) } }`) + READ;

testRule('require-timeout', {
  valid: [
    { name: 'ioredis fails a command after 20 retries', code: ioredis('', READ) },
    { name: 'only a job waits', code: ioredis(FOR_EVER, "setInterval(() => redis.get('a'), 1000);") },
    { name: 'a timeout ends the wait', code: ioredis('{ maxRetriesPerRequest: null, commandTimeout: 500 }', READ) },
    { name: 'nothing is queued', code: ioredis('{ maxRetriesPerRequest: null, enableOfflineQueue: false }', READ) },
    { name: 'options out of sight may have a timeout', code: ioredis('{ maxRetriesPerRequest: null, ...more }', READ) },
    {
      name: 'the code asks whether it is connected',
      code: `${nodeRedis('')} app.get('/', (req) => redis.isReady && redis.get('a'));`,
    },
    { name: 'a timeout covers the queue', code: nodeRedis('{ commandOptions: { timeout: 500 } }') + READ },
    { name: 'node-redis 6 has that by default', code: nodeRedis('') + READ, filename: fileWith({ redis: '^6.0.0' }) },
    { name: 'it soon gives up', code: givingUpAfter(3) },
    { name: 'the store has no offline queue', code: store('createKeyv({ url, disableOfflineQueue: true })') },
    { name: 'the store is made not to wait', code: store('createKeyvNonBlocking(url)') },
  ],
  invalid: [
    finds('queues', ioredis(FOR_EVER, READ), { name: "a queue library's client that serves requests" }),
    finds('queues', nodeRedis('{ url }') + READ, { name: "node-redis's defaults" }),
    finds(
      'queues',
      `import R from 'ioredis'; const redis = many ? new R.Cluster(nodes, options) : new R(${FOR_EVER}); ${READ}`,
      { name: 'on one of two branches' },
    ),
    finds('queues', givingUpAfter(50), { name: 'it gives up only after a long time' }),
    finds('queues', `import { RedisStore } from 'connect-redis'; ${nodeRedis('')} new RedisStore({ client: redis });`, {
      name: 'under a session store',
    }),
    finds('queues', `import { open } from './db.js'; const redis = open(); ${READ}`, {
      name: 'from a factory in another file',
      filename: fileWith(
        {},
        { 'db.ts': `import R from 'ioredis'; export const open = (more = {}) => new R({ ...${FOR_EVER}, ...more });` },
      ),
    }),
    finds('queues', store('createKeyv(process.env.REDIS_URL)'), { name: 'a store that makes its own client' }),
    finds('closesIdle', nodeRedis('{ socket: { socketTimeout: 5000 } }'), {
      name: 'an idle client is closed for good',
    }),
    finds('spentSignal', upstash('{ url, token, signal: AbortSignal.timeout(500) }'), {
      name: 'one signal for all commands',
    }),
  ],
});

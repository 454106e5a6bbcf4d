import { fileWith, io, nr, testRule } from '../rule-tester.js';

const ioredis = (args: string, rest = '') => `import Redis from 'ioredis';\nconst redis = new Redis(${args}); ${rest}`;
const nodeRedis = (args: string) => `import { createClient } from 'redis';\nconst redis = createClient(${args});`;
const upstash = (args: string) => `import { Redis } from '@upstash/redis';\nconst redis = new Redis(${args});`;
const reported = (messageId: string) => (code: string) => ({ code, errors: [{ messageId, line: 2 }] });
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
    nodeRedis('{ commandOptions: { timeout: 500 }, socket: { reconnectStrategy: false } }'),
    { code: nodeRedis(''), filename: fileWith({ redis: '^6.0.0' }) },
    { code: nodeRedis(''), filename: fileWith({ redis: '^4.7.0' }) },
    upstash('{ url, token, signal: () => AbortSignal.timeout(500) }'),
    io(route("blpop('jobs', 5)")),
    io(route("xread('COUNT', 1, 'STREAMS', 'jobs', 0)")),
    "import { createClient } from '@supabase/supabase-js'; createClient(url);",
  ],
  invalid: [
    ...[
      ioredis(''),
      ioredis('process.env.REDIS_URL, { connectTimeout: 500 }'),
      nodeRedis('{ url }'),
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

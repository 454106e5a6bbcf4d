import { temporaryProject } from '../temporary-project.js';
import { finds, io, nr, testRule, up } from '../rule-tester.js';

const flushes = (code: string) => finds('flushes', code);

testRule('no-flush', {
  valid: [
    io("await redis.del('cache:a');"),
    io("await redis.script('FLUSH');"),
    io('await logger.flush(); await queue.flushAll();'),
    "import NodeCache from 'node-cache'; const cache = new NodeCache(); cache.flushAll();",
    io("if (process.env.NODE_ENV === 'test') await redis.flushall();"),
    io("if (process.env.NODE_ENV !== 'production') await redis.flushall();"),
    io("if (wanted && (isDev || env.stage === 'test')) await redis.flushall();"),
    io("const safe = process.env.NODE_ENV === 'development'; if (safe) await redis.flushdb();"),
    io("async function reset() { if (config.isProduction) throw new Error('no'); await redis.flushdb(); }"),
    io("async function reset() { if (process.env.NODE_ENV !== 'test') return; await redis.flushdb(); }"),
    io("if (!isProd) app.post('/reset', () => redis.flushdb());"),
    io('beforeEach(() => redis.flushdb());'),
    io("import { test } from 'vitest'; export const clean = () => redis.flushdb();"),
    io('await redis.eval(\'return redis.call("get", "flushall")\', 0);'),
    { code: io('await redis.flushdb();'), filename: temporaryProject({ 'package.json': {} }).at('scripts/reset.ts') },
    { name: 'a comment in Lua sends nothing', code: io('redis.eval("-- redis.call(\'flushall\')\\nreturn 1", 0);') },
    {
      name: 'every call of the wrapper rules out production',
      code: io('const wipe = () => redis.flushdb(); if (isDev) await wipe();'),
    },
    { name: 'a service that is only named like a client', code: 'export const stop = (redis) => redis.shutdown();' },
  ],
  invalid: [
    finds('shutsDown', io("process.on('SIGTERM', () => redis.shutdown());"), { name: 'SHUTDOWN in place of closing' }),
    finds(
      'flushes',
      io("const wipe = () => redis.flushdb(); if (isDev) await wipe(); app.post('/wipe', () => wipe());"),
      { name: 'one call of the wrapper can run in production' },
    ),
    { code: io('await redis.flushall();'), errors: [{ messageId: 'flushes', line: 2, column: 13 }] },
    flushes(io("await redis.pipeline().flushdb('ASYNC').exec();")),
    flushes(io("await redis.call('FLUSHDB');")),
    flushes(io('await redis.eval("return redis.call(\'FLUSHALL\')", 0);')),
    flushes(nr('await redis.flushDb();')),
    flushes(nr("await redis.sendCommand(['FLUSHALL']);")),
    flushes(up('await redis.flushdb();')),
    flushes("import { Cluster } from 'ioredis'; new Cluster([]).nodes('master').map((node) => node.flushall());"),
    flushes(io("if (process.env.NODE_ENV === 'production') await redis.flushall();")),
    flushes(io("if (process.env.NODE_ENV !== 'test') await redis.flushall();")),
    flushes(io('if (isDev || force) await redis.flushall();')),
  ],
});

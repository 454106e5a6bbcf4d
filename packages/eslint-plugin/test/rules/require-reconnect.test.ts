import { fileWith, finds, testRule } from '../rule-tester.js';

const io = (options: string, rest = '') =>
  `import Redis from 'ioredis'; export const redis = new Redis({ host, ${options} }); ${rest}`;
const nr = (strategy: string) =>
  `import { createClient } from 'redis'; export const redis = createClient({ socket: { reconnectStrategy: ${strategy} } });`;
const LIMITED = 'retryStrategy: (n) => (n > 5 ? null : 100)';
const WRITE = "export const mark = () => redis.incr('a');";
const strict = { settings: { redis: { preset: 'strict' } } };

testRule('require-reconnect', {
  valid: [
    { name: 'the default keeps trying', code: io('') },
    { name: 'so does a delay', code: io('retryStrategy: (n) => Math.min(n * 50, 2000)') },
    { name: 'undefined is the default', code: io('retryStrategy: undefined') },
    { name: 'it gives up on a shutdown', code: io('retryStrategy(n) { if (closing) return null; return n * 50; }') },
    {
      name: 'it gives up only in development',
      code: io('retryStrategy(n) { if (isDev && n > 3) return null; return 50; }'),
    },
    { name: 'it gives up on a kind of error', code: nr("(n, cause) => (cause.code === 'WRONGPASS' ? cause : 100)") },
    {
      name: 'the process ends, to be restarted',
      code: io('retryStrategy(n) { if (n > 5) { process.exit(1); return null; } return 50; }'),
    },
    {
      name: 'a listener reconnects',
      code: io(LIMITED, "redis.on('end', () => setTimeout(() => redis.connect(), 5000));"),
    },
    {
      name: 'a getter replaces an ended client',
      code: `import Redis from 'ioredis'; let c; export function get() { if (!c || c.status === 'end') c = new Redis({ ${LIMITED} }); return c; }`,
    },
    {
      name: 'a probe is closed at once',
      code: "import Redis from 'ioredis'; export async function probe() { const c = new Redis({ retryStrategy: null }); await c.ping(); c.disconnect(); }",
    },
    { name: 'a script closes its client', code: io(LIMITED, "await redis.get('a'); await redis.quit();") },
    {
      name: 'the strategy is replaced',
      code: `import Redis from 'ioredis'; const options = { ${LIMITED} }; options.retryStrategy = () => 50; new Redis(options);`,
    },
    { name: 'READONLY is for strict', code: io('', WRITE) },
    {
      name: 'it reconnects on READONLY',
      code: io("reconnectOnError: (e) => e.message.includes('READONLY')", WRITE),
      ...strict,
    },
    { name: 'Sentinel tells of a failover', code: io('sentinels', WRITE), ...strict },
    { name: 'a replica serves reads', code: io('', "export const read = () => redis.get('a');"), ...strict },
  ],
  invalid: [
    finds('givesUp', io(LIMITED), { name: 'null after some attempts' }),
    finds('givesUp', io('retryStrategy(n) { if (n >= MAX) return; return 50; }'), { name: 'a bare return' }),
    finds('givesUp', io('retryStrategy(n) { if (n < 5) return 50; return null; }'), { name: 'after an early return' }),
    finds('givesUp', io(LIMITED, "redis.on('end', () => log('gone'));"), { name: 'the end is only logged' }),
    finds('givesUp', nr("(n) => (n > 9 ? new Error('gone') : 100)"), { name: "node-redis's Error" }),
    finds('givesUp', nr('false'), { name: 'turned off' }),
    finds('givesUp', `import { retryStrategy } from './backoff.js'; ${io('retryStrategy')}`, {
      name: 'a strategy from another file',
      filename: fileWith({}, { 'backoff.ts': 'export const retryStrategy = (n) => (n > 3 ? null : 50);' }),
    }),
    finds(
      'givesUp',
      `import Redis from 'ioredis'; const options = { ${LIMITED} }; if (word) options.password = word; new Redis(options);`,
      { name: 'options that get another property later' },
    ),
    finds('readOnly', io('', WRITE), { name: 'a writer with no reconnectOnError', ...strict }),
  ],
});

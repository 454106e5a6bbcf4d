import { fileWith, finds, io, nr, testRule, up } from '../rule-tester.js';

const READ = "export const read = (id) => redis.get('a:' + id);";
const LISTEN = "export const listen = () => redis.subscribe('news');";
const made = (options: string, code: string) =>
  `import Redis from 'ioredis'; const redis = new Redis(${options}); ${code}`;
const six = { filename: fileWith({ ioredis: '^6.0.0', redis: '^6.0.0' }) };
const project = {
  filename: fileWith(
    { ioredis: '^5.0.0' },
    {
      'db.ts':
        "import R from 'ioredis'; export const redis = new R(), subscriber = new R(); export const getRedis = () => redis;",
    },
  ),
};
const TRANSACTION = "await redis.watch('a'); await redis.multi().incr('a').exec();";

testRule('dedicated-connection', {
  valid: [
    {
      name: "a connection from a pool is the caller's own under a cast too",
      code: io(`export async function bump() { const redis = (await pool.acquire()) as Redis; ${TRANSACTION} }`),
    },
    io(
      "function a() { return redis.incr('a'); } const table = { a }; export async function work() { for (;;) await table[await redis.blpop('q', 0)](); }",
    ),
    io("export const next = () => redis.brpop('q', 0); process.on('SIGTERM', () => redis.del('worker'));"),
    io(
      "const all = []; function get() { const c = new Redis(); all.push(c); return c; } const pub = get(), sub = get(); sub.subscribe('a'); export const say = () => pub.publish('a', 'b');",
    ),
    io(
      "const by = {}; const named = (n) => (by[n] ??= new Redis()); named('sub').subscribe('a'); export const read = () => named('main').get('a');",
    ),
    io(
      `const all = []; function open() { const c = new Redis(); all.push(c); return c; } export async function bump() { const redis = open(); ${TRANSACTION} }`,
    ),
    io(LISTEN),
    io(`${LISTEN} export const stop = () => redis.unsubscribe('news'); export const isUp = () => redis.ping();`),
    io(`const sub = redis.duplicate(); sub.subscribe('news'); ${READ}`),
    io("await redis.config('SET', 'notify-keyspace-events', 'Ex'); await redis.psubscribe('__keyevent*');"),
    io(
      "async function wait() { await redis.get('a'); await redis.subscribe('b'); await redis.unsubscribe('b'); await redis.get('a'); }",
    ),
    io("export function f({ pub, sub }: { pub: Redis; sub: Redis }) { sub.subscribe('a'); pub.publish('a', 'b'); }"),
    up(`${LISTEN} ${READ}`),
    `import { Cluster } from 'ioredis'; const redis = new Cluster([]); ${LISTEN} ${READ}`,
    { code: made('', LISTEN + READ), ...six },
    { code: nr(LISTEN + READ), ...six },
    { code: io(LISTEN + READ), filename: fileWith({}) },
    { code: "import { subscriber } from './db.js'; subscriber.subscribe('news');", ...project },
    io(
      "async function handle(job) { await redis.incr('done'); } export async function work() { while (true) await handle(await redis.brpop('q', 0)); }",
    ),
    io("export const next = () => redis.brpop('q', 0); export const start = () => redis.del('q');"),
    io(`export const next = () => redis.xread('COUNT', 5, 'STREAMS', 's', '0'); ${READ}`),
    io(`export const next = () => redis.multi().brpop('q', 0).exec(); ${READ}`),
    io(`export const sync = () => redis.wait(1, 100); ${READ}`),
    io(
      "export const next = () => redis.xreadgroup('GROUP', 'g', 'c', 'BLOCK', 0, 'STREAMS', 's', '>'); export const done = (id) => redis.xack('s', 'g', id);",
    ),
    io(
      "app.get('/next', async (req, res) => { const own = redis.duplicate(); res.json(await own.blpop('q', 5)); own.quit(); });",
    ),
    `import { createClientPool } from 'redis'; const redis = createClientPool(); export const next = () => redis.blPop('q', 0); ${READ}`,
    nr(`export const next = () => redis.blPop(commandOptions({ isolated: true }), 'q', 0); ${READ}`),
    io(TRANSACTION),
    io(`async function main() { ${TRANSACTION} } main();`),
    io(`export async function bump(redis: Redis) { ${TRANSACTION} }`),
    io(`export async function bump() { const redis = new Redis(); await retry(async () => { ${TRANSACTION} }); }`),
    io(`export async function bump() { const redis: Redis = await pool.acquire(); ${TRANSACTION} }`),
    io(`export const bump = () => mutex.runExclusive(async () => { ${TRANSACTION} });`),
    nr(`export const bump = () => redis.executeIsolated(async (redis) => { ${TRANSACTION} });`),
  ],
  invalid: [
    finds('subscribes', io(LISTEN + READ)),
    finds('subscribes', nr("const sub = redis; await sub.pSubscribe('a*', show); await redis.publish('a', 'b');")),
    finds(
      'subscribes',
      io(
        "class Bus { constructor(private r: Redis) {} on() { this.r.subscribe('a'); } emit() { this.r.publish('a', 'b'); } }",
      ),
    ),
    finds('subscribes', io("redis.subscribe('a'); redis.on('message', (_, id) => redis.get(id));")),
    finds('subscribes', made('{ protocol: 2 }', LISTEN + READ), six),
    finds('subscribes', `import Valkey from 'iovalkey'; const redis = new Valkey(); ${LISTEN} ${READ}`),
    finds('subscribes', `import { redis } from './db.js'; ${LISTEN}`, project),
    finds(
      'subscribes',
      "import { getRedis } from './db.js'; const client = getRedis(); client.subscribe('a');",
      project,
    ),
    finds('blocks', io(`export const next = () => redis.brpop('q', 0); ${READ}`)),
    finds(
      'blocks',
      io(
        "class Queue { constructor(private r: Redis) {} push(j) { this.r.lpush('q', j); } pop() { return this.r.blpop('q', 0); } }",
      ),
    ),
    finds(
      'blocks',
      io(
        `async function work() { while (true) use(await redis.xread('BLOCK', 0, 'STREAMS', 's', '$')); } work(); ${READ}`,
      ),
    ),
    finds('blocks', nr(`export const next = () => redis.xRead({ key: 's', id: '$' }, { BLOCK: 500 }); ${READ}`)),
    finds(
      'blocks',
      io(
        "export function mount(app, redis: Redis) { app.get('/next', async (req, res) => res.json(await redis.blpop('q', 5))); }",
      ),
    ),
    finds('watches', io(`export async function bump() { ${TRANSACTION} }`)),
    finds(
      'watches',
      nr(
        `class Stock { constructor(private r: RedisClientType) {} async take() { const redis = this.r; ${TRANSACTION} } }`,
      ),
    ),
    finds('watches', io(`export function make(redis: Redis) { return { async bump() { ${TRANSACTION} } }; }`)),
    finds(
      'watches',
      `import { getRedis } from './db.js'; export async function bump() { const redis = getRedis(); ${TRANSACTION} }`,
      project,
    ),
    finds(
      'subscribes',
      io(
        "class Bus { constructor(r: Redis) { this.pub = r; this.sub = r; } on() { this.sub.subscribe('a'); } emit() { this.pub.publish('a', 'b'); } }",
      ),
    ),
    finds(
      'blocks',
      "import { getRedis } from './db.js'; export const next = () => getRedis().blpop('q', 0); export function add(job) { const r = getRedis(); r.lpush('q', job); }",
      project,
    ),
  ],
});

const SHARED = "import { store as redis } from './db.js';";
const withFiles = (files: object) => ({
  filename: fileWith(
    { ioredis: '^5.0.0' },
    { 'db.ts': "import R from 'ioredis'; export const store = new R();", 'read.ts': SHARED + READ, ...files },
  ),
});
const oneProcess = withFiles({ 'main.ts': "import './app.js'; import './read.js';" });
const adapter = (second: string) =>
  made('', `import { createAdapter } from '@socket.io/redis-adapter'; createAdapter(redis, ${second});`);

testRule('dedicated-connection', {
  valid: [
    {
      name: 'the reader may be another process',
      code: `${SHARED} export const next = () => redis.brpop('q', 0);`,
      ...withFiles({}),
    },
    {
      name: 'a subscriber is exported only to be closed',
      code: made('', "redis.subscribe('a'); export { redis };"),
      ...withFiles({ 'stop.ts': "import { redis } from './app.js'; export const stop = () => redis.quit();" }),
    },
    { name: 'the adapter has a duplicate', code: adapter('redis.duplicate()') },
  ],
  invalid: [
    finds('subscribes', SHARED + LISTEN, { name: 'another file of the process reads', ...oneProcess }),
    finds('blocks', `${SHARED} export const next = () => redis.brpop('q', 0);`, {
      name: 'another file waits behind it',
      ...oneProcess,
    }),
    finds(
      'subscribes',
      made('', `const follow = (c: Redis, channel) => c.subscribe(channel); follow(redis, 'a'); ${READ}`),
      { name: 'a helper is given the shared client' },
    ),
    finds('adapter', adapter('redis'), { name: 'the adapter has one client for both' }),
  ],
});

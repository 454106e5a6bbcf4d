import { fileWith, finds, io, nr, testRule, up } from '../rule-tester.js';

const strict = { settings: { redis: { preset: 'strict' } } };
const grows = (code: string) => finds('grows', code);
const add = (body: string) => `export async function add(id, item) { ${body} }`;
const log = (rest: string) => io(`${add('await redis.lpush(`log:${id}`, item);')} ${rest}`);
const shared = (name: string, files: Record<string, string>) => ({
  name,
  code: io(`import { AUDIT } from './keys.js'; ${add('await redis.rpush(AUDIT, item);')}`),
  filename: fileWith({}, { 'keys.ts': "export const AUDIT = 'audit:log';", ...files }),
});
const INDEXED = "await redis.setex(`page:${id}`, 9, item); await redis.sadd('pages', `page:${id}`);";

testRule('no-unbounded-collection', {
  valid: [
    shared('another file trims it', { 'trim.ts': io("export const trim = () => redis.ltrim('audit:log', 0, 9);") }),
    shared('another file hands its name on', { 'ship.ts': "import { AUDIT } from './keys.js'; ship(AUDIT);" }),
    { name: 'an index has a TTL too', code: io(add(`${INDEXED} await redis.expire('pages', 9);`)) },
    io(add("await redis.rpush('messages', item);")),
    io(add("await redis.zadd('posts', item.createdAt.getTime(), id);")),
    log('export const trim = (user) => redis.ltrim(`log:${user}`, 0, 99);'),
    log('export const take = (user) => redis.brpop(`log:${user}`, 0);'),
    log('export const keep = (user) => redis.expire(`log:${user}`, 60);'),
    log('export const clear = (user) => redis.del(`log:${user}`);'),
    log('export const cap = (key) => redis.ltrim(key, 0, 99);'),
    log('export const cap = (user) => capList(`log:${user}`, 99);'),
    log('export const cap = () => redis.eval("redis.call(\'LTRIM\', ARGV[1], 0, 9)", 0);'),
    io(add("await redis.multi().lpush('log', item).ltrim('log', 0, 9).exec();")),
    io(add("await redis.rpush('queue:mail', item); return redis.lrange('queue:mail', 0, -1);")),
    io(add("await redis.rpush('thumbnails', item);")),
    io(add('await redis.rpush(id, item);')),
    io(add("await redis.xadd(id, '*', 'a', item);")),
    io("await redis.rpush('log', 'started');"),
    io(
      `const KEY = 'clicks'; export const reader = new Reader({ key: KEY }); ${add("await redis.xadd(KEY, '*', 'a', item);")}`,
    ),
    io("class Log extends Buffered { key = 'log'; add(item) { return redis.rpush(this.key, item); } }"),
    io(add("await redis.xadd('events', 'MAXLEN', '~', 1000, '*', 'a', item);")),
    io(add("await redis.xadd('events', 'MINID', id, '*', 'a', item);")),
    io(add("await redis.xadd('events', ...item);")),
    io(add("await redis.xadd('events', '*', 'a', item); await redis.xtrim('events', 'MAXLEN', 9);")),
    nr(add("await redis.xAdd('events', '*', item, { TRIM: { strategy: 'MAXLEN', threshold: 9 } });")),
    nr(add("await redis.xAdd('events', '*', item, id);")),
    up(add("await redis.xadd('events', '*', item, { trim: { type: 'MAXLEN', threshold: 9 } });")),
    io(add("await redis.zadd('scores', item.points, id);")),
    io(add("await redis.zadd('jobs:delayed', Date.now() + 500, id);")),
    io(add("await redis.zadd('hits', Date.now(), id); await redis.zremrangebyscore('hits', 0, item);")),
    io(add("await redis.sadd('log', item);")),
    {
      code: io(
        'export const push = (key, item) => redis.lpush(key, item); export const all = (key) => redis.lrange(key, 0, -1);',
      ),
      ...strict,
    },
  ],
  invalid: [
    { ...shared('no other file uses its exported name', {}), errors: [{ messageId: 'grows' }] },
    { name: 'an index outlives its keys', ...grows(io(add(INDEXED))) },
    finds('grows', io("export const emit = (stream, id) => redis.xadd(stream, '*', 'id', id);"), strict),
    finds('grows', io(`export const KEY = 'audit:log'; ${add('await redis.lpush(KEY, item);')}`), strict),
    grows(log('')),
    grows(log("export const trim = () => redis.ltrim('other', 0, 9);")),
    grows(
      io(
        add(
          'const key = `room:${id}`; console.log(key); await redis.rpush(key, item); return redis.lrange(key, -9, -1);',
        ),
      ),
    ),
    grows(io('const keyOf = (id) => `history:${id}`; ' + add('await redis.rpush(keyOf(id), item);'))),
    grows(nr(add("await redis.lPush('jobs:dead', item);"))),
    grows(io(add("await redis.xadd('jobs', '*', ...item); await redis.xack('jobs', 'group', id);"))),
    grows(io(add("await redis.xadd('events', '*', 'maxlen', item);"))),
    grows(
      io(
        "class Bus { constructor(private stream: string) {} send(item) { return redis.xadd(this.stream, '*', 'a', item); } }",
      ),
    ),
    grows(nr(add("await redis.xAdd('events', '*', { ...item });"))),
    grows(nr(add("await redis.sendCommand(['XADD', 'events', '*', 'a', item]);"))),
    grows(up(add("await redis.xadd('events', '*', item);"))),
    grows(io(add("const now = Date.now(); await redis.zadd(`hits:${id}`, 'NX', now, item);"))),
    grows(nr(add("await redis.zAdd('seen', [{ score: item.timestamp, value: id }]);"))),
    grows(up(add("await redis.zadd('seen', { score: Date.now(), member: id });"))),
    grows(io(add('await redis.rpush(`room:${id}:messages`, item);'))),
    grows(io(add('await redis.rpush(`job:${id}:output`, item); return redis.lrange(`job:${id}:output`, -9, -1);'))),
    grows(io(add("await redis.zadd('heat', item.takenAt, JSON.stringify(item));"))),
  ],
});

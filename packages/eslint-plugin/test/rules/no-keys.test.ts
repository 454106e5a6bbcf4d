import { finds, io, nr, testRule, up } from '../rule-tester.js';

const reported = (code: string) => ({ code, errors: [{ messageId: 'blocks', line: 2 }] });

testRule('no-keys', {
  valid: [
    io('Object.keys(redis.options);'),
    io('const seen = new Map(); seen.keys();'),
    io("await redis.hkeys('user:1');"),
    io("for await (const page of redis.scanStream({ match: 'a:*' })) use(page);"),
    io("await redis.call('EVAL', 'return KEYS[1]', 1, 'a');"),
    io("function list(redis: Map<string, string>) { return redis.keys('a'); }"),
    io("class Scanning extends Redis { keys(p) { return scanAll(this, p); } } new Scanning().keys('a:*');"),
    io("const cache = { keys: (p) => scanAll(redis, p) }; cache.keys('a:*');"),
    nr("await redis.json.objKeys('doc');"),
    "import { createClient } from '@supabase/supabase-js'; const client = createClient(); client.keys('a');",
    "import { Redis } from '@hocuspocus/extension-redis'; const redis = new Redis({}); redis.keys('a');",
    "import { RedisService } from '@acme/cache'; export const f = (redis: RedisService) => redis.keys('a:*');",
    'export const f = (redis) => redis.keys();',
    "export const f = (redisCache) => redisCache.keys('a:*');",
    "export const f = (mockRedis) => mockRedis.keys('a:*');",
    io("/* redislint-ignore no-keys -- a dozen keys */ await redis.keys('a:*');"),
    { name: "a script's table of keys is no command", code: io("redis.eval('return #KEYS', 1, 'a');") },
    { name: 'a comment in Lua sends nothing', code: io("redis.eval(\"-- redis.call('KEYS', '*')\\nreturn 1\", 0);") },
  ],
  invalid: [
    {
      name: 'a client that dozens of callers pass in their options',
      ...reported(
        io(
          `class A { constructor(options) { this.store = options.store; } all() { return this.store.keys('a:*'); } } ${'new A({ store: redis }); '.repeat(40)}`,
        ),
      ),
    },
    finds('blocks', io("redis.eval(\"return redis.call('KEYS', ARGV[1])\", 0, 'a:*');"), { name: 'from Lua' }),
    finds('blocks', io("const find = (pattern) => redis.keys(pattern); find('a:*'); find('b:*');"), {
      name: 'once in a wrapper, however many call it',
    }),
    { code: io("await redis.keys('a:*');"), errors: [{ messageId: 'blocks', line: 2, column: 13, endColumn: 17 }] },
    reported(io("await redis!?.keysBuffer('a:*');")),
    reported(io("const batch = redis.pipeline(); batch.get('a').keys('a:*');")),
    reported(io("await redis.call('keys', 'a:*');")),
    reported(nr("await redis.KEYS('a:*');")),
    reported(nr("await redis.sendCommand(['KEYS', 'a:*']);")),
    reported(up("await redis.exec(['KEYS', 'a:*']);")),
    reported("import Valkey from 'iovalkey';\nnew Valkey().keys('a:*');"),
    reported("export const f = (ctx) =>\nctx.redisClient.keys('a:*');"),
    reported(io("/* redislint-ignore require-ttl */ await redis.keys('a:*');")),
  ],
});

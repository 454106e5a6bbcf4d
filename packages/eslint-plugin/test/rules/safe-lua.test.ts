import { finds, io, nr, testRule, up } from '../rule-tester.js';

const fn = (body: string) => `export function f(key, value) { ${body} }`;
const built = (code: string) => finds('builtAtRunTime', code);

testRule('safe-lua', {
  valid: [
    {
      name: 'scripts that are loaded on each connection',
      code: io("redis.on('ready', loadScripts); export const run = () => redis.evalsha(SHA, 0);"),
    },
    io(fn("redis.eval(`return redis.call('SET', KEYS[1], ARGV[1])`, 1, `a:${key}`, value);")),
    io(
      `const TTL = 60; ${fn('const extra = TTL * 2; redis.eval(`return redis.call("EXPIRE", KEYS[1], ${extra})`, 1, key);')}`,
    ),
    io(fn('const verb = value ? "INCR" : "DECR"; redis.eval(`return redis.call("${verb}", KEYS[1])`, 1, key);')),
    io("import { LIMIT } from 'limits';" + fn('redis.eval(`return ${LIMIT} + ${process.env.EXTRA}`, 0);')),
    io(fn('redis.eval(value, 1, key);')),
    io(fn("redis.eval(readFileSync(`${value}.lua`, 'utf8'), 1, key);")),
    io(fn('redis.eval(`local a = 1\n  ${value}\n  return a`, 1, key);')),
    io(fn('redis.eval(`return ARGV[${value + 1}]`, 1, key);')),
    io(fn('redis.evalsha(`${value}`, 1, key);')),
    io(fn("redis.eval('return 1 -- N'.replace('N', '2'), 0);")),
    io('export function limiter(max) { const script = `return ${max}`; return () => redis.eval(script, 0); }'),
    io('class A { constructor(max) { this.script = `return ${max}`; } run() { return redis.eval(this.script, 0); } }'),
    io('class A { constructor(private max: number) {} run() { return redis.eval(`return ${this.max}`, 0); } }'),
    fn('page.eval(`return ${value}`);'),
    { name: 'an undeclared key on one server', code: io("redis.eval(\"return redis.call('GET', 'b')\", 1, 'a');") },
    {
      name: 'a key made from a declared one',
      code: "import { Cluster } from 'ioredis'; const redis = new Cluster([]); redis.eval(\"return redis.call('GET', KEYS[1] .. ':b')\", 1, 'a');",
    },
    {
      name: 'a key with a hash tag',
      code: "import { Cluster } from 'ioredis'; const redis = new Cluster([]); redis.eval(\"return redis.call('GET', '{a}:' .. ARGV[1])\", 1, 'a');",
    },
    {
      name: 'XREAD with no BLOCK',
      code: io("redis.eval(\"return redis.call('XREAD', 'STREAMS', KEYS[1], 0)\", 1, 'a');"),
    },
    {
      name: 'unpack of a limited read',
      code: io(
        "redis.eval(\"local ids = redis.call('ZRANGE', KEYS[1], 0, 99) redis.call('ZREM', KEYS[1], unpack(ids))\", 1, 'a');",
      ),
    },
    {
      name: 'unpack of a slice',
      code: io(
        "redis.eval(\"local ids = redis.call('SMEMBERS', KEYS[1]) for i = 1, #ids, 500 do redis.call('DEL', unpack(ids, i, math.min(i + 499, #ids))) end\", 1, 'a');",
      ),
    },
    {
      name: 'a fallback for a lost script',
      code: io('export const run = () => redis.evalsha(SHA, 0).catch(() => redis.eval(LUA, 0));'),
    },
    {
      name: 'a script that is loaded each time',
      code: io(
        "export async function run() { const sha = await redis.script('LOAD', LUA); return redis.evalsha(sha, 0); }",
      ),
    },
    {
      name: 'a defined command reloads itself',
      code: io("redis.defineCommand('one', { numberOfKeys: 0, lua: 'return 1' }); redis.one();"),
    },
  ],
  invalid: [
    finds(
      'undeclaredKey',
      "import { Cluster } from 'ioredis'; const redis = new Cluster([]); redis.eval(\"return redis.call('GET', 'user:' .. ARGV[1])\", 1, 'a');",
      { name: 'an undeclared key on a Cluster' },
    ),
    finds(
      'undeclaredKey',
      "import Redis from 'ioredis'; const redis = new Redis({ keyPrefix: 'app:' }); redis.eval(\"return redis.call('GET', 'b')\", 1, 'a');",
      { name: 'an undeclared key misses the prefix' },
    ),
    finds('blocks', io("redis.eval(\"return redis.call('BLPOP', KEYS[1], 5)\", 1, 'a');"), {
      name: 'BLPOP in a script',
    }),
    finds(
      'unboundedUnpack',
      io("redis.eval(\"local ids = redis.call('SMEMBERS', KEYS[1]) redis.call('DEL', unpack(ids))\", 1, 'a');"),
      { name: 'unpack of a whole set' },
    ),
    finds(
      'unboundedUnpack',
      io(
        "redis.eval(\"local old = {} for _, id in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do table.insert(old, id) end if #old > 0 then redis.call('ZREM', KEYS[1], unpack(old)) end\", 1, 'a');",
      ),
      { name: 'unpack of a table that is filled from a whole set' },
    ),
    finds(
      'noFallback',
      io("const sha = await redis.script('LOAD', 'return 1'); export const run = () => redis.evalsha(sha, 0);"),
      { name: 'a script that is loaded once' },
    ),
    finds(
      'builtAtRunTime',
      io('const run = (script) => redis.eval(script, 0); export const f = (n) => run(`return ${n}`);'),
      { name: 'through a wrapper' },
    ),
    built(io(fn('redis.eval(`return redis.call("GET", "${key}")`, 0);'))),
    built(io(fn('redis.eval("return redis.call(\'GET\', \'" + key + "\')", 0);'))),
    built(io(fn('redis.eval(`local now = ${Date.now()} return now`, 0);'))),
    built(io(fn('redis.eval(["local a = 1", `return ${value}`].join("\\n"), 0);'))),
    built(io(fn('let script = "local n = 0"; script += ` redis.call("DEL", "${key}")`; redis.eval(script, 0);'))),
    built(io(fn('redis.eval(value.map((id) => `redis.call("DEL", "${id}")`).join("\\n"), 0);'))),
    built(io(fn('redis.eval(lua`return ${value}`, 0);'))),
    built(io(`const LUA = 'return {{n}}'; ${fn("redis.eval(LUA.replace('{{n}}', value), 0);")}`)),
    built(io('const scriptFor = (n) => `return ${n}`;' + fn('redis.eval(scriptFor(value), 0);'))),
    built(io(fn('redis.script("LOAD", `return ${value}`);'))),
    built(io(fn('const script = `return ${value}`; return retry(() => redis.eval(script, 0));'))),
    built(nr(fn('redis.eval(`return ${value}`, { keys: [key] });'))),
    built(nr(fn('redis.scriptLoad(`return ${value}`);'))),
    built(up(fn('redis.eval(`return ${JSON.stringify(value)}`, [key], []);'))),
  ],
});

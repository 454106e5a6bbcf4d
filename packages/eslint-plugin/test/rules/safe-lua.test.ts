import { finds, io, nr, testRule, up } from '../rule-tester.js';

const fn = (body: string) => `export function f(key, value) { ${body} }`;
const built = (code: string) => finds('builtAtRunTime', code);

testRule('safe-lua', {
  valid: [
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
  ],
  invalid: [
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

import { finds, io, nr, suggests, testRule, up } from '../rule-tester.js';

const wrapped = (messageId: string, code: string, value: string) =>
  suggests(messageId, code.replace('VALUE', value), [
    code.replace('VALUE', value),
    code.replace('VALUE', `JSON.stringify(${value})`),
  ]);

testRule('no-object-value', {
  valid: [
    io("redis.set('a', JSON.stringify({ a: 1 }));"),
    io("redis.set('a', Buffer.from('a')); redis.set('a', new Uint8Array(2));"),
    io("redis.set('a', { toString: () => 'a' });"),
    io("redis.set('a', new Date()); redis.hset('a', 'on', true);"),
    io("let value = { a: 1 }; value = JSON.stringify(value); redis.set('a', value);"),
    io("redis.hset('a', { name, age: 3 }); redis.mset({ a: '1' }); redis.hset('a', new Map());"),
    io("redis.hset('a', ['name', name]); redis.sadd('a', [1, 2]); redis.rpush('a', ids);"),
    io("function f(fields: Record<string, string>) { redis.hset('a', fields); }"),
    io("function f(value: string | { a: 1 }) { redis.set('a', value); }"),
    io("type Id = string & { brand: 1 }; function f(id: Id, other: Imported) { redis.sadd('a', id, other); }"),
    io("redis.set('a', `${user.id}`); redis.set('a', JSON.parse(text).id);"),
    io("redis.eval(script, 1, 'a', [id, 5]);"),
    nr("redis.set('a', 'b', { EX: 5 }); redis.hSet('a', { name }); redis.sAdd('a', ['b', 'c']);"),
    nr("redis.zAdd('a', { score: 1, value: id }, { NX: true }); redis.xAdd('a', '*', { name }, { TRIM: {} });"),
    nr("redis.eval(script, { keys: ['a'], arguments: [id] });"),
    nr("redis.json.set('a', '$', { a: 1 });"),
    up("redis.set('a', { a: 1 }); redis.lpush('a', { a: 1 });"),
    "export const f = (redis) => redis.set('a', { a: 1 });",
  ],
  invalid: [
    wrapped('mangled', io("redis.setex('a', 5, VALUE);"), '{ a: 1 }'),
    wrapped('mangled', io("redis.set('a', VALUE, 'EX', 5);"), '[a, b]'),
    wrapped('mangled', io("const job = { id }; redis.pipeline().lpush('a', VALUE);"), 'job'),
    wrapped('mangled', io("redis.hset('a', 'name', name, 'address', VALUE);"), '{ city }'),
    wrapped('mangled', io("redis.hmset('a', { name, address: VALUE });"), '{ city }'),
    wrapped('mangled', io("redis.xadd('a', '*', 'data', VALUE);"), 'await response.json()'),
    wrapped('mangled', io("redis.zadd('a', 1, VALUE);"), '{ id }'),
    wrapped('mangled', io("redis.eval(script, 1, 'a', VALUE);"), '{ id }'),
    wrapped(
      'mangled',
      io("interface User { id: 1 } function f(user: User) { redis.publish('a', VALUE); }"),
      'user as any',
    ),
    wrapped('mangled', io("const user = await db.user.findUnique({ id }); redis.set('a', VALUE);"), 'user'),
    wrapped('mangled', io("const event = (id) => ({ id }); redis.publish('a', VALUE);"), 'event(1)'),
    suggests('mangled', io("const meta = {}; redis.hset('a', { meta });"), [
      '{ meta }',
      '{ meta: JSON.stringify(meta) }',
    ]),
    finds('mangled', io("const user = { id }; redis.set('a', `${user}`);")),
    finds('mangled', nr("const user = { id }; redis.set('a', user.toString());")),
    finds('mangled', io("const fields = { address: { city } }; redis.hset('a', fields);")),
    finds('mangled', io("redis.set('a', new Map());")),
    wrapped('throws', nr("redis.set('a', VALUE);"), 'req.body'),
    wrapped('throws', nr("redis.hSet('a', { tags: VALUE });"), "['a']"),
    wrapped('throws', nr("redis.xAdd('a', '*', { data: VALUE });"), '{ id }'),
    wrapped('throws', nr("redis.zAdd('a', [{ score: 1, value: VALUE }]);"), '{ id }'),
    finds('throws', nr("redis.hSet('a', { seen: new Date() });")),
    finds('throws', nr("redis.set('a', true);")),
  ],
});

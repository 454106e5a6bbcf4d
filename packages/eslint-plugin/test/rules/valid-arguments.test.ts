import { fileWith, finds, io, nr, testRule, up } from '../rule-tester.js';

const saving = (body: string, type = 'User') =>
  `interface User { name: string; bio?: string } export function save(user: ${type}, note?: string) { ${body} }`;

testRule('valid-arguments', {
  valid: [
    ...['`1e${n}`', '`${n}E-${m}`', '`0x${n}`'].map((score) => ({
      name: `${score} is a number`,
      code: io(`redis.zadd('a', ${score}, 5);`),
    })),
    ...['total', 'size()', '...head'].map((first) => ({
      name: `${first} may be the count`,
      code: io(`redis.eval(source, [${first}, 'a'], ['b']);`),
    })),
    { name: 'an optional field with a default', code: nr(saving("redis.hSet('a', { bio: user.bio ?? '' });")) },
    { name: 'an optional field that is tested', code: nr(saving("if (user.bio) redis.hSet('a', { bio: user.bio });")) },
    {
      name: 'an optional field that is filled in',
      code: nr(saving("user.bio ??= ''; redis.hSet('a', { bio: user.bio });")),
    },
    {
      name: 'a record that is checked elsewhere',
      code: nr(saving("assertWhole(user); redis.hSet('a', { bio: user.bio });")),
    },
    { name: 'an optional field that is said to be there', code: nr(saving("redis.hSet('a', { bio: user.bio! });")) },
    { name: 'a record just lacks its optional field', code: nr(saving("redis.hSet('a', user);")) },
    {
      name: 'a type that requires every field',
      code: nr(saving("redis.hSet('a', { bio: user.bio });", 'Required<User>')),
    },
    { name: 'ioredis sends a missing field as empty', code: io(saving("redis.hset('a', { bio: user.bio });")) },
    ...["'1'", 'keyCount'].map((count) => ({
      name: `ioredis flattens a list that starts with the count ${count}`,
      code: io(`redis.eval('return 1', [${count}, 'a'], ['b']);`),
    })),
    { name: "node-redis's entry", code: nr("redis.zAdd('a', { score: 1, value: id });") },
    { name: "Upstash's options before an entry", code: up("redis.zadd('a', { nx: true }, { score: 1, member: id });") },
    { name: 'a score that is printed', code: io("redis.zadd('a', `${score}`, Date.now());") },
    { name: 'arrays that start with the count', code: io("redis.eval(source, [1, 'a'], ['b']);") },
    { name: 'a spread may hold the rest', code: io('redis.hset(...args);') },
    { name: 'an array may hold the rest', code: io('redis.zadd(args);') },
    { name: 'a map of fields', code: io("redis.hset('a', fields);") },
    { name: 'pairs', code: io("redis.hset('a', 'b', 1, 'c', 2);") },
    { name: 'no options', code: nr("redis.set('a', 'b', undefined);") },
    {
      name: 'a wrapper tests the value',
      code: io("function put(key, value) { if (value !== undefined) redis.set(key, value); } put('a', undefined);"),
    },
    {
      name: 'numbers that the client converts',
      code: nr("redis.set('a', 1); redis.hSet('b', 'c', 1); redis.setEx('d', 9, 'e');"),
    },
    { name: 'a client that converts every number', code: io("redis.sadd('a', 1);") },
    { name: 'several keys in an array', code: nr("redis.del(['a', 'b']);") },
    { name: 'several keys where they are taken', code: up("redis.del('a', 'b');") },
    { name: 'upper-case methods', code: nr("redis.HGETALL('a');") },
    { name: 'a script with no keys', code: nr("redis.eval('return 1');") },
    {
      name: 'the version with flat arguments',
      code: nr("redis.del('a', 'b'); redis.setex('a', 9, 1);"),
      ...{ filename: fileWith({ redis: '^3.0.0' }) },
    },
    { name: 'an unknown library', code: "export const f = (redis) => redis.sadd('a');" },
    { name: 'a list that is passed as it is', code: io('export const f = (req) => redis.mget(req.body.ids);') },
    {
      name: 'a list with a limit',
      code: io(
        'export function f(req) { const { ids } = req.body; if (ids.length > 100) return; return redis.mget(...ids); }',
      ),
    },
    { name: 'a reply that is spread', code: io("redis.del(...(await redis.smembers('a')));") },
  ],
  invalid: [
    finds('optionalField', nr(saving("redis.hSet('a', { name: user.name, bio: user.bio });")), {
      name: 'an optional field',
    }),
    finds('optionalField', nr(saving("redis.hSet('a', 'note', note);")), { name: 'an optional parameter' }),
    finds('foreignScript', io("redis.eval(source, [lockKey], ['b']);"), {
      name: 'a list that starts with what is named a key',
    }),
    finds('foreignEntry', io("redis.zadd('a', `e${id}`, 5);"), { name: 'an e with no digits before it' }),
    {
      name: 'a flat score for node-redis',
      code: nr("redis.zAdd('a', 1, id);"),
      errors: [{ messageId: 'foreignEntry' }],
    },
    {
      name: "node-redis's entry for Upstash",
      code: up("redis.zadd('a', { score: 1, value: id });"),
      errors: [{ messageId: 'foreignEntry' }],
    },
    {
      name: 'the member before the score',
      code: io("redis.zadd('a', `user:${id}`, Date.now());"),
      errors: [{ messageId: 'foreignEntry' }],
    },
    {
      name: "Upstash's two arrays for ioredis",
      code: io("redis.eval(source, ['a'], ['b']);"),
      errors: [{ messageId: 'foreignScript' }],
    },
    finds('tooFew', io('redis.del();'), { name: 'DEL with no key' }),
    finds('tooFew', nr("redis.setEx('a', value);"), { name: 'SETEX with no TTL' }),
    finds('noValue', io("redis.hset('a', 'b', 1, 'c');"), { name: 'a field with no value' }),
    finds('undefinedValue', up("redis.sadd('a', undefined, ...ids);"), { name: 'undefined as a member' }),
    finds('undefinedValue', io("const put = (key, value) => redis.set(key, value); put('a', undefined);"), {
      name: 'undefined through a wrapper',
    }),
    finds('numberForText', nr("export const f = (id: number) => redis.sAdd('a', id);"), {
      name: 'a declared number as a member',
    }),
    finds('numberForText', nr("redis.eval(lua, { keys: ['a'], arguments: [Date.now()] });"), {
      name: 'a number for a script',
    }),
    finds('numberForText', nr("redis.sendCommand(['EXPIRE', 'a', 60]);"), { name: 'a number in a raw command' }),
    finds('extraItems', nr("redis.del('a', 'b');"), { name: 'keys that are dropped' }),
    finds('extraItems', nr("redis.sAdd('a', ...ids);"), { name: 'a spread that is dropped' }),
    finds('listAsItem', up("redis.del(['a', 'b']);"), { name: 'an array as one key' }),
    finds('foreignScript', nr("redis.eval(lua, 1, 'a');"), { name: 'a count where an object is taken' }),
    finds('foreignScript', nr("redis.eval(lua, { keys: ['a'], args: ['b'] });"), { name: 'a misnamed option' }),
    finds('noSuchMethod', nr("redis.setex('a', 9, 'b');"), { name: 'lower case where it is camel' }),
    finds('noSuchMethod', io("redis.hGetAll('a');"), { name: 'camel case where it is lower' }),
    finds('unboundedSpread', io('export const f = (req) => redis.mget(...req.body.ids);'), {
      name: "a request's list",
    }),
    finds('unboundedSpread', io("redis.del(...(await redis.smembers('a')));"), {
      name: 'a whole set, under strict',
      ...{ settings: { redis: { preset: 'strict' } } },
    }),
  ],
});

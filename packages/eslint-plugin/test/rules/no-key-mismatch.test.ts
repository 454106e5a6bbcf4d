import { fileWith, io, testRule } from '../rule-tester.js';

const use = (body: string) => io(`export async function use(id, name, region) { ${body} }`);
const save = (key: string) => `export const save = (id, name, region) => redis.setex(${key}, 60, '1');`;
/** A command in the checked file, and the write of a key in another. */
const beside = (name: string, body: string, key: string, files = {}) => ({
  name,
  code: use(body),
  filename: fileWith({}, { 'save.ts': io(save(key)), ...files }),
});
const finds = (messageId: string, each: object) => ({ ...each, errors: [{ messageId }] });
const CART = '`cart:${id}`';
const builder = (name: string, source: string, body: string, key: string) => ({
  name,
  code: `${use(body)} ${source} ${save(key)}`,
});
const twoClients = (name: string, second: string, body: string) => ({
  name,
  code: `import Redis from 'ioredis'; const redis = new Redis(process.env.MAIN_URL); const ${second};
    ${save(CART)} export const tell = (id) => redis.publish('news', id); export const use = (id) => ${body};`,
});
const LOWER = 'const keyOf = (name) => `user:${name}`.toLowerCase();';

testRule('no-key-mismatch', {
  valid: [
    beside(
      'a script out of sight may write the shorter key',
      'await redis.eval(name, 1, `role:${id}`); await redis.get(`role:${id}`);',
      '`role:${region}:${id}`',
    ),
    {
      name: 'a class from elsewhere may print itself',
      code: io('export const drop = (user: ObjectId) => user.id && redis.del(`cart:${user}`);'),
    },
    beside('a part under another name may hold both', 'await redis.del(`role:${name}`);', '`role:${region}:${id}`'),
    beside('the key is the same', "await redis.get('cart:' + id);", CART),
    beside('another program may write a key with no twin', 'await redis.get(`order:${id}`);', CART),
    {
      name: 'an index may hold whole keys under the name id',
      code: use(
        "await redis.hset(`chat:${id}`, 'a', 1); for (const id of await redis.zrange('chats', 0, 9)) await redis.hgetall(id);",
      ),
    },
    beside('a sibling key is no twin', 'await redis.get(`cart:${id}:total`);', '`cart:${id}:items`'),
    beside('the twin has another type', 'await redis.smembers(`carts:${id}`);', CART),
    beside('both are written', 'await redis.incr(`carts:${id}`); await redis.get(`carts:${id}`);', CART),
    beside('a wider pattern may write it', 'await redis.get(`cart:v2:${id}`);', CART),
    beside('an unknown function gets the key', 'await fill(`carts:${id}`); await redis.get(`carts:${id}`);', CART),
    beside(
      'an unknown script gets the key',
      'await redis.evalsha(name, 1, `carts:${id}`); await redis.get(`carts:${id}`);',
      CART,
    ),
    beside('a file with no Redis code spells it', 'await redis.get(`carts:${id}`);', CART, {
      'other.ts': 'export const fill = (store, id) => store.put(`carts:${id}`, 1);',
    }),
    beside('it is a fallback', 'return (await redis.get(`cart:${id}`)) ?? redis.get(`carts:${id}`);', CART),
    beside('it is named as an old key', 'const legacyKey = `carts:${id}`; await redis.del(legacyKey);', CART),
    beside(
      'it is the target of a rename',
      "await redis.rename('new', `carts:${id}`); await redis.get(`carts:${id}`);",
      CART,
    ),
    beside('a bare key may be any', 'await redis.ttl(name);', CART),
    {
      name: "the client's prefix makes them one key",
      code: `import Redis from 'ioredis'; const redis = new Redis(), shop = new Redis({ keyPrefix: 'shop:' });
        ${save('`shop:cart:${id}`')} export const read = (id) => shop.get(${CART});`,
    },
    builder('both sides use the builder', LOWER, 'await redis.get(keyOf(name));', 'keyOf(name)'),
    builder('the reader folds the case itself', LOWER, 'await redis.get(`user:${name.toLowerCase()}`);', 'keyOf(name)'),
    builder(
      'the missing argument has a default',
      "const keyOf = (id, region = 'eu') => `cart:${id}:${region}`;",
      'await redis.del(keyOf(id));',
      'keyOf(id, region)',
    ),
    builder(
      'a comment explains it',
      LOWER,
      '\n// Not keyOf: the name is as stored.\nawait redis.get(`user:${name}`);',
      'keyOf(name)',
    ),
    builder(
      'undefined is passed on purpose',
      'const keyOf = (id, region) => `cart:${id}:${region}`;',
      'await redis.del(keyOf(id, undefined));',
      'keyOf(id, region)',
    ),
    { name: 'the object is serialised', code: use('await redis.get(`query:${JSON.stringify({ id })}`);') },
    twoClients('a replica has the same keys', 'replica = new Redis(process.env.SECOND_URL)', `replica.get(${CART})`),
    twoClients('a duplicate is on the same server', 'other = redis.duplicate()', "other.subscribe('news')"),
  ],
  invalid: [
    finds('neverWritten', beside('a part is left out', 'await redis.del(`role:${id}`);', '`role:${region}:${id}`')),
    {
      name: 'an EXPIRE beside the write that it misses',
      code: use('await redis.rpush(`entry:${id}`, name); await redis.expire(`entries:${id}`, 9);'),
      errors: [{ messageId: 'neverWritten' }],
    },
    {
      name: 'a row in the key',
      code: use('const user = await db.user.findUnique({ where: { id } }); await redis.del(`cart:${user}`);'),
      errors: [{ messageId: 'object' }],
    },
    {
      name: 'a wrapper that builds both keys is at fault, not its callers',
      code: `${use("await once('a'); await once('b');")}
        async function once(name) { if (!(await redis.exists('seen:' + name))) await redis.setex('seen' + name, 9, 1); }`,
      errors: [{ messageId: 'neverWritten', line: 3 }],
    },
    {
      ...beside('a plural', 'await redis.get(`carts:${id}`);', CART),
      errors: [
        { messageId: 'neverWritten', data: { key: 'carts:*', twin: 'cart:*', difference: 'spelled otherwise' } },
      ],
    },
    ...[
      beside('another separator', 'await redis.del(`cart_${id}`);', CART),
      beside('a typing error', 'await redis.get(`subscripton:${id}`);', '`subscription:${id}`'),
      beside('an earlier version', 'await redis.expire(`menu:v2:${id}`, 1);', '`menu:v3:${id}`'),
      beside('a fixed prefix is missing', `await redis.get(${CART});`, '`shop:cart:${id}`'),
      beside('a configured prefix is missing', `await redis.get(${CART});`, '`${process.env.KEY_PREFIX}cart:${id}`'),
      beside('a later version in code that is out of sight', 'await redis.get(`menu:v2:${id}`);', CART, {
        'menu.ts': 'export const fill = (store, id) => store.put(`menu:v3:${id}`);',
      }),
      beside('another order', 'await redis.get(`user:${id}:cart`);', '`user:cart:${id}`'),
      beside('an update that makes no key', "await redis.set(`menu:v2:${id}`, 1, 'XX', 'KEEPTTL');", '`menu:v3:${id}`'),
      builder('a bare id', '', 'await redis.ttl(id);', CART),
    ].map((each) => finds('neverWritten', each)),
    finds(
      'neverRead',
      beside('a version that its readers have left', 'await redis.setex(`menu:v2:${id}`, 9, 1);', '`menu:v3:${id}`', {
        'read.ts': io('export const read = (id) => redis.get(`menu:v3:${id}`);'),
      }),
    ),
    finds('otherCase', builder('a key built by hand', LOWER, 'await redis.get(`user:${name}`);', 'keyOf(name)')),
    finds(
      'missingPart',
      builder(
        'a builder short of an argument',
        'function keyOf(id, region) { if (isShared()) return `all:${region}:${id}`; return `cart:${region}:${id}`; }',
        'await redis.del(keyOf(id));',
        'keyOf(id, region)',
      ),
    ),
    finds('object', {
      name: 'a group of constants for one of them',
      code: `${use('await redis.del(`${KEYS.user}:${id}`);')} const KEYS = { user: { NAME: 'user:name' } };`,
    }),
    finds('otherServer', twoClients('another database', "other = new Redis('redis://a/2')", `other.get(${CART})`)),
    finds(
      'otherServer',
      twoClients('a channel on another server', 'other = new Redis(process.env.BUS_URL)', "other.subscribe('news')"),
    ),
  ],
});

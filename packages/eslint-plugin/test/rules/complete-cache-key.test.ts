import { fileWith, io, testRule } from '../rule-tester.js';

const fill = (parameters: string, key: string, load: string, before = '') =>
  io(`export async function find(${parameters}) { ${before}
    const hit = await redis.get(${key}); if (hit) return JSON.parse(hit);
    const value = await ${load};
    if (value) await redis.setex(${key}, 60, JSON.stringify(value));
    return value; }`);
const QUERY =
  "const { searchParams } = new URL(request.url); const tag = searchParams.get('tag'), page = searchParams.get('page');";
const inOneVariable = (key: string) =>
  io(`export async function find(userId, page) { let rows = await redis.get(${key});
    if (!rows) { rows = await load(userId, page); await redis.setex(${key}, 60, rows); } return rows; }`);
const BY_YEAR = 'db.sale.findMany({ where: { shop, year } })';
const CACHED = `async function cached(key, load) { const hit = await redis.get(key); if (hit) return JSON.parse(hit);
  const value = await load(); await redis.setex(key, 60, JSON.stringify(value)); return value; }`;
const decorated = (method: string) =>
  io(`function Cached(key) { return (target, name, descriptor) => { const original = descriptor.value;
    descriptor.value = async function (...args) { const hit = await redis.get(key); if (hit) return JSON.parse(hit);
      const value = await original.apply(this, args); await redis.setex(key, 60, JSON.stringify(value)); return value; }; }; }
    export class Shop { @Cached('offers') async ${method} }`);
const lacks = (name: string, code: string, key: string, input: string, rest = {}) => ({
  name,
  code,
  errors: [{ messageId: 'missing' as const, data: { key, input } }],
  ...rest,
});
const PARSED = 'const url = new URL(req.url, base);';

testRule('complete-cache-key', {
  valid: [
    ...[
      ['req.query.page', "load(url.searchParams.get('page'))"],
      ['JSON.stringify(req.query)', "load(url.searchParams.get('page'))"],
      ["url.searchParams.get('page')", 'load(req.query.page)'],
      ['req.query.page', 'load(parse(req.url, true).query.page)'],
    ].map(([part, load]) => ({
      name: `${part} and ${load} read one query`,
      code: fill('req', `'a:' + ${part}`, load, PARSED),
    })),
    {
      name: "a request's path has its route's parameters",
      code: fill('req', '`a:${req.path}`', 'load(req.params.id)'),
    },
    { name: 'also those that a method gives', code: fill('c', '`a:${c.req.path}`', "load(c.req.param('id'))") },
    {
      name: 'a handler calls its own host',
      code: fill(
        'request',
        "`a:${url.searchParams.get('id')}`",
        "load(url.host, url.searchParams.get('id'))",
        'const url = new URL(request.url);',
      ),
    },
    ...['{ gt: today }', '{ [Op.gt]: 1 }', 'schema.sales.start'].map((filter) => ({
      name: `every caller filters by the same ${filter}`,
      code: fill('shop, today, Op, schema', '`a:${shop}`', BY_YEAR.replace('year', `endsAt: ${filter}`)),
    })),
    {
      name: 'an input is only logged, as JSON',
      code: fill('url, userId', '`a:${url}`', 'load(url).catch(() => logger.warn(JSON.stringify({ userId })))'),
    },
    { name: 'the key has the whole query', code: fill('request', '`a:${searchParams}`', 'load(tag, page)', QUERY) },
    {
      name: 'the time is no input',
      code: fill('shop, now', '`a:${shop}`', BY_YEAR.replace('year', 'endsAt: { gt: now }')),
    },
    {
      name: 'every parameter of the address is in the key',
      code: fill('request', '`a:${tag}:${page}`', 'load(tag, page)', QUERY),
    },
    { name: 'one variable, and a full key', code: inOneVariable('`a:${userId}:${page}`') },
    { name: 'every filter is in the key', code: fill('shop, year', '`a:${shop}:${year}`', BY_YEAR) },
    {
      name: 'a record settles the address of its team',
      code: io(
        'export async function preview(pageId, teamUrl) { const hit = await redis.get(`preview:${pageId}`); if (hit) return hit; const html = await render(pageId, teamUrl); await redis.setex(`preview:${pageId}`, 9, html); return html; }',
      ),
    },
    {
      name: 'what the loader only logs picks nothing',
      code: io(`${CACHED} export const find = (req) =>
        cached('plans', () => { logger.info({ user: req.user.id }); return db.plans(); });`),
    },
    { name: 'a table picks nothing', code: fill('ctx, id', '`a:${id}`', 'ctx.db.user.findUnique({ where: { id } })') },
    { name: 'the key has every input', code: fill('id, locale', '`a:${id}:${locale}`', 'load(id, locale)') },
    { name: 'an input is hashed', code: fill('url', '`a:${digest}`', 'fetch(url)', 'const digest = sha(url);') },
    { name: 'a transaction picks nothing', code: fill('id, tx, logger', '`a:${id}`', 'load(id, tx, logger)') },
    { name: 'a trace id picks nothing', code: fill('id, requestId', '`a:${id}`', 'load(id, { requestId })') },
    { name: 'one record settles its own fields', code: fill('user', '`a:${user.id}`', 'load(user.email)') },
    { name: 'the key has the whole bag', code: fill('query', '`a:${JSON.stringify(query)}`', 'load(query.page)') },
    { name: "a request's address has its query", code: fill('req', '`a:${req.originalUrl}`', 'load(req.query.page)') },
    { name: 'the address of a service picks nothing', code: fill('id, baseUrl', '`a:${id}`', 'load(baseUrl, id)') },
    {
      name: 'the keys for which it matters are not cached',
      code: fill('id, region', '`a:${id}`', 'load(id, region)', 'if (isRegional(id)) return load(id, region);'),
    },
    { name: 'the caller makes the key', code: fill('key, url', '`a:${key}`', 'fetch(url)') },
    {
      name: 'only one value of the input is cached',
      code: fill('page', "'first'", 'load(page)', 'if (page !== 1) return load(page);'),
    },
    {
      name: 'the key is built up in steps',
      code: fill('id, page', "parts.join(':')", 'load(id, page)', "const parts = ['a', id]; parts.push(page);"),
    },
    {
      name: 'a hit is checked against the input',
      code: io(`async function find(url) { const hit = JSON.parse(await redis.get('last'));
        if (hit && hit.url === url) return hit; const value = await load(url); await redis.setex('last', 9, JSON.stringify(value)); return value; }`),
    },
    {
      name: 'the input of a factory is fixed for all its calls',
      code: io(`export const make = (url) => async () => { const hit = await redis.get('a'); if (hit) return hit;
        const value = await load(url); await redis.setex('a', 9, value); return value; };`),
    },
    {
      name: 'a helper is given a whole key',
      code: io(`${CACHED} export const list = (id, page) => cached(\`a:\${id}:\${page}\`, () => load(id, page));`),
    },
    { name: 'a decorated method takes nothing', code: decorated('all() { return load(); }') },
  ],
  invalid: [
    lacks(
      'another parameter, read in another way',
      fill('req', '`a:${req.query.tag}`', "load(url.searchParams.get('page'))", PARSED),
      'a:*',
      'req.url.searchParams.page',
    ),
    {
      name: 'the key has the path and not the query',
      code: fill(
        'request',
        '`a:${url.pathname}`',
        "load(url.searchParams.get('page'))",
        'const url = new URL(request.url);',
      ),
      errors: [{ messageId: 'missing' }],
    },
    {
      name: 'a parameter that a method gives',
      code: fill('c', "`a:${c.req.param('id')}`", "load(c.req.query('lang'))").replace(
        'JSON.parse(hit)',
        'c.json(hit)',
      ),
      errors: [{ messageId: 'missing' }],
    },
    {
      name: 'a parameter of the address',
      code: fill('request', '`a:${tag}`', 'load(tag, page)', QUERY),
      errors: [{ messageId: 'missing' }],
    },
    {
      name: 'one variable holds the hit and the load',
      code: inOneVariable('`a:${page}`'),
      errors: [{ messageId: 'missing' }],
    },
    {
      name: "a query's filter of any name",
      code: fill('shop, year', '`a:${shop}`', BY_YEAR),
      errors: [{ messageId: 'missing' }],
    },
    lacks('one key for every address', fill('url', "'logo'", 'fetch(url)'), 'logo', 'url'),
    lacks(
      'a way round the cache for all keys',
      fill('id, page', '`a:${id}`', 'load(id, page)', 'if (isOff) return load(id, page);'),
      'a:*',
      'page',
    ),
    lacks('one of two inputs', fill('id, locale', '`a:${id}`', 'load(id, locale)'), 'a:*', 'locale'),
    lacks(
      'the parts of a request are independent',
      fill('req', '`a:${id}`', 'load(id, page)', 'const { id } = req.params; const { page } = req.query;'),
      'a:*',
      'req.query.page',
    ),
    lacks(
      'the session is an input too',
      fill('', "'orders'", 'load(session.user.id)', 'const session = await auth();'),
      'orders',
      'session.user.id',
    ),
    lacks(
      'the loader of a helper uses more than the key',
      io(`${CACHED} export const list = (id, page) => cached(\`a:\${id}\`, () => load(id, page));`),
      'a:*',
      'page',
    ),
    lacks('a decorator has one key for all arguments', decorated('by(city) { return load(city); }'), 'offers', 'city'),
    lacks(
      'a library wraps the loader',
      `import { createCache } from 'cache-manager'; import { createKeyv } from '@keyv/redis';
      const cache = createCache({ stores: [createKeyv(url)] });
      export const list = (userId) => cache.wrap('orders', () => load(userId), 60_000);`,
      'orders',
      'userId',
      { filename: fileWith({ 'cache-manager': '^6.0.0', '@keyv/redis': '^4.0.0' }) },
    ),
  ],
});

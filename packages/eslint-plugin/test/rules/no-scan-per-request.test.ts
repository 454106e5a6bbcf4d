import { finds, io, testRule } from '../rule-tester.js';

testRule('no-scan-per-request', {
  valid: [
    {
      name: 'an invalidation after a change',
      code: io(
        "app.post('/a', async () => { for await (const keys of redis.scanStream({ match: 'a:*' })) await redis.del(keys); });",
      ),
    },
    {
      name: 'a timer',
      code: io(
        "setInterval(async () => { for await (const keys of redis.scanStream({ match: 'a:*' })) use(keys); }, 1000);",
      ),
    },
    { name: 'start-up', code: io("for await (const keys of redis.scanStream({ match: 'a:*' })) use(keys);") },
    {
      name: 'no caller in sight',
      code: io("export async function f() { for await (const keys of redis.scanStream({ match: 'a:*' })) use(keys); }"),
    },
    { name: 'one page for the client', code: io("app.get('/a', (req) => redis.scan(req.query.cursor));") },
    {
      name: "one key's members",
      code: io("app.get('/a', async () => { for await (const ids of redis.sscanStream('a')) use(ids); });"),
    },
    {
      name: 'only a job calls the helper',
      code: io(
        "async function find(match) { let at = '0'; do { const [next, keys] = await redis.scan(at, 'MATCH', match); at = next; use(keys); } while (at !== '0'); } setInterval(() => find('a:*'), 1000); app.get('/a', () => 1);",
      ),
    },
    {
      name: 'a route for operators is Minor',
      code: io(
        "app.get('/admin/keys', async () => { for await (const keys of redis.scanStream({ match: 'a:*' })) use(keys); });",
      ),
    },
  ],
  invalid: [
    finds(
      'walks',
      io(
        "app.get('/a', async () => { for await (const keys of redis.scanStream({ match: 'a:*' })) await redis.del(keys); });",
      ),
      { name: 'an invalidation on every read' },
    ),
    finds(
      'walks',
      io(
        "app.post('/a', async () => { for await (const keys of redis.scanStream({ match: 'a:*' })) await redis.del(keys); });",
      ),
      { name: 'any invalidation, under strict', settings: { redis: { preset: 'strict' } } },
    ),
    finds(
      'walks',
      io("app.get('/a', async () => { for await (const keys of redis.scanStream({ match: 'a:*' })) use(keys); });"),
      { name: 'an iterator in a route' },
    ),
    finds(
      'walks',
      io(
        "async function find(match) { let at = '0'; do { const [next, keys] = await redis.scan(at, 'MATCH', match); at = next; use(keys); } while (at !== '0'); } setInterval(() => find('a:*'), 1000); app.get('/a', () => find('b:*'));",
      ),
      { name: 'only the call of the helper that a route makes' },
    ),
    finds(
      'walks',
      io(
        "app.get('/health', async () => { for await (const keys of redis.scanStream({ match: 'a:*' })) use(keys); });",
      ),
      { name: 'a health check' },
    ),
  ],
});

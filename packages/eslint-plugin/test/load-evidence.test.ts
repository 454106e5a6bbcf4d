import { expect, test } from 'vitest';
import { analyze } from '../src/internal.js';
import { fileWith, io } from './rule-tester.js';
import { temporaryProject } from './temporary-project.js';

const file = fileWith({ ioredis: '^5.11.0' });
const LOOP = 'for (const id of ids) await redis.del(id);';
const BATCH = "await redis.pipeline().incr('a').exec();";
const logged = (code: string) => `try { ${code} } catch (error) { console.error(error); }`;
const post = (then: string) => `export async function post(id, text) { const key = \`post:\${id}\`;
  await redis.hset(key, { text }); ${then} await redis.zadd('feed', Date.now(), key); }`;
const rewrite = (name: string) =>
  `export async function add(id) { const key = \`${name}:\${id}\`; await redis.set(key, Number(await redis.get(key)) + 1); }`;
const OPEN =
  "export async function open(id, user) { await redis.set(`session:${id}`, user); await redis.zadd('open', Date.now(), id); }";
const sweep = (list: string) =>
  `export async function end(ids) { for (const id of ${list}) await redis.del(\`session:\${id}\`); }`;

test.each([
  ['no-command-in-loop', 'minor', 'a few fixed items', `const ids = ['a', 'b', 'c', 'd']; ${LOOP}`],
  [
    'no-command-in-loop',
    'minor',
    'a branch for one match',
    'for (const s of all) if (s.user === id) await redis.del(s.key);',
  ],
  [
    'no-command-in-loop',
    'minor',
    'a loose match',
    'for (const s of all) if (s.kind == 1) await redis.del(s.key); else skip();',
  ],
  [
    'no-command-in-loop',
    'moderate',
    'a match whose other branch sends too',
    'for (const s of all) if (s.kind === 1) await redis.del(s.key); else await redis.unlink(s.key);',
  ],
  [
    'no-command-in-loop',
    'minor',
    'a branch in a branch',
    'for (const s of all) if (s.broken) { if (s.age > 9) await redis.del(s.key); }',
  ],
  [
    'no-command-in-loop',
    'minor',
    "an administrator's route over the rows of a query",
    `app.post('/admin/purge', async () => { const ids = await db.ids(); ${LOOP} });`,
  ],
  ['no-command-in-loop', 'minor', 'only a timer', `setInterval(async () => { ${LOOP} }, 9);`],
  [
    'no-command-in-loop',
    'moderate',
    'a timer over the rows of a query',
    `setInterval(async () => { const ids = await db.ids(); ${LOOP} }, 9);`,
  ],
  [
    'no-command-in-loop',
    'moderate',
    'a timer and a route',
    `async function f() { ${LOOP} } setInterval(() => f(), 9); app.get('/', () => f());`,
  ],
  ['check-pipeline-result', 'minor', 'a failure that is only logged', logged(BATCH)],
  ['check-pipeline-result', 'moderate', 'a failure that is thrown', BATCH],
  [
    'check-pipeline-result',
    'moderate',
    'a TTL that can be refused',
    `export async function f(ttl) { ${logged("await redis.pipeline().setex('a', ttl, 1).exec();")} }`,
  ],
  ['no-empty-variadic', 'minor', 'an error that is caught last', logged("await redis.del(await redis.smembers('a'));")],
  [
    'no-empty-variadic',
    'moderate',
    'an error that skips a write',
    logged("await redis.del(await redis.smembers('a')); await redis.del('a');"),
  ],
  [
    'no-unbounded-read',
    'minor',
    'a hash of named fields',
    "await redis.hset('a', { name, mail }); use((await redis.hkeys('a')).length);",
  ],
  [
    'no-unbounded-read',
    'moderate',
    'a hash by id',
    "await redis.hset('a', id, 1); use((await redis.hkeys('a')).length);",
  ],
  ['no-floating-command', 'minor', 'void', "void redis.del('a');"],
  ['no-floating-command', 'minor', 'a subscription', "redis.subscribe('a');"],
  [
    'no-floating-command',
    'minor',
    'a process that logs and goes on',
    "process.on('unhandledRejection', (e) => console.error(e)); redis.del('a');",
  ],
  [
    'no-floating-command',
    'moderate',
    'a process that ends',
    "process.on('unhandledRejection', () => process.exit(1)); redis.del('a');",
  ],
  ['no-unbounded-collection', 'minor', 'an index of records that are kept', post('')],
  ['no-unbounded-collection', 'moderate', 'an index of records that expire', post('await redis.expire(key, 60);')],
  [
    'valid-ttl',
    'minor',
    'a zero after a countdown',
    "if ((await redis.decr('left')) <= 0) await redis.expire('left', 0);",
  ],
  ['valid-ttl', 'moderate', 'a zero after a write', "if (await redis.set('left', 1)) await redis.expire('left', 0);"],
  ['require-ttl', 'minor', 'a balance', rewrite('balance')],
  ['require-ttl', 'moderate', 'a count for each session', rewrite('session')],
  [
    'require-ttl',
    'minor',
    'a session that a sweep ends',
    `${OPEN} ${sweep("await redis.zrangebyscore('open', 0, 9)")}`,
  ],
  ['require-ttl', 'moderate', 'a session that only a caller ends', `${OPEN} ${sweep('ids')}`],
  ['no-flush', 'minor', 'a function for tests', 'export const resetForTests = () => redis.flushdb();'],
])('%s is %s for %s', (name, level, _, code) => {
  const findings = analyze(io(code), file, {}).filter(({ rule }) => rule === name);
  expect(findings.map((finding) => finding.level)).toEqual([level]);
});

test('a listener for rejections counts for all of its package, also below a tsconfig.json', () => {
  const { at } = temporaryProject({
    'package.json': { dependencies: { ioredis: '^5.11.0' } },
    'main.ts': "process.on('unhandledRejection', (error) => console.error(error));",
    'src/tsconfig.json': {},
  });
  expect(analyze(io("redis.del('a');"), at('src/app.ts'), {})).toMatchObject([{ level: 'minor' }]);
});

test.each([
  ['no-unbounded-read', "const all = () => redis.smembers('a'); use((await all()).length); use((await all()).length);"],
  [
    'no-scan-per-request',
    "app.get('/', () => (flag ? redis.scanStream({ match: 'a:*' }) : redis.scanStream({ match: 'b:*' })));",
  ],
])('%s makes one finding of what is mended in one place', (name, code) => {
  const findings = analyze(io(code), file, {}).filter(({ rule }) => rule === name);
  expect(findings.map(({ related }) => related.filter(({ role }) => role === 'same').length)).toEqual([1]);
});

test.each([
  ['minor', 'has no other store', ''],
  ['moderate', 'also writes to a database', 'await prisma.user.update({ data });'],
])('require-fallback is %s in a project of records in Redis that %s', (level, _, more) => {
  const records = [...'abcdefghij'].map(
    (name) =>
      `export const ${name} = (id) => [redis.hset(\`${name}s:\${id}\`, 'x', 1), redis.hgetall(\`${name}s:\${id}\`)];`,
  );
  const fill = `export async function find() { const hit = await redis.get('page').catch(() => null); if (hit) return hit;
    const page = await load(); await redis.setex('page', 9, page); return page; }`;
  const findings = analyze(io([...records, fill, more].join('\n')), file, {}).filter(
    ({ rule }) => rule === 'require-fallback',
  );
  expect(findings.map((finding) => finding.level)).toEqual([level]);
});

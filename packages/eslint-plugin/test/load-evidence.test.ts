import { expect, test } from 'vitest';
import { analyze } from '../src/internal.js';
import { fileWith, io } from './rule-tester.js';

const file = fileWith({ ioredis: '^5.11.0' });
const LOOP = 'for (const id of ids) await redis.del(id);';
const BATCH = "await redis.pipeline().incr('a').exec();";
const logged = (code: string) => `try { ${code} } catch (error) { console.error(error); }`;

test.each([
  ['no-command-in-loop', 'minor', 'a few fixed items', `const ids = ['a', 'b', 'c', 'd']; ${LOOP}`],
  [
    'no-command-in-loop',
    'minor',
    'a branch for one match',
    'for (const s of all) if (s.user === id) await redis.del(s.key);',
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
  ['no-flush', 'minor', 'a function for tests', 'export const resetForTests = () => redis.flushdb();'],
])('%s is %s for %s', (name, level, _, code) => {
  const findings = analyze(io(code), file, {}).filter(({ rule }) => rule === name);
  expect(findings.map((finding) => finding.level)).toEqual([level]);
});

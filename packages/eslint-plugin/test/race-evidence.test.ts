import { expect, test } from 'vitest';
import { analyze } from '../src/internal.js';
import { temporaryProject } from './temporary-project.js';

const { at } = temporaryProject({ 'package.json': {} });

function levelsOf(rule: string, body: string, top = '') {
  const text = `import Redis from 'ioredis'; declare const redis: Redis; ${top} export async function run(id) { ${body} }`;
  return analyze(text, at('app.ts')).flatMap((each) => (each.rule === rule ? each.level : []));
}

test.each([
  ['only saves a rebuild', 'lock:leaderboard', 'minor'],
  ['guards a token that a refresh uses up', 'lock:refresh:token', 'critical'],
  ['is merely kept in the cache', 'cache:lock:payout', 'critical'],
])('grades the release of a lock that %s', (_, key, level) => {
  const body = `if (await redis.set('${key}', 1, 'EX', 9, 'NX')) try { await work(); } finally { await redis.del('${key}'); }`;
  expect(levelsOf('require-lock-owner', body)).toEqual([level]);
});

const claim = (name: string, before: string, after: string, also = '') =>
  `const key = \`${name}:\${id}\`; if (${also}!(await redis.get(key))) { ${before} await redis.setex(key, 900, 1); ${after} }`;

test.each([
  ['guards other work', claim('seen', '', 'await ship(id);'), 'moderate'],
  ['is behind a chance', claim('seen', '', 'await ship(id);', 'Math.random() < 0.01 && '), 'minor'],
  ['guards a notice', claim('seen', '', 'await notifyOwner(id);'), 'minor'],
  ['is set only after the notice', claim('seen', 'await notifyOwner(id);', ''), 'moderate'],
  ['guards a refresh', claim('seen', '', 'await refreshPrices(id);'), 'minor'],
  ['is a cooldown', claim('cooldown', '', 'await ship(id);'), 'minor'],
  ['is the cooldown of a reward', claim('cooldown', '', 'await addBalance(id);'), 'moderate'],
  ['is deleted after the work', claim('seen', '', 'await refreshPrices(id); await redis.del(key);'), 'moderate'],
])('grades a marker that %s', (_, body, level) => {
  expect(levelsOf('no-check-then-act', body)).toEqual([level]);
});

test.each([
  ['puts the item back', "await redis.lpush('q', item);", 'minor'],
  ['only logs', 'log(error);', 'moderate'],
])('grades a pop whose catch %s', (_, handler, level) => {
  const body = `const item = await redis.lpop('q'); try { await send(item); } catch (error) { ${handler} }`;
  expect(levelsOf('no-lossy-pop', body)).toEqual([level]);
});

test.each([
  ['ends before the TTL', 'export const maxDuration = 60; const TTL = 60;', 'minor'],
  ['can outlive the TTL', 'export const maxDuration = 300; const TTL = 60;', 'critical'],
  ['is said to end before the TTL', '// No less than maxDuration.\nconst TTL = 60;', 'minor'],
])('grades the release of a lock in a route that %s', (_, top, level) => {
  const body =
    "if (await redis.set('lock:payout', 1, 'EX', TTL, 'NX')) try { await work(); } finally { await redis.del('lock:payout'); }";
  expect(levelsOf('require-lock-owner', body, top)).toEqual([level]);
});

test.each([
  ['deletes the marker', 'await redis.del(key);', 'minor'],
  ['refuses', 'refuse();', 'moderate'],
])('grades a claim whose other branch %s', (_, other, level) => {
  const body = `const key = \`muted:\${id}\`; if (await redis.exists(key)) { ${other} } else { await redis.set(key, 1, 'EX', 9); }`;
  expect(levelsOf('no-check-then-act', body)).toEqual([level]);
});

test.each([
  ['/admin/link', 'minor'],
  ['/link', 'moderate'],
])('grades a token that %s can use twice', (route, level) => {
  const body =
    'const key = `token:${id}`; const user = await redis.get(key); if (!user) throw new Error(); await redis.del(key); return user;';
  expect(levelsOf('no-check-then-act', body, `app.post('${route}', (req) => run(req.id));`)).toEqual([level]);
});

test.each([
  ['is only logged', 'log(error);', 'minor'],
  ['is thrown', 'throw error;', 'moderate'],
])('grades the pop of a batch whose failure %s', (_, handler, level) => {
  const body = `const rows = await redis.lpop('q', 100); try { await insert(rows); } catch (error) { ${handler} }`;
  expect(levelsOf('no-lossy-pop', body)).toEqual([level]);
});

const change = (edit: string) =>
  `const cart = JSON.parse(await redis.get(\`cart:\${id}\`)); ${edit} await redis.setex(\`cart:\${id}\`, 9, JSON.stringify(cart));`;
const OPEN = "export const open = (id) => redis.setex(`cart:${id}`, 9, '{}');";

test.each([
  ['sets a field that nothing else edits', 'cart.paid = true;', OPEN, 'minor'],
  ['adds to a field', 'cart.total = cart.total + 1;', OPEN, 'moderate'],
  ['adds to a list', 'cart.items.push(id);', OPEN, 'moderate'],
  ['sets a field of any name', 'cart[id] = true;', OPEN, 'moderate'],
  ['sets a field of a record that is made out of sight', 'cart.paid = true;', '', 'moderate'],
  [
    'meets another edit',
    'cart.paid = true;',
    `${OPEN} export async function note(id) { ${change('cart.note = id;')} }`,
    'moderate',
  ],
])('grades an update that %s', (_, edit, top, level) => {
  expect(levelsOf('no-check-then-act', change(edit), top)).toEqual([level]);
});

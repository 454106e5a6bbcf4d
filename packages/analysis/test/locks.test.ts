import { describe, expect, it } from 'vitest';
import { lockHeldAt, locksOf, runsWhenFound } from '../src/index.js';
import { inProject } from './support.js';

const HELPERS = `import { store } from './db.js';
export const grab = async (name) => (await store.set(name, 1, 'EX', 9, 'NX')) === 'OK';
export async function isFree(name) { if (await store.exists(name)) return false; return true; }
export const drop = (name) => store.del(name);`;

function ask<T>(app: string, question: (model) => T, files = {}) {
  const imports = "import { store } from './db.js'; import { grab, drop, isFree } from './helpers.js';";
  return inProject({ 'helpers.ts': HELPERS, 'app.ts': imports + app, ...files }, (project, at) =>
    question(project.models.get(at('app.ts'))),
  );
}

describe('locks', () => {
  const locks = (app: string, files?: object) =>
    ask(app, (model) => locksOf(model).map((lock) => [lock.acquire.key.pattern, lock.releases.length]), files);

  it('pairs a wrapper that takes a key with one that deletes it', () => {
    expect(locks("async function f() { if (await grab('sync')) { await work(); await drop('sync'); } }")).toEqual([
      ['sync', 1],
    ]);
  });

  it('takes a claim that is withdrawn on failure for no lock', () => {
    expect(
      locks("async function f() { if (await grab('sent')) try { await work(); } catch { await drop('sent'); } }"),
    ).toEqual([]);
  });

  it('sees the NX in a list that a script builds', () => {
    const lua = "local words = {KEYS[1], 1, 'NX'} table.insert(words, 'GET') return redis.call('SET', unpack(words))";
    expect(locks(`export const takeLock = (name) => store.eval("${lua}", 1, name);`)).toHaveLength(1);
  });

  it('finds a release in another file', () => {
    const other = "import { store } from './db.js'; export const unlock = (id) => store.del(`lock:${id}`);";
    expect(locks('export const enter = (id) => grab(`lock:${id}`);', { 'other.ts': other })).toEqual([['lock:*', 1]]);
  });
});

describe('where a lock is held', () => {
  const isHeld = (app: string, files?: object) =>
    ask(
      app,
      ({ project, operations }) =>
        !!lockHeldAt(
          project,
          operations.find(({ name }) => name === 'incr'),
        ),
      files,
    );
  const caller = (body: string) =>
    `import { grab } from './helpers.js'; import { bump } from './app.js'; export async function f() { ${body} }`;
  const BUMP = "export const bump = () => store.incr('n');";

  it('is not after its release', () => {
    const before = "async function f() { if (!(await grab('a'))) return; await store.incr('n'); await drop('a'); }";
    const after = "async function f() { if (!(await grab('a'))) return; await drop('a'); await store.incr('n'); }";
    expect([isHeld(before), isHeld(after)]).toEqual([true, false]);
  });

  it('is in a helper only when every caller holds one', () => {
    const locked = caller("if (await grab('a')) await bump();");
    expect(isHeld(BUMP, { 'a.ts': locked })).toBe(true);
    expect(isHeld(BUMP, { 'a.ts': locked, 'b.ts': caller('await bump();') })).toBe(false);
  });
});

it.each([
  ["await grab('a')", true],
  ["!(await grab('a'))", false],
  ["await isFree('a')", false],
  ["(await store.get('a')) !== null", true],
  ["(await store.get('a')) === 'done'", undefined],
])('tells what `%s` shows of a reply', (test, expected) => {
  const shown = ask(
    `async function f() { if (${test}) await store.ping(); }`,
    ({ project, operations: [read, ping] }) => runsWhenFound(project, ping.call, read),
  );
  expect(shown).toBe(expected);
});

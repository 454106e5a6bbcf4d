import { describe, expect, test } from 'vitest';
import { endsOf, exitsOf, failureOf, loopAround, pastReturns, replyReads, treeOf } from '../src/index.js';
import { inProject } from './support.js';

const IMPORT = "import { store } from './db.js';";

/** Asks about the last command that app.ts sends. */
const ofLast = (code: string, ask, files = {}) =>
  inProject({ 'app.ts': IMPORT + code, ...files }, (project, at) =>
    ask(project.models.get(at('app.ts')).operations.at(-1), project),
  );

describe('where a failure ends', () => {
  test.each([
    ['a statement', "store.del('a');", { kind: 'floats', isAwaited: false }],
    ['an await', "await store.del('a');", { kind: 'thrown', isAwaited: true }],
    ['a catch that logs', "try { await store.del('a'); } catch (e) { logger.warn(format(e)); }", { kind: 'ignored' }],
    ['a catch that is not waited for', "store.del('a').catch(() => false);", { kind: 'ignored', isAwaited: false }],
    ['a catch with other work', "return store.get('a').catch(() => load());", { kind: 'handled', isAwaited: true }],
    [
      'a catch that throws',
      "try { await store.del('a'); } catch { throw new Error(); }",
      { kind: 'thrown', isRethrown: true },
    ],
    ['a return, which the try does not cover', "try { return store.del('a'); } catch {}", { kind: 'thrown' }],
    [
      'a queued command, with its exec',
      "const m = store.multi(); m.del('a'); await m.exec().catch(() => {});",
      { kind: 'ignored' },
    ],
    ['a promise that is handed on', "keep(store.del('a'));", { kind: 'unknown' }],
    ['a callback of unknown code', "await retry(() => store.del('a'));", { kind: 'thrown', mayBeCaught: true }],
  ])('%s', (_, code, expected) => {
    expect(ofLast(`export async function f() { ${code} }`, failureOf)).toMatchObject(expected);
  });

  test('goes on in each caller, whatever its file', () => {
    const files = {
      'a.ts':
        "import { drop } from './app.js'; export const a = () => drop().catch(() => {}); export function b() { drop(); }",
    };
    const kinds = ofLast(
      "export const drop = () => store.del('a');",
      (sent, project) => [...endsOf(project, failureOf(sent))].map(({ kind }) => kind),
      files,
    );
    expect(kinds.sort()).toEqual(['floats', 'ignored']);
  });
});

test('a reply is followed out of its function to the callers', () => {
  const files = { 'a.ts': "import { all } from './app.js'; export const a = async () => (await all()).length;" };
  const uses = ofLast(
    "export const all = () => store.smembers('a');",
    (sent, project) => pastReturns(project, replyReads(sent)).map(({ parent }) => treeOf(parent).textOf(parent)),
    files,
  );
  expect(uses).toEqual(['(await all()).length']);
});

test('a loop is not ended by a throw that it catches, or by the break of a switch', () => {
  const code =
    'export async function f(ids) { for (const id of ids) { await store.del(id); try { if (a) throw 1; } catch {} switch (id) { case 1: break; } if (b) return; } }';
  expect(ofLast(code, ({ call }) => exitsOf(loopAround(call)).map(({ type }) => type))).toEqual(['ReturnStatement']);
});

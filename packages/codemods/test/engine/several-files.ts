import path from 'node:path';
import { ProjectDraft, rewrite } from '@redislint/codemods';
import { expect, test } from 'vitest';
import { decline } from '../../src/engine/codemod.js';
import { fixProject, pathIn, useCodemod } from '../support/index.js';

const LISTER =
  "import Redis from 'ioredis';\nconst redis = new Redis();\nexport const list = () => redis.keys('a*');\n";
const CALLER = "import { list } from './a.js';\n\nlist();\n";

/** Has the KEYS in a.ts go, with an edit to the last line of b.ts. */
function useCodemodThatWrites(code: (editor) => string) {
  useCodemod('no-keys', (context) => {
    const other = context.in(path.join(context.tree.file, '../b.ts'));
    const elsewhere = [
      { path: other.tree.file, edits: [{ range: other.tree.program.body.at(-1).range, text: code(other) }] },
    ];
    return {
      safety: 'safe',
      description: 'Both',
      edits: [{ range: context.operation.call.range, text: '[]' }],
      elsewhere,
    };
  });
}

test('a codemod can edit a file that has no findings, and add an import to it', () => {
  useCodemodThatWrites((editor) => `list(${editor.imported('node:crypto', 'randomUUID')}());`);
  const { texts, applied, at } = fixProject({ 'a.ts': LISTER, 'b.ts': CALLER });
  expect(texts['b.ts']).toBe(
    "import { list } from './a.js';\nimport { randomUUID } from 'node:crypto';\n\nlist(randomUUID());\n",
  );
  expect(applied[0].places).toContainEqual({ path: at('b.ts'), before: [3, 3], after: [4, 4] });
});

test.for([
  ['is outside the paths', 'list(1);', CALLER, ['a.ts'], /outside those to fix/],
  ['is generated', 'list(1);', `// @generated\n${CALLER}`, undefined, /the file is generated/],
  ['does not parse', 'list(1);', 'const = 1;', undefined, /does not parse/],
  ['would not parse', 'list(', CALLER, undefined, /would not parse/],
] as const)('neither file changes when the other %s', ([, code, caller, paths, reason]) => {
  useCodemodThatWrites(() => code);
  const { texts, reasons } = fixProject({ 'a.ts': LISTER, 'b.ts': caller }, { paths });
  expect({ texts, reasons }).toEqual({ texts: {}, reasons: [expect.stringMatching(reason)] });
});

test('one text by itself is never half of a rewrite', () => {
  useCodemodThatWrites(() => 'list(1);');
  expect(rewrite(LISTER, pathIn('ioredis')).text).toBe(LISTER);
});

test('a subset of the rewrites can be chosen by id, whatever round they came in', () => {
  const text = `${LISTER.replace('list', 'listAll')}export async function save(id: string) {
  await redis.set(id, 'a');
  await redis.expire(id, 60);
}\n`;
  const run = (only?: string[]) => {
    const draft = new ProjectDraft({ optionsFor: () => ({}), only: only && new Set(only) });
    draft.add({ path: pathIn('ioredis'), text });
    return draft.finish();
  };
  const ids = run().applied.map(({ id }) => id);
  const rules = [[], [ids[0]], [ids[1]], ids].map((only) => run(only).applied.map(({ finding }) => finding.rule));
  expect(rules).toEqual([[], ['atomic-expire'], ['no-keys'], ['atomic-expire', 'no-keys']]);
});

test('a rewrite knows its lines in the final text, after helpers have come and gone', () => {
  const { applied, texts, at } = fixProject({ 'a.ts': LISTER, 'b.ts': LISTER });
  const line = texts['a.ts'].split('\n').findIndex((each) => each.includes('scanKeys(redis')) + 1;
  for (const place of applied[0].places)
    expect(place).toEqual({ path: at('a.ts'), before: [3, 3], after: [line, line] });
});

test("a fault in one file's codemod does not cost the rewrites of the others", () => {
  useCodemod('no-keys', (context) => {
    if (context.tree.file.endsWith('a.ts')) throw new TypeError('a slip');
    return { safety: 'safe', description: 'Drop', edits: [{ range: context.operation.call.range, text: '[]' }] };
  });
  const draft = new ProjectDraft({ optionsFor: () => ({}), declinesOnFault: true });
  for (const name of ['a.ts', 'b.ts']) draft.add({ path: pathIn('ioredis', name), text: LISTER });
  expect(draft.finish()).toMatchObject({
    files: [{ path: pathIn('ioredis', 'b.ts') }],
    declined: [{ reason: 'a fault in redislint: TypeError: a slip' }],
  });
});

test("a codemod gets the finding's operation and its causes, from a text that is not on disk", () => {
  useCodemod('atomic-expire', ({ operation, causes }) =>
    decline([...causes, operation].map(({ name }) => name).join()),
  );
  const text = `${LISTER}export async function hit(id: string) {\n  await redis.incr(id);\n  await redis.expire(id, 60);\n}\n`;
  expect(rewrite(text, pathIn('ioredis'), { rules: ['atomic-expire'] }).declined[0].reason).toBe('incr,expire');
});

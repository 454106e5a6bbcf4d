import { expect, test } from 'vitest';
import { decline } from '../../src/engine/codemod.js';
import { fixProject, useCodemod } from '../support/index.js';

const HEAD = "import Redis from 'ioredis';\nconst redis = new Redis();\n";
const TSCONFIG = {
  'tsconfig.json': { compilerOptions: { strict: true, lib: ['es2022'], types: [], module: 'preserve' } },
};

/** Has each KEYS become the expression that its pattern spells. */
function useSpelledOut() {
  useCodemod('no-keys', ({ operation: { call, args } }) => ({
    safety: 'safe',
    description: 'Spell out',
    edits: [{ range: call.range, text: args[0].constant() }],
  }));
}
const typed = (name: string, code: string) => `export const ${name}: Promise<string[]> = redis.keys('${code}');\n`;

test('a rewrite that adds a type error is declined, beside one that does not and an error that was there', () => {
  useSpelledOut();
  const text = `${HEAD}const old: number = 'a';\n${typed('good', 'Promise.resolve([])')}${typed('bad', 'Promise.resolve(1)')}`;
  const { applied, declined } = fixProject({ ...TSCONFIG, 'a.ts': text });
  expect(applied.map(({ origin }) => origin.line)).toEqual([4]);
  expect(declined).toMatchObject([
    { origin: { line: 5 }, reason: expect.stringMatching(/^it would add a type error: Type 'Promise<number>'/) },
  ]);
});

test('so is one whose error shows only in a file that imports it', () => {
  useSpelledOut();
  const { applied, reasons } = fixProject({
    ...TSCONFIG,
    'a.ts': `${HEAD}export const a = redis.keys('Promise.resolve([""])');\nexport const b = redis.keys('1');\n`,
    'user.ts': "import { a, b } from './a.js';\nexport const both: Promise<string[]>[] = [a, b];\n",
  });
  expect(applied.map(({ origin }) => origin.line)).toEqual([3]);
  expect(reasons).toEqual([expect.stringMatching(/^it would add a type error to user\.ts/)]);
});

test("the project's own options decide, in the tsconfig that includes the file", () => {
  useSpelledOut();
  const { compilerOptions } = TSCONFIG['tsconfig.json'];
  const { texts } = fixProject({
    'tsconfig.json': { files: [] },
    'tsconfig.app.json': { compilerOptions, include: ['app'] },
    'tsconfig.tools.json': { compilerOptions: { ...compilerOptions, strict: false }, include: ['tools'] },
    'app/a.ts': HEAD + typed('a', 'null'),
    'tools/a.ts': HEAD + typed('a', 'null'),
    'unchecked.ts': HEAD + typed('a', '1'),
  });
  expect(Object.keys(texts)).toEqual(['tools/a.ts', 'unchecked.ts']);
});

test.for([
  ['is shared where Node resolves modules', 'nodenext', HEAD, ['a.ts', 'b.ts', 'redis-helpers.ts']],
  [
    'stays in each file where an import would not compile',
    'commonjs',
    "import io = require('ioredis');\nconst redis = new io.Redis();\n",
    ['a.ts', 'b.ts'],
  ],
] as const)('a helper %s', ([, module, head, changed]) => {
  const compilerOptions = { ...TSCONFIG['tsconfig.json'].compilerOptions, module, verbatimModuleSyntax: true };
  const text = `${head}void (async () => await redis.keys('a*'))();\n`;
  const { texts } = fixProject({ 'tsconfig.json': { compilerOptions }, 'a.ts': text, 'b.ts': text }, { unsafe: true });
  expect(Object.keys(texts)).toEqual(changed);
});

test('a codemod is told what kind of value an expression is, and nothing where that is unknown', () => {
  useCodemod('no-keys', (context) => decline(context.kindOf(context.operation.args[0].node) ?? 'unknown type'));
  const cases = {
    "'a*'": 'string',
    'user.id': 'number',
    user: 'unknown type',
    'user.tags.map((tag) => tag.length)': 'collection',
    maybe: 'primitive',
    unset: 'unknown type',
    'await redis.get("a")': 'primitive',
    'user.pet': 'unknown type',
    missing: 'unknown type',
    '[missing]': 'collection',
    'new Set(user.tags)': 'collection',
    'new Map()': 'unknown type',
    'user.tags as string[] | undefined': 'unknown type',
    'maybe as string & { brand: 1 }': 'string',
  };
  const { reasons } = fixProject(
    {
      ...TSCONFIG,
      'user.ts': 'class Pet { #name = 1 }\nexport interface User { id: number; tags: string[]; pet: Pet }\n',
      'a.ts': `import type { User } from './user.js';\nimport { missing } from 'not-installed';\n${HEAD}
class Map {}
export async function list(user: User, maybe?: string, unset = null) {${Object.keys(cases)
        .map((each) => `redis.keys(${each});`)
        .join('\n')}}\n`,
    },
    { rules: ['no-keys'] },
  );
  expect(reasons).toEqual(Object.values(cases));
});

test('an answer follows the files on disk from one run to the next', () => {
  useCodemod('no-keys', (context) => decline(String(context.kindOf(context.operation.args[0].node))));
  const first = fixProject({
    'id.ts': 'export const id = 1;\n',
    'a.ts': `import { id } from './id.js';\n${HEAD}await redis.keys(id);\n`,
  });
  expect([first.reasons, first.again({ 'id.ts': "export const id = 'a';\n" }).reasons]).toEqual([
    ['number'],
    ['string'],
  ]);
});

import { SourceError } from '@redislint/analysis';
import { applyEdits, Draft, isRewrite, planRewrites, rewrite } from '@redislint/codemods';
import { analyze } from '@redislint/eslint-plugin/internal';
import { format } from 'prettier';
import { describe, expect, test } from 'vitest';
import { pathIn, reasonsFor, rewriteChecked, useCodemod } from './support/index.js';

const FILE = pathIn('ioredis');
const HEAD = "import Redis from 'ioredis';\n\nconst redis = new Redis();\n";
const lister = (name: string) => `\nexport function ${name}() {\n  return redis.keys('${name}:*');\n}\n`;
const COUNTER = `
// Zoë's counter 🎉
export async function count(id: string) {
  const hits = await redis.incr('café:' + id);
  if (hits === 1) await redis.expire('café:' + id, 60); // one minute
  await redis.sadd('seen:' + id, '🎉');
  await redis.expire('seen:' + id, 60);
}
`;

describe('applyEdits', () => {
  test('takes edits in any order, and the same edit once', () => {
    const insert = { range: [0, 0], text: '>' } as const;
    expect(applyEdits('abc', [{ range: [2, 3], text: 'C' }, insert, { range: [0, 1], text: 'A' }, insert])).toBe(
      '>AbC',
    );
  });

  test('does not count a byte-order mark', () => {
    expect(applyEdits('\uFEFFab', [{ range: [0, 1], text: 'A' }])).toBe('\uFEFFAb');
  });

  test('refuses edits that overlap', () => {
    const edits = [
      { range: [0, 2], text: '' },
      { range: [1, 3], text: '' },
    ] as const;
    expect(() => applyEdits('abc', edits)).toThrow(/overlap/);
  });
});

test('each planned rewrite stands alone, with its own helper', () => {
  const text = HEAD + lister('users') + lister('pages');
  const results = planRewrites(text, FILE)
    .filter(isRewrite)
    .map(({ edits }) => applyEdits(text, edits));
  expect(results.map((each) => each.match(/function scanKeys\(|scanKeys\(redis, '\w+/g))).toEqual([
    ['function scanKeys(', "scanKeys(redis, 'users"],
    ['function scanKeys(', "scanKeys(redis, 'pages"],
  ]);
});

test('a rewrite is placed in the text that was given, however many rounds came before it', () => {
  const { applied } = rewrite(HEAD + COUNTER + lister('users'), FILE);
  expect(applied.map(({ finding, origin }) => `${finding.rule} ${origin.line}:${origin.column}`)).toEqual([
    'atomic-expire 8:31',
    'atomic-expire 10:15',
    'no-keys 14:16',
  ]);
});

describe('a rewrite never hides another finding', () => {
  const PREFIXED = HEAD.replace('Redis()', "Redis({ keyPrefix: 'app:' })");
  const hiding = (mends?: string[]) => (context) => ({
    safety: 'safe',
    description: 'Forget the keys',
    mends,
    edits: [{ range: context.operation.call.range, text: '[]' }],
  });
  const text = `${PREFIXED}export async function clear() { for (const key of await redis.keys('a*')) void redis.del(key); }\n`;

  test('so it is declined, and the others in its file are made', () => {
    useCodemod('no-keys', hiding());
    const result = rewrite(text + lister('users') + lister('pages'), FILE, { rules: ['no-keys'] });
    expect(result.applied.map(({ origin }) => origin.line)).toEqual([7, 11]);
    expect(result.declined).toMatchObject([
      { origin: { line: 4 }, reason: 'it would hide a redis/no-double-prefix finding, so mend that first' },
    ]);
  });

  test('but it may mend one', () => {
    useCodemod('no-keys', hiding(['no-double-prefix']));
    expect(rewrite(text, FILE, { rules: ['no-keys'] }).declined).toEqual([]);
  });

  test('a TTL in the wrong unit is still reported after a counter and its EXPIRE are rewritten', () => {
    const counter = `${HEAD}export async function hit(id: string, windowMs: number) {
  if ((await redis.incr(id)) === 1) await redis.expire(id, windowMs);
}\n`;
    expect(analyze(rewrite(counter, FILE).text, FILE).map(({ rule }) => rule)).toContain('valid-ttl');
  });

  test('one whose code only moves keeps its origin', () => {
    const pair = `${HEAD}export async function add(id: string, windowMs: number) {
  await redis.sadd('tags:' + id, 'a');
  await redis.expire('tags:' + id, windowMs);
}\n`;
    const { applied, declined } = rewrite(pair, FILE);
    expect(applied).toHaveLength(1);
    expect(declined).toMatchObject([{ finding: { rule: 'valid-ttl' }, origin: { line: 6, column: 15 } }]);
  });
});

test('a text that does not parse is an error', () => {
  expect(() => rewrite(`${HEAD}redis.keys('*'`, FILE)).toThrow(SourceError);
});

test.for([
  [/would not parse/, [{ range: [0, 0], text: '(' }]],
  [
    /would overlap/,
    [
      { range: [0, 2], text: '' },
      { range: [1, 1], text: ' ' },
    ],
  ],
] as const)('a rewrite is declined with %s', ([reason, edits]) => {
  const draft = new Draft(HEAD + lister('users'), FILE);
  draft.apply([{ ...draft.nextRound()[0], edits }]);
  expect(draft.finish()).toMatchObject({
    text: HEAD + lister('users'),
    declined: [{ reason: expect.stringMatching(reason) }],
  });
});

test.for([
  ["export const list = (redis) => redis.keys('a*');", /library is unknown/],
  [`import { Set } from 'immutable';\n${HEAD}${lister('users')}`, /global `Set`/],
] as const)('declines %s', ([text, reason]) => {
  expect(reasonsFor('no-keys', text, { client: 'redis4' })).toMatch(reason);
});

describe('a helper', () => {
  const definitions = (text: string) => text.match(/function scanKeys\d*/g);

  test('is added once for all findings', () => {
    expect(definitions(rewriteChecked(HEAD + lister('users') + lister('pages'), FILE).text)).toEqual([
      'function scanKeys',
    ]);
  });

  test('stands one blank line from the next, and from the code', () => {
    expect(rewriteChecked(HEAD.replace('\n\n', '\n') + COUNTER, FILE).text).toMatch(
      /;\n\n\/\*\*[^]*`;\n\n\/\*\*[^]*\}\n\nconst redis/,
    );
  });

  test('is used again by a later run, also after formatting', async () => {
    const first = await format(rewrite(HEAD + lister('users'), FILE).text, {
      parser: 'typescript',
      semi: false,
      printWidth: 60,
    });
    const { text } = rewriteChecked(first + lister('pages'), FILE);
    expect(definitions(text)).toEqual(['function scanKeys']);
    expect(text).toContain("scanKeys(redis, 'pages:*')");
  });

  test.for([
    ['its owner has changed it', (text: string) => text.replace('Array.from(found)', 'Array.from(found).slice(0, 9)')],
    [
      'a local name hides it',
      (text: string) => `${text}export function other(scanKeys: number) { return scanKeys; }\n`,
    ],
  ] as const)('is not used again when %s', ([, change]) => {
    const { text } = rewriteChecked(change(rewrite(HEAD + lister('users'), FILE).text) + lister('pages'), FILE);
    expect(text).toContain("scanMatchingKeys(redis, 'pages:*')");
  });

  test.for([
    [
      "#!/usr/bin/env node\n'use strict';\nconst Redis = require('ioredis'); // the client\n",
      'const redis = new Redis();\n',
    ],
    [
      "'use client';\nimport Redis from 'ioredis';\nimport './setup.js';\n",
      '\n/** Shared. */\nconst redis = new Redis();\n',
    ],
    ['// Licence.\n', "\n/** Shared. */\nconst redis = new (require('ioredis'))();\n"],
  ])('goes between %j and the code', ([head, code]) => {
    const { text } = rewriteChecked(
      `${head}${code}exports.list = () => redis.keys('a*');\n`,
      pathIn('ioredis', 'module.js'),
    );
    expect(text.slice(0, text.indexOf('/** The keys'))).toBe(`${head}\n`);
    expect(text).toContain(`}\n\n${code.trimStart()}exports.list = () => scanKeys(redis`);
  });
});

const USE = "new (require('ioredis'))().keys('a*');\n";

function withImport(text: string) {
  useCodemod('no-keys', (context) => ({
    safety: 'safe',
    description: context.imported('node:crypto', 'randomUUID'),
    edits: [],
  }));
  const [{ description, edits }] = planRewrites(text, pathIn('ioredis', 'module.js'), { rules: ['no-keys'] });
  return { name: description, text: applyEdits(text, edits) };
}

test.for([
  ["import Redis from 'ioredis';\n", "import { randomUUID } from 'node:crypto';", 'randomUUID'],
  ['const Redis = require("ioredis")\n', 'const { randomUUID } = require("node:crypto")', 'randomUUID'],
  [
    "import { randomUUID } from 'redis-ids';\n",
    "import { randomUUID as randomUUID2 } from 'node:crypto';",
    'randomUUID2',
  ],
  ["import 'ioredis';\nimport { randomUUID as uuid } from 'crypto';\n", undefined, 'uuid'],
  ["require('ioredis');\nconst { randomUUID: uuid } = require('node:crypto');\n", undefined, 'uuid'],
])('an import is added to %j only if it is missing', ([head = '', added, name]) => {
  const text = `${head}\n${head.includes('"') ? USE.replaceAll("'", '"').replace(';', '') : USE}`;
  expect(withImport(text)).toEqual({ name, text: added ? text.replace(head, `${head}${added}\n`) : text });
});

test("an import goes above those of the project's own files", () => {
  const [library, own] = ["import 'ioredis'; // first\n", `import { a } from './a.js';\n\n${USE}`];
  expect(withImport(library + own).text).toBe(`${library}import { randomUUID } from 'node:crypto';\n${own}`);
});

test.for([
  ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
  ['a byte-order mark', (text: string) => `\uFEFF${text}`],
  ['tabs', (text: string) => text.replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2))],
  ['four spaces', (text: string) => text.replace(/^ +/gm, '$&$&')],
  ['no semicolons', (text: string) => text.replace(/;(?=$| \/\/)/gm, '')],
  ['no final line end', (text: string) => text.trimEnd()],
] as const)('a file with %s is rewritten alike, and keeps its form', ([, save]) => {
  const text = HEAD + COUNTER + lister('users');
  expect(rewriteChecked(save(text), FILE).text).toBe(save(rewrite(text, FILE).text));
});

// In one file, these suites share the compiler and the declarations that it has read.
describe('shared helpers', () => import('./engine/sharing.js'));
describe('several files', () => import('./engine/several-files.js'));
describe('types', () => import('./engine/types.js'));
describe('names', () => import('./engine/names.js'));
describe('generated files', () => import('./engine/generated.js'));

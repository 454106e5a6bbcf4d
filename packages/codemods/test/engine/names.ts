import { closest, parse } from '@redislint/analysis';
import { planRewrites } from '@redislint/codemods';
import { expect, test } from 'vitest';
import { namesAfter } from '../../src/engine/names.js';
import { pathIn, useCodemod } from '../support/index.js';

const USE = "redis.keys('a*');";

/** The names that each KEYS gets for a variable in its function. */
function namesIn(code: string, wanted: string | string[] = 'tx') {
  useCodemod('no-keys', (context) => {
    const { body } = closest(context.operation.call, (node) => node.type === 'FunctionDeclaration');
    return { safety: 'safe', description: context.freeName(wanted, body), edits: [] };
  });
  const text = `import Redis from 'ioredis';\nconst redis = new Redis();\n${code}`;
  return planRewrites(text, pathIn('ioredis'), { rules: ['no-keys'] })
    .map((plan) => plan.description)
    .join();
}

test.for([
  ['another function has it', `function a() { const tx = 1; } function b() { ${USE} }`, 'tx'],
  ['another rewrite took it in another function', `function a() { ${USE} } function b() { ${USE} }`, 'tx,tx'],
  ['a callback elsewhere in the function has it', `function a() { run((tx) => tx); ${USE} }`, 'tx'],
  ['a property has it', `function a(db) { db.tx({ tx: 1 }); ${USE} }`, 'tx'],
  ['another function uses a global of that name', `function a() { tx(); } function b() { ${USE} }`, 'tx'],
  ['the function declares it', `function a() { const tx = 1; ${USE} }`, 'tx2'],
  ['it is a parameter', `function a(tx) { ${USE} }`, 'tx2'],
  ['it would shadow an outer one', `const tx = 1; function a() { ${USE} }`, 'tx2'],
  ['the function uses a global of that name', `function a() { tx(); ${USE} }`, 'tx2'],
  ['a block hides it where it is needed', `function a() { { const tx = 1; ${USE} } }`, 'tx2'],
  ['another rewrite took it in this function', `function a() { ${USE} ${USE} }`, 'tx,tx2'],
])('where %s, the name is $2', ([, code, names]) => {
  expect(namesIn(code)).toBe(names);
});

test('every name that is offered is tried before a number', () => {
  expect(namesIn(`function a() { ${USE.repeat(3)} }`, ['writes', 'multi'])).toBe('writes,multi,writes2');
});

test.for([
  ['sessionKey', ['sessionWrites']],
  ['`rate-limit:${id}`', ['rateLimitWrites']],
  ['this.getCartKey(id)', ['cartWrites']],
  ['key', ['orderWrites']],
  ["'2fa:v2:' + id", []],
  ['writesKey', []],
] as const)('a name after %s is %j', ([code, names]) => {
  const tree = parse(`const key = 'order:' + id;\n(${code});`, 'a.ts');
  expect(namesAfter(tree, tree.program.body[1].expression, 'writes')).toEqual(names);
});

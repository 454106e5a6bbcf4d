import { expect, test } from 'vitest';
import { alwaysFollows, between, conditionsOf, dominates, lastName, mayPrecede, parse, repeats } from '../src/index.js';

/** The calls `a()` and `b()` in a function's body. */
function callsIn(body: string) {
  const tree = parse(`async function f() { ${body} }`, 'f.ts');
  const [a, b] = ['a', 'b'].map((name) => tree.all('CallExpression').find((call) => lastName(call) === name));
  if (!a || !b) throw new Error('the case needs a() and b()');
  return { tree, a, b };
}

test.each([
  ['a(); b();', 'may dominates follows'],
  ['b(); a();', ''],
  ['b(a());', 'may dominates follows'],
  ['if (x) a(); else b();', ''],
  ['if (x) a(); b();', 'may follows'],
  ['a(); if (x) return; b();', 'may dominates'],
  ['x && a(); b();', 'may follows'],
  ['if (x) { a(); switch (y) { case 1: return; default: throw y; } } b();', ''],
  ['switch (y) { case 1: a(); case 2: b(); }', 'may follows'],
  ['switch (y) { case 1: a(); break; case 2: b(); }', ''],
  ['if (x) { a(); try { return; } finally { c(); } } b();', ''],
  ['try { if (x) { a(); return; } } finally { c(); } b();', ''],
  ['a(); try { if (x) return; } finally { b(); }', 'may dominates follows'],
  ['try { await a(); } catch { b(); }', 'may'],
  ['for (const x of y) { b(); a(); }', ''],
  ['while (true) { if (x) break; a(); } b();', 'may follows'],
  ['out: for (;;) { while (x) { a(); break out; } b(); }', ''],
  ['do { a(); } while (x); b();', 'may dominates follows'],
  ['a().then(() => b());', 'may dominates'],
  ['y.forEach(() => a()); b();', 'may follows'],
  ['function g() { a(); } b();', ''],
])('order in %s', (body, expected) => {
  const { a, b } = callsIn(body);
  const answers = [mayPrecede(a, b) && 'may', dominates(a, b) && 'dominates', alwaysFollows(a, b) && 'follows'];
  expect(answers.filter(Boolean).join(' ')).toBe(expected);
});

test.each([
  ['a(); if (x) return; if (y) b();', ['y true', 'x false']],
  ['a(); if (x) c(); b();', []],
  ['a(); while (!x) c(); b();', ['!x false']],
  ['a(); x || b();', ['x false']],
  ['a(); if (x) y.map(() => z ? b() : 1);', ['z true', 'x true']],
  ['a(); try { if (x) return; } finally { b(); }', []],
])('conditions in %s', (body, expected) => {
  const { tree, b } = callsIn(body);
  expect(conditionsOf(b).map(({ test: node, holds }) => `${tree.textOf(node)} ${holds}`)).toEqual(expected);
});

test('only what lies on a path from one call to the other is between them', () => {
  const { a, b } = callsIn('early(); a(); if (x) { leaves(); return; } if (y) maybe(); b(); late();');
  expect(between(a, b).flatMap((node) => (node.type === 'CallExpression' ? lastName(node) : []))).toEqual(['maybe']);
});

test('a call that its loop ends after does not repeat', () => {
  const { a, b } = callsIn('for (const x of y) { a(); if (x) { b(); break; } }');
  expect([repeats(a), repeats(b)]).toEqual([true, false]);
});

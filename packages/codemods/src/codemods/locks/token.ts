import {
  type Call,
  contains,
  extentOf,
  globalCalled,
  inputsOf,
  isIdCall,
  moduleOf,
  type Node,
  removeStatements,
  rootOf,
  siblingsOf,
  sourcesOf,
  type TextEdit,
  unwrap,
} from '@redislint/analysis';
import { type Command } from '@redislint/eslint-plugin/internal';
import type { Context } from '../../engine/context.js';

const HEADER = /^(import\b|['"])|\brequire\(/;

/** Whether a lock's value is made, or handed in, to tell one holder from the next. */
export function isToken({ tree, model }: Context, { value, host }: Command): boolean {
  if (!value || model.values.constant(value) !== undefined) return false;
  const own = [...inputsOf(tree, value)].filter(({ identifier }) => contains(host ?? tree.program, identifier));
  const calls = [value, ...own.flatMap((binding) => sourcesOf(tree, binding))].flatMap((each) =>
    tree.all('CallExpression', each),
  );
  const isRandom = (call: Call): boolean =>
    isIdCall(tree, call) ||
    globalCalled(tree, call) === 'Math.random' ||
    /^(node:)?crypto$/.test(moduleOf(tree, rootOf(call.callee)) ?? '');
  // A parameter that only the lock uses can be there for nothing else.
  const given = tree.scopes.bindingOf(unwrap(value));
  const isHandedIn = given?.kind === 'parameter' && tree.scopes.referencesTo(given).length === 1;
  return isHandedIn || calls.some(isRandom);
}

/** An expression for a new token. */
export function newToken(context: Context, { client }: Command): string {
  const { tree } = context;
  const names = tree.all('Identifier').filter(({ name }) => name === 'crypto');
  const bindings = new Set(names.map((name) => tree.scopes.bindingOf(name)).filter((binding) => !!binding));
  const isModule = [...bindings].every(({ scope, declaration }) => {
    const statement = declaration.type === 'VariableDeclarator' ? declaration : declaration.parent;
    return (
      scope === tree.program && !!statement && /(?<!type .*)['"](node:)?crypto['"]\)?;?$/.test(tree.textOf(statement))
    );
  });
  // Upstash also runs at the edge, which has the global and no node:crypto.
  const isAtHand = isModule && (bindings.size > 0 || client.dialect === 'upstash');
  return isAtHand ? 'crypto.randomUUID()' : `${context.imported('node:crypto', 'randomUUID')}()`;
}

/** Takes out the declaration of a constant that only these expressions used. */
export function unusedConstant(context: Context, uses: Node[]): TextEdit[] {
  const { tree } = context;
  const binding = uses[0] && tree.scopes.bindingOf(unwrap(uses[0]));
  const statement = binding?.declaration.parent;
  if (!binding || statement?.type !== 'VariableDeclaration' || statement.declarations.length > 1) return [];
  const isUnused = tree.scopes.referencesTo(binding).every((each) => uses.some((use) => contains(use, each)));
  const isPlain =
    statement.declarations[0].init?.type === 'Literal' && statement.parent.type !== 'ExportNamedDeclaration';
  if (!isUnused || !isPlain) return [];
  const siblings = siblingsOf(statement) ?? [];
  const before = siblings[siblings.indexOf(statement) - 1];
  if (statement.parent !== tree.program || (before && !HEADER.test(tree.textOf(before))))
    return removeStatements(context.tree, [statement]);
  // The script goes in below the imports, so the space between them and the constant has to stay.
  const end = tree.text.length - tree.text.slice(extentOf(tree, statement)[1]).trimStart().length;
  return [{ range: [statement.range[0], end], text: '' }];
}

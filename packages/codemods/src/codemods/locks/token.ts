import {
  type Call,
  contains,
  extentOf,
  globalCalled,
  inputsOf,
  isIdCall,
  memoize,
  moduleOf,
  type Node,
  type Operation,
  printingOf,
  removeStatements,
  rootOf,
  siblingsOf,
  sourcesOf,
  type TextEdit,
  Tree,
  unwrap,
} from '@redislint/analysis';
import { Context } from '../../engine/context.js';
import { Editor } from '../../engine/editor.js';
import { namesAfter } from '../../engine/names.js';

const HEADER = /^(import\b|['"])|\brequire\(/;

/** Whether a lock's value is made, or handed in, to tell one holder from the next. */
export function isToken({ tree }: Context, { value: stored, host }: Operation): boolean {
  if (stored?.tree !== tree || stored.constant() !== undefined) return false;
  const value = stored.node;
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

/** Names for a lock's token, best first. */
export function tokenNamesFor({ key }: Operation): string[] {
  return ['lockToken', ...(key ? namesAfter(key.expression.tree, key.node, 'token') : []), 'token', 'ownerToken'];
}

/** What `crypto` is in a file. */
const cryptoIn = memoize((tree: Tree): 'global' | 'module' | 'other' => {
  const names = tree.all('Identifier').filter(({ name }) => name === 'crypto');
  const bindings = new Set(names.map((name) => tree.scopes.bindingOf(name)).filter((binding) => !!binding));
  const isModule = [...bindings].every(({ scope, declaration }) => {
    const statement = declaration.type === 'VariableDeclarator' ? declaration : declaration.parent;
    // Code above a late `require` may take the lock before the variable has its value.
    const isLate =
      declaration.type === 'VariableDeclarator' &&
      tree.program.body.some((each) => each.range[1] <= declaration.range[0] && !HEADER.test(tree.textOf(each)));
    return (
      scope === tree.program &&
      !isLate &&
      !!statement &&
      /(?<!type .*)['"](node:)?crypto['"]\)?;?$/.test(tree.textOf(statement))
    );
  });
  return bindings.size === 0 ? 'global' : isModule ? 'module' : 'other';
});

/** An expression for a new token. */
export function newToken(editor: Editor, { client }: Operation): string {
  const crypto = cryptoIn(editor.tree);
  const isAtHand = crypto === 'module' || (crypto === 'global' && printingOf(client).runsAtEdge);
  return isAtHand ? 'crypto.randomUUID()' : `${editor.imported('node:crypto', 'randomUUID')}()`;
}

/** Takes out the declaration of a constant that only these expressions used. */
export function unusedConstant({ tree }: Editor, uses: Node[]): TextEdit[] {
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
    return removeStatements(tree, [statement]);
  // The script goes in below the imports, so the space between them and the constant has to stay.
  const end = tree.text.length - tree.text.slice(extentOf(tree, statement)[1]).trimStart().length;
  return [{ range: [statement.range[0], end], text: '' }];
}

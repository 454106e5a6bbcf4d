import fs from 'node:fs';
import path from 'node:path';
import {
  callTaking,
  contains,
  enclosingFunction,
  guardsOf,
  lastName,
  memoize,
  type Node,
  rootOf,
  sourcesOf,
  type Tree,
  wrapped,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { morph } from '../../engine/morph.js';
import type { Shape } from './shape.js';

/** Whether a use of a value may narrow its type: it is tested, asserted or assigned, and not just read from or passed on. */
function mayNarrow(use: Node): boolean {
  const { parent } = wrapped(use);
  if (parent?.type === 'MemberExpression' && !parent.optional) return parent.parent.type === 'BinaryExpression';
  const taker = callTaking(use);
  return !taker || /assert|invariant|^(ok$|is[A-Z])/.test(lastName(taker) ?? '');
}

/** Whether TypeScript knows something of a value in the loop that it would forget inside a callback. */
export function losesNarrowing({ tree, style }: Context, { loop }: Shape, moved: Node[]): boolean {
  if (!style.isTypeScript) return false;
  const usesIn = (node: Node): Node[] => [...tree.all('Identifier', node), ...tree.all('MemberExpression', node)];
  const earlier = usesIn(enclosingFunction(loop) ?? tree.program).filter((use) => {
    const isDeclaration = tree.scopes.bindingOf(use)?.identifier === use;
    return use.range[1] <= loop.range[0] && !isDeclaration && mayNarrow(use);
  });
  const narrowed = new Set(earlier.map((use) => tree.textOf(use)));
  return moved.flatMap(usesIn).some((use) => {
    const root = tree.scopes.bindingOf(rootOf(use));
    if (root && contains(loop, root.identifier)) return false;
    if (use.type !== 'Identifier') return narrowed.has(tree.textOf(use));
    if (!root) return false;
    // An empty array and a variable with no type take their types from what they are given.
    const isEvolving =
      /^\w+( = \[\])?$/.test(tree.textOf(root.declaration)) &&
      root.declaration.parent?.parent?.type !== 'ForOfStatement';
    if (isEvolving && root.kind !== 'import') return true;
    const isFixed = root.kind !== 'import' && root.kind !== 'let' && tree.scopes.writesTo(root).length === 0;
    const isUnion =
      root.kind === 'let' && !!root.identifier.typeAnnotation && tree.textOf(root.identifier).includes('|');
    return !isFixed && (isUnion || narrowed.has(use.name));
  });
}

/** Declines a loop whose tail relies on a test of a property in its head, which would stay behind in the first loop. */
export function checkNarrowing({ tree, style }: Context, { loop, tail, sends, carried }: Shape): void {
  const [first] = tail;
  if (!style.isTypeScript || !first) return;
  const reassigned = carried.find((each) => {
    const isLoose =
      each.identifier.typeAnnotation ?? sourcesOf(tree, each).length === tree.scopes.writesTo(each).length;
    return isLoose && tree.scopes.writesTo(each).some((write) => write.range[0] >= first.range[0]);
  });
  if (reassigned)
    decline(
      `\`${reassigned.identifier.name}\` is declared before the command and assigned after it, so its type would be lost`,
    );
  const tested = guardsOf(first, loop).flatMap((guard) => tree.all('MemberExpression', guard));
  const used = tail
    .flatMap((statement) => tree.all('MemberExpression', statement))
    .filter((use) => !sends.some(({ wait }) => contains(wait, use)));
  const isValue = (node: Node): boolean => node.parent?.type !== 'CallExpression' || !!callTaking(node);
  const lost = tested.find((each) => isValue(each) && used.some((use) => tree.textOf(use) === tree.textOf(each)));
  if (lost)
    decline(
      `\`${tree.textOf(lost)}\` is tested before the command and used after it, so its type would be lost; give it a name first`,
    );
}

/** With strictNullChecks but without noImplicitAny, an empty array is `never[]` and does not take the type of what it gets. */
export const infersArrays = memoize(({ file }: Tree): boolean => {
  const { ts, getCompilerOptionsFromTsConfig } = morph();
  const config = ts.findConfigFile(path.dirname(file), (each) => fs.existsSync(each));
  const {
    strict,
    strictNullChecks = strict,
    noImplicitAny = strict,
  } = config ? getCompilerOptionsFromTsConfig(config).options : {};
  return !!noImplicitAny || !strictNullChecks;
});

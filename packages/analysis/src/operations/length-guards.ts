import { groupBy, memoize } from '../collections.js';
import type { Condition } from '../flow/graph.js';
import { conditionsOf } from '../flow/guards.js';
import type { Project } from '../project/project.js';
import { TELLS_SIZE } from '../specs/replies.js';
import { ancestors, enclosingFunction, lastName, type Node, propertyName, rootOf, unwrap } from '../syntax/ast.js';
import { type Tree, treeOf } from '../syntax/tree.js';
import type { Expression } from '../values/expression.js';
import { sameKey } from './keys.js';
import type { ListOrigin } from './list-origins.js';
import type { CallSite } from './types.js';

const assertionsByFunction = memoize((tree: Tree) => {
  const assertions = tree
    .all('CallExpression')
    .filter(({ callee }) => /^(assert|invariant)/.test(lastName(rootOf(callee)) ?? ''));
  return groupBy(assertions, enclosingFunction);
});

/** The expressions whose size a condition or an assertion looks at, as text. */
const measuredIn = memoize((test: Node): string[] => {
  const tree = treeOf(test);
  const names = tree.all('Identifier', test);
  // `const [first] = list` and `const { length } = list`.
  const takenApart = names.flatMap((each) => {
    const declaration = tree.scopes.bindingOf(each)?.declaration;
    const list = declaration?.type === 'VariableDeclarator' && declaration.id.type !== 'Identifier' && declaration.init;
    return list && list.type === 'Identifier' ? list : [];
  });
  const measured = [test, ...names.map((each) => tree.definitionOf(each))].flatMap((each) => [
    ...tree
      .all('MemberExpression', each)
      .filter((member) => /^(length|size|0|some|at)$/.test(propertyName(member) ?? ''))
      .map(({ object }) => object),
    ...tree
      .all('CallExpression', each)
      .filter((call) => /empty|size|length|has|keys|entries|values|any/i.test(lastName(call) ?? ''))
      .flatMap((call) => call.arguments),
  ]);
  return [...takenApart, ...measured].map((node) => tree.textOf(unwrap(node)));
});

/** After `if (list.length > limit) throw …`, the list can still be empty. */
function isUpperLimit({ test, holds }: Condition): boolean {
  return (
    !holds && test.type === 'BinaryExpression' && test.operator.startsWith('>') && lastName(test.left) === 'length'
  );
}

/** A flag or a counter that is set as the list is filled stands for its length. */
function readsFlag(test: Node): boolean {
  const tree = treeOf(test);
  return tree.all('Identifier', test).some((identifier) => {
    const binding = tree.scopes.bindingOf(identifier);
    const initial =
      binding?.kind === 'let' && binding.declaration.type === 'VariableDeclarator' && binding.declaration.init;
    return !!initial && /^(0|false|true)$/.test(tree.textOf(initial)) && !/cursor/i.test(identifier.name);
  });
}

function testsBefore({ node, tree }: Expression): Node[] {
  return [
    ...conditionsOf(node, tree.program).flatMap((each) => (isUpperLimit(each) ? [] : each.test)),
    ...ancestors(node).flatMap(
      (each) =>
        (each.type === 'ForStatement' && each.test) || (each.type === 'SwitchStatement' && each.discriminant) || [],
    ),
    ...(assertionsByFunction(tree).get(enclosingFunction(node)) ?? []),
  ];
}

/** Whether the way to a command, in any function that its list goes through, passes a look at the list's length. */
export function isLengthTested(project: Project, { via }: CallSite, { alike }: ListOrigin): boolean {
  const texts = new Set(alike.map(({ source }) => source));
  const places = new Map([...via, ...alike].reverse().map((each) => [enclosingFunction(each.node), each]));
  const read = project.operationSentBy(alike.at(-1));
  return [...places.values()].flatMap(testsBefore).some(
    (test) =>
      measuredIn(test).some((text) => texts.has(text)) ||
      (test.parent?.type === 'IfStatement' && readsFlag(test)) ||
      // The server's word that the key which the list is read from has members.
      (read &&
        project
          .originsOf(test)
          .some(({ operation: each }) => each && TELLS_SIZE.test(each.name) && sameKey(each.key, read.key))),
  );
}

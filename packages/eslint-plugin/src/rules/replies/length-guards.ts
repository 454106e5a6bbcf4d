import {
  ancestors,
  type Condition,
  conditionsOf,
  enclosingFunction,
  groupBy,
  lastName,
  memoize,
  type Node,
  propertyName,
  rootOf,
  type Tree,
  unwrap,
} from '@redislint/analysis';
import { sameKey } from '../../model/keys.js';
import type { Model } from '../../model/model.js';
import { originsOf } from '../../model/origins.js';
import { TELLS_SIZE } from '../../model/replies.js';
import type { Command } from '../../model/types.js';
import type { ListOrigin } from './list-origins.js';

const assertionsByFunction = memoize((tree: Tree) => {
  const assertions = tree
    .all('CallExpression')
    .filter(({ callee }) => /^(assert|invariant)/.test(lastName(rootOf(callee)) ?? ''));
  return groupBy(assertions, enclosingFunction);
});

/** The expressions whose size a condition or an assertion looks at, as text. */
function measuredIn({ tree }: Model, test: Node): string[] {
  const tests = [test, ...tree.all('Identifier', test).map((each) => tree.definitionOf(each))];
  // `const [first] = list` and `const { length } = list`.
  const takenApart = tree.all('Identifier', test).flatMap((each) => {
    const declaration = tree.scopes.bindingOf(each)?.declaration;
    const list = declaration?.type === 'VariableDeclarator' && declaration.id.type !== 'Identifier' && declaration.init;
    return list && list.type === 'Identifier' ? list.name : [];
  });
  const measured = tests.flatMap((each) => {
    const members = tree
      .all('MemberExpression', each)
      .filter((member) => /^(length|size|0|some|at)$/.test(propertyName(member) ?? ''));
    const calls = tree
      .all('CallExpression', each)
      .filter((call) => /empty|size|length|has|keys|entries|values|any/i.test(lastName(call) ?? ''));
    return [...members.map(({ object }) => object), ...calls.flatMap((call) => call.arguments)].map((node) =>
      tree.textOf(unwrap(node)),
    );
  });
  return [...takenApart, ...measured];
}

/** After `if (list.length > limit) throw …`, the list can still be empty. */
function isUpperLimit({ test, holds }: Condition): boolean {
  return (
    !holds && test.type === 'BinaryExpression' && test.operator.startsWith('>') && lastName(test.left) === 'length'
  );
}

/** Whether a condition has the server's word that the key which a list is read from has members. */
function countsSource(model: Model, test: Node, source: Command): boolean {
  return originsOf(model, test).some(
    ({ command }) => !!command?.name.match(TELLS_SIZE) && sameKey(command.key, source.key),
  );
}

/** Whether the way to a command passes a look at the length of its list. */
export function isGuarded(model: Model, { call }: Command, { alike }: ListOrigin): boolean {
  const { tree } = model;
  const texts = new Set(alike.map((node) => tree.textOf(node)));
  // The list may have been tested on its way here, as by the caller.
  const places = new Map([call, ...alike].reverse().map((node) => [enclosingFunction(node), node]));
  const tests = [...places].flatMap(([fn, node]) => [
    ...conditionsOf(node, tree.program).flatMap((each) => (isUpperLimit(each) ? [] : each.test)),
    ...ancestors(node).flatMap(
      (each) =>
        (each.type === 'ForStatement' && each.test) || (each.type === 'SwitchStatement' && each.discriminant) || [],
    ),
    ...(assertionsByFunction(tree).get(fn) ?? []),
  ]);
  if (tests.some((test) => measuredIn(model, test).some((text) => texts.has(text)))) return true;
  const source = model.commandAt(alike.at(-1) ?? call);
  if (source && tests.some((test) => countsSource(model, test, source))) return true;
  return tests.some((test) => test.parent?.type === 'IfStatement' && readsFlag(model, test));
}

/** A flag or a counter that is set as the list is filled stands for its length. */
function readsFlag({ tree }: Model, test: Node): boolean {
  return tree.all('Identifier', test).some((identifier) => {
    const binding = tree.scopes.bindingOf(identifier);
    const initial =
      binding?.kind === 'let' && binding.declaration.type === 'VariableDeclarator' && binding.declaration.init;
    return !!initial && /^(0|false|true)$/.test(tree.textOf(initial)) && !/cursor/i.test(identifier.name);
  });
}

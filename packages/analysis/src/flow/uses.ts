import { groupBy, memoize } from '../collections.js';
import {
  ancestors,
  callTaking,
  type ClassNode,
  contains,
  type FunctionNode,
  type Identifier,
  isFunction,
  lastName,
  methodCallOn,
  type Node,
  type TSESTree,
  wrapped,
} from '../syntax/ast.js';
import type { Binding } from '../syntax/scopes.js';
import type { Tree } from '../syntax/tree.js';
import { hostOf } from './guards.js';

/** The `await` that waits for a promise, also through `.then`, `.catch` and `Promise.all([…])`. */
export function awaitOf(promise: Node): TSESTree.AwaitExpression | undefined {
  const { parent } = wrapped(promise);
  if (parent?.type === 'AwaitExpression') return parent;
  if (parent?.type === 'ConditionalExpression' || parent?.type === 'LogicalExpression') return awaitOf(parent);
  const chained = methodCallOn(promise);
  if (chained) return /^(then|catch|finally)$/.test(chained.name) ? awaitOf(chained.call) : undefined;
  const group = parent?.type === 'ArrayExpression' ? callTaking(parent) : undefined;
  return group && /^all(Settled)?$/.test(lastName(group) ?? '') ? awaitOf(group) : undefined;
}

/** The variables that an expression is computed from, followed through their declarations and assignments. */
export function inputsOf(tree: Tree, node: Node, found = new Set<Binding>()): Set<Binding> {
  for (const identifier of tree.all('Identifier', node)) {
    const binding = tree.scopes.bindingOf(identifier);
    if (!binding || found.has(binding)) continue;
    found.add(binding);
    for (const source of sourcesOf(tree, binding)) inputsOf(tree, source, found);
  }
  return found;
}

/** An expression, and every expression that gives a value to a variable that it is computed from. */
export function withSources(tree: Tree, node: Node): Node[] {
  return [node, ...[...inputsOf(tree, node)].flatMap((binding) => sourcesOf(tree, binding))];
}

/** The expressions that give a variable its values, or for a loop's variable the collection. */
export function sourcesOf(tree: Tree, binding: Binding): Node[] {
  const { declaration } = binding;
  const loop = declaration.parent?.parent;
  const iterated = loop?.type === 'ForOfStatement' || loop?.type === 'ForInStatement' ? loop.right : undefined;
  const initial = declaration.type === 'VariableDeclarator' ? (declaration.init ?? iterated) : undefined;
  const assigned = tree.scopes.writesTo(binding).map((write: Identifier) => {
    return ancestors(write).find((node) => node.type === 'AssignmentExpression')?.right;
  });
  return [initial, ...assigned].filter((source) => !!source).filter((source) => !isFunction(source));
}

/** Whether a statement never lets the one after it run. */
export function alwaysExits(node: Node | null | undefined): boolean {
  switch (node?.type) {
    case 'BlockStatement':
      return node.body.some(alwaysExits);
    case 'IfStatement':
      return alwaysExits(node.consequent) && alwaysExits(node.alternate);
    default:
      return /^(Return|Throw|Continue|Break)Statement$/.test(node?.type ?? '');
  }
}

/** Whether a node is in the `catch` or `finally` of a `try` in its own function. */
export function isInTryPart(node: Node, part: 'handler' | 'finalizer'): boolean {
  const method = part === 'handler' ? 'catch' : 'finally';
  return ancestors(node, hostOf(node)).some((parent) => {
    const call = isFunction(parent) ? callTaking(parent) : undefined;
    return call ? lastName(call) === method : parent.type === 'TryStatement' && contains(parent[part], node);
  });
}

const ownCalls = memoize((tree: Tree) =>
  memoize((owner: ClassNode) => {
    const binding = owner.id && tree.scopes.bindingOf(owner.id);
    const receivers = [...tree.all('ThisExpression', owner), ...(binding ? tree.scopes.referencesTo(binding) : [])];
    return groupBy(
      receivers.flatMap((receiver) => methodCallOn(receiver) ?? []),
      ({ name }) => name,
    );
  }),
);

/** The calls in this file of a function, by its name or as a method of `this` or of its class. */
export function callsOf(tree: Tree, fn: FunctionNode): TSESTree.CallExpression[] {
  const holder = fn.type === 'FunctionDeclaration' ? fn : wrapped(fn).parent;
  const callOf = (callee: Node): TSESTree.CallExpression[] => {
    const { parent } = wrapped(callee);
    return parent?.type === 'CallExpression' && parent.callee === wrapped(callee) ? [parent] : [];
  };
  if (holder?.type === 'FunctionDeclaration' || holder?.type === 'VariableDeclarator') {
    const binding = holder.id && tree.scopes.bindingOf(holder.id);
    return binding ? tree.scopes.referencesTo(binding).flatMap(callOf) : [];
  }
  if (holder?.type !== 'MethodDefinition' && holder?.type !== 'PropertyDefinition') return callOf(fn);
  return (
    ownCalls(tree)(holder.parent.parent)
      .get(tree.textOf(holder.key))
      ?.map(({ call }) => call) ?? []
  );
}

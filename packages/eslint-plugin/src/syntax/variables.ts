import { memoize } from '../collections.js';
import {
  type Call,
  callTaking,
  closest,
  contains,
  type FunctionNode,
  type Identifier,
  isFunction,
  type TSESTree,
  methodCallOn,
  type Node,
  propertyName,
  wrapped,
} from './ast.js';
import { callsOf, canFollow } from './flow.js';
import { firstIndex } from './lines.js';
import { type Binding, isWrite } from './scopes.js';
import type { Tree } from './tree.js';

/** A change to the object or list in a variable. */
export interface Edit {
  node: Node;
  /** The top-level property that it changes, where the source names one. */
  field?: string;
  /** What it puts in. */
  values: Node[];
}

const MUTATOR = /^(push|unshift|pop|shift|splice|add|set|delete)$/;

/** Looking no further back keeps a variable that is assigned thousands of times cheap. */
const RECENT = 8;

function editAt(tree: Tree, reference: Node): Edit | undefined {
  const taker = callTaking(reference);
  if (taker?.arguments[0] === wrapped(reference) && tree.textOf(taker.callee) === 'Object.assign') {
    return { node: taker, values: taker.arguments.slice(1) };
  }
  let field: string | undefined;
  for (let node = wrapped(reference); node.parent?.type === 'MemberExpression' && node.parent.object === node;) {
    const method = methodCallOn(node);
    if (method)
      return MUTATOR.test(method.name) ? { node: method.call, field, values: method.call.arguments } : undefined;
    field ??= propertyName(node.parent) ?? tree.textOf(node.parent.property);
    node = wrapped(node.parent);
    const change = node.parent;
    if (change && (isWrite(node) || (change.type === 'UnaryExpression' && change.operator === 'delete'))) {
      return { node: change, field, values: change.type === 'AssignmentExpression' ? [change.right] : [] };
    }
  }
  return undefined;
}

const historyOf = memoize((tree: Tree) =>
  memoize((binding: Binding) => ({
    writes: tree.scopes.writesTo(binding).map((write) => ({ write, node: assignmentOf(write) })),
    edits: tree.scopes.referencesTo(binding).flatMap((reference) => editAt(tree, reference) ?? []),
  })),
);

function assignmentOf(target: Node): Node {
  const { parent } = target;
  if (!parent || /^For(In|Of)/.test(parent.type)) return target;
  return /^(Assignment|Update)Expression$/.test(parent.type) ? parent : assignmentOf(parent);
}

function recent<T extends { node: Node }>(changes: T[], use: Node): T[] {
  const end = firstIndex(changes, ({ node }) => node.range[1] > use.range[0]);
  return changes.slice(Math.max(end - RECENT, 0), end).filter(({ node }) => canFollow(node, use));
}

/** The assigned names and the declaration whose value a variable can still have where it is used. */
export function definitionsAt(tree: Tree, use: Identifier): Identifier[] {
  const binding = tree.scopes.bindingOf(use);
  if (!binding) return [];
  const writes = recent(historyOf(tree)(binding).writes, use);
  const lastSure = writes.findLastIndex(({ node }) => {
    return node.parent?.type === 'ExpressionStatement' && contains(node.parent.parent, use);
  });
  const assigned = writes.slice(Math.max(lastSure, 0)).map(({ write }) => write);
  return lastSure === -1 ? [binding.identifier, ...assigned] : assigned;
}

/** The latest changes that can have been made to a local variable's object or list before it is used. */
export function editsBefore(tree: Tree, use: Node): Edit[] {
  const binding = tree.scopes.bindingOf(use);
  const isLocal = binding && binding.kind !== 'import' && binding.kind !== 'parameter';
  return isLocal ? recent(historyOf(tree)(binding).edits, use) : [];
}

const methodsOf = memoize(
  ({ body }: TSESTree.ClassBody) => new Map(body.map((member) => [propertyName(member), member])),
);

/** The function of this file that a call runs: one that is called by its name, or a method of `this`. */
export function functionCalled(tree: Tree, call: Call): FunctionNode | undefined {
  const callee = tree.definitionOf(call.callee);
  const isOwnMethod = callee.type === 'MemberExpression' && callee.object.type === 'ThisExpression';
  const body = isOwnMethod ? closest(call, (node) => node.type === 'ClassBody') : undefined;
  const member = body && methodsOf(body).get(propertyName(callee));
  const candidates = [callee, member && 'value' in member ? member.value : undefined];
  const binding = tree.scopes.bindingOf(callee);
  return [...candidates, binding?.kind === 'function' ? binding.declaration : undefined].find(isFunction);
}

const firstCallsOf = memoize((tree: Tree) => memoize((fn: FunctionNode) => callsOf(tree, fn).slice(0, RECENT)));

/** What the first few calls in this file pass for a parameter. Empty for any other expression. */
export function argumentsFor(tree: Tree, node: Node): Node[] {
  const { declaration: fn, identifier } = tree.scopes.bindingOf(node) ?? {};
  if (!identifier || !isFunction(fn)) return [];
  const index = fn.params.findIndex(
    (each) => each === identifier || (each.type === 'AssignmentPattern' && each.left === identifier),
  );
  return index === -1 ? [] : firstCallsOf(tree)(fn).flatMap((call) => call.arguments[index] ?? []);
}

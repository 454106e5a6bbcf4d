import { memoize } from '../collections.js';
import {
  type Call,
  callTaking,
  closest,
  type FunctionNode,
  type Identifier,
  isFunction,
  lastName,
  type TSESTree,
  methodCallOn,
  type Node,
  propertyName,
  wrapped,
} from '../syntax/ast.js';
import { dominates, mayPrecede } from './order.js';
import { firstIndex } from '../syntax/lines.js';
import { type Binding, isWrite } from '../syntax/scopes.js';
import type { Tree } from '../syntax/tree.js';

/** A change to the object or list in a variable. */
export interface Edit {
  node: Node;
  /** The top-level property that it changes, where the source names one. */
  field?: string;
  /** What it puts in, unless it is made through another variable. */
  values: Node[];
}

const MUTATOR = /^(push|unshift|pop|shift|splice|add|set|delete)$/;
/** Functions that change their first argument, when nothing takes their result. */
const PATCHES = /^(apply|merge|mutat|patch|updater)/;

/** Looking no further back keeps a variable that is assigned thousands of times cheap. */
const RECENT = 8;

function editAt(tree: Tree, reference: Node): Edit | undefined {
  const { part, field } = partAt(tree, reference);
  const taker = callTaking(part);
  if (taker?.arguments[0] === part) {
    const name = lastName(taker) ?? '';
    const isPatched = name === 'assign' || (PATCHES.test(name) && taker.parent.type === 'ExpressionStatement');
    return isPatched ? { node: taker, field, values: taker.arguments.slice(1) } : undefined;
  }
  const [method, change] = [methodCallOn(part), part.parent];
  if (method)
    return MUTATOR.test(method.name) ? { node: method.call, field, values: method.call.arguments } : undefined;
  const isDeleted = change?.type === 'UnaryExpression' && change.operator === 'delete';
  if (!change || part === wrapped(reference) || !(isWrite(part) || isDeleted)) return undefined;
  return { node: change, field, values: change.type === 'AssignmentExpression' ? [change.right] : [] };
}

/** The `a.b.c` that starts at `a`, short of any method, and the name of its `b`. */
function partAt(tree: Tree, reference: Node): { part: Node; field?: string } {
  let [part, field]: [Node, string?] = [wrapped(reference)];
  while (part.parent?.type === 'MemberExpression' && part.parent.object === part && !methodCallOn(part)) {
    field ??= propertyName(part.parent) ?? tree.textOf(part.parent.property);
    part = wrapped(part.parent);
  }
  return { part, field };
}

/** The variable that takes a part or an item of an object without copying it. */
function aliasOf(part: Node): Node | undefined {
  const method = methodCallOn(part);
  const [callback] = method?.call.arguments ?? [];
  if (method?.name === 'forEach') return isFunction(callback) ? callback.params[0] : undefined;
  const { parent } = method && /^(find|findLast|at)$/.test(method.name) ? wrapped(method.call) : part;
  if (parent?.type === 'VariableDeclarator') return parent.id;
  const item = parent?.type === 'ForOfStatement' ? parent.left : undefined;
  return item?.type === 'VariableDeclaration' ? item.declarations[0].id : undefined;
}

function editsAt(tree: Tree, reference: Node): Edit[] {
  const direct = editAt(tree, reference);
  if (direct) return [direct];
  const { part, field } = partAt(tree, reference);
  const alias = aliasOf(part);
  const binding = alias && tree.scopes.bindingOf(alias);
  const edits = binding ? tree.scopes.referencesTo(binding).flatMap((each) => editAt(tree, each) ?? []) : [];
  return edits.map(({ node }) => ({ node, field, values: [] }));
}

const historyOf = memoize((tree: Tree) =>
  memoize((binding: Binding) => ({
    writes: tree.scopes.writesTo(binding).map((write) => ({ write, node: assignmentOf(write) })),
    edits: tree.scopes
      .referencesTo(binding)
      .flatMap((reference) => editsAt(tree, reference))
      .sort((a, b) => a.node.range[1] - b.node.range[1]),
  })),
);

function assignmentOf(target: Node): Node {
  const { parent } = target;
  if (!parent || /^For(In|Of)/.test(parent.type)) return target;
  return /^(Assignment|Update)Expression$/.test(parent.type) ? parent : assignmentOf(parent);
}

function recent<T extends { node: Node }>(changes: T[], use: Node): T[] {
  const end = firstIndex(changes, ({ node }) => node.range[1] > use.range[0]);
  return changes.slice(Math.max(end - RECENT, 0), end).filter(({ node }) => mayPrecede(node, use));
}

/** The assigned names and the declaration whose value a variable can still have where it is used. */
export function definitionsAt(tree: Tree, use: Identifier): Identifier[] {
  const binding = tree.scopes.bindingOf(use);
  if (!binding) return [];
  const writes = recent(historyOf(tree)(binding).writes, use);
  const lastSure = writes.findLastIndex(({ node }) => dominates(node, use));
  const assigned = writes.slice(Math.max(lastSure, 0)).map(({ write }) => write);
  return lastSure === -1 ? [binding.identifier, ...assigned] : assigned;
}

/** The latest changes that can have been made to a local variable's object or list before it is used. */
export function editsBefore(tree: Tree, use: Node): Edit[] {
  const binding = tree.scopes.bindingOf(use);
  const isLocal = binding && binding.kind !== 'import';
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

import { LOGGER } from '../specs/replies.js';
import {
  ancestors,
  callTaking,
  contains,
  enclosingFunction,
  type FunctionNode,
  type Identifier,
  isFunction,
  isLoop,
  lastName,
  methodCallOn,
  type Node,
  propertyName,
  receiverOf,
  rootOf,
  type TSESTree,
  unwrap,
  wrapped,
} from '../syntax/ast.js';
import { isTested } from '../syntax/conditions.js';
import { type Binding, isWrite } from '../syntax/scopes.js';
import { type Tree, treeOf } from '../syntax/tree.js';
import { definitionsAt } from './variables.js';

// A "read" is an expression that has a value, whose parent says what is done with it, or a pattern that takes it apart.

const VISITS_ELEMENTS = /^(map|flatMap|forEach|find|findIndex|findLast|some|every|filter)$/;

/** A variable that is assigned more often than this is not followed, which keeps a long function cheap. */
export const MAX_WRITES = 20;

/** The function that an expression is or names, or that a constant holds. */
export function functionAt(node: Node | undefined): FunctionNode | undefined {
  if (!node) return undefined;
  const tree = treeOf(node);
  const definition = tree.definitionOf(node);
  const binding = tree.scopes.bindingOf(definition);
  const declared = binding?.kind === 'function' ? binding.declaration : definition;
  return isFunction(declared) ? declared : undefined;
}

/** Whether a variable can still hold what one assignment put in it. */
function reaches(target: Identifier, binding: Binding, reference: Identifier): boolean {
  const owner = enclosingFunction(binding.identifier);
  if (enclosingFunction(target) !== owner || enclosingFunction(reference) !== owner) return true;
  const comesRound = ancestors(target, owner).some((node) => isLoop(node) && contains(node, reference));
  return comesRound || definitionsAt(treeOf(target), reference).includes(target);
}

/** The one walk forward from a value. */
class Walk {
  readonly #seen = new Set<Node>();

  /** `settles` goes on to what a promise resolves to, and leaves out the reads that another assignment comes before. */
  constructor(
    private readonly tree: Tree,
    private readonly settles: boolean,
  ) {}

  from(node: Node): Node[] {
    const value = wrapped(node);
    const { parent } = value;
    const isDropped =
      parent?.type === 'ExpressionStatement' || (parent?.type === 'UnaryExpression' && parent.operator === 'void');
    if (isDropped || this.#seen.has(value)) return [];
    this.#seen.add(value);
    if (parent?.type === 'AwaitExpression') return this.from(parent);
    const isStored = parent?.type === 'AssignmentExpression' && parent.operator === '=' && parent.right === value;
    const target = parent?.type === 'VariableDeclarator' ? parent.id : isStored ? parent.left : undefined;
    const isFollowed = this.settles
      ? target?.type !== 'MemberExpression'
      : target && this.tree.scopes.bindingOf(target);
    if (target && isFollowed) return [...(isStored ? this.from(parent) : []), ...this.into(target)];
    return (this.settles ? this.#resolved(value) : undefined) ?? [value];
  }

  into(target: Node | null | undefined): Node[] {
    if (target?.type === 'AssignmentPattern') return this.into(target.left);
    if (!target) return [];
    const { scopes } = this.tree;
    const binding = scopes.bindingOf(target);
    const writes = binding && this.settles ? scopes.writesTo(binding) : [];
    if (!binding || target.type !== 'Identifier' || writes.length > MAX_WRITES) return [target];
    const reads = scopes
      .referencesTo(binding)
      .filter((reference) => !isWrite(reference) && (writes.length === 0 || reaches(target, binding, reference)))
      .flatMap((reference) => this.from(reference));
    const isExported = binding.declaration.parent?.parent?.type === 'ExportNamedDeclaration';
    return isExported && binding.kind !== 'parameter' ? [binding.identifier, ...reads] : reads;
  }

  #resolved(promise: Node): Node[] | undefined {
    const chained = methodCallOn(promise);
    if (chained?.name === 'catch' || chained?.name === 'finally') return this.from(chained.call);
    const callback = chained?.name === 'then' && functionAt(chained.call.arguments[0]);
    if (callback) return this.into(callback.params[0]);
    const list = promise.parent?.type === 'ArrayExpression' ? promise.parent : undefined;
    const all = list && callTaking(list);
    if (!all || lastName(all) !== 'all' || list.elements.some((each) => each?.type === 'SpreadElement'))
      return undefined;
    const [results] = this.from(all);
    if (!results) return [];
    const isTakenApart = results.type === 'ArrayPattern' && results.elements.at(-1)?.type !== 'RestElement';
    return isTakenApart ? this.into(results.elements[list.elements.indexOf(promise as never)]) : undefined;
  }
}

/**
 * Where a value, or a promise as such, is read: the expression itself, or each read of the variable that takes it. Casts
 * and `await` are stepped over, so what is done with the value is each result's parent. Empty when it is dropped.
 */
export function usesOf(tree: Tree, node: Node): Node[] {
  return new Walk(tree, false).from(node);
}

/** Like `usesOf`, but for what a promise resolves to: also through `.then`, `.catch` and `Promise.all([…])`. */
export function readsOf(node: Node): Node[] {
  return new Walk(treeOf(node), true).from(node);
}

/** The reads of what a parameter, a variable or a pattern receives. */
export function readsOfTarget(target: Node | null | undefined): Node[] {
  return target ? new Walk(treeOf(target), true).into(target) : [];
}

/** The expression that gives a value, behind constants and `await`. */
export function producerOf(node: Node): Node {
  const definition = treeOf(node).definitionOf(node);
  return definition.type === 'AwaitExpression' ? unwrap(definition.argument) : definition;
}

/** The function that gives a read to its caller. */
export function returnerOf(read: Node): FunctionNode | undefined {
  const { parent } = read;
  const isBody = parent?.type === 'ArrowFunctionExpression' && parent.body === read;
  return isBody || parent?.type === 'ReturnStatement' ? enclosingFunction(read) : undefined;
}

/** The same reads, with `value ?? fallback` replaced by the reads of its result. */
export function pastFallbacks(reads: Node[], seen = new Set<Node>()): Node[] {
  return reads.flatMap((read) => {
    const { parent } = read;
    const hasFallback = parent?.type === 'LogicalExpression' && parent.operator !== '&&' && parent.left === read;
    if (!hasFallback) return [read];
    return seen.has(parent) ? [] : pastFallbacks(readsOf(parent), seen.add(parent));
  });
}

/** The `read.name` or `read[index]` around a read. */
export function memberOn(read: Node): TSESTree.MemberExpression | undefined {
  return read.parent?.type === 'MemberExpression' && read.parent.object === read ? read.parent : undefined;
}

export function isLogCall(call: Node): boolean {
  const owner = call.type === 'CallExpression' && (receiverOf(call) ?? call.callee);
  return !!owner && [owner, rootOf(owner)].some((each) => LOGGER.test(lastName(each) ?? ''));
}

/** Whether a read goes to a logger, as it is or in a text or an object. */
export function isLogged(read: Node): boolean {
  const { parent } = wrapped(read);
  if (parent && /^(TemplateLiteral|Property|ObjectExpression)$/.test(parent.type)) return isLogged(parent);
  const call = callTaking(read);
  return !!call && (isLogCall(call) || (lastName(call) === 'stringify' && isLogged(call)));
}

/** Applies `step` to each read that takes something from a value. Undefined as soon as a step cannot tell. */
function takenFrom(reads: Node[], step: (read: Node) => Node[] | undefined): Node[] | undefined {
  const found = pastFallbacks(reads).map((read) =>
    isTested(read) || isLogged(read) || read.parent?.type === 'BinaryExpression' ? [] : step(read),
  );
  return found.every((each) => !!each) ? found.flat() : undefined;
}

/** The reads of one part of a value, which goes by any of the names. Undefined when the whole is handed on. */
export function partReads(reads: Node[], ...names: string[]): Node[] | undefined {
  return takenFrom(reads, (read) => {
    if (read.type === 'ArrayPattern' || read.type === 'ObjectPattern') {
      const parts = read.type === 'ArrayPattern' ? read.elements : read.properties;
      const part = parts.find((each, index) =>
        names.includes(each?.type === 'Property' ? `${propertyName(each)}` : `${index}`),
      );
      if (!part && parts.at(-1)?.type === 'RestElement') return undefined;
      return readsOfTarget(part?.type === 'Property' ? part.value : part);
    }
    const at = methodCallOn(read);
    const [index] = at?.name === 'at' ? at.call.arguments : [];
    if (at && index?.type === 'Literal') return names.includes(index.raw) ? readsOf(at.call) : [];
    const member = memberOn(read);
    const name = member && propertyName(member);
    if (!member || name === undefined || at) return undefined;
    return names.includes(name) ? readsOf(member) : [];
  });
}

/** The reads of the elements that one read takes from a list. Undefined when it does something else with the list. */
export function elementsRead(read: Node): Node[] | undefined {
  const { parent } = read;
  if (read.type === 'ArrayPattern') return read.elements.flatMap(readsOfTarget);
  if (parent?.type === 'ForOfStatement' && parent.left.type === 'VariableDeclaration') {
    return readsOfTarget(parent.left.declarations[0].id);
  }
  const { name = '', call } = methodCallOn(read) ?? {};
  const member = memberOn(read);
  if (!call) return member && (member.computed ? readsOf(member) : []);
  if (/^(at|pop|shift)$/.test(name)) return readsOf(call);
  const callback = functionAt(call.arguments[0]);
  if (name === 'reduce') return callback && readsOfTarget(callback.params[1]);
  return callback && VISITS_ELEMENTS.test(name) ? readsOfTarget(callback.params[0]) : undefined;
}

/** The reads of a list's elements. Undefined when the whole is handed on. */
export function elementReads(reads: Node[]): Node[] | undefined {
  return takenFrom(reads, elementsRead);
}

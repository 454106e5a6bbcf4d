import {
  ancestors,
  type Binding,
  callTaking,
  contains,
  definitionsAt,
  enclosingFunction,
  type FunctionNode,
  type Identifier,
  isFunction,
  isLoop,
  isTested,
  isWrite,
  lastName,
  methodCallOn,
  type Node,
  propertyName,
  receiverOf,
  rootOf,
  type Tree,
  type TSESTree,
  unwrap,
  wrapped,
} from '@redislint/analysis';
import type { ClientCall } from './types.js';

// A "read" is an expression that has a value, whose parent says what is done with it, or a pattern that takes it apart.

/** The commands whose reply tells an empty collection from one with members. */
export const TELLS_SIZE = /^(exists|[hl]len|[sz]card)$/;

const VISITS_ELEMENTS = /^(map|flatMap|forEach|find|findIndex|findLast|some|every|filter)$/;

/** A variable that is assigned more often than this is not followed, which keeps a long function cheap. */
export const MAX_WRITES = 20;

/** Whether a variable can still hold what one assignment put in it. */
function reaches(tree: Tree, target: Identifier, binding: Binding, reference: Identifier): boolean {
  const owner = enclosingFunction(binding.identifier);
  if (enclosingFunction(target) !== owner || enclosingFunction(reference) !== owner) return true;
  const comesRound = ancestors(target, owner).some((node) => isLoop(node) && contains(node, reference));
  return comesRound || definitionsAt(tree, reference).includes(target);
}

/** The reads of what a parameter, a variable or a pattern receives. */
export function readsOfTarget(tree: Tree, target: Node | null | undefined, seen = new Set<Node>()): Node[] {
  if (target?.type === 'AssignmentPattern') return readsOfTarget(tree, target.left, seen);
  const binding = target && tree.scopes.bindingOf(target);
  const writes = binding ? tree.scopes.writesTo(binding) : [];
  if (!binding || target.type !== 'Identifier' || writes.length > MAX_WRITES) return target ? [target] : [];
  const isExported = binding.declaration.parent?.parent?.type === 'ExportNamedDeclaration';
  const references = tree.scopes.referencesTo(binding).filter((reference) => {
    return writes.length === 0 || (!isWrite(reference) && reaches(tree, target, binding, reference));
  });
  const reads = references.flatMap((reference) => readsOf(tree, reference, seen));
  return isExported && binding.kind !== 'parameter' ? [binding.identifier, ...reads] : reads;
}

/** The expression that gives a value, behind constants and `await`. */
export function producerOf(tree: Tree, node: Node): Node {
  const definition = tree.definitionOf(node);
  return definition.type === 'AwaitExpression' ? unwrap(definition.argument) : definition;
}

/** Whether a read can hold nothing but a call's reply: not so a variable, an optional call or one with a `catch`. */
export function isOnlyReply(tree: Tree, read: Node, { call }: ClientCall): boolean {
  const definition = tree.definitionOf(read);
  return definition.type === 'AwaitExpression' && definition.argument === call;
}

function functionAt(tree: Tree, node: Node | undefined): FunctionNode | undefined {
  const definition = node && tree.definitionOf(node);
  return isFunction(definition) ? definition : undefined;
}

/** The reads of a value, or of what a promise resolves to: through `await`, variables, `.then` and `Promise.all([…])`. */
export function readsOf(tree: Tree, node: Node, seen = new Set<Node>()): Node[] {
  const value = wrapped(node);
  const { parent } = value;
  const isDropped =
    parent?.type === 'ExpressionStatement' || (parent?.type === 'UnaryExpression' && parent.operator === 'void');
  if (isDropped || seen.has(value)) return [];
  seen.add(value);
  if (parent?.type === 'AwaitExpression') return readsOf(tree, parent, seen);
  if (parent?.type === 'VariableDeclarator') return readsOfTarget(tree, parent.id, seen);
  if (parent?.type === 'AssignmentExpression' && parent.operator === '=' && parent.left.type !== 'MemberExpression') {
    return [...readsOfTarget(tree, parent.left, seen), ...readsOf(tree, parent, seen)];
  }
  const chained = methodCallOn(value);
  if (chained?.name === 'catch' || chained?.name === 'finally') return readsOf(tree, chained.call, seen);
  const callback = chained?.name === 'then' && functionAt(tree, chained.call.arguments[0]);
  if (callback) return readsOfTarget(tree, callback.params[0], seen);
  const all = parent?.type === 'ArrayExpression' && callTaking(parent);
  if (!all || lastName(all) !== 'all' || parent.elements.some((each) => each?.type === 'SpreadElement')) return [value];
  const [results] = readsOf(tree, all, seen);
  const index = parent.elements.indexOf(value as never);
  return !results
    ? []
    : results.type === 'ArrayPattern' && results.elements.at(-1)?.type !== 'RestElement'
      ? readsOfTarget(tree, results.elements[index], seen)
      : [value];
}

/** The callback that takes a reply in place of a promise. */
export function callbackOf(tree: Tree, { call }: ClientCall): FunctionNode | undefined {
  return functionAt(tree, call.arguments.at(-1));
}

export function replyReads(tree: Tree, clientCall: ClientCall): Node[] {
  const callback = callbackOf(tree, clientCall);
  return callback ? readsOfTarget(tree, callback.params[1]) : readsOf(tree, clientCall.call);
}

/** The same reads, with `value ?? fallback` replaced by the reads of its result. */
export function pastFallbacks(tree: Tree, reads: Node[], seen = new Set<Node>()): Node[] {
  return reads.flatMap((read) => {
    const { parent } = read;
    const hasFallback = parent?.type === 'LogicalExpression' && parent.operator !== '&&' && parent.left === read;
    return hasFallback ? pastFallbacks(tree, readsOf(tree, parent, seen), seen) : [read];
  });
}

/** The `read.name` or `read[index]` around a read. */
export function memberOn(read: Node): TSESTree.MemberExpression | undefined {
  return read.parent?.type === 'MemberExpression' && read.parent.object === read ? read.parent : undefined;
}

export function isLogged(read: Node): boolean {
  const { parent } = wrapped(read);
  if (parent && /^(TemplateLiteral|Property|ObjectExpression)$/.test(parent.type)) return isLogged(parent);
  const call = callTaking(read);
  const owner = call && (receiverOf(call) ?? call.callee);
  return (
    !!owner && [owner, rootOf(owner)].some((each) => /^(console|debug|_*log|\w*[lL]ogger)$/.test(lastName(each) ?? ''))
  );
}

/** Applies `step` to each read that takes something from a value. Undefined as soon as a step cannot tell. */
function takenFrom(tree: Tree, reads: Node[], step: (read: Node) => Node[] | undefined): Node[] | undefined {
  const found = pastFallbacks(tree, reads).map((read) => {
    return isTested(read) || isLogged(read) || read.parent?.type === 'BinaryExpression' ? [] : step(read);
  });
  return found.every((each) => !!each) ? found.flat() : undefined;
}

/** The reads of one part of a value, which goes by any of the names. Undefined when the whole is handed on. */
export function partReads(tree: Tree, reads: Node[], ...names: string[]): Node[] | undefined {
  return takenFrom(tree, reads, (read) => {
    if (read.type === 'ArrayPattern' || read.type === 'ObjectPattern') {
      const parts = read.type === 'ArrayPattern' ? read.elements : read.properties;
      const part = parts.find((each, index) =>
        names.includes(each?.type === 'Property' ? `${propertyName(each)}` : `${index}`),
      );
      if (!part && parts.at(-1)?.type === 'RestElement') return undefined;
      return readsOfTarget(tree, part?.type === 'Property' ? part.value : part);
    }
    const at = methodCallOn(read);
    const [index] = at?.name === 'at' ? at.call.arguments : [];
    if (at && index?.type === 'Literal') return names.includes(index.raw) ? readsOf(tree, at.call) : [];
    const member = memberOn(read);
    const name = member && propertyName(member);
    if (!member || name === undefined || methodCallOn(read)) return undefined;
    return names.includes(name) ? readsOf(tree, member) : [];
  });
}

/** The reads of a list's elements. Undefined when the whole is handed on. */
export function elementReads(tree: Tree, reads: Node[]): Node[] | undefined {
  return takenFrom(tree, reads, (read) => {
    const { parent } = read;
    if (read.type === 'ArrayPattern') return read.elements.flatMap((element) => readsOfTarget(tree, element));
    if (parent?.type === 'ForOfStatement' && parent.left.type === 'VariableDeclaration') {
      return readsOfTarget(tree, parent.left.declarations[0].id);
    }
    const { name = '', call } = methodCallOn(read) ?? {};
    const member = memberOn(read);
    if (!call) return member && (member.computed ? readsOf(tree, member) : []);
    if (/^(at|pop|shift)$/.test(name)) return readsOf(tree, call);
    const callback = functionAt(tree, call.arguments[0]);
    if (!callback) return undefined;
    if (name === 'reduce') return readsOfTarget(tree, callback.params[1]);
    return VISITS_ELEMENTS.test(name) ? readsOfTarget(tree, callback.params[0]) : undefined;
  });
}

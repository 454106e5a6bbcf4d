import type { TSESTree } from '@typescript-eslint/types';

export type { TSESTree };
export type Node = TSESTree.Node;
export type Identifier = TSESTree.Identifier;
export type Call = TSESTree.CallExpression;
export type Invocation = TSESTree.CallExpression | TSESTree.NewExpression;
export type FunctionNode =
  TSESTree.ArrowFunctionExpression | TSESTree.FunctionDeclaration | TSESTree.FunctionExpression;
export type ClassNode = TSESTree.ClassDeclaration | TSESTree.ClassExpression;
export type Loop =
  | TSESTree.DoWhileStatement
  | TSESTree.ForInStatement
  | TSESTree.ForOfStatement
  | TSESTree.ForStatement
  | TSESTree.WhileStatement;

const WRAPPERS = new Set([
  'ChainExpression',
  'TSAsExpression',
  'TSInstantiationExpression',
  'TSNonNullExpression',
  'TSSatisfiesExpression',
  'TSTypeAssertion',
]);

const LOOPS = new Set(['ForStatement', 'ForInStatement', 'ForOfStatement', 'WhileStatement', 'DoWhileStatement']);

/** The expression inside casts, `!` and optional chains. */
export function unwrap(node: Node): Node {
  while (WRAPPERS.has(node.type)) node = (node as TSESTree.TSAsExpression).expression;
  return node;
}

/** The node with the casts, `!` and optional chain around it. */
export function wrapped(node: Node): Node {
  while (node.parent && WRAPPERS.has(node.parent.type)) node = node.parent;
  return node;
}

export function isFunction(node: Node | null | undefined): node is FunctionNode {
  const type = node?.type;
  return type === 'ArrowFunctionExpression' || type === 'FunctionDeclaration' || type === 'FunctionExpression';
}

export function isClass(node: Node | null | undefined): node is ClassNode {
  return node?.type === 'ClassDeclaration' || node?.type === 'ClassExpression';
}

export function isLoop(node: Node): node is Loop {
  return LOOPS.has(node.type);
}

/** Nearest first, up to but without `limit`. */
export function ancestors(node: Node, limit?: Node): Node[] {
  const found: Node[] = [];
  for (let parent = node.parent; parent && parent !== limit; parent = parent.parent) found.push(parent);
  return found;
}

export function closest<T extends Node>(node: Node, test: (ancestor: Node) => ancestor is T): T | undefined {
  let parent = node.parent;
  while (parent && !test(parent)) parent = parent.parent;
  return parent ?? undefined;
}

export function enclosingFunction(node: Node): FunctionNode | undefined {
  return closest(node, isFunction);
}

/** Every function that has one of the nodes inside it. */
export function functionsAround(nodes: Node[]): Set<Node | undefined> {
  return new Set(nodes.flatMap((node) => ancestors(node).filter(isFunction)));
}

export function contains(outer: Node | null | undefined, inner: Node): boolean {
  return !!outer && outer.range[0] <= inner.range[0] && inner.range[1] <= outer.range[1];
}

/** The name that a member access, property or class member spells out. */
export function propertyName(node: Node): string | undefined {
  const key = node.type === 'MemberExpression' ? node.property : 'key' in node ? node.key : undefined;
  if (key?.type === 'Literal') return String(key.value);
  if (!key || ('computed' in node && node.computed)) return undefined;
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  return key.type === 'Identifier' ? key.name : undefined;
}

/** The last name in an expression: `c` for `c`, `a.b.c` and `a.c()`. */
export function lastName(node: Node): string | undefined {
  const inner = unwrap(node);
  if (inner.type === 'Identifier') return inner.name;
  if (inner.type === 'CallExpression' || inner.type === 'NewExpression') return lastName(inner.callee);
  return inner.type === 'MemberExpression' ? propertyName(inner) : undefined;
}

/** The `a` of `a.b.c`. */
export function rootOf(node: Node): Node {
  const inner = unwrap(node);
  return inner.type === 'MemberExpression' ? rootOf(inner.object) : inner;
}

/** The `a.b` of `a.b.c()`. */
export function receiverOf(call: Invocation): Node | undefined {
  const callee = unwrap(call.callee);
  return callee.type === 'MemberExpression' ? callee.object : undefined;
}

/** The call `node.name(…)`, when `node` is the receiver of one. */
export function methodCallOn(node: Node): { name: string; call: Call } | undefined {
  const receiver = wrapped(node);
  const member = receiver.parent;
  if (member?.type !== 'MemberExpression' || member.object !== receiver) return undefined;
  const callee = wrapped(member);
  const call = callee.parent;
  const name = propertyName(member);
  return call?.type === 'CallExpression' && call.callee === callee && name ? { name, call } : undefined;
}

/** The call that has `node` as an argument. */
export function callTaking(node: Node): Invocation | undefined {
  const argument = wrapped(node);
  const call = argument.parent;
  return (call?.type === 'CallExpression' || call?.type === 'NewExpression') && call.callee !== argument
    ? call
    : undefined;
}

/** The name that a function or class goes by: its own, or that of the variable or property that holds it. */
export function nameOf(node: FunctionNode | ClassNode | undefined): string | undefined {
  if (!node || node.id) return node?.id?.name;
  const holder = wrapped(node).parent;
  if (holder?.type === 'VariableDeclarator') return lastName(holder.id);
  if (holder?.type === 'AssignmentExpression') return lastName(holder.left);
  return holder && propertyName(holder);
}

const knownWords = new Map<string, string[]>();
const MAX_KNOWN_WORDS = 20_000;

function wordsOf(text = ''): string[] {
  let words = knownWords.get(text);
  if (!words) {
    if (knownWords.size > MAX_KNOWN_WORDS) knownWords.clear();
    const spaced = text.replace(/([a-z\d])([A-Z])/g, '$1 $2');
    knownWords.set(text, (words = spaced.toLowerCase().match(/[a-z\d]+/g) ?? []));
  }
  return words;
}

/** Lowercase words of names and keys: `userLock_v2` has `user`, `lock` and `v2`. */
export function wordsIn(...texts: (string | undefined)[]): string[] {
  return texts.flatMap((text) => wordsOf(text));
}

/** Whether any word of the names matches. */
export function hasWord(names: (string | undefined)[], pattern: RegExp): boolean {
  return names.some((name) => wordsOf(name).some((word) => pattern.test(word)));
}

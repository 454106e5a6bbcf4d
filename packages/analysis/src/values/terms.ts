import type { ClassNode, FunctionNode, Invocation, Node } from '../syntax/ast.js';

/**
 * A term is what an expression or a type means, however it is spelled, so that one evaluator serves values, types and
 * every kind of import. A type's term stands for a value of that type.
 */
export type Term =
  | { kind: 'constant'; value: string | number | boolean }
  /** `nothing` is null or undefined; `other` is known to be no client. */
  | { kind: 'unknown' | 'other' | 'nothing'; node?: Node }
  | { kind: 'global'; name: string }
  | ImportTerm
  | { kind: 'member'; of: Term; key: Term }
  | CallTerm
  | { kind: 'instance'; of: Term; args?: Term[] }
  /** `this` in a class. */
  | { kind: 'self'; of: Term; node: Node }
  | { kind: 'template'; parts: Term[] }
  | { kind: 'operator'; operator: string; operands: Term[] }
  | ChoiceTerm
  | { kind: 'either' | 'intersection'; terms: Term[] }
  | { kind: 'typed'; value: Term; declared: Term }
  | { kind: 'defaulted'; value: Term; fallback: Term }
  /** Stored where it outlives the call that made it. */
  | { kind: 'kept'; of: Term; when?(): boolean }
  /** A property that its file assigns to, and the values that it can then have. */
  | { kind: 'stored'; place: Term; value: Term }
  /** One of several values, such as a variable that is reassigned: it may be a client, but is never a constant. */
  | { kind: 'possibly'; of: Term; node: Node }
  /** A declared type, whose values `instance` gives. */
  | { kind: 'type'; of: Term; node: Node; isGeneric: boolean }
  /** Built when first needed, so that declarations may refer to each other and most are never read. */
  | { kind: 'later'; get(): Term }
  | ObjectTerm
  | { kind: 'collection'; element: Term; items?: Term[] }
  | FunctionTerm
  | ClassTerm
  | VariableTerm
  | ParameterTerm;

export interface ImportTerm {
  kind: 'import';
  importer: string;
  specifier: string;
  /** `*` for the whole module. */
  name: string;
}

export interface CallTerm {
  kind: 'call';
  callee: Term;
  /** Absent in a type such as `ReturnType<…>`, where nothing runs. */
  node?: Invocation;
}

/** `?:`, `&&`, `||` or `??`. */
export interface ChoiceTerm {
  kind: 'choice';
  test: Term;
  then: Term;
  otherwise: Term;
}

/** A property or a class's member. */
export interface Entry {
  /** Undefined for a spread. */
  name?: string;
  value: Term;
  /** The expression that gives it its only value. */
  node?: Node;
}

export interface ObjectTerm {
  kind: 'object';
  node: Node;
  /** In source order. */
  entries: Entry[];
}

export interface FunctionTerm {
  kind: 'function';
  /** A function, or a function's type. */
  node?: Node;
  returns: Term;
  /** What the function's own code says of a parameter, which tells a callback what it will be given. */
  parameter(index: number): Term;
}

export interface ClassTerm {
  kind: 'class';
  node: ClassNode;
  parent?: Term;
  initializer?: FunctionNode;
  statics: Map<string, Entry>;
  members: Map<string, Entry>;
}

export interface VariableTerm {
  kind: 'variable';
  name: string;
  node: Node;
  scope: Node;
  value: Term;
  /** It has one value, so it is whatever that is. */
  isAlias: boolean;
  /** How many assignments come before this read of it. */
  version?: number;
}

export interface ParameterTerm {
  kind: 'parameter';
  name: string;
  node: Node;
  /** The function or generic type. */
  owner: Node;
  index: number;
  /** What it is when the caller is not known. */
  unbound: Term;
}

/** The name under which a collection's elements are looked up. */
export const ELEMENT = '*';

export const UNKNOWN_TERM: Term = { kind: 'unknown' };
export const OTHER_TERM: Term = { kind: 'other' };
export const NOTHING_TERM: Term = { kind: 'nothing' };

export function constant(value: string | number | boolean): Term {
  return { kind: 'constant', value };
}

export function member(of: Term, name: string): Term {
  return { kind: 'member', of, key: constant(name) };
}

export function either(terms: Term[]): Term {
  return terms.length > 1 ? { kind: 'either', terms } : (terms[0] ?? NOTHING_TERM);
}

export function resultOf(callee: Term): Term {
  return { kind: 'call', callee };
}

export function later(build: () => Term): Term {
  let term: Term | undefined;
  return { kind: 'later', get: () => (term ??= build()) };
}

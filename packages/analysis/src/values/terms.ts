/**
 * A term is what an expression or a type means, with the syntax gone. A file's summary is the terms of its exports,
 * so no other file's tree is kept, and one evaluator serves this file and those that it imports.
 * A type's term stands for a value of that type.
 */
export type Term =
  | { kind: 'constant'; value: string | number | boolean }
  /** `nothing` is null or undefined; `other` is known to be no client. */
  | { kind: 'unknown' | 'other' | 'nothing'; id?: string }
  | { kind: 'global'; name: string }
  | ImportTerm
  | { kind: 'member'; of: Term; key: Term }
  | CallTerm
  | { kind: 'instance'; of: Term; args?: Term[] }
  | { kind: 'template'; parts: Term[] }
  | { kind: 'arithmetic'; operator: string; left: Term; right: Term }
  | { kind: 'either' | 'intersection'; terms: Term[] }
  | { kind: 'typed'; value: Term; declared: Term }
  | { kind: 'defaulted'; value: Term; fallback: Term }
  /** Stored where it outlives the call that made it. */
  | { kind: 'kept'; of: Term }
  /** One of several values, such as a variable that is reassigned: it may be a client, but is never a constant. */
  | { kind: 'possibly'; of: Term; id: string }
  /** A declared type, whose values `instance` gives. */
  | { kind: 'type'; of: Term; isGeneric: boolean }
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
  args: Term[];
  isNew: boolean;
  /** Absent in a type such as `ReturnType<…>`, where nothing runs. */
  site?: string;
  /** Inside a function, where it runs many times. */
  isLocal?: boolean;
  /** Its file assigns to `multi` or `pipeline`, so the batches of a client that it makes may answer in any way. */
  replacesBatches?: boolean;
}

export interface ObjectTerm {
  kind: 'object';
  /** In source order. One with no name is a spread. */
  entries: { name?: string; value: Term }[];
  /** A type's entries say what its members are, not which values they hold. */
  isType?: boolean;
}

export interface FunctionTerm {
  kind: 'function';
  file?: string;
  returns: Term;
  /** What the function's own code says of each parameter, which tells a callback what it will be given. */
  parameters?: Term[];
}

export interface ClassTerm {
  kind: 'class';
  parent?: Term;
  statics: Map<string, Term>;
  members: Map<string, Term>;
}

export interface VariableTerm {
  kind: 'variable';
  id: string;
  name: string;
  value: Term;
  /** It has one value, so it is whatever that is. */
  isAlias: boolean;
  isTopLevel: boolean;
}

export interface ParameterTerm {
  kind: 'parameter';
  id: string;
  owner: Term;
  index: number;
  /** What it is when the caller is not known. */
  unbound: Term;
}

/** In an id, marks what can differ from one call of a function to the next. */
export const VARYING = '§';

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
  return { kind: 'call', callee, args: [], isNew: false };
}

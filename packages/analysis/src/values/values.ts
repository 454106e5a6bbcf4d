import type { FunctionNode, Node } from '../syntax/ast.js';
import type { Expression } from './expression.js';
import type { Frame } from './frame.js';
import type { Identity } from './identity.js';
import type { ObjectSpec } from '../specs/library-objects.js';
import type { Dialect, LibraryName, Topology } from '../specs/libraries.js';

/** What an expression is, as far as the source shows. `nothing` is null or undefined; `other` is no client. */
export type Value =
  | { kind: 'unknown' | 'other' | 'nothing' }
  | { kind: 'constant'; value: string | number | boolean }
  | { kind: 'text'; parts: TextPart[] }
  | Shape
  | Client;

/** A part of a text that is known only at run time. Two holes with one id hold the same value. */
export interface Hole {
  id: Identity;
}
export type TextPart = string | Hole;

/** An expression that is evaluated only if it is needed. */
export interface Lazy {
  value(): Value;
  id(): Identity;
  /** Set when it stands in the source, which makes it an `Expression`. */
  node?: Node;
}

/** A function of the project, with the variables that it closes over. */
export interface Callable {
  node: FunctionNode;
  closure: Frame;
}

/** An object, function, class, module or package: whatever may lead to a client. */
export interface Shape {
  kind: 'shape';
  /** Undefined when it surely has no such member. */
  member?(name: string): Value | undefined;
  /** The expression that gives a property, a field or an export its only value. */
  spelled?(name: string): Expression | undefined;
  isInstance?: boolean;
  /** With no site nothing runs: it is the type of the result. */
  call?(args: Lazy[], site?: Expression): Value;
  construct?(args: Lazy[], site?: Expression, heir?: Heir): Value;
  /** Set when it is one of several shapes. */
  alternatives?: Shape[];
  /** How many shapes were merged into it, at any depth. */
  parts?: number;
  /** The project's functions that it may be. For a class, its constructor. */
  callables?: Callable[];
  /** The functions, classes, object literals and types that describe it. */
  declarations?: Node[];
  /** A client's method apart from its client, as `promisify` is given one. */
  method?: { client: Client; name: string };
  /** Its source is out of reach, so it may itself be a client. */
  isForeign?: boolean;
}

/** The instance of a subclass for which a base class is constructed. */
export interface Heir {
  self(): Value;
  /** What `super` is given, where that is known. */
  args?: Lazy[];
}

/** One way in which a client was made. */
export interface Origin {
  /** Where the library's constructor is called. */
  site: Expression;
  /** The constructor's arguments, then those of each `duplicate()`. */
  args: Lazy[];
}

export interface Client {
  kind: 'client';
  /** Undefined when only a name such as `redis` shows that it is a client. */
  library?: LibraryName;
  dialect?: Dialect;
  /** Set for an object of a library on top of Redis, such as a queue. It then has no `library` or `dialect`. */
  object?: { spec: ObjectSpec; version?: string };
  /** The installed version, else the declared range. */
  version?: string;
  topology: Topology;
  /** Equal for two expressions that are surely the same connection. Different ids prove nothing. */
  id?: Identity;
  /** Undefined when any of them is out of sight, as for a parameter. */
  origins?: Origin[];
  /** Made by this very expression, and stored nowhere on the way. */
  isFresh?: boolean;
  /** It may be something else at run time, or have a narrower type, so a rewrite cannot rely on its methods. */
  mayDiffer?: boolean;
  /** Lent by a pool to one caller, who has it alone. */
  isBorrowed?: boolean;
  /** Set for a pipeline or MULTI. The site is the call that opened it. */
  batch?: { kind: 'pipeline' | 'multi' | 'unknown'; site?: Expression };
  /** The members that a subclass adds or overrides. */
  own?: (name: string) => Value | undefined;
}

export const UNKNOWN: Value = { kind: 'unknown' };
export const OTHER: Value = { kind: 'other' };
export const NOTHING: Value = { kind: 'nothing' };
/** An argument or option that the caller left out. Unlike other `nothing`s, no code can have filled it in since. */
export const ABSENT: Value = { kind: 'nothing' };

/** A cache that could use Redis and does not, whatever its type says. */
export const IN_MEMORY: Value = { kind: 'shape' };

/** Whether more than a name shows what a client is. */
export const isResolved = ({ library, object }: Client): boolean => !!(library ?? object);

export function returning(call: NonNullable<Shape['call']>): Shape {
  return { kind: 'shape', call };
}

export function isUnknown(value: Value): boolean {
  return value.kind === 'unknown' || (value.kind === 'shape' && !!value.isForeign);
}

/** Whether a value is truthy, where the source shows it. */
export function truthOf(value: Value): boolean | undefined {
  if (value.kind === 'constant') return !!value.value;
  if (value.kind === 'text') return value.parts.some((part) => typeof part === 'string') || undefined;
  return value === ABSENT ? false : undefined;
}

/** A value's text, or else a hole. */
export function partsOf(lazy: Lazy): TextPart[] {
  const value = lazy.value();
  if (value.kind === 'text') return value.parts;
  return value.kind === 'constant' ? [String(value.value)] : [{ id: lazy.id() }];
}

/** Past this, a text is a document or the result of doubling, not a key or a script. */
const MAX_TEXT = 100_000;

export function concatenate(parts: TextPart[]): Value {
  const joined: TextPart[] = [];
  let size = 0;
  for (const part of parts) {
    const last = joined.at(-1);
    if (typeof part === 'string' && typeof last === 'string') joined[joined.length - 1] = last + part;
    else if (part !== '') joined.push(part);
    size += typeof part === 'string' ? part.length : 100;
  }
  if (size > MAX_TEXT) return OTHER;
  const [first = ''] = joined;
  return joined.length <= 1 && typeof first === 'string'
    ? { kind: 'constant', value: first }
    : { kind: 'text', parts: joined };
}

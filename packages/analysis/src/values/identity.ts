import { memoize } from '../collections.js';
import type { Node } from '../syntax/ast.js';

/**
 * Stands for a run-time value. Identities are interned: expressions that are built alike from the same things get the
 * same object, so `===` shows that two values are equal. Different identities prove nothing.
 */
export interface Identity {
  /**
   * `call` is a call that gives the same for the same arguments, and `result` one that gives something new each time.
   * `run` is one execution of a call, and `built` a template, object, list or operator over its parts.
   */
  kind:
    | 'constant'
    | 'global'
    | 'variable'
    | 'parameter'
    | 'this'
    | 'member'
    | 'call'
    | 'result'
    | 'built'
    | 'run'
    | 'opaque';
  /** A constant's JSON, the name of a variable or member, or an operator. */
  name: string;
  /** For a member its object, and for a call its callee and then its arguments. */
  parts: Identity[];
  /** The declaration or expression that sets it apart from others of its name. */
  node?: Node;
  /** It can differ from one call of its function to the next. */
  varies: boolean;
  serial: number;
}

interface Distinction {
  node?: Node;
  varies?: boolean;
  /** Sets apart the values that one variable has between its assignments. */
  version?: number;
  /** Sets apart the values that one expression has in different calls of its function. */
  run?: Identity;
}

const tableOf = memoize<object, Map<string, Identity>>(() => new Map());
let count = 0;

export function identityOf(
  kind: Identity['kind'],
  name: string,
  parts: Identity[] = [],
  { node, varies, version, run }: Distinction = {},
): Identity {
  // An entry lives as long as its node or else its newest part, so an editor does not collect them for hours.
  const table = tableOf(
    node ?? parts.reduce<Identity | undefined>((a, b) => (a && a.serial > b.serial ? a : b), undefined) ?? tableOf,
  );
  const key = `${kind} ${version} ${run?.serial} ${parts.map(({ serial }) => serial).join()} ${name}`;
  let identity = table.get(key);
  if (!identity) {
    identity = { kind, name, parts, node, varies: !!varies || parts.some((part) => part.varies), serial: count++ };
    table.set(key, identity);
  }
  return identity;
}

/** Equal to nothing else. */
export function uniqueIdentity(): Identity {
  return { kind: 'opaque', name: '', parts: [], varies: true, serial: count++ };
}

export function constantIdentity(value: string | number | boolean | undefined): Identity {
  return identityOf('constant', JSON.stringify(value) ?? 'undefined');
}

/** An identity and all that it is made from. */
export function ingredientsOf(identity: Identity): Set<Identity> {
  const found = new Set([identity]);
  for (const { parts } of found) for (const part of parts) found.add(part);
  return found;
}

const NAMED_KINDS = new Set(['global', 'variable', 'parameter', 'member']);

/** The names of the variables, globals and members that a value is made from. */
export const namesIn: (identity: Identity) => string[] = memoize((identity: Identity) =>
  [...ingredientsOf(identity)].filter(({ kind }) => NAMED_KINDS.has(kind)).map(({ name }) => name),
);

import { contains, type Node } from '../syntax/ast.js';
import type { Evaluator } from './evaluator.js';
import type { Expression } from './expression.js';
import { constantIdentity, type Identity, identityOf } from './identity.js';
import type { Term } from './terms.js';
import { ABSENT, type Lazy, type Value } from './values.js';

/** One call of a function, one instance of a class, or the top level, where no parameter has a known value. */
export interface Frame {
  evaluator: Evaluator;
  /** A number stands for a term that is being evaluated, at that depth. */
  values: Map<Term, Value | number>;
  ids: Map<Term, Identity>;
  /** The function, class or generic type. */
  scope?: Node;
  /** What has the parameters: for a class its constructor. */
  owner?: Node;
  /** Undefined for a call that only a type describes. */
  args?: Lazy[];
  run?: Identity;
  /** What `this` is in a class. */
  self?: () => Value;
  closure?: Frame;
  /** The frames of the functions that close over this one, by their calls. */
  calls?: Map<Identity, Frame>;
}

type Activation = Pick<Frame, 'scope' | 'owner' | 'args' | 'run' | 'self'>;

export function frameWithin(closure: Frame, { scope, owner = scope, args, run, self }: Activation): Frame {
  return { evaluator: closure.evaluator, values: new Map(), ids: new Map(), scope, owner, args, run, self, closure };
}

/** The frame in which a call runs a function. There is one for each, so whatever is asked of it is worked out once. */
export function frameOfCall(closure: Frame, fn: Node, site: Expression): Frame {
  const [calls, key] = [
    (closure.calls ??= new Map<Identity, Frame>()),
    identityOf('run', '', [], { node: fn, run: site.run }),
  ];
  let frame = calls.get(key);
  if (!frame) calls.set(key, (frame = frameWithin(closure, { scope: fn, args: site.args, run: site.run })));
  return frame;
}

/** The frame that holds the variables of a scope. */
export function frameHolding(frame: Frame, scope: Node): Frame {
  while (frame.closure && !contains(frame.scope, scope)) frame = frame.closure;
  return frame;
}

export function argumentsOf(frame: Frame | undefined, owner: Node): Lazy[] | undefined {
  while (frame && frame.owner !== owner) frame = frame.closure;
  return frame?.args;
}

const MISSING: Lazy = { value: () => ABSENT, id: () => constantIdentity(undefined) };

/** What a parameter was given. Undefined when the caller is not known, or a spread hides it. */
export function argumentAt(frame: Frame, owner: Node, index: number): Lazy | undefined {
  const args = argumentsOf(frame, owner);
  if (!args || args.some(({ node }, at) => at <= index && node?.type === 'SpreadElement')) return undefined;
  const node = args[index]?.node;
  return node?.type === 'Identifier' && node.name === 'undefined' ? MISSING : (args[index] ?? MISSING);
}

import { changed } from '../collections.js';
import { callTaking, isFunction, type Node } from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import { Expression } from './expression.js';
import { type Frame, frameOfCall, frameWithin } from './frame.js';
import { invoke } from './members.js';
import { merge } from './merge.js';
import { type ClassTerm, ELEMENT, type Entry, type FunctionTerm, type ObjectTerm, UNKNOWN_TERM } from './terms.js';
import {
  ABSENT,
  type Heir,
  isResolved,
  type Lazy,
  NOTHING,
  returning,
  type Shape,
  UNKNOWN,
  type Value,
} from './values.js';

const expressionOf = (entry: Entry | undefined, frame: Frame): Expression | undefined =>
  entry?.node && new Expression(entry.node, frame);

export function objectShape({ node, entries }: ObjectTerm, frame: Frame): Shape {
  const { evaluator } = frame;
  // Nothing can add to an object that is written where it is passed.
  const isComplete = !!callTaking(node) || node.parent?.type === 'AssignmentPattern';
  const inSpread = (entry: Entry, name: string): Value =>
    entry.name === undefined ? evaluator.memberOf(entry.value, frame, name) : NOTHING;
  return {
    kind: 'shape',
    declarations: [node],
    spelled: (name) => {
      const entry = entries.findLast((each) => each.name === name || inSpread(each, name).kind !== 'nothing');
      const spread = entry && entry.name === undefined ? evaluator.evaluate(entry.value, frame) : undefined;
      return spread?.kind === 'shape' ? spread.spelled?.(name) : expressionOf(entry, frame);
    },
    member: (name) => {
      const found: Value[] = [];
      for (const entry of entries.toReversed()) {
        if (entry.name === name) return merge([...found, evaluator.evaluate(entry.value, frame)]);
        const spread = inSpread(entry, name);
        if (spread.kind === 'constant' || spread.kind === 'text') return merge([...found, spread]);
        if (spread.kind !== 'nothing') found.push(spread);
      }
      // Any property may be meant. A table of clients shows what it is in its first few.
      const others = name === ELEMENT ? entries.slice(0, 10) : entries.filter((entry) => entry.name === ELEMENT);
      const values = [...found, ...others.map(({ value }) => evaluator.evaluate(value, frame))];
      return values.length === 0 && isComplete ? ABSENT : merge(name === ELEMENT ? [UNKNOWN, ...values] : values);
    },
  };
}

const running = new Map<FunctionTerm, number>();

export function functionShape(fn: FunctionTerm, closure: Frame): Shape {
  const { node } = fn;
  const self: Shape = {
    kind: 'shape',
    declarations: node && [node],
    callables: isFunction(node) ? [{ node, closure }] : undefined,
    member: (name) => {
      const index = /^\((\d+)\)$/.exec(name)?.[1];
      if (index) return closure.evaluator.evaluate(fn.parameter(Number(index)), closure);
      return name === 'bind' ? returning((args) => (args.length === 1 ? self : UNKNOWN)) : UNKNOWN;
    },
    call: (args, site) => {
      const depth = running.get(fn) ?? 0;
      if (depth > 1) return NOTHING;
      running.set(fn, depth + 1);
      try {
        const isPlainCall = node && site && args === site.args;
        const frame = isPlainCall
          ? frameOfCall(closure, node, site)
          : frameWithin(closure, { scope: node, args: site && args, run: site?.run });
        const result = closure.evaluator.evaluate(fn.returns, frame);
        // Each call of a factory is a connection of its own.
        return result.kind === 'client' && result.isFresh && site ? changed(result, { id: site.place }) : result;
      } finally {
        if (depth === 0) running.delete(fn);
        else running.set(fn, depth);
      }
    },
  };
  return self;
}

/** What a constructor gives to `super`, where it calls that in one place. */
function superArguments(initializer: Node, frame: Frame): Lazy[] | undefined {
  const [call, ...others] = treeOf(initializer)
    .all('CallExpression', initializer)
    .filter(({ callee }) => callee.type === 'Super');
  return call && others.length === 0 ? new Expression(call, frame).args : undefined;
}

function instanceOf(term: ClassTerm, closure: Frame, args: Lazy[] | undefined, site?: Expression, heir?: Heir): Value {
  const { node, initializer, parent = UNKNOWN_TERM, members } = term;
  const { evaluator } = closure;
  let instance: Value = NOTHING;
  const self = heir?.self ?? ((): Value => instance);
  const frame = frameWithin(closure, { scope: node, owner: initializer, args, run: site?.run, self });
  const own = (name: string): Value | undefined => {
    const entry = members.get(name);
    return entry && evaluator.evaluate(entry.value, frame);
  };
  const inheritedArgs = term.parent && initializer ? superArguments(initializer, frame) : args;
  const inherited = evaluator.limited(() => {
    const base = evaluator.evaluate(parent, closure);
    const construct = base.kind === 'shape' ? base.construct : undefined;
    return construct?.(inheritedArgs ?? [], site, { self, args: inheritedArgs }) ?? invoke(base, 'construct', [], site);
  }, UNKNOWN);
  if (inherited.kind === 'client' && isResolved(inherited)) {
    const origins = inheritedArgs && inherited.origins;
    return (instance = changed(inherited, { origins, own: (name) => own(name) ?? inherited.own?.(name) }));
  }
  const base: Shape = inherited.kind === 'shape' ? inherited : { kind: 'shape' };
  return (instance = {
    kind: 'shape',
    isInstance: true,
    declarations: [node, ...(base.declarations ?? [])],
    member: (name) => own(name) ?? (base.member ? base.member(name) : UNKNOWN),
    spelled: (name) => (members.has(name) ? expressionOf(members.get(name), frame) : base.spelled?.(name)),
  });
}

export function classShape(term: ClassTerm, closure: Frame): Shape {
  const { node, initializer, parent = UNKNOWN_TERM, statics } = term;
  let anyInstance: Value | undefined;
  return {
    kind: 'shape',
    declarations: [node],
    callables: initializer && [{ node: initializer, closure }],
    spelled: (name) => expressionOf(statics.get(name), closure),
    member: (name) => {
      const entry = statics.get(name);
      return entry
        ? closure.evaluator.evaluate(entry.value, closure)
        : closure.evaluator.memberOf(parent, closure, name);
    },
    construct: (args, site, heir) => {
      if (heir ?? site) return instanceOf(term, closure, heir ? heir.args : args, site, heir);
      return (anyInstance ??= instanceOf(term, closure, undefined));
    },
  };
}

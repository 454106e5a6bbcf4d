import { appendTo, memoize } from '../collections.js';
import { conditionsOf } from '../flow/guards.js';
import { inputsOf, withSources } from '../flow/uses.js';
import type { Discovery } from '../project/discovery.js';
import { ownerOf } from '../project/wrappers.js';
import { EXECUTING_METHODS } from '../specs/libraries.js';
import type { FunctionNode, Invocation, Node } from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import { Expression } from '../values/expression.js';
import { type Frame, frameOfCall, frameWithin } from '../values/frame.js';
import type { Identity } from '../values/identity.js';
import { type CustomCommand } from './scripts.js';
import { readCalls } from './sites.js';
import { type CallSite, type ClientCall, isOperation } from './types.js';

/** Calls between a site and its command. Real wrappers are two or three deep. */
const MAX_DEPTH = 5;
/** A function that sends more is a feature of its own, whose callers learn nothing from its commands. */
const MAX_SUMMARY = { generic: 40, specific: 12 };

/** Whether a test is computed from a parameter or a field, which is all that differs between two calls. */
function mayVary(test: Node): boolean {
  const tree = treeOf(test);
  return (
    [...inputsOf(tree, test)].some(({ kind }) => kind === 'parameter') ||
    withSources(tree, test).some((each) => tree.all('ThisExpression', each).length > 0)
  );
}

/** The conditions of a call in a wrapper that the wrapper's arguments may settle. */
const openConditionsOf = memoize((call: Node) =>
  conditionsOf(call, ownerOf(call)).filter(({ test, holds }) => holds !== undefined && mayVary(test)),
);

/** Whether a wrapper's arguments show that it does not get as far as one of its calls. */
function isRuledOut(call: Expression): boolean {
  // What looks constant without the arguments is a flag, which other code may set.
  return openConditionsOf(call.node).some(
    ({ test, holds }) =>
      call.at(test).truth() === !holds && new Expression(test, call.frame.evaluator.top).truth() === undefined,
  );
}

/**
 * What each call does with Redis. A function's summary is what its own calls do, worked out once. Applying it to a
 * call reads those commands again with the call's arguments, and leaves out the branches that the arguments rule out.
 */
export class Summaries {
  readonly #atCall = new Map<Node, ClientCall[]>();
  readonly #ofFunction = new Map<FunctionNode, ClientCall[]>();
  readonly #frames = memoize<Identity, Map<FunctionNode, Frame>>(() => new Map(), new Map());
  /** For a call in a wrapper, the same call at each site of that wrapper. */
  readonly outers = new Map<ClientCall, ClientCall[]>();
  /** The sites whose arguments rule out some of what their wrapper can send. */
  readonly narrowed: Set<Node> = new Set();

  constructor(
    private readonly discovery: Discovery,
    private readonly customs: ReadonlyMap<string, CustomCommand>,
  ) {}

  at(call: Invocation): ClientCall[] {
    let found = this.#atCall.get(call);
    if (!found) {
      // A wrapper that calls itself sends nothing more for it.
      this.#atCall.set(call, []);
      const site = new Expression(call, this.discovery.evaluator.top);
      const targets = this.discovery.wrappersAt(call);
      found = targets ? targets.flatMap((fn) => this.#apply(site, this.of(fn))) : readCalls([site], this.customs);
      this.#atCall.set(call, found);
    }
    return found;
  }

  /** The operations, and the `exec`s, that a function's callers can see. */
  of(fn: FunctionNode): ClientCall[] {
    let summary = this.#ofFunction.get(fn);
    if (!summary) {
      this.#ofFunction.set(fn, []);
      const { calls = [], kind = 'specific' } = this.discovery.wrappers.get(fn) ?? {};
      summary = [...calls]
        .sort((a, b) => a.callee.range[1] - b.callee.range[1])
        .flatMap((call) => this.at(call))
        .filter((each) => each.via.length <= MAX_DEPTH && (isOperation(each) || EXECUTING_METHODS.test(each.method)));
      if (summary.filter((each) => !isOperation(each) || !each.inScript).length > MAX_SUMMARY[kind]) summary = [];
      this.#ofFunction.set(fn, summary);
    }
    return summary;
  }

  /** The frame in which a call runs a function of the project. */
  enter(site: Expression, fn: FunctionNode): Frame {
    const frames = this.#frames(site.run);
    let frame = frames.get(fn);
    if (!frame) {
      const target = this.discovery.targetsOf(site).find(({ node }) => node === fn);
      const closure = target?.closure ?? site.frame.evaluator.top;
      frame = target?.isIndirect ? frameWithin(closure, { scope: fn, run: site.run }) : frameOfCall(closure, fn, site);
      frames.set(fn, frame);
    }
    return frame;
  }

  #bind(site: Expression, inner: ClientCall): CallSite['via'] | undefined {
    const via: CallSite['via'] = [site];
    for (const { node } of inner.via) {
      const owner = ownerOf(node) as FunctionNode;
      const call = new Expression(node, this.enter(via.at(-1) ?? site, owner));
      if (isRuledOut(call)) return undefined;
      via.push(call);
    }
    return via;
  }

  #apply(site: Expression, summary: ClientCall[]): ClientCall[] {
    return summary.flatMap((inner) => {
      // A script's commands come with its EVAL, since the script itself may be an argument.
      if (isOperation(inner) && inner.inScript) return [];
      const via = this.#bind(site, inner);
      if (!via) this.narrowed.add(site.node);
      const calls = via ? readCalls(via, this.customs, inner.client) : [];
      const family = summary.filter((each) => each === inner || (isOperation(each) && each.inScript === inner));
      for (const call of calls) {
        call.inner = family.find(({ sent }) => sent.node === call.sent.node);
        if (call.inner) appendTo(this.outers, call.inner, call);
      }
      return calls;
    });
  }
}

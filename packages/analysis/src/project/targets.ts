import { isFunction, type Node, propertyName, unwrap } from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import type { Expression } from '../values/expression.js';
import { frameWithin } from '../values/frame.js';
import { memberOf } from '../values/members.js';
import type { Term } from '../values/terms.js';
import type { Callable, Value } from '../values/values.js';

export interface Target extends Callable {
  /** Other code stands between the call and it, and may give it other arguments. */
  isIndirect?: boolean;
}

const callablesOf = (value: Value | undefined): Callable[] => (value?.kind === 'shape' && value.callables) || [];

/** The functions that a decorator's factory makes, one of which takes the method's place. */
function decorating(site: Expression, { node, closure }: Callable): Target[] {
  const tree = treeOf(node);
  const frame = frameWithin(closure, { scope: node, args: site.args, run: site.run });
  const inner = [...tree.all('FunctionExpression', node.body), ...tree.all('ArrowFunctionExpression', node.body)];
  return inner.map((fn) => ({ node: fn, closure: frame, isIndirect: true }));
}

/** The functions of the project that a callee may be. `implementations` has a wrapper for some interfaces. */
export function functionsBehind(callee: Expression, implementations: ReadonlyMap<Node, Term>): Target[] {
  const { node, frame } = callee;
  const own = callablesOf(callee.value());
  const holder = node.type === 'MemberExpression' && own.length === 0 ? callee.at(node.object).value() : undefined;
  const implemented = ((holder?.kind === 'shape' && holder.declarations) || []).flatMap((declaration) => {
    const term = implementations.get(declaration);
    return term
      ? callablesOf(memberOf(frame.evaluator.evaluate(term, frame.evaluator.top), propertyName(node) ?? ''))
      : [];
  });
  // `traced(async (id) => …)` gives a function that runs the one that it was given.
  const made = callee.definition();
  const wrappedFunctions = made.node.type === 'CallExpression' ? made.args.filter((each) => isFunction(each.node)) : [];
  const indirect = wrappedFunctions
    .flatMap((each) => callablesOf(each.value()))
    .map((each) => ({ ...each, isIndirect: true }));
  return [...new Map([...indirect, ...implemented, ...own].map((each) => [each.node, each])).values()];
}

/** The functions of the project that a call runs. */
export function targetsOf(site: Expression, implementations: ReadonlyMap<Node, Term>): Target[] {
  const { node } = site;
  const targets = 'callee' in node ? functionsBehind(site.at(unwrap(node.callee)), implementations) : [];
  return node.parent?.type === 'Decorator' ? targets.flatMap((each) => decorating(site, each)) : targets;
}

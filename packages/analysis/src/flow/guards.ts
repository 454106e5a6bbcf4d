import { memoize } from '../collections.js';
import {
  callTaking,
  contains,
  enclosingFunction,
  type FunctionNode,
  isLoop,
  lastName,
  type Node,
  unwrap,
} from '../syntax/ast.js';
import type { Block, Condition, Graph } from './graph.js';
import { dominatorsIn, graphAround, pointsOf } from './paths.js';

const RUNS_ITS_CALLBACK = /^(then|catch|finally|map|flatMap|forEach|filter|reduce|some|every)$/;

/** The function whose work a node is part of: callbacks of array methods and promises count as their caller's. */
export function hostOf(node: Node): FunctionNode | undefined {
  const fn = enclosingFunction(node);
  const call = fn && callTaking(fn);
  return call && RUNS_ITS_CALLBACK.test(lastName(call) ?? '') ? hostOf(call) : fn;
}

/** Only generated code has more on one path, and giving each statement all of them would be quadratic. */
const MAX_CONDITIONS = 50;

const conditionsIn = memoize((graph: Graph): Map<Block, Condition[]> => {
  const found = new Map<Block, Condition[]>();
  // Each block comes after its dominator.
  for (const [block, dominator] of dominatorsIn(graph)) {
    const known = (dominator && found.get(dominator)) ?? [];
    found.set(block, block.condition ? [block.condition, ...known.slice(0, MAX_CONDITIONS - 1)] : known);
  }
  return found;
});

/**
 * The tests that decide whether a node runs, nearest first, each with its outcome: those around it, and earlier ones
 * whose other branch leaves. Only those inside `limit` count, which is a function or a loop around the node.
 */
export function conditionsOf(node: Node, limit: Node | undefined = hostOf(node)): Condition[] {
  const graph = graphAround(node);
  const [first = [], ...copies] = pointsOf(graph, node).flatMap(({ block }) => {
    const conditions = conditionsIn(graph).get(block);
    return conditions ? [conditions] : [];
  });
  const isInEveryCopy = ({ test, holds }: Condition): boolean =>
    copies.every((copy) => copy.some((each) => each.test === test && each.holds === holds));
  const scope = limit && isLoop(limit) ? limit.body : limit;
  const own = first.filter((condition) => isInEveryCopy(condition) && (!scope || contains(scope, condition.test)));
  const isOutermost = !graph.owner.parent || (limit && contains(graph.owner, limit));
  return isOutermost ? own : [...own, ...conditionsOf(graph.owner, limit)];
}

/** The tests of `conditionsOf`. */
export function guardsOf(node: Node, limit?: Node): Node[] {
  return conditionsOf(node, limit).map(({ test }) => test);
}

/** What a condition shows of its parts: `!(a || b)` holding shows that neither `a` nor `b` does. */
export function factsOf({ test: node, holds }: Condition): Condition[] {
  const test = unwrap(node);
  if (holds === undefined) return [{ test, holds }];
  if (test.type === 'UnaryExpression' && test.operator === '!') return factsOf({ test: test.argument, holds: !holds });
  const isOfBoth = test.type === 'LogicalExpression' && holds === (test.operator === '&&');
  return isOfBoth ? [test.left, test.right].flatMap((side) => factsOf({ test: side, holds })) : [{ test, holds }];
}

import { memoize } from '../collections.js';
import { ancestors, callTaking, contains, enclosingFunction, isFunction, isLoop, type Node } from '../syntax/ast.js';
import type { Block, Edge, Graph, Point } from './graph.js';
import { blocksAfter, blocksBefore, dominatorsIn, graphAround, pointsOf } from './paths.js';

/**
 * A node, or an operation with the calls that lead to it. Two operations are compared in the function where their calls
 * part, and a call counts as sending all that it can send. A callback counts as running where it is passed.
 */
export type Step = Node | { via: readonly { node: Node }[] };

const nodesOf = (step: Step): Node[] => ('via' in step ? step.via.map(({ node }) => node) : [step]);

interface Meeting {
  graph: Graph;
  a: Node;
  b: Node;
  /** One of them is in a function inside the graph's, which need not run. */
  isANested: boolean;
  isBNested: boolean;
}

/** The function in which two steps can be compared, and the nodes that stand for them there. */
function meet(first: Step, second: Step): Meeting | undefined {
  const [left, right] = [nodesOf(first), nodesOf(second)];
  const level = left.findIndex((node, index) => node !== right[index]);
  const [x, y] = [left[level], right[level]];
  if (!x || !y) return undefined;
  const owner = enclosingFunction(x);
  if (owner && owner === enclosingFunction(y))
    return { graph: graphAround(x), a: x, b: y, isANested: false, isBNested: false };
  const [aroundX = [], aroundY = []] = [x, y].map((node) => [
    node,
    ...ancestors(node).filter((each) => isFunction(each) || !each.parent),
  ]);
  const shared = aroundX.findIndex((each, index) => index > 0 && aroundY.includes(each, 1));
  const [a, b] = [aroundX[shared - 1], aroundY[aroundY.indexOf(aroundX[shared] as Node, 1) - 1]];
  // Nothing says when a function that is only declared runs.
  if (!a || !b || !aroundX.slice(1, shared).every(callTaking)) return undefined;
  return { graph: graphAround(a), a, b, isANested: a !== x, isBNested: b !== y };
}

/** The edges of one pass: none goes back to the start of a loop that is around both nodes. */
function onePass(loop: Node | undefined): (edge: Edge) => boolean {
  return (edge) => !edge.loop || !loop || !contains(edge.loop, loop);
}

const sharedLoop = ({ graph, a, b }: Meeting): Node | undefined =>
  ancestors(a, graph.owner).find((node) => isLoop(node) && contains(node, b));

const reachedFrom = memoize((block: Block) =>
  memoize((within: Node) => blocksAfter(block, onePass(isLoop(within) ? within : undefined))),
);

function leadsTo(from: Point, to: Point, within: Node): boolean {
  if (from.block === to.block && from.position < to.position) return true;
  return (
    from.block.next.some((edge) => edge.to === to.block && !edge.loop) || reachedFrom(from.block)(within).has(to.block)
  );
}

/** Whether `later` can run after `earlier`, in one pass through the loops around both. */
export function mayPrecede(earlier: Step, later: Step): boolean {
  const meeting = meet(earlier, later);
  if (!meeting) return false;
  const { graph, a, b } = meeting;
  // A function that is declared further up can still be called afterwards.
  if (meeting.isBNested && !callTaking(b)) return !meeting.isANested && isFunction(graph.owner);
  const within = sharedLoop(meeting) ?? graph.owner;
  return pointsOf(graph, a).some((from) => pointsOf(graph, b).some((to) => leadsTo(from, to, within)));
}

/** Whether a node can run again, in a later pass of a loop in its function. */
export function repeats(node: Node): boolean {
  const graph = graphAround(node);
  return pointsOf(graph, node).some(({ block }) => reachedFrom(block)(graph.owner).has(block));
}

/** Whether every path to `later` has run `earlier`. */
export function dominates(earlier: Step, later: Step): boolean {
  const meeting = meet(earlier, later);
  if (!meeting || meeting.isANested) return false;
  const { graph, a, b } = meeting;
  const [dominators, starts] = [dominatorsIn(graph), pointsOf(graph, a)];
  return pointsOf(graph, b).every((end) => {
    for (let block: Block | undefined = end.block; block; block = dominators.get(block)) {
      if (starts.some((start) => start.block === block && (block !== end.block || start.position < end.position)))
        return true;
    }
    return !dominators.has(end.block);
  });
}

/** What can run after a node until one of the `stops` does, and how its function can end before that. */
export interface Stretch {
  /** In no particular order. */
  nodes: Node[];
  returns: boolean;
  /** By a `throw`, or an error that passes through a `finally`. A call outside of any `try` can throw as well. */
  throws: boolean;
}

/** `stops` are in the function of `start`, or in callbacks that it passes. */
export function stretchAfter(start: Node, stops: Node[], mayTake: (edge: Edge) => boolean = () => true): Stretch {
  const graph = graphAround(start);
  const ends = new Map<Block, number[]>();
  for (const { block, position } of stops.flatMap((stop) => pointsOf(graph, stop)))
    ends.set(block, [...(ends.get(block) ?? []), position]);
  const endIn = (block: Block, after: number): number =>
    Math.min(...(ends.get(block) ?? []).filter((each) => each > after));
  const [nodes, reached] = [[] as Node[][], new Set<Block>()];
  for (const { block, position } of pointsOf(graph, start)) {
    const end = endIn(block, position);
    nodes.push(block.nodes.slice(position + 1, end));
    if (end === Infinity) for (const each of blocksAfter(block, mayTake, (next) => ends.has(next))) reached.add(each);
  }
  for (const block of reached) nodes.push(block.nodes.slice(0, endIn(block, -1)));
  return { nodes: [...new Set(nodes.flat())], returns: reached.has(graph.exit), throws: reached.has(graph.thrown) };
}

/** Whether `later` runs after `earlier` on every path on which nothing throws. */
export function alwaysFollows(earlier: Step, later: Step): boolean {
  const meeting = meet(earlier, later);
  if (!meeting || meeting.isBNested) return false;
  return mayPrecede(earlier, later) && !stretchAfter(meeting.a, [meeting.b], ({ isThrow }) => !isThrow).returns;
}

/** The nodes that can be evaluated after `earlier` and before `later`, in one pass: the parts of `later` among them. */
export function between(earlier: Step, later: Step): Node[] {
  const meeting = meet(earlier, later);
  if (!meeting) return [];
  const { graph, a, b } = meeting;
  const [starts, ends] = [pointsOf(graph, a), pointsOf(graph, b)];
  const isStart = (block: Block): boolean => starts.some((start) => start.block === block);
  const onTheWay = new Set(
    ends.flatMap(({ block }) => (isStart(block) ? [block] : [block, ...blocksBefore(block, isStart)])),
  );
  const isInPass = onePass(sharedLoop(meeting));
  return mayPrecede(earlier, later)
    ? stretchAfter(a, [b], (edge) => onTheWay.has(edge.to) && isInPass(edge)).nodes
    : [];
}

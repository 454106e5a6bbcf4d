import { memoize } from '../collections.js';
import { enclosingFunction, type Node } from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import { type Block, type Edge, type Graph, graphOf, type Point } from './graph.js';

export function graphAround(node: Node): Graph {
  return graphOf(enclosingFunction(node) ?? treeOf(node).program);
}

/** Where a node of a graph's function is evaluated. A name or a type has the points of what it is part of. */
export function pointsOf(graph: Graph, node: Node): Point[] {
  for (let each: Node | undefined = node; each; each = each.parent) {
    const points = graph.points.get(each);
    if (points) return points;
  }
  return [];
}

/** The blocks that can be entered after leaving a block. None is left again that `isEnd` accepts. */
export function blocksAfter(
  start: Block,
  mayTake: (edge: Edge) => boolean,
  isEnd?: (block: Block) => boolean,
): Set<Block> {
  const found = new Set<Block>();
  const leave = (block: Block): void => {
    for (const edge of block.next) if (mayTake(edge)) found.add(edge.to);
  };
  leave(start);
  for (const block of found) if (!isEnd?.(block)) leave(block);
  return found;
}

/** The blocks that can be left on the way to a block. None is looked past that `isStart` accepts. */
export function blocksBefore(end: Block, isStart?: (block: Block) => boolean): Set<Block> {
  const found = new Set(end.previous);
  for (const block of found) if (!isStart?.(block)) for (const each of block.previous) found.add(each);
  return found;
}

/** For each block that can run, the nearest other one that every path to it goes through. */
export const dominatorsIn = memoize(({ entry }: Graph): Map<Block, Block | undefined> => {
  // Reverse postorder, without recursion: a long function has thousands of blocks in a row.
  const order: Block[] = [];
  const seen = new Set([entry]);
  const stack = [{ block: entry, at: 0 }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.block.next[top.at++]?.to;
    if (!next) order.push(stack.pop()?.block ?? entry);
    else if (seen.size < seen.add(next).size) stack.push({ block: next, at: 0 });
  }
  const rank = new Map(order.reverse().map((block, index) => [block, index]));
  const dominators = new Map<Block, Block | undefined>([[entry, undefined]]);
  const common = (a: Block, b: Block): Block => {
    while (a !== b) {
      if ((rank.get(a) ?? 0) > (rank.get(b) ?? 0)) a = dominators.get(a) ?? entry;
      else b = dominators.get(b) ?? entry;
    }
    return a;
  };
  // JavaScript has no jump into a loop, so one pass that leaves out the edges back is exact. A `catch` is reached
  // from a long row of blocks, of which each is one step above the next.
  for (const block of order.slice(1))
    dominators.set(block, block.previous.filter((each) => dominators.has(each)).reduceRight(common));
  return dominators;
});

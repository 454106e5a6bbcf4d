import { memoize } from '../collections.js';
import { ancestors, contains, enclosingFunction, isLoop, type Loop, type Node } from '../syntax/ast.js';
import type { Binding } from '../syntax/scopes.js';
import { treeOf } from '../syntax/tree.js';
import { type Block, Graph } from './graph.js';
import { inputsOf } from './uses.js';
import { blocksBefore, graphAround, pointsOf } from './paths.js';

/** The innermost loop whose body has the node, in the node's own function. */
export function loopAround(node: Node): Loop | undefined {
  return ancestors(node, enclosingFunction(node))
    .filter(isLoop)
    .find((loop) => contains(loop.body, node));
}

/** For each loop of a function, the blocks from which its next pass can start. */
const cyclesIn = memoize(({ blocks }: Graph) => {
  const cycles = new Map<Loop, Set<Block>>();
  for (const block of blocks) {
    for (const { loop, to: head } of block.next) {
      if (loop) cycles.set(loop, blocksBefore(block, (each) => each === head).add(block));
    }
  }
  return cycles;
});

/** Whether a loop can have another pass after one of its nodes has run. */
export function goesRound(loop: Loop, node: Node): boolean {
  const graph = graphAround(loop);
  return pointsOf(graph, node).some(({ block }) => cyclesIn(graph).get(loop)?.has(block));
}

/** The statements after which a loop has no further pass. A `throw` that the same pass catches is not among them. */
export const exitsOf: (loop: Loop) => Node[] = memoize((loop: Loop) => {
  const [tree, graph] = [treeOf(loop), graphAround(loop)];
  const cycle = cyclesIn(graph).get(loop);
  const jumps = (['BreakStatement', 'ReturnStatement', 'ThrowStatement'] as const).flatMap((type): Node[] =>
    tree.all(type, loop.body),
  );
  const labelled = tree.all('ContinueStatement', loop.body).filter(({ label }) => label);
  return [...jumps, ...labelled].filter((jump) => graph.points.get(jump)?.some(({ block }) => !cycle?.has(block)));
});

/** The variables that an expression takes from a loop: its item or counter, and those made inside it. */
export function loopInputsOf(loop: Loop, node: Node): Binding[] {
  const tree = treeOf(loop);
  return [...inputsOf(tree, node)].filter(
    (binding) =>
      contains(loop, binding.identifier) || tree.scopes.writesTo(binding).some((write) => contains(loop, write)),
  );
}

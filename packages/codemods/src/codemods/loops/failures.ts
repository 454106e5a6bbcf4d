import { contains, type Loop, type Node, unwrap } from '@redislint/analysis';
import { type Model } from '@redislint/eslint-plugin/internal';
import type { Effects } from './effects.js';
import type { Halves } from './independence.js';
import { outlivesFailure } from './places.js';
import type { Shape } from './shape.js';

/** How a loop behaves when something in it throws. */
export interface Failures {
  /** The tail handles a command's failure. */
  catches: boolean;
  /** It can be seen afterwards how far the tail got before a failure. */
  leavesTrace: boolean;
  /** What can throw in the head, if only for odd data: a missing item, or one that JSON cannot hold. */
  pitfalls: Node[];
}

export function isInTry({ tree }: Model, loop: Loop, node: Node): boolean {
  return tree.all('TryStatement', loop).some(({ block }) => contains(block, node));
}

/** The first write that can be seen after the loop has thrown. */
export function lastingWrite({ tree }: Model, loop: Loop, { writes }: Effects): Node | undefined {
  return writes.find((write) => outlivesFailure(tree, loop, write))?.node;
}

/** How many properties deep an expression reaches into an item. Each step throws where there is nothing. */
function depthInItem(model: Model, loop: Loop, node: Node): number {
  const inner = unwrap(node);
  if (inner.type !== 'MemberExpression') return -1;
  const binding = model.tree.scopes.bindingOf(inner.object);
  if (binding) return contains(loop, binding.identifier) ? 1 : inner.computed ? 0 : -1;
  const depth = depthInItem(model, loop, inner.object);
  return depth < 0 || inner.optional ? depth : depth + 1;
}

export function failuresOf(model: Model, { loop, sends, pauses, exits }: Shape, { head, tail }: Halves): Failures {
  const { tree } = model;
  const serializes = tree.all('CallExpression', loop).filter((call) => {
    return tree.textOf(call.callee) === 'JSON.stringify' && call.range[0] < (sends.at(-1)?.wait.range[1] ?? 0);
  });
  const reaches = head.reads.map(({ node }) => node).filter((node) => depthInItem(model, loop, node) > 0);
  return {
    catches: sends.some(({ wait }) => isInTry(model, loop, wait)),
    leavesTrace:
      !!lastingWrite(model, loop, tail) || [tail.logs, tail.unknown, pauses, exits].some((nodes) => nodes.length > 0),
    pitfalls: [...head.throwers, ...serializes, ...reaches],
  };
}

import { ancestors, isLoop, type Loop } from '@redislint/analysis';
import { type Model, versionIs } from '@redislint/eslint-plugin/internal';
import type { Context } from '../../engine/context.js';
import { boundOf, commandsOf, type Shape } from './shape.js';

/** So many items are sent in a small part of a second. */
export const SLICE = 10_000;

function mostPasses(model: Model, loop: Loop): number {
  const list = loop.type === 'ForOfStatement' ? model.tree.definitionOf(loop.right) : undefined;
  const isWrittenOut =
    list?.type === 'ArrayExpression' && list.elements.every((each) => each?.type !== 'SpreadElement');
  // An empty literal is there to be filled.
  return (isWrittenOut && list.elements.length) || (boundOf(model, loop) ?? Infinity);
}

/** node-redis 6 fails a command that waits 5 seconds to be sent, as the last of a long batch would. */
export function needsSlices(model: Model, shape: Shape): boolean {
  return commandsOf(shape).some(({ client, call }) => {
    const loops = [shape.loop, ...ancestors(call, shape.loop).filter(isLoop)];
    const isLong = loops.reduce((product, loop) => product * mostPasses(model, loop), 1) > SLICE;
    return isLong && client.dialect === 'node-redis' && !versionIs(client, '<6.0.0');
  });
}

/** A `map` that waits after each slice. It gives the replies, or else their promises, all settled. */
export function slicingHelper(context: Context, gives: 'replies' | 'promises'): string {
  const { style } = context;
  const [code, body] = [context.code(), style.code(style.indent.repeat(2))];
  const [base, type, step] =
    gives === 'replies'
      ? ['inBatches', 'Awaited<R>[]', body`replies.push(...(await Promise.all(batch)));`]
      : [
          'settleInBatches',
          'R[]',
          body`
            await Promise.allSettled(batch);
            replies.push(...batch);`,
        ];
  const signature = style.isTypeScript
    ? code`
      <T, R>(
        items: readonly T[],
        send: (item: T) => R${style.trailingComma}
      ): Promise<${type}>`
    : '(items, send)';
  return context.helper(
    base,
    (name) => code`
      /** Sends in batches, so that no command times out while it waits to be sent. */
      async function ${name}${signature} {
        const replies${style.typed(`: ${type}`)} = [];
        for (let start = 0; start < items.length; start += ${String(SLICE)}) {
          const batch = items.slice(start, start + ${String(SLICE)}).map(send);
          ${step}
        }
        return replies;
      }`,
  );
}

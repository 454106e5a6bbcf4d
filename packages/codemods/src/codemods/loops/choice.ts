import { contains, type Node, type TextEdit } from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { type Failures, isInTry } from './failures.js';
import { hasPlainItems, repliesFirst, repliesInTurn, sendAll } from './forms.js';
import type { Halves } from './independence.js';
import { changesData, needsPipeline } from './order.js';
import { pipelined } from './pipeline.js';
import { Printer } from './printer.js';
import { commandsOf, type Send, type Shape } from './shape.js';
import { checkNarrowing, losesNarrowing } from './typing.js';

/** One way to batch a loop. */
export interface Candidate {
  shape: Shape;
  halves: Halves;
  failures: Failures;
  /** What it would change. None means that it is safe. */
  risks: string[];
}

/** Whether the tail does nothing before it waits for its reply, so that the wait can move to its start. */
function waitsFirst({ tree }: Context, { tail, sends }: Shape): boolean {
  const [{ wait }] = sends as [Send];
  const actions = (['Call', 'Update', 'Assignment'] as const).flatMap((kind) =>
    tail.flatMap((statement): Node[] => tree.all(`${kind}Expression`, statement)),
  );
  return actions.every(({ range }) => range[1] > wait.range[0]);
}

/** Writes the batch in the shortest form that fails as the loop did. */
export function batched(context: Context, { shape, halves, failures }: Candidate): TextEdit {
  const { catches, leavesTrace, pitfalls } = failures;
  const printer = new Printer(context, shape);
  const writes = commandsOf(shape).some(changesData);
  checkNarrowing(context, shape);
  if (needsPipeline(context.model, shape)) return pipelined(printer, writes && pitfalls.length > 0);
  const { throwers } = halves.head;
  if (shape.tail.length === 0) return sendAll(printer, throwers.length > 0);

  // A loop that goes on to write is unsafe to batch anyway, and gets the form in which its writes can be batched next.
  const isOrdered = (leavesTrace || halves.tail.throwers.length > 0) && !shape.dependents.some(changesData);
  const failsInTurn = catches || shape.exits.length > 0 || isOrdered;
  // An async callback that throws, or a list that is made first, would change which items are written.
  const canMap = !!printer.callbackBody && (!writes || hasPlainItems(printer));
  const mayThrow = (writes ? pitfalls : throwers).length > 0;
  const isOnePromise = canMap && shape.sends.length === 1;
  if (isOnePromise && !failsInTurn && !mayThrow) return repliesFirst(printer, false);

  // Where a throw has to come out at its own item, it must become a rejection. Types vouch for an item's properties.
  const doubts = pitfalls.filter((node) => node.type !== 'MemberExpression' || !context.style.isTypeScript);
  const guarded = shape.sends.filter(({ wait }) => {
    const isHandled =
      isInTry(context.model, shape.loop, wait) || (!writes && (leavesTrace || (failsInTurn && throwers.length > 0)));
    return isHandled && doubts.some((node) => contains(wait, node));
  });
  const isBare = shape.carried.length === 0 && printer.callbackBody?.length === 0;
  const needsAsync = mayThrow || guarded.length > 0 || printer.isSliced;
  if (isOnePromise && needsAsync && !(writes && mayThrow) && (catches ? isBare : waitsFirst(context, shape)))
    return repliesFirst(printer, true);

  const waits = guarded.map(({ wait }) => wait);
  if (losesNarrowing(context, shape, waits)) {
    decline('preparing the command can throw, and it cannot move into a callback without losing its types');
  }
  const headThrows = throwers.some((node) => !waits.some((wait) => contains(wait, node)));
  return repliesInTurn(printer, {
    canMap: canMap && !headThrows && !printer.isSliced,
    guarded,
    headThrows,
    failsInTurn,
  });
}

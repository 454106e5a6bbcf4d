import { contains, isPerItem, type Loop, loopAround, type Node, type TextEdit } from '@redislint/eslint-plugin';
import { type Change, decline, Declined } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { changeWith } from '../change.js';
import { popAtOnce } from './drain.js';
import { hasPlainItems, pipelined, repliesFirst, repliesInTurn, sendAll } from './forms.js';
import { type Failures, failuresOf, isInTry } from './failures.js';
import { type Halves, independentHalves } from './independence.js';
import { changesData, checkDelivery, needsPipeline } from './order.js';
import { Printer } from './printer.js';
import { risksOf } from './risks.js';
import { commandsOf, sendingShape, type Shape, splitShape } from './shape.js';
import { checkNarrowing, losesNarrowing } from './typing.js';

interface Candidate {
  shape: Shape;
  halves: Halves;
  failures: Failures;
  /** What it would change. None means that it is safe. */
  risks: string[];
}

/** The findings of one loop share its change. */
const changes = new WeakMap<Loop, Change>();

function attempt<T>(make: () => T): T | Declined {
  try {
    return make();
  } catch (error) {
    if (error instanceof Declined) return error;
    throw error;
  }
}

function assessed({ model }: Context, shape: Shape): Candidate {
  checkDelivery(model, shape);
  const halves = independentHalves(model, shape);
  const failures = failuresOf(model, shape, halves);
  if (failures.catches && needsPipeline(model, shape)) {
    decline('an Upstash pipeline fails as a whole, so a failure could not be handled item by item');
  }
  return { shape, halves, failures, risks: risksOf(model, shape, halves, failures) };
}

/** The way to batch a loop that changes least. */
function bestFor(context: Context, loop: Loop): Candidate {
  if (loop.type === 'ForOfStatement' && loop.await)
    decline('the items arrive over time, so gather them into pages first');
  const sending = sendingShape(context.model, loop);
  const plain = sending && assessed(context, sending);
  if (plain?.risks.length === 0) return plain;
  const split = attempt(() => assessed(context, splitShape(context.model, loop)));
  if (!(split instanceof Declined) && (!plain || (split.risks.length === 0 && split.shape.dependents.length === 0)))
    return split;
  if (plain) return plain;
  throw split;
}

/** An inner loop is batched across the loops around it, as far as that is safe too. */
function widest(context: Context, inner: Candidate): Candidate {
  const loop = loopAround(inner.shape.loop);
  if (!loop || inner.risks.length > 0 || !isPerItem(context.model, loop)) return inner;
  const outer = attempt(() => bestFor(context, loop));
  const isWider =
    !(outer instanceof Declined) && outer.risks.length === 0 && commandsOf(outer.shape).includes(context.command);
  return isWider ? widest(context, outer) : inner;
}

function print(context: Context, { shape, halves, failures }: Candidate): TextEdit {
  const { catches, leavesTrace, pitfalls } = failures;
  const printer = new Printer(context, shape);
  const writes = commandsOf(shape).some(changesData);
  checkNarrowing(context, shape);
  if (needsPipeline(context.model, shape)) return pipelined(printer, writes && pitfalls.length > 0);
  const { throwers, computations } = halves.head;
  if (shape.tail.length === 0) return sendAll(printer, throwers.length > 0);

  // A loop that goes on to write is unsafe to batch anyway, and gets the form in which its writes can be batched next.
  const isOrdered = (leavesTrace || halves.tail.throwers.length > 0) && !shape.dependents.some(changesData);
  const failsInTurn = catches || shape.exits.length > 0 || isOrdered;
  // An async callback that throws, or a list that is made first, would change which items are written.
  const canMap = !!printer.callbackBody && (!writes || hasPlainItems(printer));
  const mayThrow = writes ? pitfalls.length > 0 : throwers.some((node) => !computations.includes(node));
  if (canMap && !failsInTurn && !mayThrow && shape.sends.length === 1)
    return repliesFirst(printer, throwers.length > 0);

  // Where a throw has to come out at its own item, it must become a rejection. Types vouch for an item's properties.
  const doubts = pitfalls.filter((node) => node.type !== 'MemberExpression' || !context.style.isTypeScript);
  const guarded = shape.sends.filter(({ wait }) => {
    const isHandled =
      isInTry(context.model, shape.loop, wait) || (!writes && (leavesTrace || (failsInTurn && throwers.length > 0)));
    return isHandled && doubts.some((node) => contains(wait, node));
  });
  const waits = guarded.map(({ wait }) => wait);
  if (losesNarrowing(context, shape, waits)) {
    decline('preparing the command can throw, and it cannot move into a callback without losing its types');
  }
  const headThrows = throwers.some((node) => !waits.some((wait) => contains(wait, node)));
  return repliesInTurn(printer, { canMap: canMap && !headThrows, guarded, headThrows, failsInTurn });
}

function changeFor(context: Context, candidate: Candidate): Change {
  const { risks, shape } = candidate;
  const comments = context.tree.commentsBetween(...shape.loop.range);
  if (comments.some(({ value }) => /^\s*(redislint-ignore|eslint-disable).*no-command-in-loop/.test(value))) {
    decline('another command of the loop is marked to stay as it is');
  }
  if (context.tree.scopes.bindingOf({ type: 'Identifier', name: 'Promise', parent: shape.loop } as Node)) {
    decline('the batch needs the global `Promise`, and this file has its own');
  }
  const edit = print(context, candidate);
  return changeWith(risks, "Send the loop's commands as one batch", [edit]);
}

export function batchLoop(context: Context): Change {
  const { command, finding } = context;
  const loop = loopAround(command.call) ?? decline('it is not in a loop');
  if (finding.messageId === 'drain' && !('right' in loop)) return popAtOnce(context, loop, command);
  const candidate = widest(context, bestFor(context, loop));
  if (!commandsOf(candidate.shape).includes(command))
    decline('it depends on the reply to an earlier command of its pass');
  const change = changes.get(candidate.shape.loop) ?? changeFor(context, candidate);
  changes.set(candidate.shape.loop, change);
  return change;
}

import type { Loop, Node } from '@redislint/analysis';
import { isPerItem, loopAround } from '@redislint/eslint-plugin/internal';
import { type Change, decline, Declined } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { attempt, changeWith } from '../change.js';
import { batched, type Candidate } from './choice.js';
import { popAtOnce } from './drain.js';
import { failuresOf } from './failures.js';
import { independentHalves } from './independence.js';
import { checkDelivery, needsPipeline } from './order.js';
import { risksOf } from './risks.js';
import { commandsOf, sendingShape, type Shape, splitShape } from './shape.js';

/** The findings of one loop share its change. */
const changes = new WeakMap<Loop, Change>();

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

function changeFor(context: Context, candidate: Candidate): Change {
  const { risks, shape } = candidate;
  const comments = context.tree.commentsBetween(...shape.loop.range);
  if (comments.some(({ value }) => /^\s*(redislint-ignore|eslint-disable).*no-command-in-loop/.test(value))) {
    decline('another command of the loop is marked to stay as it is');
  }
  if (context.tree.scopes.bindingOf({ type: 'Identifier', name: 'Promise', parent: shape.loop } as Node)) {
    decline('the batch needs the global `Promise`, and this file has its own');
  }
  const edit = batched(context, candidate);
  // A write and its EXPIRE then go out together.
  return { ...changeWith(risks, "Send the loop's commands as one batch", [edit]), mends: ['atomic-expire'] };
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

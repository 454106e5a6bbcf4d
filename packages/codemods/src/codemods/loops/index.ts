import { isPerItem, type Loop, loopAround, type TextEdit } from '@redislint/eslint-plugin';
import { type Change, decline, Declined } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { popAtOnce } from './drain.js';
import { hasPlainItems, pipelined, repliesFirst, repliesInTurn, sendAll } from './forms.js';
import { assess, type Assessment } from './hazards.js';
import { changesData, needsPipeline } from './order.js';
import { Printer } from './printer.js';
import { commandsOf, sendingShape, type Shape, splitShape } from './shape.js';
import { checkNarrowing } from './typing.js';

interface Candidate extends Assessment {
  shape: Shape;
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
  const assessment = assess(model, shape);
  if (needsPipeline(model, shape)) {
    if (assessment.headThrows && commandsOf(shape).some(changesData)) {
      assessment.risks.push('if preparing an item throws, the earlier items are not written');
    }
    if (assessment.catches)
      decline('an Upstash pipeline fails as a whole, so a failure could not be handled item by item');
    if (assessment.leavesTrace)
      assessment.risks.push('if one command fails, no reply is handled, not even those before it');
  }
  return { shape, ...assessment };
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

function print(context: Context, { shape, failsInTurn, headThrows }: Candidate): TextEdit {
  const printer = new Printer(context, shape);
  checkNarrowing(context, shape);
  if (needsPipeline(context.model, shape)) return pipelined(printer);
  if (shape.tail.length === 0) return sendAll(printer);
  // An async callback that throws, or a list that is made first, would change which items are written.
  const writes = commandsOf(shape).some(changesData);
  const canMap = !!printer.callbackBody && (!writes || hasPlainItems(printer));
  const isSimple = canMap && !failsInTurn && shape.sends.length === 1 && !(writes && headThrows);
  return isSimple ? repliesFirst(printer) : repliesInTurn(printer, canMap);
}

function changeFor(context: Context, candidate: Candidate): Change {
  const { risks, shape } = candidate;
  const comments = context.tree.commentsBetween(...shape.loop.range);
  if (comments.some(({ value }) => /^\s*(redislint-ignore|eslint-disable).*no-command-in-loop/.test(value))) {
    decline('another command of the loop is marked to stay as it is');
  }
  const edit = print(context, candidate);
  const words = (text: string): string => text.replace(/\s+/g, ' ');
  if (comments.some(({ value }) => !words(edit.text).includes(words(value))))
    decline('a comment stands in the part that has to go');
  const description = ["send the loop's commands as one batch", ...risks].join('; ');
  return { safety: risks.length > 0 ? 'unsafe' : 'safe', description, edits: [edit] };
}

export function batchLoop(context: Context): Change {
  const { command, finding } = context;
  const loop = loopAround(command.call) ?? decline('it is not in a loop');
  if (finding.messageId === 'drain') return popAtOnce(context, loop, command);
  const candidate = widest(context, bestFor(context, loop));
  if (!commandsOf(candidate.shape).includes(command))
    decline('it depends on the reply to an earlier command of its pass');
  const change = changes.get(candidate.shape.loop) ?? changeFor(context, candidate);
  changes.set(candidate.shape.loop, change);
  return change;
}

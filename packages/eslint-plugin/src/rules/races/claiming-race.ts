import {
  comesFrom,
  type Expression,
  hasWord,
  mayPrecede,
  type Model,
  nearestTo,
  type Node,
  type Operation,
  PEEKS,
  WORK_QUEUE_WORD,
  workOn,
  returnsAfter,
} from '@redislint/analysis';
import { isCleanUp, namesOf, onSameKey, type Race } from './race.js';

/** Whether the items are returned, queued elsewhere or handed to awaited work, rather than counted or thrown away. */
function areWorkedOn(model: Model, read: Operation, write: Operation): boolean {
  const isItem = (value: Expression | Node): boolean => comesFrom(model.project, value, read, 'computed');
  const isMoved = nearestTo(write, model.siblingsOf(write)).some(
    ({ name, args }) => /push|xadd|publish/.test(name) && args.some(isItem),
  );
  return isMoved || workOn(model, read).length > 0 || returnsAfter(write).some(isItem);
}

/** The race between workers that each look at a queue's next items and then remove them. */
export function claimingRace(model: Model, write: Operation): Race | undefined {
  const peek = PEEKS[write.name];
  if (!peek || isCleanUp(write) || !hasWord(namesOf(write).ofKey, WORK_QUEUE_WORD)) return undefined;
  const read = onSameKey(model, write).findLast((each) => peek.test(each.name) && mayPrecede(each, write));
  if (!read) return undefined;
  const removesItems =
    write.name === 'zremrangebyscore' || write.args.some((each) => comesFrom(model.project, each, read));
  return removesItems && areWorkedOn(model, read, write) ? { kind: 'claimedTwice', read } : undefined;
}

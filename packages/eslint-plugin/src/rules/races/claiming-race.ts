import { firstIndex, hasWord, lastName, type Node } from '@redislint/analysis';
import type { Model } from '../../model/model.js';
import { neighboursOf, neighboursOnKey } from '../../model/neighbours.js';
import { comesFrom } from '../../model/origins.js';
import type { Command } from '../../model/types.js';
import { isCleanUp, namesOf, type Race, resultsAfter } from './race.js';

/** The reads that look at a queue's next items, by the command that then removes them. */
const PEEKS: Record<string, RegExp | undefined> = {
  zrem: /^z(rev)?range(byscore)?$/,
  zremrangebyscore: /^zrange(byscore)?$/,
  srem: /^srandmember$/,
  lrem: /^lindex$/,
};
const QUEUE_WORD =
  /^(\w*queues?|jobs?|tasks?|delayed|scheduled?|due|retry|retries|reminders?|timers?|outbox|waiting|pool)$/;

/** The work on an item comes within this many `await`s of its read. */
const NEAREST = 16;

/** Whether the items are returned, queued elsewhere or handed to awaited work, rather than counted or thrown away. */
function areWorkedOn(model: Model, read: Command, write: Command): boolean {
  const isItem = (node: Node): boolean => comesFrom(model, node, read, 'computed');
  const awaits = model.tree.all('AwaitExpression');
  const next = firstIndex(awaits, ({ range }) => range[0] > read.call.range[1]);
  const isHandedOn = awaits.slice(next, next + NEAREST).some(({ argument: call }) => {
    const isWork = call.type === 'CallExpression' && !model.commandAt(call) && lastName(call) !== 'exec';
    return isWork && call.arguments.some(isItem);
  });
  const isMoved = neighboursOf(model, write).some(
    ({ name, args }) => /push|xadd|publish/.test(name) && args.some(isItem),
  );
  return isHandedOn || isMoved || resultsAfter(model, write).some(isItem);
}

/** The race between workers that each look at a queue's next items and then remove them. */
export function claimingRace(model: Model, write: Command): Race | undefined {
  const peek = PEEKS[write.name];
  if (!peek || isCleanUp(write) || !hasWord(namesOf(write).ofKey, QUEUE_WORD)) return undefined;
  const read = neighboursOnKey(model, write).findLast(({ name, node, batch }) => {
    return peek.test(name) && node.range[0] < write.node.range[0] && (!batch || batch !== write.batch);
  });
  if (!read) return undefined;
  const removesItems = write.name === 'zremrangebyscore' || write.args.some((each) => comesFrom(model, each, read));
  return removesItems && areWorkedOn(model, read, write) ? { kind: 'claimedTwice', read } : undefined;
}

import {
  CLAIMS,
  hasLiteralText,
  isWatched,
  lockHeldAt,
  mayPrecede,
  type Model,
  type Node,
  type Operation,
  optionOf,
  readsOf,
  replyReads,
  sameKey,
  TELLS_WINNER,
} from '@redislint/analysis';
import { defineRule } from '../rule.js';
import { useGetDel, useSetNx } from './atomic-fixes.js';
import { claimingRace } from './claiming-race.js';
import type { Race } from './race.js';
import { unspentProof } from './replay.js';
import { erasingRace, rereadingRace } from './stale-reply.js';
import { takingRace } from './taking-race.js';
import { updateRace } from './update-race.js';

const RACES = [updateRace, erasingRace, takingRace, claimingRace, rereadingRace];

/** Whether the server itself settles the race: the two are atomic, the write has a condition, or its reply says who won. */
function isSettledByServer(write: Operation, { kind, read }: Race): boolean {
  const { name, condition, returnsOld } = write;
  if ((read.batch && read.batch === write.batch) || returnsOld) return true;
  if (condition === 'NX' || condition === 'IF' || (condition === 'unknown' && kind !== 'lostUpdate')) return true;
  if (name === 'zadd' && optionOf(write, /^(NX|GT|LT|CONDITION|COMPARISON)$/)) return true;
  const counts = /incr|decr/.test(name);
  // What a wrapper makes of the reply settles nothing unless its caller looks.
  const reads = (counts || TELLS_WINNER.test(name)) && readsOf(write.call).length > 0 ? replyReads(write) : [];
  return reads.some(({ parent }) => {
    // A counter that is only compared with 1 is being given its TTL, not held to its limit.
    if (parent?.type === 'BinaryExpression') return (counts ? /^[<>]/ : /^[<>=!]/).test(parent.operator);
    return !counts && /^(UnaryExpression|IfStatement|ConditionalExpression)$/.test(parent?.type ?? '');
  });
}

/** Whether a call is a wrapper that both reads and makes the key, as a cache does. What it gives is no plain reply. */
function keepsKeyItself(model: Model, { call, key }: Operation): boolean {
  const sent = model.operationsAt(call).filter((each) => !each.script && sameKey(each.key, key));
  return sent.some(({ traits }) => traits.creates) && sent.some(({ traits }) => !traits.writes);
}

function raceOf(model: Model, write: Operation): Race | undefined {
  if (!write.key || write.inScript || keepsKeyItself(model, write)) return undefined;
  const race = RACES.reduce<Race | undefined>((found, find) => found ?? find(model, write), undefined);
  if (!race || race.read.call === write.call || keepsKeyItself(model, race.read)) return undefined;
  const isSafe = isSettledByServer(write, race) || isWatched(model, write) || lockHeldAt(model.project, write);
  return isSafe ? undefined : race;
}

export default defineRule({
  name: 'no-check-then-act',
  description: 'Disallow a read that decides or feeds a write to the same key',
  severity: 'warn',
  preset: 'recommended',
  fixes: ['unsafe'],
  yieldsTo: ['require-lock-owner'],
  messages: {
    lostUpdate:
      'Another caller can change `{{key}}` after the {{read}}, and this {{write}} then overwrites that change. Let the server change the value (INCR, a hash field, a script), or WATCH the key.',
    overLimit:
      'Callers that arrive together all pass the check on {{read}} before any of them sends this {{write}}, so the limit is exceeded. Write first and judge the reply, or do both in one script.',
    staleCheck:
      'Another caller can change `{{key}}` after the {{read}}, so this {{write}} acts on a comparison that no longer holds. Compare and write in one script.',
    bothAbsent:
      'Two callers can both find `{{key}}` missing with {{read}}, and both go ahead. Claim it in one step ({{claim}}) and act on the reply.',
    takenTwice:
      'Two callers can both pass the {{read}} of `{{key}}` before either deletes it, so it is used twice. Go on only if this {{write}} returns 1{{orGetDel}}.',
    claimedTwice:
      'Two workers can get the same items of `{{key}}` from {{read}} before either removes them, and both do the work. Work only on an item whose removal returns 1, or read and remove in one script.',
    lostItems:
      'What is added to `{{key}}` between the {{read}} and this {{write}} is deleted unread. Send both in one MULTI, or remove only what was read.',
    erasedCount:
      'Another caller can add to `{{key}}` after the {{read}} gives 0, and this {{write}} then erases that too. Leave the key, or test and delete in one script.',
    readTwice:
      'Another caller can write `{{key}}` after the {{read}} finds nothing, and this {{write}} then says that it was there. Tell a miss from a stored null by the reply of one {{read}}.',
    neverSpent:
      'Nothing deletes `{{key}}` once this {{read}} has accepted it, so it can be used again until it expires. Take it with GETDEL.',
  },
  /** Related: the read. For a proof that is never spent, its write. */
  *check(model, config) {
    const reportedFor = new Map<Operation | Node, Operation>();
    for (const write of model.operations) {
      const issue = unspentProof(model, write);
      if (issue)
        yield { subject: write, messageId: 'neverSpent', data: { key: write.key, read: 'GET' }, related: [issue] };
      const race = raceOf(model, write);
      if (!race) continue;
      const { kind, read, guard } = race;
      // One read or one check is one cause, however many writes follow it.
      const causes = guard ? [read, guard] : [read];
      const earlier = causes.flatMap((cause) => reportedFor.get(cause) ?? []);
      if (earlier.some((each) => each.host === write.host && mayPrecede(each, write))) continue;
      for (const cause of causes) reportedFor.set(cause, write);
      const pattern = write.key?.pattern ?? '';
      const fixer = kind === 'takenTwice' ? useGetDel : kind === 'bothAbsent' ? useSetNx : undefined;
      yield {
        subject: write,
        messageId: kind,
        data: {
          key: read.key,
          read: read.name.toUpperCase(),
          write: write.name.toUpperCase(),
          orGetDel: read.name === 'get' ? ', or take it with GETDEL' : '',
          claim: CLAIMS[write.name] ?? 'SET with NX',
        },
        related: [read],
        // All who rewrite one record, or claim one flag, need the same cure.
        cause: /^(lostUpdate|bothAbsent)$/.test(kind) && hasLiteralText(pattern) ? `${kind} ${pattern}` : undefined,
        fix: fixer?.(model, { read, write, guard }, config),
      };
    }
  },
});

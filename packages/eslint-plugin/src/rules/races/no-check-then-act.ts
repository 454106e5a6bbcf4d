import { mayPrecede, type Node, usesOf } from '@redislint/analysis';
import { isWatched, lockHeldAt } from '../../model/exclusion.js';
import type { Model } from '../../model/model.js';
import { isScript } from '../../model/script-files.js';
import { optionOf } from '../../model/spelling.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';
import { useGetDel, useSetNx } from './atomic-fixes.js';
import { claimingRace } from './claiming-race.js';
import type { Race } from './race.js';
import { takingRace } from './taking-race.js';
import { updateRace } from './update-race.js';

const CLAIMS: Record<string, string | undefined> = {
  sadd: 'SADD',
  zadd: 'ZADD with NX',
  hset: 'HSETNX',
  hmset: 'HSETNX',
};

/** Whether the server itself settles the race: the write has a condition, or its reply says who won. */
function isSettledByServer(model: Model, write: Command, { kind }: Race): boolean {
  const { name, call, condition, returnsOld } = write;
  if (condition === 'NX' || (condition === 'unknown' && kind !== 'lostUpdate') || returnsOld) return true;
  if (name === 'zadd' && optionOf(model, write, /^(NX|GT|LT|CONDITION|COMPARISON)$/)) return true;
  const counts = /incr|decr/.test(name);
  return (
    (counts || /^(del|unlink|hdel|[slz]rem|sadd|getset)$/.test(name)) &&
    usesOf(model.tree, call).some(({ parent }) => {
      // A counter that is only compared with 1 is being given its TTL, not held to its limit.
      if (parent?.type === 'BinaryExpression') return (counts ? /^[<>]/ : /^[<>=!]/).test(parent.operator);
      return !counts && /^(UnaryExpression|IfStatement|ConditionalExpression)$/.test(parent?.type ?? '');
    })
  );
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
  },
  /** Related: the read. */
  *check(model) {
    if (isScript(model.tree)) return;
    const reportedFor = new Map<Command | Node, Command>();
    for (const write of model.commands) {
      const race = write.key && (updateRace(model, write) ?? takingRace(model, write) ?? claimingRace(model, write));
      if (!race || isSettledByServer(model, write, race) || isWatched(model, write) || lockHeldAt(model, write.call))
        continue;
      const { kind, read, via, guard } = race;
      // One read or one check is one cause, however many writes follow it.
      const causes = guard ? [read, guard] : [read];
      const earlier = causes.flatMap((cause) => reportedFor.get(cause) ?? []);
      if (earlier.some(({ host, call }) => host === write.host && mayPrecede(call, write.call))) continue;
      for (const cause of causes) reportedFor.set(cause, write);
      const fixer = kind === 'takenTwice' ? useGetDel : kind === 'bothAbsent' ? useSetNx : undefined;
      yield {
        subject: write,
        messageId: kind,
        data: {
          key: read.key?.pattern ?? '*',
          read: read.name.toUpperCase(),
          write: write.name.toUpperCase(),
          orGetDel: read.name === 'get' ? ', or take it with GETDEL' : '',
          claim: CLAIMS[write.name] ?? 'SET with NX',
        },
        related: [read],
        fix: via ? undefined : fixer?.(model, read, write, guard),
      };
    }
  },
});

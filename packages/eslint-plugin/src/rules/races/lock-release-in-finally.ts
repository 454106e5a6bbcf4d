import {
  contains,
  guardsOf,
  isInTryPart,
  isNamedAsLock,
  type Lock,
  locksOf,
  mayPrecede,
  methodCallOn,
  type Model,
  type Node,
  type Operation,
  permitsOf,
} from '@redislint/analysis';
import { defineRule, type Report } from '../rule.js';
import { wrapInFinally } from './finally-fix.js';
import { canThrow, isAboutLock, leakingStep, rejectingPromise } from './held-work.js';
import { isHeldForEver, pollOfUncleared, releaseOnFinish, unreleasedTwin } from './missing-releases.js';

type MessageId = 'skipped' | 'returned' | 'twice' | 'onFinish' | 'oneBranch' | 'never' | 'renewed';

/** A lock that is given back only in some outcomes is meant to stay in the others. */
function lastRelease(model: Model, lock: Lock): Operation | undefined {
  const { acquire } = lock;
  return lock.releases.findLast(({ call, host, via }) => {
    if (host !== acquire.host || via[0].tree !== model.tree || call === acquire.call || isInTryPart(call, 'handler'))
      return false;
    return guardsOf(call).every((test) => {
      return !contains(test.parent, call) || contains(test.parent, acquire.call) || isAboutLock(model, lock, test);
    });
  });
}

/** A release that comes before another one which nothing can skip, where the library rejects the second. */
function earlierRelease({ releases }: Lock, last: Operation): Operation | undefined {
  const { call, library } = last;
  if (!library?.method.throwsIfFree || methodCallOn(call) || call.parent.type === 'ChainExpression') return undefined;
  if (guardsOf(call).some((test) => contains(test.parent, call) && isInTryPart(test, 'finalizer'))) return undefined;
  return releases.find((each) => each.host === last.host && each.call !== call && mayPrecede(each, last));
}

function reportOn(model: Model, lock: Lock): Report<MessageId> | undefined {
  const lineOf = ({ range }: Node): { line: number } => ({ line: model.tree.lines.at(range[0]).line });
  if (isHeldForEver(model, lock)) return { subject: lock.acquire, messageId: 'renewed' };
  const onFinish = releaseOnFinish(model, lock);
  if (onFinish) return { subject: onFinish, messageId: 'onFinish', related: [lock.acquire] };
  const branch = unreleasedTwin(model, lock);
  if (branch)
    return {
      subject: branch.twin.callee,
      messageId: 'oneBranch',
      data: lineOf(branch.release.call),
      related: [branch.release],
    };
  const release = lastRelease(model, lock);
  if (!release) return undefined;
  const subject = release.inScript ?? release;
  const step =
    leakingStep(model, lock, subject, (each) => canThrow(model, lock, each)) ?? rejectingPromise(model, lock, subject);
  if (step)
    return {
      subject,
      messageId: 'skipped',
      data: lineOf(step),
      related: [step],
      fix: wrapInFinally(model, lock, subject, step),
    };
  const earlier = earlierRelease(lock, subject);
  if (earlier) return { subject, messageId: 'twice', data: lineOf(earlier.call), related: [earlier] };
  const exit =
    isNamedAsLock(lock.acquire) && leakingStep(model, lock, subject, ({ type }) => type === 'ReturnStatement');
  return exit ? { subject, messageId: 'returned', data: lineOf(exit), related: [exit] } : undefined;
}

export default defineRule<MessageId>({
  name: 'lock-release-in-finally',
  description: 'Require a lock to be released once, however the work under it ends',
  severity: 'warn',
  preset: 'recommended',
  fixes: ['unsafe'],
  messages: {
    skipped:
      'An exception on line {{line}} skips this release, and everyone else waits until the lock expires. Release it in a `finally` that covers all the work.',
    returned:
      'The `return` on line {{line}} skips this release, and everyone else waits until the lock expires. Release it in a `finally` that covers all the work.',
    twice:
      'The lock is already released on line {{line}}, so this second release throws. Release it only once, in the `finally`.',
    onFinish:
      'A response emits no `finish` when its client goes away first, so an aborted request never gives this back. Release it on `close`, which always comes.',
    oneBranch:
      'The other branch gives the lock back after this same work, on line {{line}}, and this one never does. Release it in one `finally` around both.',
    renewed:
      'Nothing releases this lock, and it renews itself for as long as the process lives, so nobody gets it again. Release it in a `finally`.',
    never:
      'Other callers poll `{{key}}` until it is gone, and nothing deletes it after this work, so they wait for its whole TTL. Delete it in a `finally`.',
  },
  /** Related: the step that skips the release, or the command that explains the finding. */
  *check(model) {
    for (const lock of [...locksOf(model), ...permitsOf(model)]) {
      const report = reportOn(model, lock);
      if (report) yield report;
    }
    for (const write of model.operations) {
      const poll = pollOfUncleared(model, write);
      if (poll)
        yield { subject: write, messageId: 'never', data: { key: write.key }, related: poll === write ? [] : [poll] };
    }
  },
});

import {
  acquiresOf,
  ancestors,
  contains,
  groupBy,
  guardsAlong,
  guardsOf,
  hasWord,
  isInTryPart,
  isLua,
  lastName,
  looksLikeAcquire,
  mayPrecede,
  memoize,
  type Model,
  nearbyOn,
  nearestTo,
  type Node,
  type Operation,
  RELEASE_WORD,
  runsWhenFound,
  sameKey,
} from '@redislint/analysis';
import { defineRule } from '../rule.js';
import { faultyAcquire } from './faulty-acquires.js';

const unseenAcquiresIn = memoize((model: Model) => {
  const calls = model.tree.all('CallExpression').filter((call) => looksLikeAcquire(call));
  const given = calls.flatMap((call) => (model.operationsAt(call).length > 0 ? [] : model.at(call).args));
  return groupBy(given, (argument) => argument.text().id);
});

/** The call of a helper that is out of sight, such as `acquireLock(key)`, whose key a `finally` deletes. */
function unseenAcquire(model: Model, { call, key }: Operation): Node | undefined {
  const given = key && isInTryPart(call, 'finalizer') ? unseenAcquiresIn(model).get(key.id) : undefined;
  return given?.map(({ node }) => node.parent).find((each) => each && mayPrecede(each, call));
}

/** Whether a caller that was refused the lock leaves through the `finally` that deletes it. */
function runsUnheld({ project, tree }: Model, acquire: Operation, { call }: Operation): boolean {
  const around = ancestors(call).find((node) => node.type === 'TryStatement' && contains(node.finalizer, call));
  if (around?.type !== 'TryStatement' || guardsOf(call).some((test) => contains(around, test))) return false;
  const exits = [...tree.all('ReturnStatement', around.block), ...tree.all('ThrowStatement', around.block)];
  return contains(around.block, acquire.call) && exits.some((exit) => runsWhenFound(project, exit, acquire) === false);
}

export default defineRule({
  name: 'require-lock-owner',
  description: 'Require a lock to have one holder, and to be released only by it',
  severity: 'error',
  preset: 'recommended',
  messages: {
    unchecked:
      "This deletes the lock whoever holds it. {{culprit}} frees the next holder's lock, and two run at once. Store a unique token, and compare and delete in one script.",
    checkedApart:
      "The lock can expire and change hands between the GET and this DEL, which then frees another holder's lock. Compare and delete in one script.",
    noNx: 'Without NX this {{write}} always succeeds, so every caller gets the lock `{{key}}`. Take it with SET NX, and go on only if that answers OK.',
    replyIgnored:
      'Nothing asks whether the lock `{{key}}` was taken, so a second caller does the work too and then deletes the lock. Go on only if the SET answers OK.',
    sharedToken:
      "Every holder stores the same value in `{{key}}`, so the release's comparison also passes for another holder's lock. Store a token that is unique to each acquisition.",
  },
  /** Related, for a release: what takes the lock, then the GET of its owner if there is one. For the others: a release. */
  *check(model) {
    for (const each of model.operations) {
      const { key, name, batch, inner, call, inScript } = each;
      const fault = faultyAcquire(model, each);
      if (fault) yield { subject: each, ...fault, data: { key, write: name.toUpperCase() }, cause: each.sent.node };
      if (!each.traits.deletes || each.condition === 'IF') continue;
      if (inScript && guardsAlong(each).some(({ test }) => isLua(test.tree))) continue;
      const [taken] = acquiresOf(model.project, each);
      const acquire = taken ?? unseenAcquire(model, each);
      if (!acquire || taken?.call === call) continue;
      // In a batch, each key's owner was read in an earlier batch, under another variable.
      const near = batch
        ? nearestTo(each, model.siblingsOf(each))
        : each.keys.flatMap((one) => nearbyOn(model, each, one));
      const before = near.filter((other) => other.key?.pattern === key?.pattern && mayPrecede(other, each));
      // WATCH makes a DEL inside MULTI fail when the lock has changed hands.
      if (batch && before.some((other) => other.name === 'watch')) continue;
      const read = before.findLast((other) => other.name === 'get' && (other.batch || sameKey(other.key, key)));
      const isUnheld = taken && runsUnheld(model, taken, each);
      yield {
        subject: each,
        messageId: read ? 'checkedApart' : 'unchecked',
        data: { culprit: isUnheld ? 'Even a caller that was refused it' : 'A holder that outlives the TTL' },
        related: read ? [acquire, read] : [acquire],
        // A helper that is there to release locks is mended once.
        cause: inner && hasWord([lastName(call)], RELEASE_WORD) ? each.sent.node : undefined,
      };
    }
  },
});

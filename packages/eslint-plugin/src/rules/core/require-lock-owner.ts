import { functionCalled, hasWord, isInTryPart, lastName, mayPrecede, type Node } from '@redislint/analysis';
import { sameKey } from '../../model/keys.js';
import { hasLockWord, locksOf, takesWithNx } from '../../model/locks.js';
import type { Model } from '../../model/model.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

/** The call to a helper such as `acquireLock(key)` whose lock a `finally` gives back with a DEL. */
function acquiringHelper(model: Model, release: Command): Node | undefined {
  const { tree, values } = model;
  if (!release.traits.deletes || !isInTryPart(release.call, 'finalizer')) return undefined;
  return tree.all('CallExpression', release.host).find((call) => {
    const name = lastName(call);
    const helper = functionCalled(tree, call);
    const acquires =
      (!!helper && model.commandsIn(helper).some((command) => takesWithNx(model, command))) ||
      (hasLockWord(name) && hasWord([name], /^(acquire|get|try|take|obtain)$/));
    return (
      acquires &&
      mayPrecede(call, release.call) &&
      call.arguments.some((each) => sameKey(values.text(each), release.key))
    );
  });
}

export default defineRule({
  name: 'require-lock-owner',
  description: 'Require a lock to be released only by its holder',
  severity: 'error',
  preset: 'recommended',
  messages: {
    unchecked:
      "This deletes the lock whoever holds it. A holder that outlives the TTL frees the next holder's lock, and two run at once. Store a unique token, and compare and delete in one script.",
    checkedApart:
      "The lock can expire and change hands between the GET and this DEL, which then frees another holder's lock. Compare and delete in one script.",
  },
  /** Related: the command or helper call that takes the lock, then the GET of its owner if there is one. */
  *check(model) {
    const acquiredBy = new Map<Command, Command | Node>();
    for (const { acquire, releases } of locksOf(model)) {
      for (const release of releases) {
        if (!acquiredBy.has(release) || acquire.host === release.host) acquiredBy.set(release, acquire);
      }
    }
    for (const release of model.commands) {
      const acquire = release.traits.deletes && (acquiredBy.get(release) ?? acquiringHelper(model, release));
      if (!acquire) continue;
      // In a batch, each key's owner was read in an earlier batch, under another variable.
      const onKey = release.batch
        ? model.siblingsOf(release)
        : release.keys.flatMap((key) => model.siblingsOn(release, key));
      const before = onKey.filter(
        ({ key, call }) => key?.pattern === release.key?.pattern && mayPrecede(call, release.call),
      );
      // WATCH makes a DEL inside MULTI fail when the lock has changed hands.
      if (release.batch && before.some(({ name }) => name === 'watch')) continue;
      const read = before.findLast(({ name }) => name === 'get');
      const isChecked = read && (read.batch || sameKey(read.key, release.key));
      yield {
        subject: release,
        messageId: isChecked ? 'checkedApart' : 'unchecked',
        related: isChecked ? [acquire, read] : [acquire],
      };
    }
  },
});

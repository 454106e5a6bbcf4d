import {
  BUSY_WORD,
  hasLockWord,
  buildsNx,
  hasWord,
  lifeOf,
  lockTakenBy,
  nearbyOn,
  type Operation,
} from '@redislint/analysis';
import { policyOf } from '../../config/policy.js';
import { defineRule } from '../rule.js';

/** An NX write whose key alone shows that it is a lock, whatever the project then does with it. */
function isLockByName({ name, condition, key, value }: Operation): boolean {
  const isNx = name === 'hsetnx' || (/^set(nx)?$/.test(name) && condition === 'NX');
  // A counter or flag that starts at 0 is a default, whatever its name.
  if (!isNx || /^(0|false)$/.test(String(value?.constant()))) return false;
  return hasLockWord(key?.pattern) || hasWord([key?.pattern], BUSY_WORD);
}

export default defineRule({
  name: 'require-lock-ttl',
  description: 'Require a lock to be taken with an expiry',
  severity: 'error',
  preset: 'recommended',
  yieldsTo: ['valid-set-options', 'atomic-expire'],
  messages: {
    noExpiry:
      'The lock `{{key}}` has no expiry. If its holder crashes or loses the connection, nobody can take it again. Give the same SET a TTL that outlasts the work.',
  },
  *check(model, config) {
    for (const acquire of model.operations) {
      const { key, expiry } = acquire;
      if (!key || expiry.kind !== 'none' || !(isLockByName(acquire) || lockTakenBy(model.project, acquire))) continue;
      if (buildsNx(acquire)) continue;
      // An EXPIRE that is sent apart is atomic-expire's to report, and a branch with a TTL leaves the choice to the caller.
      if (nearbyOn(model, acquire, key).some((other) => other.expiry.kind !== 'none')) continue;
      // A lock whose value is its deadline is taken over with GETSET once that has passed.
      const isTakenOver = lifeOf(model.project, key).writes.some(({ name }) => name === 'getset');
      if (isTakenOver || policyOf(config, acquire, key)?.ttl === 'never') continue;
      yield { subject: acquire, messageId: 'noExpiry', data: { key } };
    }
  },
});

import { sameKey } from '../../model/keys.js';
import { locksOf } from '../../model/locks.js';
import type { Model } from '../../model/model.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../rule.js';

const SCRIPT_EXPIRES = /['"](ex|px|exat|pxat|p?expire(at)?|p?setex)['"]/i;
/** Options that a script takes from its arguments may hold a TTL. */
const SCRIPT_SPREADS = /unpack|['"]nx['"]\s*,\s*ARGV/i;

function lacksTtl(model: Model, acquire: Command): boolean {
  const { key, script, expiry } = acquire;
  if (script) {
    const lua = script.source?.literal;
    return !!lua && !SCRIPT_EXPIRES.test(lua) && !SCRIPT_SPREADS.test(lua);
  }
  if (!key || expiry.kind !== 'none') return false;
  // An EXPIRE that is sent apart is atomic-expire's to report, and a branch with a TTL leaves the choice to the caller.
  const isExpired = model.siblingsOf(acquire).some((other) => other.expiry.kind !== 'none' && sameKey(other.key, key));
  // A lock whose value is its deadline is taken over with GETSET once that has passed.
  return !isExpired && !model.commandsOn(key).some(({ name }) => name === 'getset');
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
  *check(model) {
    for (const { acquire } of locksOf(model)) {
      if (model.policyOf(acquire)?.ttl === 'never' || !lacksTtl(model, acquire)) continue;
      yield { subject: acquire, messageId: 'noExpiry', data: { key: acquire.key?.pattern ?? '*' } };
    }
  },
});

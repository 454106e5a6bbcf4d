import { hasWord } from '@redislint/analysis';
import { hasLockWord, locksOf } from '../../model/locks.js';
import type { Model } from '../../model/model.js';
import { neighboursOnKey } from '../../model/neighbours.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

const SCRIPT_EXPIRES = /['"](ex|px|exat|pxat|p?expire(at)?|p?setex)['"]/i;
/** Options that a script takes from its arguments may hold a TTL. */
const SCRIPT_SPREADS = /unpack|['"]nx['"]\s*,\s*ARGV/i;
const BUSY_WORD = /^(running|busy)$/;

function lacksTtl(model: Model, acquire: Command, takenOver: Set<string | undefined>): boolean {
  const { key, script, expiry } = acquire;
  if (script) {
    const lua = script.source?.literal;
    return !!lua && !SCRIPT_EXPIRES.test(lua) && !SCRIPT_SPREADS.test(lua);
  }
  if (!key || expiry.kind !== 'none') return false;
  // An EXPIRE that is sent apart is atomic-expire's to report, and a branch with a TTL leaves the choice to the caller.
  if (neighboursOnKey(model, acquire).some((other) => other.expiry.kind !== 'none')) return false;
  // A lock whose value is its deadline is taken over with GETSET once that has passed.
  return !takenOver.has(key.pattern);
}

/** An NX write whose key alone shows that it is a lock, whatever the file then does with it. */
function isLockByName({ values }: Model, { name, condition, key, value }: Command): boolean {
  const isNx = name === 'hsetnx' || (/^set(nx)?$/.test(name) && condition === 'NX');
  // A counter or flag that starts at 0 is a default, whatever its name.
  if (!isNx || /^(0|false)$/.test(String(values.constant(value)))) return false;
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
  *check(model) {
    const acquires = new Set([
      ...locksOf(model).map(({ acquire }) => acquire),
      ...model.commands.filter((each) => isLockByName(model, each)),
    ]);
    const takenOver = new Set(model.commands.flatMap(({ name, key }) => (name === 'getset' ? key?.pattern : [])));
    for (const acquire of acquires) {
      if (model.policyOf(acquire)?.ttl === 'never' || !lacksTtl(model, acquire, takenOver)) continue;
      yield { subject: acquire, messageId: 'noExpiry', data: { key: acquire.key?.pattern ?? '*' } };
    }
  },
});

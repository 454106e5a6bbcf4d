import {
  ancestors,
  between,
  contains,
  givesTtl,
  type Key,
  mayPrecede,
  type Model,
  nearbyOn,
  type Operation,
} from '@redislint/analysis';
import { defineRule } from '../rule.js';
import { repliesTestedBy } from './ttl-habits.js';

/** Commands that leave in one tick go out together, and no reply is waited for between them. */
function isSentApart(write: Operation, expire: Operation): boolean {
  // What one call of a wrapper or a script sends is judged inside it.
  if (write.call === expire.call || (write.batch && write.batch === expire.batch)) return false;
  const exec = expire.batch?.execs[0];
  const sent = exec && exec.host === expire.host ? exec.call : expire.call;
  const isChained = ancestors(expire.call, expire.host).some((node) => {
    return node.type === 'CallExpression' && contains(node.callee, write.call) && !contains(node.callee, expire.call);
  });
  return isChained || between(write.call, sent).some(({ type }) => type === 'AwaitExpression');
}

/** An EXPIRE that follows a look at the TTL also mends a key that an earlier crash left without one. */
function repairsTtl(model: Model, onKey: Operation[], key: Key): boolean {
  const readsTtl = ({ name }: Operation): boolean => name === 'ttl' || name === 'pttl';
  return (
    onKey.some(readsTtl) &&
    onKey.some((each) => each.traits.expires && repliesTestedBy(model, each, key).some(readsTtl))
  );
}

export default defineRule({
  name: 'atomic-expire',
  description: 'Require a write and its expiry to reach the server together',
  severity: 'warn',
  preset: 'recommended',
  yieldsTo: ['valid-set-options'],
  messages: {
    separate:
      '{{write}} and {{expire}} are sent separately, so a crash or a lost connection between them leaves `{{key}}` for ever. {{advice}}',
  },
  /** Related: the writes, in source order. */
  *check(model) {
    for (const expire of model.operations) {
      const { key } = expire;
      if (!expire.traits.expires || !givesTtl(expire) || !key) continue;
      const onKey = nearbyOn(model, expire, key);
      // A wrapper that writes the key and gives it a TTL does not finish what its caller began.
      if (onKey.some(({ call, traits }) => call === expire.call && traits.creates)) continue;
      const earlier = onKey.filter((other) => mayPrecede(other, expire));
      const writes = earlier.filter((write) => {
        if (!write.traits.creates || write.expiry.kind !== 'none' || write.condition === 'XX') return false;
        const timesIt = (other: Operation): boolean =>
          mayPrecede(write, other) || (other.traits.creates && !write.traits.overwrites && mayPrecede(other, write));
        return !earlier.some((other) => givesTtl(other) && timesIt(other)) && isSentApart(write, expire);
      });
      const [write] = writes;
      if (!write || repairsTtl(model, onKey, key)) continue;
      const advice = /^set(nx)?$/.test(write.name)
        ? 'Give the TTL to SET itself.'
        : 'Send both in one MULTI or script.';
      const data = { write: write.name.toUpperCase(), expire: expire.name.toUpperCase(), key, advice };
      yield { subject: expire, messageId: 'separate', data, related: writes };
    }
  },
});

import { ancestors, contains, firstIndex, guardsOf, mayPrecede, type Node, withSources } from '@redislint/analysis';
import type { Model } from '../../model/model.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

/** Commands that leave in one tick go out together, and no reply is waited for between them. */
function isSentApart({ tree }: Model, write: Command, expire: Command): boolean {
  if (write.batch && write.batch === expire.batch) return false;
  const sent = expire.batch?.execs[0]?.call ?? expire.call;
  const waits = tree.all('AwaitExpression');
  const next = waits[firstIndex(waits, ({ range }) => range[0] >= write.call.range[1])];
  const around = ancestors(write.call, expire.host).filter((node) => node.type === 'AwaitExpression');
  const isChained = ancestors(expire.call, expire.host).some((node) => {
    return node.type === 'CallExpression' && contains(node.callee, write.call) && !contains(node.callee, expire.call);
  });
  return isChained || [...around, next].some((wait) => wait && wait.range[1] <= sent.range[0]);
}

/** An EXPIRE that follows a look at the TTL also mends a key that an earlier crash left without one. */
function repairsTtl(model: Model, onKey: Command[]): boolean {
  const reads = onKey.filter(({ name }) => name === 'ttl' || name === 'pttl');
  const hasRead = (node: Node): boolean =>
    reads.some(({ call, batch }) => contains(node, batch?.execs[0]?.call ?? call));
  return onKey.some((other) => {
    const tests = other.traits.expires && reads.length > 0 ? guardsOf(other.call) : [];
    return tests.some((test) => withSources(model.tree, test).some(hasRead));
  });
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
    for (const expire of model.commands) {
      const { key } = expire;
      if (!expire.traits.expires || !key) continue;
      const onKey = model.siblingsOn(expire, key);
      const earlier = onKey.filter((other) => mayPrecede(other.call, expire.call));
      const writes = earlier.filter((write) => {
        if (!write.traits.creates || write.expiry.kind !== 'none' || write.condition === 'XX') return false;
        const hasTtlAlready = earlier.some((other) => {
          if (other.expiry.kind === 'none') return false;
          return (
            mayPrecede(write.call, other.call) ||
            (other.traits.creates && !write.traits.overwrites && mayPrecede(other.call, write.call))
          );
        });
        return !hasTtlAlready && isSentApart(model, write, expire);
      });
      const [write] = writes;
      if (!write || repairsTtl(model, onKey)) continue;
      const advice = /^set(nx)?$/.test(write.name)
        ? 'Give the TTL to SET itself.'
        : 'Send both in one MULTI or script.';
      const data = { write: write.name.toUpperCase(), expire: expire.name.toUpperCase(), key: key.pattern, advice };
      yield { subject: expire, messageId: 'separate', data, related: writes };
    }
  },
});

import type { SampledKey } from '../facts.js';
import { byPattern } from '../patterns.js';
import { sizeText } from '../sizes.js';
import { type Check, counted, need, NotChecked } from './check.js';

/** The tables have the rest. */
const MAX_PATTERNS_REPORTED = 10;
const LARGE = { string: 2 ** 20, collection: 10 * 2 ** 20 };

export const KEY_CHECKS: Record<string, Check> = {
  *'keys-without-ttl'({ live }, { role }) {
    if (!live?.sample) return;
    // A queue keeps its keys until it is done with them.
    const shouldExpire = ({ policy, isQueue }: SampledKey): boolean =>
      policy ? policy === 'expires' : !isQueue && role !== 'queue';
    const patterns = byPattern(need(live.sample).filter(shouldExpire)).filter(({ withoutTtl }) => withoutTtl > 0);
    for (const { pattern, keys, withoutTtl } of patterns.slice(0, MAX_PATTERNS_REPORTED)) {
      yield {
        rule: 'require-ttl',
        severity: 'warn',
        messageId: 'neverExpires',
        message: `No TTL on ${withoutTtl.toLocaleString('en')} of ${counted(keys, 'sampled key')} like ${pattern}, so they stay and go stale. Write them with an expiry, or if they are meant to last, give the pattern "ttl": "never" in the configuration.`,
        facts: { key: pattern },
      };
    }
  },

  *'large-keys'({ live }) {
    if (!live?.sample) return;
    const sample = need(live.sample);
    if (sample.some(({ bytes }) => bytes === undefined)) throw new NotChecked('the server refuses MEMORY USAGE');
    const large = sample.filter(({ type, bytes = 0 }) => bytes > (type === 'string' ? LARGE.string : LARGE.collection));
    for (const { pattern, keys, largest = 0 } of byPattern(large).slice(0, MAX_PATTERNS_REPORTED)) {
      yield {
        severity: 'warn',
        messageId: 'large',
        message: `The sample has ${counted(keys, 'large key')} like ${pattern}, of up to ${sizeText(largest)}. Reading or deleting one whole holds up every other client. Split it or trim it.`,
        facts: { key: pattern },
      };
    }
  },
};

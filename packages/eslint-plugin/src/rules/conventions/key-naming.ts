import { hasHiddenPrefix, hasLiteralText, keyPrefixOf, mayHoldStructure, type Text } from '@redislint/analysis';
import { defineRule } from '../rule.js';

/** Two or more parts between colons, none empty or with white space. */
const COLON_SEPARATED = /^[^\s:]+(:[^\s:]+)+$/u;

/** A key fits if it does with any of these in the places that are filled at run time. */
const STAND_INS = ['a', '1', 'abc123', 'A', '123e4567-e89b-42d3-a456-426614174000'];

function fits(format: RegExp, prefix: string, { parts }: Text): boolean {
  return STAND_INS.some((standIn) => {
    const name = parts.map((part) => (typeof part === 'string' ? part : standIn)).join('');
    return format.test(prefix.replaceAll('*', standIn) + name);
  });
}

export default defineRule({
  name: 'key-naming',
  description: 'Enforce one format for key names',
  severity: 'warn',
  preset: 'strict',
  messages: {
    notSeparated:
      '`{{key}}` is not colon-separated, so it can clash with other keys, and SCAN patterns and ACLs cannot group it. Name it like `app:resource:id`.',
    offFormat: '`{{key}}` does not match the configured `keyFormat`, /{{format}}/. Rename it.',
  },
  *check({ operations }, { keyFormat }) {
    const format = keyFormat === undefined ? COLON_SEPARATED : new RegExp(keyFormat, 'u');
    const seen = new Set<string>();
    for (const subject of operations) {
      const { client, keys, name, library, inner } = subject;
      // A library puts its own prefix before a key, and a wrapper may have named the key itself.
      if (library || name.startsWith('sort') || inner?.keys.some(({ pattern }) => pattern === keys[0]?.pattern))
        continue;
      const prefix = keyPrefixOf(client) ?? '';
      const key = keys.find((each) => {
        if (!hasLiteralText(each.pattern) || seen.has(prefix + each.pattern) || fits(format, prefix, each))
          return false;
        return !each.parts.some((_, index) => mayHoldStructure(each.parts, index));
      });
      if (!key || prefix.startsWith('*') || hasHiddenPrefix(client)) continue;
      const pattern = prefix + key.pattern;
      seen.add(pattern);
      const messageId = keyFormat === undefined ? 'notSeparated' : 'offFormat';
      yield { subject, messageId, data: { key: pattern, format: format.source }, cause: pattern };
    }
  },
});

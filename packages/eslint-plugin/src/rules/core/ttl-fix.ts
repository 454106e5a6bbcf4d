import {
  hasLiteralText,
  keyPrefixOf,
  type Operation,
  patternCovers,
  setWithExpiry,
  type Text,
} from '@redislint/analysis';
import type { Config } from '../../config/config.js';
import { policyOf } from '../../config/policy.js';
import type { InlineFix } from '../../finding.js';

/** The TTL that the user gave for a key, with how safe it is to add and a description that names the key. */
export function ttlFor(
  config: Config,
  write: Operation,
  key: Text,
): (Omit<InlineFix, 'edits'> & { seconds: number }) | undefined {
  const { ttl, pattern = '' } = policyOf(config, write, key) ?? {};
  if (typeof ttl !== 'number') return undefined;
  const description = `Give \`${key.pattern}\` a TTL of ${ttl} seconds`;
  const unsafe = (why: string): ReturnType<typeof ttlFor> => ({
    safety: 'unsafe',
    description: `${description}, ${why}`,
    seconds: ttl,
  });
  if (!hasLiteralText(pattern)) return unsafe(`although \`${pattern}\` also matches keys that are meant to last`);
  // `cache:${name}` can be `cache:config`. It is taken not to be `cache:7:config`.
  const lasting = Object.entries(config.keys ?? {}).find(([other, policy]) => {
    return [key.pattern, (keyPrefixOf(write.client) ?? '') + key.pattern].some((own) => {
      return policy.ttl === 'never' && patternCovers(own, other) && own.split(':').length === other.split(':').length;
    });
  });
  if (lasting) return unsafe(`although it can be \`${lasting[0]}\`, which is meant to last`);
  return { safety: 'safe', description, seconds: ttl };
}

/** Adds the key's configured TTL to the SET itself. With no policy there is no fix: a TTL is never made up. */
export function ttlFix(config: Config, write: Operation, key: Text): InlineFix | undefined {
  const ttl = ttlFor(config, write, key);
  const edits = ttl && setWithExpiry(write, 'EX', String(ttl.seconds));
  return edits && { safety: ttl.safety, description: ttl.description, edits };
}

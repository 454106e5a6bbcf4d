import type { Facts, Finding } from '@redislint/eslint-plugin/internal';

/**
 * A finding of `trace` or `audit`. Its `rule` is a rule's name without the `redis/` prefix where `check` has that rule,
 * and otherwise `trace/NAME` or `audit/NAME`. It holds key patterns, never keys, values or credentials.
 */
export interface RuntimeFinding extends Pick<Finding, 'rule' | 'severity' | 'messageId' | 'message'> {
  /** The source or configuration file, or a server's `host:port`. */
  file: string;
  /** Lines and columns start at 1. A server has none. */
  line?: number;
  column?: number;
  facts: Pick<Facts, 'library' | 'command' | 'key'>;
  /** How often it was seen. */
  count?: number;
}

/** The name that users see: `redis/no-keys`, `trace/wrong-type`. */
export function ruleIdOf({ rule }: Pick<RuntimeFinding, 'rule'>): string {
  return rule.includes('/') ? rule : `redis/${rule}`;
}

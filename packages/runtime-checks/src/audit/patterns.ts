import type { Sample } from './facts.js';

/** The sampled keys of one pattern. Sizes are in bytes, and undefined where the server does not tell them. */
export interface PatternSummary {
  pattern: string;
  types: string[];
  keys: number;
  withoutTtl: number;
  bytes?: number;
  largest?: number;
}

/** The patterns that take the most memory come first. */
export function byPattern(sample: Sample): PatternSummary[] {
  const summaries = new Map<string, PatternSummary>();
  for (const { pattern, type, expires, bytes } of sample) {
    const summary = summaries.get(pattern) ?? { pattern, types: [], keys: 0, withoutTtl: 0 };
    summaries.set(pattern, summary);
    summary.keys++;
    if (!expires) summary.withoutTtl++;
    if (!summary.types.includes(type)) summary.types = [...summary.types, type].sort();
    if (bytes === undefined) continue;
    summary.bytes = (summary.bytes ?? 0) + bytes;
    summary.largest = Math.max(summary.largest ?? 0, bytes);
  }
  return [...summaries.values()].sort(
    (a, b) => (b.bytes ?? 0) - (a.bytes ?? 0) || b.keys - a.keys || a.pattern.localeCompare(b.pattern),
  );
}

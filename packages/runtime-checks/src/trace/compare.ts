import { hasLiteralText, mostSpecific } from '@redislint/analysis';
import type { RuntimeFinding } from '../finding.js';
import type { Trace } from './analysis/analysis.js';
import type { Counts, PatternSummary } from './analysis/summary.js';

/** A way in which the keys that two runs wrote differ. `before` and `after` are for people. */
export interface KeyDifference {
  pattern: string;
  aspect: 'written' | 'type' | 'ttl';
  before: string;
  after: string;
}

export interface Comparison {
  gone: RuntimeFinding[];
  added: RuntimeFinding[];
  totals: { before: Counts; after: Counts };
  /** The patterns whose round trips or connections changed. */
  traffic: { pattern: string; before: Counts; after: Counts }[];
  keys: KeyDifference[];
}

const NONE: Counts = { commands: 0, roundTrips: 0, connections: 0 };
const UNITS = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };
/** TTLs with jitter, or up to a fixed time, are never quite the same twice. */
const TTL_TOLERANCE = 1.1;

export function durationText(milliseconds: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, each]) => milliseconds >= each) ?? ['ms', 1];
  return `${Number((milliseconds / size).toFixed(1))}${unit}`;
}

/** `10m`, `5m to 10m`, `none`, `10m or none`. Empty for keys that were not written, or only by a script. */
export function ttlText({ ttl, lasting, types }: PatternSummary): string {
  if (!ttl) return types.length > 0 ? 'none' : '';
  return [...new Set(ttl.map(durationText))].join(' to ') + (lasting ? ' or none' : '');
}

export function isClose(a: number, b: number, tolerance = TTL_TOLERANCE): boolean {
  return Math.max(a, b) <= Math.min(a, b) * tolerance;
}

function sameTtl(before: PatternSummary, after: PatternSummary, tolerance?: number): boolean {
  if (!before.ttl || !after.ttl) return before.ttl === after.ttl;
  const close = (a: number, b: number): boolean => isClose(a, b, tolerance);
  return before.lasting === after.lasting && close(before.ttl[0], after.ttl[0]) && close(before.ttl[1], after.ttl[1]);
}

export function keyDifferences(
  pattern: string,
  before?: PatternSummary,
  after?: PatternSummary,
  ttlTolerance?: number,
): KeyDifference[] {
  if (!before?.written || !after?.written) {
    const [was = 'no', is = 'no'] = [before, after].map((row) => (row?.written ? 'yes' : 'no'));
    return was === is ? [] : [{ pattern, aspect: 'written', before: was, after: is }];
  }
  const text = (shown: string): string => shown || 'hidden by a script';
  const [was, is] = [text(before.types.join(', ')), text(after.types.join(', '))];
  const differences: KeyDifference[] = was === is ? [] : [{ pattern, aspect: 'type', before: was, after: is }];
  if (sameTtl(before, after, ttlTolerance)) return differences;
  return [...differences, { pattern, aspect: 'ttl', before: text(ttlText(before)), after: text(ttlText(after)) }];
}

/** A rewrite moves lines, so findings pair up by rule, file and key: first those that kept their line. */
function unmatched(findings: RuntimeFinding[], others: RuntimeFinding[]): RuntimeFinding[] {
  const free = new Set(others);
  const isLeft = (sameLine: boolean) => (finding: RuntimeFinding) => {
    const { rule, file, line, facts } = finding;
    const twin = [...free].find(
      (other) =>
        other.rule === rule &&
        other.file === file &&
        other.facts.key === facts.key &&
        (!sameLine || other.line === line),
    );
    return !twin || !free.delete(twin);
  };
  return findings.filter(isLeft(true)).filter(isLeft(false));
}

function merged(a: PatternSummary, b: PatternSummary): PatternSummary {
  const ttls = [...(a.ttl ?? []), ...(b.ttl ?? [])];
  return {
    pattern: b.pattern,
    commands: a.commands + b.commands,
    roundTrips: a.roundTrips + b.roundTrips,
    connections: Math.max(a.connections, b.connections),
    written: a.written || b.written,
    types: [...new Set([...a.types, ...b.types])].sort(),
    ttl: ttls.length > 0 ? [Math.min(...ttls), Math.max(...ttls)] : undefined,
    lasting: a.lasting || b.lasting,
  };
}

/** A pattern that was guessed from the key alone may show more of it than the later run's does. */
function inPatternsOf(later: Trace, trace: Trace): Trace {
  const current = later.patterns.map(({ pattern }) => pattern).filter(hasLiteralText);
  const widened = (pattern: string): string => mostSpecific(current, [pattern]) ?? pattern;
  const rows = new Map<string, PatternSummary>();
  for (const old of trace.patterns) {
    const row = { ...old, pattern: widened(old.pattern) };
    const twin = rows.get(row.pattern);
    rows.set(row.pattern, twin ? merged(twin, row) : row);
  }
  const findings = trace.findings.map((finding) => {
    const { facts, message } = finding;
    if (facts.key === undefined) return finding;
    const widenedMessage = trace.patterns.reduce(
      (text, { pattern }) => text.replaceAll(` ${pattern}`, () => ` ${widened(pattern)}`),
      message,
    );
    return { ...finding, message: widenedMessage, facts: { ...facts, key: widened(facts.key) } };
  });
  return { ...trace, findings, patterns: [...rows.values()] };
}

export function compareTraces(saved: Trace, after: Trace): Comparison {
  const before = saved.patternsFromSource ? saved : inPatternsOf(after, saved);
  const byPattern = ({ patterns }: Trace): Map<string, PatternSummary> =>
    new Map(patterns.map((row) => [row.pattern, row]));
  const [was, is] = [byPattern(before), byPattern(after)];
  const patterns = [...new Set([...was.keys(), ...is.keys()])];
  const countsOf = ({ commands, roundTrips, connections } = NONE): Counts => ({ commands, roundTrips, connections });
  return {
    gone: unmatched(before.findings, after.findings),
    added: unmatched(after.findings, before.findings),
    totals: { before: before.totals, after: after.totals },
    traffic: patterns
      .map((pattern) => ({ pattern, before: countsOf(was.get(pattern)), after: countsOf(is.get(pattern)) }))
      .filter(
        (row) => row.before.roundTrips !== row.after.roundTrips || row.before.connections !== row.after.connections,
      ),
    keys: patterns.flatMap((pattern) => keyDifferences(pattern, was.get(pattern), is.get(pattern))),
  };
}

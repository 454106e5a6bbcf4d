import { styleText } from 'node:util';
import {
  type Comparison,
  type Counts,
  ruleIdOf,
  type RuntimeFinding,
  type Trace,
  ttlText,
} from '@redislint/runtime-checks';
import { counted, findingJson, findingsText, placeOf, reportJson, tableText, verdictText } from './runtime-report.js';

const PATTERNS_SHOWN = 20;
const ASPECTS = { written: 'Written', type: 'Type', ttl: 'TTL' };

function summaryText({ patterns, totals }: Trace): string {
  const rows = patterns
    .slice(0, PATTERNS_SHOWN)
    .map((row) => [row.pattern, row.commands, row.roundTrips, row.connections, row.types.join(', '), ttlText(row)]);
  const table =
    rows.length > 0 ? tableText(['Keys', 'Commands', 'Round trips', 'Connections', 'Written as', 'TTL'], rows) : '';
  const more = patterns.length - rows.length;
  const rest = more > 0 ? `and ${counted(more, 'more pattern')}, which --format json lists\n` : '';
  const { commands, roundTrips, connections } = totals;
  const sums = `${counted(commands, 'command')} in ${counted(roundTrips, 'round trip')} on ${counted(connections, 'connection')}.`;
  return `${table}${rest}${sums}\n`;
}

function comparisonText({ gone, added, totals, traffic, keys }: Comparison): string {
  const change = (label: string) => (finding: RuntimeFinding) => [label, ruleIdOf(finding), placeOf(finding)];
  const hazards = [...gone.map(change('Gone')), ...added.map(change('New'))];
  const trafficRow = (name: string, { before, after }: { before: Counts; after: Counts }): string[] => [
    name,
    ...(['commands', 'roundTrips', 'connections'] as const).map(
      (count) => `${before[count].toLocaleString('en')} → ${after[count].toLocaleString('en')}`,
    ),
  ];
  const trafficRows = [
    ...traffic.slice(0, PATTERNS_SHOWN).map((row) => trafficRow(row.pattern, row)),
    trafficRow('In all', totals),
  ];
  const keyRows = keys.map(({ pattern, aspect, before, after }) => [pattern, ASPECTS[aspect], `${before} → ${after}`]);
  return [
    styleText('bold', 'Against the saved trace') + '\n',
    hazards.length > 0 ? tableText(['Hazard', 'Rule', 'Place'], hazards) : 'No hazard went, and none is new.\n',
    tableText(['Keys', 'Commands', 'Round trips', 'Connections'], trafficRows),
    keyRows.length > 0
      ? tableText(['Keys written', 'Differ in', 'Before → after'], keyRows)
      : 'The keys written are the same in pattern, type and TTL.\n',
  ].join('\n');
}

export function traceText(trace: Trace, incomplete: boolean, comparison?: Comparison): string {
  const sections = [
    summaryText(trace),
    comparison && comparisonText(comparison),
    ...trace.limits.map((limit) => `${limit}\n`),
  ];
  const verdict = [
    (trace.findings.length > 0 || !incomplete) && verdictText(trace.findings),
    incomplete && 'The trace is incomplete: not all of the run was checked.\n',
  ];
  return `\n${findingsText(trace.findings)}${[...sections, ...verdict].filter(Boolean).join('\n')}`;
}

export function traceJson(
  { findings, totals, patterns, limits }: Trace,
  unrecorded: string[],
  comparison?: Comparison,
): string {
  const compared = comparison && {
    ...comparison,
    gone: comparison.gone.map(findingJson),
    added: comparison.added.map(findingJson),
  };
  return reportJson(findings, { totals, patterns, limits, unrecorded, comparison: compared });
}

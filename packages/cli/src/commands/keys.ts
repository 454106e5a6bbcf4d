import type { KeyEntry, KeyFinding, KeyMap, KeySite } from '@redislint/eslint-plugin/internal';
import { describeSkipped, type Report, SEVERITY_LABEL } from '../check/report.js';
import { runCheck } from '../check/run.js';
import { exceedsMaxWarnings, notifyUnchecked } from '../check/status.js';
import { writeResults } from '../files/write.js';
import { byServer, describeSite } from '../key-map-text.js';
import { select } from '../selection.js';
import { clip, type Paint, painter, plural, printable, printableJson, table } from '../terminal.js';

export interface KeysOptions {
  format: 'text' | 'json';
  output?: string;
  maxWarnings?: number;
}

const MAX_SITES = 5;
const MAX_PATTERN_LENGTH = 60;

function siteLines(sites: KeySite[], label: string): string[] {
  const shown = sites.length > MAX_SITES ? sites.slice(0, MAX_SITES - 1) : sites;
  const lines = [...shown.map(describeSite), ...(shown === sites ? [] : [`and ${sites.length - shown.length} more`])];
  return lines.map((line) => `${label}  ${line}`);
}

function rowOf({ pattern, types, ttls, writes, reads }: KeyEntry): string[] {
  const sites = [...siteLines(writes, 'write'), ...siteLines(reads, 'read ')];
  return [
    printable(clip(pattern, MAX_PATTERN_LENGTH)),
    types.join('\n') || '-',
    ttls.join('\n') || '-',
    sites.join('\n'),
  ];
}

function describeFinding({ kind, message, sites }: KeyFinding, paint: Paint): string {
  const heading = `${paint('yellow', SEVERITY_LABEL.warn)}  ${paint('dim', kind)}`;
  return [heading, printable(message), ...sites.map((site) => `  ${describeSite(site)}`)].join('\n');
}

function asText({ keys, findings }: KeyMap, { checked, unchecked, skipped }: Report, paint: Paint): string {
  const tables = byServer(keys).map(({ title, entries }) => {
    return (
      (title ? `${paint('bold', title)}\n` : '') + table([['Pattern', 'Type', 'TTL', 'Where'], ...entries.map(rowOf)])
    );
  });
  const gaps = unchecked.length > 0 ? `${plural(unchecked.length, 'path')} could not be checked. ` : '';
  const summary =
    `${gaps}${plural(keys.length, 'key pattern')} and ${plural(findings.length, 'finding')} in ${plural(checked.length, 'file')}. ${describeSkipped(skipped)}`.trim();
  return `${[...tables, ...findings.map((each) => describeFinding(each, paint)), paint('bold', summary)].join('\n\n')}\n`;
}

export async function keys(paths: string[], { format, output, maxWarnings }: KeysOptions): Promise<number> {
  const report = runCheck(await select(paths, {}), { needsKeyMap: true });
  const { keyMap = { keys: [], findings: [] }, unchecked } = report;
  notifyUnchecked(report);
  writeResults(
    format === 'json' ? printableJson({ ...keyMap, unchecked }) : asText(keyMap, report, painter(output)),
    output,
  );
  return exceedsMaxWarnings(keyMap.findings.length, maxWarnings) || unchecked.length > 0 ? 1 : 0;
}

import path from 'node:path';
import { styleText } from 'node:util';
import { ruleIdOf, type RuntimeFinding } from '@redislint/runtime-checks';
import { printable, printableJson, table } from './terminal.js';

export type RuntimeFormat = 'text' | 'json';

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

export function placeOf({ file, line, column }: Pick<RuntimeFinding, 'file' | 'line' | 'column'>): string {
  const shown = path.isAbsolute(file) ? path.relative(process.cwd(), file) : file;
  return printable([shown, line, column].filter((part) => part !== undefined).join(':'));
}

function criticalFirst(findings: RuntimeFinding[]): RuntimeFinding[] {
  return findings.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
}

/** Each finding as a heading and its message, the Critical ones first. Empty when there is none. */
export function findingsText(findings: RuntimeFinding[]): string {
  const blocks = criticalFirst(findings).map((finding) => {
    const level = finding.severity === 'error' ? styleText('red', 'Critical') : styleText('yellow', 'Moderate');
    const times = finding.count !== undefined && finding.count > 1 ? `  (${counted(finding.count, 'time')})` : '';
    const rule = styleText('dim', ruleIdOf(finding));
    return `${level}  ${styleText('bold', placeOf(finding))}  ${rule}${times}\n  ${printable(finding.message)}\n\n`;
  });
  return blocks.join('');
}

/** `3 findings: 1 Critical, 2 Moderate.` */
export function verdictText(findings: RuntimeFinding[]): string {
  if (findings.length === 0) return 'No findings.\n';
  const critical = findings.filter(({ severity }) => severity === 'error').length;
  return `${counted(findings.length, 'finding')}: ${critical} Critical, ${findings.length - critical} Moderate.\n`;
}

/** A table of users' text, under bold headings. */
export function tableText(headings: string[], rows: (string | number)[][]): string {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? cell : printable(cell))));
  return `${table([headings, ...cells]).replace(/.*/, (line) => styleText('bold', line))}\n`;
}

/** The fields of an ESLint message, with the finding's file and its facts. */
export function findingJson(finding: RuntimeFinding): object {
  const { severity, messageId, message, file: filePath, line, column, count, facts } = finding;
  const level = severity === 'error' ? 2 : 1;
  return { ruleId: ruleIdOf(finding), severity: level, messageId, message, filePath, line, column, count, ...facts };
}

export function reportJson(findings: RuntimeFinding[], rest: object = {}): string {
  return printableJson({ findings: criticalFirst(findings).map(findingJson), ...rest });
}

export function exitStatusOf(findings: RuntimeFinding[]): 0 | 1 {
  return findings.some(({ severity }) => severity === 'error') ? 1 : 0;
}

import { styleText } from 'node:util';
import { ruleIdOf, type RewriteVerdict } from '@redislint/runtime-checks';
import { relativePath } from './files/paths.js';
import { inlineCode, markdownText } from './review/markdown-text.js';
import { counted, tableText } from './runtime-report.js';
import { printable, printableJson } from './terminal.js';

export interface RewriteRow extends RewriteVerdict {
  file: string;
  line: number;
  column: number;
  rule: string;
  safety: string;
  description: string;
}

interface VerdictReport {
  /** Undefined where there was nothing to run. */
  server?: string;
  rewrites: RewriteRow[];
  unrecorded: string[];
  declined: number;
  /** How many paths could not be read. */
  unread: number;
}

const LABELS = { proved: 'Proved', 'not exercised': 'Not exercised', failed: 'Failed' };

const placeOf = ({ file, line }: RewriteRow): string => `${relativePath(file)}:${line}`;

function measureOf({ measured }: RewriteRow): string {
  return measured
    ? `${measured.shows} ${measured.before.toLocaleString('en')} → ${measured.after.toLocaleString('en')}`
    : '';
}

function sentences({ rewrites, server, unrecorded, declined, unread }: VerdictReport): string[] {
  const count = (verdict: string): number => rewrites.filter((each) => each.verdict === verdict).length;
  const rest = ['not exercised', 'failed'].filter(count).map((verdict) => `, ${count(verdict)} ${verdict}`);
  return [
    ...unrecorded.map((reason) => `Not recorded: ${reason}.`),
    unread > 0 && `${counted(unread, 'path')} could not be read.`,
    declined > 0 && `${counted(declined, 'finding')} would not be rewritten: fix --diff says why.`,
    server
      ? `${count('proved')} of ${counted(rewrites.length, 'rewrite')} proved${rest.join('')}, on ${server}.`
      : 'Nothing to rewrite, so the command was not run.',
  ].filter((sentence) => sentence !== false);
}

function asText(report: VerdictReport): string {
  const { rewrites } = report;
  const rows = rewrites.map((each) => [LABELS[each.verdict], placeOf(each), ruleIdOf(each), measureOf(each)]);
  const reasons = rewrites.flatMap((each) => {
    if (!each.reason) return [];
    const label = styleText(each.verdict === 'failed' ? 'red' : 'yellow', LABELS[each.verdict]);
    return `${label}  ${printable(placeOf(each))}  ${printable(each.description)}\n  ${printable(each.reason)}\n`;
  });
  const table = rows.length > 0 ? [tableText(['Verdict', 'Place', 'Rule', 'Before → after'], rows)] : [];
  return [...table, ...reasons, `${sentences(report).map(printable).join('\n')}\n`].join('\n');
}

function asMarkdown(report: VerdictReport): string {
  // A bar ends a cell even inside code.
  const row = (cells: string[]): string => `| ${cells.map((cell) => cell.replace(/\\?\|/g, '\\|')).join(' | ')} |\n`;
  const rows = report.rewrites.map((each) =>
    row([
      each.verdict === 'failed' ? '**Failed**' : LABELS[each.verdict],
      inlineCode(placeOf(each)),
      inlineCode(ruleIdOf(each)),
      markdownText((each.safety === 'unsafe' ? '(unsafe) ' : '') + each.description),
      markdownText([measureOf(each), each.reason].filter(Boolean).join(': ')),
    ]),
  );
  const headings = ['Verdict', 'Place', 'Rule', 'Rewrite', 'Before → after'];
  const table = rows.length > 0 ? [row(headings) + row(headings.map(() => '---')) + rows.join('')] : [];
  return [
    '### Rewrites, verified by redislint\n',
    ...table,
    ...sentences(report).map((each) => `${markdownText(each)}\n`),
  ].join('\n');
}

function asJson({ server, rewrites, unrecorded, declined, unread }: VerdictReport): string {
  const rows = rewrites.map((each) => {
    const { file: filePath, line, column, safety, description, verdict, measured, reason } = each;
    return { filePath, line, column, ruleId: ruleIdOf(each), safety, description, verdict, measured, reason };
  });
  return printableJson({ server, rewrites: rows, unrecorded, declined, unread });
}

export const VERDICT_FORMATS = { text: asText, json: asJson, markdown: asMarkdown };

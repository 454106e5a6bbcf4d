import { codeFrameColumns } from '@babel/code-frame';
import {
  failuresOf,
  NOT_CHECKED,
  NOTICES,
  type Problem,
  type Report,
  ruleId,
  SEVERITY_LABEL,
  verdict,
} from '../check/report.js';
import { describeSuppression } from '../check/suppressions.js';
import { relativePath } from '../files/paths.js';
import { MaskedText } from '../review/masked.js';
import { type Paint, painter, printable } from '../terminal.js';
import type { FormatOptions } from './index.js';

function frame({ file, finding }: Problem, highlightCode: boolean): string {
  const { firstLine, lines, start, end } = MaskedText.of(file).excerpt(finding);
  const options = { startLine: firstLine, linesAbove: lines.length, linesBelow: lines.length, highlightCode };
  return codeFrameColumns(lines.join('\n'), { start, end }, options);
}

function describe(problem: Problem, paint: Paint): string {
  const { file, finding } = problem;
  const place = paint('bold', printable(`${relativePath(file.path)}:${finding.line}:${finding.column}`));
  if (finding.rule === NOT_CHECKED) return `${place}  ${paint('red', printable(finding.message))}`;
  const level = paint(finding.severity === 'error' ? 'red' : 'yellow', SEVERITY_LABEL[finding.severity]);
  const heading = `${place}  ${level}  ${paint('dim', ruleId(finding.rule))}`;
  const isColored = level !== SEVERITY_LABEL[finding.severity];
  return `${heading}\n${printable(finding.message)}\n${frame(problem, isColored)}`;
}

export function render(report: Report, { output }: FormatOptions): string {
  const paint = painter(output);
  const blocks = [...report.problems, ...failuresOf(report)].map((problem) => describe(problem, paint));
  const suppressions = report.addedSuppressions.map(({ file, suppression }) =>
    printable(`${relativePath(file.path)}:${suppression.line}  ${describeSuppression({ file, suppression })}`),
  );
  const rule = report.problems.find(({ finding }) => !(finding.rule in NOTICES))?.finding.rule;
  const next =
    rule && `\n\`redislint fix --diff\` shows the rewrites, and \`redislint explain ${rule}\` a rule's page.`;
  const summary = paint('bold', verdict(report)) + (next ?? '');
  return `${[...blocks, suppressions.join('\n'), summary].filter(Boolean).join('\n\n')}\n`;
}

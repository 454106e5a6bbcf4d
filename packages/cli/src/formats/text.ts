import { codeFrameColumns } from '@babel/code-frame';
import {
  failuresOf,
  isMinor,
  LEVEL_LABEL,
  NOT_CHECKED,
  NOTICES,
  type Problem,
  type Report,
  ruleId,
  verdict,
  worstFirst,
} from '../check/report.js';
import { describeSuppression } from '../check/suppressions.js';
import { relativePath } from '../files/paths.js';
import { messageWithReach, relatedLines, whyMinor } from '../review/context.js';
import { MaskedText } from '../review/masked.js';
import { type Paint, painter, printable } from '../terminal.js';
import type { FormatOptions } from './index.js';

function frame({ file, finding }: Problem, highlightCode: boolean): string {
  const { firstLine, lines, start, end } = MaskedText.of(file).excerpt(finding);
  const options = { startLine: firstLine, linesAbove: lines.length, linesBelow: lines.length, highlightCode };
  return codeFrameColumns(lines.join('\n'), { start, end }, options);
}

const COLOURS = { critical: 'red', moderate: 'yellow', minor: 'dim' } as const;

const placeText = (file: string, { line, column }: { line: number; column: number }): string =>
  printable(`${relativePath(file)}:${line}:${column}`);

function describe(problem: Problem, paint: Paint): string {
  const { file, finding } = problem;
  const place = paint('bold', placeText(file.path, finding));
  if (finding.rule === NOT_CHECKED) return `${place}  ${paint('red', printable(finding.message))}`;
  const level = paint(COLOURS[finding.level], LEVEL_LABEL[finding.level]);
  const heading = `${place}  ${level}  ${paint('dim', ruleId(finding.rule))}`;
  if (isMinor(problem)) return `${heading}  ${printable(whyMinor(finding))}`;
  const isColored = level !== LEVEL_LABEL[finding.level];
  const related = relatedLines(finding, (each) => placeText(each.file, each));
  return [heading, printable(messageWithReach(finding)), frame(problem, isColored), ...related].join('\n');
}

export function render(report: Report, { output }: FormatOptions): string {
  const paint = painter(output);
  const problems = worstFirst(report.problems);
  const blocks = [...problems.filter((each) => !isMinor(each)), ...failuresOf(report)].map((each) =>
    describe(each, paint),
  );
  const minor = problems.filter(isMinor).map((each) => describe(each, paint));
  const suppressions = report.addedSuppressions.map(({ file, suppression }) =>
    printable(`${relativePath(file.path)}:${suppression.line}  ${describeSuppression({ file, suppression })}`),
  );
  const rule = problems.find(({ finding }) => !(finding.rule in NOTICES))?.finding.rule;
  const next =
    rule && `\n\`redislint fix --diff\` shows the rewrites, and \`redislint explain ${rule}\` a rule's page.`;
  const summary = paint('bold', verdict(report)) + (next ?? '');
  return `${[...blocks, suppressions.join('\n'), minor.join('\n'), summary].filter(Boolean).join('\n\n')}\n`;
}

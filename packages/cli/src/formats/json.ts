import { groupBy, type TextEdit } from '@redislint/analysis';
import {
  countOf,
  failuresOf,
  NOT_CHECKED,
  NOTICES,
  type Problem,
  type Report,
  ruleId,
  worstFirst,
} from '../check/report.js';
import { joinEdits } from '../review/edits.js';
import { MaskedText } from '../review/masked.js';
import { printableJson } from '../terminal.js';

function editOf({ file, finding }: Problem): TextEdit | undefined {
  if (!finding.fix || !file.validUtf8) return undefined;
  const edit = joinEdits(file.text, finding.fix.edits);
  return MaskedText.of(file).exposesSecret(edit.range, edit.text) ? undefined : edit;
}

const isFixable = (problem: Problem): boolean => problem.finding.fix?.safety === 'safe' && !!editOf(problem);
const isFatal = ({ finding }: Problem): boolean => finding.rule === NOT_CHECKED;

function messageOf(problem: Problem): object {
  const { rule, level, reason, reachedFrom, message, messageId, line, column, endLine, endColumn, fix } =
    problem.finding;
  const related = problem.finding.related.map((place) => ({
    filePath: place.file,
    line: place.line,
    column: place.column,
  }));
  if (isFatal(problem)) return { ruleId: null, fatal: true, severity: 2, level, message, line, column, related };
  const edit = editOf(problem);
  return {
    // As ESLint has it for its own unused comments.
    ruleId: rule in NOTICES ? null : ruleId(rule),
    severity: level === 'critical' ? 2 : 1,
    ...{ level, reason, reachedFrom, message, messageId, line, column, endLine, endColumn, related },
    ...(edit && (fix?.safety === 'safe' ? { fix: edit } : { suggestions: [{ desc: fix?.description, fix: edit }] })),
  };
}

/** ESLint's JSON, less `source`, which could hold secrets. Files are in the order of their worst findings. */
export function render(report: Report): string {
  const byFile = groupBy(worstFirst(report.problems), ({ file }) => file.path);
  const rest = [...report.checked, ...report.unchecked.map(({ file }) => file)].filter((file) => !byFile.has(file));
  for (const file of rest.sort()) byFile.set(file, []);
  for (const failure of failuresOf(report)) byFile.get(failure.file.path)?.unshift(failure);
  const results = Array.from(byFile, ([filePath, problems]) => ({
    filePath,
    messages: problems.map(messageOf),
    suppressedMessages: [],
    errorCount: countOf(problems, 'critical'),
    fatalErrorCount: problems.filter(isFatal).length,
    warningCount: countOf(problems, 'moderate'),
    fixableErrorCount: countOf(problems.filter(isFixable), 'critical'),
    fixableWarningCount: countOf(problems.filter(isFixable), 'moderate'),
    usedDeprecatedRules: [],
  }));
  return printableJson(results);
}

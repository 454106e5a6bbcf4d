import type { TextEdit } from '@redislint/analysis';
import { countOf, failuresOf, NOT_CHECKED, NOTICES, type Problem, type Report, ruleId } from '../check/report.js';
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
  const { rule, severity, message, messageId, line, column, endLine, endColumn, fix } = problem.finding;
  if (isFatal(problem)) return { ruleId: null, fatal: true, severity: 2, message, line, column };
  const edit = editOf(problem);
  return {
    // As ESLint has it for its own unused comments.
    ruleId: rule in NOTICES ? null : ruleId(rule),
    severity: severity === 'error' ? 2 : 1,
    ...{ message, messageId, line, column, endLine, endColumn },
    ...(edit && (fix?.safety === 'safe' ? { fix: edit } : { suggestions: [{ desc: fix?.description, fix: edit }] })),
  };
}

/** ESLint's JSON, less `source`, which could hold secrets. */
export function render(report: Report): string {
  const files = [...report.checked, ...report.unchecked.map(({ file }) => file)].sort();
  const byFile = new Map<string, Problem[]>(files.map((file) => [file, []]));
  for (const problem of [...failuresOf(report), ...report.problems]) byFile.get(problem.file.path)?.push(problem);
  const results = Array.from(byFile, ([filePath, problems]) => ({
    filePath,
    messages: problems.map(messageOf),
    suppressedMessages: [],
    errorCount: countOf(problems, 'error'),
    fatalErrorCount: problems.filter(isFatal).length,
    warningCount: countOf(problems, 'warn'),
    fixableErrorCount: countOf(problems.filter(isFixable), 'error'),
    fixableWarningCount: countOf(problems.filter(isFixable), 'warn'),
    usedDeprecatedRules: [],
  }));
  return printableJson(results);
}

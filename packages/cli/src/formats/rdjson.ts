import { memoize, type Range, type TextEdit } from '@redislint/analysis';
import {
  allProblems,
  isMinor,
  NOT_CHECKED,
  type Problem,
  type Report,
  type ReportedFile,
  ruleId,
} from '../check/report.js';
import { relativePath } from '../files/paths.js';
import { adviceFor } from '../review/advice.js';
import { labelOf, messageWithReach } from '../review/context.js';
import { clustersOf } from '../review/diff.js';
import { joinEdits } from '../review/edits.js';
import { codeBlock, markdownText } from '../review/markdown-text.js';
import { MaskedText } from '../review/masked.js';
import { printableJson } from '../terminal.js';

/** The unchanged lines that a code host's diff shows on each side of a change. */
const HUNK_CONTEXT = 3;
const MAX_RELATED = 20;

/** How many bytes come before each offset of a file. Counted once, as a minified line may have every finding. */
const bytesBefore = memoize(({ text }: ReportedFile) => {
  const counts = new Uint32Array(text.length + 1);
  let [offset, bytes] = [0, 0];
  for (const character of text) counts[(offset += character.length)] = bytes += Buffer.byteLength(character);
  return counts;
});

/** Columns count the bytes of the file. */
function rangeOf(file: ReportedFile, range: Range): object {
  const masked = MaskedText.of(file);
  const [start, end] = range.map((offset) => {
    const line = masked.lineAt(offset);
    const [from = 0, to = 0] = [masked.rangeOfLines(line, line)[0], offset].map((at) => bytesBefore(file)[at]);
    return { line, column: to - from + (line === 1 && file.bom ? Buffer.byteLength('\ufeff') : 0) + 1 };
  });
  return { start, end };
}

/** A suggestion replaces one block of lines where the comment is, and that block must lie in the change's diff. */
function suggestionFor({ file, finding }: Problem, edits: TextEdit[]): TextEdit | undefined {
  const masked = MaskedText.of(file);
  const [block, ...distant] = clustersOf(masked, edits);
  if (!block || distant.length > 0) return undefined;
  if (finding.line < block.first - HUNK_CONTEXT || finding.line > block.last + HUNK_CONTEXT) return undefined;
  const lastLine = masked.lineAt(file.text.length);
  for (let line = block.first; file.changedLines && line <= block.last; line++) {
    const near = { line: Math.max(1, line - HUNK_CONTEXT), endLine: Math.min(lastLine, line + HUNK_CONTEXT) };
    if (!file.changedLines.touches(near)) return undefined;
  }
  const edit = joinEdits(file.text, edits);
  return masked.exposesSecret(edit.range, edit.text) ? undefined : edit;
}

function diagnosticOf(problem: Problem): object {
  const { file, finding } = problem;
  const advice = adviceFor(problem);
  const suggestion = advice?.safeEdits && suggestionFor(problem, advice.safeEdits);
  const inWords = advice && !suggestion ? [markdownText(advice.lead), codeBlock(advice.code)] : [];
  const range = finding.rule === NOT_CHECKED ? { start: { line: finding.line } } : rangeOf(file, finding.range);
  return {
    // reviewdog posts this as Markdown, and starts paths from the folder that it runs in.
    message: [markdownText(messageWithReach(finding)), ...inWords].join('\n\n'),
    location: { path: relativePath(file.path), range },
    severity: finding.level === 'critical' ? 'ERROR' : 'WARNING',
    code: { value: ruleId(finding.rule) },
    related_locations: finding.related.slice(0, MAX_RELATED).map((place) => ({
      message: labelOf(place),
      location: { path: relativePath(place.file), range: { start: { line: place.line } } },
    })),
    suggestions: suggestion && [{ range: rangeOf(file, suggestion.range), text: suggestion.text }],
  };
}

/** reviewdog's diagnostic format. Each diagnostic becomes a comment, so a Minor finding gets none. */
export function render(report: Report): string {
  const raised = allProblems(report).filter((problem) => !isMinor(problem));
  return printableJson({ source: { name: 'redislint' }, diagnostics: raised.map(diagnosticOf) });
}

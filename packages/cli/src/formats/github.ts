import fs from 'node:fs';
import type { Place } from '@redislint/analysis';
import {
  allProblems,
  isMinor,
  LEVEL_LABEL,
  LEVELS,
  type Problem,
  type Report,
  ruleId,
  verdict,
} from '../check/report.js';
import { describeSuppression } from '../check/suppressions.js';
import { causeOf, UsageError } from '../errors.js';
import { relativePath } from '../files/paths.js';
import { adviceFor } from '../review/advice.js';
import { messageWithReach, relatedLines } from '../review/context.js';
import { clip, plural, printable } from '../terminal.js';
import { review } from './markdown.js';

// What the runner keeps of one step.
const MAX_ANNOTATIONS_PER_LEVEL = 10;
const MAX_MESSAGE_LENGTH = 4096;
const MAX_SUMMARY_BYTES = 1024 * 1024;

type Properties = Record<string, string | number>;

function command(level: string, properties: Properties, message: string): string {
  const pairs = Object.entries(properties).map(
    ([name, value]) => `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  const data = clip(message, MAX_MESSAGE_LENGTH).replace(/[%\r\n]/g, encodeURIComponent);
  return `::${level} ${printable(`${pairs.join(',')}::${data}`)}`;
}

function placeOf(file: string, root: string, { line, column, endLine, endColumn }: Place): Properties {
  const columns: Properties = endLine === line ? { col: column, endColumn } : {};
  return { file: relativePath(file, root), line, endLine, ...columns };
}

function annotation(problem: Problem, root: string): string {
  const { file, finding } = problem;
  const advice = adviceFor(problem);
  const title = `${LEVEL_LABEL[finding.level]}: ${ruleId(finding.rule)}`;
  const related = relatedLines(finding, (place) => `${relativePath(place.file, root)}:${place.line}`).join('\n');
  const message = [messageWithReach(finding), related, advice?.lead, advice?.code.lines.join('\n')]
    .filter(Boolean)
    .join('\n\n');
  return command(
    finding.level === 'critical' ? 'error' : 'warning',
    { ...placeOf(file.path, root, finding), title },
    message,
  );
}

/** A summary past the limit is dropped whole, so what the step has already written counts. */
function appendSummary(file: string, report: Report): void {
  const text = review(report, MAX_SUMMARY_BYTES - (fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0));
  try {
    fs.appendFileSync(file, text);
  } catch (error) {
    throw new UsageError(`cannot write the job summary: ${causeOf(error)}`);
  }
}

/** Workflow commands for annotations. The review goes to the job summary, where there is one. */
export function render(report: Report): string {
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  if (summaryFile) appendSummary(summaryFile, report);

  const all = allProblems(report).filter((problem) => !isMinor(problem));
  const shown = LEVELS.flatMap((level) =>
    all.filter(({ finding }) => finding.level === level).slice(0, MAX_ANNOTATIONS_PER_LEVEL),
  );
  const leftOut = `${plural(all.length - shown.length, 'more finding')} left out of the annotations; see the job summary.`;
  const notices = [
    ...(all.length > shown.length ? [command('notice', { title: 'redislint' }, leftOut)] : []),
    ...report.addedSuppressions.map(({ file, suppression }) => {
      const properties = { ...placeOf(file.path, report.root, suppression), title: 'New suppression' };
      return command('notice', properties, describeSuppression({ file, suppression }));
    }),
  ].slice(0, MAX_ANNOTATIONS_PER_LEVEL);
  return `${[...shown.map((problem) => annotation(problem, report.root)), ...notices, verdict(report)].join('\n')}\n`;
}

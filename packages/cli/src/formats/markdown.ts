import { groupBy, repositoryRoot } from '@redislint/analysis';
import {
  countOf,
  isMinor,
  LEVEL_LABEL,
  NOTICES,
  type Problem,
  type Report,
  ruleId,
  verdict,
  worstFirst,
} from '../check/report.js';
import { describeSuppression } from '../check/suppressions.js';
import { relativePath, uriOf } from '../files/paths.js';
import { Repository } from '../git/repository.js';
import { adviceFor } from '../review/advice.js';
import { messageWithReach, relatedLines, whyMinor } from '../review/context.js';
import { codeBlock, inlineCode, markdownText } from '../review/markdown-text.js';
import { MaskedText } from '../review/masked.js';
import { ruleSection } from '../rule-pages.js';
import { clip, plural } from '../terminal.js';

/** A comment on GitHub holds 65,535 characters. This leaves room for whatever posts it to sign it. */
const COMMENT_BYTES = 64_000;
const CLOSING_NOTE_BYTES = 300;
const MAX_MESSAGE_LENGTH = 1000;
const ADDED_BLOCK = /^(?:\+.*\n){6,}/gm;

type Locate = (file: string, line: number) => string;

/** Places are links in a GitHub workflow, where the repository's address is known. */
function locator(root: string): Locate {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
  const commit = server && repository && repositoryRoot(root) && new Repository(root).parents()[0];
  return (file, line) => {
    const place = inlineCode(`${relativePath(file, root)}:${line}`);
    return commit ? `[${place}](${server}/${repository}/blob/${commit}/${uriOf(file, root)}#L${line})` : place;
  };
}

function introduction(rule: string, count: number, isFirst: boolean): string[] {
  const heading = `### ${inlineCode(ruleId(rule))}${count > 1 ? ` (${count} places)` : ''}`;
  if (rule in NOTICES || !isFirst) return [heading];
  const sections = (['What goes wrong', 'Reproduce it'] as const).map((title) => {
    const text = ruleSection(rule, title);
    return text && `**${title}.**${/^([A-Za-z]|`[^`])/.test(text) ? ' ' : '\n\n'}${text}`;
  });
  return [heading, ...sections];
}

/** Each rewrite in a file brings the same helper, which is worth reading once. `seen` holds the blocks shown so far. */
function withoutRepeats(lines: string[], seen: Set<string>): string[] {
  const shorten = (block: string): string => {
    if (seen.has(block)) return '… the same new lines as above\n';
    seen.add(block);
    return block;
  };
  return lines.join('\n').replace(ADDED_BLOCK, shorten).split('\n');
}

/** The part for each finding of one rule. What they have in common is said once. `told` holds the rules that have been introduced. */
function* partsOfRule(problems: Problem[], locate: Locate, told: Set<string>): Generator<string> {
  let lastMessage: string | undefined;
  let exampleShown = false;
  const blocksShown = new Set<string>();
  for (const [index, problem] of problems.entries()) {
    const { file, finding } = problem;
    if (file !== problems[index - 1]?.file) blocksShown.clear();
    const parts = index === 0 ? introduction(finding.rule, problems.length, !told.has(finding.rule)) : [];
    told.add(finding.rule);
    parts.push(`#### ${locate(file.path, finding.line)}`);
    const message = messageWithReach(finding);
    if (message !== lastMessage) parts.push(markdownText(clip(message, MAX_MESSAGE_LENGTH)));
    lastMessage = message;
    parts.push(...relatedLines(finding, (place) => locate(place.file, place.line)));

    const advice = adviceFor(problem);
    if (advice?.code.language !== 'diff') {
      parts.push(codeBlock({ language: 'ts', lines: MaskedText.of(file).excerpt(finding).lines }));
    }
    if (advice?.isGeneral && exampleShown) parts.push(markdownText(advice.lead.replace(/:$/, ' is above.')));
    else if (advice) {
      const lines = withoutRepeats(advice.code.lines, blocksShown);
      parts.push(markdownText(advice.lead), codeBlock({ ...advice.code, lines }));
    }
    exampleShown ||= advice?.isGeneral === true;
    yield parts.filter(Boolean).join('\n\n');
  }
}

/** The findings in order, cut where the level or the rule changes. Among equally harmful ones, a rule's stay together. */
function runsOf(problems: Problem[]): Problem[][] {
  const runs: Problem[][] = [];
  const kindOf = ({ finding }: Problem): string => `${finding.level} ${finding.rule}`;
  for (const problem of [...groupBy(problems, (each) => `${kindOf(each)} ${each.finding.harm}`).values()].flat()) {
    const run = runs.at(-1);
    if (run?.[0] && kindOf(run[0]) === kindOf(problem)) run.push(problem);
    else runs.push([problem]);
  }
  return runs;
}

/** Takes parts in order until one does not fit. */
function fill(parts: Iterable<string>, bytes: number): string[] {
  const taken: string[] = [];
  for (const part of parts) {
    bytes -= Buffer.byteLength(part) + 2;
    if (bytes < 0) break;
    taken.push(part);
  }
  return taken;
}

function list(title: string, items: string[], bytes: number): string {
  if (items.length === 0) return '';
  const shown = fill(items, bytes);
  const rest = shown.length < items.length ? [`… and ${items.length - shown.length} more`] : [];
  return `## ${title}\n\n${[...shown, ...rest].map((item) => `- ${item}`).join('\n')}`;
}

/** The review, in at most `maxBytes`. */
export function review(report: Report, maxBytes: number): string {
  const locate = locator(report.root);
  const failures = report.unchecked.map(({ file, line, message }) => `${locate(file, line)}: ${markdownText(message)}`);
  const suppressions = report.addedSuppressions.map(
    ({ file, suppression }) =>
      `${locate(file.path, suppression.line)}: ${markdownText(describeSuppression({ file, suppression }))}`,
  );
  const opening = [`**redislint:** ${verdict(report)}`, list('Not checked', failures, maxBytes / 8)];
  const closing = list('Suppressions that this change adds', suppressions, maxBytes / 8);

  const problems = worstFirst(report.problems);
  const minorLines = problems
    .filter(isMinor)
    .map(
      ({ file, finding }) =>
        `${locate(file.path, finding.line)} ${inlineCode(ruleId(finding.rule))}: ${markdownText(whyMinor(finding))}`,
    );
  const minor = list(LEVEL_LABEL.minor, minorLines, maxBytes / 8);

  const groups = runsOf(problems.filter((problem) => !isMinor(problem)));
  function* findings(): Generator<string> {
    const told = new Set<string>();
    let heading = '';
    for (const run of groups) {
      const own = `## ${LEVEL_LABEL[run[0]?.finding.level ?? 'critical']}\n\n`;
      for (const part of partsOfRule(run, locate, told)) {
        yield heading === own ? part : own + part;
        heading = own;
      }
    }
  }
  const shown = fill(
    findings(),
    maxBytes - Buffer.byteLength([...opening, closing, minor].join('')) - CLOSING_NOTE_BYTES,
  );

  const rest = groups.flat().slice(shown.length);
  const leftOut =
    rest.length > 0 &&
    `**${plural(rest.length, 'more finding')} left out** (${countOf(rest, 'critical')} Critical) to fit the size limit. ` +
      '`redislint check --format html` shows them all.';
  return `${[...opening, ...shown, leftOut, closing, minor].filter(Boolean).join('\n\n')}\n`;
}

export function render(report: Report): string {
  return review(report, COMMENT_BYTES);
}

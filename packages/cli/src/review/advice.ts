import { memoize, type TextEdit } from '@redislint/analysis';
import {
  idOf,
  type Preview,
  previewRewrites,
  type Refusal,
  type Rewrite,
  type RewriteOptions,
} from '@redislint/codemods';
import type { Finding } from '@redislint/eslint-plugin/internal';
import { NOTICES, type Problem, type ReportedFile, worstFirst } from '../check/report.js';
import { relativePath } from '../files/paths.js';
import { splitLines } from '../files/source.js';
import { otherSource, sourceOf } from '../fix/plan.js';
import { goodExample } from '../rule-pages.js';
import { printable } from '../terminal.js';
import { diffLines } from './diff.js';
import { MaskedText } from './masked.js';

/** How to settle one finding. Only `safeEdits` holds source that is not masked. */
export interface Advice {
  /** A sentence or two of plain text that lead to the code. */
  lead: string;
  code: { language: 'diff' | 'ts'; lines: string[] };
  /** True when the code is the rule's general example, which is worth showing only once. */
  isGeneral?: boolean;
  safeEdits?: TextEdit[];
}

const isAdvised = ({ rule, level }: Finding): boolean => !(rule in NOTICES) && level !== 'minor';

/** Planning a rewrite can mean reading its whole function, so planning thousands in one would be quadratic. */
const MAX_ADVISED_PER_FILE = 100;

const advisedIn = memoize((file: ReportedFile): Set<Finding> => {
  const problems = file.findings.filter(isAdvised).map((finding) => ({ file, finding, fingerprint: '' }));
  return new Set(
    worstFirst(problems)
      .slice(0, MAX_ADVISED_PER_FILE)
      .map(({ finding }) => finding),
  );
});

function optionsFor(file: ReportedFile): RewriteOptions {
  const ids = new Set(Array.from(advisedIn(file), (finding) => idOf(file.path, finding.rule, finding)));
  let isCrowded: boolean | undefined;
  const filter = (findings: Finding[], text: string): Finding[] => {
    // Once a text is rewritten its places have moved, and the rest of a crowded file is of no interest.
    if (!(isCrowded ??= findings.length > MAX_ADVISED_PER_FILE)) return findings;
    return text === file.text ? findings.filter((each) => ids.has(idOf(file.path, each.rule, each))) : [];
  };
  return { config: file.config, unsafe: true, filter };
}

/** By the finding's file, rule and place. All the files are planned together, so that they share helpers as in `fix`. */
const previewsOf = memoize((files: ReportedFile[]): Map<string, Preview> | string => {
  const options = new Map(files.map((file) => [file.path, optionsFor(file)]));
  try {
    const previews = previewRewrites(
      files.filter(({ findings }) => findings.some(isAdvised)).map((file) => sourceOf(file.path, file)),
      { optionsFor: (path) => options.get(path) ?? { unsafe: true }, open: otherSource },
    );
    return new Map(previews.map((each) => [each.id, each]));
  } catch (error) {
    // The findings stand without their diffs.
    return `a fault in redislint: ${String(error)}`;
  }
});

function planOf({ file, finding }: Problem): Preview | Pick<Refusal, 'declined' | 'snippet'> | undefined {
  const previews = previewsOf(file.reportedWith ?? [file]);
  return typeof previews === 'string' ? { declined: previews } : previews.get(idOf(file.path, finding.rule, finding));
}

/** The hunks of a rewrite's own file, then those of each other file under its name. */
function diffOf(masked: MaskedText, { edits, others }: Extract<Preview, Rewrite>): string[] {
  const elsewhere = others.flatMap((other) => [
    printable(`@@ ${relativePath(other.path)}${other.text === '' ? ' (new file)' : ''} @@`),
    ...diffLines(MaskedText.of(other), other.edits),
  ]);
  return [...diffLines(masked, edits), ...elsewhere];
}

/** The real codemod's diff, or else why there is none and what to write by hand. */
export function adviceFor(problem: Problem): Advice | undefined {
  if (!advisedIn(problem.file).has(problem.finding)) return undefined;
  const masked = MaskedText.of(problem.file);
  const sentence = (text: string): string => masked.hide(text).replace(/\.?$/, '.');
  const plan = planOf(problem);
  if (plan && 'edits' in plan) {
    const safe = plan.safety === 'safe';
    const what = sentence(plan.description).replace(/^[a-z]/, (first) => first.toUpperCase());
    return {
      lead: `${what} \`redislint fix${safe ? '' : ' --unsafe'}\` makes this change:`,
      code: { language: 'diff', lines: diffOf(masked, plan) },
      safeEdits: safe && plan.others.length === 0 ? plan.edits : undefined,
    };
  }
  const snippet = plan?.snippet ? masked.hide(plan.snippet) : goodExample(problem.finding.rule);
  const isGeneral = plan?.snippet === undefined;
  const why = plan ? `Not rewritten: ${sentence(plan.declined)} ` : '';
  return {
    lead: why + (isGeneral ? 'A general example:' : 'Write it like this:'),
    code: { language: 'ts', lines: splitLines((snippet ?? '').trimEnd()).map(printable) },
    isGeneral,
  };
}

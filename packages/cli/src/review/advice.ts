import { memoize, type TextEdit } from '@redislint/analysis';
import { isRewrite, type Plan, planRewrites } from '@redislint/codemods';
import type { Finding } from '@redislint/eslint-plugin/internal';
import { NOTICES, type Problem, type ReportedFile } from '../check/report.js';
import { splitLines } from '../files/source.js';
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

function planFile({ text, path, config, findings, validUtf8 }: ReportedFile): Plan[] {
  const declineAll = (declined: string): Plan[] => findings.map((finding) => ({ finding, declined }));
  if (!validUtf8) return declineAll('the file is not valid UTF-8');
  try {
    const filter = (): Finding[] => findings.filter(isAdvised);
    return planRewrites(text, path, { config, unsafe: true, filter });
  } catch (error) {
    // The findings stand without their diffs.
    return declineAll(`a fault in redislint: ${String(error)}`);
  }
}

const plansOf = memoize((file: ReportedFile) => new Map(planFile(file).map((each) => [each.finding, each])));

/** The real codemod's diff, or else why there is none and what to write by hand. */
export function adviceFor(problem: Problem): Advice | undefined {
  if (!isAdvised(problem.finding)) return undefined;
  const masked = MaskedText.of(problem.file);
  const sentence = (text: string): string => masked.hide(text).replace(/\.?$/, '.');
  const plan = plansOf(problem.file).get(problem.finding);
  if (plan && isRewrite(plan)) {
    const safe = plan.safety === 'safe';
    const what = sentence(plan.description).replace(/^[a-z]/, (first) => first.toUpperCase());
    return {
      lead: `${what} \`redislint fix${safe ? '' : ' --unsafe'}\` makes this change:`,
      code: { language: 'diff', lines: diffLines(masked, plan.edits) },
      safeEdits: safe ? plan.edits : undefined,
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

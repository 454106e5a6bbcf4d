import type { Coverage } from '@redislint/analysis';
import type { Config, Entry, Finding, KeyMap, Level, Severity, Suppression } from '@redislint/eslint-plugin/internal';
import type { Unchecked } from '../files/discover.js';
import type { Source } from '../files/source.js';
import type { LineMap } from '../git/line-map.js';
import { plural } from '../terminal.js';

/** A file that has something to report. */
export interface ReportedFile extends Source {
  /** Absolute. */
  path: string;
  config: Config;
  /** Those that are reported. */
  findings: Finding[];
  /** Present when a change is under review. */
  changedLines?: LineMap;
  /** All the report's files, whose rewrites are planned together. */
  reportedWith?: ReportedFile[];
}

export interface Problem {
  file: ReportedFile;
  finding: Finding;
  /** Unique in its file. Empty unless the run was asked for fingerprints, or has a baseline. */
  fingerprint: string;
}

/** What one run of `check` found. Every format is a function of this. */
export interface Report {
  /** The absolute paths of the files that were checked. */
  checked: string[];
  unchecked: Unchecked[];
  /** How many files are tests, are ignored by the configuration, or are not checked out. */
  skipped: { tests: number; ignored: number; absent: number };
  /** In the order of files and lines. */
  problems: Problem[];
  /** The findings before those of one cause are merged, and those that an entry of the baseline hides. */
  places: (Problem & { entry?: Entry })[];
  /** How many more the baseline hides. */
  baselined: number;
  /** Only when a change is under review. */
  addedSuppressions: { file: ReportedFile; suppression: Suppression }[];
  coverage?: Coverage;
  isChange: boolean;
  /** How many of the checked files a change affects without touching them. */
  affected?: number;
  /** Only when asked for, and never for a change, whose few files would give a false picture. */
  keyMap?: KeyMap;
  /** The top of the repository, where code hosts start their paths. With no repository, the current folder. */
  root: string;
}

export const SEVERITY_LABEL: Record<Severity, string> = { error: 'Critical', warn: 'Moderate' };

/** The worst first. */
export const LEVEL_LABEL: Record<Level, string> = { critical: 'Critical', moderate: 'Moderate', minor: 'Minor' };
export const LEVELS = Object.keys(LEVEL_LABEL) as Level[];

export const UNUSED_SUPPRESSION = 'unused-suppression';
export const NOT_CHECKED = 'not-checked';

/** What the command line reports beside the rules' findings. */
export const NOTICES: Record<string, string> = {
  [UNUSED_SUPPRESSION]: 'A redislint-ignore comment that suppresses nothing would hide the next real finding there.',
  [NOT_CHECKED]: 'A file that cannot be read or parsed, or is past a limit, may hold findings that nobody has seen.',
};

export function ruleId(rule: string): string {
  return rule in NOTICES ? rule : `redis/${rule}`;
}

export function countOf(problems: Problem[], level: Level): number {
  return problems.filter(({ finding }) => finding.level === level).length;
}

export const isMinor = ({ finding }: Problem): boolean => finding.level === 'minor';

/** By level, then by harm, then as they were. */
export function worstFirst(problems: Problem[]): Problem[] {
  return problems.toSorted(
    ({ finding: a }, { finding: b }) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) || b.harm - a.harm,
  );
}

/** The paths that could not be checked, as errors. */
export function failuresOf({ unchecked }: Report): Problem[] {
  return unchecked.map(({ file, message, line, column }): Problem => {
    const place = { range: [0, 0], line, column, endLine: line, endColumn: column + 1 } as const;
    const about = { rule: NOT_CHECKED, messageId: 'notChecked', message: `Not checked: ${message}` };
    return {
      file: { path: file, text: '', bom: false, validUtf8: true, config: {}, findings: [] },
      finding: {
        ...place,
        ...about,
        severity: 'error',
        level: 'critical',
        harm: 0,
        related: [],
        facts: { related: [] },
      },
      fingerprint: NOT_CHECKED,
    };
  });
}

/** For formats that have only one list, the worst first. */
export function allProblems(report: Report): Problem[] {
  return [...failuresOf(report), ...worstFirst(report.problems)];
}

export function describeSkipped({ tests, ignored, absent }: Report['skipped']): string {
  const parts = [
    tests > 0 && plural(tests, 'test file'),
    ignored > 0 && plural(ignored, 'ignored file'),
    absent > 0 && `${plural(absent, 'path')} that git has not checked out`,
  ].filter((part) => part !== false);
  return parts.length > 0 ? `Skipped ${new Intl.ListFormat('en-GB').format(parts)}.` : '';
}

function describeCoverage({
  commands,
  unknownKeys,
  scripts,
  unknownScripts,
  queues,
  unknownPackages,
}: Coverage): string {
  const list = (parts: string[]): string => new Intl.ListFormat('en-GB').format(parts);
  const parts = [
    commands > 0 && plural(commands, 'command') + (unknownKeys > 0 ? ` (${unknownKeys} with unknown keys)` : ''),
    scripts > 0 && plural(scripts, 'script') + (unknownScripts > 0 ? ` (${unknownScripts} with unknown Lua)` : ''),
    queues > 0 && plural(queues, 'queue'),
  ].filter((part) => part !== false);
  // The backticks keep a scope from being taken for a mention.
  const packages = list(unknownPackages.map((name) => `\`${name.replace(/[^\w@/.-]/g, '?')}\``));
  return `Saw ${list(parts) || 'no Redis commands'}.${packages && ` Redis use through ${packages} is not analysed.`}`;
}

/** One line of plain text, with nothing of the user's in it but the names of packages. */
export function verdict({
  checked,
  unchecked,
  skipped,
  problems,
  baselined,
  addedSuppressions,
  coverage,
  isChange,
  affected = 0,
}: Report): string {
  const counts = LEVELS.filter((level) => countOf(problems, level) > 0).map(
    (level) => `${countOf(problems, level)} ${LEVEL_LABEL[level]}`,
  );
  const found = counts.length > 0 ? new Intl.ListFormat('en-GB').format(counts) : 'No';
  const noun = `${counts.length === 0 && (isChange || baselined > 0) ? 'new ' : ''}finding${problems.length === 1 ? '' : 's'}`;
  return [
    unchecked.length > 0 && `${plural(unchecked.length, 'path')} could not be checked.`,
    `${found} ${noun} in ${plural(checked.length - affected, `${isChange ? 'changed ' : ''}file`)}${affected > 0 ? ` and ${affected} that the change affects` : ''}.`,
    describeSkipped(skipped),
    baselined > 0 && `The baseline hides ${baselined}.`,
    addedSuppressions.length > 0 && `The change adds ${plural(addedSuppressions.length, 'suppression')}.`,
    coverage && checked.length > 0 && describeCoverage(coverage),
  ]
    .filter(Boolean)
    .join(' ');
}

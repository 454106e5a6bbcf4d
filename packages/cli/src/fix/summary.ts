import type { Located, ProjectDraft } from '@redislint/codemods';
import type { Level } from '@redislint/eslint-plugin/internal';
import type { Unchecked } from '../files/discover.js';
import { relativePath } from '../files/paths.js';
import { splitLines } from '../files/source.js';
import { MaskedText } from '../review/masked.js';
import { plural, printable, printableJson } from '../terminal.js';
import type { MockingTest } from './mocks.js';
import type { FixPlan } from './plan.js';

interface Entry {
  filePath: string;
  line: number;
  column: number;
  ruleId: string;
  level: Level;
  key?: string;
}

/**
 * What a run did, with no secret in it. A rewrite's place is in the file as it was. A declined finding's is in the file
 * as it is now, which after `--diff` is the same.
 */
export interface Outcome {
  dryRun: boolean;
  files: { filePath: string; created: boolean }[];
  rewritten: (Entry & { safety: 'safe' | 'unsafe'; description: string })[];
  declined: (Entry & { reason: string; needsUnsafe: boolean; snippet?: string })[];
  helperModules: { filePath: string; helpers: string[] }[];
  mockingTests: { filePath: string; commands: string[] }[];
  failures: Unchecked[];
  /** How many Critical findings `check` would still report. */
  critical: number;
}

export function outcomeOf(
  draft: ProjectDraft,
  { files, applied, declined, shared, failures }: FixPlan,
  { critical, tests, isDryRun }: { critical: number; tests: MockingTest[]; isDryRun: boolean },
): Outcome {
  const failed = new Set(failures.map(({ file }) => file));
  const isDone = ({ path }: { path: string }): boolean => !failed.has(path);
  const masks = new Map<string, MaskedText>();
  const hide = (path: string, text: string): string => {
    if (!masks.has(path)) masks.set(path, MaskedText.of({ path, text: draft.textOf(path) ?? '' }));
    return (masks.get(path) as MaskedText).hide(text);
  };
  const entryOf = ({ path, finding }: Located, { line, column }: Located['origin']): Entry => {
    return {
      filePath: path,
      line,
      column,
      ruleId: `redis/${finding.rule}`,
      level: finding.level,
      key: finding.facts.key,
    };
  };
  const byPlace = (a: Entry, b: Entry): number =>
    Number(a.filePath > b.filePath) - Number(a.filePath < b.filePath) || a.line - b.line || a.column - b.column;
  const rewritten = applied.filter(isDone).map((each) => {
    return { ...entryOf(each, each.origin), safety: each.safety, description: hide(each.path, each.description) };
  });
  const left = declined.map((each) => ({
    ...entryOf(each, isDryRun || !isDone(each) ? each.origin : each.finding),
    reason: hide(each.path, each.reason),
    needsUnsafe: !!each.needsUnsafe,
    snippet: each.snippet && hide(each.path, each.snippet),
  }));
  return {
    dryRun: isDryRun,
    files: files.filter(isDone).map(({ path, before }) => ({ filePath: path, created: before === undefined })),
    rewritten: rewritten.sort(byPlace),
    declined: left.sort(byPlace),
    helperModules: shared
      .filter(({ users }) => users.every(isDone))
      .map(({ path, helpers }) => ({ filePath: path, helpers })),
    mockingTests: rewritten.length > 0 ? tests.map(({ path, commands }) => ({ filePath: path, commands })) : [],
    failures,
    critical,
  };
}

export function jsonOf({ failures, ...outcome }: Outcome, patch?: string): string {
  return printableJson({
    ...outcome,
    failures: failures.map(({ file, ...rest }) => ({ filePath: file, ...rest })),
    patch,
  });
}

const row = (...cells: string[]): string => printable(`  ${cells.join('  ')}`);

function entry({ filePath, line, column, ruleId }: Entry, text: string): string {
  return row(`${relativePath(filePath)}:${line}:${column}`, ruleId, text);
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [title, ...lines, ''] : [];
}

export function summaryOf(outcome: Outcome): string {
  const { dryRun, files, rewritten, declined, helperModules, mockingTests, failures, critical } = outcome;
  const unsafe = declined.filter(({ needsUnsafe }) => needsUnsafe).length;
  const gainTtl = rewritten.flatMap(({ ruleId, key }) => (ruleId === 'redis/require-ttl' && key) || []);
  const changed = files.filter(({ filePath }) => !helperModules.some((each) => each.filePath === filePath));
  const verb = dryRun ? 'Would rewrite' : 'Rewrote';

  const verdict = [
    rewritten.length > 0
      ? `${verb} ${plural(rewritten.length, 'finding')} in ${plural(changed.length, 'file')}.`
      : 'Nothing to rewrite.',
    declined.length > 0 &&
      `Declined ${declined.length}${unsafe > 0 ? `, of which --unsafe would rewrite ${unsafe}` : ''}.`,
    critical > 0 &&
      `${plural(critical, 'Critical finding')} ${dryRun ? 'would remain' : critical === 1 ? 'remains' : 'remain'}.`,
    failures.length > 0 && `${plural(failures.length, 'path')} could not be checked or written.`,
  ];
  return [
    ...section(
      `${verb}:`,
      rewritten.map((each) => entry(each, (each.safety === 'unsafe' ? '(unsafe) ' : '') + each.description)),
    ),
    ...section(
      'Shared helpers:',
      helperModules.map(({ filePath, helpers }) => {
        const isNew = files.some((each) => each.filePath === filePath && each.created);
        return row(relativePath(filePath) + (isNew ? ' (new)' : ''), helpers.join(', '));
      }),
    ),
    ...section(
      'Keys that gain a TTL:',
      [...new Set(gainTtl)].sort().map((key) => row(key)),
    ),
    ...section(
      'Tests that mock a replaced command:',
      mockingTests.map(({ filePath, commands }) => row(relativePath(filePath), commands.join(', ').toUpperCase())),
    ),
    ...section(
      'Declined:',
      declined.flatMap((each) => [
        entry(each, each.reason),
        ...(each.snippet ? splitLines(each.snippet).map((line) => row(`    ${line}`).trimEnd()) : []),
      ]),
    ),
    verdict.filter(Boolean).join(' '),
    '',
  ].join('\n');
}

import { takeNotices, withUnchangedFiles } from '@redislint/analysis';
import type { ProjectDraft } from '@redislint/codemods';
import { Baselines } from '@redislint/eslint-plugin/internal';
import { UsageError } from '../errors.js';
import { folderOf } from '../files/discover.js';
import { isWithin, relativePath } from '../files/paths.js';
import { writeResults } from '../files/write.js';
import { formatAll } from '../fix/formatter.js';
import { mockingTests } from '../fix/mocks.js';
import { forReading, patchOf, patchRoot } from '../fix/patch.js';
import { openDraft } from '../fix/plan.js';
import { save, setsOf } from '../fix/save.js';
import { Settings } from '../fix/settings.js';
import { jsonOf, outcomeOf, summaryOf } from '../fix/summary.js';
import type { SelectionOptions } from '../options.js';
import { select, type Selection } from '../selection.js';
import { notify } from '../terminal.js';

export interface FixOptions extends SelectionOptions {
  diff?: boolean;
  unsafe?: boolean;
  ttl?: string[];
  rule?: string[];
  interactive?: boolean;
  format?: string;
}

/** How many Critical findings `check` would still report. */
function criticalIn(draft: ProjectDraft, selection: Selection): number {
  const baselines = new Baselines();
  const counts = draft.mapAnalyses((file, { findings, model }) => {
    if (!model || !findings.some(({ level }) => level === 'critical')) return 0;
    const chosen = new Set(selection.narrow(file, model.tree.text, findings, model));
    return baselines.unknown(model.tree, findings).filter((each) => each.level === 'critical' && chosen.has(each))
      .length;
  });
  return counts.reduce((sum, count) => sum + count, 0);
}

export async function fix(paths: string[], options: FixOptions): Promise<number> {
  if (options.interactive && !(process.stdin.isTTY && process.stdout.isTTY)) {
    throw new UsageError('--interactive needs a terminal; use --diff to see the rewrites without making them');
  }
  const selection = await select(paths, options);
  const settings = new Settings(selection, options);
  const { draft, failures } = openDraft(selection, settings);
  if (options.interactive) {
    const isBelow = selection.targets.map(folderOf).every((folder) => isWithin(folder, process.cwd()));
    await new (await import('../fix/interactive.js')).Review(
      draft,
      settings,
      isBelow ? process.cwd() : patchRoot(selection.targets),
    ).go();
  }
  draft.reformat(await formatAll(draft.finish().files));
  const result = draft.result();
  const root = patchRoot([...selection.targets, ...result.shared.map(({ path }) => ({ path, isFolder: false }))]);
  const critical = criticalIn(draft, selection);
  const tests = withUnchangedFiles(() => mockingTests(result.applied, root));

  const { unwritten, status } = options.diff ? { unwritten: [], status: 0 } : await save(result);
  const outcome = withUnchangedFiles(() =>
    outcomeOf(
      draft,
      { ...result, failures: [...failures, ...unwritten] },
      { critical, tests, isDryRun: !!options.diff },
    ),
  );
  // A file can go without the module of helpers that it would import, but not without the rest of its rewrite.
  const patches = (): string[] => setsOf({ ...result, shared: [] }).map((files) => patchOf(files, root));
  const patch = options.diff ? withUnchangedFiles(patches).join('') : undefined;
  for (const notice of takeNotices()) notify(notice);
  for (const { file, line, message } of outcome.failures) {
    notify(`left as it is: ${relativePath(file)}${line > 1 ? `:${line}` : ''}: ${message}`);
  }
  if (options.format === 'json') {
    writeResults(jsonOf(outcome, patch));
  } else if (patch === undefined) {
    writeResults(summaryOf(outcome));
  } else {
    writeResults(process.stdout.isTTY ? forReading(patch) : patch);
    process.stderr.write(summaryOf(outcome));
  }
  return status ?? (outcome.failures.length > 0 || outcome.critical > 0 ? 1 : 0);
}

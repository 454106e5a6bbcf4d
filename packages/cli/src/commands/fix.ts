import { SourceError, takeNotices, withUnchangedFiles } from '@redislint/analysis';
import { Baselines, ConfigError } from '@redislint/eslint-plugin/internal';
import { UsageError } from '../errors.js';
import { folderOf, type Unchecked } from '../files/discover.js';
import { isWithin, relativePath } from '../files/paths.js';
import { writeResults } from '../files/write.js';
import { finish, type FixedFile, open, type OpenFile, save } from '../fix/file.js';
import { forReading, patchOf, patchRoot } from '../fix/patch.js';
import { Settings } from '../fix/settings.js';
import { summaryOf } from '../fix/summary.js';
import type { SelectionOptions } from '../options.js';
import { select, type Selection } from '../selection.js';
import { notify, withProgress } from '../terminal.js';

export interface FixOptions extends SelectionOptions {
  diff?: boolean;
  unsafe?: boolean;
  ttl?: string[];
  rule?: string[];
  interactive?: boolean;
}

/** One run over the selected files. */
class Run {
  readonly files: FixedFile[] = [];
  readonly failures: Unchecked[];
  readonly #baselines = new Baselines();

  constructor(
    readonly selection: Selection,
    readonly settings: Settings,
  ) {
    this.failures = [...selection.unchecked];
  }

  /** Opens each file, and keeps what `work` makes of those that have findings. Nothing is written. */
  each<T>(work: (file: OpenFile) => T): T[] {
    return withUnchangedFiles(() => {
      const results: T[] = [];
      for (const file of withProgress('Reading file', this.selection.files)) {
        try {
          const opened = open(file, this.settings);
          if (opened.draft.analysis.findings.length > 0) results.push(work(opened));
        } catch (error) {
          this.fail(file, error);
        }
      }
      return results;
    });
  }

  finish(file: OpenFile): FixedFile {
    return finish(file, this.selection, this.#baselines);
  }

  save(fixed: FixedFile): void {
    const cause = save(fixed);
    if (cause) this.failures.push({ file: fixed.path, message: `not written: ${cause}`, line: 1, column: 1 });
    else this.files.push(fixed);
  }

  /** A fault in one file should not cost the rewrites of all the others. */
  fail(file: string, error: unknown): void {
    if (error instanceof ConfigError || error instanceof UsageError) throw error;
    const { message, line, column } =
      error instanceof SourceError ? error : new SourceError(`a fault in redislint: ${String(error)}`);
    this.failures.push({ file, message, line, column });
  }
}

async function fixInteractively(run: Run): Promise<void> {
  const folders = run.selection.targets.map(folderOf);
  const root = folders.every((folder) => isWithin(folder, process.cwd()))
    ? process.cwd()
    : patchRoot(run.selection.targets);
  const review = new (await import('../fix/interactive.js')).Review(run.settings, root);
  for (const file of run.each(({ draft }) => draft.path)) {
    try {
      // Read again, because the user may have edited it while looking at others.
      const opened = open(file, run.settings);
      await review.go(opened.draft);
      run.save(run.finish(opened));
    } catch (error) {
      run.fail(file, error);
    }
  }
}

function fixInPlace(run: Run): void {
  const fixed = run.each((file) => run.finish(file));
  // With a listener, a signal waits until the writes are done, and leaves no temporary file behind.
  for (const [signal, status] of [
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ] as const)
    process.once(signal, () => process.exit(status));
  for (const file of fixed) run.save(file);
}

function printPatch(run: Run): void {
  run.files.push(...run.each((file) => run.finish(file)));
  const root = patchRoot(run.selection.targets);
  const patch = run.files.map(({ path, before, text }) => patchOf(path, before, text, root)).join('');
  writeResults(process.stdout.isTTY ? forReading(patch) : patch);
}

export async function fix(paths: string[], options: FixOptions): Promise<number> {
  if (options.interactive && !(process.stdin.isTTY && process.stdout.isTTY)) {
    throw new UsageError('--interactive needs a terminal; use --diff to see the rewrites without making them');
  }
  const selection = await select(paths, options);
  const run = new Run(selection, new Settings(selection, options));
  if (options.diff) printPatch(run);
  else if (options.interactive) await fixInteractively(run);
  else fixInPlace(run);

  for (const notice of takeNotices()) notify(notice);
  for (const { file, line, message } of run.failures) {
    notify(`left as it is: ${relativePath(file)}${line > 1 ? `:${line}` : ''}: ${message}`);
  }
  const summary = summaryOf(run.files, run.failures, !!options.diff);
  if (options.diff) {
    process.stderr.write(summary);
    return 0;
  }
  writeResults(summary);
  return run.failures.length > 0 || run.files.some(({ critical }) => critical > 0) ? 1 : 0;
}

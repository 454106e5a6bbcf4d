import { withUnchangedFiles } from '@redislint/analysis';

/** A run over many files never waits this long between two of them. A person does. */
const PAUSE_MS = 1500;

let run = { files: new Set<string>(), askedAt: 0 };

/**
 * What `withUnchangedFiles` takes for the linter's current run. Linters do not say when one starts, and reading the
 * project again for each file would be quadratic. So a run ends when a file comes up again, or after a pause.
 */
function snapshotFor(file: string): object {
  if (run.files.has(file) || performance.now() - run.askedAt > PAUSE_MS) run = { files: new Set(), askedAt: 0 };
  run.files.add(file);
  return run;
}

/** Starts on a file. The result runs work on the files as the linter's current run first saw them. */
export function joinRun(file: string): <T>(work: () => T) => T {
  const snapshot = snapshotFor(file);
  return (work) => {
    try {
      return withUnchangedFiles(work, snapshot);
    } finally {
      run.askedAt = performance.now();
    }
  };
}

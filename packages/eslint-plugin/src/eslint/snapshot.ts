import fs from 'node:fs';
import path from 'node:path';
import { performance } from 'node:perf_hooks';
import { withUnchangedFiles } from '@redislint/analysis';

/** A run over many files is never idle this long between two of them. One that waits for a person is. */
const PAUSE_MS = 1500;

/** Time that the linter spends on other rules and on files that we do not get, such as tests, is no pause. */
const idleTime = (): number => performance.eventLoopUtilization().idle;

/** A file system's clock may lag by a tick. */
const TICK_MS = 20;

let run = { files: new Set<string>(), idleAt: 0, startedAt: 0 };

function isWrittenSince(file: string, time: number): boolean {
  const written = fs.statSync([file, path.dirname(file)].find(fs.existsSync) ?? '.').ctimeMs;
  return written > time - TICK_MS && written < Date.now() + TICK_MS;
}

/**
 * What `withUnchangedFiles` takes for the linter's current run. Linters do not say when one starts, and reading the
 * project again for each file would be quadratic. So a run ends when a file comes up again or is newer than the run,
 * or after a pause.
 */
function snapshotFor(file: string): object {
  if (run.files.has(file) || idleTime() - run.idleAt > PAUSE_MS || isWrittenSince(file, run.startedAt))
    run = { files: new Set(), idleAt: 0, startedAt: Date.now() };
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
      run.idleAt = idleTime();
    }
  };
}

import fs from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type ChangedFile, editsByFile, type ProjectResult } from '@redislint/codemods';
import { causeOf } from '../errors.js';
import type { Unchecked } from '../files/discover.js';
import { relativePath } from '../files/paths.js';
import { replaceFiles, WriteError } from '../files/write.js';

const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/** The changed files in sets that are right only as a whole, each with its new files first. */
export function setsOf({
  files,
  applied,
  shared,
}: Pick<ProjectResult, 'files' | 'applied' | 'shared'>): ChangedFile[][] {
  const setOf = new Map(files.map((file) => [file.path, [file]]));
  for (const linked of [...applied.map(editsByFile), ...shared.map((module) => [module, ...module.users])]) {
    const whole = [...new Set(linked.map((each) => setOf.get(each.path) ?? []))].flat();
    for (const file of whole) setOf.set(file.path, whole);
  }
  const rank = ({ before }: ChangedFile): number => Number(before !== undefined);
  return [...new Set(setOf.values())].map((set) => set.sort((a, b) => rank(a) - rank(b)));
}

function obstacleTo({ path: file, before }: ChangedFile): string | undefined {
  try {
    const existing = before === undefined ? path.dirname(file) : file;
    if (fs.realpathSync.native(existing) !== existing) return 'it is reached through a link';
    const isAsRead =
      before === undefined
        ? !fs.lstatSync(file, { throwIfNoEntry: false })
        : fs.readFileSync(file).equals(Buffer.from(before));
    // Renaming over it would get round its being read-only.
    fs.accessSync(existing, fs.constants.W_OK);
    return isAsRead ? undefined : 'it changed while it was being rewritten';
  } catch (error) {
    return causeOf(error);
  }
}

/** Writes all the files or none. Gives the one at fault, and the cause. */
function saveSet(files: ChangedFile[]): { file: string; cause: string } | undefined {
  for (const each of files) {
    const cause = obstacleTo(each);
    if (cause) return { file: each.path, cause };
  }
  try {
    replaceFiles(files);
    return undefined;
  } catch (error) {
    if (!(error instanceof WriteError)) throw error;
    return { file: error.file, cause: error.message };
  }
}

/** Writes set after set. A signal stops that between two sets, and gives the exit `status`. */
export async function save(result: ProjectResult): Promise<{ unwritten: Unchecked[]; status?: number }> {
  let signal: keyof typeof SIGNALS | undefined;
  const hold = (first: typeof signal): unknown => (signal ??= first);
  for (const name of Object.keys(SIGNALS)) process.on(name, hold);
  const unwritten: Unchecked[] = [];
  for (const files of setsOf(result)) {
    const failure = signal ? undefined : saveSet(files);
    for (const { path: file } of signal || failure ? files : []) {
      const other = failure && failure.file !== file && `its rewrite also needs ${relativePath(failure.file)}`;
      const cause = other || (failure?.cause ?? `stopped by ${signal}`);
      unwritten.push({ file, message: `not written: ${cause}`, line: 1, column: 1 });
    }
    // Node looks for signals only as its event loop polls, which is sure to happen between two of these.
    await setImmediate();
    await setImmediate();
  }
  for (const name of Object.keys(SIGNALS)) process.off(name, hold);
  return { unwritten, status: signal && SIGNALS[signal] };
}

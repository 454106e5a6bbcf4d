import fs from 'node:fs';
import path from 'node:path';
import { causeOf, UsageError } from '../errors.js';

function keepOwner(file: string, { uid, gid }: fs.Stats): void {
  try {
    fs.chownSync(file, process.getuid?.() === 0 ? uid : -1, gid);
  } catch {
    // Containers and network mounts often refuse, even to root. The file is then ours, as a new one would be.
  }
}

/** A file that could not be written. The message is the cause. */
export class WriteError extends Error {
  constructor(
    readonly file: string,
    cause: unknown,
  ) {
    super(causeOf(cause), { cause });
  }
}

/**
 * Replaces or makes files, all whole or none at all, even on a full disk. `before` is what to put back if a later one
 * fails. A link is written through, and the mode and owner are kept.
 */
export function replaceFiles(files: { path: string; text: string; before?: string }[]): void {
  const staged: { file: string; target: string; temporary: string; before?: string }[] = [];
  let [current, renamed] = ['', 0];
  try {
    for (const { path: file, text, before } of files) {
      const stats = fs.statSync((current = file), { throwIfNoEntry: false });
      const target = stats ? fs.realpathSync.native(file) : file;
      const temporary = `${target}.${process.pid}.tmp`;
      // Made anew, so that no link is followed and a private file is never readable by others.
      fs.rmSync(temporary, { force: true });
      staged.push({ file, target, temporary, before });
      fs.writeFileSync(temporary, text, { flush: true, flag: 'wx', mode: stats?.mode });
      if (stats) {
        keepOwner(temporary, stats);
        fs.chmodSync(temporary, stats.mode);
      }
    }
    for (const { file, target, temporary } of staged) {
      current = file;
      fs.renameSync(temporary, target);
      renamed++;
    }
  } catch (error) {
    for (const { temporary } of staged) fs.rmSync(temporary, { force: true });
    for (const { target, before } of staged.slice(0, renamed).reverse()) {
      if (before === undefined) fs.rmSync(target);
      else replaceFile(target, before);
    }
    throw new WriteError(current, error);
  }
}

export function replaceFile(file: string, text: string): void {
  replaceFiles([{ path: file, text }]);
}

/** Writes a command's results to a file, or with none to stdout. */
export function writeResults(text: string, file?: string): void {
  try {
    // /dev/stdout may lead to a log, which must be added to and not replaced.
    if (file === undefined || file === '/dev/stdout') {
      // Node's stream for a redirected stdout takes a short write for success, so a filling disk would go unnoticed.
      if (fs.fstatSync(1).isFile()) fs.writeFileSync(1, text);
      else process.stdout.write(text);
    } else if (fs.statSync(file, { throwIfNoEntry: false })?.isFile() === false) {
      fs.writeFileSync(file, text);
    } else {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      replaceFile(file, text);
    }
  } catch (error) {
    throw new UsageError(`cannot write ${file ?? 'the results'}: ${causeOf(error)}`);
  }
}

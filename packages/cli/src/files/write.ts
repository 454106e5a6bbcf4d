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

/** Replaces a file whole or not at all, even on a full disk. A link is written through, and the mode and owner are kept. */
export function replaceFile(file: string, text: string): void {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  const target = stats ? fs.realpathSync.native(file) : file;
  const temporary = `${target}.${process.pid}.tmp`;
  try {
    // Made anew, so that no link is followed and a private file is never readable by others.
    fs.rmSync(temporary, { force: true });
    fs.writeFileSync(temporary, text, { flush: true, flag: 'wx', mode: stats?.mode });
    if (stats) {
      keepOwner(temporary, stats);
      fs.chmodSync(temporary, stats.mode);
    }
    fs.renameSync(temporary, target);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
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

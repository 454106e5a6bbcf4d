import path from 'node:path';
import { isSourceFile, isWithin, leadingTo, MAX_FILE_BYTES, reachesRedis, unreadFiles } from '@redislint/analysis';
import type { Unchecked } from '../files/discover.js';
import { relativePath } from '../files/paths.js';
import { readSource } from '../files/source.js';

function mayHoldClient(file: string): boolean {
  try {
    const { text } = readSource(file);
    // Generated code, such as a database's types, mentions everything. Only its imports tell.
    const telling =
      text.length > MAX_FILE_BYTES ? text.match(/^.{0,300}\b(from|require)\b.{0,300}$/gm)?.join('\n') : text;
    return reachesRedis(telling ?? '', file, []);
  } catch {
    return true;
  }
}

/** Those of the files that may use Redis whose clients could come through a file that was not read. */
export function behindUnreadFiles(files: string[]): Unchecked[] {
  const unread = unreadFiles();
  const imported = leadingTo(unread.filter(isSourceFile).filter(mayHoldClient), files);
  const settings = unread.filter((file) => !isSourceFile(file));
  return files.flatMap((file) => {
    const cause = imported.get(file) ?? settings.find((each) => isWithin(file, path.dirname(each)));
    const message = cause && `its client may come through ${relativePath(cause)}, which cannot be read or parsed`;
    return message && cause !== file ? { file, message, line: 1, column: 1 } : [];
  });
}

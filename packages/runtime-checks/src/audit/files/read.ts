import fs from 'node:fs';
import { MAX_FILE_BYTES } from '@redislint/analysis';
import { AuditError } from '../facts.js';

export const BYTE_ORDER_MARK = '\ufeff';

export const withoutMark = (text: string): string => (text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text);

/** The text of a configuration file, with plain line ends. Undefined where there is no such file. */
export function readText(file: string): string | undefined {
  let text: string;
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (!stats || stats.isDirectory()) return undefined;
    if (stats.size > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB`);
    if (stats.isCharacterDevice()) throw new Error('it is a device');
    text = fs.readFileSync(file, 'utf8');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOTDIR' || code === 'ENAMETOOLONG') return undefined;
    throw new AuditError(`${file} cannot be read: ${/^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message}`);
  }
  if (text.includes('\0')) throw new AuditError(`${file} is UTF-16 or not text at all: save it as UTF-8`);
  return text.replace(/\r\n?/g, '\n');
}

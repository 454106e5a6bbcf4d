import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { MAX_FILE_BYTES, noteInput, SourceError } from '@redislint/analysis';
import { causeOf } from '../errors.js';

/** Far past the parser's limit, so that a large generated file can still be seen to have nothing to do with Redis. */
export const MAX_READ_BYTES = 16 * MAX_FILE_BYTES;

export interface Source {
  /** Without a byte-order mark. All offsets count in this text. */
  text: string;
  bom: boolean;
  /** False when some bytes were not UTF-8. The text is then good enough to check, but must never be written back. */
  validUtf8: boolean;
}

function sourceOf(text: string, validUtf8: boolean): Source {
  const bom = text.startsWith('\ufeff');
  return { text: bom ? text.slice(1) : text, bom, validUtf8 };
}

export function decodeSource(bytes: Buffer): Source {
  // Read as UTF-8, such a file would hold no word at all and pass as clean.
  if (['fffe', 'feff'].includes(bytes.toString('hex', 0, 2))) throw new SourceError('it is UTF-16; save it as UTF-8');
  return sourceOf(bytes.toString('utf8'), isUtf8(bytes));
}

/** Throws SourceError for a file that cannot be read. */
export function readSource(file: string): Source {
  noteInput('read', file);
  try {
    if (fs.statSync(file).size > MAX_READ_BYTES)
      throw new Error(`larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB`);
    // Reading straight to text is much the quicker, and any bad byte leaves a replacement character.
    const text = fs.readFileSync(file, 'utf8');
    return text.includes('\ufffd') ? decodeSource(fs.readFileSync(file)) : sourceOf(text, true);
  } catch (error) {
    throw new SourceError(causeOf(error));
  }
}

/** Every line end that JavaScript knows, which is how findings count their lines. */
export const LINE_END = /\r\n|[\n\r\u2028\u2029]/g;

export function splitLines(text: string): string[] {
  return text.split(LINE_END);
}

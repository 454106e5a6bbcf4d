import { splitLines } from '../files/source.js';

const WINDOW = 100;

/**
 * The fingerprints by which GitHub follows an alert, one a line: a hash of the 100 characters from the line's start
 * that are not spaces or tabs, and which repeat of those it is. Any other value draws a warning on upload.
 */
export function lineHasher(text: string): (line: number) => string {
  const lines = splitLines(text.replace(/[ \t]/g, ''));
  const squeezed = `${lines.join('\n')}\uffff${'\0'.repeat(WINDOW)}`;
  const repeats = new Map<string, number>();
  let start = 0;
  const windows = lines.map((line) => {
    const window = squeezed.slice(start, start + WINDOW);
    start += line.length + 1;
    repeats.set(window, (repeats.get(window) ?? 0) + 1);
    return { window, repeat: repeats.get(window) };
  });
  return (line) => {
    const { window = '', repeat = 1 } = windows[line - 1] ?? {};
    const hash = window.split('').reduce((sum, unit) => BigInt.asUintN(64, sum * 37n + BigInt(unit.charCodeAt(0))), 0n);
    return `${hash.toString(16)}:${repeat}`;
  };
}

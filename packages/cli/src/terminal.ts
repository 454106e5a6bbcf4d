import { styleText } from 'node:util';

// eslint-disable-next-line no-control-regex -- these are the characters to find
const CONTROLS = /[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

/**
 * One line of a user's text that neither a terminal nor a CI runner will obey. Runners take `##[` anywhere in a line,
 * and `::` at its start, as a command.
 */
export function printable(text: string): string {
  return text
    .replace(CONTROLS, '\ufffd')
    .replaceAll('##[', '# #[')
    .replace(/^(\s*:):/, '$1 :');
}

/** The same for JSON, where escapes lose nothing. */
export function printableJson(value: unknown): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value)
    .replace(CONTROLS, escape)
    .replaceAll('##[', `##${escape('[')}`)}\n`;
}

let notices = 0;

export const hasNotified = (): boolean => notices > 0;

/** Tells the user something that is not a result. */
export function notify(message: string): void {
  notices++;
  process.stderr.write(`redislint: ${printable(message)}\n`);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Text of at most `length` characters, ending in an ellipsis if it was cut. */
export function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

export type Paint = (style: Parameters<typeof styleText>[0], text: string) => string;

/** Styles results that go to a terminal, unless NO_COLOR or FORCE_COLOR says otherwise. A file gets plain text. */
export function painter(outputFile?: string): Paint {
  return (style, text) => (outputFile === undefined ? styleText(style, text, { stream: process.stdout }) : text);
}

/** Aligned columns, the first row being the headings. Numbers stand to the right, and a cell may have several lines. */
export function table(rows: (string | number)[][]): string {
  const lines = rows.flatMap((row) => {
    const cells = row.map((cell) => cell.toLocaleString('en').split('\n'));
    const height = Math.max(...cells.map((cell) => cell.length));
    return Array.from({ length: height }, (_, index) => cells.map((cell) => cell[index] ?? ''));
  });
  const widths: number[] = [];
  for (const line of lines) line.forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, cell.length)));
  const aligned = (line: string[]): string[] =>
    line.map((cell, index) => cell[typeof rows[1]?.[index] === 'number' ? 'padStart' : 'padEnd'](widths[index] ?? 0));
  return lines.map((line) => aligned(line).join('  ').trimEnd()).join('\n');
}

const PROGRESS_DELAY_MS = 1000;
const PROGRESS_INTERVAL_MS = 100;

/** Yields each item, and counts them on a terminal once the run turns out to be long. */
export function* withProgress<T>(label: string, items: readonly T[]): Generator<T> {
  const { stderr } = process;
  let due = stderr.isTTY ? performance.now() + PROGRESS_DELAY_MS : Infinity;
  let shown = false;
  try {
    for (const [index, item] of items.entries()) {
      if (performance.now() >= due) {
        stderr.write(`\r${label} ${index + 1} of ${items.length}`);
        shown = true;
        due = performance.now() + PROGRESS_INTERVAL_MS;
      }
      yield item;
    }
  } finally {
    if (shown) stderr.write('\r\x1b[K');
  }
}

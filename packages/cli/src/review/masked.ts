import { Lines, memoize, type Place, type Range } from '@redislint/analysis';
import { maskSecrets } from '@redislint/eslint-plugin/internal';
import type { ReportedFile } from '../check/report.js';
import { splitLines } from '../files/source.js';
import { clip, printable } from '../terminal.js';

export const MAX_LINE_LENGTH = 200;
const CONTEXT_LINES = 2;
const MAX_MARKED_LINES = 6;

/** Some lines around a place, fit to be shown. Columns start at 1, and the end is exclusive. */
export interface Excerpt {
  firstLine: number;
  lines: string[];
  start: { line: number; column: number };
  end: { line: number; column: number };
}

/** A file's text with its secrets masked. Formats take whatever source they show from here. */
export class MaskedText {
  static readonly of = memoize((file: ReportedFile) => new MaskedText(file.text));

  readonly text: string;
  readonly #original: string;
  readonly #lines: Lines;

  private constructor(original: string) {
    this.#original = original;
    this.text = maskSecrets(original);
    this.#lines = new Lines(original);
  }

  lineAt(offset: number): number {
    return this.#lines.at(offset).line;
  }

  /** From the start of one line to past the end of another. Lines beyond the text are left out. */
  rangeOfLines(first: number, last: number): Range {
    return [this.#lines.startOf(first), this.#lines.startOf(last + 1)];
  }

  /** The stretches of the original that are masked within a range. */
  secretsIn(range: Range): string[] {
    const [original, masked] = [this.#original.slice(...range), this.text.slice(...range)];
    if (original === masked) return [];
    const hidden = original.replace(/[^]/g, (unit, index: number) => (masked[index] === unit ? '\0' : unit));
    return hidden.split('\0').filter(Boolean);
  }

  /** Whether the whole lines around a range, or the text that replaces it, would show a secret. */
  exposesSecret(range: Range, replacement: string): boolean {
    const lines = this.rangeOfLines(this.lineAt(range[0]), this.lineAt(range[1]));
    return this.secretsIn(lines).length > 0 || maskSecrets(replacement) !== replacement;
  }

  excerpt(place: Place): Excerpt {
    let firstLine = Math.max(1, place.line - CONTEXT_LINES);
    while (firstLine < place.line && !this.text.slice(...this.rangeOfLines(firstLine, firstLine)).trim()) firstLine++;
    const endLine = Math.min(place.endLine, place.line + MAX_MARKED_LINES - 1);
    const lines = splitLines(this.text.slice(...this.rangeOfLines(firstLine, endLine + CONTEXT_LINES)));
    while (lines.length > endLine - firstLine + 1 && lines.at(-1)?.trim() === '') lines.pop();
    // In minified code the place may be far to the right.
    const skipped = place.column > MAX_LINE_LENGTH - 40 ? place.column - 40 : 0;
    const shown = lines.map((line) => printable(clip(line.slice(skipped), MAX_LINE_LENGTH)));
    const lineEnd = (shown[endLine - firstLine]?.length ?? 0) + 1;
    const endColumn = endLine === place.endLine ? Math.min(lineEnd, place.endColumn - skipped) : lineEnd;
    return {
      firstLine,
      lines: shown,
      start: { line: place.line, column: place.column - skipped },
      end: { line: endLine, column: Math.max(1, endColumn) },
    };
  }
}

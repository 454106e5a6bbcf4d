import { type Lines, memoize, parse, type Place, type Range } from '@redislint/analysis';
import { maskerOf, maskSource } from '@redislint/eslint-plugin/internal';
import { splitLines } from '../files/source.js';
import { clip, printable } from '../terminal.js';

const MAX_LINE_LENGTH = 200;
const MAX_LINES_ABOVE = 2;
const MAX_MARKED_LINES = 6;
/** Each place where a comment's text may start, and that text. */
const COMMENT_TEXT = /(?<=\/\/|\/\*|^)(?=(.*?)(?:\*\/|$))/gm;

/** The lines of a place, fit to be shown. Columns start at 1, and the end is exclusive. */
export interface Excerpt {
  firstLine: number;
  lines: string[];
  start: { line: number; column: number };
  end: { line: number; column: number };
}

/** A line of masked text as it is shown. */
export const shownLine = (line: string): string => printable(clip(line.replace(/… +$/, '…'), MAX_LINE_LENGTH));

/** A file's text without its secrets and comments. Whatever shows source takes it from here. */
export class MaskedText {
  /** The file must parse, as one with findings does. */
  static readonly of = memoize((file: { path: string; text: string }) => new MaskedText(file.path, file.text));

  readonly text: string;
  /** Text that may quote the file, without its secrets. */
  readonly maskSecrets: (text: string) => string;
  readonly #original: string;
  readonly #lines: Lines;
  readonly #commentLines: Set<string>;
  readonly #callsByCalleeEnd: Map<number, Range>;

  // The tree is not kept, as a report holds all its files at once.
  private constructor(path: string, original: string) {
    const tree = parse((this.#original = original.replace(/^\ufeff/, '')), path);
    this.text = maskSource(tree);
    this.#lines = tree.lines;
    this.maskSecrets = maskerOf(tree);
    const commentLines = tree.comments.flatMap(({ value }) => splitLines(value).map((line) => line.trim()));
    this.#commentLines = new Set(commentLines.filter((line) => /\w{3}/.test(line)));
    this.#callsByCalleeEnd = new Map(tree.all('CallExpression').map(({ callee, range }) => [callee.range[1], range]));
  }

  lineAt(offset: number): number {
    return this.#lines.at(offset).line;
  }

  /** From the start of one line to past the end of another. Lines beyond the text are left out. */
  rangeOfLines(first: number, last: number): Range {
    return [this.#lines.startOf(first), this.#lines.startOf(last + 1)];
  }

  /** New text, such as a rewrite's, without the secrets and comments that it has copied from the file. */
  hide(text: string): string {
    const copied = Array.from(text.matchAll(COMMENT_TEXT), ([, line = '']) => line.trim());
    const comments = copied.filter((line) => this.#commentLines.has(line));
    return this.maskSecrets(comments.reduce((rest, line) => rest.replace(line, '…'), text));
  }

  /** Whether the text that a range is replaced with would show any of that. */
  exposesSecret(range: Range, replacement: string): boolean {
    return this.text.slice(...range) !== this.#original.slice(...range) || this.hide(replacement) !== replacement;
  }

  /** Only the lines of the reported call. Those around it would show more, and may hold anything. */
  excerpt(place: Place): Excerpt {
    const [start, end] = this.#callsByCalleeEnd.get(place.range[1]) ?? place.range;
    const firstLine = Math.min(place.line, Math.max(this.lineAt(start), place.line - MAX_LINES_ABOVE));
    const lastLine = Math.min(this.lineAt(end), place.line + MAX_MARKED_LINES - 1);
    const endLine = Math.min(place.endLine, lastLine);
    // In minified code the place may be far to the right.
    const skipped = place.column > MAX_LINE_LENGTH - 40 ? place.column - 40 : 0;
    const lines = Array.from({ length: lastLine - firstLine + 1 }, (_, index) => {
      const [from, to] = this.rangeOfLines(firstLine + index, firstLine + index);
      const part = this.text.slice(from + skipped, Math.min(to, from + skipped + 2 * MAX_LINE_LENGTH));
      return shownLine(splitLines(part)[0] ?? '');
    });
    const lineEnd = (lines[endLine - firstLine]?.length ?? 0) + 1;
    const endColumn = endLine === place.endLine ? Math.min(lineEnd, place.endColumn - skipped) : lineEnd;
    return {
      firstLine,
      lines,
      start: { line: place.line, column: place.column - skipped },
      end: { line: endLine, column: Math.max(1, endColumn) },
    };
  }
}

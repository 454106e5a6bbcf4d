import type { Place } from '@redislint/analysis';
import { diffArrays } from 'diff';
import { splitLines } from '../files/source.js';

/** Comparing takes time in the square of the difference. A file past this many changed lines counts as all new. */
const MAX_CHANGED_LINES = 4000;

/** Which lines of a text an earlier version had too, and where. Line ends do not count. */
export class LineMap {
  /** By line, from 1. A hole is an added or changed line. */
  readonly #origins: (number | undefined)[] = [];

  constructor(before: string, after: string) {
    const [oldLines, newLines] = [splitLines(before), splitLines(after)];
    // A line that only one side has cannot match, and leaving those out keeps a large rewrite cheap to compare.
    const shared = (lines: string[], others: Set<string>): { text: string; line: number }[] =>
      lines.map((text, index) => ({ text, line: index + 1 })).filter(({ text }) => others.has(text));
    const [olds, news] = [shared(oldLines, new Set(newLines)), shared(newLines, new Set(oldLines))];
    const texts = (side: { text: string }[]): string[] => side.map(({ text }) => text);
    let [oldIndex, newIndex] = [0, 0];
    for (const part of diffArrays(texts(olds), texts(news), { maxEditLength: MAX_CHANGED_LINES }) ?? []) {
      if (!part.added && !part.removed) {
        for (const [step, { line }] of news.slice(newIndex, newIndex + part.count).entries()) {
          this.#origins[line] = olds[oldIndex + step]?.line;
        }
      }
      if (!part.added) oldIndex += part.count;
      if (!part.removed) newIndex += part.count;
    }
  }

  originOf(line: number): number | undefined {
    return this.#origins[line];
  }

  touches({ line, endLine }: Pick<Place, 'line' | 'endLine'>): boolean {
    for (let each = line; each <= endLine; each++) if (this.#origins[each] === undefined) return true;
    return false;
  }
}

import type { Place, Range } from './places.js';

/** Turns offsets into lines and columns, counted as ESLint counts them. */
export class Lines {
  readonly #starts = [0];

  constructor(private readonly text: string) {
    for (const { index, 0: lineEnd } of text.matchAll(/\r\n|[\r\n\u2028\u2029]/g)) {
      this.#starts.push(index + lineEnd.length);
    }
  }

  at(offset: number): { line: number; column: number } {
    const line = firstIndex(this.#starts, (start) => start > offset);
    return { line, column: offset - this.startOf(line) + 1 };
  }

  startOf(line: number): number {
    return this.#starts[line - 1] ?? this.text.length;
  }

  place([start, end]: Range): Place {
    const { line: endLine, column: endColumn } = this.at(end);
    return { range: [start, end], ...this.at(start), endLine, endColumn };
  }
}

/** Binary search for the first item that passes a test, which all later ones pass too. */
export function firstIndex<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

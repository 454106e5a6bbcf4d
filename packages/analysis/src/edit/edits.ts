import { firstIndex } from '../syntax/lines.js';
import type { Range, TextEdit } from '../syntax/places.js';

export function replace({ range }: { range: Range }, text: string): TextEdit {
  return { range: [range[0], range[1]], text };
}

export function insertAt(offset: number, text: string): TextEdit {
  return { range: [offset, offset], text };
}

/** In source order. Rewrites that need the same helper each carry its edit, which counts once. */
export function inOrder(edits: readonly TextEdit[]): TextEdit[] {
  const distinct = new Map(edits.map((edit) => [`${edit.range.join()}:${edit.text}`, edit]));
  return [...distinct.values()].sort((a, b) => a.range[0] - b.range[0] || a.range[1] - b.range[1]);
}

/** A range of a text, with edits that lie inside it. */
export function editedSlice(text: string, [start, end]: Range, edits: readonly TextEdit[]): string {
  let [result, position] = ['', start];
  for (const { range, text: replacement } of inOrder(edits)) {
    if (range[0] < position || range[1] > end) throw new RangeError(`edits overlap at offset ${range[0]}`);
    result += text.slice(position, range[0]) + replacement;
    position = range[1];
  }
  return result + text.slice(position, end);
}

/** Applies edits that do not overlap. As in findings, offsets do not count a byte-order mark, which is kept. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const mark = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  return mark + editedSlice(text.slice(mark.length), [0, text.length - mark.length], edits);
}

type Side = 'before' | 'after';

/** How some edits, which are in order, move a text. A range that touches an edit grows to hold all of it. */
export class Shift {
  readonly #spans: Record<Side, Range>[] = [];

  constructor(edits: readonly TextEdit[]) {
    let growth = 0;
    for (const { range, text } of edits) {
      this.#spans.push({ before: range, after: [range[0] + growth, range[0] + growth + text.length] });
      growth += text.length - (range[1] - range[0]);
    }
  }

  before(range: Range): Range {
    return this.#carry(range, 'after', 'before');
  }

  after(range: Range): Range {
    return this.#carry(range, 'before', 'after');
  }

  /** Whether a range of the edited text starts in what the edits wrote. */
  isNew([start]: Range): boolean {
    const span = this.#spans[firstIndex(this.#spans, ({ after }) => after[1] > start)];
    return !!span && span.after[0] <= start;
  }

  #carry([start, end]: Range, from: Side, to: Side): Range {
    const spans = this.#spans;
    const [first, next] = [
      firstIndex(spans, (each) => each[from][1] >= start),
      firstIndex(spans, (each) => each[from][0] > end),
    ];
    const behind = (offset: number, span?: Record<Side, Range>): number =>
      span ? span[to][1] + Math.max(0, offset - span[from][1]) : offset;
    const touched = spans[first];
    return [
      touched && touched[from][0] <= start ? touched[to][0] : behind(start, spans[first - 1]),
      behind(end, spans[next - 1]),
    ];
  }
}

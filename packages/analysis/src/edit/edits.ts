import type { Range, TextEdit } from '../syntax/places.js';

export function replace({ range }: { range: Range }, text: string): TextEdit {
  return { range: [range[0], range[1]], text };
}

export function insertAt(offset: number, text: string): TextEdit {
  return { range: [offset, offset], text };
}

const isSame = (a: TextEdit, b: TextEdit): boolean =>
  a.text === b.text && a.range[0] === b.range[0] && a.range[1] === b.range[1];

/** Whether two different edits touch the same text. Insertions at one place, or at the edge of a range, do not. */
export function clash(a: TextEdit, b: TextEdit): boolean {
  return a.range[0] < b.range[1] && b.range[0] < a.range[1] && !isSame(a, b);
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

/** Where an offset was before some edits, which are in order. Inside new text, it is where that text went. */
export function offsetBefore(offset: number, edits: readonly TextEdit[]): number {
  let growth = 0;
  for (const { range, text } of edits) {
    if (offset < range[0] + growth) break;
    if (offset < range[0] + growth + text.length) return range[0];
    growth += text.length - (range[1] - range[0]);
  }
  return offset - growth;
}

import { editedSlice, inOrder, type Range, type TextEdit } from '@redislint/analysis';

/** One edit that does the work of several, over `range` or else from the first to the last. */
export function joinEdits(text: string, edits: TextEdit[], range?: Range): TextEdit {
  const sorted = inOrder(edits);
  const [start, end] = range ?? [sorted[0]?.range[0] ?? 0, sorted.at(-1)?.range[1] ?? 0];
  return { range: [start, end], text: editedSlice(text, [start, end], sorted) };
}

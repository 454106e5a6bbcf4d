import type { Range, TextEdit } from '@redislint/analysis';

export function inOrder(edits: TextEdit[]): TextEdit[] {
  return edits.toSorted((a, b) => a.range[0] - b.range[0] || a.range[1] - b.range[1]);
}

/** One edit that does the work of several, over `range` or else from the first to the last. */
export function joinEdits(text: string, edits: TextEdit[], range?: Range): TextEdit {
  const sorted = inOrder(edits);
  const [start, end] = range ?? [sorted[0]?.range[0] ?? 0, sorted.at(-1)?.range[1] ?? 0];
  const pieces = sorted.map(
    (edit, index) => text.slice(sorted[index - 1]?.range[1] ?? start, edit.range[0]) + edit.text,
  );
  return { range: [start, end], text: pieces.join('') + text.slice(sorted.at(-1)?.range[1] ?? start, end) };
}

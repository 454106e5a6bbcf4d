import { inOrder, type TextEdit } from '@redislint/analysis';
import { structuredPatch } from 'diff';
import { splitLines } from '../files/source.js';
import { joinEdits } from './edits.js';
import { type MaskedText, shownLine } from './masked.js';

const CONTEXT_LINES = 1;
/** Edits with no more lines than this between them make one block. */
const MAX_GAP = 4;
const MAX_DIFF_LINES = 100;

/** Edits close enough to share a hunk, and the lines that they cover. */
export interface Cluster {
  first: number;
  last: number;
  edits: TextEdit[];
}

export function clustersOf(masked: MaskedText, edits: TextEdit[]): Cluster[] {
  const clusters: Cluster[] = [];
  for (const edit of inOrder(edits)) {
    const [first, last] = [masked.lineAt(edit.range[0]), masked.lineAt(edit.range[1])];
    const previous = clusters.at(-1);
    if (previous && first - previous.last <= MAX_GAP + 1) {
      previous.last = last;
      previous.edits.push(edit);
    } else {
      clusters.push({ first, last, edits: [edit] });
    }
  }
  return clusters;
}

/** A rewrite as the hunks of a unified diff, fit to be shown. Only the lines near its edits are compared. */
export function diffLines(masked: MaskedText, edits: TextEdit[]): string[] {
  const withLineFeeds = (text: string): string =>
    splitLines(text)
      .join('\n')
      .replace(/… +$/gm, '…')
      .replace(/(?<=[^\n])$/, '\n');
  let growth = 0;

  const lines = clustersOf(masked, edits).flatMap((cluster) => {
    const skipped = Math.max(0, cluster.first - CONTEXT_LINES - 1);
    const range = masked.rangeOfLines(skipped + 1, cluster.last + CONTEXT_LINES);
    const hidden = cluster.edits.map((edit) => ({ ...edit, text: masked.hide(edit.text) }));
    const before = withLineFeeds(masked.text.slice(...range));
    const after = withLineFeeds(joinEdits(masked.text, hidden, range).text);
    const { hunks } = structuredPatch('', '', before, after, '', '', { context: CONTEXT_LINES });
    return hunks.flatMap((hunk) => {
      const start = hunk.oldStart + skipped;
      const header = `@@ -${start},${hunk.oldLines} +${start + growth},${hunk.newLines} @@`;
      growth += hunk.newLines - hunk.oldLines;
      return [header, ...hunk.lines];
    });
  });

  const shown = lines.slice(0, MAX_DIFF_LINES).map(shownLine);
  return lines.length > MAX_DIFF_LINES ? [...shown, `… and ${lines.length - MAX_DIFF_LINES} more lines`] : shown;
}

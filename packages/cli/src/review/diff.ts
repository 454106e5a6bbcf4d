import { inOrder, type TextEdit } from '@redislint/analysis';
import { maskSecrets } from '@redislint/eslint-plugin/internal';
import { structuredPatch } from 'diff';
import { splitLines } from '../files/source.js';
import { clip, printable } from '../terminal.js';
import { joinEdits } from './edits.js';
import { type MaskedText, MAX_LINE_LENGTH } from './masked.js';

const CONTEXT_LINES = 2;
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
    if (previous && first - previous.last <= 2 * CONTEXT_LINES + 1) {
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
  // A secret that the rewrite moves may land where nothing marks it as one.
  const moved = edits.flatMap(({ range }) => masked.secretsIn(range));
  const hide = (text: string): string =>
    moved.reduce((rest, each) => rest.replaceAll(each, '*'.repeat(each.length)), text);
  const withLineFeeds = (text: string): string => splitLines(text).join('\n').replace(/\n?$/, '\n');
  let growth = 0;

  const lines = clustersOf(masked, edits).flatMap((cluster) => {
    const skipped = Math.max(0, cluster.first - CONTEXT_LINES - 1);
    const range = masked.rangeOfLines(skipped + 1, cluster.last + CONTEXT_LINES);
    const hidden = cluster.edits.map((edit) => ({ ...edit, text: hide(edit.text) }));
    const before = withLineFeeds(masked.text.slice(...range));
    const after = withLineFeeds(maskSecrets(joinEdits(masked.text, hidden, range).text));
    const { hunks } = structuredPatch('', '', before, after, '', '', { context: CONTEXT_LINES });
    return hunks.flatMap((hunk) => {
      const start = hunk.oldStart + skipped;
      const header = `@@ -${start},${hunk.oldLines} +${start + growth},${hunk.newLines} @@`;
      growth += hunk.newLines - hunk.oldLines;
      return [header, ...hunk.lines];
    });
  });

  const shown = lines.slice(0, MAX_DIFF_LINES).map((line) => printable(clip(line, MAX_LINE_LENGTH)));
  return lines.length > MAX_DIFF_LINES ? [...shown, `… and ${lines.length - MAX_DIFF_LINES} more lines`] : shown;
}

import { appendTo, firstIndex, groupBy, type Range, type TextEdit } from '@redislint/analysis';
import { codemods, waitsFor } from '../codemods/index.js';
import { overlap } from './names.js';
import { editsByFile, rangesOf, type Rewrite } from './plan.js';
import type { Fault } from './step.js';

/** The rewrites of a file that go first. Those of two rules may each rely on code that the other changes. */
function firstRuleOf(all: Rewrite[]): Rewrite[] {
  const byRule = groupBy(all, ({ finding }) => finding.rule);
  for (const rule of [...Object.keys(codemods), ...byRule.keys()]) {
    const others = all.filter(({ finding }) => finding.rule !== rule);
    const ready = byRule.get(rule)?.filter((each) => !others.some((other) => waitsFor(each, other)));
    if (ready?.length) return ready;
  }
  return [];
}

/** Whether an edit touches the same text as a different one. Insertions at one place, or at a range's edge, do not. */
function clashes({ range: [start, end], text }: TextEdit, sorted: TextEdit[]): boolean {
  const other = sorted[firstIndex(sorted, ({ range }) => range[1] > start)];
  return (
    !!other && other.range[0] < end && !(other.range[0] === start && other.range[1] === end && other.text === text)
  );
}

/** As many rewrites as can be made at once: in each file they are of one rule, and their edits do not clash. */
export function roundOf(rewrites: Rewrite[]): Rewrite[] {
  const taken = new Map<string, { rule: string; edits: TextEdit[] }>();
  return [...groupBy(rewrites, ({ path }) => path).values()].flatMap(firstRuleOf).filter((rewrite) => {
    const { rule } = rewrite.finding;
    const files = editsByFile(rewrite).map((each) => ({ ...each, own: taken.get(each.path) ?? { rule, edits: [] } }));
    if (files.some(({ own, edits }) => own.rule !== rule || edits.some((each) => clashes(each, own.edits))))
      return false;
    for (const { path, own, edits } of files) {
      taken.set(path, own);
      for (const edit of edits) {
        const [start, end] = edit.range;
        own.edits.splice(
          firstIndex(own.edits, ({ range }) => range[0] > start || range[1] > end),
          0,
          edit,
        );
      }
    }
    return true;
  });
}

/** What a rewrite is about in each file: its finding's places and its edits, less the helpers and imports. */
export function rangesByFile(rewrite: Rewrite): { path: string; ranges: Range[] }[] {
  const added = new Set(rewrite.additions.flatMap(({ edits }) => edits));
  return editsByFile(rewrite).map(({ path, edits }) => ({
    path,
    ranges: [
      ...(path === rewrite.path ? rangesOf(rewrite.finding) : []),
      ...edits.flatMap((edit) => (added.has(edit) ? [] : [edit.range])),
    ],
  }));
}

/** For each fault, the rewrites that may have caused it: those at its place, else those in its file, else all. */
export function blame(faults: Fault[], rewrites: Rewrite[]): { reason: string; suspects: Rewrite[] }[] {
  const byFile = new Map<string, { rewrite: Rewrite; ranges: Range[] }[]>();
  for (const rewrite of rewrites)
    for (const { path, ranges } of rangesByFile(rewrite)) appendTo(byFile, path, { rewrite, ranges });

  return faults.flatMap(({ path, ranges, reason, rule }) => {
    const inFile = byFile.get(path) ?? [];
    const atPlace = inFile.filter((each) => each.ranges.some((own) => ranges.some((range) => overlap(own, range))));
    const mends = ({ finding, mends }: Rewrite): boolean =>
      !!rule && (finding.rule === rule || !!mends?.includes(rule));
    if (atPlace.length > 0 ? atPlace.some(({ rewrite }) => mends(rewrite)) : rewrites.some(mends)) return [];
    const suspects = (atPlace.length > 0 ? atPlace : inFile).map(({ rewrite }) => rewrite);
    return { reason, suspects: suspects.length > 0 ? suspects : rewrites };
  });
}

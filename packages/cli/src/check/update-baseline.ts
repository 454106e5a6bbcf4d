import fs from 'node:fs';
import path from 'node:path';
import { foldersUp, groupBy, listSourceFiles, parse, repositoryRoot, SourceError } from '@redislint/analysis';
import {
  activeRules,
  Baseline,
  BASELINE_FILE,
  type Baselines,
  catalogue,
  type Entry,
  fingerprintsOfCalls,
} from '@redislint/eslint-plugin/internal';
import { folderOf } from '../files/discover.js';
import { isWithin, relativePath } from '../files/paths.js';
import { writeResults } from '../files/write.js';
import type { Selection } from '../selection.js';
import { plural, printable } from '../terminal.js';
import type { Report } from './report.js';

/** Tells whether the run shows that an entry's finding is gone, if no finding has claimed it. */
function judge(
  selection: Selection,
  report: Report,
  unseen: Set<string>,
): (entry: Entry, isPartial: boolean) => boolean {
  const checked = new Set(report.checked);
  return ({ file, rule, fingerprint }, isPartial) => {
    if (!selection.targets.some((target) => isWithin(file, target.path))) return false;
    if ([file, ...foldersUp(file)].some((each) => unseen.has(each))) return false;
    if (!checked.has(file)) return !fs.existsSync(file);
    if (!catalogue.some(({ name }) => name === rule)) return !selection.rules;
    if (!activeRules(selection.configFor(file)).some(([{ name }]) => name === rule)) return false;
    // Its client, or a caller that now has the finding, may be in what was not seen. Then the code itself must be gone.
    return !isPartial || !fingerprintsIn(file, selection, rule).has(fingerprint);
  };
}

function fingerprintsIn(file: string, selection: Selection, rule: string): Set<string> {
  try {
    return fingerprintsOfCalls(parse(selection.read(file).text, file), rule);
  } catch (error) {
    if (error instanceof SourceError) return new Set();
    throw error;
  }
}

/** Removes the entries whose findings are gone and, with `add`, records the others. Says what it did. */
export function updateBaselines(selection: Selection, report: Report, baselines: Baselines, add: boolean): string {
  const fresh = new Map<string, Baseline>();
  const baselineFor = (folder: string): Baseline => {
    const named = selection.targets.map(folderOf).find((each) => isWithin(folder, each)) ?? folder;
    const home = isWithin(folder, process.cwd()) ? process.cwd() : named;
    if (!fresh.has(home)) fresh.set(home, new Baseline(path.join(home, BASELINE_FILE)));
    return baselines.forFolder(folder) ?? (fresh.get(home) as Baseline);
  };

  const roots = new Set(selection.targets.map((target) => repositoryRoot(folderOf(target))));
  const absent = [...roots].flatMap((root) => (root ? listSourceFiles(root).absent : []));
  const unseen = new Set([...absent, ...report.unchecked.map(({ file }) => file)]);
  const isGone = judge(selection, report, unseen);
  const keyOf = ({ file, rule, fingerprint }: Entry): string => `${rule} ${fingerprint} ${file}`;
  const claimed = new Set(report.places.flatMap(({ entry }) => (entry ? keyOf(entry) : [])));
  const own = report.places.map(({ file, finding: { rule }, fingerprint }) => ({ file: file.path, rule, fingerprint }));
  const found = groupBy(own, ({ file }) => baselineFor(path.dirname(file)));

  const folders = new Set([...selection.targets.map(folderOf), ...report.checked.map((file) => path.dirname(file))]);
  const summaries = [...new Set([...folders].map(baselineFor))].flatMap((old) => {
    const isPartial = unseen.size > 0 || !selection.targets.some((target) => isWithin(old.file, target.path));
    const kept = old.entries.filter((entry) => {
      if (!claimed.has(keyOf(entry))) return !isGone(entry, isPartial);
      // An update records the finding where it is now, in place of the entry that it came from.
      return !add || (isPartial && fs.existsSync(entry.file));
    });
    const next = new Baseline(old.file, [...kept, ...((add && found.get(old)) || [])]);
    if (next.size === 0 && !fs.existsSync(old.file)) return [];
    writeResults(next.toString(), next.file);
    const added = next.entries.filter((entry) => !old.has(entry)).length;
    const change = `${added} added, ${old.size + added - next.size} removed`;
    return [`${printable(relativePath(next.file))} holds ${plural(next.size, 'finding')}: ${change}.\n`];
  });
  return summaries.join('') || (add ? 'No findings to record.\n' : 'There is no baseline to prune.\n');
}

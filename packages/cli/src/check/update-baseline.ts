import fs from 'node:fs';
import path from 'node:path';
import { activeRules, catalogue } from '@redislint/eslint-plugin/internal';
import { folderOf } from '../files/discover.js';
import { isWithin, relativePath } from '../files/paths.js';
import { writeResults } from '../files/write.js';
import type { Selection } from '../selection.js';
import { plural, printable } from '../terminal.js';
import { Baseline, BASELINE_FILE, Baselines, type Entry } from './baseline.js';
import type { Report } from './report.js';

/** Whether the run can tell if an entry's finding is still there. */
function wasLookedFor({ file, rule }: Entry, selection: Selection, report: Report, checked: Set<string>): boolean {
  if (!selection.targets.some((target) => isWithin(file, target.path))) return false;
  if (report.unchecked.some((unchecked) => isWithin(file, unchecked.file))) return false;
  if (!checked.has(file)) return !fs.existsSync(file);
  const wasRun = activeRules(selection.configFor(file)).some(([{ name }]) => name === rule);
  return wasRun || !catalogue.some(({ name }) => name === rule);
}

/** Removes the entries whose findings are gone and, with `add`, records the others. Says what it did. */
export function updateBaselines(selection: Selection, report: Report, add: boolean): string {
  const baselines = new Baselines();
  const fresh = new Map<string, Baseline>();
  const baselineFor = (folder: string): Baseline => {
    const named = selection.targets.map(folderOf).find((each) => isWithin(folder, each)) ?? folder;
    const home = isWithin(folder, process.cwd()) ? process.cwd() : named;
    if (!fresh.has(home)) fresh.set(home, new Baseline(path.join(home, BASELINE_FILE)));
    return baselines.forFolder(folder) ?? (fresh.get(home) as Baseline);
  };

  const folders = new Set([...selection.targets.map(folderOf), ...report.checked.map((file) => path.dirname(file))]);
  const found = new Map([...folders].map((folder) => [baselineFor(folder), [] as Entry[]]));
  for (const { file, finding, fingerprint } of report.problems) {
    found.get(baselineFor(path.dirname(file.path)))?.push({ file: file.path, rule: finding.rule, fingerprint });
  }

  const checked = new Set(report.checked);
  const summaries = [...found].flatMap(([old, entries]) => {
    const claimed = new Set(entries.flatMap((entry) => old.claim(entry) ?? []));
    const kept = old.entries.filter((entry) => !claimed.has(entry) && !wasLookedFor(entry, selection, report, checked));
    const next = new Baseline(old.file, [...kept, ...(add ? entries : claimed)]);
    if (next.size === 0 && !fs.existsSync(old.file)) return [];
    writeResults(next.toString(), next.file);
    const added = next.entries.filter((entry) => !old.has(entry)).length;
    const change = `${added} added, ${old.size + added - next.size} removed`;
    return [`${printable(relativePath(next.file))} holds ${plural(next.size, 'finding')}: ${change}.\n`];
  });
  return summaries.join('') || (add ? 'No findings to record.\n' : 'There is no baseline to prune.\n');
}

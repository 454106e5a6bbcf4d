import path from 'node:path';
import {
  coverageOf,
  projectOf,
  rootOfProject,
  groupBy,
  type Model,
  moduleAt,
  repositoryRoot,
  SourceError,
  takeNotices,
} from '@redislint/analysis';
import {
  analyzeFile,
  type Baselines,
  buildKeyMap,
  ConfigError,
  type Finding,
  fingerprints,
  isIgnored,
  type KeyUse,
  keyUsesOf,
  mayUseRedis,
  mergeFindings,
  standingFindings,
} from '@redislint/eslint-plugin/internal';
import { UsageError } from '../errors.js';
import { folderOf } from '../files/discover.js';
import type { Selection } from '../selection.js';
import { notify, withProgress } from '../terminal.js';
import type { Problem, Report, ReportedFile } from './report.js';
import { concernsRedis, withUnusedSuppressions } from './suppressions.js';
import { behindUnreadFiles } from './unread.js';

export interface RunOptions {
  baselines?: Baselines;
  needsFingerprints?: boolean;
  needsKeyMap?: boolean;
}

/** Adds what a file has to the report, with a problem for each place. Gives its model, unless it cannot use Redis. */
function checkFile(
  file: string,
  selection: Selection,
  options: RunOptions,
  report: Report,
  keyUses?: KeyUse[][],
): Model | undefined {
  const config = selection.configFor(file);
  // The analysis has read the file already. Only one with bytes that are not UTF-8 needs a closer look.
  const known = moduleAt(file)?.text;
  if (known !== undefined && !known.startsWith('\ufffd') && !mayUseRedis(known, file, config)) return undefined;
  const source = selection.read(file);
  const analysis = analyzeFile(source.text, file, config);
  const { model, suppressions } = analysis;
  if (!model) return undefined;
  keyUses?.push(keyUsesOf(analysis));
  const all = selection.rules ? analysis.findings : withUnusedSuppressions(analysis);
  if (all.length === 0 && suppressions.length === 0) return model;

  const changedLines = selection.change?.lines(file, source.text);
  const reported: ReportedFile = { ...source, path: file, config, changedLines, findings: [] };
  for (const suppression of suppressions.filter(concernsRedis)) {
    if (selection.touches(file, source.text, suppression))
      report.addedSuppressions.push({ file: reported, suppression });
  }

  // Of all the findings, so that repeats are numbered the same whichever are shown.
  const hasBaseline = options.baselines?.forFolder(path.dirname(file));
  const prints = hasBaseline || options.needsFingerprints ? fingerprints(model.tree, all) : [];
  const chosen = new Set(selection.narrow(file, source.text, all, model));
  for (const [index, finding] of all.entries()) {
    if (!chosen.has(finding)) continue;
    const problem = { file: reported, finding, fingerprint: prints[index] ?? '' };
    const entry = options.baselines?.entryOf(model.tree, finding, problem.fingerprint);
    report.places.push({ ...problem, entry });
    if (entry) report.baselined++;
  }
  return model;
}

/** One problem for each cause. Which of its places is shown does not depend on the paths that were named. */
function merged({ places }: Report, selection: Selection, { baselines }: RunOptions): Problem[] {
  const byFile = groupBy(
    places.filter(({ entry }) => !entry),
    ({ file }) => file.path,
  );
  const findings = new Map(
    selection.files.map((file) => [file, (byFile.get(file) ?? []).map(({ finding }) => finding)]),
  );
  const findingsIn = (file: string): Finding[] => {
    if (!findings.has(file) && !selection.change && !isIgnored(file))
      findings.set(file, standingFindings(file, selection.configFor(file), baselines));
    return findings.get(file) ?? [];
  };
  const placeOf = ({ rule, messageId, range }: Finding): string => `${rule} ${messageId} ${range[0]}`;
  return [...byFile].flatMap(([file, problems]) => {
    const kept = new Map(mergeFindings(file, findingsIn(file), findingsIn).map((each) => [placeOf(each), each]));
    return problems.flatMap(({ file: reported, finding: unmerged, fingerprint }) => {
      const finding = kept.get(placeOf(unmerged));
      if (finding) reported.findings.push(finding);
      return finding ? { file: reported, finding, fingerprint } : [];
    });
  });
}

export function runCheck(selection: Selection, options: RunOptions): Report {
  const [folder = process.cwd()] = selection.targets.map(folderOf);
  const { tests, ignored, absent } = selection.skipped;
  const report: Report = {
    checked: [],
    unchecked: [...selection.unchecked],
    skipped: { tests: tests.size, ignored: ignored.size, absent: absent.size },
    problems: [],
    places: [],
    baselined: 0,
    addedSuppressions: [],
    isChange: selection.change !== undefined,
    root: repositoryRoot(folder) ?? process.cwd(),
  };
  const keyUses: KeyUse[][] | undefined = options.needsKeyMap && !selection.change ? [] : undefined;
  selection.within(() => {
    const models: Model[] = [];
    for (const file of withProgress('Checking file', selection.files)) {
      try {
        const model = checkFile(file, selection, options, report, keyUses);
        if (model) models.push(model);
        report.checked.push(file);
      } catch (error) {
        if (error instanceof ConfigError || error instanceof UsageError) throw error;
        // A fault of ours in one file should not cost the results of all the others.
        const cause = error instanceof SourceError ? error : new SourceError(`a fault in redislint: ${String(error)}`);
        report.unchecked.push({ file, message: cause.message, line: cause.line, column: cause.column });
      }
    }
    report.unchecked.push(...behindUnreadFiles(models.map(({ tree }) => tree.file)));
    const unchecked = new Set(report.unchecked.map(({ file }) => file));
    report.checked = report.checked.filter((file) => !unchecked.has(file));
    const changed = new Set(selection.change?.files ?? report.checked);
    report.affected = report.checked.filter((file) => !changed.has(file)).length;
    // A project may use Redis only through what is unknown. A change to other code need not hear of that.
    const others = selection.change ? [] : [...groupBy(report.checked, (file) => rootOfProject(file).folder).values()];
    const projects = others.map(([file = '']) => projectOf(file, selection.configFor(file)));
    report.coverage = coverageOf([...new Set([...models.map(({ project }) => project), ...projects])], models);
    report.problems = merged(report, selection, options);
  });
  for (const notice of takeNotices()) notify(notice);
  const files = [...new Set(report.problems.map(({ file }) => file))];
  for (const file of files) file.reportedWith = files;
  return { ...report, keyMap: keyUses && buildKeyMap(keyUses.flat()) };
}

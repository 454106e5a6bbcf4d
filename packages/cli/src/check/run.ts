import path from 'node:path';
import { repositoryRoot, SourceError, takeNotices, withUnchangedFiles } from '@redislint/analysis';
import { analyzeFile, buildKeyMap, ConfigError, type KeyUse, keyUsesOf } from '@redislint/eslint-plugin/internal';
import { UsageError } from '../errors.js';
import { folderOf } from '../files/discover.js';
import type { Selection } from '../selection.js';
import { notify, withProgress } from '../terminal.js';
import type { Baselines } from './baseline.js';
import { fingerprints } from './fingerprint.js';
import type { Report, ReportedFile } from './report.js';
import { concernsRedis, withUnusedSuppressions } from './suppressions.js';

export interface RunOptions {
  baselines?: Baselines;
  needsFingerprints?: boolean;
  needsKeyMap?: boolean;
}

function checkFile(
  file: string,
  selection: Selection,
  options: RunOptions,
  report: Report,
  keyUses?: KeyUse[][],
): void {
  const source = selection.read(file);
  const config = selection.configFor(file);
  const analysis = analyzeFile(source.text, file, config);
  const { model, suppressions } = analysis;
  if (!model) return;
  keyUses?.push(keyUsesOf(analysis));
  const all = withUnusedSuppressions(analysis);
  if (all.length === 0 && suppressions.length === 0) return;

  const changedLines = selection.change?.lines(file, source.text);
  const reported: ReportedFile = { ...source, path: file, config, changedLines, findings: [] };
  for (const suppression of suppressions.filter(concernsRedis)) {
    if (selection.touches(file, source.text, suppression))
      report.addedSuppressions.push({ file: reported, suppression });
  }

  const baseline = options.baselines?.forFolder(path.dirname(file));
  // Of all the findings, so that repeats are numbered the same whichever are shown.
  const prints = baseline || options.needsFingerprints ? fingerprints(model, all) : [];
  const chosen = new Set(selection.narrow(file, source.text, all, model));
  for (const [index, finding] of all.entries()) {
    const fingerprint = prints[index] ?? '';
    if (!chosen.has(finding)) continue;
    if (baseline?.claim({ file, rule: finding.rule, fingerprint })) {
      report.baselined++;
    } else {
      reported.findings.push(finding);
      report.problems.push({ file: reported, finding, fingerprint });
    }
  }
}

export function runCheck(selection: Selection, options: RunOptions): Report {
  const [folder = process.cwd()] = selection.targets.map(folderOf);
  const { tests, ignored, absent } = selection.skipped;
  const report: Report = {
    checked: [],
    unchecked: [...selection.unchecked],
    skipped: { tests: tests.size, ignored: ignored.size, absent: absent.size },
    problems: [],
    baselined: 0,
    addedSuppressions: [],
    isChange: selection.change !== undefined,
    root: repositoryRoot(folder) ?? process.cwd(),
  };
  const keyUses: KeyUse[][] | undefined = options.needsKeyMap && !selection.change ? [] : undefined;
  withUnchangedFiles(() => {
    for (const file of withProgress('Checking file', selection.files)) {
      try {
        checkFile(file, selection, options, report, keyUses);
        report.checked.push(file);
      } catch (error) {
        if (error instanceof ConfigError || error instanceof UsageError) throw error;
        // A fault of ours in one file should not cost the results of all the others.
        const cause = error instanceof SourceError ? error : new SourceError(`a fault in redislint: ${String(error)}`);
        report.unchecked.push({ file, message: cause.message, line: cause.line, column: cause.column });
      }
    }
  });
  for (const notice of takeNotices()) notify(notice);
  return { ...report, keyMap: keyUses && buildKeyMap(keyUses.flat()) };
}

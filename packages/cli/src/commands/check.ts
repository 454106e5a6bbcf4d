import { withUnchangedFiles } from '@redislint/eslint-plugin';
import { Baselines } from '../check/baseline.js';
import { countOf, type Report, verdict } from '../check/report.js';
import { runCheck } from '../check/run.js';
import { relativePath } from '../files/paths.js';
import { writeResults } from '../files/write.js';
import { type FormatName, formatNamed } from '../formats/index.js';
import type { SelectionOptions } from '../options.js';
import { select, type Selection } from '../selection.js';
import { notify, plural } from '../terminal.js';

export interface CheckOptions extends SelectionOptions {
  format: FormatName;
  output?: string;
  maxWarnings?: number;
  baseline: boolean;
  updateBaseline?: boolean;
  pruneBaseline?: boolean;
}

function exitStatus(report: Report, maxWarnings = Infinity): number {
  const warnings = countOf(report.problems, 'warn');
  if (warnings > maxWarnings)
    notify(`${plural(warnings, 'Moderate finding')}, and --max-warnings allows ${maxWarnings}`);
  return warnings > maxWarnings || countOf(report.problems, 'error') > 0 || report.unchecked.length > 0 ? 1 : 0;
}

async function maintainBaseline(selection: Selection, add: boolean): Promise<number> {
  const { updateBaselines } = await import('../check/update-baseline.js');
  const report = runCheck(selection, { needsFingerprints: true });
  for (const { file, message } of report.unchecked) notify(`not checked: ${relativePath(file)}: ${message}`);
  writeResults(updateBaselines(selection, report, add));
  return report.unchecked.length > 0 ? 1 : 0;
}

export async function check(paths: string[], options: CheckOptions): Promise<number> {
  const selection = await select(paths, options);
  if (options.updateBaseline || options.pruneBaseline) return maintainBaseline(selection, !options.pruneBaseline);

  const format = formatNamed(options.format);
  const { render } = await format.load();
  const report = runCheck(selection, { ...format, baselines: options.baseline ? new Baselines() : undefined });
  writeResults(
    withUnchangedFiles(() => render(report, options)),
    options.output,
  );
  if (options.output !== undefined) notify(`${verdict(report)} Wrote ${options.output}.`);
  return exitStatus(report, options.maxWarnings);
}

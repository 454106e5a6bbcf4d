import { withUnchangedFiles } from '@redislint/analysis';
import { Baselines } from '../check/baseline.js';
import { countOf, verdict } from '../check/report.js';
import { runCheck } from '../check/run.js';
import { exceedsMaxWarnings, notifyUnchecked } from '../check/status.js';
import { writeResults } from '../files/write.js';
import { type Format, type FormatName, FORMATS } from '../formats/index.js';
import type { SelectionOptions } from '../options.js';
import { select, type Selection } from '../selection.js';
import { notify } from '../terminal.js';

export interface CheckOptions extends SelectionOptions {
  format: FormatName;
  output?: string;
  maxWarnings?: number;
  baseline: boolean;
  updateBaseline?: boolean;
  pruneBaseline?: boolean;
}

async function maintainBaseline(selection: Selection, add: boolean): Promise<number> {
  const { updateBaselines } = await import('../check/update-baseline.js');
  const report = runCheck(selection, { needsFingerprints: true });
  notifyUnchecked(report);
  writeResults(updateBaselines(selection, report, add));
  return report.unchecked.length > 0 ? 1 : 0;
}

export async function check(paths: string[], options: CheckOptions): Promise<number> {
  const selection = await select(paths, options);
  if (options.updateBaseline || options.pruneBaseline) return maintainBaseline(selection, !options.pruneBaseline);

  const format: Format = FORMATS[options.format];
  const { render } = await format.load();
  const report = runCheck(selection, { ...format, baselines: options.baseline ? new Baselines() : undefined });
  writeResults(
    withUnchangedFiles(() => render(report, options)),
    options.output,
  );
  if (options.output !== undefined) notify(`${verdict(report)} Wrote ${options.output}.`);
  const tooMany = exceedsMaxWarnings(countOf(report.problems, 'warn'), options.maxWarnings);
  return tooMany || countOf(report.problems, 'error') > 0 || report.unchecked.length > 0 ? 1 : 0;
}

import { Baselines } from '@redislint/eslint-plugin/internal';
import { verdict } from '../check/report.js';
import { runCheck } from '../check/run.js';
import { exitStatusOf, notifyUnchecked } from '../check/status.js';
import { writeResults } from '../files/write.js';
import { type Format, type FormatName, FORMATS } from '../formats/index.js';
import type { SelectionOptions } from '../options.js';
import { rulesNamed, select, type Selection } from '../selection.js';
import { notify } from '../terminal.js';

export interface CheckOptions extends SelectionOptions {
  format: FormatName;
  output?: string;
  maxWarnings?: number;
  rule?: string[];
  baseline: boolean;
  updateBaseline?: boolean;
  pruneBaseline?: boolean;
}

async function maintainBaseline(selection: Selection, add: boolean): Promise<number> {
  const { updateBaselines } = await import('../check/update-baseline.js');
  const baselines = new Baselines();
  const report = runCheck(selection, { baselines, needsFingerprints: true });
  notifyUnchecked(report);
  writeResults(selection.within(() => updateBaselines(selection, report, baselines, add)));
  return report.unchecked.length > 0 ? 1 : 0;
}

export async function check(paths: string[], options: CheckOptions): Promise<number> {
  const selection = await select(paths, options, options.rule && rulesNamed(options.rule));
  if (options.updateBaseline || options.pruneBaseline) return maintainBaseline(selection, !options.pruneBaseline);

  const format: Format = FORMATS[options.format];
  const { render } = await format.load();
  const report = runCheck(selection, { ...format, baselines: options.baseline ? new Baselines() : undefined });
  writeResults(
    selection.within(() => render(report, options)),
    options.output,
  );
  if (options.output !== undefined) notify(`${verdict(report)} Wrote ${options.output}.`);
  return exitStatusOf(report, options.maxWarnings);
}

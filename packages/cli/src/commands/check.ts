import path from 'node:path';
import { rootOfProject } from '@redislint/analysis';
import { Baselines } from '@redislint/eslint-plugin/internal';
import { OutcomeCache } from '../check/cache.js';
import { verdict } from '../check/report.js';
import { runCheck } from '../check/run.js';
import { exitStatusOf, notifyUnchecked } from '../check/status.js';
import { folderOf, resolveTargets, type Target } from '../files/discover.js';
import { writeResults } from '../files/write.js';
import { type Format, type FormatName, FORMATS } from '../formats/index.js';
import type { SelectionOptions } from '../options.js';
import { rulesNamed, select, type Selection } from '../selection.js';
import { hasNotified, notify, painter } from '../terminal.js';

export interface CheckOptions extends SelectionOptions {
  format: FormatName;
  output?: string;
  maxWarnings?: number;
  rule?: string[];
  baseline: boolean;
  cache: boolean;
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

/** Only the formats that plan no rewrites are kept, and nothing that reads stdin or writes a file. */
function cacheFor(paths: string[], options: CheckOptions): OutcomeCache | undefined {
  const { cache, format, output, stdinFilename, updateBaseline, pruneBaseline } = options;
  const isKept = cache && /^(text|json)$/.test(format) && !(output ?? stdinFilename ?? updateBaseline ?? pruneBaseline);
  return isKept ? new OutcomeCache([resolveTargets(paths), options, painter()('red', '')]) : undefined;
}

export async function check(paths: string[], options: CheckOptions): Promise<number> {
  const cache = cacheFor(paths, options);
  const recalled = cache?.recall();
  if (recalled) {
    writeResults(recalled.text);
    return recalled.status;
  }
  const selection = await select(paths, options, options.rule && rulesNamed(options.rule));
  if (options.updateBaseline || options.pruneBaseline) return maintainBaseline(selection, !options.pruneBaseline);

  const format: Format = FORMATS[options.format];
  const { render } = await format.load();
  const report = runCheck(selection, { ...format, baselines: options.baseline ? new Baselines() : undefined });
  const text = selection.within(() => render(report, options));
  writeResults(text, options.output);
  if (options.output !== undefined) notify(`${verdict(report)} Wrote ${options.output}.`);
  const status = exitStatusOf(report, options.maxWarnings);
  if (cache && !hasNotified() && report.unchecked.length === 0) {
    const rootOf = (target: Target): string => rootOfProject(path.join(folderOf(target), 'any')).folder;
    cache.keep(
      { text, status },
      selection.within(() => selection.targets.map(rootOf)),
    );
  }
  return status;
}

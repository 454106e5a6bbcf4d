import { relativePath } from '../files/paths.js';
import { notify, plural } from '../terminal.js';
import type { Report } from './report.js';

/** For commands whose results do not name these paths. */
export function notifyUnchecked({ unchecked }: Report): void {
  for (const { file, message } of unchecked) notify(`not checked: ${relativePath(file)}: ${message}`);
}

/** Says so when there are too many, since nothing else shows why the run failed. */
export function exceedsMaxWarnings(warnings: number, maxWarnings = Infinity): boolean {
  if (warnings <= maxWarnings) return false;
  notify(`${plural(warnings, 'Moderate finding')}, and --max-warnings allows ${maxWarnings}`);
  return true;
}

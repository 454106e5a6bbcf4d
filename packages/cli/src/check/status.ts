import { relativePath } from '../files/paths.js';
import { notify, plural } from '../terminal.js';
import { countOf, type Report } from './report.js';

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

/** Minor findings have no part in it. */
export function exitStatusOf({ problems, unchecked }: Report, maxWarnings?: number): number {
  const tooMany = exceedsMaxWarnings(countOf(problems, 'moderate'), maxWarnings);
  return tooMany || countOf(problems, 'critical') > 0 || unchecked.length > 0 ? 1 : 0;
}

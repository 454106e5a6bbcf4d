import { runCheck } from '../src/check/run.js';
import { select } from '../src/selection.js';
import { project } from './project.js';
import { cacheForEver, CLIENT, listKeys } from './samples.js';

const FILES = {
  'a/seed.ts': CLIENT + listKeys('seeds'),
  'b/page.ts': CLIENT + cacheForEver('page'),
  'c/job.ts': CLIENT + listKeys('jobs'),
  'd/route.ts': CLIENT + listKeys('orders'),
};

/** A report with a finding in each file, graded so that the worst is last by its path. */
export async function gradedReport() {
  const app = project(FILES);
  const report = runCheck(await select([app.root], {}), { needsFingerprints: true, needsKeyMap: true });
  const [seed, page, job, route] = report.problems.map(({ finding }) => finding);
  const at = (name, role) => ({ ...job, file: app.at(name), role });
  const plain = { reason: undefined, reachedFrom: undefined, related: [] };
  Object.assign(seed, plain, { level: 'minor', harm: 9, reason: 'only a hand-run script reaches it' });
  Object.assign(page, plain, { level: 'moderate', harm: 5 });
  Object.assign(job, plain, { level: 'critical', harm: 1 });
  const related = [at('e/other.ts', 'same'), at('f/wrapper.ts', 'via')];
  Object.assign(route, plain, { level: 'critical', harm: 2, reachedFrom: 'GET /orders', related });
  return { app, report: { ...report, root: app.root } };
}

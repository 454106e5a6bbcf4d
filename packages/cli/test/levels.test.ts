import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { exitStatusOf } from '../src/check/status.js';
import { FORMATS } from '../src/formats/index.js';
import { gradedReport } from './graded.js';

vi.mock('../src/assets.js', () => ({ assetPath: (name) => path.join(import.meta.dirname, '../../..', name) }));
vi.stubEnv('GITHUB_STEP_SUMMARY', '');

async function rendered(format) {
  const { app, report } = await gradedReport();
  return { app, text: (await FORMATS[format].load()).render(report, { output: 'file' }) };
}

const ANNOTATE = ['github', 'rdjson'];

test.each(Object.keys(FORMATS))('%s is ordered by level and harm, and says what reaches a finding', async (format) => {
  let { text } = await rendered(format);
  if (format === 'sarif') {
    const [{ results, invocations }] = JSON.parse(text).runs;
    text = JSON.stringify([results, invocations]);
  }
  const isListed = !ANNOTATE.includes(format);
  expect([...new Set(text.match(/\b(seed|page|job|route)(?=\.ts)/g))]).toEqual([
    ...['route', 'job', 'page'],
    ...(isListed ? ['seed'] : []),
  ]);
  expect(text).toContain('GET /orders');
  expect(/only a hand-run script reaches it/i.test(text)).toBe(isListed);
  expect(/other\.ts[^]*wrapper\.ts/.test(text)).toBe(format !== 'gitlab');
});

test('a Minor finding is one line at the end, and is counted in the verdict', async () => {
  expect((await rendered('text')).text).toMatch(
    /\n\n\S*seed\.ts:5:16 {2}Minor {2}redis\/no-keys {2}Only a hand-run script reaches it\.\n\n2 Critical, 1 Moderate and 1 Minor findings/,
  );
  expect((await rendered('markdown')).text).toMatch(
    /\n## Minor\n\n- `a\/seed\.ts:5` `redis\/no-keys`: Only a hand-run script reaches it\.\n$/,
  );
});

test('json has the level and the related places, and counts a Minor finding as no error or warning', async () => {
  const { app, text } = await rendered('json');
  const [route, , , seed] = JSON.parse(text);
  expect(route.messages).toMatchObject([{ level: 'critical', severity: 2, reachedFrom: 'GET /orders' }]);
  expect(route.messages[0].related[0]).toEqual({ filePath: app.at('e/other.ts'), line: 5, column: 16 });
  expect(seed).toMatchObject({
    errorCount: 0,
    warningCount: 0,
    messages: [{ level: 'minor', severity: 1, related: [] }],
  });
});

test('sarif makes no alert of a Minor finding', async () => {
  const [{ results }] = JSON.parse((await rendered('sarif')).text).runs;
  expect(results.map(({ level, relatedLocations }) => [level, relatedLocations.length])).toEqual([
    ['error', 2],
    ['error', 0],
    ['warning', 0],
  ]);
});

test('a Minor finding neither fails the run nor counts toward --max-warnings', async () => {
  const { report } = await gradedReport();
  const statusOf = (count, maxWarnings) =>
    exitStatusOf({ ...report, problems: report.problems.slice(0, count) }, maxWarnings);
  expect([statusOf(1, 0), statusOf(2, 1), statusOf(2, 0), statusOf(3, 1)]).toEqual([0, 0, 1, 1]);
});

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { CHECKOUT, ENV, project } from './project.js';
import { cacheForEver, CLIENT, listKeys } from './samples.js';

const action = parse(fs.readFileSync(`${CHECKOUT}/action.yml`, 'utf8'));

/** Runs the action's step as the runner does. */
function runAction(app, given, actionPath = CHECKOUT) {
  const inputs = {
    ...Object.fromEntries(Object.entries(action.inputs).map(([name, input]) => [name, input.default])),
    ...given,
  };
  const expand = (text) => text.replace(/\$\{\{ inputs\.([\w-]+) \}\}/, (_, name) => inputs[name]);
  const [step] = action.runs.steps;
  const env = Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, expand(value)]));
  const summary = project({ 'summary.md': '' });
  const { status, stdout, stderr } = spawnSync('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
    cwd: app.at(expand(step['working-directory'])),
    env: { ...ENV, ...env, GITHUB_ACTION_PATH: actionPath, GITHUB_STEP_SUMMARY: summary.at('summary.md') },
    encoding: 'utf8',
  });
  return { status, stderr, files: stdout.match(/(?<=file=)[^,]+/g), summary: summary.read('summary.md') };
}

/** What the default checkout leaves for a pull request: only the merge commit, with no branch. */
function pullRequest(changes) {
  const origin = project({ 'old.ts': CLIENT + listKeys('old') }).commit();
  origin.git('switch', '--quiet', '--create', 'fork');
  origin.write(changes).commit().git('switch', '--quiet', 'main');
  origin
    .write({ 'meanwhile.ts': CLIENT + listKeys('other') })
    .commit()
    .git('switch', '--quiet', '--detach');
  origin.git('merge', '--quiet', 'fork');
  origin.git('update-ref', 'refs/pull/1/merge', 'HEAD');
  const app = project();
  app.git('init', '--quiet');
  app.git('remote', 'add', 'origin', `file://${origin.root}`);
  app.git('fetch', '--quiet', '--depth=1', 'origin', '+refs/pull/1/merge:refs/remotes/pull/1/merge');
  app.git('checkout', '--quiet', 'refs/remotes/pull/1/merge');
  return app;
}

test('reviews a pull request from the default shallow checkout', () => {
  const result = runAction(pullRequest({ 'new.ts': CLIENT + listKeys('users') }), { base: 'origin/main' });
  expect(result).toMatchObject({ status: 1, stderr: '', files: ['new.ts'] });
  expect(result.summary).toMatch(/1 Critical finding in 1 changed file[^]*```diff/);
});

test.each(['main', 'refs/heads/main'])('takes the base %s, which the checkout has no branch for', (base) => {
  const result = runAction(pullRequest({ 'new.ts': CLIENT + listKeys('users') }), { base });
  expect(result).toMatchObject({ status: 1, stderr: '', files: ['new.ts'] });
});

test('passes on its inputs', () => {
  const text = (key) => CLIENT + cacheForEver(key);
  const app = pullRequest({ 'app/a b/a.ts': text('page'), 'app/c/a.ts': text('user'), 'app/d/a.ts': text('cart') });
  const inputs = { base: '', 'working-directory': 'app', paths: 'a b\nc\n', preset: 'recommended' };
  expect(runAction(app, inputs)).toMatchObject({ status: 0, files: ['app/a b/a.ts', 'app/c/a.ts'] });
  expect(runAction(app, { ...inputs, 'max-warnings': '1' }).status).toBe(1);
});

test('never runs an input as code', () => {
  const app = pullRequest({});
  expect(action.runs.steps[0].run).not.toContain('${{');
  expect(runAction(app, { base: 'origin/$(touch ran)' }).status).toBe(2);
  expect(fs.existsSync(app.at('ran'))).toBe(false);
});

test('has a checkout of redislint that is not built set itself up first', () => {
  const setUp = `import fs from 'node:fs'; fs.symlinkSync(${JSON.stringify(`${CHECKOUT}/dist`)}, 'dist');`;
  const unbuilt = project({ 'scripts/start.mjs': setUp });
  const app = project({ 'a.ts': CLIENT + listKeys('users') });
  expect(runAction(app, { base: '' }, unbuilt.root)).toMatchObject({ status: 1, files: ['a.ts'] });
});

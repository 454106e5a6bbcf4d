import { buildSync } from 'esbuild';
import { traceCommand } from '../../../../dist/runtime-checks.js';
import { expect, test } from 'vitest';
import { ENV } from '../project.js';
import { program, sharedRedis } from './support.js';

const redis = sharedRedis();

const sending = (command) => `const redis = new (require('ioredis'))(process.env.REDIS_URL);
redis.${command}.then(() => redis.quit());`;
const FILES = { 'clean.cjs': sending("get('a:1')"), 'keys.cjs': sending("keys('*')") };

function run(script, options = {}) {
  const env = { ...ENV, REDIS_URL: redis.url };
  return traceCommand(['sh', '-c', script], { cwd: program(FILES).root, env, stdio: 'ignore', ...options });
}

test('a run with a bundled client beside a recorded one is not clean, and saves nothing', () => {
  const made = program({ ...FILES, 'main.cjs': `require('./clean.cjs'); require('./bundle.cjs');` });
  buildSync({ entryPoints: [made.at('keys.cjs')], outfile: made.at('bundle.cjs'), bundle: true, platform: 'node' });
  const { status, stdout, stderr } = made.run(['trace', '--save', 'saved.json', '--', 'node', 'main.cjs'], {
    env: { REDIS_URL: redis.url },
  });
  expect(stderr).toMatch(
    /incomplete: a client that is bundled or of another library \(bundle\.cjs:\d+\) talked to Redis/,
  );
  expect(stdout).toContain('The trace is incomplete');
  expect(stdout).not.toContain('No findings');
  expect(() => made.read('saved.json')).toThrow('ENOENT');
  expect(status).toBe(2);
});

test('a child that goes on in the background is waited for, even before it is a Node process', async () => {
  const { trace, unrecorded } = await run('(sleep 0.3; node keys.cjs) &', { backgroundSeconds: 100 });
  expect(trace.findings.map(({ rule }) => rule)).toEqual(['no-keys']);
  expect(unrecorded).toEqual([]);
});

test('one that does not end is named', async () => {
  const { unrecorded } = await run('node -e "setTimeout(() => {}, 100000)" &', {
    backgroundSeconds: 0.2,
    kill: new AbortController().signal,
  });
  expect(unrecorded).toEqual([expect.stringMatching(/^node \(process \d+\) was still running in the background$/)]);
});

test('a Node process that a shell starts with an empty environment is noticed', async () => {
  const { trace, unrecorded } = await run(`env -i REDIS_URL=$REDIS_URL '${process.execPath}' keys.cjs`);
  expect(trace.totals.commands).toBe(0);
  expect(unrecorded).toEqual([expect.stringContaining('without NODE_OPTIONS')]);
});

test('and is recorded where it is found through PATH', async () => {
  const { trace, unrecorded } = await run('env -i PATH="$PATH" REDIS_URL=$REDIS_URL node keys.cjs');
  expect(trace.findings.map(({ rule }) => rule)).toEqual(['no-keys']);
  expect(unrecorded).toEqual([]);
});

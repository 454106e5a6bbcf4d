import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { CHECKOUT, CLI, ENV, project } from '../project.js';

test('prints what each proof measured, and on which Redis', () => {
  const { status, stdout, stderr } = project().run(['verify', '--rule', 'redis/no-command-in-loop']);
  expect(stdout).toMatch(/✓ +no-command-in-loop +ioredis +round trips for 100 items +100 → 1\n/);
  expect(stdout).toMatch(/✓ +no-command-in-loop +node-redis +round trips for 100 items +100 → 1\n/);
  expect(stdout).toMatch(/(\d+) of \1 proofs passed on (Redis|Valkey) \d/);
  expect(stderr).toMatch(/^redislint: running the proofs on .*\n$/);
  expect(status).toBe(0);
});

test('a failed proof is explained, and the exit status is 1', () => {
  const copy = project({ 'package.json': { type: 'module' } });
  for (const folder of ['dist', 'fixtures/proofs']) {
    fs.cpSync(`${CHECKOUT}/${folder}`, copy.at(folder), { recursive: true, filter: (file) => !file.endsWith('types') });
  }
  fs.symlinkSync(`${CHECKOUT}/node_modules`, copy.at('node_modules'));
  copy.write({
    'fixtures/proofs/examples/made-up.ts': 'export default { shows: "harm", measure: async () => 3 };',
    'docs/rules/made-up.md': '## Bad\r\n\r\n```ts\r\n1;\r\n```\r\n\r\n## Good\r\n\r\n```ts\r\n2;\r\n```\r\n',
  });
  const child = spawnSync(process.execPath, [copy.at('dist/cli.js'), 'verify', '--rule', 'made-up'], {
    env: ENV,
    encoding: 'utf8',
  });
  expect(child.stdout).toMatch(
    /✗ +made-up .* 3 → 3\n\nFailed {2}made-up \(example, ioredis\)\n {2}the harm still shows after\n/,
  );
  expect(child.status).toBe(1);
});

test('an unknown rule gets the nearest name', () => {
  expect(project().run(['verify', '--rule', 'no-key'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^redislint: .*no-keys.*\n$/),
  });
});

test('Ctrl-C ends it only once its servers are gone', async () => {
  const { root } = project();
  const child = spawn(process.execPath, [CLI, 'verify'], { env: { ...ENV, TMPDIR: root } });
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(fs.readdirSync(root).filter((name) => name.startsWith('redislint-'))).toEqual([]);
});

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT, ENV, project } from '../project.js';
import { program } from './support.js';

function codeBlocks(page, language) {
  const text = fs.readFileSync(path.join(CHECKOUT, 'docs', page), 'utf8');
  return [...text.matchAll(/^```(\w+)\n([^]*?)^```/gm)]
    .filter(([, each]) => each === language)
    .map(([, , code]) => code);
}

test('the walk through trace, fix and compare runs on the demo, and prints what the page shows', () => {
  const { at } = project();
  const filter = (file) => !/demo.(node_modules|dist)$/.test(file);
  fs.cpSync(path.join(CHECKOUT, 'fixtures/demo'), at('fixtures/demo'), { recursive: true, filter });
  for (const name of ['dist', 'node_modules']) fs.symlinkSync(path.join(CHECKOUT, name), at(name));
  const [enter, ...commands] = codeBlocks('trace.md', 'sh')[1].trim().split('\n');
  const run = (command) =>
    spawnSync('sh', ['-c', `${enter} && ${command}`], {
      cwd: at('.'),
      env: { ...ENV, NO_COLOR: '1' },
      encoding: 'utf8',
    });

  const [before, fix, after] = commands.map(run);
  const [shownBefore, shownAfter] = codeBlocks('trace.md', 'text');
  expect(before.stdout).toContain(shownBefore);
  expect(after.stdout).toContain('5 passed');
  expect(after.stdout).toContain(shownAfter);
  expect([before.status, fix.status, after.status]).toEqual([1, 0, 0]);
  expect(
    JSON.parse(run('node ../../dist/cli.js check --format json').stdout).flatMap(({ messages }) => messages),
  ).toEqual([]);
});

test('the example of the matchers passes and type-checks against the built package', () => {
  const [example] = codeBlocks('testing.md', 'ts');
  const misuse = `// @ts-expect-error -- the limit is a number\nexport const wrong = () => expect(0).toUseAtMostRoundTrips('1');`;
  const { at, root } = program({ 'package.json': { type: 'module' }, 'prices.test.ts': example + misuse });
  fs.symlinkSync(CHECKOUT, at('node_modules/redislint'));
  const node = (...args) =>
    spawnSync(process.execPath, args, { cwd: root, env: { ...ENV, NO_COLOR: '1' }, encoding: 'utf8' });

  expect(node('node_modules/vitest/vitest.mjs', 'run').stdout).toMatch(/Tests +1 passed/);
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--lib', 'esnext'];
  expect(node(path.join(CHECKOUT, 'node_modules/typescript/bin/tsc'), ...flags, 'prices.test.ts')).toMatchObject({
    stdout: '',
    status: 0,
  });
});

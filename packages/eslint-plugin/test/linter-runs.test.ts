import { setTimeout } from 'node:timers/promises';
import { projectOf } from '@redislint/analysis';
import { expect, test } from 'vitest';
import { joinRun } from '../src/eslint/snapshot.js';
import { temporaryProject } from './temporary-project.js';

const LONG_MS = 1700;

async function linterOnNewProject() {
  const { at } = temporaryProject({ 'package.json': {}, 'a.ts': '', 'b.ts': '', 'c.ts': '' });
  // A file that is as new as a run ends it.
  await setTimeout(100);
  return (name: string) => joinRun(at(name))(() => projectOf(at(name)));
}

test('a project is analysed once, however long the linter works between two files', async () => {
  const projectSeenFrom = await linterOnNewProject();
  const first = projectSeenFrom('a.ts');
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LONG_MS);
  expect(projectSeenFrom('b.ts') === first).toBe(true);
});

test('it is analysed anew when a file comes up again, or after a wait for a person', async () => {
  const projectSeenFrom = await linterOnNewProject();
  const [first, again] = [projectSeenFrom('a.ts'), projectSeenFrom('a.ts')];
  await setTimeout(LONG_MS);
  expect(new Set([first, again, projectSeenFrom('c.ts')]).size).toBe(3);
});

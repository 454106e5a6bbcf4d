import os from 'node:os';
import path from 'node:path';
import { defineConfig } from 'vitest/config';

const LONG_TESTS = ['test/install.test.ts', 'packages/codemods/test/codemods.test.ts'];
const RULE_TESTS = 'packages/{analysis,eslint-plugin}/test/**/*.test.ts';

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@redislint\/([\w-]+)\/(\w+)$/, replacement: path.join(import.meta.dirname, 'packages/$1/src/$2.ts') },
      { find: /^@redislint\/([\w-]+)$/, replacement: path.join(import.meta.dirname, 'packages/$1/src/index.ts') },
    ],
  },
  test: {
    globalSetup: 'packages/eslint-plugin/test/scratch-folder.ts',
    projects: [
      // Projects start in the order of their names, and the longest files must not come last.
      { extends: true, test: { name: 'long', include: LONG_TESTS } },
      // Loading the analysis anew for each of these files would take longer than their tests.
      { extends: true, test: { name: 'rules', include: [RULE_TESTS], isolate: false } },
      {
        extends: true,
        test: {
          name: 'tools',
          include: ['packages/*/test/**/*.test.ts', 'test/**/*.test.ts'],
          exclude: [RULE_TESTS, ...LONG_TESTS],
        },
      },
    ],
    // Tests wait for servers and processes, and Vitest would even leave a core free.
    maxWorkers: Math.min(os.availableParallelism() + 1, 4),
    // A worker ends before much inlining has paid for its compiling.
    execArgv: ['--max-inlined-bytecode-size-cumulative=150'],
    // Many tests start processes and servers; the limit only ends a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

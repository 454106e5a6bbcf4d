import os from 'node:os';
import path from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@redislint\/([\w-]+)\/(\w+)$/, replacement: path.join(import.meta.dirname, 'packages/$1/src/$2.ts') },
      { find: /^@redislint\/([\w-]+)$/, replacement: path.join(import.meta.dirname, 'packages/$1/src/index.ts') },
    ],
  },
  test: {
    include: ['packages/*/test/**/*.test.ts', 'test/**/*.test.ts'],
    // Vitest would leave one core free, which on two is half of them.
    maxWorkers: Math.min(os.availableParallelism(), 4),
    // Many tests start processes and servers; the limit only ends a hang.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

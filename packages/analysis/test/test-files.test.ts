import { expect, test } from 'vitest';
import { temporaryProject } from '../../eslint-plugin/test/temporary-project.js';
import { isTestFile } from '../src/index.js';

const { root, at } = temporaryProject({ 'package.json': {}, 'packages/api/package.json': {} });

test.each([
  ['src/a.spec.ts', ''],
  ['src/__mocks__/redis.ts', ''],
  ['test/helpers.ts', ''],
  ['packages/api/e2e/setup.ts', ''],
  ['src/e2e/login.ts', "import {\n  test,\n} from '@playwright/test';"],
  ['src/tests/cache.js', "describe('cache', () => {});"],
  ['src/cache_test.js', "const { test } = require('node:test');"],
])('%s is a test, given %j', (file, text) => expect(isTestFile(at(file), root, text)).toBe(true));

test.each([
  ['app/api/test/route.ts', ''],
  ['src/e2e/encryption.ts', "// import { test } from 'vitest';"],
  ['src/tests/grading.ts', "export const passes = (answer) => /yes/.test('yes');"],
  ['packages/mocks/src/server.ts', ''],
  ['src/latest.ts', "test('a', run);"],
])('%s is no test, given %j', (file, text) => expect(isTestFile(at(file), root, text)).toBe(false));

test('a folder is not the top of a package for being named', () => {
  expect(isTestFile(at('app/api/test/route.ts'), at('app/api'), '')).toBe(false);
});

import path from 'node:path';
import { FileCache, foldersUp } from '../modules/file-cache.js';
import { exists } from '../modules/inputs.js';

const TEST_FOLDERS = ['__tests__', '__test__', '__mocks__', '__fixtures__'];
const TEST_SUFFIXES = ['test', 'spec', 'e2e', 'e2e-spec', 'servertest', 'clienttest', 'stories', 'mock'];

/** The names that only tests and mocks have. */
export const TEST_GLOBS = [`**/{${TEST_FOLDERS.join()}}/**`, `**/*.{${TEST_SUFFIXES.join()}}.*`];

/** Applications use these names too, as in `app/api/test/route.ts` and `src/e2e/encryption.ts`. */
const USUAL_TEST_FOLDERS = ['test', 'tests', 'mocks', 'e2e', 'integration-tests'];
const TEST_WORD = /(?<![a-z])(tests?|specs?|e2e|mocks?|cy|cypress)(?![a-z])/i;

const RUNNER =
  /node:test|bun:test|vitest|mocha|ava|tap|tape|uvu|supertest|@jest\/globals|@(?:playwright|japa|testing-library)\/[\w-]+|@nestjs\/testing/;
const IMPORTS_RUNNER = new RegExp(
  String.raw`^(?:(?:import|\})[^'"\n]{0,500}|(?:const|let|var) [^'"\n]{0,500}require\()['"](?:${RUNNER.source})['"]`,
  'm',
);
const CALLS_RUNNER =
  /^(?:(?:describe|it|test|Deno\.test)(?:\.\w+)?\(\s*['"`]|(?:before|after)(?:All|Each)\(|(?:jest|vi)\.mock\()/m;

const usesRunner = (text: string): boolean => IMPORTS_RUNNER.test(text) || CALLS_RUNNER.test(text);
const runnerUsers = new FileCache(usesRunner);

function isPackage(folder: string): boolean {
  return ['package.json', 'deno.json', '.git'].some((name) => exists(path.join(folder, name)));
}

function hasTestName(names: string[]): boolean {
  const suffixes = names.at(-1)?.split('.').slice(1, -1) ?? [];
  return names.some((name) => TEST_FOLDERS.includes(name)) || suffixes.some((name) => TEST_SUFFIXES.includes(name));
}

/** Whether a path is named like a test or a test's helper. That may lower a finding, but is no reason to skip a file. */
export function hasTestPath(relativePath: string): boolean {
  const names = relativePath.split(/[\\/]/);
  return hasTestName(names) || names.some((name) => USUAL_TEST_FOLDERS.includes(name));
}

/**
 * Whether a file is a test or a mock, where KEYS and a connection of one's own do no harm. It is if only a test has
 * such a name, if it lies in a test folder at the top of a package, or if its path hints at tests and it uses a test
 * runner. Names above `root` do not count. `text` stands in for what is on disk.
 */
export function isTestFile(file: string, root: string, text?: string): boolean {
  const relative = file.startsWith(root + path.sep) ? file.slice(root.length + 1) : path.basename(file);
  if (!/test|spec|e2e|mock|cy|stories|fixtures/i.test(relative)) return false;
  const names = relative.split(path.sep);
  if (hasTestName(names)) return true;
  const isTop = (depth: number): boolean =>
    isPackage(path.join(root, ...names.slice(0, depth))) || (depth === 0 && ![...foldersUp(root)].some(isPackage));
  if (names.some((name, depth) => USUAL_TEST_FOLDERS.includes(name) && isTop(depth))) return true;
  return TEST_WORD.test(relative) && (text === undefined ? !!runnerUsers.get(file) : usesRunner(text));
}

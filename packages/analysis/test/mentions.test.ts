import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryProject } from '../../eslint-plugin/test/temporary-project.js';
import { mentionsOf, projectOf, treeOf, withUnchangedFiles } from '../src/index.js';

test('a name has the same mentions before and after so many are asked for that words are indexed', () => {
  const names = Array.from({ length: 150 }, (_, n) => (n % 2 ? `$job${n}` : `job-${n}`));
  const { at } = temporaryProject({
    'package.json': {},
    ...Object.fromEntries(names.map((name, n) => [`user${n}.ts`, `jobs['${name}']();`])),
  });
  const found = withUnchangedFiles(() => {
    const project = projectOf(at('user0.ts'));
    return names.map((name) => mentionsOf(project, name).map((node) => path.basename(treeOf(node).file)));
  });
  expect(found).toEqual(names.map((_, n) => [`user${n}.ts`]));
});

import fs from 'node:fs';
import path from 'node:path';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { expect, test } from 'vitest';

const checkout = path.join(import.meta.dirname, '..');
const manifestOf = (folder: string) => JSON.parse(fs.readFileSync(path.join(checkout, folder, 'package.json'), 'utf8'));
const libraries = ['eslint-plugin', 'codemods', 'runtime-checks'].map((name) => `packages/${name}`);
const packages = [...libraries, 'packages/analysis', 'packages/cli'];
const outside = (folder: string) =>
  Object.entries(manifestOf(folder).dependencies).filter(([name]) => !name.startsWith('@redislint/'));

test("the root lists exactly the packages' run-time dependencies, in a form that npm installs from git", () => {
  const lines = (entries: [string, unknown][]) => [...new Set(entries.map((entry) => entry.join(' ')))].sort();
  expect(lines(outside('.'))).toEqual(lines(packages.flatMap(outside)));
  expect(JSON.stringify(manifestOf('.'))).not.toMatch(/workspace:|catalog:/);
});

test.each(packages)('%s declares the packages that its source loads, and no others', (folder) => {
  // The plugin has the analysis and @typescript-eslint/utils bundled in.
  const sources = [folder, ...(folder.endsWith('eslint-plugin') ? ['packages/analysis'] : [])];
  const text = sources
    .flatMap((each) => fs.readdirSync(path.join(checkout, each, 'src'), { recursive: true, withFileTypes: true }))
    .filter(({ name }) => name.endsWith('.ts'))
    .map(({ parentPath, name }) => fs.readFileSync(path.join(parentPath, name), 'utf8'))
    .join('\n')
    .replace(/from '(@redislint\/analysis|@typescript-eslint\/utils)/g, '');
  const imports = text.matchAll(/^(?:import (?!type).*|export .*|\}) from '((?:@[\w-]+\/)?[\w-]+)[/']/gm);
  const { dependencies, peerDependencies } = manifestOf(folder);
  expect(
    [...imports].map(([, name]) => name).filter((name) => !(name in { ...dependencies, ...peerDependencies })),
  ).toEqual([]);
  // The file that `trace` preloads has the plugin's command table bundled in, and so needs what that loads.
  const bundled = folder.endsWith('runtime-checks') ? ['@ioredis/commands'] : [];
  expect(
    Object.keys(dependencies).filter((name) => name !== '@redislint/analysis' && !text.includes(`'${name}`)),
  ).toEqual(bundled);
});

test('every published package has one version', () => {
  expect(libraries.map((folder) => manifestOf(folder).version)).toEqual(libraries.map(() => manifestOf('.').version));
});

test.each(libraries)('publint has nothing to say of %s', async (folder) => {
  const { messages, pkg } = await publint({ pkgDir: path.join(checkout, folder), pack: false, level: 'warning' });
  expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
});

// Builds the root bundle and each library's own package. `--fast` builds only the root's JavaScript.
// It needs only the root's dependencies, because npm runs it when it installs from a git URL.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(path.join(import.meta.dirname, '..'));

/** Each library's entry points, by output name. All outputs are flat, so one can name another as `./NAME.js`. */
const libraries = {
  analysis: { index: 'index.ts' },
  'eslint-plugin': { index: 'index.ts', internal: 'internal.ts' },
  codemods: { index: 'index.ts' },
  'runtime-checks': { vitest: 'matchers/vitest.ts', index: 'index.ts' },
};

// As a dependency, @typescript-eslint/utils would make every user install ESLint and a TypeScript of its choosing.
const utils = '@typescript-eslint/utils/eslint-utils';
const bundledIn = { [utils]: fileURLToPath(import.meta.resolve(utils)) };

function entryPoints(library, indexName) {
  return Object.entries(libraries[library]).map(([name, file]) => ({
    in: `packages/${library}/src/${file}`,
    out: name === 'index' ? indexName : name,
  }));
}

function bundle(outdir, entries, options) {
  fs.rmSync(outdir, { recursive: true, force: true });
  const common = { bundle: true, splitting: true, format: 'esm', platform: 'node', target: 'node20.19' };
  const alias = { ...bundledIn, ...options?.alias };
  return build({ ...common, packages: 'external', entryPoints: entries, outdir, ...options, alias });
}

/** `trace` has Node `--require` this in every process: one CommonJS file, with only what it uses of the plugin. */
function bundlePreload(outdir) {
  const entryPoints = ['packages/runtime-checks/src/trace/preload.ts'];
  const common = { bundle: true, format: 'cjs', platform: 'node', target: 'node20.19', packages: 'external' };
  // The plugin's module that uses import.meta is shaken out.
  const logOverride = { 'empty-import-meta': 'silent' };
  return build({ ...common, entryPoints, logOverride, outfile: `${outdir}/trace-preload.cjs` });
}

const declarationsIn = (folder) => fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.d.ts'));

/** typescript-eslint's types need a TypeScript that users may not have, so published nodes are plain ESTree nodes. */
function loosenSyntaxTypes() {
  const read = (name) => fs.readFileSync(path.join('dist/types', name), 'utf8');
  const names = new Set(declarationsIn('dist/types').flatMap((name) => read(name).match(/(?<=TSESTree\.)\w+/g) ?? []));
  const namespace = `interface AnyNode { type: string; range: [number, number]; parent?: AnyNode; [field: string]: any }
declare namespace TSESTree { ${[...names].map((name) => `type ${name} = AnyNode;`).join(' ')} }`;
  const file = 'analysis/src/syntax/ast.d.ts';
  fs.writeFileSync(
    path.join('dist/types', file),
    read(file).replace(/^import .*'@typescript-eslint\/types';/m, namespace),
  );
}

/** Rewrites the names of our packages in a folder of declarations. `up` leads from each file to the folder. */
function renameImports(folder, rename) {
  for (const name of declarationsIn(folder)) {
    const [file, up] = [path.join(folder, name), './' + '../'.repeat(name.split(path.sep).length - 1)];
    const renamed = (whole, quote, library, entry = 'index') => `'${rename(library, entry, up) ?? whole.slice(1, -1)}'`;
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/(['"])@redislint\/([\w-]+)(?:\/(\w+))?\1/g, renamed));
  }
}

function emitTypes() {
  const flags = ['--noEmit', 'false', '--emitDeclarationOnly', '--noCheck', '--outDir', 'dist/types'];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
  fs.rmSync('dist/types/cli', { recursive: true });
  loosenSyntaxTypes();
  fs.cpSync('dist/types/analysis/src', 'packages/eslint-plugin/dist/types/analysis', { recursive: true });
  for (const name of published) {
    fs.cpSync(`dist/types/${name}/src`, `packages/${name}/dist/types`, { recursive: true });
    renameImports(`packages/${name}/dist/types`, (library, entry, up) => {
      if (library === 'analysis') return name === 'eslint-plugin' ? `${up}analysis/index.js` : ANALYSIS;
    });
  }
  // The root package has no @redislint/* dependencies, so its types name each other by path.
  renameImports('dist/types', (library, entry, up) => `${up}${library}/src/${entry}.js`);
}

/** The analysis ships inside the plugin, which so installs from one tarball. The others share that one copy. */
const ANALYSIS = '@redislint/eslint-plugin/analysis';
const published = ['eslint-plugin', 'codemods', 'runtime-checks'];

function bundleLibrary(name) {
  const [outdir, entries] = [`packages/${name}/dist`, entryPoints(name, 'index')];
  if (name === 'eslint-plugin') return bundle(outdir, [...entries, ...entryPoints('analysis', 'analysis')]);
  return bundle(outdir, entries, { external: ['@redislint/*'], alias: { '@redislint/analysis': ANALYSIS } });
}

const everything = Object.keys(libraries).flatMap((name) => entryPoints(name, name));
await bundle('dist', [{ in: 'packages/cli/src/main.ts', out: 'cli' }, ...everything]);
await bundlePreload('dist');

if (!process.argv.includes('--fast')) {
  await Promise.all(published.map(bundleLibrary));
  await bundlePreload('packages/runtime-checks/dist');
  fs.cpSync('docs/rules', 'packages/eslint-plugin/dist/docs/rules', { recursive: true });
  for (const outdir of ['dist', 'packages/eslint-plugin/dist']) {
    fs.copyFileSync('node_modules/@typescript-eslint/utils/LICENSE', `${outdir}/typescript-eslint.LICENSE`);
  }
  emitTypes();
}

import fs from 'node:fs';
import path from 'node:path';
import {
  foldersUp,
  groupBy,
  isWithin,
  locate,
  manifestIn,
  MENTION,
  repositoryRoot,
  styleOf,
  type Tree,
  withTexts,
} from '@redislint/analysis';
import { morph } from './morph.js';
import { importsOf } from './top-level.js';
import { tsconfigFor } from './tsconfig.js';

export const MODULE_NAME = 'redis-helpers';

/** Folders in which frameworks and tools take every file for a route, a function, a plugin or a task. */
const LOADED_WHOLE =
  /^(pages|routes|api|functions|plugins|middleware|initializers|commands|events|tasks|migrations|seeds|seeders)$/;

export function packageOf(file: string): string {
  const folder = path.dirname(file);
  const fallback = (): string => repositoryRoot(folder) ?? (isWithin(file, process.cwd()) ? process.cwd() : folder);
  return [...foldersUp(file)].find(manifestIn) ?? fallback();
}

export function extensionOf({ file }: Tree): string {
  return path.extname(file).replace(/x$/, '');
}

/** The project's files that a file imports. */
function targetsOf(tree: Tree): { specifier: string; target: string }[] {
  return importsOf(tree).flatMap(({ specifier }) => {
    const target = locate(specifier, tree.file);
    return target && packageOf(target) === packageOf(tree.file) ? { specifier, target } : [];
  });
}

/** Beside the module that most of the files get their client from, or else in the nearest folder that holds them all. */
function folderFor(users: Tree[], clientPaths: string[], root: string): string {
  const files = new Set(users.map(({ file }) => file));
  const named = users
    .flatMap(targetsOf)
    .flatMap(({ target }) => (MENTION.test(path.relative(root, target)) ? target : []));
  const imported = new Set(users.flatMap(targetsOf).map(({ target }) => target));
  const made = clientPaths.filter((each) => packageOf(each) === root && (!files.has(each) || imported.has(each)));
  const [[client] = []] = [...groupBy(made.length > 0 ? made : named, (each) => each)].sort(
    (a, b) => b[1].length - a[1].length,
  );
  if (client && !LOADED_WHOLE.test(path.basename(path.dirname(client)))) return path.dirname(client);

  const [first = root] = files;
  const common = [...foldersUp(client ?? first)].find(
    (folder) => client ?? [...files].every((file) => isWithin(file, folder)),
  );
  const names = path.relative(root, common ?? root).split(path.sep);
  const loaded = names.findIndex((name) => LOADED_WHOLE.test(name));
  return path.join(root, ...names.slice(0, loaded === -1 ? undefined : loaded));
}

/** A path for the helpers of some files of one kind, whose name no import can mean yet. */
export function newModulePath(users: Tree[], clientPaths: string[], planned: string[]): string {
  const [sample] = users as [Tree];
  const folder = folderFor(users, clientPaths, packageOf(sample.file));
  const beside = planned.flatMap((each) => (path.dirname(each) === folder ? path.basename(each) : []));
  const stems = new Set([...fs.readdirSync(folder), ...beside].map((name) => name.split('.')[0]?.toLowerCase()));
  let stem = MODULE_NAME;
  for (let number = 2; stems.has(stem); number++) stem = `${MODULE_NAME}-${number}`;
  return path.join(folder, stem + extensionOf(sample));
}

/** The extension that imports of a module have: as the files spell those of others, or else as the runtime needs. */
function importedExtension(module: string, trees: Tree[]): string {
  const [tree] = trees as [Tree];
  const [own, compiled] = [path.extname(module), path.extname(module).replace('ts', 'js')];
  const examples = trees.flatMap(targetsOf).filter(({ specifier }) => specifier.startsWith('.'));
  const spelled = examples.map(({ specifier }) => /\.[cm]?[jt]sx?$/.exec(specifier)?.[0] ?? '').find(Boolean);
  if (spelled) return spelled.includes('ts') ? own : compiled;
  if (/^\.[cm]/.test(own)) return compiled;
  if (examples.length > 0 || styleOf(tree).isCommonJs) return '';
  if (!styleOf(tree).isTypeScript) return own;
  const options = tsconfigFor(tree.file)?.options;
  const isModule = manifestIn(packageOf(module))?.type === 'module';
  // With no tsconfig, Node itself may run the file.
  if (!options) return isModule ? own : '';
  if (options.allowImportingTsExtensions && options.moduleResolution !== morph().ts.ModuleResolutionKind.Bundler)
    return own;
  return isModule && options.moduleResolution !== morph().ts.ModuleResolutionKind.Bundler ? compiled : '';
}

/** How a file imports a module: through the alias that it uses for the files nearest to that, or else by a relative path. */
export function specifierFor(module: string, tree: Tree, siblings: Tree[]): string {
  const stemOf = (file: string): string[] => file.replace(/(\/index)?(\.[cm]?[jt]sx?)?$/, '').split('/');
  const toPosix = (file: string): string => file.replaceAll(path.sep, '/');
  const relative = toPosix(path.relative(path.dirname(tree.file), module))
    .replace(/^(?!\.\.\/)/, './')
    .replace(/\.\w+$/, '');
  const distance = (file: string): number => path.relative(path.dirname(module), file).split(path.sep).length;
  const targets = targetsOf(tree).sort((a, b) => distance(a.target) - distance(b.target));
  const existing = targets.find(({ target }) => target === module);
  if (existing) return existing.specifier;

  const ownName = String(manifestIn(packageOf(module))?.name);
  for (const { specifier, target } of targets) {
    if (specifier.startsWith('.')) break;
    const [alias, folder] = [stemOf(specifier), stemOf(toPosix(target))];
    while (alias.length > 1 && alias.at(-1) === folder.at(-1)) [alias, folder].forEach((names) => names.pop());
    const rest = path.posix.relative(folder.join('/'), stemOf(toPosix(module)).join('/'));
    const extension = /\.[cm]?[jt]s(?=x?$)/.exec(specifier)?.[0] ?? '';
    const candidate = [...alias, rest].join('/') + extension;
    // A package reaches only its own `exports` by its name.
    const isAlias = !rest.startsWith('.') && !`${specifier}/`.startsWith(`${ownName}/`);
    if (isAlias && withTexts(new Map([[module, '']]), () => locate(candidate, tree.file)) === module) return candidate;
  }
  return relative + importedExtension(module, targets.length > 0 ? [tree] : [tree, ...siblings.slice(0, 20)]);
}

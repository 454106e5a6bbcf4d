import fs from 'node:fs';
import path from 'node:path';
import {
  foldersUp,
  groupBy,
  isWithin,
  type Json,
  locate,
  manifestIn,
  MENTION,
  projectFiles,
  repositoryRoot,
  styleOf,
  type Tree,
} from '@redislint/analysis';
import { morph } from './morph.js';
import { importsOf } from './top-level.js';
import { tsconfigFor, tsconfigsAbove } from './tsconfig.js';

export const MODULE_NAME = 'redis-helpers';

/** Folders in which frameworks and tools take every file for a route, a function, a plugin or a task. */
const LOADED_WHOLE =
  /^(pages|routes|api|functions|plugins|middleware|initializers|commands|events|tasks|migrations|seeds|seeders)$/;

/** The top of what is built with a file. A tsconfig.json marks one too, as a build may not reach outside its folder. */
export function packageOf(file: string): string {
  const folder = path.dirname(file);
  const isTop = (each: string): boolean => !!(manifestIn(each) ?? projectFiles.get(path.join(each, 'tsconfig.json')));
  const fallback = (): string => repositoryRoot(folder) ?? (isWithin(file, process.cwd()) ? process.cwd() : folder);
  return [...foldersUp(file)].find(isTop) ?? fallback();
}

const manifestOf = (file: string): Json | undefined => [...foldersUp(file)].map(manifestIn).find(Boolean);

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

/** The module of the package that most of the files get their client from. A file that makes its own is none. */
function clientModuleOf(users: Tree[], clientPaths: string[], root: string): string | undefined {
  const imported = users.flatMap(targetsOf).map(({ target }) => target);
  const own = new Set(users.map(({ file }) => file));
  for (const file of imported) own.delete(file);
  const made = clientPaths.filter((each) => packageOf(each) === root && !own.has(each));
  const candidates = made.length > 0 ? made : imported.filter((each) => MENTION.test(path.relative(root, each)));
  return [...groupBy(candidates, (each) => each)].sort((a, b) => b[1].length - a[1].length)[0]?.[0];
}

/** Beside the client's module, or else the nearest folder that holds all the files, if a module is harmless there. */
function folderFor(users: Tree[], clientPaths: string[]): string | undefined {
  const [{ file: first }] = users as [Tree];
  const root = packageOf(first);
  const client = clientModuleOf(users, clientPaths, root);
  if (client && !LOADED_WHOLE.test(path.basename(path.dirname(client)))) return path.dirname(client);

  const holdsAll = (folder: string): boolean => users.every(({ file }) => isWithin(file, folder));
  const common = client ? path.dirname(client) : ([...foldersUp(first)].find(holdsAll) ?? root);
  const names = path.relative(root, common).split(path.sep);
  const depth = names.findIndex((name) => LOADED_WHOLE.test(name));
  if (depth === -1) return common;
  // Where all the compiled sources are in that folder, one outside it would move every file of the build's output.
  const [loaded, sources] = [path.join(root, ...names.slice(0, depth + 1)), tsconfigFor(first)?.files];
  return sources && [...sources].every((each) => isWithin(each, loaded)) ? undefined : path.dirname(loaded);
}

/** A path for the helpers of some files of one kind, whose name no import can mean yet. */
export function newModulePath(users: Tree[], clientPaths: string[], planned: string[]): string | undefined {
  const [sample] = users as [Tree];
  const folder = folderFor(users, clientPaths);
  if (!folder) return undefined;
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
  const [config] = tsconfigsAbove(tree.file);
  const isModule = manifestOf(module)?.type === 'module';
  // With no tsconfig, Node itself may run the file.
  if (!config) return isModule ? own : '';
  const { moduleResolution, allowImportingTsExtensions } = (tsconfigFor(tree.file) ?? config).options;
  if (moduleResolution === morph().ts.ModuleResolutionKind.Bundler) return '';
  if (allowImportingTsExtensions) return own;
  return isModule ? compiled : '';
}

/**
 * How a file imports a module, which must exist or have an unsaved text: through the alias that it uses for the files
 * nearest to that, or else by a relative path.
 */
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

  const ownName = String(manifestOf(module)?.name);
  for (const { specifier, target } of targets) {
    if (specifier.startsWith('.')) break;
    const [alias, folder] = [stemOf(specifier), stemOf(toPosix(target))];
    while (alias.length > 1 && alias.at(-1) === folder.at(-1)) [alias, folder].forEach((names) => names.pop());
    const rest = path.posix.relative(folder.join('/'), stemOf(toPosix(module)).join('/'));
    const extension = /\.[cm]?[jt]s(?=x?$)/.exec(specifier)?.[0] ?? '';
    const candidate = [...alias, rest].join('/') + extension;
    // A package reaches only its own `exports` by its name.
    const isAlias = !rest.startsWith('.') && !`${specifier}/`.startsWith(`${ownName}/`);
    if (isAlias && locate(candidate, tree.file) === module) return candidate;
  }
  return relative + importedExtension(module, targets.length > 0 ? [tree] : [tree, ...siblings.slice(0, 20)]);
}

import { isBuiltin } from 'node:module';
import path from 'node:path';
import { memoize } from '../collections.js';
import { foldersUp, SnapshotCache } from './file-cache.js';
import { hasFile, scopeOf } from './folders.js';
import { isSourceFile, SOURCE_EXTENSIONS } from '../syntax/parse.js';
import { asObject, type Json, localPackage, manifestIn, projectFiles, stringsIn } from './packages.js';

// A general resolver gives up on a tsconfig whose base is not installed and on `exports` that are not built.
// Both are the normal state of a fresh checkout.

/** What the specifiers that were asked about mean from a folder. An empty text is no file. */
interface Answers {
  folder: string;
  found: Map<string, string>;
}

/** Where a file's relative imports start, and where the others do. */
interface Place {
  near: Answers;
  scope: Answers;
}

const places = new SnapshotCache<Place>();
const answers = new SnapshotCache<Answers>();
const aliasesByFolder = new SnapshotCache<Aliases[]>();

interface Aliases {
  baseUrl?: string;
  paths?: Json;
  /** The folder of the tsconfig that has the paths. */
  pathsFolder?: string;
}

/** The project's source file that an import means. Undefined for an outside package and for a missing file. */
export function locate(specifier: string, importer: string): string | undefined {
  const place = places.get(importer, placeOf);
  const { folder, found } = isRelative(specifier) ? place.near : place.scope;
  let file = found.get(specifier);
  if (file === undefined) found.set(specifier, (file = resolve(specifier, folder) ?? ''));
  return file || undefined;
}

function placeOf(importer: string): Place {
  const answersIn = (folder: string): Answers => answers.get(folder, () => ({ folder, found: new Map() }));
  const folder = path.dirname(importer);
  return { near: answersIn(folder), scope: answersIn(scopeOf(folder)) };
}

function resolve(specifier: string, folder: string): string | undefined {
  if (isRelative(specifier)) return sourceAt(path.resolve(folder, specifier));
  const anyFile = path.join(folder, 'index');
  const aliased = firstOf(aliasTargets(specifier, anyFile), sourceAt);
  return aliased ?? (isBuiltin(specifier) ? undefined : inLocalPackage(specifier, anyFile));
}

export function isRelative(specifier: string): boolean {
  return /^\.\.?(\/|$)/.test(specifier) || path.isAbsolute(specifier);
}

function firstOf<T>(items: Iterable<T>, find: (item: T) => string | undefined): string | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

const isFile = (file: string): boolean => hasFile(path.dirname(file), path.basename(file));

const COMPLETIONS = [...SOURCE_EXTENSIONS, '.d.ts'];

function sourceAt(target: string): string | undefined {
  const [folder, name] = [path.dirname(target), path.basename(target)];
  const completed = (within: string, stem: string): string | undefined => {
    const extension = COMPLETIONS.find((each) => hasFile(within, stem + each));
    return extension && path.join(within, stem + extension);
  };
  const typescriptTwins = /\.[cm]?jsx?$/.test(name)
    ? [name.replace(/js(x?)$/, 'ts$1'), name.replace(/js$/, 'tsx')]
    : [];
  const exact = [...typescriptTwins, ...(isSourceFile(name) ? [name] : [])].find((each) => hasFile(folder, each));
  return exact ? path.join(folder, exact) : (completed(folder, name) ?? completed(target, 'index'));
}

const patternsOf = memoize((map: Json) =>
  Object.entries(map).map(([pattern, targets]) => {
    const [head = '', tail] = pattern.split('*');
    return { head, tail, targets };
  }),
);

/** The targets that a map such as `paths` or `exports` gives a name, best match first. */
function mapped(map: Json, name: string): string[] {
  const matches = patternsOf(map).flatMap(({ head, tail, targets }) => {
    if (tail === undefined ? name !== head : !name.startsWith(head) || !name.endsWith(tail)) return [];
    const middle = name.slice(head.length, name.length - (tail?.length ?? 0));
    return [{ rank: head.length, targets: stringsIn(targets).map((target) => target.replaceAll('*', () => middle)) }];
  });
  return matches.sort((a, b) => b.rank - a.rank).flatMap(({ targets }) => targets);
}

function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  return { name, subpath: `.${specifier.slice(name.length)}` };
}

function readAliases(file: string, seen: string[] = []): Aliases {
  const config = seen.includes(file) ? undefined : projectFiles.get(file);
  const folder = path.dirname(file);
  const { baseUrl, paths } = asObject(config?.compilerOptions);
  // Finding a package is slow, and one can give nothing that matters to a file with paths of its own.
  const bases = stringsIn(config?.extends).filter((base) => !paths || base.startsWith('.'));
  const inherited = bases.map((base) => {
    const { name, subpath } = splitSpecifier(base);
    const roots = base.startsWith('.')
      ? [path.resolve(folder, base)]
      : [localPackage(name, file), ...[...foldersUp(file)].map((each) => path.join(each, 'node_modules', name))]
          .filter((root) => root !== undefined)
          .map((root) => path.join(root, subpath));
    const found = roots.flatMap((root) => [root, `${root}.json`, path.join(root, 'tsconfig.json')]).find(isFile);
    return found ? readAliases(found, [...seen, file]) : {};
  });
  return {
    ...(Object.assign({}, ...inherited) as Aliases),
    ...(typeof baseUrl === 'string' && { baseUrl: path.resolve(folder, baseUrl) }),
    ...(!!paths && { paths: asObject(paths), pathsFolder: folder }),
  };
}

function aliasesIn(folder: string): Aliases[] {
  const own = ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json'].map((name) => path.join(folder, name));
  // A solution-style tsconfig.json keeps its options in the files beside it that it refers to.
  const referenced = stringsIn(projectFiles.get(path.join(folder, 'tsconfig.json'))?.references)
    .map((reference) => path.resolve(folder, reference))
    .filter((file) => path.dirname(file) === folder);
  return [...own, ...referenced].filter(isFile).map((file) => readAliases(file));
}

function* aliasTargets(specifier: string, importer: string): Generator<string> {
  for (const folder of foldersUp(importer)) {
    const configs = aliasesByFolder.get(folder, () => aliasesIn(folder));
    for (const { baseUrl, paths = {}, pathsFolder = folder } of configs) {
      yield* mapped(paths, specifier).map((target) => path.resolve(baseUrl ?? pathsFolder, target));
      if (baseUrl) yield path.resolve(baseUrl, specifier);
    }
    if (configs.some(({ paths }) => paths)) return;
  }
}

function inLocalPackage(specifier: string, importer: string): string | undefined {
  if (specifier.startsWith('#')) {
    const folder = [...foldersUp(importer)].find(manifestIn);
    const targets = mapped(asObject(folder && manifestIn(folder)?.imports), specifier);
    return folder && firstOf(targets, (target) => unbuilt(folder, target));
  }
  const { name, subpath } = splitSpecifier(specifier);
  const folder = localPackage(name, importer);
  if (!folder) return undefined;
  const { exports, source, module, main, types } = manifestIn(folder) ?? {};
  const hasSubpaths = Object.keys(asObject(exports)).some((key) => key.startsWith('.'));
  const entries = subpath === '.' ? stringsIn([source, module, main, types]) : [];
  const targets = [...mapped(hasSubpaths ? asObject(exports) : { '.': exports }, subpath), ...entries, subpath];
  return firstOf([...targets, path.join('src', subpath)], (target) => unbuilt(folder, target));
}

/** The source of a package's entry point, which may name the output of a build. */
function unbuilt(folder: string, target: string): string | undefined {
  const stem = /^(?:\.\/)?(?:dist|build|lib|out)(?:\/(?:esm?|cjs|mjs|types))?\/(.*?)(?:\.d)?(?:\.[cm]?[jt]sx?)?$/.exec(
    target,
  )?.[1];
  const candidates = stem === undefined ? [target] : [`src/${stem}`, stem, target];
  return firstOf(candidates, (candidate) => sourceAt(path.resolve(folder, candidate)));
}

import fs from 'node:fs';
import path from 'node:path';
import { foldersUp } from '@redislint/analysis';
import ignore, { type Ignore } from 'ignore';
import { causeOf } from '../errors.js';
import { isWithin } from './paths.js';

/** What package managers and git keep in a project, whether or not .gitignore lists it. */
export const NEVER_WALKED: ReadonlySet<string> = new Set([
  'node_modules',
  '.git',
  '.yarn',
  '.pnp.cjs',
  '.pnp.loader.mjs',
]);

export interface Visitor {
  /** Whether a file is of interest. `relative` starts from the walked folder. */
  wants(file: string, relative: string): boolean;
  file(file: string): void;
  /** Links are never followed. */
  link(file: string): void;
  unreadable(folder: string, cause: string): void;
}

/** The patterns of one .gitignore, and the length of its folder's path with the closing slash. */
interface Layer {
  patterns: Ignore;
  prefixLength: number;
}

const OPTIONS = { ignorecase: false, allowRelativePaths: true };

function readLayer(folder: string, name = '.gitignore'): Layer[] {
  try {
    const patterns = ignore(OPTIONS);
    patterns.add(new TextDecoder().decode(fs.readFileSync(path.join(folder, name))));
    return [{ patterns, prefixLength: path.join(folder, path.sep).length }];
  } catch {
    return [];
  }
}

/** Layers come nearest first, and the nearest that has an opinion wins. A folder's path ends in a slash. */
function isIgnored(layers: Layer[], file: string): boolean {
  for (const { patterns, prefixLength } of layers) {
    const { ignored, unignored } = patterns.test(file.slice(prefixLength));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** A layer that ignores a folder ignores all that is in it, unless it learns that a nearer one let the folder back in. */
function admitting(layer: Layer, folder: string): Layer {
  const relative = folder.slice(layer.prefixLength).replaceAll(path.sep, '/');
  if (!layer.patterns.ignores(relative)) return layer;
  const exception = `!/${relative.replace(/[\\*?[]/g, '\\$&')}`;
  return { ...layer, patterns: ignore(OPTIONS).add(layer.patterns).add(exception) };
}

/** The top of the git work tree that holds a folder. */
export function repositoryRoot(folder: string): string | undefined {
  return [folder, ...foldersUp(folder)].find((each) => fs.existsSync(path.join(each, '.git')));
}

/** What is ignored from above, short of the folder itself: the user asked for that. */
function inheritedLayers(folder: string): Layer[] {
  const top = repositoryRoot(folder) ?? process.cwd();
  if (!isWithin(folder, top)) return [];
  const parents = [...foldersUp(folder)].filter((parent) => isWithin(parent, top));
  return [...parents.flatMap((parent) => readLayer(parent)), ...readLayer(top, '.git/info/exclude')].filter(
    (layer) => folder === top || !isIgnored([layer], folder + path.sep),
  );
}

/** Visits what git would not ignore in a folder. */
export function walk(start: string, visitor: Visitor): void {
  const visit = (folder: string, relative: string, inherited: Layer[]): void => {
    let entries: fs.Dirent[];
    try {
      entries = fs.readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      visitor.unreadable(folder, causeOf(error));
      return;
    }
    const layers = entries.some(({ name }) => name === '.gitignore') ? [...readLayer(folder), ...inherited] : inherited;
    const prefix = folder.endsWith(path.sep) ? folder : folder + path.sep;
    for (const entry of entries) {
      if (NEVER_WALKED.has(entry.name)) continue;
      const file = prefix + entry.name;
      if (entry.isDirectory()) {
        if (isIgnored(layers, file + path.sep)) continue;
        const inside = layers.map((layer) => admitting(layer, file + path.sep));
        visit(file, `${relative}${entry.name}/`, inside);
      } else if (entry.isSymbolicLink()) {
        if (!isIgnored(layers, file)) visitor.link(file);
      } else if (entry.isFile() && visitor.wants(file, relative + entry.name) && !isIgnored(layers, file)) {
        visitor.file(file);
      }
    }
  };
  visit(start, '', inheritedLayers(start));
}

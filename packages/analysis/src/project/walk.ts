import fs from 'node:fs';
import path from 'node:path';
import type ignore from 'ignore';
import { lazyRequire } from '../lazy-require.js';
import { foldersUp } from '../modules/file-cache.js';
import { entriesIn } from '../modules/folders.js';
import { noteInput } from '../modules/inputs.js';
import { isSourceFile } from '../syntax/parse.js';

/** What is in a folder. Paths are absolute. */
export interface Listing {
  /** Sorted. */
  files: string[];
  /** What git tracks and is not checked out: source files outside a sparse checkout, and submodules. */
  absent: string[];
  /** Symbolic links, which are never followed. */
  links: string[];
  unreadable: { folder: string; error: unknown }[];
}

/** Matches a path through what package managers and git keep in a project, whether or not .gitignore lists it. */
export const NEVER_LISTED = /(^|\/)(node_modules|\.git|\.yarn|\.pnp\.cjs|\.pnp\.loader\.mjs)(\/|$)/;

/** Whether a path is the folder or lies in it. Both are absolute. */
export function isWithin(file: string, folder: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

/** The patterns of one .gitignore, and the length of its folder's path with the closing slash. */
interface Layer {
  patterns: ignore.Ignore;
  prefixLength: number;
}

/** Patterns in the syntax of .gitignore. */
export function ignorePatterns(): ignore.Ignore {
  return (lazyRequire('ignore') as typeof ignore)({ ignorecase: false, allowRelativePaths: true });
}

function readLayer(folder: string, name = '.gitignore'): Layer[] {
  noteInput('read', path.join(folder, name));
  try {
    const text = new TextDecoder().decode(fs.readFileSync(path.join(folder, name)));
    return [{ patterns: ignorePatterns().add(text), prefixLength: path.join(folder, path.sep).length }];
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
  return { ...layer, patterns: ignorePatterns().add(layer.patterns).add(exception) };
}

/** What is ignored from above, short of the folder itself: the user asked for that. */
function inheritedLayers(folder: string, top: string): Layer[] {
  if (!isWithin(folder, top)) return [];
  const parents = [...foldersUp(folder)].filter((parent) => isWithin(parent, top));
  return [...parents.flatMap((parent) => readLayer(parent)), ...readLayer(top, '.git/info/exclude')].filter(
    (layer) => folder === top || !isIgnored([layer], folder + path.sep),
  );
}

/** Lists what git would not ignore in a folder, without git. The .gitignore files up to `top` count. */
export function walk(start: string, top: string): Listing {
  const listing: Listing = { files: [], absent: [], links: [], unreadable: [] };
  const visit = (folder: string, inherited: Layer[]): void => {
    const found = entriesIn(folder);
    if (found instanceof Error) return void listing.unreadable.push({ folder, error: found });
    const entries = [...found.values()];
    const layers = entries.some(({ name }) => name === '.gitignore') ? [...readLayer(folder), ...inherited] : inherited;
    const prefix = folder.endsWith(path.sep) ? folder : folder + path.sep;
    for (const entry of entries) {
      if (NEVER_LISTED.test(entry.name)) continue;
      const file = prefix + entry.name;
      if (entry.isDirectory()) {
        if (isIgnored(layers, file + path.sep)) continue;
        const inside = layers.map((layer) => admitting(layer, file + path.sep));
        visit(file, inside);
      } else if (entry.isSymbolicLink()) {
        if (!isIgnored(layers, file)) listing.links.push(file);
      } else if (entry.isFile() && isSourceFile(file) && !isIgnored(layers, file)) {
        listing.files.push(file);
      }
    }
  };
  visit(start, inheritedLayers(start, top));
  listing.files.sort();
  return listing;
}

import path from 'node:path';
import { repositoryRoot } from '@redislint/analysis';
import { formatPatch, structuredPatch } from 'diff';
import { folderOf, type Target } from '../files/discover.js';
import { isWithin, relativePath } from '../files/paths.js';
import { painter, printable } from '../terminal.js';

/** Where `git apply` starts a patch's paths: the top of the repository, else the folder that holds all the targets. */
export function patchRoot(targets: Target[]): string {
  const folders = targets.map(folderOf);
  const holdsAll = (root: string): boolean => folders.every((folder) => isWithin(folder, root));
  let root = holdsAll(process.cwd()) ? process.cwd() : (folders[0] ?? process.cwd());
  while (!holdsAll(root) && root !== path.dirname(root)) root = path.dirname(root);
  return repositoryRoot(root) ?? root;
}

export function patchOf(file: string, before: string, after: string, root: string): string {
  if (before === after) return '';
  const name = relativePath(file, root);
  const patch = structuredPatch(`a/${name}`, `b/${name}`, before, after, undefined, undefined, { context: 3 });
  return formatPatch({ ...patch, isGit: true });
}

/** A patch for people to read: in colour, and with nothing that a terminal would obey. */
export function forReading(patch: string): string {
  const paint = painter();
  const lines = patch.split(/\r?\n/).map(printable);
  return lines
    .map((line) => {
      if (/^(diff |--- "?a\/|\+\+\+ "?b\/)/.test(line)) return paint('bold', line);
      const colour = ({ '+': 'green', '-': 'red', '@': 'cyan' } as const)[line.charAt(0)];
      return colour ? paint(colour, line) : line;
    })
    .join('\n');
}

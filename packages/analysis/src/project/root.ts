import fs from 'node:fs';
import path from 'node:path';
import { foldersUp, SnapshotCache } from '../modules/file-cache.js';
import { manifestIn, workspacePackages } from '../modules/packages.js';
import { isSourceFile } from '../syntax/parse.js';
import { listSourceFiles, repositoryRoot } from './source-files.js';
import type { Listing } from './walk.js';

/** Where a project starts. `isLoose` is for a folder that nothing marks as one, whose subfolders may be anything. */
export interface Root {
  folder: string;
  isLoose: boolean;
}

function findRoot(start: string): Root {
  const repository = repositoryRoot(start);
  const all = [start, ...foldersUp(start)];
  const folders = repository ? all.slice(0, all.indexOf(repository) + 1) : all;
  const isMarked = (folder: string): boolean =>
    !!manifestIn(folder) ||
    ['deno.json', 'redislint.config.json'].some((name) => fs.existsSync(path.join(folder, name)));
  const own = folders.find(manifestIn) ?? folders.find(isMarked);
  const workspaces = folders.filter((folder) => workspacePackages(folder).size > 0);
  const holder = workspaces.findLast(
    (folder) => folder === own || [...workspacePackages(folder).values()].includes(own ?? ''),
  );
  // A package that a workspace leaves out, such as an example, is a project of its own.
  const folder = holder ?? (workspaces.length > 0 ? own : (repository ?? own));
  return folder ? { folder, isLoose: false } : { folder: start, isLoose: true };
}

const roots = new SnapshotCache<Root>();

/** The project that a file belongs to: its workspace, else its repository, else its package, else its folder. */
export function rootOfProject(file: string): Root {
  const folder = path.dirname(file);
  return roots.get(folder, () => findRoot(folder));
}

export function listProject({ folder, isLoose }: Root): Pick<Listing, 'files' | 'absent' | 'unreadable'> {
  if (!isLoose) return listSourceFiles(folder);
  const names = fs.existsSync(folder) ? fs.readdirSync(folder).filter(isSourceFile).sort() : [];
  return { files: names.map((name) => path.join(folder, name)), absent: [], unreadable: [] };
}

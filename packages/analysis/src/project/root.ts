import path from 'node:path';
import { foldersUp, SnapshotCache } from '../modules/file-cache.js';
import { entriesIn, hasFile, scopeOf } from '../modules/folders.js';
import { manifestIn, workspacePackages } from '../modules/packages.js';
import { isSourceFile } from '../syntax/parse.js';
import { listSourceFiles, repositoryRoot } from './source-files.js';
import type { Listing } from './walk.js';

/** Where a project starts. `isLoose` is for a folder that nothing marks as one, whose subfolders may be anything. */
export interface Root {
  folder: string;
  isLoose: boolean;
}

const MARKERS = ['deno.json', 'tsconfig.json', 'redislint.config.json'];

function findRoot(start: string): string | undefined {
  const repository = repositoryRoot(start);
  const all = [start, ...foldersUp(start)];
  const folders = repository ? all.slice(0, all.indexOf(repository) + 1) : all;
  const own = folders.find(manifestIn) ?? folders.find((folder) => MARKERS.some((name) => hasFile(folder, name)));
  const workspaces = folders.filter((folder) => workspacePackages(folder).size > 0);
  const holder = workspaces.findLast(
    (folder) => folder === own || [...workspacePackages(folder).values()].includes(own ?? ''),
  );
  // A package that a workspace leaves out, such as an example, is a project of its own.
  return holder ?? (workspaces.length > 0 ? own : (repository ?? own));
}

const roots = new SnapshotCache<string | undefined>();

/**
 * The project that a file belongs to: its workspace, else its repository, else its package, else the outermost of the
 * `named` folders that holds it, else its folder.
 */
export function rootOfProject(file: string, named: string[] = []): Root {
  const scope = scopeOf(path.dirname(file));
  const folder =
    roots.get(scope, () => findRoot(scope)) ?? [...foldersUp(file)].findLast((each) => named.includes(each));
  return { folder: folder ?? path.dirname(file), isLoose: !folder };
}

export function listProject({ folder, isLoose }: Root): Pick<Listing, 'files' | 'absent' | 'unreadable'> {
  if (!isLoose) return listSourceFiles(folder);
  const entries = entriesIn(folder);
  const names = entries instanceof Error ? [] : [...entries.keys()].filter(isSourceFile).sort();
  return { files: names.map((name) => path.join(folder, name)), absent: [], unreadable: [] };
}

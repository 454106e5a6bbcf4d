import fs from 'node:fs';
import path from 'node:path';
import { foldersUp, SnapshotCache } from '../modules/file-cache.js';
import { exists, runGit } from '../modules/inputs.js';
import { notice } from '../modules/notices.js';
import { isSourceFile } from '../syntax/parse.js';
import { isWithin, type Listing, NEVER_LISTED, walk } from './walk.js';

/** The top of the git work tree that holds a folder. */
export function repositoryRoot(folder: string): string | undefined {
  return [folder, ...foldersUp(folder)].find((each) => exists(path.join(each, '.git')));
}

function git(root: string, ...args: string[]): { status: number | null; stdout: string; stderr: string } {
  const { error, status, stdout, stderr } = runGit({ cwd: root, args, isForAnyRepository: true });
  return error
    ? { status: null, stdout: '', stderr: error.message }
    : { status, stdout: String(stdout), stderr: String(stderr) };
}

function listRepository(root: string): Listing {
  const kinds = ['--stage', '--deleted', '--others', '--exclude-standard', '--exclude=node_modules'];
  const { status, stdout, stderr } = git(root, 'ls-files', '-z', '-t', ...kinds);
  if (status !== 0) {
    const cause = stderr.split('\n', 1).join();
    notice(`git cannot list ${root} (${cause}), so tracked files that .gitignore matches are left out`);
    return walk(root, root);
  }
  // git only warns of a folder that it cannot open.
  const listing: Listing = { files: [], absent: [], links: [], unreadable: stderr ? walk(root, root).unreadable : [] };
  const files = new Set<string>();
  for (const entry of stdout.split('\0')) {
    const [tag, isUntracked] = [entry[0], entry[0] === '?'];
    const name = entry.slice(isUntracked ? 2 : entry.indexOf('\t') + 1);
    const isOrdinary = entry.startsWith('100', 2) && !isUntracked;
    if (!tag || (isOrdinary && !isSourceFile(name)) || NEVER_LISTED.test(name)) continue;
    const file = path.join(root, name.replace(/\/$/, ''));
    if (tag === 'R') {
      files.delete(file);
    } else if (isUntracked ? name.endsWith('/') : entry.startsWith('160', 2)) {
      if (!exists(path.join(file, '.git'))) listing.absent.push(file);
      else include(listing, repository(file));
    } else if (tag === 'S' && !exists(file)) {
      if (isOrdinary) listing.absent.push(file);
    } else if (isUntracked ? isLink(file) : !isOrdinary) {
      listing.links.push(file);
    } else if (isSourceFile(name)) {
      files.add(file);
    }
  }
  return { ...listing, files: [...listing.files, ...files].sort() };
}

function isLink(file: string): boolean {
  try {
    return fs.lstatSync(file).isSymbolicLink();
  } catch {
    return false;
  }
}

function include(listing: Listing, inner: Listing): void {
  for (const part of ['files', 'absent', 'links', 'unreadable'] as const) {
    Object.assign(listing, { [part]: [...listing[part], ...inner[part]] });
  }
}

const listings = new SnapshotCache<Listing>();
const repository = (root: string): Listing => listings.get(root, () => listRepository(root));

/** Whether git leaves a folder of a repository out. It is then a project of its own, or output. */
export function isIgnoredFolder(folder: string, root: string): boolean {
  const relative = path.relative(root, folder).replaceAll(path.sep, '/');
  if (relative === '') return false;
  return NEVER_LISTED.test(relative) || git(root, 'check-ignore', '-q', '--no-index', `./${relative}`).status === 0;
}

/**
 * The source files in a folder, tests included: those that git tracks, in submodules too, and those that it would not
 * ignore. A folder that is itself ignored, or is in no repository, is walked. Within `withUnchangedFiles` a repository
 * is listed once. `folder` is absolute and has no link in it.
 */
export function listSourceFiles(folder: string): Listing {
  const root = repositoryRoot(folder);
  if (folder === root) return repository(root);
  return listings.get(folder, () => {
    if (!root || isIgnoredFolder(folder, root)) return walk(folder, root ?? process.cwd());
    const { files, absent, links, unreadable } = repository(root);
    const inside = (file: string): boolean => isWithin(file, folder);
    return {
      files: files.filter(inside),
      absent: absent.filter(inside),
      links: links.filter(inside),
      unreadable: unreadable.filter((each) => inside(each.folder)),
    };
  });
}

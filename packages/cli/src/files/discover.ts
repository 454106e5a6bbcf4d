import fs from 'node:fs';
import path from 'node:path';
import { foldersUp, isSourceFile, isTestFile, listSourceFiles, NEVER_LISTED } from '@redislint/analysis';
import { isIgnored, nearestConfig } from '@redislint/eslint-plugin/internal';
import { causeOf, UsageError } from '../errors.js';
import { notify } from '../terminal.js';
import { isWithin, relativePath } from './paths.js';

/** A file or folder that should have been checked and was not. */
export interface Unchecked {
  file: string;
  message: string;
  line: number;
  column: number;
}

/** A path that the user gave, absolute and with its links resolved. */
export interface Target {
  path: string;
  isFolder: boolean;
}

export function resolveTargets(paths: string[]): Target[] {
  return (paths.length > 0 ? paths : ['.']).map((given) => {
    try {
      const real = fs.realpathSync.native(given);
      const stats = fs.statSync(real);
      if (!stats.isDirectory() && !stats.isFile()) throw new Error('not a file or folder');
      return { path: real, isFolder: stats.isDirectory() };
    } catch (error) {
      throw new UsageError(`${given}: ${causeOf(error)}`);
    }
  });
}

/** A file that need not exist yet, with the links in its folders resolved. */
export function unsavedTarget(given: string): Target {
  const file = path.resolve(given);
  const existing = [file, ...foldersUp(file)].find((each) => fs.existsSync(each)) ?? file;
  return { path: path.join(fs.realpathSync.native(existing), path.relative(existing, file)), isFolder: false };
}

export function folderOf(target: Target): string {
  return target.isFolder ? target.path : path.dirname(target.path);
}

/** `data`, `data/` and `data/**` all ignore whatever lies in the folder. */
function isIgnoredFolder(folder: string): boolean {
  return isIgnored(path.join(folder, 'any'), nearestConfig(folder));
}

const REASONS = { tests: 'a test or a mock', ignored: 'ignored by the configuration' };

/** The files that a run takes, and what it leaves out. */
export class Found {
  readonly #files = new Set<string>();
  readonly unchecked: Unchecked[] = [];
  readonly skipped = { tests: new Set<string>(), ignored: new Set<string>(), absent: new Set<string>() };

  /** Absolute and sorted. */
  get files(): string[] {
    return [...this.#files].sort();
  }

  /**
   * Whether a file of a target is to be checked. What lies above a named folder makes no file a test. Hooks name every
   * staged file, so a named file is skipped like any other, but by name.
   */
  accepts(file: string, target: Target, text?: string): boolean {
    const root = target.isFolder ? target.path : process.cwd();
    const reason = isTestFile(file, root, text) ? 'tests' : isIgnored(file) && 'ignored';
    if (!reason) return true;
    this.skipped[reason].add(file);
    if (!target.isFolder) notify(`skipped ${relativePath(file)}: ${REASONS[reason]}`);
    return false;
  }

  add(file: string): void {
    this.#files.add(file);
  }

  /** A file or folder that should be checked and cannot be, unless the configuration ignores it. */
  miss(file: string, message: string): void {
    if (!isIgnoredFolder(file)) this.unchecked.push({ file, message, line: 1, column: 1 });
  }
}

/** Says so when a link hides source that the walk does not reach by another way. */
function explainLink(link: string, targets: Target[]): void {
  const skipped = (cause: string): void => notify(`skipped the link ${relativePath(link)}: ${cause}`);
  if (isIgnoredFolder(link)) return;
  try {
    const real = fs.realpathSync.native(link);
    if (isWithin(link, real)) skipped('it leads back to a folder above it');
    else if (targets.some((target) => isWithin(real, target.path))) return;
    else if (isSourceFile(link) || fs.statSync(real).isDirectory()) skipped('name it as a path to follow it');
  } catch (error) {
    if (isSourceFile(link) || (error as NodeJS.ErrnoException).code === 'ELOOP') skipped(causeOf(error));
  }
}

/** `text` is that of a file that is named and is not read from disk. */
export function discover(targets: Target[], text?: string): Found {
  const found = new Found();
  for (const target of targets) {
    if (target.isFolder) {
      const { files, absent, links, unreadable } = listSourceFiles(target.path);
      for (const file of files) if (found.accepts(file, target)) found.add(file);
      for (const file of absent) if (found.accepts(file, target)) found.skipped.absent.add(file);
      for (const link of links) explainLink(link, targets);
      for (const { folder, error } of unreadable) found.miss(folder, causeOf(error));
    } else if (!isSourceFile(target.path)) {
      notify(`skipped ${relativePath(target.path)}: not TypeScript or JavaScript source`);
    } else if (found.accepts(target.path, target, text)) {
      found.add(target.path);
    }
  }
  return found;
}

/** The target in which `discover` would come upon a path, which need not be on disk. */
export function targetOf(file: string, targets: Target[]): Target | undefined {
  return targets.find((target) => isWithin(file, target.path) && !NEVER_LISTED.test(relativePath(file, target.path)));
}

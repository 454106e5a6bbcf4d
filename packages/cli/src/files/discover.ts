import fs from 'node:fs';
import path from 'node:path';
import { isSourceFile } from '@redislint/analysis';
import { type Config, isTestFile, loadConfig } from '@redislint/eslint-plugin/internal';
import ignore, { type Ignore } from 'ignore';
import { causeOf, UsageError } from '../errors.js';
import { notify } from '../terminal.js';
import { isWithin, relativePath } from './paths.js';
import { NEVER_WALKED, walk } from './walk.js';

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

export function folderOf(target: Target): string {
  return target.isFolder ? target.path : path.dirname(target.path);
}

const configByFolder = new Map<string, Config>();

export function configOf(file: string): Config {
  const folder = path.dirname(file);
  const config = configByFolder.get(folder) ?? loadConfig(file);
  configByFolder.set(folder, config);
  return config;
}

const ignoreByRoot = new Map<string, Ignore>();

function isIgnoredByConfig(file: string, { root, ignore: globs } = configOf(file)): boolean {
  if (root === undefined || !globs?.length) return false;
  const patterns = ignoreByRoot.get(root) ?? ignore({ ignorecase: false }).add(globs.map(anchorDotSlash));
  ignoreByRoot.set(root, patterns);
  return patterns.ignores(relativePath(file, root));
}

/** `data`, `data/` and `data/**` all ignore whatever lies in the folder. */
function isIgnoredFolder(folder: string): boolean {
  return isIgnoredByConfig(path.join(folder, 'any'), configOf(folder));
}

function anchorDotSlash(glob: string): string {
  return glob.replace(/^(!?)\.\//, '$1/');
}

/** `relative` starts from the folder that the user named, so that what lies above it makes no file a test. */
function reasonToSkip(file: string, relative: string): string | undefined {
  if (!isSourceFile(file)) return 'not TypeScript or JavaScript source';
  if (isTestFile(relative)) return 'a test or a mock';
  return isIgnoredByConfig(file) ? 'ignored by the configuration' : undefined;
}

/** Hooks name every staged file, so a named file is skipped as in a walk, but not in silence. */
function acceptsNamedFile(file: string): boolean {
  const reason = reasonToSkip(file, isWithin(file, process.cwd()) ? relativePath(file) : path.basename(file));
  if (reason) notify(`skipped ${relativePath(file)}: ${reason}`);
  return !reason;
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

/** The source files in the targets, sorted, and the folders that could not be listed. */
export function discover(targets: Target[]): { files: string[]; unchecked: Unchecked[] } {
  const files = new Set<string>();
  const unchecked: Unchecked[] = [];
  for (const target of targets) {
    if (target.isFolder) {
      walk(target.path, {
        wants: (file, relative) => !reasonToSkip(file, relative),
        file: (file) => files.add(file),
        link: (link) => explainLink(link, targets),
        unreadable(folder, message) {
          if (!isIgnoredFolder(folder)) unchecked.push({ file: folder, message, line: 1, column: 1 });
        },
      });
    } else if (acceptsNamedFile(target.path)) {
      files.add(target.path);
    }
  }
  return { files: [...files].sort(), unchecked };
}

/** Whether `discover` would take a file that git lists, which need not be on disk. */
export function isInTargets(file: string, targets: Target[]): boolean {
  return targets.some((target) => {
    if (!isWithin(file, target.path)) return false;
    if (!target.isFolder) return acceptsNamedFile(file);
    const relative = relativePath(file, target.path);
    return !relative.split('/').some((name) => NEVER_WALKED.has(name)) && !reasonToSkip(file, relative);
  });
}

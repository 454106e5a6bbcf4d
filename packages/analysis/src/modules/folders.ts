import fs from 'node:fs';
import path from 'node:path';
import { isRemoved, SnapshotCache, unsavedText } from './file-cache.js';
import { noteInput } from './inputs.js';

const MISSING = new Error('no such folder');
const listings = new SnapshotCache<Map<string, fs.Dirent> | Error>();

/** What is in a folder, by name, or why that cannot be told. One listing answers many questions that would each take a call. */
export function entriesIn(folder: string): Map<string, fs.Dirent> | Error {
  return listings.get(folder, () => {
    // Most folders that are asked about do not exist, and an error is slow to make.
    const [parent, name] = [path.dirname(folder), path.basename(folder)];
    const siblings = listings.peek(parent);
    if (siblings instanceof Map && name && !siblings.has(name)) return MISSING;
    noteInput('read', folder);
    try {
      return new Map(fs.readdirSync(folder, { withFileTypes: true }).map((entry) => [entry.name, entry]));
    } catch (error) {
      return error as Error;
    }
  });
}

export function hasFile(folder: string, name: string): boolean {
  const file = folder + path.sep + name;
  if (unsavedText(file) !== undefined) return true;
  noteInput('probed', file);
  const entries = entriesIn(folder);
  const entry = entries instanceof Error || isRemoved(file) ? undefined : entries.get(name);
  return !!entry && (entry.isFile() || (entry.isSymbolicLink() && fs.existsSync(file)));
}

const SETTINGS = [
  'package.json',
  'tsconfig.json',
  'jsconfig.json',
  'tsconfig.base.json',
  'pnpm-workspace.yaml',
  'deno.json',
  'redislint.config.json',
];
const scopes = new SnapshotCache<string>();

/** The nearest folder that has settings or packages, or starts a repository. All folders below it resolve a package's name alike. */
export function scopeOf(folder: string): string {
  return scopes.get(folder, () => {
    const [parent, entries] = [path.dirname(folder), entriesIn(folder)];
    const isScope =
      SETTINGS.some((name) => hasFile(folder, name)) ||
      (!(entries instanceof Error) && (entries.has('.git') || entries.has('node_modules')));
    return isScope || parent === folder ? folder : scopeOf(parent);
  });
}

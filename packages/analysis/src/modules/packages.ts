import fs from 'node:fs';
import path from 'node:path';
import type * as Jsonc from 'jsonc-parser';
import type * as Glob from 'tinyglobby';
import type * as Yaml from 'yaml';
import type * as Semver from 'semver';
import { FileCache, foldersUp, SnapshotCache, unsavedTexts } from './file-cache.js';
import { lazyRequire } from '../lazy-require.js';
import { scopeOf } from './folders.js';
import { notice } from './notices.js';

/** Project files are as their owners wrote them, so any field may hold anything. */
export type Json = Record<string, unknown>;

export function asObject(value: unknown): Json {
  return typeof value === 'object' && value !== null ? (value as Json) : {};
}

/** Every string in a value, however deep, in order. */
export function stringsIn(value: unknown): string[] {
  return typeof value === 'string' ? [value] : Object.values(asObject(value)).flatMap(stringsIn);
}

function parseProjectFile(text: string, file: string): Json {
  const errors: unknown[] = [];
  let value: unknown;
  if (file.endsWith('.yaml')) {
    const document = (lazyRequire('yaml') as typeof Yaml).parseDocument(text);
    errors.push(...document.errors);
    value = errors.length > 0 ? undefined : document.toJS();
  } else {
    const options = { allowTrailingComma: true, allowEmptyContent: true };
    value = (lazyRequire('jsonc-parser') as typeof Jsonc).parse(text, errors as Jsonc.ParseError[], options);
  }
  if (errors.length > 0) notice(`${file} does not parse, so clients imported through its settings may be missed`, file);
  return asObject(value);
}

export const projectFiles = new FileCache(parseProjectFile, (error, file) => {
  notice(`${file} cannot be read (${error.message}), so clients imported through its settings may be missed`, file);
});

export function manifestIn(folder: string): Json | undefined {
  return projectFiles.get(path.join(folder, 'package.json'));
}

function pnpmWorkspaceIn(folder: string): Json | undefined {
  return projectFiles.get(path.join(folder, 'pnpm-workspace.yaml'));
}

function declaredRange(name: string, file: string): string | undefined {
  for (const folder of foldersUp(file)) {
    const { dependencies, devDependencies, optionalDependencies, peerDependencies } = manifestIn(folder) ?? {};
    const lists = [dependencies, devDependencies, optionalDependencies, peerDependencies];
    const [range] = lists.flatMap((list) => stringsIn(asObject(list)[name]));
    if (range !== undefined) return range;
  }
  return undefined;
}

const answers = new SnapshotCache<string | undefined>();

/** The files of one scope have the same packages, and each use of a client asks. */
function remembered(question: string, file: string, ask: () => string | undefined): string | undefined {
  return answers.get(`${question} ${scopeOf(path.dirname(file))}`, ask);
}

export function dependsOn(name: string, file: string): boolean {
  return remembered(`range ${name}`, file, () => declaredRange(name, file)) !== undefined;
}

/** The version of a package that a file gets: the installed one, else the range that the project declares. */
export function versionOf(name: string, file: string): string | undefined {
  return remembered(`version ${name}`, file, () => findVersion(name, file));
}

function findVersion(name: string, file: string): string | undefined {
  const folders = [...foldersUp(file)];
  for (const folder of folders) {
    const version = manifestIn(path.join(folder, 'node_modules', name))?.version;
    if (typeof version === 'string') return version;
  }
  const range = declaredRange(name, file);
  if (!range?.startsWith('catalog:')) return range?.replace(/^npm:.+@/, '');
  const { catalog, catalogs } = folders.map(pnpmWorkspaceIn).find(Boolean) ?? {};
  const catalogName = range.slice('catalog:'.length) || 'default';
  return stringsIn(asObject({ default: catalog, ...asObject(catalogs) }[catalogName])[name])[0];
}

const workspaces = new SnapshotCache<Map<string, string>>();
const listings = new Map<string, { at: number; manifests: string[] }>();

/** Listing a monorepo's packages is slow and they seldom change, so an editor reuses a list for this long. */
const LISTING_LIFE_MS = 30_000;

function packagesOf(root: string): Map<string, string> {
  const { workspaces: declared } = manifestIn(root) ?? {};
  const globs = stringsIn(pnpmWorkspaceIn(root)?.packages ?? asObject(declared).packages ?? declared);
  if (globs.length === 0) return new Map();
  const key = [root, ...globs].join('\n');
  let listing = listings.get(key);
  if (!listing || Date.now() - listing.at > LISTING_LIFE_MS) {
    const patterns = globs.map((glob) => path.posix.join(glob, 'package.json'));
    const options = { cwd: root, absolute: true, ignore: ['**/node_modules/**'], followSymbolicLinks: false };
    listing = { at: Date.now(), manifests: (lazyRequire('tinyglobby') as typeof Glob).globSync(patterns, options) };
    listings.set(key, listing);
  }
  // An earlier version of the project may have packages where the disk has none.
  const gone = [...unsavedTexts().keys()].filter((file) => file.endsWith('package.json') && !fs.existsSync(file));
  const manifests = [...gone, ...listing.manifests].filter((file) => projectFiles.get(file));
  return new Map(manifests.map((file) => [String(projectFiles.get(file)?.name), path.dirname(file)]));
}

/** The packages of the workspace that starts in a folder, by name. */
export function workspacePackages(folder: string): Map<string, string> {
  return workspaces.get(folder, () => packagesOf(folder));
}

/** The folder of a package that is part of the same repository as `file`. */
export function localPackage(name: string, file: string): string | undefined {
  for (const folder of foldersUp(file)) {
    const manifest = manifestIn(folder);
    if (manifest?.name === name) return folder;
    const linked = /^(?:file|link):(.+)/.exec(String(asObject(manifest?.dependencies)[name]))?.[1];
    const found = linked ? path.resolve(folder, linked) : workspacePackages(folder).get(name);
    if (found) return found;
  }
  return undefined;
}

const versionAnswers = new Map<string, boolean | undefined>();

function compareVersion(version: string, range: string): boolean | undefined {
  const { validRange, subset, intersects } = lazyRequire('semver') as typeof Semver;
  const release = version.replace(/(\d)-[a-z][\w.-]*/g, '$1');
  if (!validRange(release)) return undefined;
  if (subset(release, range)) return true;
  return intersects(release, range) ? undefined : false;
}

/** Whether a library is in a semver range. Undefined when its version is unknown or may be either. */
export function versionIs({ version }: { version?: string }, range: string): boolean | undefined {
  if (range === '*') return true;
  if (!version) return undefined;
  const question = `${version} in ${range}`;
  if (!versionAnswers.has(question)) versionAnswers.set(question, compareVersion(version, range));
  return versionAnswers.get(question);
}

import path from 'node:path';
import { foldersUp } from '../modules/file-cache.js';
import { asObject, localPackage, manifestIn, workspacePackages } from '../modules/packages.js';
import { REDIS_PACKAGE, SENDS_NOTHING_PACKAGE } from '../specs/library-objects.js';
import { isClientSource } from '../values/clients.js';
import type { Project } from './project.js';

/** The run-time dependencies that work on Redis and that no table describes, so that their use goes unchecked. */
export function unknownPackagesIn({ root, models }: Project): string[] {
  const nearest = [...models.keys()].flatMap((file) => [...foldersUp(file)].find(manifestIn) ?? []);
  const folders = new Set([root.folder, ...workspacePackages(root.folder).values(), ...nearest]);
  const names = [...folders].flatMap((folder) =>
    Object.keys(asObject(manifestIn(folder)?.dependencies))
      .filter((name) => REDIS_PACKAGE.test(name) && !SENDS_NOTHING_PACKAGE.test(name) && !isClientSource(name))
      .filter((name) => !localPackage(name, path.join(folder, 'package.json'))),
  );
  return [...new Set(names)].sort();
}

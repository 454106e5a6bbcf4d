import { foldersUp } from '../modules/file-cache.js';
import { asObject, localPackage, manifestIn } from '../modules/packages.js';
import { libraryObjectsIn } from '../project/library-objects.js';
import type { Model } from '../operations/model.js';
import { hasLiteralText } from '../specs/patterns.js';
import { isBuiltOnRedis } from '../specs/redis-packages.js';
import { treeOf } from '../syntax/tree.js';
import { isClientSource } from '../values/clients.js';

/** What the analysis saw, so that few findings are not taken for a clean bill of health. */
export interface Coverage {
  /** One in a wrapper counts at each call that gives it its key. Those in Lua count too. */
  commands: number;
  /** Of the commands, those with a key of which nothing is known. */
  unknownKeys: number;
  scripts: number;
  /** Of the scripts, those whose Lua is out of sight or does not parse. */
  unknownScripts: number;
  queues: number;
  /** The packages that use Redis in ways that the analysis does not know. */
  unknownPackages: string[];
}

const PACKAGE_NAME = /^(?:@[\w.-]+\/)?[a-z\d][\w.-]*/;

/** The packages that the models' files import, and that the manifests above `files` list, each with a file that uses it. */
function packagesOf(models: Model[], files: string[]): Map<string, string> {
  const packages = new Map<string, string>();
  const folders = new Set<string>();
  for (const file of files) {
    for (const folder of foldersUp(file)) {
      if (folders.has(folder)) break;
      folders.add(folder);
      for (const name of Object.keys(asObject(manifestIn(folder)?.dependencies))) packages.set(name, file);
    }
  }
  const own = new Set([...files, ...models.map(({ tree }) => tree.file)]);
  for (const project of new Set(models.map((model) => model.project))) {
    for (const [specifier, imports] of project.importers.ofPackages) {
      const file = imports.find(({ importer }) => own.has(importer.file))?.importer.file;
      const name = PACKAGE_NAME.exec(specifier)?.[0];
      if (file && name && !isClientSource(specifier)) packages.set(name, file);
    }
  }
  return packages;
}

/** What was seen in some files' models. The dependencies of the packages that hold `files` count even if unused. */
export function coverageOf(models: Model[], files: string[]): Coverage {
  const own = new Set(models.map(({ tree }) => tree));
  const projects = [...new Set(models.map(({ project }) => project))];
  const operations = projects.flatMap((project) => project.operations).filter(({ call }) => own.has(treeOf(call)));
  const commands = operations.filter(({ script, library }) => !script && library?.kind !== 'queue');
  const scripts = operations.flatMap(({ script, sent }) => (script ? [{ script, id: script.source?.pattern ?? sent.node }] : []));
  const queues = projects
    .flatMap(libraryObjectsIn)
    .filter(({ spec, site }) => ['queue', 'worker'].includes(spec.kind) && own.has(site.tree));
  const unknown = [...packagesOf(models, files)].filter(
    ([name, file]) => isBuiltOnRedis(name) && PACKAGE_NAME.exec(name)?.[0] === name && !isClientSource(name) && !localPackage(name, file),
  );
  return {
    commands: commands.length,
    unknownKeys: commands.filter(({ keys }) => keys.some(({ pattern }) => !hasLiteralText(pattern))).length,
    scripts: new Set(scripts.map(({ id }) => id)).size,
    unknownScripts: new Set(scripts.filter(({ script }) => !script.body).map(({ id }) => id)).size,
    queues: new Set(queues.map(({ name, site }) => name?.literal ?? site.node)).size,
    unknownPackages: unknown.map(([name]) => name).sort(),
  };
}

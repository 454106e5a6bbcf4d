import type { Model } from '../operations/model.js';
import { hasLiteralText } from '../specs/patterns.js';
import { treeOf } from '../syntax/tree.js';
import type { Project } from './project.js';
import { queuesIn } from './queues.js';
import { unknownPackagesIn } from './unknown-packages.js';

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

/** What was seen in some of the files of these projects. */
export function coverageOf(projects: Project[], models: Model[]): Coverage {
  const own = new Set(models.map(({ tree }) => tree));
  const operations = projects.flatMap((project) => project.operations).filter(({ call }) => own.has(treeOf(call)));
  const commands = operations.filter(({ script, library }) => !script && library?.kind !== 'queue');
  const scripts = operations.flatMap(({ script, sent }) =>
    script ? [{ script, id: script.source?.pattern ?? sent.node }] : [],
  );
  const queues = projects
    .flatMap((project) => queuesIn(project).queues)
    .filter(
      ({ producers, workers, calls }) =>
        [...producers, ...workers].some(({ site }) => own.has(site.tree)) ||
        calls.some(({ call }) => own.has(treeOf(call))),
    );
  return {
    commands: commands.length,
    unknownKeys: commands.filter(({ keys }) => keys.some(({ pattern }) => !hasLiteralText(pattern))).length,
    scripts: new Set(scripts.map(({ id }) => id)).size,
    unknownScripts: new Set(scripts.filter(({ script }) => !script.body).map(({ id }) => id)).size,
    queues: queues.length,
    unknownPackages: [...new Set(projects.flatMap(unknownPackagesIn))].sort(),
  };
}

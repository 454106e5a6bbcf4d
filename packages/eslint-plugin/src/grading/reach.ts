import {
  enclosingFunction,
  type EntryPoint,
  type HandRun,
  handRunKindOf,
  memoize,
  type Node,
  type Project,
  treeOf,
} from '@redislint/analysis';

/** What runs a piece of code. */
export interface Reach {
  /** The most telling of its entry points: a request's before a job's. */
  entry?: EntryPoint;
  /** Set when only such files lead to it. */
  handRun?: HandRun;
}

/** Each further one may parse more files, and seldom changes the picture. */
const MAX_ENTRY_POINTS = 6;
const ORDER = ['request', 'health check', 'job'];

function reachOfNode(project: Project, node: Node): Reach {
  const own = handRunKindOf(project, treeOf(node).file);
  const entries: EntryPoint[] = [];
  for (const entry of project.entryPointsOf(node)) {
    if (entries.push(entry) > MAX_ENTRY_POINTS || entry.trigger === 'request') break;
  }
  const [entry] = ORDER.flatMap((trigger) => entries.filter((each) => each.trigger === trigger));
  // A server or a worker may be kept in a folder of scripts.
  if (own && !(entry && own === 'a hand-run script')) return { handRun: own };
  const kinds = entries.map(({ path }) => handRunKindOf(project, treeOf(path.at(-1) ?? node).file));
  return !entry && entries.length <= MAX_ENTRY_POINTS && kinds.every(Boolean) ? { handRun: kinds[0] } : { entry };
}

const reaches = memoize<Project, Map<Node, Reach>>(() => new Map());

/** The same for all of one function. */
export function reachOf(project: Project, node: Node): Reach {
  const [known, scope] = [reaches(project), enclosingFunction(node) ?? treeOf(node).program];
  const reach = known.get(scope) ?? reachOfNode(project, node);
  known.set(scope, reach);
  return reach;
}

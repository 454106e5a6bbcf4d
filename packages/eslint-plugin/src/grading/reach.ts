import path from 'node:path';
import {
  ADMIN_WORD,
  enclosingFunction,
  type EntryPoint,
  type HandRun,
  handRunKindOf,
  hasWord,
  labelOf,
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
  const isServed = own === 'a hand-run script' && entry?.fn && handRunKindOf(project, treeOf(entry.fn).file);
  if (own && !isServed) return { handRun: own };
  const kinds = entries.map((each) => handRunKindOf(project, treeOf(each.path.at(-1) ?? node).file));
  return !entry && entries.length <= MAX_ENTRY_POINTS && kinds.every(Boolean) ? { handRun: kinds[0] } : { entry };
}

/** Whether each way to some code starts at a route whose address or file says that it is for administrators. */
export function isOnlyForAdmins(project: Project, node: Node): boolean {
  let count = 0;
  for (const entry of project.entryPointsOf(node)) {
    if (entry.trigger !== 'request' || !entry.fn || ++count > MAX_ENTRY_POINTS) return false;
    const file = path.relative(project.root.folder, treeOf(entry.fn).file);
    // A handler of several routes is labelled with only one of them.
    const label = project.referencesTo(entry.fn).length <= 1 ? labelOf(project, entry) : undefined;
    if (!hasWord([file, label], ADMIN_WORD)) return false;
  }
  return count > 0;
}

const reaches = memoize<Project, Map<Node, Reach>>(() => new Map());

/** The same for all of one function. */
export function reachOf(project: Project, node: Node): Reach {
  const [known, scope] = [reaches(project), enclosingFunction(node) ?? treeOf(node).program];
  const reach = known.get(scope) ?? reachOfNode(project, node);
  known.set(scope, reach);
  return reach;
}

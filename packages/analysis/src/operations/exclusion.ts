import { groupBy, memoize } from '../collections.js';
import { dominates, mayPrecede, type Step } from '../flow/order.js';
import { awaitOf } from '../flow/uses.js';
import type { Project } from '../project/project.js';
import { EXCLUDING_WORD, LOCK_USE_WORD, PLAIN_METHOD } from '../specs/lock-words.js';
import {
  ancestors,
  type Call,
  callTaking,
  contains,
  enclosingFunction,
  type FunctionNode,
  hasWord,
  isFunction,
  lastName,
  type Node,
  receiverOf,
} from '../syntax/ast.js';
import { firstIndex } from '../syntax/lines.js';
import { type Tree, treeOf } from '../syntax/tree.js';
import { hasLockWord, lockTakenBy, takesKey } from './locks.js';
import type { Model } from './model.js';
import type { Operation } from './types.js';

/** Looking further up parses much of a project, and a lock is taken close to its work. */
const MAX_CALLERS = 20;
const MAX_LEVELS = 4;
const NEAREST = 8;

/** Whether a call is named as one that takes a lock, as in `await mutex.acquire()` and `withLock(key, work)`. */
export function looksLikeAcquire(call: Call): boolean {
  const [method = '', receiver] = [lastName(call), receiverOf(call)];
  const names = [method, receiver && lastName(receiver)];
  if (!hasLockWord(...names) && !hasWord(names, EXCLUDING_WORD)) return false;
  if (PLAIN_METHOD.test(method) || hasWord([method], LOCK_USE_WORD)) return false;
  return !!awaitOf(call) || call.arguments.some(isFunction) || /^(with|using|run)/.test(method);
}

const excludes = (each: Operation): boolean =>
  takesKey(each) || each.library?.kind === 'locker' || (!!each.script && hasLockWord(each.key?.pattern));

const acquiresIn = memoize((project: Project) =>
  memoize((tree: Tree) => {
    const model = project.models.get(tree.file);
    const takesLock = (call: Call): boolean => model?.operationsAt(call).some(excludes) || looksLikeAcquire(call);
    return groupBy(tree.all('CallExpression').filter(takesLock), enclosingFunction);
  }),
);

function isReleasedBefore(project: Project, call: Node, node: Node): boolean {
  return !!project
    .modelOf(call)
    ?.operationsAt(call)
    .some((acquire) => lockTakenBy(project, acquire)?.releases.some((each) => dominates(each.call, node)));
}

function takenIn(project: Project, fn: FunctionNode | undefined, node: Node): Node | undefined {
  const calls = acquiresIn(project)(treeOf(node)).get(fn) ?? [];
  const end = firstIndex(calls, ({ range }) => range[0] >= node.range[0]);
  const taken = calls.slice(Math.max(end - NEAREST, 0), end).findLast((call) => {
    // At the top level, a lock that was taken earlier says nothing of the functions below it.
    if (contains(call, node) || !fn) return contains(call, node);
    return mayPrecede(call, node) && !isReleasedBefore(project, call, node);
  });
  const decorators = fn && 'decorators' in fn.parent ? (fn.parent.decorators ?? []) : [];
  return taken ?? decorators.find(({ expression }) => /lock|mutex/i.test(lastName(expression) ?? ''));
}

/** By function, and by how many levels of callers may still be looked at. */
const heldByCallers = memoize((project: Project) =>
  memoize((fn: FunctionNode) => {
    const known = new Map<number, Node | undefined>();
    return (levels: number): Node | undefined => {
      if (known.has(levels)) return known.get(levels);
      const calls = project.callersOf(fn);
      let lock: Node | undefined;
      const isHeld = calls.length <= MAX_CALLERS && calls.every((call) => (lock = heldAt(project, call, levels - 1)));
      return known.set(levels, isHeld ? lock : undefined).get(levels);
    };
  }),
);

function heldAt(project: Project, node: Node, levels: number): Node | undefined {
  const functions = ancestors(node).filter(isFunction);
  const lock = [...functions, undefined].map((fn) => takenIn(project, fn, node)).find(Boolean);
  const named = functions.find((fn) => !callTaking(fn));
  return lock ?? (named && levels > 0 ? heldByCallers(project)(named)(levels) : undefined);
}

/**
 * Where a lock is taken that is held while a node or an operation runs: a SET with NX, a library's lock, a call such as
 * `withLock(work)`, or a decorator. A helper holds one when all its callers do. It may parse files, so ask it last.
 */
export function lockHeldAt(project: Project, step: Step): Node | undefined {
  const [site, ...inner] = 'via' in step ? step.via.map(({ node }) => node) : [step];
  return inner.map((node) => heldAt(project, node, 0)).find(Boolean) ?? (site && heldAt(project, site, MAX_LEVELS));
}

const watchesIn = memoize((model: Model) =>
  groupBy(
    model.operations.filter(({ name }) => name === 'watch'),
    ({ host }) => host,
  ),
);

/** Whether a WATCH comes before an operation, in its function or one around it. */
export function isWatched(model: Model, operation: Operation): boolean {
  const hosts = [operation.host, ...ancestors(operation.call).filter(isFunction)];
  return hosts.some((fn) =>
    watchesIn(model)
      .get(fn)
      ?.slice(0, NEAREST)
      .some((watch) => contains(watch.call, operation.call) || mayPrecede(watch, operation)),
  );
}

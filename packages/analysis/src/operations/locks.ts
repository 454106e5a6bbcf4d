import { appendTo, memoize } from '../collections.js';
import { guardsOf } from '../flow/guards.js';
import { mayPrecede } from '../flow/order.js';
import { callsOf, isInTryPart, withSources } from '../flow/uses.js';
import type { Project } from '../project/project.js';
import { FORCE_WORD, LOCK_WORD, RELEASE_WORD, TAKES_LOCK } from '../specs/lock-words.js';
import { hasLiteralText } from '../specs/patterns.js';
import { closest, contains, hasWord, isClass, lastName, nameOf, type Node } from '../syntax/ast.js';
import { sameKey, similarKey } from './keys.js';
import type { Model } from './model.js';
import { nearbyOn, nearestTo } from './nearby.js';
import { replyReads } from './replies.js';
import type { Operation } from './types.js';

/**
 * A key that is taken with NX for mutual exclusion: directly, through a wrapper, in a script or by a library. NX that
 * only de-duplicates or sets a default is no lock.
 */
export interface Lock {
  acquire: Operation;
  /** What gives it back, in any file. Those in the acquiring function come first. */
  releases: Operation[];
}

/** Pairing each of more sites than this with each other would be quadratic. */
const MAX_FAR = 32;

export function hasLockWord(...names: (string | undefined)[]): boolean {
  return hasWord(names, LOCK_WORD);
}

const keyNames = ({ key }: Operation): (string | undefined)[] => (key ? [key.pattern, lastName(key.node)] : []);

/** Whether its key, its library or a function that it is sent from says that it is about a lock. */
export const isNamedAsLock: (operation: Operation) => boolean = memoize((operation: Operation): boolean => {
  const { host, call, method, library, inner } = operation;
  if (library) return /^lock/.test(library.kind);
  if (hasLockWord(...keyNames(operation), method) || (inner && isNamedAsLock(inner))) return true;
  const name = nameOf(host) ?? '';
  const className = TAKES_LOCK.test(name) ? nameOf(closest(call, isClass)) : undefined;
  return hasLockWord(name, className) || /^(try)?acquire/i.test(name);
});

/** A script that has NX among its words, and gives SET a list that it builds. */
export function buildsNx({ inScript, args: [first] }: Operation): boolean {
  return first?.node.type === 'SpreadElement' && /['"]NX['"]/i.test(inScript?.script?.source?.pattern ?? '');
}

/** Whether it is a SET with NX that somebody learns the outcome of. */
export const takesKey: (operation: Operation) => boolean = memoize((operation: Operation): boolean => {
  const { name, condition, key, batch, library } = operation;
  const isNx = !!key && (name === 'set' || name === 'setnx') && (condition === 'NX' || buildsNx(operation));
  return isNx && (!!batch || !!library || replyReads(operation).length > 0);
});

/** Whether it deletes its key. Of a script that is out of sight, only the name tells. */
export function removesKey({ traits, script, args: [source], sent }: Operation): boolean {
  return traits.deletes || (!!script && !script.body && /release|unlock/i.test(lastName((source ?? sent).node) ?? ''));
}

/** Operations by the pattern of their keys: in each file, and in all. */
function indexOf(isWanted: (operation: Operation) => boolean): (scope: Model | Project) => Map<string, Operation[]> {
  return memoize((scope: Model | Project) => {
    const index = new Map<string, Operation[]>();
    for (const { operations } of 'models' in scope ? scope.models.values() : [scope])
      for (const each of operations.filter(isWanted))
        for (const pattern of new Set(each.keys.map((key) => key.pattern))) appendTo(index, pattern, each);
    return index;
  });
}

const [takersIn, removersIn] = [indexOf(takesKey), indexOf(removesKey)];

/** The operations of an index that may have one of an operation's keys: the nearest in its file, then some in others. */
function candidatesFor(project: Project, operation: Operation, index: typeof takersIn): Operation[] {
  const model = project.modelOf(operation.call);
  return operation.keys.flatMap(({ pattern }) => [
    ...nearestTo(operation, (model && index(model).get(pattern)) ?? []),
    ...(hasLiteralText(pattern) ? (index(project).get(pattern) ?? []) : [])
      .slice(0, MAX_FAR)
      .filter(({ via }) => via[0].tree !== model?.tree),
  ]);
}

/** A claim that is given back only when the work fails is a marker, which stays once the work is done. */
function isOnFailurePath(model: Model, acquire: Operation, { call }: Operation): boolean {
  if (isInTryPart(call, 'finalizer')) return false;
  const reads = acquire.key ? nearbyOn(model, acquire, acquire.key).filter(({ name }) => name === 'get') : [];
  const testsReply = (test: Node): boolean =>
    withSources(model.tree, test).some((source) => [acquire, ...reads].some((each) => contains(source, each.call)));
  return (
    isInTryPart(call, 'handler') || guardsOf(call).some((test) => mayPrecede(acquire.call, test) && !testsReply(test))
  );
}

/** Whether a remover has the key of an acquire, and is in its function or in a closure there. */
function isNear(acquire: Operation, remover: Operation): boolean {
  const { host, key, via } = acquire;
  const isInside = via[0].tree === remover.via[0].tree && (host ? contains(host, remover.call) : !remover.host);
  return isInside && remover.keys.some((each) => (isNamedAsLock(acquire) ? similarKey : sameKey)(each, key));
}

/** What a function takes and gives back itself is that function's lock, and its callers only pass through. */
const releasesOwnLock = memoize((project: Project) =>
  memoize((remover: Operation) => candidatesFor(project, remover, takersIn).some((each) => isNear(each, remover))),
);

/** Across functions, only names or a `finally` can tell a lock from a claim that is withdrawn. */
function isFarRelease(project: Project, acquire: Operation, remover: Operation): boolean {
  const { host, call, via, inner } = remover;
  const name = nameOf(host);
  if (releasesOwnLock(project)(remover) || hasWord([name, inner && lastName(call)], FORCE_WORD)) return false;
  const isPair = isNamedAsLock(acquire) && hasWord([name], RELEASE_WORD);
  // With keys that are all parameters, the two are halves of one class or file.
  if (!remover.keys.some((key) => similarKey(key, acquire.key)))
    return isPair && closest(call, isClass) === closest(acquire.call, isClass);
  const calls = [call, ...(host ? callsOf(via[0].tree, host) : [])];
  if (isPair || calls.some((each) => isInTryPart(each, 'finalizer'))) return true;
  // Another file may clear the lock together with the thing that it guards.
  return via[0].tree === acquire.via[0].tree && hasLockWord(...keyNames(acquire), name);
}

function releases(project: Project, acquire: Operation, remover: Operation): boolean {
  // A script that takes a key and deletes it leaves no time between the two.
  if (acquire.inScript && acquire.inScript === remover.inScript) return false;
  if (acquire.call === remover.call)
    return !!acquire.inner && !!remover.inner && releases(project, acquire.inner, remover.inner);
  if (!isNear(acquire, remover)) return isFarRelease(project, acquire, remover);
  if (remover.host !== acquire.host) return true;
  const model = project.modelOf(acquire.call) as Model;
  return mayPrecede(acquire, remover) && (isNamedAsLock(acquire) || !isOnFailurePath(model, acquire, remover));
}

/** The lock that an operation takes, if it takes one. */
export function lockTakenBy(project: Project, acquire: Operation): Lock | undefined {
  if (!takesKey(acquire)) return undefined;
  const found = candidatesFor(project, acquire, removersIn).filter((each) => releases(project, acquire, each));
  found.sort((a, b) => +isNear(acquire, b) - +isNear(acquire, a));
  return isNamedAsLock(acquire) || found.length > 0 ? { acquire, releases: found } : undefined;
}

/** The locks that a file's calls take, those of its wrappers' calls too. */
export const locksOf: (model: Model) => Lock[] = memoize((model: Model) =>
  model.operations.flatMap((each) => lockTakenBy(model.project, each) ?? []),
);

/** Where the lock is taken that an operation gives back, in any file. The nearest comes first. */
export function acquiresOf(project: Project, release: Operation): Operation[] {
  if (!removesKey(release)) return [];
  const found = candidatesFor(project, release, takersIn).filter((each) => releases(project, each, release));
  const isOwn = (each: Operation): boolean => each.host === release.host;
  return [...found.filter(isOwn).reverse(), ...found.filter((each) => !isOwn(each))];
}

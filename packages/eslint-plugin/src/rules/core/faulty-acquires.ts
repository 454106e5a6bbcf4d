import {
  contains,
  equalityOn,
  guardsAlong,
  hasWord,
  isInTryPart,
  isLoop,
  isLua,
  isNamedAsLock,
  isTested,
  ancestors,
  lastName,
  lifeOf,
  LOCK_USE_WORD,
  lockHeldAt,
  LOCKOUT_WORD,
  lockTakenBy,
  mayPrecede,
  type Model,
  MUTEX_WORD,
  nameOf,
  nearbyOn,
  nearestTo,
  type Operation,
  readsOf,
  RELEASE_WORD,
  replyReads,
  type Key,
} from '@redislint/analysis';

interface Fault {
  messageId: 'noNx' | 'replyIgnored' | 'sharedToken';
  related: Operation[];
}

const isMutex = (key: Key, { host }: Operation): boolean =>
  hasWord([key.pattern, lastName(key.node)], MUTEX_WORD) && !hasWord([key.pattern, nameOf(host)], LOCKOUT_WORD);

/** A plain SET is meant to take a lock when its reply is tested, or when something else is there to release it. */
function withoutNx(model: Model, write: Operation, key: Key): Fault | undefined {
  const { host, call } = write;
  if (!isNamedAsLock(write) || hasWord([nameOf(host), lastName(call)], LOCK_USE_WORD)) return undefined;
  // After a read of the key it is a check and an act, or a holder's renewal.
  if (nearbyOn(model, write, key).some((each) => each !== write && mayPrecede(each, write))) return undefined;
  const { writes, deletes } = lifeOf(model.project, key);
  // Beside a lock that is taken with NX, it is a renewal or a note about that lock.
  const beside = nearestTo(write, model.siblingsOf(write));
  if ([...writes, ...beside].some(({ condition }) => condition === 'NX')) return undefined;
  const release = deletes.find(
    (each) =>
      hasWord([nameOf(each.host)], RELEASE_WORD) || (contains(host, each.call) && isInTryPart(each.call, 'finalizer')),
  );
  const isAsked = readsOf(call).length > 0 && replyReads(write).some((read) => isTested(read) || equalityOn(read));
  const isLock = isAsked ? !hasWord([key.pattern, nameOf(host)], LOCKOUT_WORD) : release && isMutex(key, write);
  return isLock && !lockHeldAt(model.project, call)
    ? { messageId: 'noNx', related: release ? [release] : [] }
    : undefined;
}

/** Whether the site drops the outcome, and no wrapper on the way waits for the lock or throws. */
function isUnasked({ call, via, batch }: Operation): boolean {
  const insists = via.slice(1).some(({ node, tree }) => {
    const fn = ancestors(node).findLast(({ type }) => type.includes('Function'));
    const retries = ancestors(node).some(isLoop) || tree.all('AwaitExpression', fn).length > 1;
    return retries || tree.all('ThrowStatement', fn).length > 0;
  });
  return !batch && !insists && readsOf(call).length === 0;
}

const comparesToken = (release: Operation): boolean =>
  release.condition === 'IF' ||
  guardsAlong(release).some(({ test }) => isLua(test.tree) && /=== ARGV/.test(test.source));

/** What keeps a write that is meant to take a lock from giving it one holder. */
export function faultyAcquire(model: Model, write: Operation): Fault | undefined {
  const { key, name, condition, library, optionFault, returnsOld, value } = write;
  if (!key || !/^(set|setnx|p?setex)$/.test(name) || optionFault || returnsOld) return undefined;
  if (!condition) return write.inScript ? undefined : withoutNx(model, write, key);
  if (condition !== 'NX' || library) return undefined;
  if (isMutex(key, write) && isUnasked(write)) {
    const later = nearbyOn(model, write, key).find((each) => mayPrecede(write.call, each.call));
    if (later?.traits.deletes) return { messageId: 'replyIgnored', related: [later] };
  }
  const release =
    value?.constant() === undefined ? undefined : lockTakenBy(model.project, write)?.releases.find(comparesToken);
  return release && { messageId: 'sharedToken', related: [release] };
}

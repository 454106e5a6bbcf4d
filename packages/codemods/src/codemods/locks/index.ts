import { contains, guardsOf, inputsOf, isFunction } from '@redislint/analysis';
import { type Command, locksOf, sameKey, similarKey } from '@redislint/eslint-plugin/internal';
import { type Change, decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { compareAtomically, comparisonOf } from './comparison.js';
import { lockInOneFunction } from './one-function.js';
import { readsValue } from './readers.js';
import { lockSnippet } from './release.js';
import { lockInTwoFunctions } from './two-functions.js';

function isPlainDelete({ traits, keys, key, args, isRaw }: Command): boolean {
  return traits.deletes && keys.length === 1 && !key?.isList && args.length === 1 && !isRaw;
}

/** Whether a GET checks who holds the lock. Comparing it with a constant tells no holder from another. */
function checksOwner(context: Context, read: Command, release: Command): boolean {
  const { model, tree } = context;
  const isStale = model.siblingsOf(read).some(({ traits, key, call }) => {
    const isBetween = read.call.range[0] < call.range[0] && call.range[0] < release.call.range[0];
    return isBetween && (traits.creates || traits.runsScript) && similarKey(key, read.key);
  });
  if (isStale) return false;
  const owner = comparisonOf(context, read, release)?.owner;
  if (owner) return model.values.constant(owner) === undefined;
  if (read.batch) return false;
  const decides = guardsOf(release.call).some((guard) => {
    return [guard, ...[...inputsOf(tree, guard)].map(({ declaration }) => declaration)].some(
      (node) => !isFunction(node) && contains(node, read.call),
    );
  });
  return decides && readsValue(model, read, read);
}

export function releaseOwnLock(context: Context): Change {
  const { model, command: release } = context;
  const refuse = (reason: string): never => decline(reason, lockSnippet(context, release));
  if (!isPlainDelete(release))
    refuse('the lock is not the only argument of a plain DEL, so release it in a call of its own');
  const read = context.related.find(({ name }) => name === 'get');
  if (read?.batch && !checksOwner(context, read, release))
    refuse("the lock's owner is read in a batch, so each reply has to be paired with its key");
  if (read && checksOwner(context, read, release)) return compareAtomically(context, read, release);

  const locks = locksOf(model).filter(({ releases }) => releases.includes(release));
  const isOwn = ({ host }: Command, each: Command): boolean => (host ? contains(host, each.call) : !each.host);
  const near = locks.filter(({ acquire }) => isOwn(acquire, release));
  const own = near.find(({ acquire }) => sameKey(acquire.key, release.key)) ?? near[0];
  if (!own)
    return lockInTwoFunctions(
      context,
      locks.map(({ acquire }) => acquire),
      release,
    );

  const { acquire } = own;
  const retries = locksOf(model)
    .map((lock) => lock.acquire)
    .filter((each) => each !== acquire && isOwn(acquire, each) && sameKey(each.key, acquire.key));
  return lockInOneFunction(
    context,
    [acquire, ...retries],
    own.releases.filter((each) => isOwn(acquire, each)),
  );
}

import {
  acquiresOf,
  between,
  contains,
  guardsOf,
  inputsOf,
  isFunction,
  lockTakenBy,
  type Operation,
  sameKey,
  similarKey,
  takesKey,
} from '@redislint/analysis';
import { type Change, decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { commandAt, direct, isWrittenIn } from '../commands.js';
import { compareAtomically, comparisonOf } from './comparison.js';
import { lockInOneFunction } from './one-function.js';
import { readsValue } from './readers.js';
import { lockSnippet } from './release.js';
import { lockInTwoFunctions } from './two-functions.js';

function isPlainDelete(release: Operation): boolean {
  const { keys, key, call, isRaw } = release;
  return (
    keys.length === 1 && !key?.isList && call.arguments.length === 1 && !isRaw && isWrittenIn(release, key?.expression)
  );
}

/** Whether a GET checks who holds the lock. Comparing it with a constant tells no holder from another. */
function checksOwner(context: Context, read: Operation, release: Operation): boolean {
  const { model, tree } = context;
  const isStale = between(read, release)
    .flatMap((node) => (node.type === 'CallExpression' ? model.operationsAt(node) : []))
    .some(({ traits, key }) => (traits.creates || traits.runsScript) && similarKey(key, read.key));
  if (isStale) return false;
  const owner = comparisonOf(context, read, release)?.owner;
  if (owner) return model.at(owner).constant() === undefined;
  if (read.batch) return false;
  const decides = guardsOf(release.call).some((guard) => {
    return [guard, ...[...inputsOf(tree, guard)].map(({ declaration }) => declaration)].some(
      (node) => !isFunction(node) && contains(node, read.call),
    );
  });
  return decides && readsValue(model.project, read, read);
}

export function releaseOwnLock(context: Context): Change {
  const { model, finding } = context;
  if (!/^(unchecked|checkedApart)$/.test(finding.messageId))
    decline('what a caller does without the lock, and what tells its holders apart, is your choice');
  const release = direct(context.operation);
  const refuse = (reason: string): never => decline(reason, lockSnippet(context, release));
  if (!isPlainDelete(release))
    refuse('the lock is not the only argument of a plain DEL, so release it in a call of its own');
  const reads = finding.messageId === 'checkedApart' ? context.causes.filter(({ name }) => name === 'get') : [];
  const [read] = reads.slice(-1).map(direct);
  if (read?.batch && !checksOwner(context, read, release))
    refuse("the lock's owner is read in a batch, so each reply has to be paired with its key");
  if (read && checksOwner(context, read, release)) return compareAtomically(context, read, release);

  const isIn = ({ host, via }: Operation, each: Operation): boolean =>
    via[0].tree === each.via[0].tree && (host ? contains(host, each.call) : !each.host);
  const acquires = acquiresOf(model.project, release);
  const near = acquires.filter((each) => isIn(each, release));
  const own = near.find(({ key }) => sameKey(key, release.key)) ?? near[0];
  if (!own) return lockInTwoFunctions(context, acquires, release);

  const attempts = model
    .operationsIn(own.host ?? model.tree.program)
    .filter((each) => takesKey(each) && isIn(own, each) && sameKey(each.key, own.key));
  const [acquire = own, ...retries] = attempts;
  if (!attempts.every((each) => commandAt(model, each.call) === each))
    refuse('a helper takes the lock, so it has to hand the token to its caller');
  const releases = lockTakenBy(model.project, own)?.releases ?? [];
  const others = releases.filter((each) => each !== release && isIn(own, each) && commandAt(model, each.call) === each);
  return lockInOneFunction(context, [acquire, ...retries], [release, ...others]);
}

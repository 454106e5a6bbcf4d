import {
  ancestors,
  callTaking,
  contains,
  enclosingFunction,
  guardsOf,
  isInTryPart,
  isLoop,
  lastName,
  type Lock,
  mayPrecede,
  type Model,
  type Node,
  type Operation,
  receiverOf,
  rejectionOf,
  runsWhenFound,
  sameKey,
  stretchAfter,
  takesKey,
  unwrap,
  WAITS,
  withSources,
} from '@redislint/analysis';
import { onSameKey } from './race.js';

const neverRejects = (promise: Node): boolean =>
  [WAITS, /^(catch|allSettled)$/].some((names) => names.test(lastName(promise) ?? ''));

/** Whether a condition asks about the lock itself: was it taken, is it still ours. It may do so through a flag. */
export function isAboutLock({ project, tree }: Model, { acquire }: Lock, test: Node): boolean {
  const asks = (node: Node): boolean =>
    withSources(tree, node).some((source) => contains(source, acquire.call)) ||
    project.originsOf(node).some(({ operation }) => sameKey(operation?.key, acquire.key));
  const flags = withSources(tree, test).filter((source) => source.type === 'Literal' && source.value === true);
  return asks(test) || flags.some((flag) => mayPrecede(acquire.call, flag) && guardsOf(flag).slice(0, 1).every(asks));
}

function releasesIn({ tree }: Model, lock: Lock, part: Node | null | undefined): boolean {
  if (!part) return false;
  return (
    lock.releases.some(({ call, via }) => via[0].tree === tree && contains(part, call)) ||
    tree.all('CallExpression', part).some((call) => /release|unlock|cleanup/i.test(lastName(call) ?? ''))
  );
}

/** Whether the lock is given back after a `return`, or an exception, at a step. */
export function isCovered(model: Model, lock: Lock, step: Node, release: Operation): boolean {
  const { tree } = model;
  return ancestors(step, enclosingFunction(step)).some((node) => {
    if (node.type !== 'TryStatement' || contains(node.finalizer, step)) return false;
    if (releasesIn(model, lock, node.finalizer)) return true;
    if (!node.handler || !contains(node.block, step) || step.type === 'ReturnStatement') return false;
    const leaves = [...tree.all('ThrowStatement', node.handler), ...tree.all('ReturnStatement', node.handler)];
    return releasesIn(model, lock, node.handler) || (leaves.length === 0 && !contains(node.block, release.call));
  });
}

/** Whether the project's function behind a call catches all that it waits for. */
function catchesAll(model: Model, call: Node): boolean {
  const callees = call.type === 'CallExpression' ? model.project.calleesOf(model.at(call)) : [];
  const awaits = callees.flatMap(({ tree, node }) => tree.all('AwaitExpression', node));
  const throws = callees.some(({ tree, node }) => tree.all('ThrowStatement', node).length > 0);
  return (
    awaits.length > 0 && !throws && awaits.every(({ argument }) => /ignored|handled/.test(rejectionOf(argument).kind))
  );
}

export function canThrow(model: Model, { acquire }: Lock, step: Node): boolean {
  if (step.type === 'CallExpression') return model.tree.scopes.bindingOf(step.callee)?.kind === 'parameter';
  if (step.type !== 'AwaitExpression') return step.type === 'ThrowStatement';
  const promise = unwrap(step.argument);
  if (promise.type === 'NewExpression') return !model.tree.textOf(promise).includes('setTimeout');
  const isOnLock =
    contains(promise, acquire.call) || model.operationsAt(promise).some(({ key }) => sameKey(key, acquire.key));
  return !neverRejects(promise) && !isOnLock && !catchesAll(model, promise);
}

/** The first step that runs with the lock held, on a path with no error, and after which it stays taken. */
export function leakingStep(
  model: Model,
  lock: Lock,
  release: Operation,
  leaves: (step: Node) => boolean,
): Node | undefined {
  const { acquire } = lock;
  const fn = enclosingFunction(release.call);
  if (fn !== enclosingFunction(acquire.call)) return undefined;
  const own = lock.releases.map(({ call }) => call).filter((call) => enclosingFunction(call) === fn);
  // What follows another attempt to take the key is that attempt's to answer for.
  const again = onSameKey(model, acquire).filter((each) => takesKey(each) && each.call !== acquire.call);
  const stops = [...own, ...again.map(({ call }) => call)];
  const { nodes } = stretchAfter(acquire.call, stops, ({ isThrow, loop }) => !isThrow && !contains(loop, acquire.call));
  return nodes
    .filter((step) => leaves(step) && !own.some((call) => contains(step, call) || mayPrecede(call, step)))
    .sort((a, b) => a.range[0] - b.range[0])
    .find((step) => {
      const apart = ancestors(step, fn).filter((node) => !contains(node, release.call));
      const isWaiting = apart.some((node) => isLoop(node) && contains(node, acquire.call));
      const isRefused = guardsOf(step).some(
        (test) => apart.includes(test.parent as Node) && isAboutLock(model, lock, test),
      );
      const isHeld = !isWaiting && !isRefused && runsWhenFound(model.project, step, acquire) !== false;
      return isHeld && !isCovered(model, lock, step, release);
    });
}

/** The work before `.then(() => release)`, when nothing on the chain handles its rejection. */
export function rejectingPromise(model: Model, lock: Lock, release: Operation): Node | undefined {
  const fn = enclosingFunction(release.call);
  const then = fn && callTaking(fn);
  const work = then && lastName(then) === 'then' && then.arguments.length === 1 ? receiverOf(then) : undefined;
  if (!work || model.operationsAt(work).length > 0 || neverRejects(work)) return undefined;
  return lock.releases.some(({ call }) => isInTryPart(call, 'handler') || isInTryPart(call, 'finalizer'))
    ? undefined
    : work;
}

import {
  ancestors,
  callTaking,
  contains,
  enclosingFunction,
  guardsOf,
  isInTryPart,
  isLoop,
  lastName,
  mayPrecede,
  type Node,
  receiverOf,
  unwrap,
} from '@redislint/analysis';
import { sameKey } from '../../model/keys.js';
import { type Lock, locksOf } from '../../model/locks.js';
import type { Model } from '../../model/model.js';
import { originsOf } from '../../model/origins.js';
import { runsWhenFound } from '../../model/presence.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';
import { wrapInFinally } from './finally-fix.js';

const NEVER_REJECTS = /^(catch|allSettled|sleep|delay|wait|setTimeout|setImmediate)$/;

/** Whether a condition asks about the lock itself: was it taken, is it still ours. */
function isAboutLock(model: Model, { acquire }: Lock, test: Node): boolean {
  return originsOf(model, test).some(({ command }) => sameKey(command?.key, acquire.key));
}

function releasesIn({ tree }: Model, lock: Lock, part: Node | null | undefined): boolean {
  if (!part) return false;
  return (
    lock.releases.some(({ call }) => contains(part, call)) ||
    tree.all('CallExpression', part).some((call) => /release|unlock|cleanup/i.test(lastName(call) ?? ''))
  );
}

/** Whether the lock is given back after an exception at this node. */
function isCovered(model: Model, lock: Lock, risk: Node, release: Command): boolean {
  const { tree } = model;
  return ancestors(risk, enclosingFunction(risk)).some((node) => {
    if (node.type !== 'TryStatement' || contains(node.finalizer, risk)) return false;
    if (releasesIn(model, lock, node.finalizer)) return true;
    if (!node.handler || !contains(node.block, risk)) return false;
    const leaves = [...tree.all('ThrowStatement', node.handler), ...tree.all('ReturnStatement', node.handler)];
    return releasesIn(model, lock, node.handler) || (leaves.length === 0 && !contains(node.block, release.call));
  });
}

function canThrow(model: Model, { acquire }: Lock, node: Node): boolean {
  if (node.type === 'CallExpression') return model.tree.scopes.bindingOf(node.callee)?.kind === 'parameter';
  if (node.type !== 'AwaitExpression') return true;
  const promise = unwrap(node.argument);
  if (promise.type === 'NewExpression') return !model.tree.textOf(promise).includes('setTimeout');
  return !NEVER_REJECTS.test(lastName(promise) ?? '') && !sameKey(model.commandAt(promise)?.key, acquire.key);
}

/** The first `await`, `throw` or callback under the lock whose exception leaves it taken. */
function skippingStep(model: Model, lock: Lock, release: Command): Node | undefined {
  const { tree } = model;
  const { acquire } = lock;
  const fn = enclosingFunction(release.call);
  const steps = (['AwaitExpression', 'ThrowStatement', 'CallExpression'] as const).flatMap((type): Node[] => {
    return tree.between(type, acquire.call.range[1], release.call.range[0]);
  });
  return steps.find((step) => {
    if (enclosingFunction(step) !== fn || !canThrow(model, lock, step)) return false;
    const apart = ancestors(step, fn).filter((node) => !contains(node, release.call));
    const isWaitingForLock =
      apart.some((node) => isLoop(node) && contains(node, acquire.call)) ||
      guardsOf(step).some((test) => {
        const isOwnBranch = apart.includes(test.parent as Node) && isAboutLock(model, lock, test);
        return isOwnBranch && runsWhenFound(model, test, step, acquire) !== true;
      });
    const isReleased = lock.releases.some(({ call }) => mayPrecede(call, step));
    return !isWaitingForLock && !isReleased && !isCovered(model, lock, step, release);
  });
}

/** The work before `.then(() => release)`, when nothing on the chain handles its rejection. */
function rejectingPromise(model: Model, lock: Lock, release: Command): Node | undefined {
  const fn = enclosingFunction(release.call);
  const then = fn && callTaking(fn);
  const work = then && lastName(then) === 'then' && then.arguments.length === 1 ? receiverOf(then) : undefined;
  if (!work || model.commandAt(work) || NEVER_REJECTS.test(lastName(work) ?? '')) return undefined;
  return lock.releases.some(({ call }) => isInTryPart(call, 'handler') || isInTryPart(call, 'finalizer'))
    ? undefined
    : work;
}

export default defineRule({
  name: 'lock-release-in-finally',
  description: 'Require a lock to be released when the work under it throws',
  severity: 'warn',
  preset: 'recommended',
  fixes: ['unsafe'],
  messages: {
    skipped:
      'An exception on line {{line}} skips this release, and everyone else waits until the lock expires. Release it in a `finally` that covers all the work.',
  },
  /** Related: the step that can throw. */
  *check(model) {
    for (const lock of locksOf(model)) {
      const { acquire } = lock;
      // A lock that is given back only in some outcomes is meant to stay in the others.
      const release = lock.releases.findLast(({ call, host }) => {
        if (host !== acquire.host || isInTryPart(call, 'handler')) return false;
        return guardsOf(call).every((test) => {
          return !contains(test.parent, call) || contains(test.parent, acquire.call) || isAboutLock(model, lock, test);
        });
      });
      const step = release && (skippingStep(model, lock, release) ?? rejectingPromise(model, lock, release));
      if (!step) continue;
      yield {
        subject: release,
        messageId: 'skipped',
        data: { line: model.tree.lines.at(step.range[0]).line },
        related: [step],
        fix: wrapInFinally(model, lock, release, step),
      };
    }
  },
});

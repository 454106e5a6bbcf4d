import {
  alwaysExits,
  ancestors,
  contains,
  enclosingFunction,
  type FunctionNode,
  guardsOf,
  isInTryPart,
  isLoop,
  mayPrecede,
  type Node,
  type Operation,
  sourcesOf,
  unwrap,
} from '@redislint/analysis';
import { Context } from '../../engine/context.js';
import type { Risk } from '../change.js';

/** What is taken to be true or false of some expressions. */
type Assumption = (node: Node) => boolean | undefined;

const not = (value: boolean | undefined): boolean | undefined => (value === undefined ? value : !value);

function truthOf(context: Context, test: Node, assume: Assumption, seen: Node[] = []): boolean | undefined {
  const { tree } = context;
  const node = unwrap(test);
  const assumed = assume(node);
  if (assumed !== undefined || seen.includes(node)) return assumed;
  const of = (part: Node): boolean | undefined => truthOf(context, part, assume, [...seen, node]);
  switch (node.type) {
    case 'AwaitExpression':
      return of(node.argument);
    case 'AssignmentExpression':
      return of(node.right);
    case 'UnaryExpression':
      return node.operator === '!' ? not(of(node.argument)) : undefined;
    case 'CallExpression':
      return tree.textOf(node.callee) === 'Boolean' && node.arguments[0] ? of(node.arguments[0]) : undefined;
    case 'LogicalExpression': {
      const [left, right, decisive] = [of(node.left), of(node.right), node.operator !== '&&'];
      return left === decisive || right === decisive ? decisive : left === right ? left : undefined;
    }
    case 'BinaryExpression': {
      const [literal, other] = node.left.type === 'Literal' ? [node.left, node.right] : [node.right, node.left];
      if (literal.type !== 'Literal' || !/^[=!]==?$/.test(node.operator)) return undefined;
      return !!literal.value === node.operator.startsWith('=') ? of(other) : not(of(other));
    }
    default: {
      const binding = tree.scopes.bindingOf(node);
      const sources = binding ? sourcesOf(tree, binding) : [];
      // A flag such as `held = true` has the value that it is given where the assumption leads, or else the other.
      const values = sources.map((source) => {
        if (source.type !== 'Literal') return of(source);
        const branch =
          source.parent.type === 'AssignmentExpression' &&
          !!source.value &&
          branchTo(context, source, assume, [...seen, node]);
        return branch ? branch === 'open' : undefined;
      });
      // Any other value that may be true, such as `force`, can get past the test.
      const isOpen = (source: Node, index: number): boolean =>
        values[index] === undefined &&
        !(source.type === 'Literal' ? !source.value : tree.textOf(source) === 'undefined');
      if (values.includes(true)) return true;
      return binding?.kind === 'parameter' || sources.some(isOpen)
        ? undefined
        : values.find((value) => value === false);
    }
  }
}

/** The value that a guard must have for a node to run. */
function neededOf(guard: Node, node: Node): boolean {
  const { parent } = guard;
  if (parent?.type === 'LogicalExpression') return parent.operator === '&&';
  if (parent?.type !== 'IfStatement' && parent?.type !== 'ConditionalExpression') return true;
  return contains(parent, node) ? contains(parent.consequent, node) : !alwaysExits(parent.consequent);
}

/** Whether an assumption keeps a node from running. It is `open` when it decides a guard and closes none. */
export function branchTo(
  context: Context,
  node: Node,
  assume: Assumption,
  seen: Node[] = [],
): 'closed' | 'open' | undefined {
  const passes = guardsOf(node, context.tree.program).flatMap((guard) => {
    const value = truthOf(context, guard, assume, seen);
    return value === undefined ? [] : [value === neededOf(guard, node)];
  });
  if (passes.length === 0) return undefined;
  return passes.every(Boolean) ? 'open' : 'closed';
}

/** That some attempts took the lock, or that they did not. */
function outcome(acquires: Operation[], isTaken: boolean): Assumption {
  return (node) => (acquires.some(({ call }) => call === node) ? isTaken : undefined);
}

/** Whether a function gives a truthy result just when its SET took the lock. */
export function tellsIfTaken(context: Context, acquire: Operation, fn: FunctionNode): boolean {
  const results = context.tree.returnedBy(fn);
  const tells = (result: Node, isTaken: boolean): boolean => {
    const assume = outcome([acquire], isTaken);
    const truth = result.type === 'Literal' ? !!result.value : truthOf(context, result, assume);
    return truth === isTaken || branchTo(context, result, assume) === 'closed';
  };
  return results.length > 0 && results.every((each) => tells(each, true) && tells(each, false));
}

/** Whether an assumption makes the function leave before it comes to a DEL, unless that is in a `finally`. */
function leavesBefore(context: Context, release: Operation, assume: Assumption): boolean {
  const { tree } = context;
  return tree.all('IfStatement', release.host).some((each) => {
    const value =
      !contains(each, release.call) && mayPrecede(each.test, release.call)
        ? truthOf(context, each.test, assume)
        : undefined;
    const branch = value === undefined ? undefined : value ? each.consequent : each.alternate;
    return (
      !!branch &&
      enclosingFunction(each) === enclosingFunction(release.call) &&
      alwaysExits(branch) &&
      tree.all('BreakStatement', branch).length === 0
    );
  });
}

/**
 * What changes where a DEL also follows a failed attempt. Code that gives up does not mean to delete the lock on its way
 * out, but that may be all that ever clears a lock without a TTL.
 */
export function busyRisk(context: Context, acquires: Operation[], release: Operation): Risk {
  const busy = outcome(acquires, false);
  const retriesForever = (node: Node): boolean =>
    isLoop(node) &&
    !contains(node, release.call) &&
    'test' in node &&
    (!node.test || context.tree.textOf(node.test) === 'true' || truthOf(context, node.test, busy) === true);
  const isSpared =
    branchTo(context, release.call, busy) === 'closed' ||
    acquires.some(({ call }) => ancestors(call, release.host).some(retriesForever)) ||
    (leavesBefore(context, release, busy) &&
      (!isInTryPart(release.call, 'finalizer') || acquires.every(({ expiry }) => expiry.kind === 'set')));
  return !isSpared && "after a failed attempt the other holder's lock now stays, where it was deleted";
}

/** Why a DEL may be meant for a lock that this call of the function did not take. */
export function foreignRelease(context: Context, acquires: Operation[], release: Operation): string | undefined {
  const { tree } = context;
  const given = (isTaken: boolean): Assumption => outcome(acquires, isTaken);
  const [whenTaken, whenBusy] = [true, false].map((isTaken) => branchTo(context, release.call, given(isTaken)));
  const isLeftWhenTaken = leavesBefore(context, release, given(true));
  const isCleanup = isInTryPart(release.call, 'finalizer') || isInTryPart(release.call, 'handler');
  if (whenTaken === 'closed' || (isLeftWhenTaken && !isCleanup))
    return "it runs when the lock was not taken, so it is meant to break another holder's lock";
  if (whenBusy === 'closed') return undefined;
  const isForced = guardsOf(release.call).some((guard) => truthOf(context, guard, given(true)) !== undefined);
  if (isForced) return 'its condition also lets it run when the lock was not taken';

  const conditions = guardsOf(release.call).map((guard) => tree.textOf(guard));
  const isAlwaysTried = acquires.some(({ call }) => {
    return ancestors(call).every((node) => {
      if (contains(node, release.call)) return true;
      const test = node.type === 'LogicalExpression' ? node.left : 'consequent' in node ? node.test : undefined;
      return !test || contains(test, call) || conditions.includes(tree.textOf(test));
    });
  });
  return isAlwaysTried
    ? undefined
    : 'it can run without an attempt to take the lock, perhaps to free one from an earlier call';
}

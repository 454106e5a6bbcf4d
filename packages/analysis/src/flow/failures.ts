import { DEFERS_ITS_CALLBACK } from '../specs/words.js';
import {
  ancestors,
  callTaking,
  contains,
  enclosingFunction,
  type FunctionNode,
  lastName,
  methodCallOn,
  type Node,
  wrapped,
} from '../syntax/ast.js';
import { isWrite } from '../syntax/scopes.js';
import { treeOf } from '../syntax/tree.js';
import { functionAt, isLogCall, returnerOf } from './reads.js';

/** Where a promise's rejection ends, as far as one function and the callbacks in it show. */
export interface Failure {
  /**
   * - `floats`: nothing waits for it or catches it, so it is an unhandled rejection.
   * - `ignored`: a handler drops it, or only logs it, and gives at most a constant.
   * - `handled`: a handler does other work, and does not throw.
   * - `thrown`: it leaves `fn`, or the top level of the file. A handler that can throw lets it through.
   * - `unknown`: the promise is stored or handed on.
   */
  kind: 'floats' | 'ignored' | 'handled' | 'thrown' | 'unknown';
  /** The dropped promise or the callback whose promise is dropped, the handler, or the last `await` or `return`. */
  at: Node;
  fn?: FunctionNode;
  /** Whether the code around `at` waits for the outcome. Not so for `send().catch(log)` as a statement. */
  isAwaited: boolean;
  /** A handler on the way throws it, or another error in its place. */
  isRethrown?: boolean;
  /** The first such handler in the function that the promise is in. */
  rethrownBy?: Node;
  /** On the way it leaves a callback or a decorated method, whose caller may catch it. */
  mayBeCaught?: boolean;
}

const PASSES_REJECTION_ON = /^(then|catch|finally|map|flatMap)$/;
const JOINS_PROMISES = /^(all|race|any|resolve)$/;

function callsAndThrowsIn(handler: Node): { calls: Node[]; throws: boolean } {
  const tree = treeOf(handler);
  const logs = tree.all('CallExpression', handler).filter(isLogCall);
  const calls = tree.all('CallExpression', handler).filter((call) => !logs.some((log) => contains(log, call)));
  const throws = tree.all('ThrowStatement', handler).length > 0 || calls.some((call) => lastName(call) === 'reject');
  return { calls, throws };
}

/** What a `catch` clause, or the argument of `.catch`, makes of an error. Undefined when it can throw. */
export function caughtBy(given: Node, isAwaited: boolean): Failure | undefined {
  const at = given.type === 'CatchClause' ? given : functionAt(given);
  if (!at) {
    const isQuiet = /^(console\.|noop$)|log/i.test(treeOf(given).textOf(given));
    return { kind: isQuiet ? 'ignored' : 'handled', at: given, isAwaited };
  }
  const { calls, throws } = callsAndThrowsIn(at);
  return throws ? undefined : { kind: calls.length === 0 ? 'ignored' : 'handled', at, isAwaited };
}

const rethrown = (failure: Failure, rethrownBy: Node): Failure => ({ ...failure, isRethrown: true, rethrownBy });

/** An error that leaves a function goes on in the promise of the call that runs it, if that is in plain sight. */
function leaving(at: Node, seen: Set<Node>): Failure {
  const fn = enclosingFunction(at);
  const thrown: Failure = { kind: 'thrown', at, fn, isAwaited: true };
  const parent = fn && wrapped(fn).parent;
  if (fn && parent?.type === 'CallExpression' && parent.callee === wrapped(fn)) return follow(parent, seen);
  const taker = fn && callTaking(fn);
  if (!taker) return { ...thrown, mayBeCaught: !!parent && 'decorators' in parent && !!parent.decorators?.length };
  const name = lastName(taker) ?? '';
  if (PASSES_REJECTION_ON.test(name)) return follow(taker, seen);
  if (DEFERS_ITS_CALLBACK.test(name) || /^(forEach|nextTick|Promise)$/.test(name))
    return { kind: 'floats', at: fn, isAwaited: false };
  // A call that is waited for, such as `retry(() => …)`, fails with its callback. One that is not may be a route's.
  const outer = enclosingFunction(taker) && follow(taker, seen);
  return { ...(outer?.isAwaited && outer.kind !== 'unknown' ? outer : thrown), mayBeCaught: true };
}

function thrownAt(node: Node, seen: Set<Node>): Failure {
  for (const parent of ancestors(node, enclosingFunction(node))) {
    if (parent.type !== 'TryStatement' || !parent.handler || !contains(parent.block, node)) continue;
    return caughtBy(parent.handler, true) ?? rethrown(thrownAt(parent, seen), parent.handler);
  }
  return leaving(node, seen);
}

function inVariable(target: Node, seen: Set<Node>): Failure {
  const { scopes } = treeOf(target);
  const binding = scopes.bindingOf(target);
  const reads = binding ? scopes.referencesTo(binding).filter((each) => !isWrite(each) && !seen.has(each)) : [];
  const failures = reads.map((read) => follow(read, seen));
  const known = failures.find(({ kind }) => kind !== 'unknown' && kind !== 'floats');
  return known ?? { kind: 'unknown', at: target, isAwaited: false };
}

function follow(node: Node, seen: Set<Node>): Failure {
  const promise = wrapped(node);
  const { parent } = promise;
  seen.add(node);
  if (returnerOf(promise)) return leaving(promise, seen);
  switch (parent?.type) {
    case 'AwaitExpression':
      return thrownAt(parent, seen);
    case 'ExpressionStatement':
      return { kind: 'floats', at: promise, isAwaited: false };
    case 'UnaryExpression':
      return { kind: parent.operator === 'void' ? 'floats' : 'unknown', at: promise, isAwaited: false };
    case 'ConditionalExpression':
    case 'LogicalExpression':
    case 'ArrayExpression':
    case 'SpreadElement':
      return follow(parent, seen);
    case 'VariableDeclarator':
      return inVariable(parent.id, seen);
  }
  const { name, call } = methodCallOn(promise) ?? {};
  if (call && /^(then|catch|finally)$/.test(name ?? '')) {
    const handler = name === 'finally' ? undefined : call.arguments[name === 'then' ? 1 : 0];
    const next = follow(call, seen);
    return handler ? (caughtBy(handler, next.isAwaited) ?? rethrown(next, handler)) : next;
  }
  const taker = callTaking(promise);
  const joiner = (taker && lastName(taker)) ?? '';
  if (taker && JOINS_PROMISES.test(joiner)) return follow(taker, seen);
  if (taker && joiner === 'allSettled') return { kind: 'ignored', at: taker, isAwaited: follow(taker, seen).isAwaited };
  return { kind: 'unknown', at: promise, isAwaited: false };
}

/** What becomes of the rejection of an expression's promise. */
export function rejectionOf(promise: Node): Failure {
  return follow(promise, new Set());
}

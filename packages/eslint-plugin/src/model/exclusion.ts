import {
  ancestors,
  awaitOf,
  type Call,
  callsOf,
  contains,
  enclosingFunction,
  firstIndex,
  type FunctionNode,
  groupBy,
  hasWord,
  isFunction,
  lastName,
  memoize,
  type Node,
  receiverOf,
  usesOf,
} from '@redislint/analysis';
import { hasLockWord } from './locks.js';
import type { Model } from './model.js';
import type { Command } from './types.js';

const EXCLUDING_WORD = /^(redlock|redlocks|acquire|exclusive|exclusively|synchronized)$/;
const OTHER_USE_WORD = /^(release|unlock|is|has|key|name|extend)$/;
/** Methods of a Map or a client that is merely named after locks. */
const PLAIN_METHOD = /^(get|set|del|delete|exists|eval)$/;
const MAX_CALLERS = 20;

function takesLock(model: Model, call: Call): boolean {
  const command = model.commandAt(call);
  if (command) {
    const isNx = /^set(nx)?$/.test(command.name) && command.condition === 'NX';
    return (isNx && usesOf(model.tree, call).length > 0) || (!!command.script && hasLockWord(command.key?.pattern));
  }
  const [method = '', receiver] = [lastName(call), receiverOf(call)];
  const names = [method, receiver && lastName(receiver)];
  if (!hasLockWord(...names) && !hasWord(names, EXCLUDING_WORD)) return false;
  if (PLAIN_METHOD.test(method) || hasWord([method], OTHER_USE_WORD)) return false;
  return !!awaitOf(call) || call.arguments.some(isFunction) || /^(with|using|run)/.test(method);
}

const lockCallsOf = memoize((model: Model) =>
  groupBy(
    model.tree.all('CallExpression').filter((call) => takesLock(model, call)),
    enclosingFunction,
  ),
);

function takenIn(model: Model, fn: FunctionNode | undefined, node: Node): Node | undefined {
  const calls = lockCallsOf(model).get(fn) ?? [];
  const last = calls[firstIndex(calls, ({ range }) => range[0] >= node.range[0]) - 1];
  // At the top level, a lock that was taken earlier says nothing of the functions below it.
  if (last && (fn || contains(last, node))) return last;
  const decorators = fn && 'decorators' in fn.parent ? (fn.parent.decorators ?? []) : [];
  return decorators.find(({ expression }) => /lock|mutex/i.test(lastName(expression) ?? ''));
}

const heldByCallers = memoize<Model, Map<Node, Node | undefined>>(() => new Map());

/**
 * Where the lock is taken that is held while a node runs: a SET with NX, a call such as `redlock.acquire()` or
 * `withLock(fn)`, or a decorator. A helper holds it when all its callers in this file do.
 */
export function lockHeldAt(model: Model, node: Node, depth = 0): Node | undefined {
  const functions = ancestors(node).filter(isFunction);
  const lock = [...functions, undefined].map((fn) => takenIn(model, fn, node)).find(Boolean);
  const [fn] = functions;
  if (lock || !fn || depth > MAX_CALLERS || lockCallsOf(model).size === 0) return lock;
  const known = heldByCallers(model);
  if (!known.has(fn)) {
    known.set(fn, undefined);
    const locks = callsOf(model.tree, fn).map((call) => lockHeldAt(model, call, depth + 1));
    known.set(fn, locks.every(Boolean) ? locks[0] : undefined);
  }
  return known.get(fn);
}

const watchesOf = memoize((model: Model) =>
  groupBy(
    model.commands.filter(({ name }) => name === 'watch'),
    ({ host }) => host,
  ),
);

/** Whether a WATCH comes before a command, in its function or one around it. */
export function isWatched(model: Model, { call, host }: Command): boolean {
  return [host, ...ancestors(call).filter(isFunction)].some((fn) => {
    return watchesOf(model)
      .get(fn)
      ?.some((watch) => watch.node.range[0] < call.range[1]);
  });
}

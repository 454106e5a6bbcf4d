import {
  callsOf,
  callTaking,
  type FunctionNode,
  hostOf,
  lastName,
  memoize,
  type Node,
  type Tree,
  triggerOf,
} from '@redislint/analysis';

const CALLS_BACK_LATER = /^(on|addListener|addEventListener|setInterval)$/;

const knownIn = memoize<Tree, Map<FunctionNode, Set<FunctionNode>>>(() => new Map());

function entriesOf(tree: Tree, fn: FunctionNode | undefined): Set<FunctionNode> {
  const known = fn && knownIn(tree).get(fn);
  if (!fn || known) return known ?? new Set();
  const entries = new Set<FunctionNode>();
  knownIn(tree).set(fn, entries);
  const taker = callTaking(fn);
  const isCalledBack = !!triggerOf(tree, fn) || CALLS_BACK_LATER.test((taker && lastName(taker)) ?? '');
  const callers = isCalledBack ? [] : taker ? [taker] : callsOf(tree, fn);
  const others = callers.filter((call) => hostOf(call) !== fn);
  if (others.length === 0) entries.add(fn);
  for (const call of others) for (const entry of entriesOf(tree, hostOf(call))) entries.add(entry);
  return entries;
}

/**
 * The functions that lead to a node and that the file does not call itself: handlers, listeners and what other files
 * call. Two of them can run at the same time. It is empty for code that runs only when the module loads.
 */
export function entryPointsOf(tree: Tree, node: Node): ReadonlySet<FunctionNode> {
  return entriesOf(tree, hostOf(node));
}

import {
  callsOf,
  callTaking,
  CHAINING_METHODS,
  enclosingFunction,
  type FunctionNode,
  guardsOf,
  isFunction,
  isKept,
  lastName,
  methodCallOn,
  type Node,
  rootOf,
  type Tree,
  type Trigger,
  triggerOf,
  usesOf,
} from '@redislint/analysis';

export interface Handler {
  fn: FunctionNode;
  trigger: Trigger;
}

/** Whether a node runs under a test of lasting state that its function then changes, as in `if (!started)`. */
export function runsOnce(tree: Tree, node: Node): boolean {
  const fn = enclosingFunction(node);
  const guards = fn ? guardsOf(node, fn).map((guard) => tree.textOf(guard).split(/[^\w$.#]+/)) : [];
  if (guards.length === 0) return false;
  const assigned = tree.all('AssignmentExpression', fn).map(({ left }) => left);
  const added = tree.all('CallExpression', fn).flatMap(({ callee }) => {
    return callee.type === 'MemberExpression' && /^(add|set)$/.test(lastName(callee) ?? '') ? [callee.object] : [];
  });
  const isTested = (name: string): boolean => guards.flat().some((each) => each === name || each === `${name}.has`);
  return [...assigned, ...added].some((target) => {
    return !tree.scopes.isLocalTo(tree.scopes.bindingOf(rootOf(target)), node) && isTested(tree.textOf(target));
  });
}

/** Whether a function hands a value, or something built around it, to its caller. */
export function isReturned(tree: Tree, value: Node): boolean {
  const carriers = new Set([value]);
  for (const carrier of carriers) {
    for (const use of usesOf(tree, carrier)) {
      const { parent } = use;
      const chained = methodCallOn(use);
      if (parent?.type === 'ReturnStatement' || isFunction(parent)) return true;
      if (chained && CHAINING_METHODS.test(chained.name)) carriers.add(chained.call);
      else if (parent?.type === 'Property') carriers.add(parent.parent);
      else if (parent && /^(New|Conditional|Logical|Array)Expression$/.test(parent.type)) carriers.add(parent);
    }
  }
  return false;
}

/**
 * The handlers in this file that run a node each time, themselves or through helpers. A path ends where the node's
 * value is kept or a flag lets it run only once.
 */
export function handlersOf(tree: Tree, node: Node, seen = new Set<FunctionNode>()): Handler[] {
  const fn = enclosingFunction(node);
  if (!fn || seen.has(fn) || isKept(tree, node) || runsOnce(tree, node)) return [];
  seen.add(fn);
  const trigger = triggerOf(tree, fn);
  // What a handler returns is a response, so this is a factory that a wrapper of handlers was given.
  const makesClient =
    fn.params.length === 0 && node.type === 'NewExpression' && !!callTaking(fn) && isReturned(tree, node);
  if (trigger && !makesClient) return [{ fn, trigger }];
  const taker = callTaking(fn);
  // A callback that only returns a value is a factory, and whoever takes it decides how often it runs.
  const takerName = (taker && lastName(taker)) ?? '';
  const isFactory =
    /singleton|once|lazy|memo|remember/i.test(takerName) || (isReturned(tree, node) && !/^(then|map)$/.test(takerName));
  const holder = fn.parent.type === 'Property' ? fn.parent.parent : undefined;
  const sites = [...callsOf(tree, fn), ...(isFactory ? [] : [taker ?? holder])].filter((site) => !!site);
  return sites.flatMap((site) => handlersOf(tree, site, seen));
}

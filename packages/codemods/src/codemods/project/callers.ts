import {
  ancestors,
  callTaking,
  callThrough,
  enclosingFunction,
  lastName,
  memoize,
  Model,
  moduleOf,
  type Node,
  possibleReferencesTo,
  propertyName,
  rootOf,
  ROUTING_METHOD,
  SERVER_PACKAGE,
  Tree,
  treeOf,
  wrapped,
} from '@redislint/analysis';

function isFromServerPackage(tree: Tree, node: Node): boolean {
  return SERVER_PACKAGE.test(moduleOf(tree, rootOf(node)) ?? '');
}

const importsServer = memoize((tree: Tree) =>
  tree.all('Literal').some(({ value }) => SERVER_PACKAGE.test(String(value))),
);

/** Whether a function is handed to an HTTP router here, which calls it for each request and has nothing to do after. */
function isRoute(node: Node): boolean {
  const [tree, { parent }] = [treeOf(node), wrapped(node)];
  const decorators = (parent?.type === 'MethodDefinition' && parent.decorators) || [];
  const calls = decorators.flatMap(({ expression }) => (expression.type === 'CallExpression' ? expression : []));
  if (calls.some((each) => ROUTING_METHOD.test(lastName(each) ?? '') && isFromServerPackage(tree, each.callee)))
    return true;
  const call = callTaking(parent?.type === 'Property' ? parent.parent : node);
  if (!call) return false;
  if (lastName(call) === 'createServer') return isFromServerPackage(tree, call.callee);
  const hasPath = /^['"`][/*]|^\{[^]*\b(url|path):\s*['"`]\//.test(tree.textOf(call.arguments[0] ?? call));
  const hasRouter = importsServer(tree);
  return hasPath && hasRouter && ROUTING_METHOD.test(lastName(call) ?? '');
}

/** How a way to a node starts: at a `route`, at the `top` of a file, at a function that nothing calls, or elsewhere. */
type Start = 'route' | 'top' | 'uncalled' | 'other';

/** Past this many callers, a function is taken to be called from anywhere. */
const MAX_CALLERS = 100;

/**
 * Walks up all that may call the function around a node. A call that fails `isFollowed` starts a way as `other`. Unlike
 * `entryPointsOf`, it takes no name for a sign of a route and passes over no use.
 */
function* startsOf({ project }: Model, start: Node, isFollowed: (call: Node) => boolean): Generator<Start> {
  const [calls, seen] = [[start], new Set<Node>()];
  for (const call of calls) {
    const fn = enclosingFunction(call);
    if (!isFollowed(call) || !project.isFullyRead || calls.length > MAX_CALLERS) yield 'other';
    if (!fn) yield 'top';
    if (!fn || seen.has(fn)) continue;
    seen.add(fn);
    const references = possibleReferencesTo(project, fn);
    if (references.length === 0) yield 'uncalled';
    for (const reference of references) {
      const caller = callThrough(reference);
      if (isRoute(reference)) yield 'route';
      else if (caller) calls.push(caller);
      else yield 'other';
    }
  }
}

/** Whether nothing else is started between a call and its result. */
function isWaitedFor(call: Node): boolean {
  const { parent } = wrapped(call);
  if (parent?.type === 'MemberExpression') {
    return /^(then|catch|finally)$/.test(propertyName(parent) ?? '') && isWaitedFor(parent.parent);
  }
  if (parent?.type === 'ConditionalExpression' || parent?.type === 'LogicalExpression') return isWaitedFor(parent);
  if (parent?.type !== 'ReturnStatement') return /^(Await|ArrowFunction)Expression$/.test(parent?.type ?? '');
  return !ancestors(parent, enclosingFunction(parent)).some((each) => each.type === 'TryStatement' && each.finalizer);
}

/** Whether a call is awaited or returned, and so is every call in the project that leads to it. */
export function everyCallerWaits(model: Model, node: Node): boolean {
  for (const start of startsOf(model, node, isWaitedFor)) if (start === 'other') return false;
  return true;
}

/** Whether HTTP routes run a node, and nothing else in the project does. */
export function onlyRoutesRun(model: Model, node: Node): boolean {
  for (const start of startsOf(model, node, () => true)) if (start !== 'route') return false;
  return true;
}

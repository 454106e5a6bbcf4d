import { groupBy, memoize } from '../collections.js';
import { guardsOf } from '../flow/guards.js';
import { between } from '../flow/order.js';
import { inputsOf } from '../flow/uses.js';
import { usesOf } from '../flow/reads.js';
import { REMEMBERS, REQUEST_SCOPE, type Trigger } from '../specs/frameworks.js';
import { CHAINING_METHODS } from '../specs/libraries.js';
import {
  callTaking,
  type ClassNode,
  closest,
  contains,
  enclosingFunction,
  type FunctionNode,
  isClass,
  isFunction,
  lastName,
  methodCallOn,
  nameOf,
  type Node,
  receiverOf,
  rootOf,
} from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import { keeperOf, thisOwner } from '../values/stores.js';
import { isStartUpName } from './handlers.js';
import type { Project } from './project.js';

/** What runs some code for each request, job or probe. */
export interface Handler {
  trigger: Trigger;
  /** Undefined for a class that its container builds for each request. */
  fn?: FunctionNode;
  /** The node that was asked about, then each call or `new` that leads to it. */
  path: Node[];
}

/** The lasting variables, fields and collections that a function changes, each with the node that does it. */
const changesIn = memoize((fn: FunctionNode): { target: Node; change: Node }[] => {
  const tree = treeOf(fn);
  const assigned = tree.all('AssignmentExpression', fn).map((change) => ({ target: change.left, change }));
  const added = tree.all('CallExpression', fn).flatMap((change) => {
    const target = /^(add|set)$/.test(lastName(change) ?? '') && receiverOf(change);
    return target ? { target, change } : [];
  });
  return [...assigned, ...added].filter(
    ({ target }) => !tree.scopes.isLocalTo(tree.scopes.bindingOf(rootOf(target)), fn.body),
  );
});

/** The lasting state that is tested on the way to a node and that its function changes, as in `if (!started)`. */
function flagsOf(node: Node): { target: Node; change: Node; test: Node }[] {
  const [tree, fn] = [treeOf(node), enclosingFunction(node)];
  return (fn ? guardsOf(node, fn) : []).flatMap((test) => {
    const names = new Set(tree.textOf(test).split(/[^\w$.#]+/));
    const isTested = ({ target }: { target: Node }): boolean =>
      ['', '.has'].some((suffix) => names.has(tree.textOf(target) + suffix));
    return changesIn(fn as FunctionNode)
      .filter(isTested)
      .map((each) => ({ ...each, test }));
  });
}

/** Whether a flag lets a node run only once. */
export function runsOnce(node: Node): boolean {
  return flagsOf(node).length > 0;
}

/** The test that lets a value be made once, where callers that come before an `await` is over all pass it. */
function lateTestOf(node: Node): Node | undefined {
  const [tree, flags] = [treeOf(node), flagsOf(node)];
  const fn = enclosingFunction(node);
  const isLate = ({ test, change }: { test: Node; change: Node }): boolean =>
    tree
      .all('AwaitExpression', fn)
      .some(
        (wait) => enclosingFunction(wait) === fn && (contains(change, wait) || between(test, change).includes(wait)),
      );
  const keeps = ({ change }: { change: Node }): boolean =>
    change.type === 'AssignmentExpression' && contains(tree.definitionOf(change.right), node);
  return flags.every(isLate) ? flags.find(keeps)?.test : undefined;
}

/** Whether a function hands a value, or something built around it, to its caller. */
export function isReturned(value: Node): boolean {
  const carriers = new Set([value]);
  for (const carrier of carriers) {
    for (const use of usesOf(treeOf(value), carrier)) {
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

/** A callback that only gives a value is a factory, and whoever takes it decides how often it runs. */
function isInFactory(node: Node): boolean {
  const fn = enclosingFunction(node);
  const taker = fn && (callTaking(fn) ?? (fn.parent.type === 'Property' ? callTaking(fn.parent.parent) : undefined));
  if (!fn || !taker) return false;
  const name = lastName(taker) ?? '';
  if (REMEMBERS.test(name)) return true;
  return fn.params.length === 0 && node.type === 'NewExpression' && !/^(then|map)$/.test(name) && isReturned(node);
}

const constructionsByName = memoize((project: Project) =>
  groupBy(
    [...project.models.values()].flatMap(({ tree }) => tree.all('NewExpression')),
    lastName,
  ),
);

function constructionsOf(project: Project, owner: ClassNode): Node[] {
  const initializer = owner.body.body.find((each) => each.type === 'MethodDefinition' && each.kind === 'constructor');
  if (initializer && 'value' in initializer && isFunction(initializer.value))
    return project.callersOf(initializer.value);
  return (constructionsByName(project).get(nameOf(owner)) ?? []).filter(({ callee }) => {
    const made = project.at(callee).value();
    return made.kind === 'shape' && made.declarations?.includes(owner);
  });
}

/** What lets a node run, or its value be made, only once: for the process, or for each instance of a class. */
function limitOf(node: Node): 'process' | ClassNode | undefined {
  const field = closest(node, (each) => isFunction(each) || each.type === 'PropertyDefinition');
  if (field?.type === 'PropertyDefinition') return field.static ? 'process' : closest(node, isClass);
  const holders = [keeperOf(treeOf(node), node) ?? [], flagsOf(node).map(({ target }) => target)].flat();
  const owners = holders.map((holder) => {
    const self = rootOf(holder).type === 'ThisExpression' ? thisOwner(holder) : undefined;
    return self?.isInstance && isClass(self.owner) ? self.owner : 'process';
  });
  return owners.includes('process') || isInFactory(node) ? 'process' : owners[0];
}

/**
 * The handlers in any file that run a node each time, nearest first. A path ends where the node's value is kept or a flag
 * lets it run once, and at a node that `isEnd` accepts. What an instance keeps is made anew with each instance.
 */
export function* handlersOf(project: Project, start: Node, isEnd?: (node: Node) => boolean): Generator<Handler> {
  const [paths, classes] = [[[start]], new Set<ClassNode>()];
  for (const before of paths) {
    const first = before.at(-1) ?? start;
    const owners: ClassNode[] = [];
    const ends = (node: Node): boolean => {
      const limit = isEnd?.(node) ? 'process' : limitOf(node);
      if (typeof limit === 'object' && classes.size < classes.add(limit).size) owners.push(limit);
      return !!limit;
    };
    for (const { trigger, fn, path } of project.entryPointsOf(first, ends)) {
      if (trigger === 'load' || trigger === 'unknown') continue;
      yield { trigger, fn, path: [...before, ...path.slice(1)] };
      // One handler shows that a `new` recurs, and the other `new`s are still to come.
      if (before.length > 1) break;
    }
    for (const owner of owners) {
      if (owner.decorators?.some((each) => REQUEST_SCOPE.test(treeOf(owner).textOf(each))))
        yield { trigger: 'request', path: before };
      paths.push(...constructionsOf(project, owner).map((made) => [...before, made]));
    }
  }
}

/** The nearest handler of requests or health checks that runs a node each time, of those that `accepts` allows. */
export function requestReaching(
  project: Project,
  node: Node,
  accepts?: (handler: Handler) => boolean,
): Handler | undefined {
  for (const handler of handlersOf(project, node)) {
    if (handler.trigger !== 'job' && (accepts?.(handler) ?? true)) return handler;
  }
  return undefined;
}

/** The last `new` on a handler's path that runs the code before it as part of its class. */
export function instanceOn({ path }: Handler): Node | undefined {
  return path.findLast((step, index) => {
    const inner = path[index - 1];
    return inner && step.type === 'NewExpression' && !(treeOf(inner) === treeOf(step) && contains(step, inner));
  });
}

/** The parameters of a function that an expression is computed from. */
export function parametersIn(node: Node, fn: FunctionNode | undefined): Node[] {
  return [...inputsOf(treeOf(node), node)].flatMap(({ kind, scope, identifier }) =>
    kind === 'parameter' && scope === fn ? identifier : [],
  );
}

/** Whether expressions at the start of a path are computed from the arguments of the function at its end. */
export function comesAlong(parts: Node[], [step, next, ...rest]: Node[]): boolean {
  const fn = step && enclosingFunction(step);
  const used = parts.flatMap((part) => parametersIn(part, fn));
  if (!next || !('arguments' in next)) return used.length > 0;
  const given = next.arguments.filter((_, index) => used.some((each) => contains(fn?.params[index], each)));
  return comesAlong(given, [next, ...rest]);
}

/**
 * Where a value is remembered only after an `await`, by a getter that several callers can be in at once: at the
 * expression itself, or at the calls of the factory that returns it. Each comes with the test that they all pass.
 */
export function lateMemosOf(project: Project, node: Node): { made: Node; test: Node }[] {
  const taker = callTaking(enclosingFunction(node) ?? node);
  const result = taker && lastName(taker) === 'Promise' ? taker : node;
  const factory = isReturned(result) && !limitOf(node) ? enclosingFunction(result) : undefined;
  const runsLater = (fn: FunctionNode | undefined): fn is FunctionNode => !!fn && !isStartUpName(nameOf(fn));
  return (factory ? project.callersOf(factory) : [node]).flatMap((made) => {
    const [test, getter] = [lateTestOf(made), enclosingFunction(made)];
    if (!test || !runsLater(getter)) return [];
    const callers = project.callersOf(getter);
    // A caller that keeps the promise has put it right.
    const isOpen = (call: Node): boolean => runsLater(enclosingFunction(call)) && limitOf(call) !== 'process';
    return callers.length === 0 || callers.some(isOpen) ? { made, test } : [];
  });
}

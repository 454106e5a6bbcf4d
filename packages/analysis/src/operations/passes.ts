import { memoize } from '../collections.js';
import { globalCalled } from '../flow/definitions.js';
import { guardsOf } from '../flow/guards.js';
import { exitsOf, loopInputsOf } from '../flow/loops.js';
import { awaitOf, isInTryPart, sourcesOf, withSources } from '../flow/uses.js';
import type { Project } from '../project/project.js';
import { ownerOf } from '../project/wrappers.js';
import { EXECUTING_METHODS } from '../specs/libraries.js';
import { KEEPS_VALUE } from '../specs/words.js';
import {
  contains,
  enclosingFunction,
  type FunctionNode,
  lastName,
  type Loop,
  type Node,
  type TSESTree,
  unwrap,
} from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import { isPerItem } from './loops.js';
import type { Model } from './model.js';
import { type CallSite, isOperation, type Operation } from './types.js';

/** What one pass of a loop does with Redis. */
export class Pass {
  readonly operations: Operation[];
  /** The patterns of the keys that it writes. */
  readonly written: Set<string | undefined>;
  readonly watches: boolean;
  readonly isPerItem: boolean;
  readonly isOverCollection: boolean;
  /** What it waits for besides Redis. Such work sets the pace, and fixes the order of the commands around it. */
  readonly otherWaits: Node[];
  /** Whether what the server answers can end the loop, as in a retry or a search. */
  readonly stopsOnReply: boolean;

  constructor(
    private readonly model: Model,
    readonly loop: Loop,
  ) {
    const { tree, project } = model;
    this.operations = model.operationsIn(loop);
    this.written = new Set(this.operations.filter(({ traits }) => traits.writes).map(({ key }) => key?.pattern));
    this.watches = this.operations.some(({ name }) => name === 'watch');
    this.isPerItem = isPerItem(project, loop);
    this.isOverCollection =
      loop.type === 'ForStatement'
        ? lastName(loop.test?.type === 'BinaryExpression' ? loop.test.right : loop) === 'length'
        : /^For/.test(loop.type);
    this.otherWaits = tree
      .all('AwaitExpression', loop.body)
      .filter((wait) => enclosingFunction(wait) === enclosingFunction(loop) && !waitsForRedis(project, wait));
    this.stopsOnReply = exitsOf(loop).some((exit) => {
      const tests = guardsOf(exit, loop);
      const isAlways = tests.length === 0 && !isInTryPart(exit, 'handler');
      return isAlways || !this.isOverCollection || tests.some((test) => this.#comesFromReply(test));
    });
  }

  /** Whether a call needs a reply from the pass before, as when the loop follows a chain of keys. */
  needsEarlierReply({ call }: CallSite): boolean {
    const { loop, model } = this;
    return call.arguments
      .flatMap((argument) => loopInputsOf(loop, argument))
      .filter(({ identifier }) => !contains(loop.body, identifier))
      .flatMap((binding) => sourcesOf(model.tree, binding))
      .some((source) => contains(loop.body, source) && this.#comesFromReply(source));
  }

  #comesFromReply(node: Node): boolean {
    const { loop, model } = this;
    return withSources(model.tree, node).some(
      (each) => contains(loop.body, each) && model.operationsIn(each).length > 0,
    );
  }
}

const passesIn = memoize((model: Model) => memoize((loop: Loop) => new Pass(model, loop)));

export function passOf(model: Model, loop: Loop): Pass {
  return passesIn(model)(loop);
}

function waitsForRedis(project: Project, wait: TSESTree.AwaitExpression): boolean {
  const calls = treeOf(wait).all('CallExpression', wait);
  return (
    calls.some((call) => awaitOf(call) === wait && onlySends(project, call)) ||
    project.at(wait).value().kind === 'client'
  );
}

const plainWrappers = memoize<Project, Map<FunctionNode, boolean>>(() => new Map());

function isPlainWrapper(project: Project, fn: FunctionNode): boolean {
  const [known, tree] = [plainWrappers(project), treeOf(fn)];
  const isOtherWork = (node: Node): boolean => {
    const call = unwrap(node);
    if (
      call.type !== 'CallExpression' ||
      /^(Object|Array|Math)\./.test(globalCalled(tree, call)) ||
      KEEPS_VALUE.test(lastName(call) ?? '')
    )
      return false;
    return !tree.all('CallExpression', call).some((each) => onlySends(project, each));
  };
  if (!known.has(fn)) {
    // One that calls itself is not.
    known.set(fn, false);
    known.set(
      fn,
      tree.all('AwaitExpression', fn).every((wait) => waitsForRedis(project, wait)) &&
        !tree.returnedBy(fn).some(isOtherWork),
    );
  }
  return !!known.get(fn);
}

/** Whether a call sends something, and its wrappers wait for nothing but Redis. */
export function onlySends(project: Project, call: Node): boolean {
  const sent =
    project
      .modelOf(call)
      ?.callsAt(call)
      .filter((each) => isOperation(each) || EXECUTING_METHODS.test(each.method)) ?? [];
  return (
    sent.length > 0 &&
    sent.flatMap(({ inner }) => (inner && ownerOf(inner.call)) ?? []).every((fn) => isPlainWrapper(project, fn))
  );
}

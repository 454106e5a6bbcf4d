import { conditionsOf, factsOf } from '../flow/guards.js';
import type { Project } from '../project/project.js';
import { type Node, unwrap } from '../syntax/ast.js';
import type { Expression } from '../values/expression.js';
import type { Change } from './origins.js';
import type { Operation } from './types.js';

const MAX_DEPTH = 12;

/** Whether a value is made from a reply, on a way that is `without` some change. */
export function comesFrom(project: Project, value: Expression | Node, read: Operation, without?: Change): boolean {
  return project
    .originsOf(value)
    .some(({ operation, changes }) => isReplyOf(operation, read) && !(without && changes.includes(without)));
}

/** A script answers for the commands in it. */
const isReplyOf = (source: Operation | undefined, read: Operation): boolean =>
  !!source && (source === read || source === read.inScript);

/** A condition, less the negations and the comparisons with null, 0, 1 or OK that only ask whether a value is there. */
export function presenceTest(test: Expression): { value: Expression; isPresent: boolean } {
  const node = unwrap(test.node);
  const within = (inner: Node, isKept: boolean): ReturnType<typeof presenceTest> => {
    const { value, isPresent } = presenceTest(test.at(inner));
    return { value, isPresent: isPresent === isKept };
  };
  if (node.type === 'UnaryExpression' && node.operator === '!') return within(node.argument, false);
  if (node.type === 'BinaryExpression') {
    const right = test.at(node.right);
    const other = right.value().kind === 'nothing' ? 0 : right.constant();
    const isFlag = other === 0 || other === 1 || other === 'OK' || typeof other === 'boolean';
    if (isFlag && /^[!=]=/.test(node.operator)) return within(node.left, node.operator.startsWith('=') === !!other);
    if (other === 0 && node.operator === '>') return within(node.left, true);
  }
  return { value: test.at(node), isPresent: true };
}

/** What a wrapper's result shows of a reply: it returns the reply, a test of it, or constants by a test of it. */
function shownByResult(project: Project, fn: Expression, holds: boolean, read: Operation, depth: number): boolean[] {
  return fn.tree.returnedBy(fn.node as never).flatMap((node) => {
    const truth = fn.at(node).truth();
    const tests = truth === undefined ? [{ test: node, holds }] : truth === holds ? conditionsOf(node) : [];
    return tests.flatMap((each) => showsFound(project, fn.at(each.test), each.holds, read, depth) ?? []);
  });
}

/**
 * Whether an outcome of a test shows that a read found something, or that a write with NX went through (true), or
 * shows the opposite (false). Undefined when it asks another question of the reply, or none.
 */
export function showsFound(
  project: Project,
  test: Expression,
  holds: boolean | undefined,
  read: Operation,
  depth = 0,
): boolean | undefined {
  if (holds === undefined || depth > MAX_DEPTH) return undefined;
  const { value, isPresent } = presenceTest(test);
  const [{ node }, isTruthy] = [value, holds === isPresent];
  const ask = (inner: Expression): boolean | undefined => showsFound(project, inner, isTruthy, read, depth + 1);
  if (node.type === 'AwaitExpression') return ask(value.at(node.argument));
  if (node.type === 'LogicalExpression') return ask(value.at(node.left)) ?? ask(value.at(node.right));
  if (node.type === 'BinaryExpression' || node.type === 'UnaryExpression') return undefined;
  const definition = value.definition();
  const isTest = /^(Await|Logical|Binary|Unary)Expression$/.test(definition.node.type);
  if (isTest) return ask(definition);
  if (!read.via.some((call) => call.node === node)) return comesFrom(project, value, read) ? isTruthy : undefined;
  if (node === (read.inScript ?? read).sent.node) return isTruthy;
  return project.calleesOf(value).flatMap((fn) => shownByResult(project, fn, isTruthy, read, depth + 1))[0];
}

/** Whether a node runs only when a read found something (true), or only when it found nothing (false). */
export function runsWhenFound(project: Project, node: Node, read: Operation): boolean | undefined {
  for (const { test, holds } of conditionsOf(node).flatMap(factsOf)) {
    const isFound = showsFound(project, project.at(test), holds, read);
    if (isFound !== undefined) return isFound;
  }
  return undefined;
}

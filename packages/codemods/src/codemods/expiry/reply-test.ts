import { contains, inputsOf, Model, type Node, type Operation, unwrap, usesOf, wrapped } from '@redislint/analysis';
import { argumentsOf } from '../commands.js';
import { effectsIn, isString } from '../effects.js';
import { answersWithBoolean } from './replies.js';
import type { Guard } from './route.js';

/** The replies for which the EXPIRE is sent, as a comparison in Lua. A SET that wrote counts as 1, and else as 0. */
export interface ReplyTest {
  operator: '==' | '~=' | '<' | '<=' | '>' | '>=';
  /** A number as it is written, or the expression that gives it. */
  operand: number | Node;
}

type Operator = ReplyTest['operator'];

const IN_LUA: Record<string, Operator | undefined> = {
  '===': '==',
  '==': '==',
  '!==': '~=',
  '!=': '~=',
  '<': '<',
  '<=': '<=',
  '>': '>',
  '>=': '>=',
};
const OPPOSITE: Record<Operator, Operator> = { '==': '~=', '~=': '==', '<': '>=', '<=': '>', '>': '<=', '>=': '<' };
const MIRRORED: Record<Operator, Operator> = { '==': '==', '~=': '~=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

const opposite = (test?: ReplyTest): ReplyTest | undefined => test && { ...test, operator: OPPOSITE[test.operator] };

export function dependsOnReply({ tree }: Model, write: Operation, node: Node): boolean {
  const holder = wrapped(wrapped(write.call).parent ?? write.call).parent;
  const assigned = holder?.type === 'AssignmentExpression' ? tree.scopes.bindingOf(holder.left) : undefined;
  return (
    contains(node, write.call) ||
    [...inputsOf(tree, node)].some(
      (binding) =>
        binding === assigned ||
        (binding.declaration.type === 'VariableDeclarator' && contains(binding.declaration, write.call)),
    )
  );
}

function isReply(model: Model, write: Operation, node: Node): boolean {
  const { tree } = model;
  const inner = unwrap(node);
  if (
    inner.type === 'CallExpression' &&
    tree.textOf(inner.callee) === 'Number' &&
    write.name !== 'set' &&
    answersWithBoolean(write) === false
  ) {
    return inner.arguments.some((argument) => isReply(model, write, argument));
  }
  const binding = tree.scopes.bindingOf(inner);
  const assignments = binding ? tree.scopes.writesTo(binding) : [];
  const isOnlyReply = assignments.every(({ parent }) => contains(parent, write.call));
  return (
    isOnlyReply &&
    usesOf(tree, write.call).some((use) => unwrap(use) === inner) &&
    (!!binding || inner.type === 'AwaitExpression') &&
    wrapped(write.call).parent?.type === 'AwaitExpression'
  );
}

/** The number that stands for a literal which the reply can equal, in this library's spelling. */
function numberFor(write: Operation, literal: unknown, isStrict: boolean): number | undefined {
  if (write.name === 'set') return literal === 'OK' ? 1 : literal === null ? 0 : undefined;
  const isBoolean = answersWithBoolean(write);
  const fits = !isStrict || (isBoolean !== undefined && isBoolean === (typeof literal === 'boolean'));
  return fits && (typeof literal === 'number' || typeof literal === 'boolean') ? Number(literal) : undefined;
}

function comparison(
  model: Model,
  write: Operation,
  operator: Operator,
  other: Node,
  isStrict: boolean,
): ReplyTest | undefined {
  const { tree } = model;
  if (other.type === 'Literal') {
    const operand = numberFor(write, other.value, isStrict);
    return operand === undefined || (write.name === 'set' && !/^[=~]/.test(operator))
      ? undefined
      : { operator, operand };
  }
  const increment = /^h?incrby$/.test(write.name) ? argumentsOf(write).at(-1) : undefined;
  const isIncrement = !!increment && tree.textOf(increment) === tree.textOf(other);
  const isCounted = write.name !== 'set' && answersWithBoolean(write) === false;
  // The script gets it a second time, and compares it as a number.
  const isSteady = effectsIn(model, other).every(({ kind }) => /read|dereference|environment/.test(kind));
  if (!isSteady || (isStrict && isString(model, other))) return undefined;
  return isCounted && (isIncrement || model.at(other).number() !== undefined)
    ? { operator, operand: other }
    : undefined;
}

function readTest(model: Model, write: Operation, written: Node): ReplyTest | undefined {
  if (isReply(model, write, written)) return { operator: '~=', operand: 0 };
  const test = model.tree.definitionOf(written);
  if (test.type === 'UnaryExpression' && test.operator === '!') return opposite(readTest(model, write, test.argument));
  const operator = test.type === 'BinaryExpression' ? IN_LUA[test.operator] : undefined;
  if (test.type !== 'BinaryExpression' || !operator) return undefined;
  const isStrict = test.operator.length === 3;
  if (isReply(model, write, test.left)) return comparison(model, write, operator, test.right, isStrict);
  return isReply(model, write, test.right)
    ? comparison(model, write, MIRRORED[operator], test.left, isStrict)
    : undefined;
}

/** Undefined when the guard is more than one comparison of the write's reply. */
export function replyTestOf(model: Model, write: Operation, { test, holds }: Guard): ReplyTest | undefined {
  const read = readTest(model, write, test);
  return holds ? read : opposite(read);
}

/** Whether a test of a reply that is 1 or 0 passes just when the write happened. */
export function meansWritten({ operator, operand }: ReplyTest): boolean {
  return typeof operand === 'number' && ['==1', '~=0', '>0', '>=1'].includes(operator + String(operand));
}

import type { Project } from '../project/project.js';
import {
  callTaking,
  type FunctionNode,
  isFunction,
  lastName,
  propertyName,
  receiverOf,
  wrapped,
} from '../syntax/ast.js';
import { Expression } from '../values/expression.js';
import { argumentAt } from '../values/frame.js';

/** An expression, and the part of it that destructuring takes. */
export interface Received {
  value: Expression;
  /** The element that is taken from it. */
  index?: number;
  /** The properties that are taken after that, outermost first. */
  fields: (string | undefined)[];
}

/** What a parameter gets from a wrapper's caller, or from a promise, a list, a stream or a command that calls back. */
function handedTo(project: Project, near: Expression, fn: FunctionNode, index: number): Expression | undefined {
  const argument = argumentAt(near.frame, fn, index);
  if (argument instanceof Expression) return argument;
  const taker = callTaking(fn);
  const call = taker && near.at(taker);
  if (!taker || !call) return undefined;
  const method = lastName(taker) ?? '';
  const isData = method === 'on' && call.args[0]?.constant() === 'data';
  const receiver = index === 0 && (isData || /^(then|map|flatMap|forEach)$/.test(method)) && receiverOf(taker);
  return receiver ? near.at(receiver) : index === 1 && project.callSentBy(call) ? call : undefined;
}

/** What a declaration, an assignment, a loop or a caller puts in a name or pattern. */
export function receivedBy(
  project: Project,
  target: Expression,
  fields: Received['fields'] = [],
): Received | undefined {
  const { parent } = wrapped(target.node);
  if (isFunction(parent)) {
    const value = handedTo(project, target, parent, parent.params.indexOf(target.node as never));
    return value && { value, fields };
  }
  switch (parent?.type) {
    case 'VariableDeclarator':
      return parent.init
        ? { value: target.at(parent.init), fields }
        : receivedBy(project, target.at(parent.parent), fields);
    case 'ForOfStatement':
      return { value: target.at(parent.right), fields };
    case 'AssignmentExpression':
    case 'UpdateExpression':
      return { value: target.at(parent), fields };
    case 'AssignmentPattern':
    case 'RestElement':
      return receivedBy(project, target.at(parent), fields);
    case 'Property':
      return receivedBy(project, target.at(parent.parent), [propertyName(parent), ...fields]);
    case 'ArrayPattern': {
      const value = parent.parent.type === 'VariableDeclarator' && parent.parent.init;
      const index = parent.elements.indexOf(target.node as never);
      return value ? { value: target.at(value), index, fields } : receivedBy(project, target.at(parent), fields);
    }
    default:
      return undefined;
  }
}

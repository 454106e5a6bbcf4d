import {
  callTaking,
  type FunctionNode,
  isFunction,
  lastName,
  type Node,
  propertyName,
  receiverOf,
  wrapped,
} from '@redislint/analysis';
import type { Model } from './model.js';

/** An expression, and the part of it that destructuring takes. */
export interface Received {
  value: Node;
  /** The element that is taken from it. */
  index?: number;
  /** The properties that are taken after that, outermost first. */
  fields: (string | undefined)[];
}

/** What a callback's parameter gets from a promise, a list, a stream or a command that takes a callback. */
function handedTo(model: Model, fn: FunctionNode, index: number): Node | undefined {
  const call = callTaking(fn);
  if (!call) return undefined;
  if (model.commandAt(call)) return index === 1 ? call : undefined;
  const method = lastName(call) ?? '';
  const isData = method === 'on' && model.values.constant(call.arguments[0]) === 'data';
  return index === 0 && (isData || /^(then|map|flatMap|forEach)$/.test(method)) ? receiverOf(call) : undefined;
}

/** What a declaration, an assignment, a loop or a callback's caller puts in a name or pattern. */
export function receivedBy(model: Model, target: Node, fields: Received['fields'] = []): Received | undefined {
  const { parent } = wrapped(target);
  if (isFunction(parent)) {
    const value = handedTo(model, parent, parent.params.indexOf(target as never));
    return value && { value, fields };
  }
  switch (parent?.type) {
    case 'VariableDeclarator':
      return parent.init ? { value: parent.init, fields } : receivedBy(model, parent.parent, fields);
    case 'ForOfStatement':
      return { value: parent.right, fields };
    case 'AssignmentExpression':
    case 'UpdateExpression':
      return { value: parent, fields };
    case 'AssignmentPattern':
    case 'RestElement':
      return receivedBy(model, parent, fields);
    case 'Property':
      return receivedBy(model, parent.parent, [propertyName(parent), ...fields]);
    case 'ArrayPattern': {
      const value = parent.parent.type === 'VariableDeclarator' && parent.parent.init;
      return value
        ? { value, index: parent.elements.indexOf(target as never), fields }
        : receivedBy(model, parent, fields);
    }
    default:
      return undefined;
  }
}

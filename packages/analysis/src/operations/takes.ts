import { globalCalled } from '../flow/definitions.js';
import { loopAround } from '../flow/loops.js';
import { isLogged, memberOn, pastFallbacks, readsOf, readsOfTarget } from '../flow/reads.js';
import type { Need } from '../specs/replies.js';
import {
  callTaking,
  contains,
  enclosingFunction,
  isFunction,
  lastName,
  methodCallOn,
  type Node,
  propertyName,
} from '../syntax/ast.js';
import { equalityOn, isTested } from '../syntax/conditions.js';
import { isWrite } from '../syntax/scopes.js';
import { treeOf } from '../syntax/tree.js';
import { replyReads } from './replies.js';
import type { Operation } from './types.js';

/** What one use takes from a whole collection. */
export interface Take {
  kind: Need;
  /** The expression that has the answer. */
  node: Node;
  /** The reply, where the answer comes straight from it. */
  read?: Node;
  /** The member or field that is asked for. */
  operand?: Node;
}

/** A callback such as `(member) => member === id` or `(entry) => entry.value === id`. */
function looksForOne(callback: Node | undefined): boolean {
  const [element, ...others] = isFunction(callback) ? readsOfTarget(callback.params[0]) : [];
  const field = element && memberOn(element);
  const compared = field && propertyName(field) === 'value' ? field : element;
  const equality = compared && others.length === 0 ? equalityOn(compared) : undefined;
  return !!equality && !equality.isNegated && equality.node.parent === callback;
}

function takenOfList(read: Node): Take | undefined {
  if (read.type === 'ArrayPattern') {
    return read.elements.length === 1 && read.elements[0]?.type !== 'RestElement'
      ? { kind: 'element', node: read }
      : undefined;
  }
  if (read.type === 'ObjectPattern') {
    return read.properties.map(propertyName).join() === 'length' ? { kind: 'size', node: read } : undefined;
  }
  const set = callTaking(read);
  if (set?.type === 'NewExpression' && lastName(set) === 'Set') {
    const [only, ...others] = readsOf(set);
    const test = only && others.length === 0 ? methodCallOn(only) : undefined;
    return test?.name === 'has' ? { kind: 'member', node: test.call } : undefined;
  }
  const { name, call } = methodCallOn(read) ?? {};
  const member = memberOn(read);
  if (member && isWrite(member)) return undefined;
  if (!call) {
    if (member && propertyName(member) === 'length') return { kind: 'size', node: member, read };
    return member?.computed ? { kind: 'element', node: member } : undefined;
  }
  if (name === 'includes' && call.arguments.length === 1)
    return { kind: 'member', node: call, read, operand: call.arguments[0] };
  if (name === 'indexOf' || (name === 'findIndex' && looksForOne(call.arguments[0])))
    return { kind: /[=<>] ?(-1|0)$/.test(treeOf(call).textOf(call.parent)) ? 'member' : 'rank', node: call };
  if ((name === 'some' || name === 'find') && looksForOne(call.arguments[0])) return { kind: 'member', node: call };
  if (name === 'at') return { kind: 'element', node: call };
  const isShort = name === 'slice' && (call.arguments.length === 2 || call.arguments[0]?.type === 'UnaryExpression');
  return isShort ? { kind: 'slice', node: call } : undefined;
}

function takenOfHash(read: Node): Take | undefined {
  const { parent } = read;
  if (read.type === 'ObjectPattern') {
    const [only, ...others] = read.properties;
    return only?.type === 'Property' && others.length === 0
      ? { kind: 'field', node: only, operand: only.key }
      : undefined;
  }
  if (parent?.type === 'BinaryExpression' && parent.operator === 'in')
    return { kind: 'member', node: parent, read, operand: parent.left };
  const asks = methodCallOn(read);
  if (asks?.name === 'hasOwnProperty')
    return { kind: 'member', node: asks.call, read, operand: asks.call.arguments[0] };
  const member = memberOn(read);
  if (member && !asks && !isWrite(member)) return { kind: 'field', node: member, read, operand: member.property };
  const listing = callTaking(read);
  const listed = listing && globalCalled(treeOf(listing), listing);
  if (listing && listed === 'Object.hasOwn')
    return { kind: 'member', node: listing, read, operand: listing.arguments[1] };
  if (!listing || !/^Object\.(keys|values|entries)$/.test(listed ?? '')) return undefined;
  const [only, ...others] = readsOf(listing);
  const need = only && others.length === 0 ? takenOfList(only) : undefined;
  const isOfHash = need?.kind === 'size' || (need?.kind === 'member' && listed === 'Object.keys');
  return isOfHash ? { ...need, read: only === listing ? read : undefined } : undefined;
}

/** What each use takes from the reply, if all take the same small thing. */
export function takesOf(command: Operation): Take[] {
  const textOf = (node: Node): string => treeOf(node).textOf(node);
  const reads = pastFallbacks(replyReads(command)).filter((read) => !isTested(read) && !isLogged(read));
  const all = reads.map((read) => (command.name === 'hgetall' ? takenOfHash : takenOfList)(read));
  if (!all.every((need) => !!need)) return [];
  // The length in `list[list.length - 1]` is part of asking for an element.
  const outer = all.filter(({ node }, index) => !contains(all[index - 1]?.node, node));
  // So is `name in hash` before `hash[name]`.
  const field = outer.find(({ kind }) => kind === 'field')?.operand;
  const needs = outer.filter(
    ({ kind, operand }) => kind !== 'member' || !field || !operand || textOf(operand) !== textOf(field),
  );
  const asked = new Set(needs.map(({ kind, node }) => (kind === 'size' ? kind : textOf(node).replace('?.', '.'))));
  // One fetch may be cheaper than a lookup for each pass of a loop, or each call of a function.
  const isAroundCall = (outer: Node): boolean =>
    command.via.some(({ node, tree }) => tree === treeOf(outer) && contains(outer, node));
  const isRepeated = ({ kind, node }: Take): boolean => {
    const loop = loopAround(node);
    const fn = enclosingFunction(node);
    const isCallback = fn && !isAroundCall(fn) && lastName(callTaking(fn) ?? fn) !== 'then';
    return kind !== 'size' && (!!isCallback || (!!loop && !isAroundCall(loop)));
  };
  return asked.size === 1 && !needs.some(isRepeated) ? needs : [];
}

import {
  callTaking,
  contains,
  enclosingFunction,
  equalityOn,
  isFunction,
  isTested,
  isWrite,
  lastName,
  methodCallOn,
  type Node,
  propertyName,
  type Tree,
} from '@redislint/analysis';
import { loopAround } from '../../model/loops.js';
import type { Model } from '../../model/model.js';
import { isLogged, memberOn, pastFallbacks, readsOf, readsOfTarget, replyReads } from '../../model/replies.js';
import { optionOf } from '../../model/spelling.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';
import { narrowerRead, type Need } from './narrower-read.js';

/** For each command that can fetch a whole collection, those that give only what is needed. */
const NARROWER: Record<string, Partial<Record<Need['kind'], string>> | undefined> = {
  smembers: { size: 'sCard', member: 'sIsMember', element: 'sRandMember' },
  hgetall: { size: 'hLen', member: 'hExists', field: 'hGet' },
  hkeys: { size: 'hLen', member: 'hExists' },
  hvals: { size: 'hLen' },
  lrange: { size: 'lLen', member: 'lPos', element: 'lIndex', slice: 'lRange with that range' },
  zrange: {
    size: 'zCard',
    member: 'zScore',
    rank: 'zRank or zRevRank',
    element: 'zRange with that range',
    slice: 'zRange with that range',
  },
  zrevrange: {
    size: 'zCard',
    member: 'zScore',
    rank: 'zRevRank',
    element: 'zRevRange with that range',
    slice: 'zRevRange with that range',
  },
  zrangebyscore: { size: 'zCount' },
  xrange: { size: 'xLen', element: 'xRange or xRevRange with COUNT' },
  xrevrange: { size: 'xLen', element: 'xRange or xRevRange with COUNT' },
};

const PURPOSE: Record<Need['kind'], string> = {
  size: 'its size',
  member: 'one member',
  rank: "one member's place",
  field: 'one field',
  element: 'one element',
  slice: 'a few elements',
};

function fetchesAll(model: Model, command: Command): boolean {
  const { name, args } = command;
  const bounds = args.slice(1).map((each) => String(model.values.constant(each)));
  if (name === 'zrangebyscore') return bounds.length === 2;
  if (name.startsWith('x')) return bounds.sort().join() === '+,-';
  if (!name.endsWith('range')) return bounds.length === 0;
  return bounds.slice(0, 2).join() === '0,-1' && !optionOf(model, command, /^(BY(SCORE|LEX)?|LIMIT|COUNT)$/);
}

/** A callback such as `(member) => member === id` or `(entry) => entry.value === id`. */
function looksForOne(tree: Tree, callback: Node | undefined): boolean {
  const [element, ...others] = isFunction(callback) ? readsOfTarget(tree, callback.params[0]) : [];
  const field = element && memberOn(element);
  const compared = field && propertyName(field) === 'value' ? field : element;
  const equality = compared && others.length === 0 ? equalityOn(compared) : undefined;
  return !!equality && !equality.isNegated && equality.node.parent === callback;
}

function needOfList({ tree }: Model, read: Node): Need | undefined {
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
    const [only, ...others] = readsOf(tree, set);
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
  if (name === 'indexOf' || (name === 'findIndex' && looksForOne(tree, call.arguments[0])))
    return { kind: /[=<>] ?(-1|0)$/.test(tree.textOf(call.parent)) ? 'member' : 'rank', node: call };
  if ((name === 'some' || name === 'find') && looksForOne(tree, call.arguments[0]))
    return { kind: 'member', node: call };
  if (name === 'at') return { kind: 'element', node: call };
  const isShort = name === 'slice' && (call.arguments.length === 2 || call.arguments[0]?.type === 'UnaryExpression');
  return isShort ? { kind: 'slice', node: call } : undefined;
}

function needOfHash(model: Model, read: Node): Need | undefined {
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
  const listed = listing && model.tree.textOf(listing.callee);
  if (listing && listed === 'Object.hasOwn')
    return { kind: 'member', node: listing, read, operand: listing.arguments[1] };
  if (!listing || !/^Object\.(keys|values|entries)$/.test(listed ?? '')) return undefined;
  const [only, ...others] = readsOf(model.tree, listing);
  const need = only && others.length === 0 ? needOfList(model, only) : undefined;
  const isOfHash = need?.kind === 'size' || (need?.kind === 'member' && listed === 'Object.keys');
  return isOfHash ? { ...need, read: only === listing ? read : undefined } : undefined;
}

/** What each use takes from the reply, if all take the same small thing. */
function needsOf(model: Model, command: Command): Need[] {
  const { tree } = model;
  const reads = pastFallbacks(tree, replyReads(tree, command)).filter((read) => !isTested(read) && !isLogged(read));
  const all = reads.map((read) => (command.name === 'hgetall' ? needOfHash : needOfList)(model, read));
  if (!all.every((need) => !!need)) return [];
  // The length in `list[list.length - 1]` is part of asking for an element.
  const outer = all.filter(({ node }, index) => !contains(all[index - 1]?.node, node));
  // So is `name in hash` before `hash[name]`.
  const field = outer.find(({ kind }) => kind === 'field')?.operand;
  const needs = outer.filter(
    ({ kind, operand }) => kind !== 'member' || !field || !operand || tree.textOf(operand) !== tree.textOf(field),
  );
  const asked = new Set(needs.map(({ kind, node }) => (kind === 'size' ? kind : tree.textOf(node).replace('?.', '.'))));
  // One fetch may be cheaper than a lookup for each pass of a loop, or each call of a function.
  const isRepeated = ({ kind, node }: Need): boolean => {
    const loop = loopAround(node);
    const fn = enclosingFunction(node);
    const isCallback = fn && !contains(fn, command.call) && lastName(callTaking(fn) ?? fn) !== 'then';
    return kind !== 'size' && (!!isCallback || (!!loop && !contains(loop, command.call)));
  };
  return asked.size === 1 && !needs.some(isRepeated) ? needs : [];
}

/** A hash for each user or order, with fields that the code names, stays small. */
function isFieldOfRecord({ values }: Model, { name, key }: Command, [need]: Need[]): boolean {
  const isNamed =
    need?.kind === 'field' &&
    'computed' in need.node &&
    (!need.node.computed || values.constant(need.operand) !== undefined);
  return name === 'hgetall' && !!key?.varies && !!isNamed;
}

export default defineRule({
  name: 'no-unbounded-read',
  description: 'Disallow fetching a whole collection for its size, one field or one member',
  severity: 'warn',
  preset: 'recommended',
  fixes: ['safe', 'unsafe'],
  messages: {
    fetchesAll:
      '{{command}} sends the whole collection only for {{purpose}}, and holds up other clients for longer as it grows. Use {{better}}.',
  },
  /** Related: the uses of the reply. */
  *check(model) {
    for (const command of model.commands) {
      const narrower = NARROWER[command.name];
      const needs = narrower && !command.batch && fetchesAll(model, command) ? needsOf(model, command) : [];
      const kind = needs[0]?.kind;
      const method = kind && narrower?.[kind];
      if (!method || (!model.isStrict && isFieldOfRecord(model, command, needs))) continue;
      const better = method.replace(/\b[a-z][A-Z]\w+/g, (name) => name.toUpperCase());
      yield {
        subject: command,
        messageId: 'fetchesAll',
        data: { command: command.name.toUpperCase(), purpose: PURPOSE[kind], better },
        related: needs.map(({ node }) => node),
        fix: narrowerRead(model, command, needs, method),
      };
    }
  },
});

import {
  alwaysExits,
  callTaking,
  contains,
  equalityOn,
  fitted,
  isTested,
  lastName,
  methodCallOn,
  type Node,
  propertyName,
  type Tree,
  unwrap,
} from '@redislint/analysis';
import type { InlineFix } from '../../../finding.js';
import { sameKey } from '../../../model/keys.js';
import type { Model } from '../../../model/model.js';
import { isLogged, isOnlyReply, memberOn, readsOf, readsOfTarget, TELLS_SIZE } from '../../../model/replies.js';
import type { Command } from '../../../model/types.js';
import type { Misread } from './misread.js';

const GIVES_A_LIST = /^(smembers|lrange|hkeys|hvals|keys|z(rev)?range(byscore)?|x(rev)?range|sinter|sunion|sdiff)$/;
const LISTS_FIELDS = /^Object\.(keys|values|entries)$/;
const NOTHING_FOUND = /^(\{\}|\[\]|0|new (Set|Map)\(\)|Object\.create\(null\))$/;

/** A test of whether a reply is there. */
interface Presence {
  node: Node;
  read: Node;
  isNegated: boolean;
  /** What `reply ?? fallback` gives for none. */
  fallback?: Node;
}

function presenceTest({ values }: Model, read: Node): Presence | undefined {
  const { parent } = read;
  const equality = equalityOn(read);
  if (equality) {
    const isWithNothing = values.of(equality.other).kind === 'nothing';
    return isWithNothing ? { node: equality.node, read, isNegated: !equality.isNegated } : undefined;
  }
  if (parent?.type === 'UnaryExpression' && parent.operator === '!') return { node: parent, read, isNegated: true };
  if (isTested(read)) return { node: read, read, isNegated: false };
  const hasFallback = parent?.type === 'LogicalExpression' && parent.left === read;
  return hasFallback ? { node: parent, read, isNegated: false, fallback: parent.right } : undefined;
}

/** Whether a value decides a branch or the result, or is in one condition with a test of the reply itself. */
function isDecisive(tree: Tree, reads: Node[], tests: Presence[], seen = new Set<Node>()): boolean {
  return reads.some((read) => {
    const { parent } = read;
    if (parent && /^(Unary|Binary|Logical)Expression$/.test(parent.type)) {
      const isResult =
        /^(ReturnStatement|ArrowFunctionExpression)$/.test(parent.parent?.type ?? '') &&
        !('operator' in parent && parent.operator === '??');
      return (
        isResult ||
        tests.some((test) => contains(parent, test.node)) ||
        isDecisive(tree, readsOf(tree, parent, seen), tests, seen)
      );
    }
    return isTested(read) && parent?.type !== 'ConditionalExpression';
  });
}

/** Whether a use can tell an empty reply from a full one. */
function seesEmptiness(tree: Tree, read: Node, tests: Presence[]): boolean {
  if (read.type === 'ObjectPattern') {
    return read.properties.some((each) => isDecisive(tree, readsOfTarget(tree, each.value), tests));
  }
  const call = callTaking(read);
  if (call && LISTS_FIELDS.test(tree.textOf(call.callee)))
    return readsOf(tree, call).some((each) => memberOn(each) && seesEmptiness(tree, each, tests));
  if (call) return /empty|size|safeParse|valid/i.test(lastName(call) ?? '') || !!equalityOn(call);
  const member = memberOn(read);
  if (!member) return read.parent?.type === 'BinaryExpression' && read.parent.operator === 'in';
  return propertyName(member) === 'length'
    ? !isLogged(member)
    : !methodCallOn(read) && isDecisive(tree, readsOf(tree, member), tests);
}

/** Whether the branch for a miss gives only what the empty reply would have given. */
function isHarmless({ tree }: Model, { node, isNegated, fallback }: Presence, isList: boolean): boolean {
  const isEmpty = (value: Node | null | undefined): boolean =>
    !!value && NOTHING_FOUND.test(tree.textOf(unwrap(value)));
  if (fallback) return isEmpty(fallback);
  const { parent } = node;
  if (parent?.type === 'ConditionalExpression') return isEmpty(isNegated ? parent.consequent : parent.alternate);
  if (parent?.type !== 'IfStatement') return isList;
  if (!isNegated) return isList && !parent.alternate && !alwaysExits(parent.consequent);
  const [only] = parent.consequent.type === 'BlockStatement' ? parent.consequent.body : [parent.consequent];
  if (only?.type === 'ReturnStatement' && only.argument)
    return isEmpty(only.argument) || (isList && only.argument.type === 'Literal');
  return isList && /^(Return|Continue)Statement$/.test(only?.type ?? '');
}

function testSize(
  { tree }: Model,
  { node, read, isNegated, fallback }: Presence,
  isList: boolean,
): InlineFix | undefined {
  if (fallback) return undefined;
  const reply = tree.textOf(read);
  const size = isList ? (read.type === 'Identifier' ? reply : `(${reply})`) : `Object.keys(${reply})`;
  return {
    safety: 'unsafe',
    description: 'Test whether the reply is empty; a missing key then takes the branch for a miss',
    edits: [{ range: node.range, text: fitted(node, `${size}.length ${isNegated ? '===' : '>'} 0`) }],
  };
}

/** An empty hash or list that is taken for a hit, or Upstash's null that is taken for a hash. */
export function emptyReply(model: Model, command: Command, reads: Node[]): Misread | undefined {
  const { name, client, isRaw, key } = command;
  const isList = GIVES_A_LIST.test(name);
  if ((name !== 'hgetall' && !isList) || isRaw || !client.library) return undefined;
  const tests = reads.flatMap((read) => presenceTest(model, read) ?? []);
  const wasAskedFor = (): boolean =>
    model.siblingsOf(command).some((each) => TELLS_SIZE.test(each.name) && sameKey(each.key, key));

  if (!isList && client.dialect === 'upstash') {
    const listing = reads.map(callTaking).find((call) => call && LISTS_FIELDS.test(model.tree.textOf(call.callee)));
    if (!listing || tests.length > 0 || wasAskedFor()) return undefined;
    return { messageId: 'nullHash', data: { lister: model.tree.textOf(listing.callee) }, related: [listing] };
  }
  // node-redis 3 gave null, and so may a stand-in.
  if (!isList && client.dialect === 'node-redis' && client.mayDiffer) return undefined;
  // A hash that is only iterated is as harmless as a list, and after a `catch` a test for nothing is one for failure.
  const lists = (read: Node): boolean => LISTS_FIELDS.test(model.tree.textOf(callTaking(read)?.callee ?? read));
  const isIterated =
    isList || (reads.some(lists) && reads.every((read) => lists(read) || tests.some((each) => each.read === read)));
  const isCaught = methodCallOn(command.call)?.name === 'catch';
  const test = tests.find((each) => !(isCaught && each.isNegated) && !isHarmless(model, each, isIterated));
  if (!test || reads.some((read) => seesEmptiness(model.tree, read, tests)) || wasAskedFor()) return undefined;
  return {
    messageId: 'alwaysTruthy',
    data: { empty: isList ? '[]' : '{}', test: isList ? 'reply.length' : 'Object.keys(reply).length' },
    related: [test.node],
    fix: isOnlyReply(model.tree, test.read, command) ? testSize(model, test, isList) : undefined,
  };
}

import {
  alwaysExits,
  callTaking,
  contains,
  equalityOn,
  fitted,
  globalCalled,
  type Invocation,
  isLogged,
  isTested,
  lastName,
  memberOn,
  methodCallOn,
  type Model,
  type Node,
  type Operation,
  parsesReplies,
  propertyName,
  readsOf,
  readsOfTarget,
  REPLIES,
  replyStyleOf,
  TELLS_SIZE,
  treeOf,
  unwrap,
} from '@redislint/analysis';
import type { InlineFix } from '../../../finding.js';
import { isOnlyReply, type Misread } from './misread.js';

/** Whether a key is there is asked among the first commands on it. */
const NEARBY = 20;
const NOTHING_FOUND = /^(\{\}|\[\]|0|new (Set|Map)\(\)|Object\.create\(null\))$/;

/** The `Object.keys(reply)`, or the like, that takes a read. */
function listingOf(read: Node): Invocation | undefined {
  const call = callTaking(read);
  return call && /^Object\.(keys|values|entries)$/.test(globalCalled(treeOf(call), call)) ? call : undefined;
}

/** A test of whether a reply is there. */
interface NullTest {
  node: Node;
  read: Node;
  isNegated: boolean;
  /** What `reply ?? fallback` gives for none. */
  fallback?: Node;
}

function nullTest(model: Model, read: Node): NullTest | undefined {
  const { parent } = read;
  const equality = equalityOn(read);
  if (equality) {
    const isWithNothing = model.at(equality.other).value().kind === 'nothing';
    return isWithNothing ? { node: equality.node, read, isNegated: !equality.isNegated } : undefined;
  }
  if (parent?.type === 'UnaryExpression' && parent.operator === '!') return { node: parent, read, isNegated: true };
  if (isTested(read)) return { node: read, read, isNegated: false };
  const hasFallback = parent?.type === 'LogicalExpression' && parent.left === read;
  return hasFallback ? { node: parent, read, isNegated: false, fallback: parent.right } : undefined;
}

/** Whether a value decides a branch or the result, or is in one condition with a test of the reply itself. */
function isDecisive(reads: Node[], tests: NullTest[], seen = new Set<Node>()): boolean {
  return reads.some((read) => {
    const { parent } = read;
    if (parent && /^(Unary|Binary|Logical)Expression$/.test(parent.type)) {
      const isResult =
        /^(ReturnStatement|ArrowFunctionExpression)$/.test(parent.parent?.type ?? '') &&
        !('operator' in parent && parent.operator === '??');
      return (
        isResult ||
        tests.some((test) => contains(parent, test.node)) ||
        (!seen.has(parent) && isDecisive(readsOf(parent), tests, seen.add(parent)))
      );
    }
    return isTested(read) && parent?.type !== 'ConditionalExpression';
  });
}

/** Whether a use can tell an empty reply from a full one. */
function seesEmptiness(read: Node, tests: NullTest[]): boolean {
  if (read.type === 'ObjectPattern') {
    return read.properties.some((each) => isDecisive(readsOfTarget(each.value), tests));
  }
  const call = callTaking(read);
  if (call && listingOf(read)) return readsOf(call).some((each) => memberOn(each) && seesEmptiness(each, tests));
  if (call) return /empty|size|safeParse|valid/i.test(lastName(call) ?? '') || !!equalityOn(call);
  const member = memberOn(read);
  if (!member) return read.parent?.type === 'BinaryExpression' && read.parent.operator === 'in';
  return propertyName(member) === 'length'
    ? !isLogged(member)
    : !methodCallOn(read) && isDecisive(readsOf(member), tests);
}

/** Whether the branch for a miss gives only what the empty reply would have given. */
function isHarmless({ node, isNegated, fallback }: NullTest, isList: boolean): boolean {
  const isEmpty = (value: Node | null | undefined): boolean =>
    !!value && NOTHING_FOUND.test(treeOf(value).textOf(unwrap(value)));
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

function testSize({ node, read, isNegated, fallback }: NullTest, isList: boolean): InlineFix | undefined {
  if (fallback) return undefined;
  const reply = treeOf(read).textOf(read);
  const size = isList ? (read.type === 'Identifier' ? reply : `(${reply})`) : `Object.keys(${reply})`;
  return {
    safety: 'unsafe',
    description: 'Test whether the reply is empty; a missing key then takes the branch for a miss',
    edits: [{ range: node.range, text: fitted(node, `${size}.length ${isNegated ? '===' : '>'} 0`) }],
  };
}

/** An empty hash or list that is taken for a hit, or Upstash's null that is taken for a hash. */
export function emptyReply(model: Model, command: Operation, reads: Node[]): Misread | undefined {
  const { name, client, isRaw, key } = command;
  const { missingHash, entriesById } = replyStyleOf(client);
  const isHash = name === 'hgetall';
  const isList = REPLIES.list.test(name) && !(entriesById && name.startsWith('x'));
  if ((!isHash && !REPLIES.list.test(name)) || isRaw || !missingHash) return undefined;
  const tests = reads.flatMap((read) => nullTest(model, read) ?? []);
  const wasAskedFor = (): boolean =>
    !!key &&
    model
      .siblingsOn(command, key)
      .slice(0, NEARBY)
      .some((each) => TELLS_SIZE.test(each.name));

  if (isHash && missingHash === 'null') {
    const listing = parsesReplies(client) && reads.map(listingOf).find(Boolean);
    if (!listing || tests.length > 0 || wasAskedFor()) return undefined;
    return { messageId: 'nullHash', data: { lister: model.at(listing.callee).source }, related: [listing] };
  }
  // A version with callbacks gave null, and so may a stand-in.
  if (isHash && replyStyleOf(client).callbacksIn && client.mayDiffer) return undefined;
  // A hash that is only iterated is as harmless as a list, and after a `catch` a test for nothing is one for failure.
  const lists = (read: Node): boolean => !!listingOf(read);
  const isIterated =
    isList || (reads.some(lists) && reads.every((read) => lists(read) || tests.some((each) => each.read === read)));
  const isCaught = methodCallOn(command.call)?.name === 'catch';
  const test = tests.find((each) => !(isCaught && each.isNegated) && !isHarmless(each, isIterated));
  if (!test || reads.some((read) => seesEmptiness(read, tests)) || wasAskedFor()) return undefined;
  return {
    messageId: 'alwaysTruthy',
    data: { empty: isList ? '[]' : '{}', test: isList ? 'reply.length' : 'Object.keys(reply).length' },
    related: [test.node],
    fix: isOnlyReply(test.read, command) ? testSize(test, isList) : undefined,
  };
}

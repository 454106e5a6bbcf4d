import {
  callTaking,
  closest,
  contains,
  DIGITS_WORD,
  elementReads,
  equalityOn,
  globalCalled,
  hasWord,
  type Invocation,
  isLogged,
  isNumber,
  lastName,
  memberOn,
  methodCallOn,
  type Model,
  type Node,
  type Operation,
  parsesReplies,
  partReads,
  pastFallbacks,
  readsOf,
  REPLIES,
  type TextEdit,
  treeOf,
  unwrap,
  wrapped,
} from '@redislint/analysis';
import type { InlineFix } from '../../../finding.js';
import { isOnlyReply, type Misread } from './misread.js';

function parseOf(read: Node): Invocation | undefined {
  const printed = methodCallOn(read);
  if (printed?.name === 'toString') return parseOf(printed.call);
  const call = callTaking(read);
  if (call && lastName(call) === 'String') return parseOf(call);
  return call && globalCalled(treeOf(call), call) === 'JSON.parse' ? call : undefined;
}

/** The reads of each stored value in a reply. */
function valueReads({ name }: Operation, reads: Node[]): Node[] {
  if (REPLIES.value.test(name)) return reads;
  const lists = pastFallbacks(reads).flatMap((read) => {
    const listing = callTaking(read);
    if (listing && globalCalled(treeOf(listing), listing) === 'Object.values') return readsOf(listing);
    const filter = methodCallOn(read);
    return filter?.name === 'filter' ? readsOf(filter.call) : [read];
  });
  return lists.flatMap((read) => {
    const listing = callTaking(read);
    if (listing && globalCalled(treeOf(listing), listing) === 'Object.entries') {
      return partReads(elementReads(readsOf(listing)) ?? [], '1') ?? [];
    }
    const field = name.startsWith('h') && !methodCallOn(read) && memberOn(read);
    return field ? readsOf(field) : (elementReads([read]) ?? []);
  });
}

function dropParse({ tree }: Model, { call, name }: Operation, parse: Invocation): InlineFix | undefined {
  const [argument, reviver] = parse.arguments;
  const value = argument && unwrap(argument);
  if (!REPLIES.value.test(name) || reviver || value?.type !== 'Identifier') return undefined;
  // JSON.parse gave `any`, which the code after it may rely on.
  const end = call.callee.range[1];
  const isTyped = /\.[cm]?tsx?$/.test(tree.file) && !wrapped(call).type.startsWith('Chain');
  const retype: TextEdit[] = isTyped ? [{ range: call.typeArguments?.range ?? [end, end], text: '<any>' }] : [];
  return {
    safety: 'unsafe',
    description: 'Use the reply without JSON.parse; a value that was encoded twice then stays a string',
    edits: [...retype, { range: parse.range, text: value.name }],
  };
}

/** A reply that Upstash has parsed, given to `JSON.parse`. */
export function parsedTwice(model: Model, command: Operation, reads: Node[]): Misread | undefined {
  const { client, name, isRaw } = command;
  if (!parsesReplies(client) || isRaw || !(REPLIES.value.test(name) || REPLIES.values.test(name))) return undefined;
  const values = pastFallbacks(valueReads(command, reads));
  const mapped = reads
    .map((read) => methodCallOn(read)?.call)
    .find((call) => call?.arguments[0] && model.at(call.arguments[0]).source === 'JSON.parse');
  const parse = mapped ?? values.map((read) => parseOf(read)).find(Boolean);
  if (!parse) return undefined;
  const rescue = closest(parse, (node) => node.type === 'TryStatement')?.handler;
  const allowsForBoth = values.some((read) => {
    return (
      (contains(rescue, read) && !isLogged(read)) ||
      (read.parent?.type === 'UnaryExpression' && read.parent.operator === 'typeof')
    );
  });
  if (allowsForBoth) return undefined;
  return { messageId: 'parsedTwice', related: [parse], fix: dropParse(model, command, parse) };
}

/** A one-time code that is read as a string, and strictly compared with what a user typed. */
export function parsedDigits(model: Model, operation: Operation, reads: Node[]): Misread | undefined {
  const { client, name, key, call } = operation;
  const type = call.typeArguments?.params[0]?.type;
  if (type !== 'TSStringKeyword' || !REPLIES.text.test(name) || !parsesReplies(client)) return undefined;
  const use = reads.find((read) => {
    const equality = equalityOn(read);
    const isWithText =
      equality?.isStrict &&
      /^(Identifier|MemberExpression)$/.test(equality.other.type) &&
      model.at(equality.other).value().kind !== 'nothing' &&
      !isNumber(model.at(equality.other));
    return isWithText && isOnlyReply(read, operation) && hasWord([key?.pattern, lastName(read)], DIGITS_WORD);
  });
  return use && { messageId: 'parsedDigits', related: [use] };
}

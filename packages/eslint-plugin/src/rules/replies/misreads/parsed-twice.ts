import {
  callTaking,
  clientOption,
  closest,
  contains,
  type Invocation,
  lastName,
  methodCallOn,
  type Node,
  type TextEdit,
  unwrap,
} from '@redislint/analysis';
import type { InlineFix } from '../../../finding.js';
import type { Model } from '../../../model/model.js';
import { elementReads, isLogged, memberOn, partReads, pastFallbacks, readsOf } from '../../../model/replies.js';
import type { Command } from '../../../model/types.js';
import type { Misread } from './misread.js';

const GIVES_ONE = /^(get|getdel|getex|getset|hget|lindex|[lrs]pop|lmove|srandmember)$/;
const GIVES_MANY = /^(mget|lrange|smembers|hvals|zrange|hgetall|hmget)$/;

function parseOf(model: Model, read: Node): Invocation | undefined {
  const printed = methodCallOn(read);
  if (printed?.name === 'toString') return parseOf(model, printed.call);
  const call = callTaking(read);
  if (call && lastName(call) === 'String') return parseOf(model, call);
  return call && model.tree.textOf(call.callee) === 'JSON.parse' ? call : undefined;
}

/** The reads of each stored value in a reply. */
function valueReads({ tree }: Model, { name }: Command, reads: Node[]): Node[] {
  if (GIVES_ONE.test(name)) return reads;
  const lists = pastFallbacks(tree, reads).flatMap((read) => {
    const listing = callTaking(read);
    if (listing && tree.textOf(listing.callee) === 'Object.values') return readsOf(tree, listing);
    const filter = methodCallOn(read);
    return filter?.name === 'filter' ? readsOf(tree, filter.call) : [read];
  });
  return lists.flatMap((read) => {
    const listing = callTaking(read);
    if (listing && tree.textOf(listing.callee) === 'Object.entries') {
      return partReads(tree, elementReads(tree, readsOf(tree, listing)) ?? [], '1') ?? [];
    }
    const field = name.startsWith('h') && !methodCallOn(read) && memberOn(read);
    return field ? readsOf(tree, field) : (elementReads(tree, [read]) ?? []);
  });
}

function dropParse({ tree }: Model, { call, name }: Command, parse: Invocation): InlineFix | undefined {
  const [argument, reviver] = parse.arguments;
  const value = argument && unwrap(argument);
  if (!GIVES_ONE.test(name) || reviver || value?.type !== 'Identifier') return undefined;
  // JSON.parse gave `any`, which the code after it may rely on.
  const end = call.callee.range[1];
  const isTyped = /\.[cm]?tsx?$/.test(tree.file) && !call.optional;
  const retype: TextEdit[] = isTyped ? [{ range: call.typeArguments?.range ?? [end, end], text: '<any>' }] : [];
  return {
    safety: 'unsafe',
    description: 'Use the reply without JSON.parse; a value that was encoded twice then stays a string',
    edits: [...retype, { range: parse.range, text: value.name }],
  };
}

/** A reply that Upstash has parsed, given to `JSON.parse`. */
export function parsedTwice(model: Model, command: Command, reads: Node[]): Misread | undefined {
  const { tree } = model;
  const { client, name, isRaw } = command;
  if (client.dialect !== 'upstash' || isRaw || !(GIVES_ONE.test(name) || GIVES_MANY.test(name))) return undefined;
  const values = pastFallbacks(tree, valueReads(model, command, reads));
  const mapped = reads
    .map((read) => methodCallOn(read)?.call)
    .find((call) => call?.arguments[0] && tree.textOf(call.arguments[0]) === 'JSON.parse');
  const parse = mapped ?? values.map((read) => parseOf(model, read)).find(Boolean);
  if (!parse) return undefined;
  const option = clientOption(client, 'automaticDeserialization');
  const rescue = closest(parse, (node) => node.type === 'TryStatement')?.handler;
  const allowsForBoth = values.some((read) => {
    return (
      (contains(rescue, read) && !isLogged(read)) ||
      (read.parent?.type === 'UnaryExpression' && read.parent.operator === 'typeof')
    );
  });
  if (allowsForBoth || (option.kind === 'constant' && !option.value)) return undefined;
  return { messageId: 'parsedTwice', related: [parse], fix: dropParse(model, command, parse) };
}

import {
  bindingOfFunction,
  callsOf,
  closest,
  hasWord,
  hostOf,
  inputsOf,
  isClass,
  isSharedWithOtherFiles,
  lastName,
  type Node,
  rootOf,
  unwrap,
} from '@redislint/analysis';
import type { Model } from '../../model/model.js';
import { optionOf } from '../../model/spelling.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

const ACKNOWLEDGES = /^(x?ack|xackdel|acknowledge)$/;

/** The streams that the file acknowledges: their names, or undefined for any. */
function acknowledgedStreams(model: Model): Set<string | undefined> {
  const isHelper = (call: Node): boolean => !model.commandAt(call) && hasWord([lastName(call)], ACKNOWLEDGES);
  if (model.tree.all('CallExpression').some(isHelper)) return new Set([undefined]);
  const acks = model.commands.filter(({ name, script }) => {
    return ACKNOWLEDGES.test(name) || (!!script && /xack|^\*?$/i.test(script.source?.pattern ?? ''));
  });
  return new Set(acks.map(({ key, script }) => (script ? undefined : key?.literal)));
}

/** A count or a flag carries no entry's id. */
function mayHoldIds(model: Model, value: Node): boolean {
  const { tree, values } = model;
  if (value.type === 'Property') return mayHoldIds(model, value.value);
  if (/^(Object|Array)Expression$/.test(value.type))
    return tree.childrenOf(value).some((each) => mayHoldIds(model, each));
  const binding = tree.scopes.bindingOf(unwrap(value));
  const initial = binding?.declaration.type === 'VariableDeclarator' ? binding.declaration.init : undefined;
  const isPlain = /^(Binary|Unary)Expression$/.test(unwrap(value).type) || /\.length\b[^.]*$/.test(tree.textOf(value));
  return !isPlain && values.of(value).kind !== 'nothing' && values.constant(initial ?? value) === undefined;
}

/** Whether the entries that a call gives are returned or yielded, by way of this file's own helpers, to other files. */
function isReturnedOut(model: Model, call: Node, seen = new Set<Node>()): boolean {
  const { tree } = model;
  const host = hostOf(call);
  if (!host || seen.has(host)) return false;
  seen.add(host);
  const results = [...tree.returnedBy(host), ...tree.all('YieldExpression', host)];
  if (!results.some((result) => mayHoldIds(model, result))) return false;
  const binding = bindingOfFunction(tree, host);
  const isPrivate = binding ? !isSharedWithOtherFiles(tree, binding) : /^(private|#)/.test(tree.textOf(host.parent));
  const callers = isPrivate ? callsOf(tree, host) : [];
  return callers.length === 0 || callers.some((caller) => isReturnedOut(model, caller, seen));
}

/** Whether a later call gives code out of sight what it needs to acknowledge the entries. */
function isHandedOn(model: Model, { host, receiver, call }: Command): boolean {
  const { tree } = model;
  const root = rootOf(receiver);
  const binding = tree.scopes.bindingOf(root);
  const othersHaveClient = binding ? isSharedWithOtherFiles(tree, binding) : !!closest(call, isClass)?.superClass;
  return tree.all('CallExpression', host).some((each) => {
    if (each.range[0] < call.range[1] || model.commandAt(each)) return false;
    if (each.arguments.some((argument) => [receiver, root].some((node) => tree.textOf(node) === tree.textOf(argument))))
      return true;
    const callee = tree.scopes.bindingOf(rootOf(each.callee));
    const isOutOfSight = callee?.kind === 'import' || lastName(each) === 'emit';
    const getsEntry = (argument: Node): boolean =>
      !/fields|payload|data|body|\.message\b/i.test(tree.textOf(argument)) &&
      [...inputsOf(tree, argument)].some(({ identifier }) => identifier.range[0] > call.range[0]);
    return (
      othersHaveClient && isOutOfSight && !/^log/i.test(callee?.identifier.name ?? '') && each.arguments.some(getsEntry)
    );
  });
}

export default defineRule({
  name: 'require-stream-ack',
  description: 'Require entries that are read in a consumer group to be acknowledged',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    neverAcknowledged:
      "Nothing acknowledges what XREADGROUP reads, so every entry stays in the group's pending list, which grows for ever and is delivered again on recovery. Send XACK once an entry is handled, or read with NOACK.",
  },
  *check(model) {
    const reads = model.commands.filter(({ name }) => name === 'xreadgroup');
    const acknowledged = reads.length > 0 ? acknowledgedStreams(model) : new Set();
    // What holds for a function's first read on a client holds for its later ones.
    const escapes = new Map<string, boolean>();
    for (const command of reads) {
      const streams = command.keys.map(({ literal }) => literal);
      const mayBeAny = streams.length === 0 || streams.includes(undefined);
      const isAcknowledged = mayBeAny
        ? acknowledged.size > 0
        : [undefined, ...streams].some((each) => acknowledged.has(each));
      if (isAcknowledged) continue;
      const reader = `${command.host?.range[0]} ${model.tree.textOf(command.receiver)}`;
      escapes.set(reader, escapes.get(reader) ?? (isReturnedOut(model, command.call) || isHandedOn(model, command)));
      if (escapes.get(reader)) continue;
      // What follows STREAMS is no option, even when it is spread.
      const end = command.args.findIndex((each) => model.values.word(each) === 'STREAMS');
      const options = { ...command, args: end === -1 ? command.args : command.args.slice(0, end) };
      if (!optionOf(model, options, /^NOACK$/)) yield { subject: command, messageId: 'neverAcknowledged' };
    }
  },
});

import {
  enclosingFunction,
  fitted,
  isLengthTested,
  lastName,
  LIST_NAME,
  listOriginOf,
  type Model,
  type Node,
  type Operation,
  producerOf,
  receiverOf,
  replyStyleOf,
  unwrap,
  VARIADIC,
} from '@redislint/analysis';
import { isStrict } from '../../config/policy.js';
import type { InlineFix } from '../../finding.js';
import { defineRule } from '../rule.js';

const HAS_NO_LENGTH = /^(new Set|Object\.fromEntries)\b|\.(keys|values|entries)\(\)$/;

/** The list, under a name that can be read again, where it is surely an array. */
function namedArray(model: Model, list: Node): Node | undefined {
  const node = unwrap(list);
  const mapped = node.type === 'CallExpression' && lastName(node) === 'map' && receiverOf(node);
  const named = mapped ? unwrap(mapped) : node;
  if (!/^[\w$.#]+$/.test(model.tree.textOf(named))) return undefined;
  if (mapped) return named;
  const { isList, alike } = listOriginOf(model.project, model.at(named));
  const made = alike.map((each) => producerOf(each.node)).find((each) => each.type !== 'Identifier');
  return isList && !(made && HAS_NO_LENGTH.test(model.tree.textOf(made))) ? named : undefined;
}

function skipIfEmpty(model: Model, command: Operation, list: Node, replyForNone?: string): InlineFix | undefined {
  const { tree } = model;
  const named = namedArray(model, list);
  if (!named) return undefined;
  const test = `${tree.textOf(named)}.length > 0`;
  const { call, batch } = command;
  const sent = call.parent.type === 'AwaitExpression' ? call.parent : call;
  const statement = sent.parent;
  const fix = {
    safety: 'unsafe',
    description: 'Send nothing for an empty list, where the command used to fail',
  } as const;
  if (statement.type === 'ExpressionStatement') {
    // In a chain, the commands before this one would be skipped too.
    const standsAlone =
      /^(BlockStatement|Program|SwitchCase)$/.test(statement.parent.type) &&
      model.operationsAt(command.receiver.node).length === 0;
    return standsAlone
      ? { ...fix, edits: [{ range: [statement.range[0], statement.range[0]], text: `if (${test}) ` }] }
      : undefined;
  }
  const isAwaited = sent !== call || (statement.type === 'ReturnStatement' && enclosingFunction(call)?.async);
  if (batch || !replyForNone || !isAwaited) return undefined;
  return {
    ...fix,
    edits: [{ range: sent.range, text: fitted(sent, `${test} ? ${tree.textOf(sent)} : ${replyForNone}`, true) }],
  };
}

export default defineRule({
  name: 'no-empty-variadic',
  description: 'Disallow giving a list that can be empty to a command that needs at least one item',
  severity: 'warn',
  preset: 'recommended',
  fixes: ['unsafe'],
  messages: {
    canBeEmpty: 'This list can be empty, and then {{command}} {{effect}}. Check its length first.',
  },
  /** Related: where the list comes from. */
  *check(model, config) {
    const { project } = model;
    for (const operation of model.operations) {
      const { name, args, client, inner, sent } = operation;
      const [, leading, replyForNone] = VARIADIC.find(([names]) => names.test(name)) ?? [];
      const argument = leading !== undefined && args.length === leading + 1 && args[leading];
      if (!argument || operation.inScript || operation.library) continue;
      const isSpread = argument.node.type === 'SpreadElement';
      const list = argument.node.type === 'SpreadElement' ? argument.at(argument.node.argument) : argument;
      // An array that is not spread is one item there.
      const needsSpread = replyStyleOf(client).takesItemsAs === 'spread';
      if (needsSpread && !isSpread && !/^(mget|m?set|hm?set|xack|xdel)$/.test(name)) continue;
      const origin = listOriginOf(project, list, isStrict(config));
      const { emptiness, alike } = origin;
      const isList = isSpread || origin.isList || /^m(get|set)/.test(name) || LIST_NAME.test(lastName(list.node) ?? '');
      if (!isList || !emptiness || isLengthTested(project, operation, origin)) continue;
      // A function that only passes its caller's list on is not at fault for it, and callers in sight speak for themselves.
      const isPassedOn = (): boolean =>
        !!inner ||
        (alike.length === 1 && !isStrict(config)) ||
        (!!operation.host && project.callersOf(operation.host).length > 0);
      if (emptiness === 'possible' && isPassedOn()) continue;
      const effect = needsSpread && name === 'sadd' ? 'adds a null member' : "fails with 'wrong number of arguments'";
      yield {
        subject: operation,
        messageId: 'canBeEmpty',
        data: { command: name.toUpperCase(), effect },
        related: alike.slice(-1),
        cause: sent.node,
        fix: inner ? undefined : skipIfEmpty(model, operation, list.node, replyForNone),
      };
    }
  },
});

import { enclosingFunction, fitted, lastName, type Node, receiverOf, unwrap } from '@redislint/analysis';
import type { InlineFix } from '../../finding.js';
import type { Model } from '../../model/model.js';
import { producerOf } from '../../model/replies.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';
import { isGuarded } from './length-guards.js';
import { listOriginOf } from './list-origins.js';

/** Commands that need at least one item: how many arguments come before the list, and their reply for no items. */
const VARIADIC: [names: RegExp, leading: number, replyForNone?: string][] = [
  [/^(del|unlink|exists|touch|pfcount)$/, 0, '0'],
  [/^(mget|sinter|sunion|sdiff)$/, 0, '[]'],
  [/^(mset|msetnx|watch)$/, 0],
  [/^(sadd|srem|hdel|zrem|zadd|xdel|hset)$/, 1, '0'],
  [/^(hmget|smismember|zmscore)$/, 1, '[]'],
  [/^([lr]pushx?|hmset)$/, 1],
  [/^xack$/, 2, '0'],
];

const HAS_NO_LENGTH = /^(new Set|Object\.fromEntries)\b|\.(keys|values|entries)\(\)$/;
const PLURAL = /(^(keys|ids|members)|[a-z](Keys|Ids|Members))$/;

/** The list, under a name that can be read again, where it is surely an array. */
function namedArray(model: Model, list: Node): Node | undefined {
  const node = unwrap(list);
  const mapped = node.type === 'CallExpression' && lastName(node) === 'map' && receiverOf(node);
  const named = mapped ? unwrap(mapped) : node;
  if (!/^[\w$.#]+$/.test(model.tree.textOf(named))) return undefined;
  if (mapped) return named;
  const { isList, alike } = listOriginOf(model, named);
  const made = alike.map((each) => producerOf(model.tree, each)).find((each) => each.type !== 'Identifier');
  return isList && !(made && HAS_NO_LENGTH.test(model.tree.textOf(made))) ? named : undefined;
}

function skipIfEmpty(model: Model, command: Command, list: Node, replyForNone?: string): InlineFix | undefined {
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
      /^(BlockStatement|Program|SwitchCase)$/.test(statement.parent.type) && !model.commandAt(command.receiver);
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
  *check(model) {
    for (const command of model.commands) {
      const { name, args, client } = command;
      const [, leading, replyForNone] = VARIADIC.find(([names]) => names.test(name)) ?? [];
      const argument = leading !== undefined && args.length === leading + 1 && args[leading];
      if (!argument) continue;
      const isSpread = argument.type === 'SpreadElement';
      const list = isSpread ? argument.argument : argument;
      const isUpstash = client.dialect === 'upstash';
      // Upstash takes an array that is not spread for one item.
      if (isUpstash && !isSpread && !/^(mget|m?set|hm?set|xack|xdel)$/.test(name)) continue;
      const origin = listOriginOf(model, list);
      const isList = isSpread || origin.isList || /^m(get|set)/.test(name) || PLURAL.test(lastName(list) ?? '');
      // A function that only passes its caller's list on is not at fault for it.
      const isPassedOn = origin.emptiness === 'possible' && origin.alike.length === 1;
      const canBeEmpty = !!origin.emptiness && (model.isStrict || !isPassedOn);
      if (!isList || !canBeEmpty || isGuarded(model, command, origin)) continue;
      const effect = isUpstash && name === 'sadd' ? 'adds a null member' : "fails with 'wrong number of arguments'";
      yield {
        subject: command,
        messageId: 'canBeEmpty',
        data: { command: name.toUpperCase(), effect },
        related: origin.alike.slice(-1),
        fix: skipIfEmpty(model, command, list, replyForNone),
      };
    }
  },
});

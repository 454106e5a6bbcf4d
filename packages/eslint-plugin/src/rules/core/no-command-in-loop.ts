import {
  awaitOf,
  contains,
  enclosingFunction,
  guardsOf,
  isInTryPart,
  lastName,
  type Loop,
  type Node,
  sourcesOf,
  type TSESTree,
  withSources,
} from '@redislint/analysis';
import { exitsOf, isPerItem, loopAround, loopInputsOf } from '../../model/loops.js';
import type { Model } from '../../model/model.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

function couldBeBatched(command: Command): boolean {
  const { traits, name, batch, call } = command;
  const worksOnData = command.keys.length > 0 || name === 'publish';
  const needsItsTurn = traits.blocks || traits.scans || traits.subscribes || name === 'watch';
  return worksOnData && !needsItsTurn && !batch && !!awaitOf(call);
}

/** What a pass waits for besides Redis. Such work sets the pace, and fixes the order of the commands around it. */
function otherWaits(model: Model, loop: Loop): TSESTree.AwaitExpression[] {
  return model.tree.all('AwaitExpression', loop.body).filter((wait) => {
    return (
      enclosingFunction(wait) === enclosingFunction(loop) &&
      !model.commandsIn(wait).some(({ call }) => awaitOf(call) === wait)
    );
  });
}

function comesFromReply(model: Model, loop: Loop, node: Node): boolean {
  return withSources(model.tree, node).some(
    (source) => contains(loop.body, source) && model.commandsIn(source).length > 0,
  );
}

/** Whether a pass needs a reply from the pass before, as when it follows a chain of keys. */
function isChained(model: Model, loop: Loop, { args }: Command): boolean {
  const inputs = args.flatMap((argument) => loopInputsOf(model, loop, argument));
  const carried = inputs.filter(({ identifier }) => !contains(loop.body, identifier));
  const assigned = carried.flatMap((binding) => sourcesOf(model.tree, binding));
  return assigned.some((source) => contains(loop.body, source) && comesFromReply(model, loop, source));
}

/** `while (…) { const item = await lpop(key); if (!item) break; items.push(item) }` */
function drainsOneByOne(model: Model, loop: Loop, command: Command): boolean {
  const isSinglePop = /^(lpop|rpop|spop)$/.test(command.name) && command.args.length === 1;
  const collects = model.tree
    .all('CallExpression', loop.body)
    .some((call) => /^(push|add)$/.test(lastName(call) ?? ''));
  return isSinglePop && collects && model.commandsIn(loop).length === 1 && otherWaits(model, loop).length === 0;
}

/** One command for each server, or for each group of items, is a batch already. */
function isGrouped(model: Model, loop: Loop, { keys, args, receiver }: Command): boolean {
  const isPerServer = loopInputsOf(model, loop, receiver).some(({ identifier }) => !contains(loop.body, identifier));
  const varies = (node: Node): boolean => loopInputsOf(model, loop, node).length > 0;
  const spreadsGroup = args.some(
    (each) => each.type === 'SpreadElement' && each.argument.type === 'Identifier' && varies(each),
  );
  return isPerServer || (keys.length > 0 && keys.every(({ node, isList }) => (varies(node) ? isList : spreadsGroup)));
}

function isOverCollection({ tree }: Model, loop: Loop): boolean {
  return loop.type === 'ForStatement' ? /\.length$/.test(tree.textOf(loop.test ?? loop)) : /^For/.test(loop.type);
}

/** Whether what the server answers can end the loop, as in a retry or a search. */
function stopsOnReply(model: Model, loop: Loop): boolean {
  return exitsOf(model, loop).some((exit) => {
    const tests = guardsOf(exit, loop);
    const isAlways = tests.length === 0 && !isInTryPart(exit, 'handler');
    return isAlways || !isOverCollection(model, loop) || tests.some((test) => comesFromReply(model, loop, test));
  });
}

/** Amid other work or early exits, only a lookup by the item can surely be made ahead for all items. */
function isLookupByItem(model: Model, loop: Loop, { traits, args, call, key }: Command): boolean {
  if (traits.writes || !traits.type || !isOverCollection(model, loop) || guardsOf(call, loop).length > 0) return false;
  const isHeldBack = otherWaits(model, loop).some(({ range, argument }) => {
    const isPause = /sleep|delay|wait|timeout/i.test(model.tree.textOf(argument).slice(0, 60));
    return isPause || range[0] < call.range[1];
  });
  const isRewritten = model
    .commandsIn(loop)
    .some((other) => other.traits.writes && other.key?.pattern === key?.pattern);
  return !isHeldBack && !isRewritten && args.some((argument) => loopInputsOf(model, loop, argument).length > 0);
}

function isSentPerItem(model: Model, loop: Loop, command: Command): boolean {
  if (!isPerItem(model, loop) || isGrouped(model, loop, command) || isChained(model, loop, command)) return false;
  return (otherWaits(model, loop).length === 0 && !stopsOnReply(model, loop)) || isLookupByItem(model, loop, command);
}

export default defineRule({
  name: 'no-command-in-loop',
  description: 'Disallow awaiting one command per item where one batch would do',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    perItem:
      '{{command}} is awaited once per item, so the loop takes a round trip for each. Send the commands as one batch.',
    drain: '{{command}} takes one item per round trip. Give it a count and take them all at once.',
  },
  /** Related: the loop. */
  *check(model) {
    // The commands of one `Promise.all` share a round trip.
    const reported = new Set<Node | undefined>();
    for (const command of model.commands) {
      const loop = couldBeBatched(command) && loopAround(command.call);
      if (!loop || reported.has(awaitOf(command.call))) continue;
      const messageId = drainsOneByOne(model, loop, command)
        ? 'drain'
        : isSentPerItem(model, loop, command) && 'perItem';
      if (!messageId) continue;
      reported.add(awaitOf(command.call));
      yield { subject: command, messageId, data: { command: command.name.toUpperCase() }, related: [loop] };
    }
  },
});

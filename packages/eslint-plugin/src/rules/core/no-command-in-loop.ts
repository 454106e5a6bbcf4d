import { exitsOf, isPerItem, loopAround, loopInputsOf } from '../../model/loops.js';
import type { Model } from '../../model/model.js';
import type { Command } from '../../model/types.js';
import {
  contains,
  enclosingFunction,
  lastName,
  type Loop,
  type Node,
  type TSESTree,
  unwrap,
} from '../../syntax/ast.js';
import { awaitOf, guardsOf, inputsOf, sourcesOf } from '../../syntax/flow.js';
import { defineRule } from '../rule.js';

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

/** Whether a pass needs a reply from the pass before, as when it follows a chain of keys. */
function isChained(model: Model, loop: Loop, command: Command): boolean {
  const { tree } = model;
  const isReply = (source: Node): boolean => {
    return (
      contains(loop, source) &&
      [source, ...[...inputsOf(tree, source)].map(({ declaration }) => declaration)].some((node) => {
        return contains(loop.body, node) && model.commandsIn(node).length > 0;
      })
    );
  };
  return command.args
    .flatMap((argument) => loopInputsOf(model, loop, argument))
    .some((binding) => {
      return !contains(loop.body, binding.identifier) && sourcesOf(tree, binding).some(isReply);
    });
}

/** `while (…) { const item = await lpop(key); if (!item) break; items.push(item) }` */
function drainsOneByOne(model: Model, loop: Loop, command: Command): boolean {
  const isSinglePop = /^(lpop|rpop|spop)$/.test(command.name) && command.args.length === 1;
  const collects = model.tree
    .all('CallExpression', loop.body)
    .some((call) => /^(push|add)$/.test(lastName(call) ?? ''));
  return isSinglePop && collects && model.commandsIn(loop).length === 1 && otherWaits(model, loop).length === 0;
}

function isSentPerItem(model: Model, loop: Loop, command: Command): boolean {
  const fromLoop = (node: Node): boolean => loopInputsOf(model, loop, node).length > 0;
  // One command for each server, or for each group of items, is a batch already.
  const isGrouped =
    command.keys.some(({ isList }) => isList) && command.keys.every(({ node, isList }) => isList && fromLoop(node));
  const isPerServer = loopInputsOf(model, loop, command.receiver).some(
    ({ identifier }) => !contains(loop.body, identifier),
  );
  if (!isPerItem(model, loop) || isPerServer || isGrouped || isChained(model, loop, command)) return false;

  const waits = otherWaits(model, loop);
  const exits = exitsOf(model, loop);
  if (waits.length === 0 && exits.length === 0) return true;
  // Amid other work or early exits, only a lookup by the item can surely be made ahead for all items.
  const isLookup = !command.traits.writes && !!command.traits.type && command.args.some(fromLoop);
  const isFirst = waits.every((wait) => wait.range[0] > command.call.range[1]);
  const isPaced = waits.some(({ argument }) =>
    /sleep|delay|wait|timeout/i.test(model.tree.textOf(unwrap(argument)).slice(0, 60)),
  );
  const isOverItems =
    loop.type === 'ForOfStatement' ||
    (loop.type === 'ForStatement' && /\.length$/.test(model.tree.textOf(loop.test ?? loop)));
  const isRewritten = model
    .commandsIn(loop)
    .some((other) => other.traits.writes && other.key?.pattern === command.key?.pattern);
  return isLookup && isFirst && !isPaced && isOverItems && !isRewritten && guardsOf(command.call, loop).length === 0;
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

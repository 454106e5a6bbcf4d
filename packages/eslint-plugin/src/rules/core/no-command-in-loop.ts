import {
  awaitOf,
  type ClientCall,
  contains,
  enclosingFunction,
  EXECUTING_METHODS,
  failureOf,
  goesRound,
  guardsOf,
  isOperation,
  lastName,
  loopAround,
  loopInputsOf,
  mayPrecede,
  type Model,
  type Node,
  onlySends,
  type Operation,
  type Pass,
  passOf,
  PAUSE,
  receiverOf,
  sourcesOf,
} from '@redislint/analysis';
import { defineRule, type Report } from '../rule.js';

/** A wrapper that sends more is a feature of its own, which its caller cannot put in a batch. */
const MAX_COMMANDS = 3;

function couldBeBatched({ keys, traits, name, inScript, via, library }: Operation): boolean {
  const worksOnData = library ? !!library.method.batchWith : keys.length > 0 || name === 'publish';
  const needsItsTurn = traits.blocks || traits.scans || traits.subscribes || name === 'watch';
  return worksOnData && !needsItsTurn && !inScript && !via.slice(1).some(({ node }) => loopAround(node));
}

/** `while (…) { const item = await lpop(key); if (!item) break; items.push(item) }` */
function drainsOneByOne({ tree }: Model, pass: Pass, { name, args }: Operation): boolean {
  const isSinglePop = /^(lpop|rpop|spop)$/.test(name) && args.length === 1;
  const isAlone = isSinglePop && pass.operations.length === 1 && pass.otherWaits.length === 0;
  return (
    isAlone && tree.all('CallExpression', pass.loop.body).some((call) => /^(push|add)$/.test(lastName(call) ?? ''))
  );
}

/** One command for each server, or for each group of items, is a batch already. */
function isGrouped({ loop }: Pass, { call, keys, args, via }: Operation): boolean {
  const receiver = receiverOf(call);
  const isPerServer =
    receiver && loopInputsOf(loop, receiver).some(({ identifier }) => !contains(loop.body, identifier));
  const varies = ({ node }: { node: Node }): boolean => via.length > 1 || loopInputsOf(loop, node).length > 0;
  const spreadsGroup = args.some(
    (each) => each.node.type === 'SpreadElement' && each.node.argument.type === 'Identifier' && varies(each),
  );
  return !!isPerServer || (keys.length > 0 && keys.every((key) => (varies(key) ? key.isList : spreadsGroup)));
}

/** Amid other work or early exits, only a lookup by the item can surely be made ahead for all items. */
function isLookupByItem({ tree }: Model, pass: Pass, { traits, call, key }: Operation): boolean {
  const { loop, otherWaits, written } = pass;
  if (traits.writes || !traits.type || !pass.isOverCollection || guardsOf(call, loop).length > 0) return false;
  const isHeldBack = otherWaits.some((wait) => PAUSE.test(tree.textOf(wait).slice(0, 66)) || mayPrecede(wait, call));
  return (
    !isHeldBack && !written.has(key?.pattern) && call.arguments.some((each) => loopInputsOf(loop, each).length > 0)
  );
}

/** A read that asks the same for every item belongs before the loop, and there is nothing to batch. */
function isSameEachTime({ tree }: Model, { loop, written }: Pass, { traits, call, key }: Operation): boolean {
  if (traits.writes || loop.type !== 'ForOfStatement' || written.has(key?.pattern)) return false;
  // A call that takes nothing, such as `queue.shift()`, may give something new each time.
  const movesOn = (source: Node): boolean =>
    tree.all('CallExpression', source).some((each) => each.arguments.length === 0);
  return loopInputsOf(loop, call).every(
    (binding) =>
      contains(loop.body, binding.identifier) &&
      tree.scopes.writesTo(binding).length === 0 &&
      !sourcesOf(tree, binding).some(movesOn),
  );
}

function faultOf(model: Model, pass: Pass, sent: ClientCall): 'perItem' | 'drain' | 'batchPerItem' | undefined {
  const operations = isOperation(sent) ? [sent] : (sent.batch?.operations ?? []);
  const [first] = operations;
  // A wrapper may send something on the side, and not wait for it.
  if (sent.inner && !failureOf(sent.inner).isAwaited) return undefined;
  if (!first || !operations.every(couldBeBatched) || !onlySends(model.project, sent.call)) return undefined;
  if (first === sent && sent.via.length === 1 && drainsOneByOne(model, pass, first)) return 'drain';
  if (!pass.isPerItem || !goesRound(pass.loop, sent.call)) return undefined;
  if (operations.some((each) => (each === sent && isGrouped(pass, each)) || pass.needsEarlierReply(each)))
    return undefined;
  if (operations.every((each) => each === sent && isSameEachTime(model, pass, each))) return undefined;
  const isSentAlone = pass.otherWaits.length === 0 && !pass.stopsOnReply;
  if (first === sent)
    return isSentAlone || (!first.inner && isLookupByItem(model, pass, first)) ? 'perItem' : undefined;
  // A batch that outlives the pass, or is filled in a loop of its own, holds a group of items.
  const isOfThisPass = ({ call, host }: Operation): boolean =>
    host === enclosingFunction(call) && loopAround(call) === pass.loop;
  const isOpenedHere = sent.via.length > 1 || contains(pass.loop.body, sent.batch?.opener?.node ?? model.tree.program);
  return isSentAlone &&
    isOpenedHere &&
    !pass.watches &&
    operations.every((each) => isOfThisPass(each) && !each.keys.some(({ isList }) => isList))
    ? 'batchPerItem'
    : undefined;
}

export default defineRule({
  name: 'no-command-in-loop',
  description: 'Disallow awaiting one command per item where one batch would do',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    perItem: '{{command}} is awaited once per item, so the loop takes a round trip for each. {{advice}}',
    drain: '{{command}} takes one item per round trip. Give it a count and take them all at once.',
    batchPerItem:
      'This batch is sent and awaited once per item, so the loop takes a round trip for each. Queue the commands of many items before you send it.',
  },
  /** Related: the loop. */
  *check(model): Iterable<Report<'perItem' | 'drain' | 'batchPerItem'>> {
    // The commands of one `Promise.all` share a round trip.
    const reported = new Set<Node>();
    for (const sent of model.calls) {
      const isSent = isOperation(sent) ? !sent.batch : EXECUTING_METHODS.test(sent.method);
      const wait = isSent && awaitOf(sent.call);
      const loop = wait && !reported.has(wait) && loopAround(sent.call);
      if (!loop || model.operationsAt(sent.call).filter((each) => !each.inScript).length > MAX_COMMANDS) continue;
      const messageId = faultOf(model, passOf(model, loop), sent);
      if (!messageId) continue;
      reported.add(wait);
      const { name = '', library } = isOperation(sent) ? sent : {};
      const command = library ? `\`${sent.method}\`` : name.toUpperCase();
      const advice = library ? `Use ${library.method.batchWith}.` : 'Send the commands as one batch.';
      yield { subject: sent, messageId, data: { command, advice }, related: [loop], cause: loop };
    }
  },
});

import {
  contains,
  enclosingFunction,
  guardsOf,
  isWrite,
  type Loop,
  methodCallOn,
  nameOf,
  type Node,
  rootOf,
  siblingsOf,
} from '@redislint/analysis';
import { clientOption, type Model } from '@redislint/eslint-plugin/internal';
import { type Failures, isInTry, lastingWrite } from './failures.js';
import { type Halves, named } from './independence.js';
import { kindOf } from './items.js';
import { changesData, consumer, needsPipeline } from './order.js';
import { boundOf, commandsOf, headerOf, type Shape } from './shape.js';

/** The most commands that a batch is known to hold. */
const LARGEST_BATCH = 200_000;

type Risk = string | false | undefined;

/** What steers the loop, and can be changed by other code while the loop waits. */
function volatileControl({ tree }: Model, { loop, sends }: Shape, { head }: Halves): Node | undefined {
  const fn = enclosingFunction(loop);
  const controls = [headerOf(loop), ...sends.flatMap(({ wait }) => guardsOf(wait, loop))];
  const isChange = (use: Node): boolean => {
    const owner = enclosingFunction(use);
    if (!owner || owner === fn || nameOf(owner) === 'constructor') return false;
    const isElementWrite = use.parent?.type === 'MemberExpression' && isWrite(use.parent);
    return (
      isWrite(use) ||
      isElementWrite ||
      /^(push|unshift|splice|shift|pop|add|set|delete|clear)$/.test(methodCallOn(use)?.name ?? '')
    );
  };
  return head.reads.find(({ node, root, steps }) => {
    if (!controls.some((control) => contains(control, node))) return false;
    if (steps.includes('aborted')) return true;
    const subject = tree
      .textOf(tree.definitionOf(node).type === 'MemberExpression' ? tree.definitionOf(node) : node)
      .replace(/\.(length|size)$/, '');
    const names = typeof root === 'object' ? tree.scopes.referencesTo(root) : tree.all('ThisExpression');
    return names.flatMap((name) => [name, name.parent]).some((use) => tree.textOf(use) === subject && isChange(use));
  })?.node;
}

const PACE = /\b(sequential(ly)?|serially|in series|one at a time|overwhelm|overload|throttl)/i;

/** Whether a comment in the loop, or just above it and its variables, says that it is slow on purpose. */
function asksForPace({ tree }: Model, loop: Loop): boolean {
  const before = siblingsOf(loop)?.findLast(({ type, range }) => {
    return range[1] <= loop.range[0] && type !== 'VariableDeclaration';
  });
  const start = before?.range[1] ?? loop.parent.range[0];
  return tree.commentsBetween(start, loop.range[1]).some(({ value }) => PACE.test(value));
}

/** What the server, or the client, does otherwise. */
function commandRisks(model: Model, shape: Shape, { head }: Halves, { catches }: Failures): Risk[] {
  const { tree } = model;
  const { loop, sends, dependents } = shape;
  const commands = commandsOf(shape);
  const taker = consumer(model, commands);
  const writes = commands.filter(changesData);
  const isStamped = writes.some(({ name, keys }) => {
    return head.clocks.some(
      (clock) => name === 'zadd' || keys.some(({ node }) => contains(tree.definitionOf(node), clock)),
    );
  });
  const reused = head.writes.find(({ root, isAssigned }) => {
    const isPassed = (argument: Node): boolean =>
      argument.type === 'Identifier' && tree.scopes.bindingOf(rootOf(argument)) === root;
    return !isAssigned && commands.some(({ args }) => args.some(isPassed));
  });
  const bound = boundOf(model, loop);
  const hasTimeout = commands.some(({ client }) => {
    return (
      clientOption(client, client.dialect === 'ioredis' ? 'commandTimeout' : 'commandOptions.timeout').kind ===
      'constant'
    );
  });
  return [
    taker && `if the loop fails, ${taker.name.toUpperCase()} has already taken the data of the later items`,
    dependents.some(changesData) &&
      'all reads come before the first write, so a write acts on an older reply, and an item that is listed twice is read twice before it',
    catches &&
      sends.slice(1).some((send) => send.commands.some(changesData)) &&
      "an item's later write is made even when its earlier command fails",
    isStamped && 'the items get nearly the same time, which no longer tells them apart',
    reused && `${named(model, reused.node)} is changed while earlier commands that hold it wait to be sent`,
    (bound ?? 0) > LARGEST_BATCH && `all ${bound} commands are held in memory at once`,
    hasTimeout && "the whole batch has to finish within the client's command timeout",
  ];
}

/** What the code around the commands does otherwise, when all goes well. */
function orderRisks(model: Model, shape: Shape, halves: Halves, { pitfalls }: Failures): Risk[] {
  const { loop, sends, pauses, exits } = shape;
  const { head, tail } = halves;
  const kind = loop.type === 'ForOfStatement' ? kindOf(model, loop.right) : 'array';
  const control = volatileControl(model, shape, halves);
  const early = head.unknown[0] ?? (lastingWrite(model, loop, tail) && head.computations[0]);
  const logTimes = new Set([
    ...head.logs.map((log) => (sends.some(({ wait }) => contains(wait, log)) ? 'reply' : 'head')),
    ...tail.logs.map(() => 'tail'),
  ]);
  const isUnbounded = kind === 'unknown' || loop.type.endsWith('WhileStatement');
  return [
    pauses.length > 0 && "all reads come before the loop's other work, so they do not see what that changes",
    kind === 'lazy' && 'the iterator runs to its end before the first reply',
    control && `the loop no longer sees what other code does to ${named(model, control)} while it waits`,
    early && `${named(model, early)} runs for every item before the first reply`,
    pauses.length === 0 && tail.unknown[0] && `${named(model, tail.unknown[0])} runs only after all commands were sent`,
    logTimes.size > 1 && 'the log lines come in another order',
    asksForPace(model, loop) && 'a comment says that the commands are meant to go one at a time',
    exits.length > 0 &&
      (isUnbounded ||
        pitfalls.length > 0 ||
        head.logs.length > 0 ||
        head.writes.some(({ root }) => typeof root !== 'object' || !contains(loop, root.identifier))) &&
      'every item is prepared and read, also those after the loop would have ended',
  ];
}

/** What is left otherwise after a failure. */
function failureRisks(
  model: Model,
  shape: Shape,
  { head, tail }: Halves,
  { leavesTrace, catches, pitfalls }: Failures,
): Risk[] {
  const { loop, sends } = shape;
  const writes = commandsOf(shape).some(changesData);
  const isInSend = (node: Node): boolean => sends.some(({ wait }) => contains(wait, node));
  const counter = lastingWrite(model, loop, head);
  const report = head.logs.find((log) => log.range[0] > (sends[0]?.wait.range[0] ?? 0) && !isInSend(log));
  const handling = writes ? tail.throwers.find((node) => !isInTry(model, loop, node)) : undefined;
  const preparing =
    leavesTrace || catches || tail.throwers.length > 0
      ? head.throwers.find((node) => !(isInSend(node) && (!writes || isInTry(model, loop, node))))
      : undefined;
  const isPipelined = needsPipeline(model, shape) && shape.tail.length > 0;
  return [
    counter && `${named(model, counter)} is changed for every item, even after one has failed`,
    report && `${named(model, report)} runs before the reply is in, even if the command fails`,
    handling && `if ${named(model, handling)} throws, the later items have already been written`,
    preparing && `if ${named(model, preparing)} throws, the earlier replies are not handled`,
    isPipelined && leavesTrace && 'if one command fails, no reply is handled, not even those before it',
    isPipelined && writes && pitfalls.length > 0 && 'if preparing an item throws, the earlier items are not written',
  ];
}

/** What batching would change beyond what a safe rewrite may. */
export function risksOf(model: Model, shape: Shape, halves: Halves, failures: Failures): string[] {
  return [commandRisks, orderRisks, failureRisks]
    .flatMap((risks) => risks(model, shape, halves, failures))
    .filter((risk) => typeof risk === 'string');
}

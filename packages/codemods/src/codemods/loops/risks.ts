import {
  contains,
  type Effect,
  globalCalled,
  guardsOf,
  inputsOf,
  isAction,
  isInOwnObject,
  lastName,
  mayAssign,
  mayPrecede,
  Model,
  type Node,
  type Operation,
  printingOf,
  QUEUE_LIMIT_OPTION,
  unwrap,
  usesOf,
} from '@redislint/analysis';
import type { Risk } from '../change.js';
import { commandAt } from '../commands.js';
import { effectsIn, isChangedByCallback, isLocal, quoted } from '../effects.js';
import { mayHaveOption } from '../project/clients.js';
import type { Shape } from './shape.js';

/** Writes that leave the same data when they are sent twice, as a client may do after a lost connection. */
const STORES = /^(set|p?setex|hm?set|sadd|zadd|pfadd)$/;
const REMOVES = /^(del|unlink|hdel|srem|zrem|p?expire(at)?|persist)$/;

export function onlyReads({ name, traits }: Operation): boolean {
  return !traits.writes && (!!traits.type || /^(exists|type|p?ttl)$/.test(name));
}

function isRepeatable({ tree }: Model, { name, call, condition }: Operation): boolean {
  const isRelative = name === 'zadd' && /incr/i.test(tree.textOf(call));
  return (
    (STORES.test(name) || REMOVES.test(name)) &&
    !isRelative &&
    condition !== 'unknown' &&
    usesOf(tree, call).length === 0
  );
}

/** What the server or the client does otherwise with a batch of these commands. */
function commandRisks(model: Model, commands: Operation[]): Risk[] {
  const writes = commands.filter((each) => !onlyReads(each));
  const unrepeatable = writes.find((each) => !isRepeatable(model, each));
  const stored = writes.find(({ name }) => !REMOVES.test(name));
  const limit = stored && printingOf(stored.client).batchLimit;
  return [
    unrepeatable &&
      `a failure or a lost connection can now repeat or lose a whole batch of ${unrepeatable.name.toUpperCase()}, not one`,
    writes.length > 0 &&
      commands.length > 1 &&
      !commands.every(({ traits }) => traits.deletes) &&
      "an item's commands no longer all come before the next item's",
    limit && `a batch of large values can pass ${limit}`,
    stored?.client.topology === 'pool' && 'a pool spreads the writes over its connections, so they lose their order',
    commands.some(({ client }) => mayHaveOption(model, client, QUEUE_LIMIT_OPTION)) &&
      'a batch can be longer than the queue that the client allows',
  ];
}

/** The effects of the code that gives the commands their items, their client and their arguments. */
function preparation(model: Model, { loop, source, item }: Shape, code: Node[], commands: Operation[]): Effect[] {
  const ofClients = commands.flatMap(({ receiver }) => effectsIn(model, receiver.node));
  // The items are fetched once, as before. Only a list that other code has can change under the loop.
  const lists = [source, model.tree.definitionOf(source)].filter(
    ({ type }) => !/^(Await|Array|New)Expression$/.test(type),
  );
  return [
    ...[item, ...code].flatMap((node) => effectsIn(model, node, loop)),
    ...ofClients.filter((each) => isAction(each) || (each.kind === 'read' && isLocal(each, loop))),
    ...lists.flatMap((each) => effectsIn(model, each)).filter(({ kind }) => kind === 'read'),
  ];
}

/** Whether other code can change what is read, while the loop waits. The function's objects may be its caller's too. */
function canChange(model: Model, { loop, commands }: Shape, read: Effect): boolean {
  const { root, node } = read;
  if (!root || !isLocal(read, loop) || isChangedByCallback(model, root)) return true;
  const field = unwrap(node).type === 'MemberExpression' ? lastName(node) : undefined;
  if (!field || field === 'length') return false;
  const isTested = commands.some(({ call }) => guardsOf(call, loop).some((guard) => contains(guard, node)));
  return isTested || mayAssign(model.project, field);
}

function earlyRisks(model: Model, shape: Shape, early: Effect[], commands: Operation[]): Risk[] {
  const action = early.find(isAction);
  const shared = early.find(
    (each) => each.kind === 'environment' || (each.kind === 'read' && canChange(model, shape, each)),
  );
  return [
    ...commandRisks(model, commands),
    !shape.isCollection &&
      (shape.loop.type === 'ForOfStatement'
        ? `${quoted(model, shape.source)} is not known to be an array, a Set or a Map, and is read a batch ahead`
        : `${quoted(model, shape.source)} is read once, not before each pass`),
    action &&
      `${quoted(model, action.node)} ${action.kind === 'write' ? 'is changed' : 'runs'} out of turn, while other items of the batch are under way`,
    shared && `${quoted(model, shared.node)} is read a batch ahead, and other code can change it meanwhile`,
    early.some(({ kind }) => kind === 'clock') &&
      !commands.every(onlyReads) &&
      'the items of a batch get nearly the same time',
  ];
}

/** What changes when the commands that a pass starts with are sent ahead, and the passes still run in turn. */
export function risksOfReadingAhead(model: Model, shape: Shape, head: Node[]): Risk[] {
  const { tree } = model;
  const { loop, sends, pauses } = shape;
  const commands = sends.map(({ command }) => command);
  const moved = [...head, ...commands.map(({ call }) => call)];
  const early = preparation(model, shape, moved, commands);
  const late = effectsIn(model, loop.body, loop).filter(({ node }) => !moved.some((each) => contains(each, node)));
  const inputs = new Set([shape.source, ...moved].flatMap((node) => [...inputsOf(tree, node)]));
  const names = new Set(moved.flatMap((node) => tree.all('MemberExpression', node)).map(lastName));
  const readsWhole = moved.flatMap((node) => tree.all('CallExpression', node)).some((call) => !commandAt(model, call));

  const isUnseen = (write: Effect): boolean => {
    const { root, node } = write;
    if (!root) return false;
    const isField = node.type === 'MemberExpression' && !node.computed && node.parent.type === 'AssignmentExpression';
    if (isField) return !names.has(lastName(node)) && lastName(node) !== 'length' && !readsWhole;
    // Any other object may be one that the commands read, under another name.
    const isAssigned = node.type === 'Identifier' && /^(Assignment|Update)Expression$/.test(node.parent.type);
    return (isInOwnObject(tree, node) || isAssigned) && !inputs.has(root) && isLocal(write, loop);
  };
  const clocks = effectsIn(model, loop.body).filter(({ kind }) => kind === 'clock');
  const isAfter = ({ node }: Effect): boolean =>
    commands.some(({ call }) => !contains(call, node) && mayPrecede(call, node));
  const conflict = late.find((each) => each.kind === 'unknown' || (each.kind === 'write' && !isUnseen(each)));
  return [
    ...earlyRisks(model, shape, early, commands),
    shape.commands.length > commands.length &&
      "the loop's other commands are still sent one at a time, and act on older replies",
    clocks.some(isAfter) &&
      !clocks.every(isAfter) &&
      'the time between the start of a pass and its reply is no longer that of its command',
    pauses.length > 0 &&
      'a batch is read before the other work that the loop waits for, and does not see what that changes',
    conflict && `a batch is read before ${quoted(model, conflict.node)}, and does not see what that changes`,
  ];
}

/** What changes when the passes of a batch run side by side. */
export function risksOfSendingTogether(model: Model, shape: Shape): Risk[] {
  const { loop, commands, pauses, exits } = shape;
  const early = preparation(model, shape, [loop.body], commands).filter(({ kind }) => kind !== 'await');
  // A function that throws is a check, and is meant to stop the later items too.
  const isChecked = early.some(
    ({ kind, node }) =>
      kind === 'throw' &&
      !((node.type === 'CallExpression' || node.type === 'NewExpression') && globalCalled(model.tree, node)),
  );
  return [
    ...earlyRisks(model, shape, early, commands),
    pauses.length > 0 && 'the passes of a batch do their other work side by side',
    (exits.length > 0 || isChecked) && 'the rest of a batch still runs after a `throw`',
  ];
}

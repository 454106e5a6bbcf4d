import {
  contains,
  enclosingFunction,
  guardsOf,
  isLoop,
  isWrite,
  lastName,
  type Loop,
  methodCallOn,
  type Model,
  nameOf,
  type Node,
  unwrap,
} from '@redislint/eslint-plugin';
import { decline } from '../../engine/codemod.js';
import { type Effects, effectsOf } from './effects.js';
import { kindOf } from './items.js';
import { changesData, checkDelivery, consumer, mayShareKey, removes } from './order.js';
import { affects, isOwnedBy, outlivesFailure, type Place } from './places.js';
import { commandsOf, type Shape } from './shape.js';

export interface Assessment {
  /** What batching would change. None means that it is safe. */
  risks: string[];
  /** The head can throw by itself, between two commands. */
  headThrows: boolean;
  /** The tail handles a command's failure. */
  catches: boolean;
  /** It can be seen afterwards how far the tail got before a failure. */
  leavesTrace: boolean;
  /** A failure must come out at its own item. */
  failsInTurn: boolean;
}

/** A short name for a call or a place. */
function named({ tree }: Model, node: Node): string {
  const isCall = node.type === 'CallExpression' || node.type === 'NewExpression';
  const text = tree.textOf(isCall ? node.callee : node);
  return `\`${/^[^\n]{1,40}$/.test(text) ? text : (lastName(node) ?? '…')}${isCall ? '()' : ''}\``;
}

function headerOf(loop: Loop): Node {
  return 'right' in loop ? loop.right : (loop.test ?? loop);
}

/** What steers the loop, and can be changed by other code while the loop waits. */
function volatileControl(model: Model, { loop, sends }: Shape, head: Effects): Place | undefined {
  const { tree } = model;
  const fn = enclosingFunction(loop);
  const controls = [headerOf(loop), ...sends.flatMap(({ wait }) => guardsOf(wait, loop))];
  return head.reads.find(({ node, root, steps }) => {
    if (!controls.some((control) => contains(control, node))) return false;
    if (steps.includes('aborted')) return true;
    const subject = tree.textOf(node).replace(/\.(length|size|(keys|values|entries)\(\))$/, '');
    const others = typeof root === 'object' ? tree.scopes.referencesTo(root) : tree.all('MemberExpression');
    return others.some((use) => {
      const changer = [use, use.parent].find((each) => each && tree.textOf(each) === subject);
      const owner = changer && enclosingFunction(changer);
      if (!owner || owner === fn || nameOf(owner) === 'constructor') return false;
      const isElementWrite = changer.parent?.type === 'MemberExpression' && isWrite(changer.parent);
      return (
        isWrite(changer) ||
        isElementWrite ||
        /^(push|unshift|splice|shift|pop|add|set|delete|clear)$/.test(methodCallOn(changer)?.name ?? '')
      );
    });
  });
}

/** Declines a loop whose passes cannot all be prepared before the first reply is in. */
function checkIndependence(model: Model, shape: Shape, head: Effects, tail: Effects): void {
  const { loop, carried, dependents } = shape;
  const fed = tail.writes.find((write) => head.reads.some((read) => affects(write, read)));
  if (fed) decline(`a pass depends on an earlier one through ${named(model, fed.node)}`);
  const isCarried = ({ root, isAssigned }: Place): boolean => !!isAssigned && carried.some((each) => each === root);
  const early = head.writes.find(
    (write) => !isCarried(write) && [...tail.reads, ...tail.writes].some((use) => affects(write, use)),
  );
  if (early) decline(`${named(model, early.node)} is changed before the command and used after it`);
  if (head.clocks.length > 0 && tail.clocks.length > 0) decline('the loop times each command');

  const commands = commandsOf(shape);
  const [dependent] = dependents;
  if (dependent && commands.some(changesData)) {
    decline(`${dependent.name.toUpperCase()} has to follow the write of its own pass, before the next pass starts`);
  }
  const feeds = dependents.find(
    (each) =>
      changesData(each) && !removes(each) && !each.traits.expires && commands.some((read) => mayShareKey(read, each)),
  );
  if (feeds) decline(`a pass may read what an earlier one wrote with ${feeds.name.toUpperCase()}`);
  const hoisted = model.tree
    .all('VariableDeclaration', loop)
    .find(({ kind }) => kind === 'var' || kind.endsWith('using'));
  if (hoisted && shape.tail.length > 0)
    decline(`a variable is declared with ${hoisted.kind}, so its life is not that of one pass`);
}

/** What would change for the program around the commands. Declines what would be plainly wrong. */
export function assess(model: Model, shape: Shape): Assessment {
  const { tree } = model;
  const { loop, sends, exits, pauses, dependents } = shape;
  const commands = commandsOf(shape);
  const waits = sends.map(({ wait }) => wait);
  const calls = [...commands, ...dependents].map(({ call }) => call);
  const withoutOwn = (effects: Effects, isPrivate: (write: Place) => boolean): Effects => ({
    ...effects,
    writes: effects.writes.filter((write) => !isPrivate(write)),
  });
  const isPrivate = (write: Place): boolean => isOwnedBy(tree, loop.body, write) && !isCounter(write);
  const isCounter = ({ root }: Place): boolean => typeof root === 'object' && isLoop(root.scope);
  const prepared = shape.tail.length > 0 ? [loop, ...waits] : [loop];
  const head = withoutOwn(effectsOf(model, prepared, { skip: shape.tail, sends: calls, prepares: true }), isPrivate);
  const tail = withoutOwn(effectsOf(model, shape.tail, { skip: waits, sends: calls }), isPrivate);
  checkDelivery(model, shape);
  checkIndependence(model, shape, head, tail);
  // A pass's own variable that is set between two commands is an input of the second.
  const between = effectsOf(model, shape.tail, { skip: waits, sends: calls }).writes;
  const late = sends.flatMap(({ wait }) => {
    const { reads } = effectsOf(model, [wait], { sends: calls });
    return between.filter((write) => write.node.range[1] < wait.range[0] && reads.some((read) => affects(write, read)));
  });
  if (late[0]) decline(`a command needs ${named(model, late[0].node)}, which is set after the command before it`);

  const risks: string[] = [];
  const risk = (node: Node | undefined, what: (name: string) => string): void =>
    void (node && risks.push(what(named(model, node))));
  const writes = commands.some(changesData);
  const lasting = (effects: Effects): Node | undefined =>
    effects.writes.find((write) => outlivesFailure(tree, loop, write))?.node;
  const kind = loop.type === 'ForOfStatement' ? kindOf(model, loop.right) : 'array';
  const catches = sends.some(({ wait }) => tree.all('TryStatement', loop).some(({ block }) => contains(block, wait)));
  const isAfterSend = (node: Node): boolean =>
    node.range[0] >= (waits[0]?.range[1] ?? 0) && !waits.some((wait) => contains(wait, node));

  if (writes && exits.length > 0) decline('the loop can end early, and a batch would also write the items after that');
  if (writes && pauses.length > 0) decline('each write is followed by other work, which sets its order and pace');
  const taker = consumer(model, commands);
  if (taker) risks.push(`if the loop fails, ${taker.name.toUpperCase()} has already taken the data of the later items`);
  if (dependents.some(changesData))
    risks.push(
      'all reads are made before the first write, so a write acts on an older reply, and a repeated item is read before its first write',
    );
  if (pauses.length > 0)
    risks.push('all reads are made before the other work of the loop, so they do not see what that changes');
  if (kind === 'lazy') risks.push('the iterator runs to its end before the first reply');
  risk(
    volatileControl(model, shape, head)?.node,
    (name) => `the loop no longer sees what other code does to ${name} while it waits`,
  );
  risk(head.unknown[0], (name) => `${name} runs for every item before the first reply`);
  risk(tail.unknown[0], (name) => `${name} runs only after all commands were sent`);
  risk(lasting(head), (name) => `${name} is changed for every item, even after one has failed`);
  risk(head.logs.find(isAfterSend), (name) => `${name} runs before the reply is in, even if the command fails`);
  if (head.logs.length > 0 && (tail.logs.length > 0 || exits.length > 0))
    risks.push('the log lines come in another order');
  if (lasting(tail))
    risk(head.computations[0], (name) => `${name} runs for every item before the first reply is handled`);
  if (writes)
    risk(
      tail.throwers.find((node) => !isCaught(model, loop, node)),
      (name) => `if ${name} throws, the later items have already been written`,
    );
  if (head.throwers.length > 0 && (catches || tail.logs.length > 0 || lasting(tail))) {
    risk(head.throwers[0], (name) => `if ${name} throws, the earlier replies are not handled`);
  }
  const stamped = commands.find(
    (command) =>
      changesData(command) &&
      head.clocks.some(
        (clock) => command.name === 'zadd' || command.keys.some(({ node }) => contains(tree.definitionOf(node), clock)),
      ),
  );
  if (stamped) risks.push('the items get nearly the same time, which no longer tells them apart');
  const readsIntoItems = head.throwers.length > 0 || head.reads.some(({ node }) => isInsideItem(model, loop, node));
  if (
    exits.length > 0 &&
    (kind === 'unknown' || readsIntoItems || !('right' in loop || loop.type === 'ForStatement'))
  ) {
    risks.push('every item is prepared and read, also those after the loop would have ended');
  }

  const leavesTrace = !!lasting(tail) || [tail.logs, tail.unknown, pauses, exits].some((nodes) => nodes.length > 0);
  // A loop that goes on to write is unsafe to batch anyway, and gets the form in which its writes can be batched next.
  const isWorthOrder = (leavesTrace || tail.throwers.length > 0) && !dependents.some(changesData);
  return {
    risks,
    headThrows: head.throwers.length > 0,
    catches,
    leavesTrace,
    failsInTurn: catches || exits.length > 0 || isWorthOrder,
  };
}

function isCaught({ tree }: Model, loop: Loop, node: Node): boolean {
  return tree.all('TryStatement', loop).some(({ block, handler }) => !!handler && contains(block, node));
}

/** A property of an item, which throws for an item that is missing. */
function isInsideItem(model: Model, loop: Loop, node: Node): boolean {
  const inner = unwrap(node);
  if (inner.type !== 'MemberExpression' || inner.optional) return false;
  const { object } = inner;
  const binding = model.tree.scopes.bindingOf(object);
  return binding
    ? contains(loop, binding.identifier)
    : object.type === 'MemberExpression' && (object.computed || isInsideItem(model, loop, object));
}

import {
  awaitOf,
  closest,
  contains,
  dominates,
  enclosingFunction,
  guardsOf,
  isAction,
  lastName,
  mayAssign,
  methodCallOn,
  Model,
  type Node,
  type Operation,
  rootOf,
  sameKey,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { isTypeScript } from '../../engine/kinds.js';
import { argumentsOf, commandsIn, direct, hasCallback, isOptional, isWrittenIn } from '../commands.js';
import { effectsIn, fixedNumber, isLocal, isPure, quoted } from '../effects.js';
import { changesOnTheWay, isUnknownAtWrite, type Meanwhile, meanwhileOf } from './meanwhile.js';
import { dependsOnReply } from './reply-test.js';
import { alwaysWrites, type Route, routeOf, standsAlone } from './route.js';

/** No run of Redis commands outlasts a TTL of this many seconds. */
const OUTLASTS_COMMANDS = 5;
/** Nor does a loop of them outlast this one, when no pass renews it. */
const OUTLASTS_A_LOOP = 600;

/** An EXPIRE and its writes, checked for all that could tell that the TTL is set earlier. */
export interface Pairing {
  expire: Operation;
  seconds?: number;
  routes: [Route, ...Route[]];
  /** The EXPIRE stays too: it serves paths without a write, the key may be written anew, or its reply is used. */
  staysToo: boolean;
  /** What can change, if anything. */
  risk?: string;
}

type Joining = Omit<Pairing, 'risk'>;

const isTry = (node: Node): node is Node => node.type === 'TryStatement';

/** The TTL of an EXPIRE or PEXPIRE, when it is surely a positive whole number of its unit. */
export function secondsOf(model: Model, { name, args }: Operation): number | undefined {
  const value = fixedNumber(model, args[1]?.node) ?? 0;
  const isRelative = name === 'expire' || name === 'pexpire';
  return isRelative && Number.isSafeInteger(value * 1000) && Number.isInteger(value) && value > 0
    ? value / (name === 'expire' ? 1 : 1000)
    : undefined;
}

export function isSameClient(model: Model, a: Operation, b: Operation): boolean {
  if (!b.client.library || b.client.mayDiffer || isOptional(a) !== isOptional(b)) return false;
  const isSpelledAlike = a.receiver.source === b.receiver.source && isPure(model, a.receiver.node);
  return isSpelledAlike || (!!a.client.id && a.client.id === b.client.id);
}

/** Declines a part of the EXPIRE that would have another value at the write. */
export function checkKnown(model: Model, route: Route, expire: Operation, expression: Node, what: string): void {
  if (dependsOnReply(model, route.write, expression)) decline(`${what} depends on the write's reply`);
  if (changesOnTheWay(model, route, expire, expression)) decline(`${what} changes between the write and EXPIRE`);
  if (isUnknownAtWrite(model, route, expression)) decline(`${what} is not known until after the write`);
}

/** What changes when the parts of an EXPIRE are evaluated with the write, or only once. */
function riskOfMoving(model: Model, parts: Node[]): string | undefined {
  const effects = parts.flatMap((each) => effectsIn(model, each));
  const action = effects.find(isAction);
  if (action) return `${quoted(model, action.node)} may have effects, and no longer runs after the write`;
  const variable = effects.find((each) => {
    const { kind, node, root } = each;
    const isAssigned = root ? model.tree.scopes.writesTo(root).length > 0 : node.type === 'CallExpression';
    return kind === 'read' && isAssigned && !isLocal(each, node);
  });
  return variable && `${quoted(model, variable.node)} is read before the write, and other code can change it meanwhile`;
}

/** Whether taking a property can throw: no type, default, test or use before the write shows that its object is there. */
function mayLackObject({ tree }: Model, access: Node, write: Node): boolean {
  if (access.type !== 'MemberExpression' || access.optional) return false;
  const { object } = access;
  const { identifier, kind } = tree.scopes.bindingOf(rootOf(object)) ?? {};
  const isUntyped = identifier?.typeAnnotation
    ? /^:\s*any\b/.test(tree.textOf(identifier.typeAnnotation))
    : kind === 'parameter' && identifier?.parent === enclosingFunction(identifier ?? access);
  if (isTypeScript(tree.file) && !isUntyped && !object.type.startsWith('TS')) return false;
  const hasDefault = object.type === 'Identifier' && identifier?.parent.type === 'AssignmentPattern';
  if (hasDefault || kind === 'import' || tree.definitionOf(object).type === 'ObjectExpression') return false;
  const isObject = (node: Node): boolean => tree.textOf(node) === tree.textOf(object);
  const isUsedBefore = tree
    .all('MemberExpression', enclosingFunction(access))
    .some((use) => isObject(use.object) && !use.optional && (contains(write, use) || dominates(use, write)));
  return !isUsedBefore && !guardsOf(access).some(isObject);
}

/** What changes when EXPIRE's condition is tested before the write's arguments are computed, and perhaps again later. */
function riskOfTestingFirst(model: Model, test: Node, { call }: Operation): string | undefined {
  const effects = effectsIn(model, test);
  const unsteady = effects.find(
    ({ kind, node }) =>
      kind === 'throw' || kind === 'clock' || (kind === 'dereference' && mayLackObject(model, node, call)),
  );
  if (unsteady)
    return `${quoted(model, unsteady.node)} now runs before the write, and may throw or give another result`;
  const action = call.arguments.flatMap((each) => effectsIn(model, each)).find(isAction);
  const field = effects.find(
    ({ kind, node }) =>
      kind === 'read' && node.type === 'MemberExpression' && mayAssign(model.project, lastName(node) ?? ''),
  );
  return (
    action &&
    field &&
    `${quoted(model, field.node)} is now tested before ${quoted(model, action.node)}, which can change it`
  );
}

function riskOnTheWay(
  model: Model,
  { expire, seconds }: Joining,
  route: Route,
  meanwhile: Meanwhile,
): string | undefined {
  const { commands, onKey, effects, waitsLong, unseen, throwing } = meanwhile;
  if (!seconds && onKey.some((other) => sameKey(other.key, expire.key))) {
    return 'a TTL of zero or less now deletes the key before the commands that follow the write, not after them';
  }
  if (waitsLong) return 'the TTL now starts before other work is awaited, so the key can expire during it';
  if (unseen) return `${quoted(model, unseen)} may use the key, which now has its TTL by then`;
  if (throwing) return `${quoted(model, throwing)} may throw, and the key then has a TTL that it did not get before`;
  if (!seconds) {
    const reason = 'the TTL is now computed and set before the code that follows the write, not after it';
    return commands.length + effects.length > 0 ? reason : undefined;
  }
  const needed = route.repeated && expire.condition ? OUTLASTS_A_LOOP : OUTLASTS_COMMANDS;
  return commands.length > 0 && seconds < needed
    ? 'the TTL now starts at the write, and is short enough to run out before the last command'
    : undefined;
}

/** Whether a command after the write can leave the key without the TTL that the write gave it. */
function canWipeTtl({ traits }: Operation): boolean {
  return traits.writes && (traits.creates || (!traits.type && !traits.expires));
}

/** Declines an EXPIRE that cannot be sent anywhere but where it is. */
function checkMovable({ model, tree }: Context, expire: Operation, writes: Operation[], seconds?: number): void {
  if (expire.batch || writes.some(({ batch }) => batch)) {
    decline('one of the commands is in a pipeline or MULTI without the other');
  }
  if (hasCallback(model, expire)) decline('EXPIRE has a callback');
  if (!writes.every((write) => isSameClient(model, expire, write))) decline('the commands may use different clients');
  if (argumentsOf(expire).some((each) => tree.all('AwaitExpression', each).length > 0)) {
    decline('the TTL or the key is awaited after the write');
  }
  const isCaught = writes.some(({ call }) => !contains(closest(call, isTry) ?? tree.program, expire.call));
  const isAwaited = [expire, ...writes].every(({ call }) => awaitOf(call));
  if (methodCallOn(expire.call) || (!seconds && (isCaught || !isAwaited))) {
    decline('EXPIRE and the write have different error handling');
  }
  // Sent a second time, such an EXPIRE would give another reply.
  if (!standsAlone(tree, expire) && (!seconds || expire.condition)) {
    decline("EXPIRE's reply is used, or it is part of a larger expression");
  }
}

/** A condition moves to the write only if the EXPIRE goes with it. Gives the test if that must be evaluated there. */
function movedTest(model: Model, { expire, routes, staysToo }: Joining, acts: boolean): Node | undefined {
  if (!routes.some(({ guard }) => guard)) return undefined;
  const [{ guard, write }] = routes;
  const isOnReply = !!guard && dependsOnReply(model, write, guard.test);
  const isSingle = !staysToo && routes.length === 1;
  if (!guard || !isSingle || (!isOnReply && (acts || !isPure(model, guard.test)))) {
    decline('EXPIRE has a condition that cannot move to the write');
  }
  const isTwin = (other: Operation): boolean =>
    other !== expire && other.traits.expires && sameKey(other.key, expire.key);
  if (commandsIn(model, guard.node).some(isTwin)) decline('another branch gives the key another TTL');
  return isOnReply ? undefined : guard.test;
}

export function pairingOf(context: Context): Pairing {
  const { model, tree } = context;
  const [expire, related] = [direct(context.operation), context.causes.map(direct)];
  const [key, amount, ...flags] = argumentsOf(expire);
  const isSpread = argumentsOf(expire).some(({ type }) => type === 'SpreadElement' || type === 'SequenceExpression');
  if (!key || !amount || isSpread || !expire.args.every((each) => isWrittenIn(expire, each)))
    decline("EXPIRE's arguments are spread, or have a comma operator");
  if (related.some(({ sent }) => sent.tree !== tree) || related.length === 0)
    decline('the write is in another function');
  const seconds = secondsOf(model, expire);
  checkMovable(context, expire, related, seconds);

  const routes = related.map((write) => routeOf(tree, write, expire)) as Pairing['routes'];
  const ways = routes.map((route) => meanwhileOf(model, route, expire));
  const isGuarded = routes.some(({ guard }) => guard);
  const isWiped = ways.some(
    ({ onKey, unseen, waitsLong }) =>
      (!isGuarded && (!!unseen || waitsLong)) || onKey.some((other) => !related.includes(other) && canWipeTtl(other)),
  );
  const staysToo = !standsAlone(tree, expire) || isWiped || !routes.some(({ first }) => alwaysWrites(first, related));
  const joining = { expire, seconds, routes, staysToo };

  const test = movedTest(
    model,
    joining,
    ways.some(({ effects }) => effects.length > 0),
  );
  const parts = {
    'the key': [key],
    'the TTL': [amount, ...flags],
    'the client': [expire.receiver.node],
    "EXPIRE's condition": test ? [test] : [],
  };
  for (const [what, nodes] of Object.entries(parts)) {
    for (const route of routes) for (const node of nodes) checkKnown(model, route, expire, node, what);
  }
  const isCalled = ![amount, ...flags].every((each) => isPure(model, each));
  if (isCalled && (staysToo || routes.length > 1)) decline('the TTL comes from a call that would run more than once');
  const risk = [
    ...routes.map((route, index) => riskOnTheWay(model, joining, route, ways[index] as Meanwhile)),
    riskOfMoving(model, [...argumentsOf(expire), ...parts["EXPIRE's condition"]]),
    test && riskOfTestingFirst(model, test, routes[0].write),
    isPure(model, expire.receiver.node)
      ? undefined
      : `${quoted(model, expire.receiver.node)} now gives the client once, not twice`,
  ].find(Boolean);
  return { ...joining, risk };
}

import { awaitOf, closest, contains, methodCallOn, type Node, wrapped } from '@redislint/analysis';
import { type Command, type Model, sameKey } from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { isPure } from '../../engine/purity.js';
import { isOptional } from '../optional.js';
import { changesOnTheWay, type Meanwhile, meanwhileOf, unknownAtWrite } from './meanwhile.js';
import { dependsOnReply } from './reply-test.js';
import { alwaysWrites, bareStatementOf, type Route, routeOf, standsAlone, statementOf, statementsIn } from './route.js';

/** No run of Redis commands outlasts a TTL of this many seconds. */
const OUTLASTS_COMMANDS = 5;
/** Nor does a loop of them outlast this one, when no pass renews it. */
const OUTLASTS_A_LOOP = 600;

/** An EXPIRE and its writes, checked for all that could tell that the TTL is set earlier. */
export interface Pairing {
  expire: Command;
  seconds?: number;
  routes: [Route, ...Route[]];
  /** The commands on the key between the last write and the EXPIRE, which join their MULTI. */
  absorbed: Command[];
  /** Declarations that the EXPIRE needs, which move above the write. */
  hoisted: Node[];
  /** The EXPIRE stays too: it serves paths without a write, the key may be written anew, or its reply is used. */
  staysToo: boolean;
  /** What can change, if anything. */
  risk?: string;
}

type Joining = Omit<Pairing, 'hoisted' | 'risk'>;

const isTry = (node: Node): node is Node => node.type === 'TryStatement';

/** The TTL of an EXPIRE or PEXPIRE, when it is surely a positive whole number of its unit. */
export function secondsOf({ values }: Model, { name, args }: Command): number | undefined {
  const value = values.number(args[1]) ?? 0;
  const isRelative = name === 'expire' || name === 'pexpire';
  return isRelative && Number.isSafeInteger(value * 1000) && Number.isInteger(value) && value > 0
    ? value / (name === 'expire' ? 1 : 1000)
    : undefined;
}

export function isSameClient(model: Model, a: Command, b: Command): boolean {
  if (!b.client.library || b.client.mayDiffer || isOptional(model, a) !== isOptional(model, b)) return false;
  const isSpelledAlike = model.tree.textOf(a.receiver) === model.tree.textOf(b.receiver) && isPure(model, a.receiver);
  return isSpelledAlike || (!!a.client.id && a.client.id === b.client.id);
}

/** The unbroken run of `await command;` on the key that leads from a write up to the EXPIRE, without that write. */
function runBefore(model: Model, expire: Command, writes: Command[]): Command[] {
  const statement = statementOf(expire.call);
  const before = statementsIn(statement.parent).filter(({ range }) => range[1] <= statement.range[0]);
  const run: Command[] = [];
  let length = 0;
  for (const each of before.toReversed()) {
    const [command, ...others] = model.commandsIn(each);
    if (!command || others.length > 0 || !isSameClient(model, expire, command)) break;
    const isAwaited = wrapped(command.call).parent?.type === 'AwaitExpression';
    const isOnlyDeclared =
      each.type === 'VariableDeclaration' &&
      each.declarations.every(({ init }) => init === wrapped(command.call).parent);
    const isBare = bareStatementOf(command) === each;
    const isIndependent = run.every(({ args }) => !args.some((argument) => dependsOnReply(model, command, argument)));
    if (writes.includes(command) && isAwaited && (isBare || isOnlyDeclared) && isIndependent) length = run.length;
    const isOnKey = command.keys.length === 1 && sameKey(command.key, expire.key) && !!command.traits.type;
    const isQuiet = command.expiry.kind === 'none' && !command.traits.blocks && !command.traits.pops;
    if (!isBare || !isOnKey || !isQuiet || !command.args.every((argument) => isPure(model, argument))) break;
    run.push(command);
  }
  return run.slice(0, length).reverse();
}

/** The constants between a write and the EXPIRE that an expression needs. It declines if it needs anything else. */
function declarationsFor(model: Model, route: Route, expire: Command, expression: Node, what: string): Node[] {
  if (dependsOnReply(model, route.write, expression)) decline(`${what} depends on the write's reply`);
  if (changesOnTheWay(model, route, expire, expression)) decline(`${what} changes between the write and EXPIRE`);
  return unknownAtWrite(model, route, expression).flatMap((identifier) => {
    const declarator = model.tree.scopes.bindingOf(identifier)?.declaration;
    const statement = declarator?.type === 'VariableDeclarator' ? declarator.parent : undefined;
    // Above a branch or a test, a declaration would be computed from other values, or where it must not be.
    const { first, guard, write } = route;
    const isAfterWrite = first === statementOf(write.call) && first.type !== 'IfStatement';
    // Under a test of the reply, it was computed from the same values whenever the key was new.
    const isUnderReplyTest = !!guard && dependsOnReply(model, write, guard.test) && guard.node.parent === first.parent;
    const canRise = isAfterWrite && (!guard || isUnderReplyTest);
    const isInBranch = isUnderReplyTest && statement?.parent.parent === guard.node;
    // In the outer block its name must not meet another.
    const isFree = (): boolean =>
      model.tree
        .all('Identifier', first.parent?.parent)
        .every((each) => each.name !== identifier.name || contains(statement?.parent, each));
    const isSibling =
      (statement?.parent === first.parent || (isInBranch && isFree())) &&
      statement !== first &&
      statement?.kind === 'const';
    const [{ init = null } = {}, ...others] = statement?.declarations ?? [];
    if (!statement || !canRise || !isSibling || !init || others.length > 0 || !isPure(model, statement)) {
      decline(`${what} is not known until after the write`);
    }
    return [...declarationsFor(model, route, expire, init, what), statement];
  });
}

function riskOf({ expire, seconds }: Joining, route: Route, meanwhile: Meanwhile): string | undefined {
  const { onKey, waitsForRedis, waitsLong, acts } = meanwhile;
  if (!seconds && onKey.some((other) => sameKey(other.key, expire.key))) {
    return 'a TTL of zero or less now deletes the key before the commands that follow the write, not after them';
  }
  if (waitsLong) return 'the TTL now starts before other work is awaited, so the key can expire during it';
  if (!seconds) {
    const reason = 'the TTL is now computed and set before the code that follows the write, not after it';
    return waitsForRedis || acts ? reason : undefined;
  }
  const needed = route.repeated && expire.condition ? OUTLASTS_A_LOOP : OUTLASTS_COMMANDS;
  return waitsForRedis && seconds < needed
    ? 'the TTL now starts at the write, and is short enough to run out before the last command'
    : undefined;
}

/** Whether the source says that a TTL is optional, and does not test for it. */
function mayBeMissing({ tree }: Model, amount: Node): boolean {
  const value = tree.definitionOf(amount);
  if (value.type === 'MemberExpression') return tree.textOf(value).includes('?.');
  const binding = tree.scopes.bindingOf(value);
  if (!binding || binding.identifier.parent.type === 'AssignmentPattern') return false;
  const isDeclaredSo = /^\w+\?|:.*\b(undefined|null)\b/.test(tree.textOf(binding.identifier));
  return isDeclaredSo && tree.scopes.referencesTo(binding).length === 1;
}

/** Whether a command after the write can leave the key without the TTL that the write gave it. */
function canWipeTtl({ traits }: Command): boolean {
  return traits.writes && (traits.creates || (!traits.type && !traits.expires));
}

/** Declines an EXPIRE that cannot be sent anywhere but where it is. */
function checkMovable({ model, tree }: Context, expire: Command, writes: Command[], seconds?: number): void {
  if (expire.batch || writes.some(({ batch }) => batch)) {
    decline('one of the commands is in a pipeline or MULTI without the other');
  }
  if (!writes.every((write) => isSameClient(model, expire, write))) decline('the commands may use different clients');
  if (expire.args.some((each) => tree.all('AwaitExpression', each).length > 0)) {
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
function movedTest(model: Model, { expire, routes, absorbed, staysToo }: Joining, acts: boolean): Node | undefined {
  if (!routes.some(({ guard }) => guard)) return undefined;
  const [{ guard, write }] = routes;
  const isOnReply = !!guard && dependsOnReply(model, write, guard.test);
  const isSingle = !staysToo && routes.length === 1 && absorbed.length === 0;
  if (!guard || !isSingle || (!isOnReply && (acts || !isPure(model, guard.test)))) {
    decline('EXPIRE has a condition that cannot move to the write');
  }
  const isTwin = (other: Command): boolean =>
    other !== expire && other.traits.expires && sameKey(other.key, expire.key);
  if (model.commandsIn(guard.node).some(isTwin)) decline('another branch gives the key another TTL');
  return isOnReply ? undefined : guard.test;
}

export function pairingOf(context: Context): Pairing {
  const { model, tree, command: expire, related } = context;
  const [key, amount, ...flags] = expire.args;
  const isSpread = expire.args.some(({ type }) => type === 'SpreadElement' || type === 'SequenceExpression');
  if (!key || !amount || isSpread) decline("EXPIRE's arguments are spread, or have a comma operator");
  const seconds = secondsOf(model, expire);
  checkMovable(context, expire, related, seconds);

  const isAlone = standsAlone(tree, expire);
  const absorbed = isAlone ? runBefore(model, expire, related) : [];
  const writes = related.filter((write) => !absorbed.includes(write));
  const routes = writes.map((write) => routeOf(tree, write, expire)) as Pairing['routes'];
  const ways = routes.map((route) => meanwhileOf(model, route, expire, route === routes.at(-1) ? absorbed : []));
  const isGuarded = routes.some(({ guard }) => guard);
  const isWiped = ways.some(
    ({ onKey, sendsUnseen, waitsLong }) =>
      sendsUnseen || (waitsLong && !isGuarded) || onKey.some((other) => !related.includes(other) && canWipeTtl(other)),
  );
  const staysToo = !isAlone || isWiped || !routes.some(({ first }) => alwaysWrites(first, writes));
  const joining = { expire, seconds, routes, absorbed, staysToo };

  const test = movedTest(
    model,
    joining,
    ways.some(({ acts }) => acts),
  );
  const needs = {
    'the key': [key],
    'the TTL': [amount, ...flags],
    'the client': [expire.receiver],
    "EXPIRE's condition": test ? [test] : [],
  };
  const declarations = routes.flatMap((route) =>
    Object.entries(needs).flatMap(([what, nodes]) =>
      nodes.flatMap((node) => declarationsFor(model, route, expire, node, what)),
    ),
  );
  const hoisted = [...new Set(declarations)].sort((a, b) => a.range[0] - b.range[0]);

  const isCalled = ![amount, ...flags].every((each) => isPure(model, each));
  if (isCalled && (staysToo || routes.length > 1)) decline('the TTL comes from a call that would run more than once');
  // ioredis sends a missing TTL as an empty string. The others refuse it, and with it the whole MULTI.
  const losesWrite = expire.client.dialect !== 'ioredis' && !test && mayBeMissing(model, amount);
  const risk = [
    ...routes.map((route, index) => riskOf(joining, route, ways[index] as Meanwhile)),
    isCalled ? 'the call that gives the TTL now runs before the write' : undefined,
    losesWrite ? 'a missing TTL now fails before the write, not after it' : undefined,
  ].find(Boolean);
  return { ...joining, hoisted, risk };
}

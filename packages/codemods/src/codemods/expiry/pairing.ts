import {
  awaitOf,
  type Command,
  contains,
  methodCallOn,
  type Model,
  type Node,
  sameKey,
  wrapped,
} from '@redislint/eslint-plugin';
import { decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { isPure } from '../../engine/purity.js';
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
  amount: Node;
  /** The TTL, when it is surely a positive whole number of its unit. */
  seconds?: number;
  routes: [Route, ...Route[]];
  /** The commands on the key between the last write and the EXPIRE, which join their MULTI. */
  absorbed: Command[];
  /** Declarations that the EXPIRE needs, which move above the write. */
  hoisted: Node[];
  /** The EXPIRE also serves paths without a write, or its reply is used, so it stays where it is. */
  staysToo: boolean;
  /** What can change, if anything. */
  risk?: string;
}

function secondsOf({ values }: Model, { name }: Command, amount: Node): number | undefined {
  const value = values.number(amount) ?? 0;
  const isRelative = name === 'expire' || name === 'pexpire';
  return isRelative && Number.isSafeInteger(value * 1000) && Number.isInteger(value) && value > 0
    ? value / (name === 'expire' ? 1 : 1000)
    : undefined;
}

function isSameClient(model: Model, a: Command, b: Command): boolean {
  if (!b.client.library || b.client.mayDiffer) return false;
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
    const isNext =
      statement?.parent === route.first.parent && statement?.kind === 'const' && !contains(route.first, statement);
    const [{ init = null } = {}, ...others] = statement?.declarations ?? [];
    if (!statement || !isNext || !init || others.length > 0 || !isPure(model, statement))
      decline(`${what} is not known until after the write`);
    return [...declarationsFor(model, route, expire, init, what), statement];
  });
}

function riskOf(
  { expire, seconds }: Pick<Pairing, 'expire' | 'seconds'>,
  route: Route,
  meanwhile: Meanwhile,
): string | undefined {
  const { onKey, waitsForRedis, waitsLong, acts } = meanwhile;
  if (!seconds && onKey.some((other) => sameKey(other.key, expire.key))) {
    decline('the TTL may be zero or less, which would delete the key before the commands that follow the write');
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

/** Whether a command after the write can leave the key without the TTL that the write gave it. */
function canWipeTtl({ traits }: Command): boolean {
  return traits.writes && (traits.creates || traits.expires || !traits.type);
}

export function pairingOf(context: Context): Pairing {
  const { model, tree, command: expire, related } = context;
  const [key, amount, ...flags] = expire.args;
  if (!key || !amount || expire.args.some(({ type }) => type === 'SpreadElement'))
    decline("EXPIRE's arguments are spread");
  if (expire.batch || related.some(({ batch }) => batch))
    decline('one of the commands is in a pipeline or MULTI without the other');
  if (!related.every((write) => isSameClient(model, expire, write)))
    decline('the write and EXPIRE may use different clients');
  if (expire.args.some((each) => tree.all('AwaitExpression', each).length > 0))
    decline('the TTL or the key is awaited after the write');

  const seconds = secondsOf(model, expire, amount);
  const isAlone = standsAlone(tree, expire);
  if (methodCallOn(expire.call) || (!seconds && !awaitOf(expire.call)))
    decline("EXPIRE's errors are not handled with the write's");
  if (!isAlone && (!seconds || expire.condition))
    decline("EXPIRE's reply is used, or it is part of a larger expression");

  const absorbed = isAlone ? runBefore(model, expire, related) : [];
  const writes = related.filter((write) => !absorbed.includes(write));
  const [route, ...others] = writes.map((write) => routeOf(tree, write, expire));
  if (!route) decline('the write was not found');
  const routes: Pairing['routes'] = [route, ...others];
  const meanwhiles = routes.map((each) => meanwhileOf(model, each, expire, each === routes.at(-1) ? absorbed : []));

  const isCovered = routes.some(({ first }) => alwaysWrites(first, writes));
  const isWiped = meanwhiles.some(({ onKey }) =>
    onKey.some(
      (other) =>
        !related.includes(other) && canWipeTtl(other) && !(other.traits.expires && !sameKey(other.key, expire.key)),
    ),
  );
  const staysToo = !isAlone || !isCovered || isWiped;

  const { guard } = route;
  const isStatic = guard && !dependsOnReply(model, route.write, guard.test);
  if (routes.some((each) => each.guard)) {
    if (staysToo || others.length > 0 || absorbed.length > 0)
      decline('EXPIRE has a condition that cannot move to the write');
    if (isStatic && (!isPure(model, guard.test) || meanwhiles.some(({ acts }) => acts)))
      decline('EXPIRE has a condition that cannot move to the write');
    const hasTwin = model
      .commandsIn(guard?.node ?? expire.call)
      .some((other) => other !== expire && other.traits.expires && sameKey(other.key, expire.key));
    if (hasTwin) decline('another branch gives the key another TTL');
  }

  const needs: [Node, string][] = [
    [key, 'the key'],
    [amount, 'the TTL'],
    [expire.receiver, 'the client'],
  ];
  for (const flag of flags) needs.push([flag, 'the TTL']);
  if (isStatic) needs.push([guard.test, "EXPIRE's condition"]);
  const hoisted = [
    ...new Set(
      routes.flatMap((each) => needs.flatMap(([node, what]) => declarationsFor(model, each, expire, node, what))),
    ),
  ];
  const isComputed = ![amount, ...flags].every((each) => isPure(model, each));
  if (isComputed && (staysToo || others.length > 0)) decline('the TTL comes from a call that would run more than once');
  const risks = routes.map((each, index) => riskOf({ expire, seconds }, each, meanwhiles[index] as Meanwhile));
  const risk =
    risks.find(Boolean) ?? (isComputed ? 'the call that gives the TTL now runs before the write' : undefined);
  return {
    expire,
    amount,
    seconds,
    routes,
    absorbed,
    hoisted: hoisted.sort((a, b) => a.range[0] - b.range[0]),
    staysToo,
    risk,
  };
}

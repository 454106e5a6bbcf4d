import {
  ancestors,
  awaitOf,
  type Binding,
  contains,
  enclosingFunction,
  functionCalled,
  type Identifier,
  inputsOf,
  isFunction,
  isWrite,
  lastName,
  methodCallOn,
  type Node,
  type TSESTree,
  wrapped,
} from '@redislint/analysis';
import { type Command, type Key, type Model, sameKey } from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';
import { isPure } from '../../engine/purity.js';
import { collectorOf, isOnTheWay, type Route } from './route.js';

const SEES_OR_SETS_TTL = /ttl|expire|persist|getex|dump|copy|rename|move/;
const LOGGING = /^(this\.)?_*(console|log|logger)\.(log|trace|debug|info|warn|error)$/;

/** What happens between a write and its EXPIRE, and so would see the TTL sooner than it did. */
export interface Meanwhile {
  /** Commands that can be on the same key. */
  onKey: Command[];
  /** Waits for replies from Redis. */
  waitsForRedis: boolean;
  /** Waits for anything else, which can take any time. */
  waitsLong: boolean;
  /** Calls code that can have effects. */
  acts: boolean;
  /** Runs a script, or calls a function that sends commands, either of which may write the key anew. */
  sendsUnseen: boolean;
}

/** Two keys can be one unless, past the beginning that they share, their literal beginnings or ends differ. */
export function mayBeSame(a: Key, b: Key): boolean {
  const signsOf = ({ parts }: Key): string[] =>
    parts.flatMap((part) => (typeof part === 'string' ? part.split('') : `\${${part.id}}`));
  const [x, y] = [signsOf(a), signsOf(b)];
  const isHole = (sign = ''): boolean => sign.length > 1;
  const start = x.findIndex((sign, index) => sign !== y[index]);
  const shared = start === -1 ? x.length : start;
  // One is the beginning of the other, whose rest would have to be empty.
  if (shared === x.length || shared === y.length) return [...x.slice(shared), ...y.slice(shared)].every(isHole);
  if (!isHole(x[shared]) && !isHole(y[shared])) return false;
  const [xTail, yTail] = [x, y].map((signs) => signs.slice(signs.findLastIndex(isHole) + 1).join('')) as [
    string,
    string,
  ];
  return xTail.endsWith(yTail) || yTail.endsWith(xTail);
}

/** Whether an `await` is for promises out of a variable into which nothing but commands put any. */
function waitsOnlyFor(model: Model, wait: Node, collector: Binding): boolean {
  const { tree } = model;
  const pushes = tree.scopes.referencesTo(collector).flatMap((each) => methodCallOn(each)?.call ?? []);
  const calls = [wait, collector.declaration, ...pushes].flatMap((node) => tree.all('CallExpression', node));
  const isHarmless = (call: Node): boolean =>
    /^(all|allSettled|map|flatMap|push)$/.test(lastName(call) ?? '') ||
    model.commandsIn(collector.scope).some((command) => contains(command.call, call) && !command.traits.blocks);
  return inputsOf(tree, wait).has(collector) && calls.every(isHarmless);
}

/** `absorbed` are the commands that go into the write's own MULTI. */
export function meanwhileOf(model: Model, route: Route, expire: Command, absorbed: Command[]): Meanwhile {
  const { tree } = model;
  const block = route.first.parent;
  const own = [route.write, ...absorbed];
  const happens = (node: Node): boolean => {
    const isDeferred = ancestors(node, block).some((each) => isFunction(each) && !contains(route.repeated, each));
    return (
      !isDeferred &&
      isOnTheWay(route, expire, node) &&
      !own.some(({ call }) => contains(awaitOf(call) ?? call, node) && !route.repeated)
    );
  };
  const calls = tree.all('CallExpression', block).filter(happens);
  const commands = [...calls.flatMap((call) => model.commandAt(call) ?? []), ...(route.repeated ? [route.write] : [])];
  const onKey = commands.filter(({ keys }) => keys.some((key) => !!expire.key && mayBeSame(key, expire.key)));
  const observer = onKey.find((other) => {
    const isOthersExpire = other.traits.expires && !sameKey(other.key, expire.key) && !other.condition;
    return !isOthersExpire && (SEES_OR_SETS_TTL.test(other.name) || other.script);
  });
  if (observer) decline(`${observer.name.toUpperCase()} on the way reads or changes the key's TTL`);

  const collector = collectorOf(tree, route.write);
  const isForRedis = (wait: Node): boolean =>
    contains(wait, route.write.call) ||
    commands.some(({ call, traits }) => awaitOf(call) === wait && !traits.blocks) ||
    (!!collector && waitsOnlyFor(model, wait, collector));
  const waits = [
    ...tree.all('AwaitExpression', block),
    ...tree.all('YieldExpression', block),
    ...tree.all('ForOfStatement', block).filter((loop) => loop.await),
  ].filter(happens);
  const effects = calls.filter((call) => !isPure(model, call) && !LOGGING.test(tree.textOf(call.callee)));
  const sendsUnseen = (call: TSESTree.CallExpression): boolean => {
    const command = model.commandAt(call);
    if (command) return !!command.script;
    const fn = functionCalled(tree, call);
    const isGivenClient = call.arguments.some((each) => model.values.of(each).kind === 'client');
    return isGivenClient || (!!fn && model.commandsIn(fn).length > 0);
  };
  // Whatever else is started with the write is waited for with it.
  const group = wrapped(route.write.call).parent;
  const waitsInGroup =
    group?.type === 'ArrayExpression' && tree.childrenOf(group).some((each) => !model.commandAt(each));
  return {
    onKey,
    waitsForRedis: commands.length > 0,
    waitsLong: waitsInGroup || waits.some((wait) => wait.type !== 'AwaitExpression' || !isForRedis(wait)),
    acts: effects.length > 0,
    sendsUnseen: effects.some(sendsUnseen),
  };
}

/** Whether a variable in an expression gets another value, or has a property changed, on the way. */
export function changesOnTheWay({ tree }: Model, route: Route, expire: Command, expression: Node): boolean {
  const placesIn = (node?: Node): Node[] => [...tree.all('Identifier', node), ...tree.all('MemberExpression', node)];
  const read = new Set(placesIn(expression).map((place) => tree.textOf(place)));
  const { call } = route.write;
  return placesIn(route.first.parent).some((target) => {
    if (!isWrite(target) || !read.has(tree.textOf(target))) return false;
    // `n = await write()` stands before the write and happens after it.
    return isOnTheWay(route, expire, target) || contains(target.parent, call) || contains(call, target);
  });
}

/** The variables of an expression at the EXPIRE that do not exist yet, or are others, at the write. */
export function unknownAtWrite({ tree }: Model, { write, first }: Route, expression: Node): Identifier[] {
  return tree.all('Identifier', expression).filter((identifier) => {
    const binding = tree.scopes.bindingOf(identifier);
    if (binding && contains(expression, binding.identifier)) return false;
    if (binding !== tree.scopes.bindingOf({ ...identifier, parent: write.call })) return true;
    const isVariable = binding?.kind === 'const' || binding?.kind === 'let';
    return (
      isVariable &&
      enclosingFunction(binding.identifier) === enclosingFunction(first) &&
      binding.identifier.range[0] >= first.range[0]
    );
  });
}

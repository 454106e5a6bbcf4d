import {
  awaitOf,
  contains,
  dominates,
  type Effect,
  enclosingFunction,
  type Identifier,
  isAction,
  isFixed,
  type Key,
  lastName,
  Model,
  type Node,
  type Operation,
  sameKey,
  wrapped,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import { commandAt, commandsIn } from '../commands.js';
import { builtinsOf, effectsIn, isLocal } from '../effects.js';
import { isOnTheWay, type Route } from './route.js';

const SEES_OR_SETS_TTL = /ttl|expire|persist|getex|dump|copy|rename|move/;

/** What happens between a write and its EXPIRE, and so would see the TTL sooner than it did. */
export interface Meanwhile {
  commands: Operation[];
  /** Those that can be on the same key. */
  onKey: Operation[];
  effects: Effect[];
  /** Waits for something else than Redis, which can take any time. */
  waitsLong: boolean;
  /** Code or a script that is out of sight, and may read the key or write it anew. */
  unseen?: Node;
  /** Code that can throw, and so keep the EXPIRE from being sent. */
  throwing?: Node;
}

/** Two keys can be one unless, past the beginning that they share, their literal beginnings or ends differ. */
function mayBeSame(a: Key, b: Key): boolean {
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

export function meanwhileOf(model: Model, route: Route, expire: Operation): Meanwhile {
  const { write, repeated, statements } = route;
  const happens = (node: Node): boolean =>
    contains(repeated, node) || (isOnTheWay(route, expire, node) && !contains(awaitOf(write.call), node));
  const commands = statements.flatMap((each) => commandsIn(model, each)).filter((each) => happens(each.call));
  const onKey = commands.filter(({ keys }) => keys.some((key) => !!expire.key && mayBeSame(key, expire.key)));
  const observer = onKey.find((other) => {
    const isOthersExpire = other.traits.expires && !sameKey(other.key, expire.key) && !other.condition;
    return !isOthersExpire && (SEES_OR_SETS_TTL.test(other.name) || other.script);
  });
  if (observer) decline(`${observer.name.toUpperCase()} on the way reads or changes the key's TTL`);

  const effects = statements.flatMap((each) => effectsIn(model, each, expire.node)).filter(({ node }) => happens(node));
  const isForRedis = (wait: Node): boolean =>
    (wait.type === 'AwaitExpression' && contains(wait, write.call)) ||
    commands.some(({ call, traits }) => awaitOf(call) === wait && !traits.blocks);
  // Whatever else is started with the write is waited for with it.
  const group = wrapped(write.call).parent;
  const waitsInGroup =
    group?.type === 'ArrayExpression' && model.tree.childrenOf(group).some((each) => !commandAt(model, each));
  return {
    commands,
    onKey,
    effects: effects.filter((each) => isAction(each) && each.kind !== 'await' && !isLocal(each, expire.call)),
    waitsLong: waitsInGroup || effects.some(({ kind, node }) => kind === 'await' && !isForRedis(node)),
    throwing: effects.find(({ kind, node }) => kind === 'throw' && node.type !== 'ThrowStatement')?.node,
    unseen:
      effects.find(({ kind }) => kind === 'unknown')?.node ?? commands.find(({ script, key }) => script ?? !key)?.call,
  };
}

/** Whether something that an expression reads gets another value on the way. */
export function changesOnTheWay(model: Model, route: Route, expire: Operation, expression: Node): boolean {
  const reads = effectsIn(model, expression).filter(({ kind }) => kind === 'read' || kind === 'environment');
  const { call } = route.write;
  const effects = reads.length > 0 ? route.statements.flatMap((each) => effectsIn(model, each, expire.node)) : [];
  return effects.some(({ kind, node, root }) => {
    // `n = await write()` stands before the write and happens after it.
    const happens = isOnTheWay(route, expire, node) || contains(node.parent, call) || contains(call, node);
    const isChanged = (read: Effect): boolean =>
      (read.root === root || !root || lastName(read.node) === lastName(node)) &&
      !isFixed(model.tree, read.node, builtinsOf(model));
    return kind === 'write' && happens && reads.some(isChanged);
  });
}

/** Whether an expression at the EXPIRE has a variable that does not exist yet, or is another, at the write. */
export function isUnknownAtWrite({ tree }: Model, { write, first }: Route, expression: Node): boolean {
  return tree.all('Identifier', expression).some((identifier: Identifier) => {
    const binding = tree.scopes.bindingOf(identifier);
    if (binding && contains(expression, binding.identifier)) return false;
    if (binding !== tree.scopes.bindingOf({ ...identifier, parent: write.call })) return true;
    const isVariable = binding?.kind === 'const' || binding?.kind === 'let';
    return (
      isVariable &&
      enclosingFunction(binding.identifier) === enclosingFunction(first) &&
      (contains(first, binding.identifier) || !dominates(binding.declaration, first))
    );
  });
}

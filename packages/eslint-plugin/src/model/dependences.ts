import { guardsOf, memoize, type Node, usesOf } from '@redislint/analysis';
import { sameKey } from './keys.js';
import type { Model } from './model.js';
import { type Origin, originsOf } from './origins.js';
import type { Command } from './types.js';

/** A read whose reply reaches a later write to the same key. */
export interface Dependence extends Origin {
  command: Command;
  /** The condition through which it decides the write. Undefined when it feeds the written value. */
  guard?: Node;
}

/** Whether a helper that reads a key was given what the write's key is made of. */
function readsThroughHelper({ values }: Model, { command, via }: Origin, { key }: Command): boolean {
  if (!via || !key || command?.key?.pattern !== key.pattern) return false;
  const given = via.arguments.map((argument) => values.text(argument));
  const isGiven = (part: { id: unknown }): boolean => given.some(({ id }) => id === part.id);
  return (
    given.some((each) => sameKey(each, key)) || key.parts.every((part) => typeof part === 'string' || isGiven(part))
  );
}

const isRead = ({ traits, name, script }: Command): boolean => (!traits.writes && !script) || name === 'getex';

function readsKeyOf(model: Model, origin: Origin, write: Command): origin is Dependence {
  const { command: read, via } = origin;
  if (!read || !isRead(read)) return false;
  if (read.batch && read.batch === write.batch) return false;
  const isEarlier = (via ?? read.node).range[0] < write.call.range[1];
  return isEarlier && (read.keys.some((key) => sameKey(key, write.key)) || readsThroughHelper(model, origin, write));
}

/** The arguments of a write that it stores: not its key, field names, TTL or options. */
export function storedBy(write: Command): Node[] {
  if (write.value) return [write.value];
  const isFieldName = ({ type }: Node, index: number): boolean =>
    /^hm?set$/.test(write.name) && index % 2 === 0 && type.endsWith('Literal');
  return write.args.slice(1).filter((each, index) => !isFieldName(each, index));
}

const readKeysOf = memoize((model: Model) => {
  return new Set(model.commands.filter(isRead).flatMap(({ keys }) => keys.map(({ pattern }) => pattern)));
});

/** The reads of a write's own key that feed its value, and then those that decide whether it is sent. */
export function dependencesOf(model: Model, write: Command): Dependence[] {
  if (!write.key || !readKeysOf(model).has(write.key.pattern)) return [];
  const reads = (node: Node): Dependence[] => originsOf(model, node).filter((each) => readsKeyOf(model, each, write));
  return [
    ...storedBy(write).flatMap(reads),
    ...guardsOf(write.call).flatMap((guard) => reads(guard).map((read) => ({ ...read, guard }))),
  ];
}

/** The awaited call, made after a read, whose result a write stores: the rebuild of cache-aside. */
export function loadBetween(model: Model, read: Origin, write: Command): Node | undefined {
  return storedBy(write)
    .flatMap((value) => originsOf(model, value))
    .find(({ isLoad, call }) => isLoad && call.range[0] > (read.via ?? read.call).range[0])?.call;
}

/** Whether a read's reply is used for more than a test: returned, parsed or handed on. */
export function isUsedAsData(model: Model, reply: Node): boolean {
  return usesOf(model.tree, reply).some((use) => {
    const parent = use.parent as Node;
    if (parent.type === 'LogicalExpression' && parent.operator !== '&&') return isUsedAsData(model, parent);
    const isTest = 'test' in parent && parent.test === use;
    return !isTest && !/^(Unary|Binary|Logical)Expression$/.test(parent.type);
  });
}

import {
  ancestors,
  callTaking,
  contains,
  firstIndex,
  type FunctionNode,
  hasWord,
  isFunction,
  lastName,
  nameOf,
  type Node,
} from '@redislint/analysis';
import { sameKey } from '../../model/keys.js';
import { objectLiteral } from '../../model/literals.js';
import type { Model } from '../../model/model.js';
import type { Command } from '../../model/types.js';

/** A read and a write between which another caller can act. */
export interface Race {
  kind: 'lostUpdate' | 'overLimit' | 'staleCheck' | 'bothAbsent' | 'takenTwice' | 'claimedTwice' | 'lostItems';
  read: Command;
  /** The call of the helper that reads. */
  via?: Node;
  /** The condition through which the read decides the write. */
  guard?: Node;
}

export const CACHE_WORD = /^(cached?|caching|memo\w*|warm\w*|prime|preload|prefetch)$/;

const CLEAN_UP_WORD =
  /^(del|delete|remove|revoke|logout|signout|out|clear|clean|cleanup|invalidate|destroy|purge|evict|cancel|expire|expired|prune|disconnect|unregister|close|end|stop|bust|forget|drop|health|probe)$/;

/** A function's name, or for a route's handler its method and path. */
function labelOf(fn: FunctionNode): string | undefined {
  const route = callTaking(fn);
  const path = route?.arguments[0];
  return nameOf(fn) ?? (route && path?.type === 'Literal' ? `${lastName(route)} ${path.value}` : undefined);
}

/** The names that say what a command is for. */
export function namesOf({ key, call }: Command): { ofKey: (string | undefined)[]; ofFunction?: string } {
  const ofFunction = ancestors(call).filter(isFunction).map(labelOf).find(Boolean);
  return { ofKey: [key?.pattern, key && lastName(key.node)], ofFunction };
}

/** Whether a command's function is only there to remove things, which two callers may as well both do. */
export function isCleanUp(command: Command): boolean {
  const { ofFunction } = namesOf(command);
  return hasWord([ofFunction], CLEAN_UP_WORD) && !hasWord([ofFunction], /^(and|then)$/);
}

/** A read of one field or member races only with a write that names it. */
export function namesField({ tree, values }: Model, read: Command, write: Command): boolean {
  const [, field] = read.args;
  if (!field || !/^(hget|hexists|sismember|zscore)$/.test(read.name) || write.traits.deletes) return true;
  const part = values.text(field);
  return write.args.slice(1).some((each) => {
    const object = objectLiteral(tree, each);
    if (!object) return sameKey(values.text(each), part);
    // node-redis gives a member to ZADD as `{ score, value }`.
    return object.isOpen || write.name === 'zadd' || object.properties.has(part.literal ?? '');
  });
}

/** What the next few `return`s after a command give. */
export function resultsAfter({ tree }: Model, { call, host }: Command): Node[] {
  const returns = tree.all('ReturnStatement');
  const next = firstIndex(returns, ({ range }) => range[0] > call.range[0]);
  return returns.slice(next, next + 8).flatMap((each) => (contains(host, each) && each.argument) || []);
}

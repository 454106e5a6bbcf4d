import {
  appendTo,
  callsOf,
  closest,
  contains,
  firstIndex,
  guardsOf,
  hasWord,
  isClass,
  isInTryPart,
  lastName,
  mayPrecede,
  memoize,
  nameOf,
  type Node,
  usesOf,
  withSources,
} from '@redislint/analysis';
import { sameKey, similarKey } from './keys.js';
import type { Model } from './model.js';
import type { Command, Text } from './types.js';

/** A key that is taken with NX for mutual exclusion. NX that only de-duplicates or sets a default is no lock. */
export interface Lock {
  acquire: Command;
  /** The DELs and the deleting scripts in this file that give it back. */
  releases: Command[];
}

const LOCK_WORD = /^(locks?|locked|locker|locking|unlock|mutex|lease|leader|semaphore)$/;

export function hasLockWord(...names: (string | undefined)[]): boolean {
  return hasWord(names, LOCK_WORD);
}

function keyNames(key: Text | undefined): (string | undefined)[] {
  return key ? [key.pattern, lastName(key.node)] : [];
}

const isNamedAsLock = memoize(({ key, host, call, method }: Command): boolean => {
  if (hasLockWord(...keyNames(key), method)) return true;
  // A key with a name of its own is what that name says, whichever function sets it.
  const fnName = nameOf(host);
  const className = /^(try)?(acquire|obtain|take|claim)/i.test(fnName ?? '')
    ? nameOf(closest(call, isClass))
    : undefined;
  return hasLockWord(fnName, className) || /^(try)?acquire/i.test(fnName ?? '');
});

function scriptMatches(command: Command, pattern: RegExp): boolean {
  return pattern.test(command.script?.source?.pattern ?? '');
}

export function takesWithNx({ tree }: Model, command: Command): boolean {
  if (command.script) return scriptMatches(command, /['"](nx|setnx)['"]/i);
  const isNx = (command.name === 'set' || command.name === 'setnx') && command.condition === 'NX';
  return isNx && (!!command.batch || usesOf(tree, command.call).length > 0);
}

function removes(command: Command): boolean {
  return (
    command.traits.deletes ||
    // Of a script whose text is out of sight, only the name tells.
    (!!command.script &&
      !command.script.source?.literal &&
      /release|unlock/i.test(lastName(command.args[0] ?? command.call) ?? '')) ||
    (scriptMatches(command, /['"](del|unlink)['"]/i) && !scriptMatches(command, /['"]nx['"]/i))
  );
}

function isReleaseName(command: Command): boolean {
  return hasWord([nameOf(command.host)], /^(release|unlock)$/);
}

/** A claim that is given back only when the work fails is a marker, which stays once the work is done. */
function isOnFailurePath(model: Model, acquire: Command, release: Command): boolean {
  if (isInTryPart(release.call, 'finalizer')) return false;
  const replies = [
    acquire,
    ...model.siblingsOf(acquire).filter(({ name, key }) => name === 'get' && sameKey(key, acquire.key)),
  ];
  const testsReply = (test: Node): boolean => {
    return withSources(model.tree, test).some((source) => replies.some(({ call }) => contains(source, call)));
  };
  const dependsOnOutcome = guardsOf(release.call).some(
    (test) => test.range[0] > acquire.call.range[1] && !testsReply(test),
  );
  return dependsOnOutcome || isInTryPart(release.call, 'handler');
}

const removersByPattern = memoize((model: Model) => {
  const removers = new Map<string | undefined, Command[]>();
  for (const command of model.commands.filter(removes)) {
    for (const pattern of new Set(command.keys.map((key) => key.pattern))) appendTo(removers, pattern, command);
  }
  return removers;
});

/** The commands of the acquiring function, and of closures in it, that remove the key. */
function nearRemovers(model: Model, acquire: Command): Command[] {
  const { host, key: taken } = acquire;
  const removers = removersByPattern(model).get(taken?.pattern) ?? [];
  const from = (offset: number): number => firstIndex(removers, ({ node }) => node.range[0] >= offset);
  const near = host ? removers.slice(from(host.range[0]), from(host.range[1])) : removers.filter((each) => !each.host);
  const matches = isNamedAsLock(acquire) ? similarKey : sameKey;
  return near.filter(({ keys }) => keys.some((key) => matches(key, taken)));
}

function isNearRelease(model: Model, acquire: Command, remover: Command): boolean {
  if (remover.host !== acquire.host) return true;
  return (
    mayPrecede(acquire.call, remover.call) && (isNamedAsLock(acquire) || !isOnFailurePath(model, acquire, remover))
  );
}

/** Across functions, only names or a `finally` can tell a lock from a claim that is withdrawn. */
function isFarRelease({ tree }: Model, acquire: Command, remover: Command): boolean {
  const name = nameOf(remover.host);
  // Clearing locks that others hold is what an operator's tool is for.
  if (hasWord([name], /^(force|reset|purge|break|stale)$/)) return false;
  const isPair = isNamedAsLock(acquire) && isReleaseName(remover);
  if (remover.keys.some((key) => similarKey(key, acquire.key))) {
    const isAlwaysRun = !!remover.host && callsOf(tree, remover.host).some((call) => isInTryPart(call, 'finalizer'));
    return isPair || isAlwaysRun || hasLockWord(...keyNames(acquire.key), name);
  }
  // The keys are all parameters.
  return isPair && closest(remover.call, isClass) === closest(acquire.call, isClass);
}

export const locksOf = memoize((model: Model): Lock[] => {
  const acquires = model.commands.filter((command) => command.key && takesWithNx(model, command));
  const near = acquires.map((acquire) => nearRemovers(model, acquire));
  const taken = new Set(near.flat());
  const far = new Map<string | undefined, Command[]>();
  for (const command of acquires.length > 0 ? model.commands : []) {
    if (removes(command) && !taken.has(command)) for (const key of command.keys) appendTo(far, key.pattern, command);
  }
  return acquires.flatMap((acquire, index) => {
    const releases = [
      ...(near[index] ?? []).filter((remover) => isNearRelease(model, acquire, remover)),
      ...(far.get(acquire.key?.pattern) ?? []).filter((remover) => isFarRelease(model, acquire, remover)),
    ];
    return isNamedAsLock(acquire) || releases.length > 0 ? [{ acquire, releases }] : [];
  });
});

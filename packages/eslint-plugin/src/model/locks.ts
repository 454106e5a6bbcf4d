import { memoize } from '../collections.js';
import { hasLiteralText } from '../redis/patterns.js';
import { closest, contains, isClass, isFunction, lastName, nameOf, type Node, wordsIn } from '../syntax/ast.js';
import { canFollow, guardsOf, inputsOf, isInTryPart, usesOf } from '../syntax/flow.js';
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
  return wordsIn(...names).some((word) => LOCK_WORD.test(word));
}

function keyNames(key: Text | undefined): (string | undefined)[] {
  return key ? [key.pattern, lastName(key.node)] : [];
}

function isNamedAsLock({ key, host, call, method }: Command): boolean {
  if (hasLockWord(...keyNames(key), method)) return true;
  // A key with a name of its own is what that name says, whichever function sets it.
  const fnName = nameOf(host);
  const className = /^(try)?(acquire|obtain|take|claim)/i.test(fnName ?? '')
    ? nameOf(closest(call, isClass))
    : undefined;
  return hasLockWord(fnName, className) || /^(try)?acquire/i.test(fnName ?? '');
}

function scriptMatches(command: Command, pattern: RegExp): boolean {
  return pattern.test(command.script?.source?.pattern ?? '');
}

function takesWithNx({ tree }: Model, command: Command): boolean {
  if (command.script) return scriptMatches(command, /['"](nx|setnx)['"]/i);
  const isNx = (command.name === 'set' || command.name === 'setnx') && command.condition === 'NX';
  return isNx && (!!command.batch || usesOf(tree, command.call).length > 0);
}

function removes(command: Command): boolean {
  return (
    command.traits.deletes ||
    (scriptMatches(command, /['"](del|unlink)['"]/i) && !scriptMatches(command, /['"]nx['"]/i))
  );
}

function isReleaseName(command: Command): boolean {
  return wordsIn(nameOf(command.host)).some((word) => /^(release|unlock)$/.test(word));
}

/** A claim that is given back only when the work fails is a marker, which stays once the work is done. */
function isOnFailurePath(model: Model, acquire: Command, release: Command): boolean {
  if (isInTryPart(release.call, 'finalizer')) return false;
  const replies = [
    acquire,
    ...model.siblingsOf(acquire).filter(({ name, key }) => name === 'get' && sameKey(key, acquire.key)),
  ];
  const testsReply = (test: Node): boolean => {
    const sources = [test, ...[...inputsOf(model.tree, test)].map(({ declaration }) => declaration)];
    return sources.some((source) => !isFunction(source) && replies.some(({ call }) => contains(source, call)));
  };
  const dependsOnOutcome = guardsOf(release.call).some(
    (test) => test.range[0] > acquire.call.range[1] && !testsReply(test),
  );
  return dependsOnOutcome || isInTryPart(release.call, 'handler');
}

function releasesOf(model: Model, acquire: Command, key: Text, isNamed: boolean): Command[] {
  // Where a key is all parameters, only the names of the two functions can show that they are a pair.
  const owner = closest(acquire.call, isClass);
  const isGeneric = isNamed && !hasLiteralText(key.pattern);
  const paired = (isGeneric ? model.commands : []).filter((command) => {
    return command.key?.pattern === key.pattern && isReleaseName(command) && closest(command.call, isClass) === owner;
  });
  return [...new Set([...model.commandsOn(key), ...paired])].filter(removes).filter((release) => {
    const isSameFunction = !!acquire.host && contains(acquire.host, release.call);
    if (!isSameFunction && acquire.host !== release.host) {
      // Clearing locks that others hold is what an operator's tool is for.
      const isForced = wordsIn(nameOf(release.host)).some((word) => /^(force|reset|purge|break|stale)$/.test(word));
      const isLockKey = hasLockWord(...keyNames(key));
      return (isLockKey || hasLockWord(nameOf(release.host)) || (isNamed && isReleaseName(release))) && !isForced;
    }
    if (!release.keys.some((each) => (isNamed ? similarKey(each, key) : sameKey(each, key)))) return false;
    if (release.host !== acquire.host) return true;
    return canFollow(acquire.call, release.call) && (isNamed || !isOnFailurePath(model, acquire, release));
  });
}

export const locksOf = memoize((model: Model): Lock[] =>
  model.commands.flatMap((acquire) => {
    if (!acquire.key || !takesWithNx(model, acquire)) return [];
    const isNamed = isNamedAsLock(acquire);
    const releases = releasesOf(model, acquire, acquire.key, isNamed);
    return isNamed || releases.length > 0 ? [{ acquire, releases }] : [];
  }),
);

import {
  ancestors,
  type Call,
  callTaking,
  contains,
  enclosingFunction,
  hasLockWord,
  hasWord,
  isFunction,
  isKept,
  isLoop,
  keyHasWord,
  lastName,
  libraryObjectsOf,
  lifeOf,
  type Lock,
  mayPrecede,
  methodCallOn,
  type Model,
  nameOf,
  nearbyOn,
  type Node,
  type Operation,
  readsOf,
  removesKey,
  statementOf,
  TAKES_LOCK,
  THROTTLE_WORD,
  ttlSecondsOf,
  usesOf,
  WAITS,
  workAfter,
} from '@redislint/analysis';
import { isAboutLock } from './held-work.js';

/** A shorter TTL may be there to space the callers out. */
const LONG_WAIT_SECONDS = 10;

function eventOf(model: Model, { call }: Operation): unknown {
  const listener = ancestors(call)
    .filter(isFunction)
    .map(callTaking)
    .find((each) => each && /^(on|once)$/.test(lastName(each) ?? ''));
  return listener && model.at(listener).args[0]?.constant();
}

/** A release on a response's `finish`, when its function listens for no `close`. */
export function releaseOnFinish(model: Model, { acquire, releases }: Lock): Operation | undefined {
  const release = releases.find((each) => each.via[0].tree === model.tree && eventOf(model, each) === 'finish');
  const hearsClose = (): boolean => model.tree.all('Literal', acquire.host).some(({ value }) => value === 'close');
  return release && !hearsClose() ? release : undefined;
}

/** The work that one branch does with a release in its `finally`, and the other branch without any. */
export function unreleasedTwin(model: Model, lock: Lock): { twin: Call; release: Operation } | undefined {
  const { tree } = model;
  const [release, ...others] = lock.releases;
  if (!release || others.length > 0 || release.via[0].tree !== tree) return undefined;
  const around = ancestors(release.call, lock.acquire.host);
  const guarded = around.find((node) => node.type === 'TryStatement' && contains(node.finalizer, release.call));
  if (guarded?.type !== 'TryStatement') return undefined;
  const work = tree.all('AwaitExpression', guarded.block).map(({ argument }) => tree.textOf(argument));
  const twin = around
    .flatMap((node) => {
      if (node.type !== 'IfStatement' || !node.alternate || !mayPrecede(lock.acquire.call, node.test)) return [];
      const other = contains(node.consequent, guarded) ? node.alternate : node.consequent;
      return isAboutLock(model, lock, node.test) ? [] : tree.all('CallExpression', other);
    })
    .find((call) => work.includes(tree.textOf(call)));
  return twin && { twin, release };
}

/** A lock that renews itself, in a variable that no other code can reach to release it. */
export function isHeldForEver({ tree }: Model, { acquire: { client, host }, releases }: Lock): boolean {
  const [made, ...others] = libraryObjectsOf(client);
  const option = made?.spec.renewsUnless;
  if (!made || !option || others.length + releases.length > 0 || made.site.tree !== tree) return false;
  const isLocal = !!host && contains(host, made.site.node) && !isKept(tree, made.site.node);
  const staysHere = usesOf(tree, made.site.node).every((use) => /acquire/i.test(methodCallOn(use)?.name ?? ''));
  return isLocal && staysHere && made.option(option).every((each) => each === 'absent');
}

/** Whether callers that find a key taken sleep, and then ask again. */
function isPolled({ tree }: Model, { call, host }: Operation): boolean {
  return readsOf(call)
    .map(statementOf)
    .some((test: Node) => {
      const loop = [test, ...ancestors(test, enclosingFunction(test))].find(isLoop);
      const names = tree
        .all('CallExpression', test.type === 'IfStatement' ? (loop ?? test) : (loop ?? call))
        .map(lastName);
      return (
        names.some((name) => WAITS.test(name ?? '')) &&
        (loop === test || names.includes(nameOf(host)) || (!!loop && tree.all('BreakStatement', test).length > 0))
      );
    });
}

/** The poll of a flag that a function sets before its work, and that nothing clears after it. */
export function pollOfUncleared(model: Model, write: Operation): Operation | undefined {
  const { key, host, name, library } = write;
  if (!key || !host || library || !/^(set|setnx|p?setex)$/.test(name) || !model.project.isFullyRead) return undefined;
  const near = nearbyOn(model, write, key);
  const isAsk = (each: Operation): boolean =>
    each === write ? each.condition === 'NX' : /^(get|exists)$/.test(each.name) && mayPrecede(each.call, write.call);
  const poll = near.find((each) => isAsk(each) && isPolled(model, each));
  if (!poll || !near.some((each) => (ttlSecondsOf(each) ?? 0) >= LONG_WAIT_SECONDS)) return undefined;
  // A function that is there to take the lock leaves the release to its caller.
  const isHandedOver =
    hasLockWord(nameOf(host)) || TAKES_LOCK.test(nameOf(host) ?? '') || hasWord([nameOf(host)], WAITS);
  if (isHandedOver || keyHasWord(key, THROTTLE_WORD) || workAfter(model, write).length === 0) return undefined;
  const { operations, writes } = lifeOf(model.project, key);
  // Another function that sets the flag clears only its own.
  const isOthers = (each: Operation): boolean => each.host !== host && writes.some((other) => other.host === each.host);
  const mayClear = (each: Operation): boolean => removesKey(each) || (!!each.script && !each.script.body);
  const isCleared = [
    ...operations,
    ...model.operationsIn(host).filter((each) => each.key?.pattern === key.pattern),
  ].some((each) => mayClear(each) && !isOthers(each));
  const hasHelper = model.tree
    .all('CallExpression', host)
    .some((call) => /release|unlock|cleanup/i.test(lastName(call) ?? ''));
  return isCleared || hasHelper ? undefined : poll;
}

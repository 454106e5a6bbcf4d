import {
  ancestors,
  type CacheFill,
  callsOf,
  contains,
  enclosingFunction,
  fillsIn,
  type FunctionNode,
  functionsAround,
  keyHasWord,
  CACHE_WORD,
  lastName,
  lockHeldAt,
  looksLikeAcquire,
  takesKey,
  mayPrecede,
  memoize,
  type Model,
  nameOf,
  ownerOf,
  nearbyOn,
  type Node,
  PROMISE_MAP,
  receiverOf,
  SERVES_STALE,
  SINGLE_FLIGHT,
} from '@redislint/analysis';
import { isStrict } from '../../config/policy.js';
import { defineRule } from '../rule.js';
import { loadsAnything } from './hit-values.js';

function isSingleFlight(node: Node): boolean {
  if (node.type !== 'CallExpression') return false;
  const [method = '', receiver] = [lastName(node), receiverOf(node)];
  const isMap = !!receiver && !/^(push|map)$/.test(method) && PROMISE_MAP.test(lastName(receiver) ?? '');
  return isMap || SINGLE_FLIGHT.test(method);
}

const signsOf = memoize((model: Model) => {
  const calls = model.tree.all('CallExpression');
  const sets = calls.filter((call) => lastName(call) === 'set' && model.callsAt(call).length === 0);
  return {
    singleFlight: functionsAround(calls.filter(isSingleFlight)),
    locks: functionsAround([
      ...calls.filter(looksLikeAcquire),
      ...model.operations.filter(takesKey).map(({ call }) => call),
    ]),
    fillsMap: new Set(sets.map(enclosingFunction)),
    stale: functionsAround(model.tree.all('Identifier').filter(({ name }) => SERVES_STALE.test(name))),
  };
});

/** Whether callers share one rebuild, or get a stale value while it runs. */
function sparesCallers(model: Model, fn: FunctionNode, load: Node): boolean {
  const { singleFlight, fillsMap, stale } = signsOf(model);
  // The load's promise, or that of a function around it, is put in a Map.
  const keepsPromise = (load.type === 'Identifier' || enclosingFunction(load) !== fn) && fillsMap.has(fn);
  if (keepsPromise || singleFlight.has(fn) || stale.has(fn) || SERVES_STALE.test(nameOf(fn) ?? '')) return true;
  const sites = singleFlight.size > 0 ? callsOf(model.tree, fn) : [];
  return (
    ancestors(fn).some(isSingleFlight) || sites.some((call) => ancestors(call).some((each) => singleFlight.has(each)))
  );
}

function faultOf(model: Model, fill: CacheFill, needsLock: boolean): 'unprotected' | 'noSecondLook' | undefined {
  const { key, read, reads, write, loads } = fill;
  const load = loads[0]?.node;
  // An entry with no TTL is a record that is made once, unless its name says that it is a cache.
  const expires =
    nearbyOn(model, write, key).some(({ expiry }) => expiry.kind !== 'none') || keyHasWord(key, CACHE_WORD);
  if (!load || !read.host || !expires || sparesCallers(model, read.host, load)) return undefined;
  // Looking for a lock among the callers parses files, and only one in this function can lack the second look.
  if (!needsLock && !signsOf(model).locks.has(read.host)) return undefined;
  const lock = lockHeldAt(model.project, load);
  if (!lock) return needsLock ? 'unprotected' : undefined;
  const looksAgain = reads.some(
    ({ call }) => (contains(lock, call) || mayPrecede(lock, call)) && mayPrecede(call, load),
  );
  return looksAgain || !contains(read.host, lock) ? undefined : 'noSecondLook';
}

/** The name of a file's helper that fills any key, and lets only one caller load. */
const guardedHelperIn = memoize((model: Model): string | undefined => {
  const isGuarded = ({ read: { host }, loads: [load] }: CacheFill): boolean =>
    !!host && !!load && (sparesCallers(model, host, load.node) || !!lockHeldAt(model.project, load.node));
  const fill = fillsIn(model).find((each) => !each.helper && loadsAnything(each) && isGuarded(each));
  return fill && nameOf(ownerOf(fill.read.call));
});

export default defineRule({
  name: 'no-cache-stampede',
  description: 'Require cache-aside to rebuild a missing entry only once',
  severity: 'warn',
  preset: 'recommended',
  isWholeByName: true,
  messages: {
    unprotected:
      'When `{{key}}` expires, every caller runs the load on line {{line}} at once. Let one rebuild it under a lock, or share one promise among them.',
    byHand:
      'When `{{key}}` expires, every caller runs the load on line {{line}} at once. The same cache has `{{helper}}`, which lets only one of them load: use that.',
    noSecondLook:
      'A caller that gets the lock after another has stored `{{key}}` runs the load again. Read it once more inside the lock.',
  },
  *check(model, config) {
    for (const fill of fillsIn(model)) {
      const { key, read, write, loads } = fill;
      const [load] = loads;
      if (fill.helper || !load) continue;
      const cache = read.inner && model.project.modelOf(read.inner.call);
      const helper = cache && guardedHelperIn(cache);
      const fault = faultOf(model, fill, isStrict(config) || !!helper);
      const data = { key, helper, line: load.tree.lines.at(load.node.range[0]).line };
      const messageId = fault === 'unprotected' && helper ? 'byHand' : fault;
      if (messageId) yield { subject: write, messageId, data, related: [read, load] };
    }
  },
});

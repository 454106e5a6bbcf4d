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
  mayPrecede,
  memoize,
  type Model,
  nameOf,
  nearbyOn,
  type Node,
  PROMISE_MAP,
  receiverOf,
  SERVES_STALE,
  SINGLE_FLIGHT,
} from '@redislint/analysis';
import { defineRule } from '../rule.js';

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

function faultOf(model: Model, fill: CacheFill): 'unprotected' | 'noSecondLook' | undefined {
  const { key, read, reads, write, loads } = fill;
  const load = loads[0]?.node;
  // An entry with no TTL is a record that is made once, unless its name says that it is a cache.
  const expires =
    nearbyOn(model, write, key).some(({ expiry }) => expiry.kind !== 'none') || keyHasWord(key, CACHE_WORD);
  if (!load || !read.host || !expires || sparesCallers(model, read.host, load)) return undefined;
  const lock = lockHeldAt(model.project, load);
  if (!lock) return 'unprotected';
  const looksAgain = reads.some(({ call }) => contains(lock, call) || mayPrecede(lock, call));
  return looksAgain || !contains(read.host, lock) ? undefined : 'noSecondLook';
}

export default defineRule({
  name: 'no-cache-stampede',
  description: 'Require cache-aside to rebuild a missing entry only once',
  severity: 'warn',
  preset: 'strict',
  messages: {
    unprotected:
      'When `{{key}}` expires, every caller runs the load on line {{line}} at once. Let one rebuild it under a lock, or share one promise among them.',
    noSecondLook:
      'Callers that waited for the lock rebuild `{{key}}` again, one after another. Read it once more inside the lock.',
  },
  *check(model) {
    for (const fill of fillsIn(model)) {
      const { key, read, write, loads, helper } = fill;
      const [[load], messageId] = [loads, !helper && faultOf(model, fill)];
      if (!messageId || !load) continue;
      const data = { key, line: load.tree.lines.at(load.node.range[0]).line };
      yield { subject: write, messageId, data, related: [read, load] };
    }
  },
});

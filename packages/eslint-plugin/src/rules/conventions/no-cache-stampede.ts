import {
  ancestors,
  callsOf,
  contains,
  enclosingFunction,
  type FunctionNode,
  functionsAround,
  guardsOf,
  isFunction,
  lastName,
  memoize,
  nameOf,
  type Node,
  receiverOf,
} from '@redislint/analysis';
import { isUsedAsData, loadBetween } from '../../model/dependences.js';
import { lockHeldAt } from '../../model/exclusion.js';
import type { Model } from '../../model/model.js';
import { neighboursOnKey } from '../../model/neighbours.js';
import { comesFrom } from '../../model/origins.js';
import { runsWhenFound } from '../../model/presence.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

const READS = /^(get|getex|hget|hgetall)$/;
const FILLS = /^(set|setex|psetex|hset|hmset)$/;
const SINGLE_FLIGHT = /(in|single)_?flight|dedup|coalesc|memoi[sz]e/i;
const PROMISE_MAP = /(in|single)_?flight|^_?pending|promises$|dedup|ongoing|in_?progress/i;
const SERVES_STALE = /stale|revalidat|swr/i;

function isSingleFlight(node: Node): boolean {
  if (node.type !== 'CallExpression') return false;
  const [method = '', receiver] = [lastName(node), receiverOf(node)];
  const isMap = !!receiver && !/^(push|map)$/.test(method) && PROMISE_MAP.test(lastName(receiver) ?? '');
  return isMap || SINGLE_FLIGHT.test(method);
}

const signsOf = memoize((model: Model) => {
  const { tree } = model;
  const calls = tree.all('CallExpression');
  return {
    singleFlight: functionsAround(calls.filter(isSingleFlight)),
    fillsMap: new Set(
      calls.filter((call) => lastName(call) === 'set' && !model.commandAt(call)).map(enclosingFunction),
    ),
    stale: functionsAround(tree.all('Identifier').filter(({ name }) => SERVES_STALE.test(name))),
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

/** An entry with no TTL is a record that is made once, unless its name says that it is a cache. */
function expires(model: Model, write: Command): boolean {
  const { key } = write;
  const hasTtl = neighboursOnKey(model, write).some(({ expiry }) => expiry.kind !== 'none');
  return hasTtl || (!!key && /cache/i.test(`${key.pattern} ${lastName(key.node)}`));
}

/** Whether the load is skipped when the read finds something, which is then what the caller gets. */
function isCacheAside(model: Model, read: Command, load: Node): boolean {
  const { tree } = model;
  if (!read.host || !isUsedAsData(model, read.call)) return false;
  const isSkipped = guardsOf(load, read.host).some((test) => runsWhenFound(model, test, load, read) === false);
  const returnsHit = tree.between('ReturnStatement', read.call.range[1], load.range[0]).some(({ argument }) => {
    return comesFrom(model, argument, read);
  });
  return isSkipped || returnsHit;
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
  /** Related: the read, then the call that rebuilds the value. */
  *check(model) {
    const reported = new Set<Command>();
    for (const write of model.commands.filter(({ name }) => FILLS.test(name))) {
      const reads = ancestors(write.call)
        .filter(isFunction)
        .reverse()
        .flatMap((fn) => neighboursOnKey(model, write, fn))
        .filter(({ name, call }) => READS.test(name) && call.range[1] < write.call.range[1]);
      const [read] = reads;
      const load = read && loadBetween(model, { call: read.call, steps: [] }, write);
      if (!read?.host || !load || reported.has(read) || !isCacheAside(model, read, load)) continue;
      if (!expires(model, write) || sparesCallers(model, read.host, load)) continue;
      const lock = lockHeldAt(model, load);
      const looksAgain = reads.some(
        ({ call }) => lock && call.range[0] > lock.range[0] && call.range[1] < load.range[0],
      );
      if (looksAgain || (lock && !contains(read.host, lock))) continue;
      reported.add(read);
      const data = { key: write.key?.pattern ?? '*', line: model.tree.lines.at(load.range[0]).line };
      yield { subject: write, messageId: lock ? 'noSecondLook' : 'unprotected', data, related: [read, load] };
    }
  },
});

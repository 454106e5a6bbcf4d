import { groupBy } from '../../collections.js';
import { isUsedAsData, loadBetween } from '../../model/dependences.js';
import { lockHeldAt } from '../../model/exclusion.js';
import { sameKey } from '../../model/keys.js';
import type { Model } from '../../model/model.js';
import { originsOf } from '../../model/origins.js';
import { runsWhenFound } from '../../model/presence.js';
import type { Command } from '../../model/types.js';
import {
  ancestors,
  contains,
  enclosingFunction,
  type FunctionNode,
  isFunction,
  lastName,
  nameOf,
  type Node,
  receiverOf,
} from '../../syntax/ast.js';
import { callsOf, guardsOf } from '../../syntax/flow.js';
import { defineRule } from '../rule.js';

const READS = /^(get|getex|hget|hgetall)$/;
const FILLS = /^(set|setex|psetex|hset|hmset)$/;
const SINGLE_FLIGHT = /(in|single)_?flight|dedup|coalesc|memoi[sz]e/i;
const PROMISE_MAP = /(in|single)_?flight|^_?pending|promises$|dedup|ongoing|in_?progress/i;
const SERVES_STALE = /stale|revalidat|swr/i;

function namesSingleFlight({ tree }: Model, fn: Node): boolean {
  const around = ancestors(fn).filter((node) => node.type === 'CallExpression');
  return [...tree.all('CallExpression', fn), ...around].some((call) => {
    const receiver = receiverOf(call);
    const isMap =
      !!receiver && !/^(push|map)$/.test(lastName(call) ?? '') && PROMISE_MAP.test(lastName(receiver) ?? '');
    return isMap || SINGLE_FLIGHT.test(lastName(call) ?? '');
  });
}

function sharesRebuild(model: Model, fn: FunctionNode, load: Node): boolean {
  const { tree } = model;
  // The load is wrapped in a function, and the promise of that is put in a Map.
  const keepsPromise =
    enclosingFunction(load) !== fn &&
    tree.all('CallExpression', fn).some((call) => {
      return lastName(call) === 'set' && !model.commandAt(call) && enclosingFunction(call) === fn;
    });
  const callers = (): Node[] => callsOf(tree, fn).flatMap((call) => enclosingFunction(call) ?? []);
  return keepsPromise || namesSingleFlight(model, fn) || callers().some((caller) => namesSingleFlight(model, caller));
}

function servesStale({ tree }: Model, fn: FunctionNode): boolean {
  return SERVES_STALE.test(nameOf(fn) ?? '') || tree.all('Identifier', fn).some(({ name }) => SERVES_STALE.test(name));
}

/** An entry with no TTL is a record that is made once, unless its name says that it is a cache. */
function expires(model: Model, write: Command): boolean {
  const { key } = write;
  const hasTtl = model.siblingsOf(write).some((each) => each.expiry.kind !== 'none' && sameKey(each.key, key));
  return hasTtl || (!!key && /cache/i.test(`${key.pattern} ${lastName(key.node)}`));
}

/** Whether the load is skipped when the read finds something, which is then what the caller gets. */
function isCacheAside(model: Model, read: Command, load: Node): boolean {
  const { tree } = model;
  if (!read.host || !isUsedAsData(model, read.call)) return false;
  const isSkipped = guardsOf(load, read.host).some((test) => runsWhenFound(model, test, load, read) === false);
  const returnsHit = tree.returnedBy(read.host).some((result) => {
    return result.range[1] < load.range[0] && originsOf(model, result).some(({ command }) => command === read);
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
    const readsByHost = groupBy(
      model.commands.filter(({ name }) => READS.test(name)),
      ({ host }) => host,
    );
    const reported = new Set<Command>();
    for (const write of model.commands.filter(({ name }) => FILLS.test(name))) {
      const reads = ancestors(write.call)
        .filter(isFunction)
        .reverse()
        .flatMap((fn) => readsByHost.get(fn) ?? [])
        .filter(({ key, call }) => sameKey(key, write.key) && call.range[1] < write.call.range[1]);
      const [read] = reads;
      const load = read && loadBetween(model, { call: read.call, steps: [] }, write);
      if (!read?.host || !load || reported.has(read) || !isCacheAside(model, read, load)) continue;
      if (!expires(model, write) || sharesRebuild(model, read.host, load) || servesStale(model, read.host)) continue;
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

import { type Dependence, dependencesOf, isUsedAsData, loadBetween, storedBy } from '../../model/dependences.js';
import type { Model } from '../../model/model.js';
import { neighboursOnKey } from '../../model/neighbours.js';
import { originsOf } from '../../model/origins.js';
import { presenceTest, runsWhenFound } from '../../model/presence.js';
import type { Command } from '../../model/types.js';
import { contains, lastName } from '../../syntax/ast.js';
import { guardsOf } from '../../syntax/flow.js';
import { CACHE_WORD, hasWord, namesField, namesOf, type Race, resultsAfter } from './race.js';

const REPLACES = /^(set|setex|psetex|getset|hset|hmset|zadd|lset)$/;
const ADDS = /^(h?incr\w*|decr\w*|zincrby|zadd|sadd|[lr]push|hset|xadd)$/;
const COUNTS = /^(get|mget|hget|hmget|hgetall|zscore|zcard|zcount|scard|llen|hlen|xlen|zrange\w*|lrange|smembers)$/;
const ASKS_IF_PRESENT = /^(get|exists|p?ttl|hget|hexists|sismember|zscore)$/;
const UNIQUE_WORD = /^(random|uuid\w*|nanoid|ulid|cuid|v4)$/;

const isMarker = ({ values }: Model, write: Command): boolean => values.constant(storedBy(write).at(-1)) !== undefined;

/** Whether the function goes on to return what it stores, as it would have returned a hit. */
function returnsStored(model: Model, write: Command): boolean {
  const stored = storedBy(write).flatMap((value) => model.tree.all('Identifier', value));
  return resultsAfter(model, write).some((result) => stored.some(({ name }) => name === model.tree.textOf(result)));
}

/** Two callers that both fill a cache store the same thing, which does no harm. */
function fillsCache(model: Model, read: Dependence, write: Command): boolean {
  const made = storedBy(write).flatMap((value) => originsOf(model, value));
  const isLoaded = !!loadBetween(model, read, write);
  if (!isLoaded && made.some(({ call }) => hasWord([lastName(call)], UNIQUE_WORD))) return false;
  const isServed = neighboursOnKey(model, write).some(
    ({ name, call }) => /^h?get/.test(name) && isUsedAsData(model, call),
  );
  const { ofKey, ofFunction } = namesOf(write);
  if (isMarker(model, write)) {
    // A constant in a cache records that the load found nothing. Elsewhere it is a claim.
    const followsLoad = guardsOf(write.call).some((test) => originsOf(model, test).some(({ isLoad }) => isLoad));
    return isServed && (followsLoad || hasWord([...ofKey, ofFunction], CACHE_WORD));
  }
  // People call any key's variable `cacheKey`, so that name counts only where the value is served.
  if (hasWord([ofFunction, ...(isServed || read.via ? ofKey : [write.key?.pattern])], CACHE_WORD)) return true;
  const refuses = !!read.guard?.parent && model.tree.all('ThrowStatement', read.guard.parent).length > 0;
  const isComputed = made.some(({ call }) => !/^(now|toISOString|getTime)$/.test(lastName(call) ?? ''));
  return !refuses && (isLoaded || ((isServed || !!read.via) && (isComputed || returnsStored(model, write))));
}

function isHarmlessRepeat(model: Model, { guard }: Dependence, write: Command): boolean {
  const { tree } = model;
  const branch = guard?.parent;
  if (!guard || !branch || !contains(branch, write.call)) return false;
  // Adding a member twice changes nothing, unless the check decides something else too.
  if (write.name === 'sadd') {
    const others = tree
      .all('CallExpression', branch)
      .filter((call) => !contains(guard, call) && !contains(write.call, call));
    return others.length === 0 && tree.all('ReturnStatement', branch).length === 0;
  }
  // A lasting mark that one step is done lets a job resume. It is not there to exclude anyone.
  const isAfterWork = tree.all('AwaitExpression', branch).some(({ range }) => {
    return range[0] > guard.range[1] && range[1] < write.call.range[0];
  });
  return isAfterWork && write.expiry.kind === 'none' && isMarker(model, write) && write.name === 'set';
}

/** The race between a write that stores something and the read that feeds or decides it. */
export function updateRace(model: Model, write: Command): Race | undefined {
  if (!REPLACES.test(write.name) && !ADDS.test(write.name)) return undefined;
  const reads = dependencesOf(model, write).filter((read) => !!read.via || namesField(model, read.command, write));
  const race = (kind: Race['kind'], { command, via, guard }: Dependence): Race => ({ kind, read: command, via, guard });
  const changed = reads.find(({ guard, steps }) => !guard && steps.some((step) => /computed|regrouped/.test(step)));
  if (changed && REPLACES.test(write.name) && !changed.command.name.endsWith('ttl')) return race('lostUpdate', changed);

  const decisive = reads.flatMap((read) => {
    const { guard, command } = read;
    return guard ? [{ ...read, guard, whenFound: runsWhenFound(model, guard, write.call, command) }] : [];
  });
  const ranked = decisive.find(({ command, guard, steps }) => {
    if (!COUNTS.test(command.name)) return false;
    // `> 0` asks whether anything is there, which is a limit only for a write that counts down.
    const asksMore = /^(Binary|Logical)/.test(model.tree.definitionOf(presenceTest(model, guard).value).type);
    return write.name.startsWith('decr') || (asksMore && steps.includes('ranked'));
  });
  if (ranked && ADDS.test(write.name) && ranked.command.name !== 'zscore' && !loadBetween(model, ranked, write)) {
    return race('overLimit', ranked);
  }
  const asked = decisive.filter(({ command }) => ASKS_IF_PRESENT.test(command.name));
  const absent = asked.find(({ whenFound }) => whenFound === false);
  // One fixed state is tested and another is written.
  const state = asked.find(
    ({ whenFound, steps }) => whenFound === undefined && steps.length === 0 && isMarker(model, write),
  );
  const read = ranked ?? absent ?? state;
  if (!read || !(REPLACES.test(write.name) || write.name === 'sadd')) return undefined;
  if (isHarmlessRepeat(model, read, write) || fillsCache(model, read, write)) return undefined;
  return race(read === absent ? 'bothAbsent' : 'staleCheck', read);
}

import { contains, guardsOf, hasWord, lastName, mayPrecede, type Node } from '@redislint/analysis';
import { type Dependence, dependencesOf, isUsedAsData, loadBetween, storedBy } from '../../model/dependences.js';
import { objectLiteral } from '../../model/literals.js';
import { hasLockWord } from '../../model/locks.js';
import type { Model } from '../../model/model.js';
import { neighboursOnKey } from '../../model/neighbours.js';
import { originsOf } from '../../model/origins.js';
import { runsAboveMinimum, runsWhenFound } from '../../model/presence.js';
import type { Command } from '../../model/types.js';
import { CACHE_WORD, namesField, namesOf, type Race, resultsAfter } from './race.js';

const REPLACES = /^(set|setex|psetex|getset|hset|hmset|zadd|lset)$/;
const ADDS = /^(h?incr\w*|decr\w*|zincrby|zadd|sadd|[lr]push|hset|xadd)$/;
const COUNTS = /^(get|mget|hget|hmget|hgetall|zscore|zcard|zcount|scard|llen|hlen|xlen|zrange\w*|lrange|smembers)$/;
const ASKS_IF_PRESENT = /^(get|exists|p?ttl|hget|hexists|sismember|zscore)$/;
const UNIQUE_WORD = /^(random|uuid\w*|nanoid|ulid|cuid|v4)$/;
const STEP_WORD = /^(cleanup|migrations?|migrated|backfill(ed)?|seed(ed)?)$/;

const isLasting = (model: Model, write: Command): boolean =>
  neighboursOnKey(model, write).every(({ expiry }) => expiry.kind === 'none');

const isMarker = ({ values }: Model, write: Command): boolean => values.constant(storedBy(write).at(-1)) !== undefined;

const countsDown = ({ tree }: Model, { name, args: [, ...amounts] }: Command): boolean =>
  name.startsWith('decr') || (name.includes('incr') && amounts.some((each) => tree.textOf(each).startsWith('-')));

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
    const followsLoad = guardsOf(write.call).some((test) => {
      const asked = contains(test.parent, write.call) ? originsOf(model, test) : [];
      return asked.some(({ isLoad, call }) => isLoad && call.range[0] > (read.via ?? read.call).range[1]);
    });
    return followsLoad || (isServed && hasWord([...ofKey, ofFunction], CACHE_WORD));
  }
  // People call any key's variable `cacheKey`, so that name counts only where the value is served.
  if (hasWord([ofFunction, ...(isServed || read.via ? ofKey : [write.key?.pattern])], CACHE_WORD)) return true;
  const onHit = read.guard?.parent;
  const refuses = !!onHit && !contains(onHit, write.call) && model.tree.all('ThrowStatement', onHit).length > 0;
  const isComputed = made.some(({ call }) => !/^(now|toISOString|getTime)$/.test(lastName(call) ?? ''));
  return !refuses && (isLoaded || ((isServed || !!read.via) && (isComputed || returnsStored(model, write))));
}

/** Adding a member twice changes nothing, unless the check decides something else too. */
function onlyAddsMember({ tree }: Model, { guard }: Dependence, write: Command): boolean {
  const branch = guard?.parent;
  if (write.name !== 'sadd' || !branch || !contains(branch, write.call)) return false;
  const isOwn = (call: Node): boolean => contains(guard, call) || contains(write.call, call);
  return tree.all('CallExpression', branch).every(isOwn) && tree.all('ReturnStatement', branch).length === 0;
}

/** A mark that a step or a migration is done lets a job resume. It is not there to exclude anyone. */
function marksStepDone(model: Model, { guard }: Dependence, write: Command): boolean {
  const { ofKey } = namesOf(write);
  if (!guard || write.name !== 'set' || (!isLasting(model, write) && !hasWord(ofKey, STEP_WORD))) return false;
  const isAfterWork = model.tree.between('AwaitExpression', guard.range[1], write.call.range[0]).length > 0;
  const isOneStep = (contains(guard.parent, write.call) || hasWord(ofKey, STEP_WORD)) && isMarker(model, write);
  return isAfterWork && (isOneStep || (!write.key?.varies && !hasLockWord(...ofKey)));
}

/** A switch that an operator flips, or that is seeded as off, is a setting and no claim. */
function setsSwitch(model: Model, _read: Dependence, write: Command): boolean {
  const turnsOff = ({ value }: Command): boolean => /^(false|off|disabled)$/.test(String(model.values.constant(value)));
  if (write.key?.varies || !isLasting(model, write) || hasLockWord(...namesOf(write).ofKey)) return false;
  // A flag that is turned off once the work is done was a claim on that work.
  return neighboursOnKey(model, write).some((each) => turnsOff(each) && !mayPrecede(write.call, each.call));
}

/** Whether the write stores a changed form of what was read. */
function feedsChange({ guard, steps, command }: Dependence): boolean {
  return !guard && !command.name.endsWith('ttl') && (steps.includes('computed') || steps.includes('regrouped'));
}

/** Whether the write goes to the part of a hash or set that the reply came from. */
function writesPartRead(model: Model, { command, via, field }: Dependence, write: Command): boolean {
  if (command.name !== 'hgetall' || field === undefined) return !!via || namesField(model, command, write);
  return write.args.slice(1).some((each) => {
    return objectLiteral(model.tree, each)?.properties.has(field) ?? model.values.constant(each) === field;
  });
}

/** The race between a write that stores something and the read that feeds or decides it. */
export function updateRace(model: Model, write: Command): Race | undefined {
  if (!REPLACES.test(write.name) && !ADDS.test(write.name)) return undefined;
  const reads = dependencesOf(model, write).filter((read) => writesPartRead(model, read, write));
  const race = (kind: Race['kind'], { command, via, guard }: Dependence): Race => ({ kind, read: command, via, guard });
  const changed = reads.find(feedsChange);
  if (changed && REPLACES.test(write.name)) return race('lostUpdate', changed);

  const decisive = reads.flatMap((read) => {
    const { guard, command } = read;
    return guard ? [{ ...read, guard, whenFound: runsWhenFound(model, guard, write.call, command) }] : [];
  });
  const ranked = decisive.find(({ command, guard, steps }) => {
    if (!COUNTS.test(command.name)) return false;
    if (!/(de|in)cr/.test(write.name) && ADDS.test(write.name) && runsAboveMinimum(model, guard, write.call, command))
      return false;
    // Whether anything is there is a limit only for a write that counts down.
    return steps.includes('ranked') || countsDown(model, write);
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
  if ([onlyAddsMember, marksStepDone, setsSwitch, fillsCache].some((isHarmless) => isHarmless(model, read, write)))
    return undefined;
  return race(read === absent ? 'bothAbsent' : 'staleCheck', read);
}

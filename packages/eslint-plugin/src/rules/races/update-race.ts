import {
  ADDS,
  ASKS_IF_PRESENT,
  between,
  comesFrom,
  contains,
  COUNTS,
  type Dependence,
  dependencesOf,
  FILL_WORD,
  guardsOf,
  hasLockWord,
  hasWord,
  isUsedAsData,
  KEEPS_VALUE,
  lastName,
  loadsBetween,
  mayPrecede,
  type Model,
  type Node,
  type Operation,
  REPLACES,
  showsFound,
  STEP_WORD,
  storedBy,
  UNIQUE_WORD,
  returnsAfter,
} from '@redislint/analysis';
import { namesField, namesOf, onSameKey, type Race } from './race.js';

const isLasting = (model: Model, write: Operation): boolean =>
  onSameKey(model, write).every(({ expiry }) => expiry.kind === 'none');

/** Whether it stores a constant, which a wrapper may serialise first. */
export function isMarker(write: Operation): boolean {
  const stored = storedBy(write).at(-1)?.definition();
  const name = (stored && lastName(stored.node)) ?? '';
  // The argument of `toString` is an encoding or a radix, not the value.
  const given = KEEPS_VALUE.test(name) && name !== 'toString' ? stored?.args[0] : undefined;
  return (given ?? stored)?.constant() !== undefined;
}

const countsDown = ({ name, args: [, ...amounts] }: Operation): boolean =>
  name.startsWith('decr') || (name.includes('incr') && amounts.some(({ source }) => source.startsWith('-')));

/** Whether the function goes on to return what it stores, as it would have returned a hit. */
function returnsStored(model: Model, write: Operation): boolean {
  const given = write.inner ? write.call.arguments : storedBy(write).map(({ node }) => node);
  const stored = given.flatMap((value) => model.tree.all('Identifier', value));
  return returnsAfter(write).some((result) => stored.some(({ name }) => name === model.tree.textOf(result)));
}

/** Two callers that both fill a cache store the same thing, which does no harm. */
function fillsCache(model: Model, { read, guard }: Dependence, write: Operation): boolean {
  const made = storedBy(write).flatMap((value) => model.project.originsOf(value));
  const isLoaded = loadsBetween(model.project, read, write).length > 0;
  if (!isLoaded && made.some(({ call }) => hasWord([lastName(call.node)], UNIQUE_WORD))) return false;
  const isServed = onSameKey(model, write).some(({ name, call }) => /^h?get/.test(name) && isUsedAsData(call));
  const { ofKey, ofFunction } = namesOf(write);
  const asksLoad = (test: Node): boolean =>
    model.project.originsOf(test).some(({ isLoad, call }) => isLoad && mayPrecede(read.call, call.node));
  // `found ? '1' : '0'` is the load's answer, as text.
  const answer = write.value?.definition().node;
  if (answer?.type === 'ConditionalExpression' && asksLoad(answer.test)) return true;
  const followsLoad = guardsOf(write.call).some((test) => contains(test.parent, write.call) && asksLoad(test));
  // A constant in a cache records that the load found nothing. Elsewhere it is a claim.
  // One that a wrapper stores beside the data, such as its content type, is part of the entry.
  const isEntry = model.operationsAt(write.call).some((each) => each.traits.overwrites && !isMarker(each));
  if (isMarker(write) && !isEntry) return followsLoad || (isServed && hasWord([...ofKey, ofFunction], FILL_WORD));
  // People call any key's variable `cacheKey`, so that name counts only where the value is served.
  if (
    hasWord(
      [ofFunction, ...(isServed || read.inner ? [...ofKey, lastName(write.call)] : [write.key?.pattern])],
      FILL_WORD,
    )
  )
    return true;
  const onHit = guard?.test.parent;
  const refuses = !!onHit && !contains(onHit, write.call) && model.tree.all('ThrowStatement', onHit).length > 0;
  const isComputed = made.some(({ call }) => !/^(now|toISOString|getTime)$/.test(lastName(call.node) ?? ''));
  return (
    !refuses && (isLoaded || (isServed && (followsLoad || isComputed || !!read.inner || returnsStored(model, write))))
  );
}

/** Adding a member twice changes nothing, unless the check decides something else too. */
function onlyAddsMember({ tree }: Model, { guard }: Dependence, write: Operation): boolean {
  const branch = guard?.test.parent;
  if (write.name !== 'sadd' || !branch || !contains(branch, write.call)) return false;
  const isOwn = (call: Node): boolean => contains(guard.test, call) || contains(write.call, call);
  return tree.all('CallExpression', branch).every(isOwn) && tree.all('ReturnStatement', branch).length === 0;
}

export const isAfterWork = (test: Node, write: Operation): boolean =>
  between(test, write.call).some(({ type }) => type === 'AwaitExpression');

/** A mark that a step or a migration is done lets a job resume. It is not there to exclude anyone. */
function marksStepDone(model: Model, { guard }: Dependence, write: Operation): boolean {
  const { ofKey } = namesOf(write);
  if (!guard || write.name !== 'set' || (!isLasting(model, write) && !hasWord(ofKey, STEP_WORD))) return false;
  const isOneStep = (contains(guard.test.parent, write.call) || hasWord(ofKey, STEP_WORD)) && isMarker(write);
  return (isOneStep || (!write.key?.varies && !hasLockWord(...ofKey))) && isAfterWork(guard.test, write);
}

/** A switch that an operator flips, or that is seeded as off, is a setting and no claim. */
function setsSwitch(model: Model, _read: Dependence, write: Operation): boolean {
  const turnsOff = ({ value }: Operation): boolean => /^(false|off|disabled)$/.test(String(value?.constant()));
  if (write.key?.varies || !isLasting(model, write) || hasLockWord(...namesOf(write).ofKey)) return false;
  // A flag that is turned off once the work is done was a claim on that work.
  return onSameKey(model, write).some((each) => turnsOff(each) && !mayPrecede(write, each));
}

/** Whether the write stores a changed form of what was read. */
function feedsChange({ guard, changes, read }: Dependence): boolean {
  return !guard && !read.name.endsWith('ttl') && (changes.includes('computed') || changes.includes('regrouped'));
}

/** Whether the write goes to the part of a hash or set that the reply came from. */
function writesPartRead({ read, field }: Dependence, write: Operation): boolean {
  if (read.name !== 'hgetall' || field === undefined) return namesField(read, write);
  return write.args.slice(1).some((each) => each.fields()?.properties.has(field) ?? each.constant() === field);
}

/** Whether a guard plainly lets the write run only when a reply is at least some amount: a minimum, not a limit. */
function isMinimum({ project }: Model, { read, guard }: Dependence): boolean {
  const test = guard?.test;
  if (test?.type !== 'BinaryExpression' || !/^[<>]=?$/.test(test.operator)) return false;
  return comesFrom(project, test.left, read, 'computed') && test.operator.startsWith('>') === (guard?.holds ?? true);
}

/** The race between a write that stores something and the read that feeds or decides it. */
export function updateRace(model: Model, write: Operation): Race | undefined {
  const [replaces, adds] = [REPLACES.test(write.name), ADDS.test(write.name)];
  if (!replaces && !adds) return undefined;
  const reads = dependencesOf(model, write).filter((each) => writesPartRead(each, write));
  const race = (kind: Race['kind'], { read, guard }: Dependence): Race => ({ kind, read, guard: guard?.test });
  const changed = reads.find(feedsChange);
  if (changed && replaces) return race('lostUpdate', changed);

  const decisive = reads.flatMap(({ guard, ...rest }) => {
    if (!guard) return [];
    return { ...rest, guard, isFound: showsFound(model.project, model.at(guard.test), guard.holds, rest.read) };
  });
  const ranked = decisive.find((each) => {
    if (!COUNTS.test(each.read.name) || (adds && !/(de|in)cr/.test(write.name) && isMinimum(model, each))) return false;
    // Whether anything is there is a limit only for a write that counts down.
    return each.changes.includes('ranked') || countsDown(write);
  });
  // HSET adds to a count only if that is of fields.
  const isCounted = adds && (write.name !== 'hset' || ranked?.read.name === 'hlen');
  if (
    ranked &&
    isCounted &&
    ranked.read.name !== 'zscore' &&
    loadsBetween(model.project, ranked.read, write).length === 0
  )
    return race('overLimit', ranked);
  const asked = decisive.filter(({ read }) => ASKS_IF_PRESENT.test(read.name));
  // The nearest test has the last word on whether the value was there.
  const nearest = asked.find(({ isFound }) => isFound !== undefined);
  const absent = nearest?.isFound === false ? nearest : undefined;
  // One fixed state is tested and another is written.
  const state = asked.find(({ isFound, changes }) => isFound === undefined && changes.length === 0 && isMarker(write));
  const read = ranked ?? absent ?? state;
  if (!read || !(replaces || write.name === 'sadd')) return undefined;
  // A record is saved for many reasons, and one of its fields being tested on the way says little.
  if (read !== absent && write.inner && read.changes.includes('picked')) return undefined;
  if ([onlyAddsMember, marksStepDone, setsSwitch, fillsCache].some((isHarmless) => isHarmless(model, read, write)))
    return undefined;
  return race(read === absent ? 'bothAbsent' : 'staleCheck', read);
}

import {
  awaitOf,
  closest,
  contains,
  guardsOf,
  hasWord,
  isInTryPart,
  mayPrecede,
  methodCallOn,
} from '@redislint/analysis';
import { isUsedAsData } from '../../model/dependences.js';
import type { Model } from '../../model/model.js';
import { neighboursOf, neighboursOnKey } from '../../model/neighbours.js';
import { comesFrom, originsOf } from '../../model/origins.js';
import { runsWhenFound } from '../../model/presence.js';
import type { Command } from '../../model/types.js';
import { CACHE_WORD, isCleanUp, namesField, namesOf, type Race, resultsAfter } from './race.js';

const READS_ALL = /^(lrange|smembers|hgetall|hvals|zrange)$/;
const ASKS_IF_PRESENT = /^(exists|sismember)$/;
const READ_OF_PART: Record<string, string | undefined> = { hdel: 'hget', srem: 'sismember' };
const DISCARD_WORD = /^(expire[sd]?|expiry|stale|invalid|corrupt\w*|attempts?|version|now|error|err)$/;
/** Counts that a success resets. */
const RESET_WORD = /^(fail|fails|failures|attempts|retries)$/;
const ONE_TIME_WORD =
  /^(token|otp|code|nonce|state|challenge|ticket|invite|secret|once|consume|redeem|take|pop|claim|flush|drain)$/;

/** A function that deletes this many keys is tearing something down. */
const TEARDOWN = 3;

function endsInFailure({ tree }: Model, { call }: Command): boolean {
  const last = closest(call, (node) => node.type === 'BlockStatement')?.body.at(-1);
  if (last?.type !== 'ReturnStatement') return last?.type === 'ThrowStatement';
  return !!last.argument && /^(null|undefined|false)$|\b4\d\d\b|\berror: *['"`]/.test(tree.textOf(last.argument));
}

/** Whether the DEL throws away a value that turned out to be bad, which two callers may as well both do. */
function isDiscarded(model: Model, read: Command, write: Command): boolean {
  const branches = guardsOf(write.call).filter((test) => {
    return contains(test.parent, write.call) && test.range[1] >= read.call.range[1];
  });
  return (
    isInTryPart(write.call, 'handler') ||
    endsInFailure(model, write) ||
    branches.some((test) => {
      return runsWhenFound(model, test, write.call, read) === false || hasWord([model.tree.textOf(test)], DISCARD_WORD);
    })
  );
}

const isLeftToRun = ({ call, batch }: Command): boolean =>
  !batch && !awaitOf(call) && methodCallOn(call)?.name === 'catch';

/** Whether the function goes on only with the value, or hands it to its caller. */
function isConsumed(model: Model, read: Command, write: Command): boolean {
  const { ofKey, ofFunction } = namesOf(write);
  // A count that is held to a limit, such as of failed logins, is being reset.
  const tests = guardsOf(write.call).filter((test) => comesFrom(model, test, read, 'ranked'));
  const isOneTime = hasWord([...ofKey, ofFunction], ONE_TIME_WORD);
  const isGate = tests.some((test) => !contains(test.parent, write.call));
  if (ASKS_IF_PRESENT.test(read.name)) return isGate && isOneTime;
  if (isGate) return true;
  const siblings = neighboursOf(model, write);
  if (new Set(siblings.flatMap(({ traits, key }) => (traits.deletes ? key?.id : undefined) ?? [])).size >= TEARDOWN)
    return false;
  // A list of other keys to delete is being thrown away with them.
  const isIndex = siblings.some(({ traits, node, args }) => {
    const removes = traits.writes && !traits.creates && node.range[0] <= write.node.range[0];
    return removes && args.some((each) => comesFrom(model, each, read));
  });
  if (isIndex) return false;
  if (READS_ALL.test(read.name)) return !!read.batch || isUsedAsData(model, read.call);
  // A DEL that nobody waits for only saves the key its TTL.
  if (!isOneTime && isLeftToRun(write)) return false;
  const isReturned = resultsAfter(model, write).some((each) => comesFrom(model, each, read));
  const isMatched = tests.some((test) => originsOf(model, test).some(({ steps }) => steps.includes('matched')));
  const isUsed = tests.length > 0 || isUsedAsData(model, read.call);
  return isReturned || isMatched || (isUsed && isOneTime);
}

/** The race between a DEL and the read that takes what it deletes. */
export function takingRace(model: Model, write: Command): Race | undefined {
  if (!write.traits.deletes && !READ_OF_PART[write.name]) return undefined;
  const { ofKey } = namesOf(write);
  const isCache = hasWord(ofKey, CACHE_WORD) && !hasWord(ofKey, ONE_TIME_WORD);
  if (isCache || isCleanUp(write) || hasWord(ofKey, RESET_WORD)) return undefined;
  const read = neighboursOnKey(model, write).findLast(({ name, call }) => {
    const isPair = write.traits.deletes
      ? /^(get|exists)$/.test(name) || READS_ALL.test(name)
      : READ_OF_PART[write.name] === name;
    return isPair && mayPrecede(call, write.call);
  });
  if (!read || (read.batch && read.batch === write.batch) || !namesField(model, read, write)) return undefined;
  if (isDiscarded(model, read, write) || !isConsumed(model, read, write)) return undefined;
  return { kind: READS_ALL.test(read.name) ? 'lostItems' : 'takenTwice', read };
}

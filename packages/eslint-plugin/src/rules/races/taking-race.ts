import { isUsedAsData } from '../../model/dependences.js';
import { sameKey } from '../../model/keys.js';
import type { Model } from '../../model/model.js';
import { originsOf } from '../../model/origins.js';
import { runsWhenFound } from '../../model/presence.js';
import type { Command } from '../../model/types.js';
import { closest, contains, type Node } from '../../syntax/ast.js';
import { canFollow, guardsOf, isInTryPart } from '../../syntax/flow.js';
import { CACHE_WORD, hasWord, namesField, namesOf, type Race } from './race.js';

const READS_ALL = /^(lrange|smembers|hgetall|hvals|zrange)$/;
const CLEAN_UP_WORD =
  /^(del|delete|remove|revoke|logout|signout|out|clear|clean|cleanup|invalidate|destroy|purge|evict|cancel|expire|expired|prune|disconnect|unregister|close|end|stop|bust|forget|drop|health|probe)$/;
const DISCARD_WORD = /^(expire[sd]?|expiry|stale|invalid|corrupt\w*|attempts?|version|now|error|err)$/;
const ONE_TIME_WORD =
  /^(token|otp|code|nonce|state|challenge|ticket|invite|secret|once|consume|redeem|take|pop|claim|flush|drain)$/;

/** A function that deletes this many keys is tearing something down. */
const TEARDOWN = 3;

const comesFrom = (model: Model, node: Node, read: Command): boolean =>
  originsOf(model, node).some(({ command }) => command === read);

function endsInFailure({ tree }: Model, { call }: Command): boolean {
  const last = closest(call, (node) => node.type === 'BlockStatement')?.body.at(-1);
  if (last?.type !== 'ReturnStatement') return last?.type === 'ThrowStatement';
  return !!last.argument && /^(null|undefined|false)$|\b(4\d\d|error)\b/.test(tree.textOf(last.argument));
}

/** Whether the DEL throws away a value that turned out to be bad, which two callers may as well both do. */
function isDiscarded(model: Model, read: Command, write: Command): boolean {
  const branches = guardsOf(write.call).filter((test) => {
    return contains(test.parent, write.call) && test.range[1] >= read.call.range[1];
  });
  return (
    isInTryPart(write.call, 'handler') ||
    (branches.length > 0 && endsInFailure(model, write)) ||
    branches.some((test) => {
      return runsWhenFound(model, test, write.call, read) === false || hasWord([model.tree.textOf(test)], DISCARD_WORD);
    })
  );
}

/** Whether the function goes on only with the value, or hands it to its caller. */
function isConsumed(model: Model, read: Command, write: Command): boolean {
  const { ofKey, ofFunction } = namesOf(write);
  const tests = guardsOf(write.call).filter((test) => comesFrom(model, test, read));
  if (tests.some((test) => !contains(test.parent, write.call))) return true;
  const siblings = model.siblingsOf(write);
  if (new Set(siblings.flatMap(({ traits, key }) => (traits.deletes ? key?.id : undefined) ?? [])).size >= TEARDOWN)
    return false;
  // A list of other keys to delete is being thrown away with them.
  const isIndex = siblings.some(({ traits, node, args }) => {
    const removes = traits.writes && !traits.creates && node.range[0] <= write.node.range[0];
    return removes && args.some((each) => comesFrom(model, each, read));
  });
  if (isIndex) return false;
  if (READS_ALL.test(read.name)) return !!read.batch || isUsedAsData(model, read.call);
  const isReturned = !!write.host && model.tree.returnedBy(write.host).some((each) => comesFrom(model, each, read));
  const isMatched = tests.some((test) => originsOf(model, test).some(({ steps }) => steps.includes('matched')));
  const isUsed = tests.length > 0 || isUsedAsData(model, read.call);
  return isReturned || isMatched || (isUsed && hasWord([...ofKey, ofFunction], ONE_TIME_WORD));
}

/** The race between a DEL and the read that takes what it deletes. */
export function takingRace(model: Model, write: Command): Race | undefined {
  const { ofKey, ofFunction } = namesOf(write);
  const isCache = hasWord(ofKey, CACHE_WORD) && !hasWord(ofKey, ONE_TIME_WORD);
  if (isCache || hasWord([ofFunction], CLEAN_UP_WORD)) return undefined;
  const read = model.siblingsOf(write).findLast((other) => {
    const isPair = write.name === 'hdel' ? other.name === 'hget' : other.name === 'get' || READS_ALL.test(other.name);
    return isPair && write.keys.some((key) => sameKey(other.key, key)) && canFollow(other.call, write.call);
  });
  if (!read || (read.batch && read.batch === write.batch) || !namesField(model, read, write)) return undefined;
  if (isDiscarded(model, read, write) || !isConsumed(model, read, write)) return undefined;
  return { kind: READS_ALL.test(read.name) ? 'lostItems' : 'takenTwice', read };
}

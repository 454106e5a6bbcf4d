import {
  BLOCKING_WORD,
  CACHE_WORD,
  DAY,
  familyOf,
  hasWord,
  isCacheEntry,
  isOperation,
  keyHasWord,
  lifeOf,
  livesAround,
  nameOf,
  nearestTo,
  type Operation,
  optionOf,
  PASSING_WORD,
  type Project,
  REPEATING_WORD,
  timeOf,
  TOTAL_WORD,
  ttlSecondsOf,
} from '@redislint/analysis';
import { policyOf } from '../../config/policy.js';
import { isAbandoned, isRunningState, keepsRecords, repliesTestedBy } from '../../rules/core/ttl-habits.js';
import type { Part } from '../../rules/rule.js';
import type { Evidence } from './index.js';

export const operationIn = (part: Part | undefined): Operation | undefined =>
  part && 'call' in part && isOperation(part) ? part : undefined;

const isSwept = (project: Project, { key }: Operation): boolean =>
  !!key && lifeOf(project, key).reads.some(({ name }) => name === 'zrangebyscore');

export const lastingKey: Evidence = ({ subject, related = [], cause }, project, config) => {
  const write = operationIn(subject);
  const [model, key] = [
    write && project.modelOf(write.call),
    write?.keys.find((each) => familyOf(each) === cause) ?? write?.key,
  ];
  if (!write || !model || !key || related.length > 0 || policyOf(config, write, key)?.ttl) return undefined;
  const { operations, writes, deletes, reads } = lifeOf(project, key);
  const isElsewhere = ({ host }: Operation): boolean => host !== write.host;
  const isInOtherFile = ({ via }: Operation): boolean => via[0].tree !== model.tree;
  const isTotal = write.traits.overwrites && key.varies && keyHasWord(key, TOTAL_WORD);
  if (isTotal && isRunningState(model, write, key))
    return 'each value builds on the one before, so nothing could make it again';
  // A stale copy, or a flag that a crash leaves set, does harm however little memory it takes.
  const isRewritten = !key.varies && writes.length > 1 && !keyHasWord(key, CACHE_WORD);
  if (!isRewritten && isCacheEntry(model, write, key)) return undefined;
  if (write.value?.constant() !== undefined && keyHasWord(key, BLOCKING_WORD)) return undefined;
  if (!key.varies) {
    const isUsed = (each: Operation): boolean =>
      isInOtherFile(each) || (each.call !== write.call && (each.traits.writes || !isElsewhere(each)));
    const isState = operations.some(isUsed) || timeOf(write.value).kind === 'instant';
    return isState ? 'it is one fixed key, which each write replaces' : undefined;
  }
  const isIndexed = nearestTo(write, model.siblingsOf(write)).some(
    (each) => each.name === 'zadd' && isSwept(project, each),
  );
  if (isIndexed && deletes.some(isElsewhere)) return 'other code sweeps such keys by their index, and deletes them';
  if (keyHasWord(key, PASSING_WORD) || (!write.traits.overwrites && isAbandoned(model, write, key))) return undefined;
  if (deletes.some(isElsewhere)) return 'other code deletes the key when its life ends';
  if (keepsRecords(project) && livesAround(project, key).some((life) => life.reads.some(isElsewhere)))
    return 'the project keeps its records in Redis, and reads this one back';
  const isCopy = write.value && project.originsOf(write.value).some(({ isLoad }) => isLoad);
  return !isCopy && reads.some(isInOtherFile)
    ? 'other files read the key, and nothing makes its data again'
    : undefined;
};

export const healingTtl: Evidence = ({ subject, related = [] }, project) => {
  const [expire, write] = [operationIn(subject), operationIn(related[0])];
  const model = expire && project.modelOf(expire.call);
  if (!expire?.key || !write || !model) return undefined;
  const seconds = ttlSecondsOf(expire) ?? 1;
  if (seconds <= 0) return 'this EXPIRE is a delete, and gives no TTL that could be lost';
  if (seconds >= 180 * DAY) return 'the TTL is so long that the key hardly differs without it';
  if (repliesTestedBy(model, expire, expire.key).length > 0) return undefined;
  if (!write.traits.overwrites && optionOf(expire, /^NX$/))
    return 'each write sends EXPIRE with NX, so the next one mends a lost TTL';
  if (write.traits.type === 'string') return undefined;
  if (hasWord([nameOf(expire.host)], REPEATING_WORD)) return 'the next heartbeat sends both commands again';
  const { timings, reads } = lifeOf(project, expire.key);
  if (timings.some(({ call }) => call !== expire.call))
    return "other code renews the key's TTL, so a lost EXPIRE heals";
  // A hash is often one record that is written once. An index or a history is added to again.
  const grows = write.traits.type !== 'hash' && reads.some(({ host }) => host !== write.host);
  return grows ? 'the collection is kept for other code to read, and each addition renews its TTL' : undefined;
};

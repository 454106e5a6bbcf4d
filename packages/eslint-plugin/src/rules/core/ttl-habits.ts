import path from 'node:path';
import {
  CACHE_WORD,
  dependencesOf,
  dominates,
  endingsNear,
  type Expression,
  filesExpiringAnyKey,
  fillOf,
  guardsAlong,
  hasLiteralText,
  hasWord,
  isCatchAll,
  type Key,
  keyHasWord,
  type KeyLife,
  lifeOf,
  LIMIT_WORD,
  livesAround,
  livesOf,
  mayPrecede,
  memoize,
  type Model,
  nameOf,
  nearbyOn,
  type Operation,
  PASSING_WORD,
  type Project,
  similarKey,
  WHO_IS_ONLINE,
} from '@redislint/analysis';

/** The commands on a key whose replies decide whether an operation is sent. */
export function repliesTestedBy({ project }: Model, operation: Operation, key: Key): Operation[] {
  return guardsAlong(operation)
    .flatMap(({ test }) => project.originsOf(test))
    .flatMap((origin) => (origin.operation && similarKey(origin.operation.key, key) ? origin.operation : []));
}

/** A key's writes that their own function follows with a TTL, by command. */
const expiredWritesOf = memoize((project: Project) =>
  memoize(({ writes, key }: KeyLife) =>
    writes.filter((write) => {
      const model = project.modelOf(write.call);
      return model && endingsNear(model, write, key).some((other) => other.traits.expires && mayPrecede(write, other));
    }),
  ),
);

/** The command by which other code gives a TTL to a key that this write leaves with none. */
export function expiringTwinOf(model: Model, write: Operation, key: Key): Operation | undefined {
  const life = lifeOf(model.project, key);
  if (!hasLiteralText(key.pattern) || isCatchAll(key) || life.timings.length === 0) return undefined;
  if (write.traits.overwrites) {
    if (write.condition === 'NX' || repliesTestedBy(model, write, key).some(({ name }) => name.endsWith('ttl')))
      return undefined;
    // An EXPIRE by itself may be a delayed delete, and a wrapper's other branch is its caller's choice.
    const twin = life.timings.slice(0, 20).find((other) => other.traits.creates && other.call !== write.call);
    return twin ?? expiredWritesOf(model.project)(life)[0];
  }
  // A record is made once and then changed. A set, a list or a counter is made by whichever write comes first.
  if (/^hm?set/.test(write.name) || life.timings.some(({ traits }) => traits.creates)) return undefined;
  const isKnownToExist = nearbyOn(model, write, key).some((other) => !other.traits.writes && dominates(other, write));
  const twin = expiredWritesOf(model.project)(life)[0];
  return !isKnownToExist && twin?.name === write.name ? twin : undefined;
}

/** Whether a project keeps and reads so many kinds of keys for good that Redis is its database. */
export const keepsRecords = memoize((project: Project): boolean => {
  const isRecord = ({ key, writes, reads, timings }: KeyLife): boolean =>
    key.varies && writes.length > 0 && reads.length > 0 && timings.length === 0;
  return [...livesOf(project).values()].filter(isRecord).length >= 10;
});

/** Whether a counter or a collection is a cached copy, or is made for each session, request or the like, and nothing gives it an end. */
export function isAbandoned(model: Model, write: Operation, key: Key): boolean {
  const { project, tree } = model;
  if (!project.isFullyRead || write.name === 'xadd') return false;
  const lives = livesAround(project, key);
  const mayBeEnded = lives.some(({ isScripted, timings }) => isScripted || timings.length > 0);
  const isEmptied = lives.some(({ operations }) =>
    operations.some(({ traits, name }) => traits.pops || traits.deletes || /rem|del|trim|rename/.test(name)),
  );
  if (mayBeEnded || isEmptied || filesExpiringAnyKey(project).has(tree)) return false;
  const isLoaded = (value: Expression): boolean =>
    project.originsOf(value).some(({ isLoad, operation, changes }) => isLoad && !operation && changes.length === 0);
  if (hasLiteralText(key.pattern) && write.args.slice(1).some(isLoaded) && fillOf(project, write)) return true;
  const isPassing =
    keyHasWord(key, PASSING_WORD) ||
    WHO_IS_ONLINE.test(key.pattern) ||
    hasWord([nameOf(write.host), path.basename(tree.file)], /^import$/);
  return key.varies && isPassing;
}

/** Whether each value of a key is worked out from the one before, as a balance is, so that no other copy exists. */
export function isRunningState(model: Model, write: Operation, key: Key): boolean {
  if (keyHasWord(key, CACHE_WORD) || keyHasWord(key, PASSING_WORD) || keyHasWord(key, LIMIT_WORD)) return false;
  const { writes, timings } = lifeOf(model.project, key);
  const buildsOnOld = dependencesOf(model, write).some(({ guard, changes }) => !guard && changes.length > 0);
  return timings.length === 0 && (buildsOnOld || writes.some((each) => each !== write && /^(in|de)cr/.test(each.name)));
}

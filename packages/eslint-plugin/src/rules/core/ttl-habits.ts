import path from 'node:path';
import {
  dominates,
  endingsNear,
  filesExpiringAnyKey,
  fillOf,
  guardsAlong,
  hasLiteralText,
  hasWord,
  type Key,
  keyHasWord,
  type KeyLife,
  lifeOf,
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
  if (!hasLiteralText(key.pattern) || life.timings.length === 0) return undefined;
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

/** Whether nearly every kind of key that a project makes has a TTL, which shows that Redis is not its database. */
const expiresAsARule = memoize((project: Project): boolean => {
  const made = [...livesOf(project).values()].filter(({ key, writes }) => key.varies && writes.length > 0);
  return made.length >= 10 && made.filter(({ timings }) => timings.length > 0).length >= made.length * 0.7;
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
  if (fillOf(model.project, write)) return true;
  const isPassing =
    keyHasWord(key, PASSING_WORD) || hasWord([nameOf(write.host), path.basename(tree.file)], /^import$/);
  return key.varies && (isPassing || (hasLiteralText(key.pattern) && expiresAsARule(project)));
}

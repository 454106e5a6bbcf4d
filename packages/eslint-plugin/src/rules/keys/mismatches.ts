import {
  alternativesOf,
  bareIdentifierOf,
  commentsAbove,
  type Expression,
  foldsCase,
  fullPatternOf,
  givesTtl,
  hasHiddenPrefix,
  hasLiteralText,
  hasWord,
  holeNamesOf,
  identifiersIn,
  keyEscapes,
  type KeyLife,
  keyPrefixOf,
  type KeyUse,
  lastName,
  laterVersionOf,
  LEGACY_WORD,
  livesAround,
  livesOf,
  makesKey,
  memoize,
  nameOf,
  type Operation,
  type Project,
  statementOf,
  twinsOf,
  unnamedUsesOf,
  usesByFirstHole,
  withoutPrefix,
} from '@redislint/analysis';
import type { Report } from '../rule.js';

export type Mismatch = Report<'neverWritten' | 'neverRead' | 'otherCase'> & { subject: Operation };

const DIFFERENCE = {
  prefix: 'with another prefix',
  version: 'with another version',
  spelling: 'spelled otherwise',
  order: 'in another order',
};

/** Code that clears or falls back on the keys of an earlier release says so, or names today's keys beside them. */
function isLegacy({ operation, key }: KeyUse, twin?: KeyLife): boolean {
  const { host, via, traits } = operation;
  const names = [key.pattern, lastName(key.node), nameOf(host), via[0].tree.file.split(/[\\/]/).at(-1)];
  const isBeside = twin?.operations
    .slice(0, 50)
    .some(
      (other) => other.host === host && other.traits.writes === traits.writes && (!traits.expires || givesTtl(other)),
    );
  return !!isBeside || hasWord(names, LEGACY_WORD);
}

const sharesType = ({ traits: { type } }: Operation, others: Operation[]): Operation | undefined =>
  others.find(({ traits }) => !type || traits.type === type);

/** Two commands as the wrapper sees them that sends both and itself builds their keys apart. */
function inOneWrapper(a: Operation, b: Operation): [Operation, Operation] {
  const isApart = a.call === b.call && a.inner?.key?.pattern !== b.inner?.key?.pattern;
  return isApart && a.inner && b.inner ? inOneWrapper(a.inner, b.inner) : [a, b];
}

/** A key that nothing writes although its twin is written, or that nothing reads although its twin is read. */
function* withTwins(project: Project, life: KeyLife): Generator<Mismatch> {
  const [side, messageId] =
    life.writes.length === 0 ? (['writes', 'neverWritten'] as const) : (['reads', 'neverRead'] as const);
  const isLater = (other: KeyLife): boolean =>
    other.key.pattern.localeCompare(life.key.pattern, 'en', { numeric: true }) > 0;
  const twin = (life[side].length > 0 ? [] : twinsOf(project, life)).find(({ life: other, difference }) => {
    // Whatever is left on an earlier version is at fault, however the later one is written.
    const isLeftBehind = difference === 'version' && other.reads.length > 0 && isLater(other);
    return isLeftBehind || (side === 'writes' && other.writes.length > 0);
  });
  const later = !twin && life.writes.length === 0 && laterVersionOf(project, life.key);
  if (!twin && !later) return;
  const mayBeSame = (other: KeyLife): boolean =>
    withoutPrefix(other.key) !== life.key.pattern && other[side].length > 0;
  if (livesAround(project, life.key).some(mayBeSame) || keyEscapes(project, life)) return;
  if (!twin) {
    const data = { key: life.key, twin: later || undefined, difference: DIFFERENCE.version };
    for (const use of life.uses) if (!isLegacy(use)) yield { subject: use.operation, messageId, data, cause: life };
    return;
  }
  const theirs = new Set(twin.life.uses.map(fullPatternOf));
  for (const use of life.uses) {
    const { operation, key } = use;
    const other = sharesType(operation, [...twin.life[side].slice(0, 20), ...twin.life.reads.slice(0, 20)]);
    const isOtherPrefix =
      twin.difference === 'prefix' &&
      [operation, other].some((each) => each && (each.library ?? hasHiddenPrefix(each.client)));
    if (!other || isOtherPrefix || theirs.has(fullPatternOf(use)) || isLegacy(use, twin.life)) continue;
    const [subject, cause] = inOneWrapper(operation, other);
    const keys = subject === operation ? { key, twin: twin.life.key } : { key: subject.key, twin: cause.key };
    const data = { ...keys, difference: DIFFERENCE[twin.difference] };
    yield { subject, messageId, data, related: [cause], cause: other.sent.node };
  }
}

/** A key with one identifier fewer than the one that is written: `role:${userId}` for `role:${teamId}:${userId}`. */
function* withPartLeftOut(project: Project, life: KeyLife): Generator<Mismatch> {
  const [self, ...around] = life.writes.length === 0 && life.key.varies ? livesAround(project, life.key) : [];
  const [twin, ...others] = around.filter(({ writes }) => writes.length > 0);
  const [write] = twin?.writes ?? [];
  if (!self || !twin || !write || others.length > 0 || !project.isFullyRead) return;
  if (twin.key.pattern.replace('*:*', '*') !== life.key.pattern || keyEscapes(project, life)) return;
  const theirs = holeNamesOf(twin.key);
  for (const use of life.uses) {
    const { operation, key } = use;
    // A part under another name may hold both of theirs.
    const isShort = identifiersIn(key).every(Boolean) && holeNamesOf(key).every((name) => theirs.includes(name));
    const data = { key, twin: twin.key, difference: 'which has one more part' };
    if (isShort && sharesType(operation, [write]) && !isLegacy(use, twin))
      yield { subject: operation, messageId: 'neverWritten', data, related: [write], cause: life };
  }
}

/** A key that is built by hand as it was given, where every writer's is put in one case by a function. */
function* withOtherCase(project: Project, { uses, key: first }: KeyLife): Generator<Mismatch> {
  const isBuilt = ({ operation, key }: KeyUse): boolean => {
    const given = operation.keys.find(({ node }) => node === key.node)?.expression;
    return (
      !!given && alternativesOf(project, given).some(foldsCase) && given.definition().node.type === 'CallExpression'
    );
  };
  const writes = first.varies ? uses.filter(makesKey) : [];
  if (!writes[0] || !writes.every(isBuilt)) return;
  const names = holeNamesOf(writes[0].key)[0];
  const builder = writes[0].operation.key && lastName(writes[0].operation.key.expression.definition().node);
  // A comment that names the function shows that its author passed it over.
  const isExplained = ({ tree, node }: Expression): boolean =>
    commentsAbove(tree, statementOf(node)).some(({ value }) => !!builder && value.includes(builder));
  for (const use of uses) {
    const { operation, key } = use;
    const isByHand = /^(TemplateLiteral|BinaryExpression)$/.test(
      operation.key?.expression.definition().node.type ?? '',
    );
    if (
      isByHand &&
      !key.expression.definitions().some(isExplained) &&
      !foldsCase(key) &&
      holeNamesOf(key)[0] === names &&
      operation.key?.node === key.node
    )
      yield { subject: operation, messageId: 'otherCase', data: { key }, related: [writes[0].operation], cause: uses };
  }
}

/** An identifier that is used as a whole key on one side only, while the other side puts it in a longer key. */
function* withBareIdentifiers(project: Project): Generator<Mismatch> {
  const unnamed = project.isFullyRead
    ? unnamedUsesOf(project).filter(({ key, operation }) => key.pattern === '*' && !operation.library)
    : [];
  const reads = ({ operation }: KeyUse): boolean => !operation.traits.writes && !operation.traits.runsScript;
  const typesOf = (uses: KeyUse[]): Set<unknown> => new Set(uses.map(({ operation }) => operation.traits.type));
  const read = typesOf(unnamed.filter(reads));
  const written = typesOf(unnamed.filter((use) => makesKey(use) && !/key/i.test(holeNamesOf(use.key).join())));
  for (const use of unnamed) {
    const { operation, key } = use;
    const name = bareIdentifierOf(key);
    const [isWrite, { type }] = [makesKey(use), operation.traits];
    if (!name || (isWrite ? read.has(type) : type ? written.has(type) : written.size > 0)) continue;
    const others = usesByFirstHole(project).get(name)?.slice(0, 200) ?? [];
    const twin = isWrite
      ? others.find(reads)
      : others.find(
          (other) =>
            makesKey(other) &&
            other.operation.via[0].tree === operation.via[0].tree &&
            holeNamesOf(other.key).length === 1,
        );
    if (!twin || keyPrefixOf(operation.client) || hasHiddenPrefix(operation.client)) continue;
    // An index may hold whole keys, whatever its members are called.
    if (project.originsOf(key.expression).some((origin) => origin.operation)) continue;
    const data = { key, twin: twin.key, difference: 'which has more to it' };
    yield {
      subject: operation,
      messageId: isWrite ? 'neverRead' : 'neverWritten',
      data,
      related: [twin.operation],
      cause: `${isWrite} ${name}`,
    };
  }
}

/** The commands of a whole project whose key misses the one that was meant. */
export const mismatchesIn = memoize((project: Project): Map<Operation, Mismatch> => {
  const named = [...livesOf(project).values()].filter(({ key }) => hasLiteralText(key.pattern));
  const found = named.flatMap((life) => [
    ...withTwins(project, life),
    ...withPartLeftOut(project, life),
    ...withOtherCase(project, life),
  ]);
  return new Map([...found, ...withBareIdentifiers(project)].map((each) => [each.subject, each]));
});

import path from 'node:path';
import {
  CHANCE_WORD,
  contains,
  CREDENTIAL_WORD,
  dependencesOf,
  type Edit,
  editsBefore,
  enclosingFunction,
  fillOf,
  guardsOf,
  hasLockWord,
  hasWord,
  type Key,
  lastName,
  lifeOf,
  type Model,
  nameOf,
  nearestTo,
  type Node,
  NOTICE_WORD,
  type Operation,
  type Project,
  RENEWAL_WORD,
  STEP_WORD,
  storedBy,
  THROTTLE_WORD,
  ttlSecondsOf,
  VALUE_WORD,
  withSources,
  workAfter,
} from '@redislint/analysis';
import { onSameKey } from '../../rules/races/race.js';
import { isAfterWork, isMarker } from '../../rules/races/update-race.js';
import { commentsNear } from '../intent.js';
import { isOnlyForAdmins } from '../reach.js';
import { operationIn } from './expiry.js';
import type { Evidence } from './index.js';

/** Whether the platform ends the function before its lock expires, by the route's `maxDuration` or a comment on the TTL. */
function outlastsHolder({ tree, project }: Model, acquire: Operation): boolean {
  const limit = tree.all('VariableDeclarator').find(({ id }) => lastName(id) === 'maxDuration')?.init;
  if (limit) return (ttlSecondsOf(acquire) ?? 0) >= (project.at(limit).number() ?? Infinity);
  const amount = acquire.expiry.kind === 'set' ? acquire.expiry.amount?.definition().node : undefined;
  return !!amount && /\bmaxDuration\b/.test(commentsNear(amount, 4));
}

export const harmlessRelease: Evidence = ({ messageId, related = [] }, project) => {
  // A lock that excludes nobody does not even do that.
  const acquire = /^(unchecked|checkedApart)$/.test(messageId) ? operationIn(related[0]) : undefined;
  const model = acquire && project.modelOf(acquire.call);
  if (!acquire?.key || !model) return undefined;
  if (outlastsHolder(model, acquire))
    return 'the TTL is at least the `maxDuration` of the function that holds the lock';
  const names = [acquire.key.pattern, nameOf(acquire.host)];
  const fills = nearestTo(acquire, model.siblingsOf(acquire)).some((each) => fillOf(project, each)?.loads.length);
  // Any key may begin with `cache:`, so that word says nothing of the work.
  const isNamed = hasWord(
    names.map((name) => name?.replace(/cache\W/i, '')),
    RENEWAL_WORD,
  );
  return (fills || isNamed) && !hasWord([...names, path.basename(model.tree.file)], CREDENTIAL_WORD)
    ? 'the lock only saves rebuilding a cache'
    : undefined;
};

/** Whether a branch only stores what its key is made of, by commands that change nothing the second time. */
function storesSameTwice(model: Model, write: Operation): boolean {
  const { tree } = model;
  const branch = guardsOf(write.call)[0]?.parent;
  if (!write.key || write.inner || branch?.type !== 'IfStatement' || branch.alternate) return false;
  const { consequent } = branch;
  if (!contains(consequent, write.call) || tree.all('ReturnStatement', consequent).length > 0) return false;
  const inKey = withSources(tree, write.key.node).flatMap((source) =>
    tree.all('Identifier', source).map(({ name }) => name),
  );
  const values = storedBy(write).flatMap((each) => [...(each.fields()?.properties.values() ?? [each])]);
  const isRepeatable = (call: Node): boolean =>
    call === write.call || model.operationsAt(call).some(({ name, inner }) => name === 'sadd' && !inner);
  return (
    values.length > 0 &&
    values.every((value) => inKey.includes(value.source)) &&
    tree.all('AssignmentExpression', consequent).length === 0 &&
    tree.all('CallExpression', consequent).every(isRepeatable)
  );
}

/** A migration's cursor or a schema's version, which one runner moves on. */
function marksProgress({ key, name, args }: Operation): boolean {
  const field = name === 'hset' && args.length === 3 ? String(args[1]?.constant()) : '';
  return /schema_?version/i.test(`${key?.pattern} ${field}`) || (!key?.varies && hasWord([key?.pattern], STEP_WORD));
}

/** `if (await isOn()) turnOff(); else turnOn();` */
function toggles(model: Model, write: Operation): boolean {
  const branch = guardsOf(write.call)[0]?.parent;
  if (branch?.type !== 'IfStatement' || !branch.alternate || !contains(branch, write.call)) return false;
  const other = contains(branch.consequent, write.call) ? branch.alternate : branch.consequent;
  const turnsOff = ({ call, traits, name }: Operation): boolean =>
    (traits.deletes || name === 'srem') && contains(other, call) && guardsOf(call)[0]?.parent === branch;
  return (isMarker(write) || write.name === 'sadd') && onSameKey(model, write).some(turnsOff);
}

/** Whether a write stores what was read with some named fields replaced, none of them worked out from the old ones. */
function replacesNamedFields({ tree, project }: Model, write: Operation): boolean {
  const isComputed = storedBy(write).some((value) =>
    project.originsOf(value).some(({ operation, changes }) => operation && changes.includes('computed')),
  );
  const sources = write.call.arguments.flatMap((argument) => withSources(tree, argument));
  const edits = sources.flatMap((source) => tree.all('Identifier', source)).flatMap((use) => editsBefore(tree, use));
  const merges =
    sources.flatMap((source) => tree.all('SpreadElement', source)).length > 1 ||
    sources.some((source) => tree.textOf(source).includes('Object.assign('));
  const isNamed = ({ node }: Edit): boolean =>
    node.type === 'AssignmentExpression' &&
    !tree.textOf(node.left).includes('[') &&
    node.operator === '=' &&
    !tree.textOf(node.right).includes('...');
  const lists = sources.flatMap((source) => tree.all('ArrayExpression', source));
  return (
    !isComputed &&
    !merges &&
    lists.length === 0 &&
    edits.every(isNamed) &&
    (edits.length > 0 || sources.some((source) => tree.all('SpreadElement', source).length > 0))
  );
}

/** Whether the key's other writes are in sight, and each stores a new record rather than a changed one. */
function isOnlyEditor(project: Project, write: Operation, key: Key): boolean {
  const writes = [...lifeOf(project, key).writes, ...(write.inner ? [write.inner] : [])];
  const others = writes
    .flatMap((each) => [each, ...project.outersOf(each)])
    .filter(({ call }) => !write.via.some(({ node }) => node === call));
  const edits = (other: Operation): boolean => {
    const model = project.modelOf(other.call);
    return !model || !other.traits.overwrites || dependencesOf(model, other).some(({ guard }) => !guard);
  };
  return write.traits.overwrites && others.length > 0 && !others.some(edits);
}

export const harmlessRace: Evidence = ({ subject, messageId, related = [] }, project) => {
  const [write, read] = [operationIn(subject), operationIn(related[0])];
  const model = write && project.modelOf(write.call);
  if (!write?.key || !read || !model) return undefined;
  if (/^(lostUpdate|staleCheck)$/.test(messageId) && marksProgress(write))
    return 'it only records how far a migration has come';
  if (/^(lostUpdate|takenTwice)$/.test(messageId) && isOnlyForAdmins(project, write.call))
    return "only an administrator's request reaches it, and two of those seldom meet";
  if (messageId === 'lostUpdate' && replacesNamedFields(model, write) && isOnlyEditor(project, write, write.key))
    return 'no other code edits the record, and two callers here replace the same fields';
  if (toggles(model, write)) return 'it turns a switch on or off, and two callers at once only turn it the same way';
  if (messageId !== 'bothAbsent') return undefined;
  if (storesSameTwice(model, write)) return 'both callers store only what the key is made of';
  const tests = guardsOf(write.call).flatMap((test) => model.tree.all('CallExpression', test));
  if (hasWord(tests.map(lastName), CHANCE_WORD)) return 'it is behind a random chance, so two callers hardly ever meet';
  // A marker that only expires is a throttle. One that is deleted guards something while it lasts.
  const seconds = onSameKey(model, write).map(ttlSecondsOf).find(Boolean);
  if (!isMarker(write) || !seconds || lifeOf(project, write.key).deletes.length > 0) return undefined;
  // A long throttle that is set only after the work lets everyone through for as long as the work takes.
  if (seconds > 60 && workAfter(model, read).some((work) => isAfterWork(work, write))) return undefined;
  const branch = guardsOf(write.call)[0]?.parent;
  const isGuarded = (call: Node): boolean => !contains(branch, write.call) || contains(branch, call);
  const work = workAfter(model, read).filter(isGuarded).map(lastName);
  const isAll = (kind: RegExp): boolean => work.length > 0 && work.every((name) => hasWord([name], kind));
  if (isAll(NOTICE_WORD)) return 'the race only lets a notice through twice';
  // Callers in one `map` all ask before any of them writes, so there the race is the rule.
  const isThrottle =
    hasWord([write.key.pattern], THROTTLE_WORD) || (write.key.varies && hasLockWord(String(write.value?.constant())));
  if (
    isThrottle &&
    enclosingFunction(write.call) === write.host &&
    !hasWord([write.key.pattern, nameOf(write.host), ...work], VALUE_WORD)
  )
    return 'the key is a throttle that only expires, and the race lets one more call through';
  const renews = isAll(RENEWAL_WORD) || hasWord([write.key.pattern.replace(/cache\W/i, '')], RENEWAL_WORD);
  return renews && !hasWord([write.key.pattern, ...work], CREDENTIAL_WORD)
    ? 'the race only repeats a refresh'
    : undefined;
};

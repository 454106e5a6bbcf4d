import {
  closest,
  familyOf,
  filesExpiringAnyKey,
  givesTtl,
  groupBy,
  hasLiteralText,
  hasWord,
  inputsOf,
  isClass,
  type Key,
  keyEscapes,
  type KeyLife,
  lastName,
  lifeOf,
  livesAround,
  LOG_WORD,
  memoize,
  type Model,
  nameOf,
  nearbyOn,
  nearestTo,
  type Operation,
  optionOf,
  OWN_LOG_WORD,
  type Project,
  QUEUE_WORD,
  repeats,
  setStyleOf,
  SHRINKS,
  SURELY_QUEUE_WORD,
  unnamedUsesOf,
} from '@redislint/analysis';
import { isStrict } from '../../config/policy.js';
import { defineRule } from '../rule.js';

const ADDS = /^([lr]push|[xzs]add)$/;
const EVENT_TIME = /\.getTime\(\)$|[a-z]At$/;
const TIME = /\bDate\.now\(|new Date\(\)|^(\w+\.)?(now\w*|ts|time|timestamp\w*|expires\w*)$/i;

const WAY_OUT: Record<string, string> = {
  list: 'Follow the push with LTRIM, or give the key a TTL.',
  stream: 'Add MAXLEN ~ or MINID ~ to the XADD: acknowledging an entry does not remove it.',
  'sorted set': 'Remove old members with ZREMRANGEBYSCORE, or give the key a TTL.',
  set: 'Its members name keys that expire by themselves. Score them by their expiry in a sorted set and remove the old ones, or give the set a TTL.',
};

function isScoredByTime({ args }: Operation): boolean {
  const entries = args.slice(1).flatMap((each) => each.items() ?? each);
  const scores = entries.flatMap((each) => each.fields()?.properties.get('score') ?? []);
  const score = scores[0] ?? entries.find((each) => each.word() === undefined);
  // Ids that are sorted by a record's own date are an index, which is as large as the table behind it.
  const holdsEvents = entries.some(({ source }) => source.includes('JSON.stringify('));
  return !!score?.definitions().some(({ source }) => TIME.test(source) || (holdsEvents && EVENT_TIME.test(source)));
}

function hasCap(operation: Operation): boolean {
  const { args, isRaw, client } = operation;
  const id = args.findIndex((each) => each.constant() === '*');
  // Options are words before the id, or else an object after the entry.
  const hasWords = isRaw || (setStyleOf(client) ?? (args[3]?.fields() ? undefined : 'words')) === 'words';
  const options = hasWords ? args.slice(0, id === -1 ? undefined : id) : args.slice(3);
  if (!hasWords && options.some((each) => !each.fields() && each.truth() !== false)) return true;
  return !!optionOf({ ...operation, args: options }, /^(MAXLEN|MINID|TRIM)$/);
}

function shrinks(operation: Operation): boolean {
  const { name, traits } = operation;
  return (
    traits.pops || traits.deletes || traits.expires || SHRINKS.test(name) || (name === 'xadd' && hasCap(operation))
  );
}

/** A helper that takes any key may be given this one. */
const typesLookedAfter = memoize(
  (project: Project) =>
    new Set(unnamedUsesOf(project).flatMap(({ operation }) => (shrinks(operation) ? operation.traits.type : []))),
);

/** A writer that trims as it writes bounds a collection only while it runs, and nothing loads or calls this one. */
function isUnusedWriter(project: Project, operation: Operation): boolean {
  const { call, host, key, name } = operation;
  const model = project.modelOf(call);
  if (!model || !host || !key || project.importers.of(model.tree.file).length > 0) return false;
  const writes = ADDS.test(name) || nearbyOn(model, operation, key).some((each) => ADDS.test(each.name));
  const [entry] = writes ? project.entryPointsOf(call) : [];
  return entry?.trigger === 'unknown' && entry.path.length === 1;
}

/** For each type that a key is trimmed as, the files whose writes that bounds, or `true` for all. */
const trimsOf = memoize((project: Project) =>
  memoize((life: KeyLife) => {
    // Removing a member of an index together with its key does nothing for the keys that expire.
    const prunes = (each: Operation): boolean => {
      const model = project.modelOf(each.call);
      return (
        each.name !== 'srem' ||
        !model ||
        !each.key ||
        nearbyOn(model, each, each.key).some(({ traits }) => !traits.writes)
      );
    };
    const trims = livesAround(project, life.key).flatMap(({ operations }) =>
      operations.filter((each) => shrinks(each) && prunes(each)),
    );
    return [...groupBy(trims, ({ traits }) => traits.type ?? 'any')].map(([type, all]) => ({
      type,
      files:
        all.some((each) => !isUnusedWriter(project, each)) || new Set(all.map(({ call }) => project.modelOf(call))),
    }));
  }),
);

function isLookedAfter(model: Model, life: KeyLife, { traits }: Operation): boolean {
  return trimsOf(model.project)(life).some(
    ({ type, files }) => (type === 'any' || type === traits.type) && (files === true || files.has(model)),
  );
}

/** A consumer in another program may drain a queue, and usually does so with a list that this one never reads. */
function mayBeQueue({ host, call, name }: Operation, { pattern, node, varies }: Key, isRead: boolean): boolean {
  // In `job:*:output`, the job is only whose output it is.
  const ofKey = [pattern.replace(/(job|task)s?\W\*(?=\W+\w)/i, ''), lastName(node)];
  const ofCode = [nameOf(host), nameOf(closest(call, isClass))];
  if (hasWord(ofKey, LOG_WORD)) return hasWord(ofKey, SURELY_QUEUE_WORD);
  if (hasWord(ofKey, QUEUE_WORD) || hasWord(ofCode, isRead ? SURELY_QUEUE_WORD : QUEUE_WORD)) return true;
  const isLog = hasWord(ofCode, LOG_WORD) || (varies && hasWord(ofKey, OWN_LOG_WORD));
  return name !== 'zadd' && !isLog && !isRead;
}

const isReadAsList = memoize(({ reads }: KeyLife) => reads.some(({ name }) => name === 'lrange' || name === 'lindex'));

/** The kind of collection that a command makes longer each time that it is sent. */
function growthOf(model: Model, operation: Operation, key: Key): string | undefined {
  const { name, args } = operation;
  if (name === 'xadd') return hasCap(operation) ? undefined : 'stream';
  if (name === 'sadd') {
    const isIndexed = (other: Operation): boolean =>
      other.traits.creates && givesTtl(other) && other.key?.id === args[1]?.text().id;
    return nearestTo(operation, model.siblingsOf(operation)).some(isIndexed) ? 'set' : undefined;
  }
  if (name === 'zadd' && !isScoredByTime(operation)) return undefined;
  if (mayBeQueue(operation, key, isReadAsList(lifeOf(model.project, key)))) return undefined;
  return name === 'zadd' ? 'sorted set' : 'list';
}

/** Whether a command adds the key of a hash that its function has just stored, and that nothing expires. */
function indexesRecords(model: Model, add: Operation): boolean {
  const given = new Set(
    add.args.slice(1).flatMap(({ tree, node }) => tree.all('Identifier', node).map(({ name }) => name)),
  );
  return nearestTo(add, model.siblingsOf(add)).some(
    ({ name, key }) =>
      /^hm?set$/.test(name) &&
      !!key &&
      given.has(key.expression.source) &&
      lifeOf(model.project, key).timings.length === 0,
  );
}

export default defineRule({
  name: 'no-unbounded-collection',
  description: 'Disallow a list, stream or time-scored sorted set that only ever grows',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    grows:
      'Nothing trims, drains or expires the {{type}} `{{key}}`, so it grows until the server runs out of memory. {{wayOut}}',
  },
  *check(model, config) {
    const { project, tree } = model;
    for (const subject of model.operations) {
      const { name, key, traits, host, call, inner } = subject;
      if (!key || !ADDS.test(name) || !(host ?? repeats(call))) continue;
      // A wrapper that names the key has been judged by itself.
      if (inner?.key?.pattern === key.pattern) continue;
      const type = growthOf(model, subject, key);
      const life = lifeOf(project, key);
      if (!type || life.uses.length === 0 || isLookedAfter(model, life, subject)) continue;
      const isNamed = hasLiteralText(key.pattern);
      if (filesExpiringAnyKey(project).has(tree) || (type !== 'set' && typesLookedAfter(project).has(traits.type)))
        continue;
      const isPassedIn = !isNamed && [...inputsOf(tree, key.node)].some(({ kind }) => kind === 'parameter');
      // A caller's list may be a queue, but reading never shortens a stream.
      if ((isPassedIn && !(isStrict(config) && type === 'stream')) || keyEscapes(project, life)) continue;
      const mitigation = indexesRecords(model, subject)
        ? 'it lists records that the code keeps for good too'
        : undefined;
      yield {
        subject,
        messageId: 'grows',
        data: { type, key, wayOut: WAY_OUT[type] },
        cause: familyOf(key),
        mitigation,
      };
    }
  },
});

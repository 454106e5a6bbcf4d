import {
  addAfter,
  callTaking,
  type Expression,
  givesTtl,
  guardsAlong,
  hasLiteralText,
  hasWord,
  HOUR,
  isCatchAll,
  isNumber,
  type Key,
  keyHasWord,
  type KeyLife,
  lifeOf,
  LIMIT_WORD,
  mayPrecede,
  memoize,
  type Model,
  nameOf,
  namesIn,
  nearbyOn,
  type Node,
  type Operation,
  partReads,
  pastReturns,
  PERIOD_WORD,
  PRESENCE_WORD,
  quoteOf,
  readsOf,
  replyReads,
  replyStyleOf,
  sameKey,
  STREAK_WORD,
  ttlSecondsOf,
  wrapped,
} from '@redislint/analysis';
import type { Config } from '../../config/config.js';
import { serverIsAtLeast } from '../../config/policy.js';
import type { InlineFix } from '../../finding.js';
import { defineRule } from '../rule.js';

const commandsOf = memoize(({ operations }: KeyLife) => new Set(operations.map(({ name }) => name)));
const usesAny = (life: KeyLife, ...names: string[]): boolean => names.some((name) => commandsOf(life).has(name));

/** A key with the time in its name is a new one in each window, and its TTL only clears it away. */
function movesOn(key: Key): boolean {
  const sources = key.expression.definitions().map(({ source }) => source);
  return key.varies && (hasWord(namesIn(key.id), PERIOD_WORD) || sources.some((text) => /\bDate\b/.test(text)));
}

/** The write whose data a command's TTL is renewed with each time: an INCR or SADD before it, or a SET of a raised count. */
function renewedWrite(model: Model, timing: Operation, key: Key): Operation | undefined {
  const originsOf = model.project.originsOf.bind(model.project);
  const { traits, value, condition } = timing;
  if (traits.overwrites) {
    const isRead = (given: Expression): boolean =>
      originsOf(given).some(({ operation }) => operation?.name === 'get' && sameKey(operation.key, key));
    const isRaised = (given: Expression): boolean =>
      given.definitions().some(({ source }) => /\+\s*1\b|\+\+/.test(source));
    // A wrapper may serialise what its caller has raised.
    const isCount =
      !!value && isRead(value) && [value, ...timing.via[0].args].some((each) => isRaised(each) && isRead(each));
    return isCount && ttlSecondsOf(timing) !== undefined ? timing : undefined;
  }
  const write = nearbyOn(model, timing, key).findLast(
    (other) => /^(incr|incrby|incrbyfloat|sadd)$/.test(other.name) && mayPrecede(other, timing),
  );
  if (!write || !traits.expires || condition) return undefined;
  // Any test between the two may be the one for the first hit. A TTL that is computed may run to the window's end.
  const shared = new Set(guardsAlong(write).map(({ test }) => test.node));
  const isAlways = guardsAlong(timing).every(({ test }) => shared.has(test.node));
  const amount = timing.expiry.kind === 'set' ? timing.expiry.amount : undefined;
  const isLeft =
    !amount ||
    originsOf(amount).some(({ operation }) => operation) ||
    /-|until|left|remain/i.test(amount.definition().source);
  return isAlways && !isLeft ? write : undefined;
}

/** The reads of a write's reply, or of its place in its batch's. A helper that runs a batch, as in `run(redis.multi().incr(key).expire(…))`, gives its first. */
function countReads(write: Operation): Node[] {
  const { operations = [], execs: [exec] = [], opener } = write.batch ?? {};
  const runner = operations[0] === write && callTaking((operations.at(-1) ?? write).call);
  if (!exec || !opener) return runner ? readsOf(runner) : replyReads(write);
  const own = partReads(replyReads(exec), String(operations.indexOf(write))) ?? [];
  const values = replyStyleOf(write.client).execGivesPairs ? (partReads(own, '1') ?? []) : own;
  return runner ? [...readsOf(runner), ...values] : values;
}

function harmOf(
  { project }: Model,
  write: Operation,
  timing: Operation,
  key: Key,
): 'counter' | 'slots' | 'set' | undefined {
  const life = lifeOf(project, key);
  if (write.name === 'sadd') {
    const isWhoIsThere = keyHasWord(key, PRESENCE_WORD) && (ttlSecondsOf(timing) ?? Infinity) <= HOUR;
    return isWhoIsThere && !usesAny(life, 'srem', 'spop', 'smove', 'del', 'unlink') ? 'set' : undefined;
  }
  const isNamed = keyHasWord(key, LIMIT_WORD) || hasWord([nameOf(write.host)], LIMIT_WORD);
  if (usesAny(life, 'decr', 'decrby')) return isNamed ? 'slots' : undefined;
  // A count that success resets, or that is named for failures, is meant to run on.
  if (life.deletes.length > 0 || keyHasWord(key, STREAK_WORD) || hasWord([nameOf(write.host)], STREAK_WORD))
    return undefined;
  const pastCast = (read: Node): Node[] => {
    const cast = callTaking(read);
    return cast && isNumber(project.at(cast)) ? pastReturns(project, readsOf(cast)) : [read];
  };
  const isCompared = (): boolean =>
    pastReturns(project, countReads(write))
      .flatMap(pastCast)
      .some((read) => {
        const { parent } = wrapped(read);
        return (
          parent?.type === 'BinaryExpression' &&
          /^[<>]/.test(parent.operator) &&
          (project.at(parent.right).number() ?? 2) > 1
        );
      });
  return isNamed || isCompared() ? 'counter' : undefined;
}

function onlyFirst(config: Config, { name, args, isRaw, sent }: Operation): InlineFix | undefined {
  const [, amount] = args;
  if (!name.endsWith('expire') || isRaw || amount?.tree !== sent.tree || !serverIsAtLeast(config, '7'))
    return undefined;
  const edits = [addAfter(sent.tree, amount.node, [`${quoteOf(sent.tree)}NX${quoteOf(sent.tree)}`])];
  return { safety: 'unsafe', description: 'Add NX. Only the first hit then starts the window.', edits };
}

export default defineRule({
  name: 'no-endless-window',
  description: 'Disallow renewing the TTL of a counter or set on every write',
  severity: 'warn',
  preset: 'recommended',
  fixes: ['unsafe'],
  messages: {
    counter:
      'Every hit renews the TTL of `{{key}}`, so under steady traffic the count never resets, and callers below the rate end up refused. Set the TTL on the first hit only.',
    slots:
      'Every hit renews the TTL of `{{key}}`, so while traffic lasts a slot that a crash never gave back stays taken. Keep each holder in a sorted set, scored by its own deadline.',
    set: 'Every SADD renews the TTL of all of `{{key}}`, so while traffic lasts no member ever leaves. Keep them in a sorted set, scored by time, and remove the old ones.',
  },
  *check(model, config) {
    for (const subject of model.operations) {
      const { key, expiry, library } = subject;
      if (!key || library || !givesTtl(subject) || expiry.kind !== 'set' || expiry.unit.endsWith('AT')) continue;
      // A key that the caller names may have the time in it, and one that the wrapper names is judged there.
      if (
        !hasLiteralText(key.pattern) ||
        isCatchAll(key) ||
        (subject.inner?.key?.pattern === key.pattern && !subject.inScript && !isCatchAll(subject.inner.key))
      )
        continue;
      const write = renewedWrite(model, subject, key);
      const harm = write && !movesOn(key) && harmOf(model, write, subject, key);
      if (!write || !harm) continue;
      const fix = harm === 'counter' ? onlyFirst(config, subject) : undefined;
      yield { subject, messageId: harm, data: { key }, related: [write], cause: key.pattern, fix };
    }
  },
});

import {
  type Binding,
  type ExpiryUnit,
  type Expression,
  guardsAlong,
  inputsOf,
  lastName,
  libraryObjectsIn,
  libraryObjectsOf,
  memoize,
  type Operation,
  type Project,
  propertyName,
  spellingOf,
  spokenDuration,
  timeOf,
  ttlSecondsOf,
} from '@redislint/analysis';
import type { Config } from '../../config/config.js';
import { policyOf } from '../../config/policy.js';
import type { InlineFix } from '../../finding.js';
import { repliesTestedBy } from '../core/ttl-habits.js';
import { defineRule, type Report } from '../rule.js';

const messages = {
  wrongUnit: '{{taker}} takes {{wanted}}, but this is in {{given}}, so the key {{effect}}. Convert it to {{wanted}}.',
  timestamp:
    '{{taker}} takes a length of time, but this is a timestamp, so the key lives for decades. Pass the time that is left, or use {{other}}.',
  duration:
    '{{taker}} takes a Unix time, but this is a length of time. That is a date in 1970, so the key is gone at once. Use {{other}}.',
  zero: 'Redis refuses a TTL of {{amount}}: this write fails and any old value stays. Use DEL to remove a key, and leave the TTL out to keep it.',
  deletes: '{{taker}} with {{amount}} deletes the key at once. Use PERSIST to keep it, or DEL if that is meant.',
  maybeZero:
    'This TTL can be 0 or less, which Redis refuses, so the write fails. Skip the write then, or make it at least 1.',
  fraction: 'This TTL can be a fraction, which Redis refuses, so the command fails. Round it with `Math.ceil`.',
  notNumber: 'This TTL is not a number, so {{effect}}. {{advice}}',
  tooLong: 'This TTL is {{ttl}}, but the configuration allows `{{pattern}}` at most {{maxTtl}}. Shorten it.',
  meantToLast:
    'The configuration says that `{{pattern}}` never expires, but this gives it a TTL, after which its data is lost. Remove the TTL.',
};
type Fault = Pick<Report<keyof typeof messages>, 'messageId' | 'data' | 'fix'>;

const COUNTERPART = { EX: 'EXAT', PX: 'PXAT', EXAT: 'EX', PXAT: 'PX' } as const;
/** Usual as seconds, and as milliseconds over before most replies have come. */
const BARE_SECONDS = [5, 10, 15, 30, 45, 60];

/** Whether a condition on the way to the command looks at the amount or at what it is made from. */
function isChecked(operation: Operation, amount: Expression): boolean {
  return guardsAlong(operation).some(({ test }) =>
    amount.definitions().some(({ tree, node, source }) => {
      if (tree !== test.tree || node.type === 'Literal') return false;
      const inputs = inputsOf(tree, node);
      const names = tree.all('Identifier', test.node);
      return test.source.includes(source) || names.some((name) => inputs.has(tree.scopes.bindingOf(name) as Binding));
    }),
  );
}

function typeFault({ name, client, isRaw }: Operation, amount: Expression): Fault | undefined {
  const [value, { source, node }] = [amount.constant(), amount.definition()];
  if ((typeof value === 'string' && !/^-?\d+$/.test(value)) || /^(JSON\.stringify\(|Infinity$)/.test(source)) {
    const advice = name.endsWith('setex') ? 'The TTL comes before the value.' : 'Give it in whole units.';
    return { messageId: 'notNumber', data: { effect: 'the command fails', advice } };
  }
  const isText =
    typeof value === 'string' ||
    /^(String|toString|toFixed)$/.test(lastName(node) ?? '') ||
    /^process\.env\.\w+$/.test(source);
  const { dropsTextTtl, title } = spellingOf(client);
  if (!isText || !dropsTextTtl || name !== 'set' || isRaw) return undefined;
  const effect = `${title} drops it and the key never expires`;
  return { messageId: 'notNumber', data: { effect, advice: 'Pass a number.' } };
}

function roundUp({ sent }: Operation, { node: { parent, range }, source, tree }: Expression): InlineFix | undefined {
  if (tree !== sent.tree || /String|toFixed/.test(source)) return undefined;
  const name = parent?.type === 'Property' && parent.shorthand ? `${source}: ` : '';
  const edits = [{ range, text: `${name}Math.ceil(${source})` }];
  return { safety: 'unsafe', description: 'Round it up. A fraction no longer fails.', edits };
}

/** An amount in another unit than its taker reads. */
function unitFault(taker: string, unit: ExpiryUnit, amount: Expression): Fault | undefined {
  const [time, wantsInstant] = [timeOf(amount), unit.endsWith('AT')];
  const [wanted, opposite] = unit.startsWith('P') ? ['milliseconds', 'seconds'] : ['seconds', 'milliseconds'];
  const isBare = unit === 'PX' && !time.unit && BARE_SECONDS.includes(Number(amount.constant()));
  const given = isBare ? opposite : time.unit;
  if (!given || given === wanted) return undefined;
  const tooLong = wantsInstant ? 'never expires' : 'lives 1,000 times too long';
  const effect = given === 'milliseconds' ? tooLong : wantsInstant ? 'is gone at once' : 'expires far too soon';
  return { messageId: 'wrongUnit', data: { taker, wanted, given, effect } };
}

/** A library has its own meaning for 0 and may round, so only the unit is judged. */
function libraryFault(taker: string, unit: ExpiryUnit, amount: Expression): Fault | undefined {
  return amount.number() === 0 ? undefined : unitFault(`\`${taker}\``, unit, amount);
}

/** The TTLs that libraries' objects are made with, which are judged there and not at each call that uses them. */
const defaultsIn = memoize(
  (project: Project) => new Set(libraryObjectsIn(project).flatMap(({ ttls }) => ttls.map(({ amount }) => amount.node))),
);

function amountFault(operation: Operation, unit: ExpiryUnit, amount: Expression): Fault | undefined {
  const { name, inner, call } = operation;
  const expires = name.includes('expire');
  const command = name === 'set' || name === 'getex' ? unit : name.toUpperCase();
  const other = expires ? command.replace(/(AT)?$/, (at) => (at ? '' : 'AT')) : `SET with ${COUNTERPART[unit]}`;
  const taker = inner && lastName(call) ? `\`${lastName(call)}\`` : command;
  const [time, number] = [timeOf(amount), Number(amount.constant())];
  const wantsInstant = unit.endsWith('AT');
  const [wanted, opposite] = unit.startsWith('P') ? ['milliseconds', 'seconds'] : ['seconds', 'milliseconds'];
  const given = time.unit;
  if (time.isConvertedTwice && given === wanted) {
    const effect = wanted === 'seconds' ? 'expires far too soon' : 'lives 1,000 times too long';
    return {
      messageId: 'wrongUnit',
      data: { taker: inner ? taker : 'The conversion', wanted: opposite, given, effect },
    };
  }
  if (number <= 0) {
    if (isChecked(operation, amount)) return undefined;
    return { messageId: expires ? 'deletes' : 'zero', data: { taker, amount: number } };
  }
  if (time.kind === (wantsInstant ? 'span' : 'instant'))
    return { messageId: wantsInstant ? 'duration' : 'timestamp', data: { taker, other } };
  const wrongUnit = unitFault(taker, unit, amount);
  if (wrongUnit) return wrongUnit;
  if (time.mayBeFraction) return { messageId: 'fraction', fix: roundUp(operation, amount) };
  return time.mayBeZero && !expires && !isChecked(operation, amount) ? { messageId: 'maybeZero' } : undefined;
}

function policyFault(config: Config, operation: Operation): Fault | undefined {
  const [policy, seconds] = [policyOf(config, operation), ttlSecondsOf(operation)];
  if (!policy || seconds === undefined) return undefined;
  const { pattern, ttl, maxTtl = Infinity } = policy;
  if (ttl === 'never') return { messageId: 'meantToLast', data: { pattern } };
  if (seconds <= maxTtl) return undefined;
  return { messageId: 'tooLong', data: { pattern, ttl: spokenDuration(seconds), maxTtl: spokenDuration(maxTtl) } };
}

const isCountdown = ({ name }: Operation): boolean => name.startsWith('decr');

export default defineRule({
  name: 'valid-ttl',
  description: 'Require a TTL to be a positive whole number in the unit that the command takes',
  severity: 'warn',
  preset: 'recommended',
  fixes: ['unsafe'],
  yieldsTo: ['valid-set-options'],
  messages,
  *check(model, config) {
    const { project, operations, objects } = model;
    for (const { node, client } of objects) {
      for (const { unit, amount } of libraryObjectsOf(client).flatMap(({ ttls }) => ttls)) {
        const fault = libraryFault(propertyName(amount.node.parent ?? node) ?? 'ttl', unit, amount);
        if (fault) yield { subject: project.modelOf(amount.node) ? amount : node, ...fault };
      }
    }
    for (const operation of operations) {
      const { expiry } = operation;
      if (expiry.kind !== 'set' || !expiry.amount) continue;
      const { unit, amount } = expiry;
      const misuse = !operation.library
        ? (typeFault(operation, amount) ?? amountFault(operation, unit, amount))
        : defaultsIn(project).has(amount.node)
          ? undefined
          : libraryFault(lastName(operation.call) ?? operation.method, unit, amount);
      const fault = misuse ?? policyFault(config, operation);
      const { key } = operation;
      const isMeant = fault?.messageId === 'deletes' && key && repliesTestedBy(model, operation, key).some(isCountdown);
      if (fault)
        yield {
          subject: operation,
          ...fault,
          mitigation: isMeant ? 'the key has just been counted down, so the delete is meant' : undefined,
        };
    }
  },
});

import { type Binding, guardsOf, inputsOf, lastName, type Node } from '@redislint/analysis';
import type { InlineFix } from '../../finding.js';
import type { Model } from '../../model/model.js';
import { spokenDuration } from '../../model/time-units.js';
import { timeOf, ttlSecondsOf } from '../../model/times.js';
import type { Command, Expiry, ExpiryUnit } from '../../model/types.js';
import { defineRule, type Report } from '../../model/old-rule.js';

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
const FIELD_UNITS: Record<string, ExpiryUnit | undefined> = {
  hexpire: 'EX',
  hpexpire: 'PX',
  hexpireat: 'EXAT',
  hpexpireat: 'PXAT',
};

/** Whether a condition on the way to the command looks at the amount or at what it is made from. */
function isChecked({ tree }: Model, command: Command, amount: Node): boolean {
  const inputs = inputsOf(tree, amount);
  const isInput = (name: Node): boolean => inputs.has(tree.scopes.bindingOf(name) as Binding);
  return guardsOf(command.call).some((test) => {
    return tree.textOf(test).includes(tree.textOf(amount)) || tree.all('Identifier', test).some(isInput);
  });
}

/** The TTL of a hash's fields. ioredis takes it where the server does, and the others after the fields. */
function fieldExpiryOf({ name, args, isRaw, client }: Command): Expiry | undefined {
  const unit = FIELD_UNITS[name];
  return unit && client.dialect && { kind: 'set', unit, amount: args[isRaw || client.dialect === 'ioredis' ? 1 : 2] };
}

function typeFault(model: Model, command: Command, amount: Node): Fault | undefined {
  const { tree, values } = model;
  const [value, definition] = [values.of(amount), tree.definitionOf(amount)];
  const isText = value.kind === 'constant' && typeof value.value === 'string';
  const isData =
    (isText && !/^-?\d+$/.test(String(value.value))) || /^(JSON\.stringify\(|Infinity$)/.test(tree.textOf(definition));
  if (isData) {
    const advice = command.name.endsWith('setex') ? 'The TTL comes before the value.' : 'Give it in whole units.';
    return { messageId: 'notNumber', data: { effect: 'the command fails', advice } };
  }
  const isString =
    isText ||
    /^(String|toString|toFixed)$/.test(lastName(definition) ?? '') ||
    /^process\.env\.\w+$/.test(tree.textOf(definition));
  if (!isString || command.client.dialect !== 'upstash' || command.name !== 'set' || command.isRaw) return undefined;
  return {
    messageId: 'notNumber',
    data: { effect: 'Upstash drops it and the key never expires', advice: 'Pass a number.' },
  };
}

function roundUp({ tree }: Model, amount: Node): InlineFix | undefined {
  const { parent, range } = amount;
  const text = `Math.ceil(${tree.textOf(amount)})`;
  const name = parent?.type === 'Property' && parent.shorthand ? `${tree.textOf(amount)}: ` : '';
  if (/String|toFixed/.test(text)) return undefined;
  return {
    safety: 'unsafe',
    description: 'Round it up. A fraction no longer fails.',
    edits: [{ range, text: name + text }],
  };
}

function amountFault(model: Model, command: Command, unit: ExpiryUnit, amount: Node): Fault | undefined {
  const expires = command.name.includes('expire');
  const taker = command.name === 'set' || command.name === 'getex' ? unit : command.name.toUpperCase();
  const other = expires ? (taker.endsWith('AT') ? taker.slice(0, -2) : `${taker}AT`) : `SET with ${COUNTERPART[unit]}`;
  const time = timeOf(model, amount);
  const number = Number(model.values.constant(amount));
  if (number <= 0) {
    if (isChecked(model, command, amount)) return undefined;
    return { messageId: expires ? 'deletes' : 'zero', data: { taker, amount: number } };
  }
  const wantsInstant = unit.endsWith('AT');
  if (time.kind === (wantsInstant ? 'span' : 'instant')) {
    return { messageId: wantsInstant ? 'duration' : 'timestamp', data: { taker, other } };
  }
  const wanted = unit.startsWith('P') ? 'milliseconds' : 'seconds';
  if (time.unit && time.unit !== wanted) {
    const tooLong = wantsInstant ? 'never expires' : 'lives 1,000 times too long';
    const effect = time.unit === 'milliseconds' ? tooLong : wantsInstant ? 'is gone at once' : 'expires far too soon';
    return { messageId: 'wrongUnit', data: { taker, wanted, given: time.unit, effect } };
  }
  if (time.mayBeFraction) return { messageId: 'fraction', fix: roundUp(model, amount) };
  return time.mayBeZero && !expires && !isChecked(model, command, amount) ? { messageId: 'maybeZero' } : undefined;
}

function policyFault(model: Model, command: Command): Fault | undefined {
  const [policy, seconds] = [model.policyOf(command), ttlSecondsOf(model, command)];
  if (!policy || seconds === undefined) return undefined;
  const { pattern, ttl, maxTtl = Infinity } = policy;
  if (ttl === 'never') return { messageId: 'meantToLast', data: { pattern } };
  if (seconds <= maxTtl) return undefined;
  return { messageId: 'tooLong', data: { pattern, ttl: spokenDuration(seconds), maxTtl: spokenDuration(maxTtl) } };
}

export default defineRule({
  name: 'valid-ttl',
  description: 'Require a TTL to be a positive whole number in the unit that the command takes',
  severity: 'warn',
  preset: 'recommended',
  fixes: ['unsafe'],
  yieldsTo: ['valid-set-options'],
  messages,
  *check(model) {
    for (const command of model.commands) {
      const expiry = fieldExpiryOf(command) ?? command.expiry;
      if (expiry.kind !== 'set' || !expiry.amount) continue;
      const fault =
        typeFault(model, command, expiry.amount) ??
        amountFault(model, command, expiry.unit, expiry.amount) ??
        policyFault(model, command);
      if (fault) yield { subject: command, ...fault };
    }
  },
});

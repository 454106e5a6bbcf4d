import {
  COMPANION_WORDS,
  groupBy,
  hostOf,
  KEY_ROLES,
  lastName,
  memoize,
  MINUTE,
  type Model,
  nearbyOn,
  type Operation,
  spokenDuration,
  timeOf,
  ttlSecondsOf,
  wordsIn,
} from '@redislint/analysis';
import { policyOf } from '../../config/policy.js';
import { defineRule } from '../rule.js';

const [LIMITER] = KEY_ROLES;

const windowNamesOf = memoize(({ tree }: Model) => {
  return groupBy(
    tree.all('Identifier').filter(({ name }) => /window/i.test(name)),
    hostOf,
  );
});

/** The length in seconds of the one constant that a limiter's function calls its window. */
function windowOf(model: Model, { host }: Operation): number | undefined {
  const lengths = (windowNamesOf(model).get(host) ?? []).slice(0, 20).flatMap((name) => {
    const amount = model.at(name).number();
    const unit = amount && timeOf(model.at(name)).unit;
    return unit === 'seconds' || unit === 'milliseconds' ? Number(amount) / (unit === 'seconds' ? 1 : 1000) : [];
  });
  return new Set(lengths).size === 1 ? lengths[0] : undefined;
}

export default defineRule({
  name: 'ttl-range',
  description: "Enforce a TTL that suits the key's role",
  severity: 'warn',
  preset: 'strict',
  yieldsTo: ['valid-ttl'],
  messages: {
    unusual:
      '`{{key}}` looks like {{role}}, which usually lives {{usual}}. With {{ttl}}, {{effect}}. Change the TTL, or give the key a policy in the configuration.',
  },
  *check(model, config) {
    for (const subject of model.operations) {
      const [{ key, traits }, seconds] = [subject, ttlSecondsOf(subject)];
      if (!key || seconds === undefined || policyOf(config, subject)) continue;
      const words = wordsIn(key.pattern).join(' ') || wordsIn(lastName(key.node)).join(' ').replace(/ key$/, '');
      const role = KEY_ROLES.find((each) => each.words.test(words));
      if (!role || (role !== LIMITER && COMPANION_WORDS.test(words))) continue;
      const window = role === LIMITER ? windowOf(model, subject) : undefined;
      // Only a limiter's own function shows its window.
      if (role === LIMITER && subject.inner && !window) continue;
      const [min, max] = window ? [window, Math.max(window * 10, MINUTE)] : role.tolerated;
      // An EXPIRE by itself that cuts a life short is a delayed delete.
      const isCutShort = traits.expires && !nearbyOn(model, subject, key).some((other) => other.traits.creates);
      if (seconds <= max && (seconds >= min || isCutShort)) continue;
      const effect = seconds < min ? role.tooShort : role.tooLong;
      const data = { key, role: role.name, usual: role.usual, ttl: spokenDuration(seconds), effect };
      yield { subject, messageId: 'unusual', data };
    }
  },
});

import { groupBy, hasLiteralText, hostOf, lastName, memoize, wordsIn } from '@redislint/analysis';
import type { Model } from '../../model/model.js';
import { neighboursOnKey } from '../../model/neighbours.js';
import { DAY, HOUR, spokenDuration } from '../../model/time-units.js';
import { timeOf, ttlSecondsOf } from '../../model/times.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

const MINUTE = 60;

interface Role {
  name: string;
  /** Matches the words of a key, joined by spaces. */
  words: RegExp;
  usual: string;
  /** Outside these seconds, a TTL is far from the usual. */
  tolerated: [min: number, max: number];
  tooShort: string;
  tooLong: string;
}

/** The first that matches wins: `cache:countries` is reference data. */
const ROLES: Role[] = [
  {
    name: 'a rate limiter',
    words: /\b(rate ?limit\w*|limiter|throttle\w*|rl)\b/,
    usual: 'as long as its window',
    tolerated: [1, 31 * DAY],
    tooShort: 'the count is forgotten before the limit is reached',
    tooLong: 'callers stay blocked and old counters pile up',
  },
  {
    name: 'a short-lived token',
    words:
      /\b(otp|totp|nonce|captcha|one time|magic link|oauth state|password reset|(reset|verification|verify|auth|login|sms) (code|token))\b/,
    usual: '5 to 10 minutes',
    tolerated: [30, 2 * HOUR],
    tooShort: 'it runs out before anyone can use it',
    tooLong: 'a leaked one stays usable',
  },
  {
    name: 'a login session',
    words: /^(?!.*\bcached?\b).*\b(sess|sessions?)$/,
    usual: '24 hours',
    tolerated: [15 * MINUTE, 30 * DAY],
    tooShort: 'people are logged out while they work',
    tooLong: 'a stolen one stays usable',
  },
  {
    name: 'reference data',
    words: /\b(reference|countries|currencies|languages|locales|timezones|translations|categories)\b/,
    usual: '1 hour to 1 week',
    tolerated: [5 * MINUTE, 60 * DAY],
    tooShort: 'it is reloaded far more often than it changes',
    tooLong: 'a correction does not show for months',
  },
  {
    name: 'a cached response',
    words: /\b(cache|responses?)\b/,
    usual: '5 to 15 minutes',
    tolerated: [15, 6 * HOUR],
    tooShort: 'few requests hit it',
    tooLong: 'readers get stale data for that long',
  },
];

/** Keys that are about a thing with a role, and have a lifetime of their own. */
const COMPANION =
  /\b(locks?|mutex|lease|cooldown|attempts?|index|tags?|version|epoch|stats|revoked|blacklist|denylist)\b/;

const windowNamesOf = memoize(({ tree }: Model) => {
  return groupBy(
    tree.all('Identifier').filter(({ name }) => /window/i.test(name)),
    hostOf,
  );
});

/** The length in seconds of the one constant that a limiter's function calls its window. */
function windowOf(model: Model, { host }: Command): number | undefined {
  const lengths = (windowNamesOf(model).get(host) ?? []).slice(0, 20).flatMap((name) => {
    const amount = model.values.number(name);
    const unit = amount && timeOf(model, name).unit;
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
  *check(model) {
    for (const command of model.commands) {
      const { key } = command;
      const seconds = ttlSecondsOf(model, command);
      if (!key || seconds === undefined || model.policyOf(command)) continue;
      const words = wordsIn(key.pattern).join(' ') || wordsIn(lastName(key.node)).join(' ').replace(/ key$/, '');
      const role = ROLES.find((each) => each.words.test(words));
      if (!role || (role !== ROLES[0] && COMPANION.test(words))) continue;
      const window = role === ROLES[0] ? windowOf(model, command) : undefined;
      const [min, max] = window ? [window, Math.max(window * 10, MINUTE)] : role.tolerated;
      // An EXPIRE by itself that cuts a life short is a delayed delete.
      const isCutShort =
        command.traits.expires && !neighboursOnKey(model, command).some(({ traits }) => traits.creates);
      if (seconds <= max && (seconds >= min || isCutShort)) continue;
      const effect = seconds < min ? role.tooShort : role.tooLong;
      const name = hasLiteralText(key.pattern) ? key.pattern : model.tree.textOf(key.node);
      const data = { key: name, role: role.name, usual: role.usual, ttl: spokenDuration(seconds), effect };
      yield { subject: command, messageId: 'unusual', data };
    }
  },
});

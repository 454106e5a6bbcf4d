import { DAY, HOUR, MINUTE } from './time.js';

export interface KeyRole {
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
export const KEY_ROLES: KeyRole[] = [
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
export const COMPANION_WORDS =
  /\b(locks?|mutex|lease|cooldown|attempts?|index|tags?|version|epoch|stats|revoked|blacklist|denylist)\b/;

import { hasLiteralText, mostSpecific } from '@redislint/analysis';
import { type Config } from '@redislint/eslint-plugin/internal';

/** Only the start of a long key is read. */
const KEY_LENGTH = 200;
const IPV6 = /(?<![^:])(?:[\da-f]{1,4}(?::[\da-f]{1,4}){7}|(?:[\da-f]{1,4}:){1,6}(?::[\da-f]{1,4}){1,6})(?![^:])/gi;
const WORD = /^(?:[A-Z]?[a-z]{1,16}(?:[A-Z][a-z]{2,16}|Id|By|To){0,4}|[A-Z]{2,12}|v\d{1,2}|2fa|i18n|oauth2|s3)$/;
const UNPRONOUNCEABLE = /[b-df-hj-np-tv-xz]{6}/i;
/** What follows one of these names a person or proves who they are, even when it reads like a word. */
const IDENTITY =
  /(?:^|[-_.])(?:u|user|username|account|customer|member|profile|email|login|sess|session|token|apikey|secret|password|otp|reset|invite|tenant|org|team)s?$/i;

function isWord(text: string): boolean {
  return WORD.test(text) && !UNPRONOUNCEABLE.test(text);
}

function isName(segment: string): boolean {
  return segment.split(/[-_.]/).every((part) => part === '' || isWord(part));
}

/** A key with no colon may still start with a name: `sess_9f2c`, `users/7`, `user_alice`. */
function leadingName(segment: string): string {
  if (/@|%40/.test(segment)) return '*';
  let name = '';
  for (const [piece, word = ''] of segment.matchAll(/([^-_./|#]*)[-_./|#]?/g)) {
    if (piece === '') break;
    if (IDENTITY.test(name.slice(0, -1)) || (word !== '' && !isWord(word))) return `${name}*`;
    name += piece;
  }
  return name;
}

function guessPattern(key: string): string {
  const cut = key.length > KEY_LENGTH ? `${key.slice(0, KEY_LENGTH)}*` : key;
  const segments = cut.replace(IPV6, '*').split(':');
  if (segments.length === 1) return cut.replace(/^(\{?)(.*?)(\}?)$/s, (_, a, name, z) => a + leadingName(name) + z);
  let sawId = false;
  let previous = '';
  const guessed = segments.map((segment, index) => {
    const open = segment.startsWith('{') ? '{' : '';
    const close = segment.endsWith('}') ? '}' : '';
    const text = segment.slice(open.length, segment.length - close.length);
    // A key that shows no id most likely ends in one, such as a slug.
    const isId =
      !isName(text) || (IDENTITY.test(previous) && !IDENTITY.test(text)) || (!sawId && index === segments.length - 1);
    sawId ||= isId;
    previous = isId ? '' : text;
    return open + (isId ? '*' : text) + close;
  });
  return guessed.join(':').replace(/\*(?::\*)+/g, '*');
}

/** The last guess that was a name and then an id. Busy code uses many such keys in a row. */
let recent = { name: '', pattern: '' };

function guessAgain(key: string): string {
  const { name } = recent;
  const endsInId = key.lastIndexOf(':') === name.length - 1 && key[name.length] !== '{' && !key.endsWith('}');
  if (name && endsInId && key.startsWith(name)) return recent.pattern;
  const pattern = guessPattern(key);
  const start = key.slice(0, key.lastIndexOf(':') + 1);
  if (pattern === `${start}*` && !/\*|::/.test(start)) recent = { name: start, pattern };
  return pattern;
}

/**
 * The pattern that stands for a concrete key in reports: the most specific one in the configuration, or else the key
 * with a `*` for all that may be an id, a token, an address or someone's name.
 */
export function keyPattern(key: string, config: Pick<Config, 'keys'> = {}): string {
  const configured = config.keys && mostSpecific(Object.keys(config.keys), [key]);
  return configured && hasLiteralText(configured) ? configured : guessAgain(key);
}

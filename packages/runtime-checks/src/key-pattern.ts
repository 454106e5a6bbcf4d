import { groupBy, hasLiteralText, mostSpecific } from '@redislint/analysis';

/** Only the start of a long key is read. */
const KEY_LENGTH = 200;
const IPV6 = /(?<![^:])(?:[\da-f]{1,4}(?::[\da-f]{1,4}){7}|(?:[\da-f]{1,4}:){1,6}(?::[\da-f]{1,4}){1,6})(?![^:])/gi;
const WORD = /^(?:[A-Z]?[a-z]{1,16}(?:[A-Z][a-z]{2,16}|Id|By|To){0,4}|[A-Z]{2,12}|v\d{1,2}|2fa|i18n|oauth2|s3)$/;
const UNPRONOUNCEABLE = /[b-df-hj-np-tv-xz]{6}/i;
/** What follows one of these names a person or proves who they are, even when it reads like a word. */
const IDENTITY =
  /(?:^|[-_.])(?:u|user|username|account|customer|member|profile|email|login|sess|session|token|apikey|secret|password|otp|reset|invite|tenant|org|team)s?$/i;
const LITERAL = /(['"`])((?:\$\{[^{}\n]{1,200}\}|(?!\$\{)[^\s'"`]){1,200})\1/g;
/** These are in the source of Bull, Bee-Queue, connect-redis, two rate limiters and Keyv. */
const LIBRARY_PREFIXES = ['bull', 'bq', 'sess', 'rl', 'rlflx', 'keyv'];
/** How many different keys show that a first segment is fixed, and a later one. One user can own dozens. */
const MANY_KEYS = { first: 10, later: 50 };
/** A later segment with more values than this is a variable. */
const FEW_VALUES = 5;

function isWord(text: string): boolean {
  return WORD.test(text) && !UNPRONOUNCEABLE.test(text);
}

/** Past the first segment, a dot most likely joins the parts of a person's name or a host's. */
function isName(segment: string, index: number): boolean {
  return segment.split(index === 0 ? /[-_.]/ : /[-_]/).every((part) => part === '' || isWord(part));
}

/** Whether a segment may be shown. `place` is the pattern before it and the number of segments after it. */
type IsFixed = (segment: string, place: string) => boolean;

/** A key with no colon may still start with a name: `sess_9f2c`, `users/7`, `user_alice`. */
function leadingName(key: string, isFixed: IsFixed): string {
  if (/@|%40/.test(key)) return '*';
  let [name, fixed] = ['', ''];
  for (const [piece, word = ''] of key.matchAll(/([^-_./|#]*)[-_./|#]?/g)) {
    if (piece === '' || IDENTITY.test(name.slice(0, -1)) || (word !== '' && !isWord(word))) break;
    if (isFixed(name + piece, name)) fixed = name + piece;
    name += piece;
  }
  return fixed === key ? key : `${fixed}*`;
}

function mask(key: string, isFixed: IsFixed): string {
  const cut = key.length > KEY_LENGTH ? `${key.slice(0, KEY_LENGTH)}*` : key;
  const segments = cut.replace(IPV6, '*').split(':');
  if (segments.length === 1)
    return cut.replace(/^(\{?)(.*?)(\}?)$/s, (_, open, name, close) => open + leadingName(name, isFixed) + close);
  let [pattern, previous, sawId] = ['', '', false];
  for (const [index, segment] of segments.entries()) {
    const open = segment.startsWith('{') ? '{' : '';
    const close = segment.endsWith('}') ? '}' : '';
    const text = segment.slice(open.length, segment.length - close.length);
    const after = segments.length - index - 1;
    // A key that shows no id most likely ends in one, such as a slug.
    const looksLikeId: boolean =
      !isName(text, index) || (IDENTITY.test(previous) && !IDENTITY.test(text)) || (!sawId && after === 0);
    const isShown: boolean = !looksLikeId && (text === '' || isFixed(text, index === 0 ? '' : pattern + after));
    sawId ||= looksLikeId;
    previous = looksLikeId ? '' : text;
    pattern += open + (isShown ? text : '*') + close + (after > 0 ? ':' : '');
  }
  return pattern.replace(/\*(?::\*)+/g, '*');
}

/** The strings in a program's text that are written like a key or a part of one, with a `*` for each `${}`. */
export function keyLiteralsIn(source: string): string[] {
  const literals = Array.from(source.matchAll(LITERAL), ([, , text = '']) => text.replace(/\$\{.*?\}/g, '*'));
  return literals.filter((text) => /:|[-_./|#]\*?$/.test(text) && !text.includes('://'));
}

/** What shows that a part of a key is fixed. */
export interface KeyEvidence {
  /** The key patterns in the configuration. */
  configured: string[];
  /** The key patterns in the program's source. */
  written: string[];
}

/**
 * Gives the pattern that stands for a key in reports: the most specific configured one, or else the key with a `*` for
 * each segment that is not known to be fixed, or that looks like an id, a token, an address or someone's name.
 */
export class KeyPatterns {
  private readonly configured: string[];
  private readonly written: Set<string>;
  /** The last pattern that was a name and then an id. Busy code uses many such keys in a row. */
  private recent = { name: '', pattern: '' };

  constructor({ configured, written }: KeyEvidence) {
    this.configured = configured;
    this.written = new Set([...configured, ...written, ...LIBRARY_PREFIXES].flatMap((each) => each.split(/[:*{}]/)));
  }

  of(key: string): string {
    const { name, pattern: recent } = this.recent;
    const endsInId = key.lastIndexOf(':') === name.length - 1 && key[name.length] !== '{' && !key.endsWith('}');
    const configured = this.configuredFor(key);
    if (configured) return configured;
    if (name && endsInId && key.startsWith(name)) return recent;
    const pattern = mask(key, (segment) => this.written.has(segment));
    const start = key.slice(0, key.lastIndexOf(':') + 1);
    if (pattern === `${start}*` && !/\*|::/.test(start)) this.recent = { name: start, pattern };
    return pattern;
  }

  /** The pattern of each key, where a segment that many of them share is fixed too. */
  ofAll(keys: Set<string>): Map<string, string> {
    const uses: { segment: string; place: string }[] = [];
    for (const key of keys) mask(key, (segment, place) => uses.push({ segment, place }) > 0);
    const shared = new Set<string>();
    for (const [place, inPlace] of groupBy(uses, (use) => use.place)) {
      const values = [...groupBy(inPlace, (use) => use.segment)];
      // A user with many keys stands beside users with few.
      const isNamespace = values.length <= FEW_VALUES && values.every(([, { length }]) => length >= MANY_KEYS.later);
      for (const [segment, { length }] of values) {
        if (place === '' ? length >= MANY_KEYS.first : isNamespace) shared.add(`${place} ${segment}`);
      }
    }
    const isFixed: IsFixed = (segment, place) => this.written.has(segment) || shared.has(`${place} ${segment}`);
    return new Map(Array.from(keys, (key) => [key, this.configuredFor(key) ?? mask(key, isFixed)]));
  }

  private configuredFor(key: string): string | undefined {
    const pattern = this.configured.length > 0 ? mostSpecific(this.configured, [key]) : undefined;
    return pattern && hasLiteralText(pattern) ? pattern : undefined;
  }
}

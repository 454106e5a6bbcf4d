import { commentsAbove } from '../edit/statements.js';
import { groupBy, memoize } from '../collections.js';
import {
  AFTER_UNIT_WORD,
  DAY,
  DOCUMENTED_UNIT,
  HOUR,
  INSTANT_WORD,
  MILLISECONDS,
  SPAN_WORD,
  TIME_UNITS,
  type TimeUnit,
  UNIT_BY_WORD,
  YEAR,
} from '../specs/time.js';
import { ancestors, lastName, type Node, propertyName, wordsIn } from '../syntax/ast.js';
import type { Tree } from '../syntax/tree.js';

/** What the names and the arithmetic of an expression say of the time that it holds. */
export interface Time {
  unit?: TimeUnit;
  /** A point in time, or a length of time. */
  kind?: 'instant' | 'span';
  mayBeFraction?: boolean;
  /** A fallback, a lower bound or the reply of TTL makes it 0 or less. */
  mayBeZero?: boolean;
  /** It is converted to its unit although it had that unit already. */
  isConvertedTwice?: boolean;
}

/** A unit ends a name, as in `ttlMs`, or starts a phrase, as in `secondsLeft`. */
export function unitByName(name = ''): TimeUnit | undefined {
  const words = wordsIn(name);
  const [first = '', second = ''] = words;
  // `SECONDS` is a factor, as in `5 * SECONDS`, and `fromMs` names what goes in.
  if (words.includes('per') || first === 'from' || (words.length === 1 && (name !== first || name === 's')))
    return undefined;
  const isPhrase = AFTER_UNIT_WORD.test(second) && !(second === 'to' && UNIT_BY_WORD.has(words.at(-1)));
  const unit = UNIT_BY_WORD.get(isPhrase ? first : words.at(-1));
  if (isPhrase || unit === 'milliseconds' || unit === 'seconds') return unit;
  // In `TTL_SEVEN_DAYS` the days are the amount. In `ttlDays` they are the unit.
  const before = words.at(-2) ?? 'in';
  return /^(expir\w+|cache|lockout)$/.test(before) || SPAN_WORD.test(before) ? unit : undefined;
}

export function timeByName(name: string | undefined): Time {
  const [words, unit] = [wordsIn(name), unitByName(name)];
  const last = words.findLast((word) => !/^(ms|millis|milliseconds|secs?|seconds|in)$/.test(word)) ?? '';
  if (INSTANT_WORD.test(last)) return { unit, kind: 'instant' };
  return { unit, kind: SPAN_WORD.test(last) || /expires? in/.test(words.join(' ')) ? 'span' : undefined };
}

/** 86400000 is a day in milliseconds sooner than a thousand days in seconds, and 3600 is an hour in seconds. */
export function timeByAmount(amount: number): Time {
  const time: Time = { mayBeFraction: !Number.isInteger(amount), kind: amount < 1e9 ? 'span' : undefined };
  if (amount <= 0 || amount % YEAR === 0) return time;
  const seconds = amount / 1000;
  const isRound = seconds % HOUR === 0 || (seconds < HOUR && seconds % 60 === 0 && amount % DAY !== 0);
  if (isRound) return { ...time, unit: 'milliseconds' };
  return amount % HOUR === 0 && amount % 1000 !== 0 ? { ...time, unit: 'seconds' } : time;
}

/** What a file's forms and schemas say of each setting: `{ name: 'ttl', label: 'Lifetime (ms)' }`, or `ttl: { … }`. */
const labelsIn = memoize((tree: Tree) => {
  const labels = tree.all('Property').filter((each) => /^(label|description|doc)$/.test(propertyName(each) ?? ''));
  return groupBy(labels, ({ parent }) => {
    const named = parent.properties.find((each) => propertyName(each) === 'name');
    const name = named?.type === 'Property' && named.value.type === 'Literal' ? named.value.value : undefined;
    return typeof name === 'string' ? name : propertyName(parent.parent);
  });
});

/** The unit that a parameter's `@param` line or a setting's label gives a name, if it gives only one. */
export function documentedUnit(tree: Tree, node: Node): TimeUnit | undefined {
  const [name, binding] = [lastName(node), tree.scopes.bindingOf(node)];
  const holders = binding?.kind === 'parameter' ? [binding.declaration, ...ancestors(binding.declaration)] : [];
  const lines = holders
    .slice(0, 4)
    .flatMap((holder) => commentsAbove(tree, holder))
    .flatMap(({ value }) => value.split('@'))
    .filter((line) => /^param\s+(?:\{[^}]*\}\s*)?\[?([\w$]+)/.exec(line)?.[1] === name);
  const texts = [...lines, ...(labelsIn(tree).get(name) ?? []).map((label) => tree.textOf(label))];
  const words = name ? texts.flatMap((text) => [...text.matchAll(DOCUMENTED_UNIT)]) : [];
  return agreed(words.map(([, word]) => UNIT_BY_WORD.get(word?.toLowerCase())));
}

function agreed<T>(all: (T | undefined)[]): T | undefined {
  const [only, ...others] = new Set(all.filter(Boolean));
  return others.length === 0 ? only : undefined;
}

/** What is known of a value that may be any of these. */
export function eitherTime(times: Time[]): Time {
  return {
    unit: agreed(times.map(({ unit }) => unit)),
    kind: times.every(({ kind }) => kind) ? agreed(times.map(({ kind }) => kind)) : undefined,
    mayBeFraction: times.some(({ mayBeFraction }) => mayBeFraction),
    mayBeZero: times.some(({ mayBeZero }) => mayBeZero),
    isConvertedTwice: times.some(({ isConvertedTwice }) => isConvertedTwice),
  };
}

/** Seconds as people say them: `30 seconds`, `15 minutes`, `2.5 days`. */
export function spokenDuration(seconds: number): string {
  const unit = TIME_UNITS.findLast((each) => seconds * 1000 >= MILLISECONDS[each]) ?? 'milliseconds';
  const amount = Number(((seconds * 1000) / MILLISECONDS[unit]).toFixed(2));
  return `${amount} ${amount === 1 ? unit.slice(0, -1) : unit}`;
}

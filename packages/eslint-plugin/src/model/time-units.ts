import { lastName, type Node, wordsIn } from '@redislint/analysis';

export type TimeUnit = 'milliseconds' | 'seconds' | 'minutes' | 'hours' | 'days';

/** What the names and the arithmetic of an expression say of the time that it holds. */
export interface Time {
  unit?: TimeUnit;
  /** A point in time, or a length of time. */
  kind?: 'instant' | 'span';
  mayBeFraction?: boolean;
  /** A fallback, a lower bound or the reply of TTL makes it 0 or less. */
  mayBeZero?: boolean;
}

export const MILLISECONDS: Record<TimeUnit, number> = {
  milliseconds: 1,
  seconds: 1000,
  minutes: 60_000,
  hours: 3_600_000,
  days: 86_400_000,
};
export const UNITS = Object.keys(MILLISECONDS) as TimeUnit[];
export const [HOUR, DAY, YEAR] = [3600, 86_400, 31_536_000];

const SPAN_WORD = /^(ttl|duration|lifetime|lifespan|timeout|window|age|retention|remaining|in|period)$/;

const UNIT_BY_WORD = new Map<string | undefined, TimeUnit>([
  ...['ms', 'msec', 'msecs', 'millis'].map((word) => [word, 'milliseconds'] as const),
  ...['s', 'sec', 'secs'].map((word) => [word, 'seconds'] as const),
  ['mins', 'minutes'],
  ...UNITS.map((unit) => [unit, unit] as const),
]);

/** A unit ends a name, as in `ttlMs`, or starts a phrase, as in `secondsLeft`. */
export function unitByName(name = ''): TimeUnit | undefined {
  const words = wordsIn(name);
  const [first = '', second = ''] = words;
  // `SECONDS` is a factor, as in `5 * SECONDS`, and `fromMs` names what goes in.
  if (words.includes('per') || first === 'from' || (words.length === 1 && (name !== first || name === 's')))
    return undefined;
  const isPhrase =
    /^(left|remaining|until|till|before|from|to)$/.test(second) && !(second === 'to' && UNIT_BY_WORD.has(words.at(-1)));
  const unit = UNIT_BY_WORD.get(isPhrase ? first : words.at(-1));
  if (isPhrase || unit === 'milliseconds' || unit === 'seconds') return unit;
  // In `TTL_SEVEN_DAYS` the days are the amount. In `ttlDays` they are the unit.
  const before = words.at(-2) ?? 'in';
  return /^(expir\w+|cache|lockout)$/.test(before) || SPAN_WORD.test(before) ? unit : undefined;
}

/** Properties whose unit a standard or a common library fixes, by the text that reads them. */
export const WELL_KNOWN: [RegExp, Time][] = [
  [/(payload|decode|claims|token|jwt)[^]*\.exp$/i, { unit: 'seconds', kind: 'instant' }],
  [/\.expires_in$/, { unit: 'seconds', kind: 'span' }],
  [/sess(ion)?\??\.cookie\??\.(originalM|m)axAge$/, { unit: 'milliseconds', kind: 'span' }],
];

export function byName(node: Node): Time {
  const words = wordsIn(lastName(node));
  const unit = unitByName(lastName(node));
  const last = words.findLast((word) => !/^(ms|millis|milliseconds|secs?|seconds|in)$/.test(word)) ?? '';
  if (/^(at|timestamp|deadline|epoch|now)$/.test(last)) return { unit, kind: 'instant' };
  const isSpan = SPAN_WORD.test(last) || /expires? in/.test(words.join(' '));
  return { unit, kind: isSpan ? 'span' : undefined };
}

/** 86400000 is a day in milliseconds sooner than a thousand days in seconds, and 3600 is an hour in seconds. */
export function byAmount(amount: number): Time {
  const time: Time = { mayBeFraction: !Number.isInteger(amount), kind: amount < 1e9 ? 'span' : undefined };
  if (amount <= 0 || amount % YEAR === 0) return time;
  const seconds = amount / 1000;
  const isRound = seconds % HOUR === 0 || (seconds < HOUR && seconds % 60 === 0 && amount % DAY !== 0);
  if (isRound) return { ...time, unit: 'milliseconds' };
  return amount % HOUR === 0 && amount % 1000 !== 0 ? { ...time, unit: 'seconds' } : time;
}

/** What is known of a value that may be any of these. */
export function either(times: Time[]): Time {
  const agreed = <T>(all: (T | undefined)[]): T | undefined => {
    const [only, ...others] = new Set(all.filter(Boolean));
    return others.length === 0 ? only : undefined;
  };
  return {
    unit: agreed(times.map(({ unit }) => unit)),
    kind: times.every(({ kind }) => kind) ? agreed(times.map(({ kind }) => kind)) : undefined,
    mayBeFraction: times.some(({ mayBeFraction }) => mayBeFraction),
    mayBeZero: times.some(({ mayBeZero }) => mayBeZero),
  };
}

/** Seconds as people say them: `30 seconds`, `15 minutes`, `2.5 days`. */
export function spokenDuration(seconds: number): string {
  const unit = UNITS.findLast((each) => seconds * 1000 >= MILLISECONDS[each]) ?? 'milliseconds';
  const amount = Number(((seconds * 1000) / MILLISECONDS[unit]).toFixed(2));
  return `${amount} ${amount === 1 ? unit.slice(0, -1) : unit}`;
}

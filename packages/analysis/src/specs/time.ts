export type TimeUnit = 'milliseconds' | 'seconds' | 'minutes' | 'hours' | 'days';

export const MILLISECONDS: Record<TimeUnit, number> = {
  milliseconds: 1,
  seconds: 1000,
  minutes: 60_000,
  hours: 3_600_000,
  days: 86_400_000,
};
export const TIME_UNITS = Object.keys(MILLISECONDS) as TimeUnit[];
/** In seconds. */
export const [MINUTE, HOUR, DAY, YEAR] = [60, 3600, 86_400, 31_536_000];

export const UNIT_BY_WORD = new Map<string | undefined, TimeUnit>([
  ...['ms', 'msec', 'msecs', 'millis'].map((word) => [word, 'milliseconds'] as const),
  ...['s', 'sec', 'secs'].map((word) => [word, 'seconds'] as const),
  ['mins', 'minutes'],
  ...TIME_UNITS.map((unit) => [unit, unit] as const),
]);

/** The last word of a name for a length of time, and for a point in time. */
export const SPAN_WORD = /^(ttl|duration|lifetime|lifespan|timeout|window|age|retention|remaining|in|period)$/;
export const INSTANT_WORD = /^(at|timestamp|deadline|epoch|now)$/;
/** The second word of a name that starts with its unit, as in `secondsLeft`. */
export const AFTER_UNIT_WORD = /^(left|remaining|until|till|before|from|to)$/;
/** How a comment or a label gives the unit of what it describes. */
export const DOCUMENTED_UNIT = /(?:\bin |\()(ms|milliseconds|seconds)\b/gi;

/** Properties whose unit a standard or a common library fixes, by the text that reads them. */
export const WELL_KNOWN_TIMES: [RegExp, { unit: TimeUnit; kind: 'instant' | 'span' }][] = [
  [/(payload|decode|claims|token|jwt)[^]*\.exp$/i, { unit: 'seconds', kind: 'instant' }],
  [/\.expires_in$/, { unit: 'seconds', kind: 'span' }],
  [/sess(ion)?\??\.cookie\??\.(originalM|m)axAge$/, { unit: 'milliseconds', kind: 'span' }],
];

// Whole names of calls.
export const ROUNDS = /^(floor|ceil|round|trunc|parseInt|toFixed)$/;
export const KEEPS_AMOUNT = /^(Number|String|parseFloat|toString|abs|tonumber|tostring)$/;
export const GIVES_EPOCH_SECONDS = /^(unix|getUnixTime|toUnixInteger)$/;
/** By the callee's text. */
export const GIVES_EPOCH_MS = /^Date\.(now|parse|UTC)$|\.getTime$|^(dayjs|moment|new Date)\([^]*\.valueOf$/;
/** A call of the `ms` package on a duration such as `'15m'`, or on a setting that holds one. */
export const GIVES_WHOLE_SECONDS = /^ms\((?!['"][\d.]+ ?(ms|milli))/;

import ms from 'ms';
import { ConfigError, type Duration } from './config.js';

/** A duration in whole seconds, at least one. A bare number is seconds, as it is to Redis. */
export function parseDuration(duration: Duration): number {
  const text = String(duration).trim();
  const withUnit = /^[\d.]+$/.test(text) ? `${text}s` : text;
  const seconds = withUnit ? Number((ms(withUnit as ms.StringValue) / 1000).toFixed(3)) : NaN;
  if (!Number.isSafeInteger(seconds) || seconds < 1) {
    throw new ConfigError(
      `${JSON.stringify(duration)} is not a duration: give one or more whole seconds, such as 30s, 10m, 24h or 7d`,
    );
  }
  return seconds;
}

import { performance } from 'node:perf_hooks';

// Both are read now, before a test can fake them.
const elapsed = performance.now.bind(performance);
const start = Number(process.hrtime.bigint()) / 1e6 - elapsed();

export const wallClock = Date.now;

/** Whole milliseconds on the system's monotonic clock, which every process shares. */
export function now(): number {
  return Math.floor(start + elapsed());
}

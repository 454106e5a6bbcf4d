import type { KeyType } from '@redislint/analysis';
import { type CommandEvent, isWrite, type KeyUse, PATTERN_LIMIT } from '../events/events.js';

export interface Counts {
  commands: number;
  roundTrips: number;
  connections: number;
}

/** What a run did with the keys of one pattern. */
export interface PatternSummary extends Counts {
  pattern: string;
  written: boolean;
  /** The types that were written, sorted. A script can hide them. */
  types: KeyType[];
  /** The shortest and the longest TTL that was given, in milliseconds. */
  ttl?: [min: number, max: number];
  /** Whether a key was left with no expiry. */
  lasting: boolean;
}

/** Stands for every pattern past the limit. */
const OTHER_PATTERNS = '(other)';

/** Adds up commands, round trips and connections, in all and by key pattern. */
export class Summary {
  readonly totals: Counts = { commands: 0, roundTrips: 0, connections: 0 };
  private readonly rows = new Map<string, PatternSummary>();

  get overflowed(): boolean {
    return this.rows.has(OTHER_PATTERNS);
  }

  /** The busiest first. */
  get patterns(): PatternSummary[] {
    return [...this.rows.values()].sort((a, b) => b.commands - a.commands || a.pattern.localeCompare(b.pattern, 'en'));
  }

  /** Also gives each use the one copy of its pattern that is kept. */
  add({ keys, newTrip, times = 1 }: CommandEvent): void {
    this.totals.commands += times;
    if (newTrip) this.totals.roundTrips += times;
    const counted = new Set<PatternSummary>();
    for (const use of keys) {
      const row = this.row(use.pattern);
      use.pattern = row.pattern;
      if (!counted.has(row)) row.commands += times;
      counted.add(row);
      if (use.newTrip) row.roundTrips += times;
      if (use.newClient) row.connections++;
      if (use.effect) addWrite(row, use);
    }
  }

  row(name: string): PatternSummary {
    const pattern = this.rows.size < PATTERN_LIMIT || this.rows.has(name) ? name : OTHER_PATTERNS;
    let row = this.rows.get(pattern);
    if (!row) {
      row = { pattern, commands: 0, roundTrips: 0, connections: 0, written: false, types: [], lasting: false };
      this.rows.set(pattern, row);
    }
    return row;
  }
}

function addWrite(row: PatternSummary, { effect, type, ttl, scripted }: KeyUse): void {
  row.written ||= isWrite(effect) || (effect === 'unknown' && scripted === true);
  if (type && !row.types.includes(type)) row.types = [...row.types, type].sort();
  if (ttl) row.ttl = [Math.min(ttl, row.ttl?.[0] ?? ttl), Math.max(ttl, row.ttl?.[1] ?? ttl)];
}

import type { Client, Command } from '../recorder/recorder.js';
import { type CommandEvent, PATTERN_LIMIT } from './events.js';

interface Seen {
  roundTrip: number;
  /** The last round trip that used each pattern. */
  patterns: Map<string, number>;
}

/** Marks what is new in a command, so that round trips and connections can be counted by adding up marks. */
export class Firsts {
  private readonly seen = new WeakMap<Client, Seen>();
  /** The connections of pools and Clusters count as one. */
  private readonly sharedPatterns = new Map<string, number>();

  mark(event: CommandEvent, { client, roundTrip }: Command): void {
    let seen = this.seen.get(client);
    if (!seen) this.seen.set(client, (seen = { roundTrip: 0, patterns: client.id ? new Map() : this.sharedPatterns }));
    if (roundTrip > seen.roundTrip) {
      event.newTrip = true;
      seen.roundTrip = roundTrip;
    }
    for (const use of event.keys) {
      const last = seen.patterns.get(use.pattern);
      if (last === roundTrip) continue;
      use.newTrip = true;
      if (last === undefined && seen.patterns.size >= PATTERN_LIMIT) continue;
      if (last === undefined) use.newClient = true;
      seen.patterns.set(use.pattern, roundTrip);
    }
  }
}

import { BoundedMap } from '../bounded-map.js';
import type { CommandEvent, KeyUse } from '../events/events.js';
import type { InTest, Report, Sighting } from './checks.js';

/** The limit for keys with no expiry, and again for all others, so that a flood of one kind hides none of the other. */
export const KEY_LIMIT = 50_000;

interface Expiring {
  /** Infinity for a key that was there before the run, whose TTL is not known. */
  until: number;
  site?: string;
}

/** Follows each key's expiry. A key is in at most one of the two maps; one in neither is missing or not known. */
export class Expiries {
  private readonly lasting = new BoundedMap<string, Sighting>(KEY_LIMIT);
  private readonly expiring = new BoundedMap<string, Expiring>(KEY_LIMIT);

  constructor(
    private readonly report: Report,
    private readonly inTest: InTest,
  ) {}

  get overflowed(): boolean {
    return this.lasting.overflowed || this.expiring.overflowed;
  }

  /** How a key came to have no expiry, if it has none. */
  lastingKey(id: string): Sighting | undefined {
    return this.lasting.get(id);
  }

  apply(id: string, { effect, ttl, pattern }: KeyUse, { site, time, name }: CommandEvent): void {
    const lasting = this.lasting.get(id);
    const known = this.expiring.get(id);
    const alive = known && known.until > time ? known : undefined;

    if (effect === 'replace' && ttl === undefined) {
      // An EXPIRE may still follow, so nothing is reported yet.
      if (lasting?.check === 'ttlWiped') return;
      const check = alive?.site === undefined ? 'noExpiry' : 'ttlWiped';
      this.expiring.delete(id);
      this.lasting.set(id, { check, site, command: name, pattern, otherSite: alive?.site });
    } else if (effect === 'replace' || effect === 'expire') {
      if (effect === 'replace' && lasting?.check === 'ttlWiped') this.report(lasting);
      this.lasting.delete(id);
      if (ttl !== undefined) this.expiring.set(id, { until: time + ttl, site });
      else if (!alive) this.expiring.set(id, { until: Infinity });
    } else if (effect === 'create' && !lasting && !alive) {
      this.expiring.delete(id);
      this.lasting.set(id, { check: 'noExpiry', site, command: name, pattern });
    } else if (effect === 'delete') {
      this.remove(id, site);
    } else if (effect === 'shrink') {
      this.lasting.delete(id);
    } else if (effect === 'unknown' || (!lasting && !alive)) {
      this.lasting.delete(id);
      this.expiring.set(id, ttl === undefined ? { until: Infinity } : { until: time + ttl, site });
    }
  }

  flush(keyspace: string, site: string): void {
    for (const keys of [this.lasting, this.expiring]) {
      for (const id of keys.keys()) if (keyspace === 'all' || id.startsWith(keyspace)) this.remove(id, site);
    }
  }

  finish(): void {
    for (const sighting of this.lasting.values()) this.report(sighting);
  }

  /** A test that cleans up after the program removes a key that production would keep. */
  private remove(id: string, site: string): void {
    const lasting = this.lasting.get(id);
    if (lasting && (lasting.check === 'ttlWiped' || (this.inTest(site) && !this.inTest(lasting.site)))) {
      this.report(lasting);
    }
    this.lasting.delete(id);
    this.expiring.delete(id);
  }
}

import { BoundedMap } from '../bounded-map.js';
import type { CommandEvent, KeyUse } from '../events/events.js';
import type { Site } from '../site.js';
import type { InTest, Report } from './checks.js';

export const LOCK_LIMIT = 10_000;
/** The share of its TTL after which a lock has nearly run out. */
const NEARLY = 0.8;
const HOLDS_PER_LOCK = 8;

interface Hold {
  client: string;
  site: string;
  /** When it was taken or last renewed. */
  since: number;
  ttl: number;
  /** The clients that tried to take the lock meanwhile. */
  refused: Set<string>;
  superseded: boolean;
}

interface Lock {
  named: boolean;
  /** Taken and not yet released, oldest first. */
  holds: Hold[];
  /** The last DEL that may have come from someone else on the holder's own client. */
  doubted?: { hold: Hold; site: string; command: string };
}

interface Context {
  report: Report;
  inTest: InTest;
  siteOf(id: string): Site | undefined;
  /** When a client connected, if it is known. */
  openedAt(client: string): number | undefined;
}

const threadOf = (client: string): string => client.slice(0, client.indexOf('.'));

/** Follows each key that was taken with NX, and judges its release. */
export class Locks {
  private readonly locks = new BoundedMap<string, Lock>(LOCK_LIMIT);
  /** Most claims are for de-duplication, and must not crowd out the locks. */
  private readonly claims = new BoundedMap<string, Lock>(LOCK_LIMIT);

  constructor(private readonly context: Context) {}

  get overflowed(): boolean {
    return this.locks.overflowed;
  }

  apply(id: string, use: KeyUse, event: CommandEvent): void {
    const lock = this.locks.get(id) ?? this.claims.get(id);
    if (use.claimed) {
      if (use.role !== 'other') this.take(id, lock ?? { named: use.role === 'lock', holds: [] }, use, event);
      return;
    }
    if (!lock) return;
    const latest = lock.holds.at(-1);
    if (use.effect === 'refused') {
      if (latest && latest.refused.size < HOLDS_PER_LOCK) latest.refused.add(event.client);
    } else if (use.ttl !== undefined && use.effect !== 'unknown') {
      if (latest) Object.assign(latest, { since: event.time, ttl: use.ttl });
    } else if (use.effect === 'delete' && (event.keys.length === 1 || use.scripted)) {
      this.release(lock, use, event);
    } else if (use.effect !== 'expire') {
      this.locks.delete(id);
      this.claims.delete(id);
    }
  }

  flush(): void {
    this.locks.clear();
    this.claims.clear();
  }

  private take(id: string, lock: Lock, { ttl = Infinity }: KeyUse, { client, site, time }: CommandEvent): void {
    for (const hold of lock.holds) hold.superseded = true;
    lock.holds = [
      ...lock.holds.slice(1 - HOLDS_PER_LOCK),
      { client, site, since: time, ttl, refused: new Set(), superseded: false },
    ];
    (lock.named ? this.locks : this.claims).set(id, lock);
  }

  private release(lock: Lock, use: KeyUse, event: CommandEvent): void {
    const { inTest, siteOf } = this.context;
    const latest = lock.holds.at(-1) ?? lock.doubted?.hold;
    if (!latest) return;
    // A test is cleaning up, or other code is invalidating what was no lock.
    const sameFile = siteOf(latest.site)?.file === siteOf(event.site)?.file;
    if ((inTest(event.site) && !inTest(latest.site)) || (!lock.named && !sameFile)) {
      lock.holds = [];
      lock.doubted = undefined;
      return;
    }

    // Holders that share a client cannot be told apart, except by the function that each runs in.
    const own = lock.holds.filter(({ client }) => client === event.client);
    const hold = own.findLast(({ site }) => this.inOneFunction(site, event.site)) ?? own.at(-1);
    if (hold) this.releaseOwn(lock, hold, use, event);
    else if (lock.holds.length === 0) this.releaseSurplus(lock, use, event);
    else if (!use.missed) this.releaseOther(lock, latest, use, event);
  }

  private releaseOwn(lock: Lock, hold: Hold, { pattern, missed, scripted }: KeyUse, event: CommandEvent): void {
    const { site, time, name: command } = event;
    lock.holds = lock.holds.filter((each) => each !== hold);
    const held = time - hold.since;
    const facts = { site, command, pattern, amount: held, limit: hold.ttl, otherSite: hold.site };
    if (held >= hold.ttl && (missed || hold.superseded)) {
      this.context.report({ ...facts, check: hold.superseded && !scripted ? 'lockOutlived' : 'lockExpired' });
      return;
    }
    // A lock that is there well after its TTL was renewed out of sight.
    if (held >= hold.ttl * NEARLY && (missed || held < hold.ttl * 1.1)) {
      this.context.report({ ...facts, check: 'lockNearlyExpired' });
    }
    const doubtful = hold.refused.has(event.client) || !this.inOneFunction(hold.site, site);
    if (doubtful && !missed && !scripted) lock.doubted = { hold, site, command };
  }

  /** More releases than holders, within the TTL: an earlier one was not the holder's. */
  private releaseSurplus(lock: Lock, { pattern }: KeyUse, event: CommandEvent): void {
    const { doubted } = lock;
    lock.doubted = undefined;
    if (!doubted) return;
    const { hold, site, command } = doubted;
    if (hold.client !== event.client || event.time >= hold.since + hold.ttl) return;
    const loserReleased = hold.refused.has(event.client) && site === event.site;
    const holderFoundItGone = this.inOneFunction(hold.site, event.site) && !this.inOneFunction(hold.site, site);
    if (loserReleased || holderFoundItGone) {
      this.context.report({ check: 'lockStolen', site, command, pattern, otherSite: hold.site });
    }
  }

  private releaseOther(lock: Lock, hold: Hold, use: KeyUse, event: CommandEvent): void {
    const { client, site, name: command } = event;
    // A holder may release through a connection that it opens for the purpose, or pass its token on.
    const openedSince = threadOf(client) === threadOf(hold.client) && (this.context.openedAt(client) ?? 0) > hold.since;
    if (use.scripted || (!hold.refused.has(client) && (openedSince || !lock.named))) {
      this.releaseOwn(lock, hold, use, event);
    } else {
      lock.holds.pop();
      this.context.report({ check: 'lockStolen', site, command, pattern: use.pattern, otherSite: hold.site });
    }
  }

  private inOneFunction(first: string, second: string): boolean {
    return this.context.siteOf(first)?.scope === this.context.siteOf(second)?.scope;
  }
}

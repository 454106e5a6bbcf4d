import { commandTraits } from '@redislint/analysis';
import { BoundedMap } from '../bounded-map.js';
import type { CommandEvent, ConnectionEvent } from '../events/events.js';
import type { Stack } from '../site.js';
import type { Report } from './checks.js';
import type { Sites } from './sites.js';
import type { Sources } from './source.js';

/** This many connections from one line of one process are "again and again". */
const TOO_MANY = 5;
const CLIENT_LIMIT = 10_000;

/** The connections that one line has opened for one caller, in one thread. */
interface Group {
  site: string;
  caller?: string;
  opened: number;
  used: boolean;
  /** Opened when an earlier one was already in use, unlike those of a pool. */
  reopened: number;
  /** First used by the very call that opened them, and that call's stack. */
  usedAtOnce: number;
  callStack?: Stack;
}

interface Connection {
  time: number;
  /** Until its first command. */
  unused?: { group: Group; stack: Stack };
}

/** Finds the lines that open a connection for each request. */
export class Connections {
  private readonly groups = new BoundedMap<string, Group>(CLIENT_LIMIT);
  private readonly connections = new BoundedMap<string, Connection>(CLIENT_LIMIT);
  /** Kept even when `groups` overflows. */
  private readonly suspects = new Set<Group>();

  constructor(private readonly sites: Sites) {}

  readonly openedAt = (client: string): number | undefined => this.connections.get(client)?.time;

  opened({ client, time, stack, pooled, generation }: ConnectionEvent): void {
    const connection: Connection = { time };
    this.connections.set(client, connection);
    const [site] = stack;
    // A test may well make its own client each time.
    if (!site || pooled || this.sites.inTest(site)) return;
    const caller = stack.slice(1).find((id) => id !== null && !this.sites.inTest(id)) ?? undefined;
    const id = [client.split('.')[0], generation, site, caller].join();
    let group = this.groups.get(id);
    if (!group) this.groups.set(id, (group = { site, caller, opened: 0, used: false, reopened: 0, usedAtOnce: 0 }));
    if (group.used) group.reopened++;
    if (++group.opened >= TOO_MANY && this.suspects.size < CLIENT_LIMIT) this.suspects.add(group);
    connection.unused = { group, stack: this.sites.stackOf(stack) };
  }

  used({ client, name, site }: CommandEvent): void {
    const connection = this.connections.get(client);
    if (!connection?.unused) return;
    const { group, stack } = connection.unused;
    connection.unused = undefined;
    const { subscribes, blocks } = commandTraits(name);
    // These need a connection of their own.
    if (subscribes || blocks || name === 'watch') {
      group.opened--;
      return;
    }
    group.used = true;
    const depth = stack.findIndex((frame) => frame?.scope === this.sites.siteOf(site)?.scope);
    if (depth === -1) return;
    group.usedAtOnce++;
    group.callStack = stack.slice(0, depth + 1);
  }

  finish(sources: Sources, report: Report): void {
    for (const { site, caller, opened, reopened, usedAtOnce, callStack = [] } of this.suspects) {
      // Requests that arrive together open all their connections first, as a pool does; but a pool is filled by a loop.
      const inBurst = usedAtOnce >= TOO_MANY && callStack.every((frame) => frame && !sources.loopAround(frame));
      const fillsCollection = this.sites
        .stackOf([site, caller ?? null])
        .some((frame) => frame && sources.loopAround(frame)?.collects);
      if (opened >= TOO_MANY && !fillsCollection && (reopened >= TOO_MANY - 1 || inBurst)) {
        report({ check: 'connections', site, amount: opened, otherSite: caller });
      }
    }
  }
}

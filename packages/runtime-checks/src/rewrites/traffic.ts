import fs from 'node:fs';
import type { CommandEvent, TraceEvent } from '../trace/events/events.js';
import type { Site, Stack } from '../trace/site.js';

/** A rewrite is judged by this many of its commands at most, and as many connections. */
const COMMAND_LIMIT = 100_000;

export interface Lines {
  file: string;
  lines: readonly [number, number];
}

/** What one run did at the lines of one rewrite. */
export interface Traffic {
  /** Those sent with one of the lines on the stack. A `direct` one was sent by the line itself. */
  commands: (CommandEvent & { direct: boolean })[];
  /** The clients that were connected from there, and the kinds of command that they then sent. */
  clients: Set<string>;
  sentByClients: Set<string>;
}

function isOlder(built: string, source: string): boolean {
  const [first, second] = [built, source].map((file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs);
  return first !== undefined && second !== undefined && first < second;
}

/** Sorts a run's events by the rewrites whose lines they came from. */
export class TrafficSorter {
  readonly traffic = new Map<string, Traffic>();
  /** The kinds of all commands in the run: their file, name and key pattern, which moved lines do not change. */
  readonly sent = new Set<string>();
  /** The rewrites in files that ran as a build which is older than they are. */
  readonly unbuilt = new Set<string>();
  private readonly sites = new Map<string, { file: string; rewrites: Traffic[] }>();
  private readonly openers = new Map<string, Traffic[]>();

  constructor(private readonly linesById: Map<string, Lines[]>) {
    for (const id of linesById.keys())
      this.traffic.set(id, { commands: [], clients: new Set(), sentByClients: new Set() });
  }

  readonly accept = (event: TraceEvent): void => {
    if (event.kind === 'site') this.addSite(event);
    else if (event.kind === 'command') this.addCommand(event);
    else if (event.kind === 'connection') {
      const openers = this.rewritesOn(event.stack).filter(({ clients }) => clients.size < COMMAND_LIMIT);
      for (const { clients } of openers) clients.add(event.client);
      if (openers.length > 0) this.openers.set(event.client, openers);
    }
  };

  private addSite({ id, file, line, script }: Site): void {
    if (isOlder(script, file)) {
      for (const [rewrite, lines] of this.linesById)
        if (lines.some((each) => each.file === file)) this.unbuilt.add(rewrite);
    }
    const holds = ({ file: path, lines: [first, last] }: Lines): boolean =>
      path === file && first <= line && line <= last;
    const rewrites = [...this.traffic].filter(([rewrite]) => this.linesById.get(rewrite)?.some(holds));
    this.sites.set(id, { file, rewrites: rewrites.map(([, traffic]) => traffic) });
  }

  private addCommand(event: CommandEvent): void {
    const site = this.sites.get(event.site);
    const kind = [site?.file, event.name, event.keys[0]?.pattern].join(' ');
    this.sent.add(kind);
    for (const { sentByClients } of this.openers.get(event.client) ?? []) sentByClients.add(kind);
    for (const traffic of this.rewritesOn([event.site, ...(event.detail?.stack ?? [])])) {
      const direct = site?.rewrites.includes(traffic) ?? false;
      if (traffic.commands.length < COMMAND_LIMIT) traffic.commands.push({ ...event, direct });
    }
  }

  private rewritesOn(stack: Stack<string>): Traffic[] {
    return [...new Set(stack.flatMap((id) => (id === null ? [] : (this.sites.get(id)?.rewrites ?? []))))];
  }
}

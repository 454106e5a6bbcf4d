import type { Config } from '@redislint/eslint-plugin/internal';
import type { RuntimeFinding } from '../../finding.js';
import {
  type CommandEvent,
  PATTERN_LIMIT,
  type TraceEvent,
  UNANSWERED,
  type UnrecordedEvent,
} from '../events/events.js';
import type { CheckName, Sighting } from './checks.js';
import { Connections } from './connections.js';
import { Expiries, KEY_LIMIT } from './expiries.js';
import { Findings } from './findings.js';
import { LOCK_LIMIT, Locks } from './locks.js';
import { Loops } from './loops.js';
import { Sites } from './sites.js';
import { Sources } from './source.js';
import { type Counts, type PatternSummary, Summary } from './summary.js';

/** What a traced run showed. */
export interface Trace {
  findings: RuntimeFinding[];
  totals: Counts;
  patterns: PatternSummary[];
  /** Whether the patterns keep only what the source shows to be fixed. A trace that 0.1.0 saved has guessed ones. */
  patternsFromSource?: boolean;
  /** The commands that a server answered. With none, the run shows nothing. */
  answered: number;
  /** A sentence for each limit that was reached. */
  limits: string[];
}

/** Runs every check over a stream of events, in bounded memory. */
export class Analysis {
  /** A clause for each line that used Redis without being recorded. */
  readonly unrecorded = new Set<string>();
  private readonly sites: Sites;
  private readonly findings: Findings;
  private readonly connections: Connections;
  private readonly expiries: Expiries;
  private readonly locks: Locks;
  private readonly loops: Loops;
  private readonly summary = new Summary();
  private answered = 0;

  constructor(root: string, config: Config) {
    this.sites = new Sites(root);
    this.findings = new Findings(this.sites, config);
    this.connections = new Connections(this.sites);
    this.loops = new Loops(this.sites);
    const { inTest, siteOf } = this.sites;
    const { report } = this.findings;
    this.locks = new Locks({ report, inTest, siteOf, openedAt: this.connections.openedAt });
    this.expiries = new Expiries((sighting) => {
      this.summary.row(sighting.pattern ?? '').lasting = true;
      report(sighting);
    }, inTest);
  }

  accept(event: TraceEvent): void {
    if (event.kind === 'site') this.sites.add(event);
    else if (event.kind === 'command') this.acceptCommand(event);
    else if (event.kind === 'unrecorded') this.acceptUnrecorded(event);
    else {
      this.summary.totals.connections++;
      this.connections.opened(event);
    }
  }

  finish(): Trace {
    const sources = new Sources();
    this.expiries.finish();
    this.loops.finish(sources, this.findings.report);
    this.connections.finish(sources, this.findings.report);
    const count = (limit: number): string => limit.toLocaleString('en');
    const limits = [
      this.expiries.overflowed &&
        `The limit of ${count(KEY_LIMIT)} keys was reached: the expiry of older keys was not followed.`,
      this.locks.overflowed && `The limit of ${count(LOCK_LIMIT)} locks was reached: older locks were not followed.`,
      this.summary.overflowed &&
        `The limit of ${count(PATTERN_LIMIT)} key patterns was reached: later ones are counted together.`,
    ].filter((limit) => limit !== false);
    const { totals, patterns } = this.summary;
    return {
      findings: this.findings.list(sources),
      totals,
      patterns,
      patternsFromSource: true,
      answered: this.answered,
      limits,
    };
  }

  private acceptUnrecorded({ site, wasCut }: UnrecordedEvent): void {
    const client = `a client that is bundled or of another library${site ? ` (${this.sites.label(site)})` : ''}`;
    this.unrecorded.add(
      `${client} ${wasCut ? 'was kept from another server than the throwaway one' : 'talked to Redis'}`,
    );
  }

  private acceptCommand(event: CommandEvent): void {
    if (event.error !== UNANSWERED) this.answered += event.times ?? 1;
    this.summary.add(event);
    this.connections.used(event);
    this.loops.add(event);
    this.checkAlone(event);
    for (const use of event.keys) {
      if (use.id === undefined) continue;
      this.expiries.apply(use.id, use, event);
      this.locks.apply(use.id, use, event);
    }
    if (event.flushed) {
      this.expiries.flush(event.flushed, event.site);
      this.locks.flush();
    }
  }

  /** The hazards that one command shows by itself. */
  private checkAlone({ name, site, keys, error, valueBytes, replyBytes, replyItems, crossSlot }: CommandEvent): void {
    const report = (check: CheckName, more?: Partial<Sighting>): void =>
      this.findings.report({ check, site, command: name, pattern: keys[0]?.pattern, ...more });
    if (name === 'keys') report('keys');
    else if (name === 'flushall' || name === 'flushdb') report('flush');
    else if (replyBytes) report('largeReply', { amount: replyBytes });
    else if (replyItems) report('longReply', { amount: replyItems });
    if (valueBytes) report('largeValue', { amount: valueBytes });
    if (error === 'WRONGTYPE') report('wrongType');
    if (crossSlot) report('crossSlot', { refused: error === 'CROSSSLOT' });
  }
}

import path from 'node:path';
import { type Config, loadConfig, policyFor, type Severity } from '@redislint/eslint-plugin/internal';
import ignore from 'ignore';
import type { RuntimeFinding } from '../../finding.js';
import { isDependency, type Site } from '../site.js';
import { CHECKS, type Sighting } from './checks.js';
import type { Sites } from './sites.js';
import type { Sources } from './source.js';

/** All sightings of one hazard at one line. */
interface Tally {
  worst: Sighting;
  /** How often, by key pattern. */
  counts: Map<string, number>;
}

const LISTED = 3;

function listed(patterns: string[]): string {
  const more = patterns.length > LISTED ? [`${patterns.length - LISTED} more patterns`] : [];
  return new Intl.ListFormat('en').format([...patterns.slice(0, LISTED), ...more]);
}

function isIgnored({ ignore: globs = [], root = '' }: Config, file: string): boolean {
  const relative = path.relative(root, file).replaceAll(path.sep, '/');
  return ignore.isPathValid(relative) && ignore().add(globs).ignores(relative);
}

/** Gathers sightings, and turns them into findings under the configuration nearest to each line. */
export class Findings {
  private readonly tallies = new Map<string, Tally>();

  constructor(
    private readonly sites: Sites,
    private readonly config: Config,
  ) {}

  readonly report = (sighting: Sighting): void => {
    const { check, site, pattern = '', amount = 0 } = sighting;
    const id = `${check} ${site}`;
    let tally = this.tallies.get(id);
    if (!tally) this.tallies.set(id, (tally = { worst: sighting, counts: new Map() }));
    if (amount > (tally.worst.amount ?? 0) || sighting.refused) tally.worst = sighting;
    tally.counts.set(pattern, (tally.counts.get(pattern) ?? 0) + 1);
  };

  /** In the order of the source. */
  list(sources: Sources): RuntimeFinding[] {
    return [...this.tallies.values()]
      .flatMap((tally) => this.toFinding(tally, sources) ?? [])
      .sort((a, b) => a.file.localeCompare(b.file, 'en') || (a.line ?? 0) - (b.line ?? 0));
  }

  private toFinding({ worst, counts }: Tally, sources: Sources): RuntimeFinding | undefined {
    const site = this.sites.siteOf(worst.site);
    if (!site) return undefined;
    const nearest = loadConfig(site.file);
    const config = nearest.root === undefined ? this.config : nearest;
    const severity = this.severityOf(worst, site, config);
    const mayLast = (pattern: string): boolean =>
      worst.check === 'noExpiry' && policyFor(config, pattern)?.ttl === 'never';
    const kept = [...counts].filter(([pattern]) => !mayLast(pattern)).sort(([, a], [, b]) => b - a);
    if (!severity || kept.length === 0 || sources.isSuppressed(site, CHECKS[worst.check].rule)) return undefined;

    const { check, command, amount = 0, limit = 0, otherSite } = worst;
    const patterns = kept.map(([pattern]) => pattern).filter(Boolean);
    const other = otherSite === undefined ? '' : this.sites.label(otherSite);
    // These two are sighted once, at the end, with their count as the amount.
    const summed = check === 'loop' || check === 'connections';
    return {
      rule: CHECKS[check].rule,
      severity,
      messageId: check,
      message: CHECKS[check].message({
        command: command?.toUpperCase() ?? '',
        keys: listed(patterns),
        amount,
        limit,
        other,
      }),
      file: site.file,
      line: site.line,
      column: site.column,
      facts: { command, key: patterns[0] },
      count: summed ? amount : kept.reduce((sum, [, count]) => sum + count, 0),
    };
  }

  private severityOf({ check, refused }: Sighting, site: Site, config: Config): Severity | undefined {
    const { rule, severity } = CHECKS[check];
    const level = config.rules?.[rule] ?? severity;
    if (level === 'off' || isIgnored(config, site.file)) return undefined;
    if (check === 'crossSlot' && !refused && !config.server?.cluster) return undefined;
    // What a dependency does on its own, with no line of the program's behind it, matters only if it is grave.
    if (isDependency(site.file) && (severity === 'warn' || check === 'connections')) return undefined;
    // Test code does not run in production, and is expected to empty its server.
    if (this.sites.inTest(site.id)) return check === 'flush' ? undefined : 'warn';
    return level;
  }
}

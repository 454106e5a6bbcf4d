import type { RuntimeFinding } from '../finding.js';
import { ACCESS_CHECKS } from './checks/access.js';
import { ACTIVITY_CHECKS } from './checks/activity.js';
import { type Context, NotChecked } from './checks/check.js';
import { FILE_CHECKS } from './checks/files.js';
import { KEY_CHECKS } from './checks/keys.js';
import { MEMORY_CHECKS } from './checks/memory.js';
import { PERSISTENCE_CHECKS } from './checks/persistence.js';
import { type Activity, type SampledKey, type Server, valueOf } from './facts.js';
import { byPattern, type PatternSummary } from './patterns.js';

const CHECKS = {
  ...FILE_CHECKS,
  ...MEMORY_CHECKS,
  ...PERSISTENCE_CHECKS,
  ...ACCESS_CHECKS,
  ...ACTIVITY_CHECKS,
  ...KEY_CHECKS,
};
const LARGEST_KEYS = 5;

/** What is known of a server. Only a running one has activity. */
export interface ServerSummary extends Partial<Activity> {
  name: string;
  maxmemory?: number;
  policy?: string;
  /** From 0 to 1. */
  hitRate?: number;
  slowLogEntries?: number;
}

export interface AuditReport {
  findings: RuntimeFinding[];
  notChecked: { server: string; check: string; reason: string }[];
  servers: ServerSummary[];
  sample?: {
    keys: number;
    patterns: PatternSummary[];
    largest: Pick<SampledKey, 'pattern' | 'type' | 'bytes'>[];
  };
}

function summaryOf({ name, maxmemory, policy, live }: Server): ServerSummary {
  const activity = valueOf(live?.activity);
  const { hits = 0, misses = 0 } = activity ?? {};
  return {
    name,
    maxmemory: valueOf(maxmemory),
    policy: valueOf(policy),
    ...activity,
    hitRate: hits + misses > 0 ? hits / (hits + misses) : undefined,
    slowLogEntries: valueOf(live?.slowCommands)?.length,
  };
}

/** Runs every check on every server. */
export function reportOn(servers: Server[], context: Context): AuditReport {
  const report: AuditReport = { findings: [], notChecked: [], servers: servers.map(summaryOf) };
  for (const server of servers) {
    // Services can share a file, so its line alone does not say which one is meant.
    const subject = server.container ? `Service ${server.name}: ` : '';
    for (const [check, run] of Object.entries(CHECKS)) {
      try {
        for (const { rule = `audit/${check}`, place = server.place, facts = {}, ...problem } of run(server, context)) {
          report.findings.push({ rule, ...problem, message: subject + problem.message, ...place, facts });
        }
      } catch (error) {
        if (!(error instanceof NotChecked)) throw error;
        report.notChecked.push({ server: server.name, check, reason: error.message });
      }
    }
  }
  const sample = valueOf(servers[0]?.live?.sample);
  if (!sample) return report;
  const largest = sample
    .filter(({ bytes }) => bytes !== undefined)
    .sort((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0))
    .slice(0, LARGEST_KEYS)
    .map(({ pattern, type, bytes }) => ({ pattern, type, bytes }));
  return { ...report, sample: { keys: sample.length, patterns: byPattern(sample), largest } };
}

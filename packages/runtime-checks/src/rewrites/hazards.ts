import { commandTraits } from '@redislint/analysis';
import { durationText, isClose } from '../trace/compare.js';
import { type CommandEvent, isWrite, type KeyUse, UNANSWERED } from '../trace/events/events.js';
import type { PlannedRewrite } from './rewrite.js';
import type { Traffic, TrafficSorter } from './traffic.js';

export interface Verdict {
  verdict: 'proved' | 'not exercised' | 'failed';
  /** The hazard's measure, where the command reached the rewrite both times. */
  measured?: { shows: string; before: number; after: number };
  /** Why it is not proved. */
  reason?: string;
}

/** How a rule's hazard shows in the commands and connections of a rewrite's lines. */
interface Hazard {
  shows: string;
  measure(commands: CommandEvent[], clients: Set<string>): number;
  /** For a cost that a rewrite lowers, and does not end: what a run lacks that shows no gain. */
  needs?: string;
  /** What is wrong with a rewrite that has ended the hazard in the wrong way. */
  fault?(before: CommandEvent[], after: CommandEvent[], rewrite: PlannedRewrite): string | undefined;
}

const WHOLE_READ = /^(hgetall|hkeys|hvals|smembers|lrange|zrange|zrevrange|xrange)$/;

const usesIn = (commands: CommandEvent[]): KeyUse[] => commands.flatMap(({ keys }) => keys);
const count = (matches: (command: CommandEvent) => unknown) => (commands: CommandEvent[]) =>
  commands.filter(matches).length;
const roundTrips = (commands: CommandEvent[]): number =>
  new Set(commands.map(({ client, detail }) => `${client} ${detail?.roundTrip}`)).size;

const REFUSALS: Hazard = { shows: 'commands that Redis refused', measure: count(({ error }) => error) };

/** By rule. Any other's hazard shows only where Redis refuses the command. */
const HAZARDS: Record<string, Hazard> = {
  'no-keys': { shows: 'KEYS commands', measure: count(({ name }) => name === 'keys') },
  'no-command-in-loop': { shows: 'round trips', measure: roundTrips, needs: 'a loop over more than one item' },
  'no-check-then-act': { shows: 'round trips', measure: roundTrips, needs: 'a write that follows the read' },
  'no-unbounded-read': { shows: 'reads of a whole collection', measure: count(({ name }) => WHOLE_READ.test(name)) },
  'check-pipeline-result': {
    shows: 'round trips after a command failed',
    measure(commands) {
      const failed = commands.findIndex(({ error }) => error);
      return failed === -1 ? 0 : roundTrips(commands.slice(failed)) - 1;
    },
    needs: 'a command that fails, and a later batch from the same lines',
  },
  'no-connection-per-request': {
    shows: 'connections',
    measure: (_, clients) => clients.size,
    needs: 'more than one call in a process',
  },
  'atomic-expire': {
    shows: 'TTLs set in a step of their own',
    measure: count(({ name, detail }) => commandTraits(name).expires && !detail?.inTransaction),
  },
  'require-ttl': {
    shows: 'keys written with no TTL',
    measure(commands) {
      const uses = usesIn(commands);
      const lasting = new Set(uses.filter(({ effect }) => isWrite(effect)).map(({ id }) => id));
      for (const { id, ttl, effect } of uses) if (ttl !== undefined || effect === 'expire') lasting.delete(id);
      return lasting.size;
    },
    fault(before, after, { ttls = [] }) {
      const known = [...ttls, ...new Set(usesIn(before).flatMap(({ ttl }) => ttl ?? []))];
      const wrong = usesIn(after).find(({ ttl }) => ttl && !known.some((each) => isClose(ttl, each)))?.ttl;
      if (!wrong || ttls.length === 0) return undefined;
      return `it gives a TTL of ${durationText(wrong)}, not ${ttls.map(durationText).join(' or ')}`;
    },
  },
  'require-lock-owner': {
    shows: 'releases that ignore the owner',
    measure: count(({ name }) => commandTraits(name).deletes),
    fault(before, after) {
      const releases = (commands: CommandEvent[]): boolean =>
        usesIn(commands).some(({ effect, missed }) => effect === 'delete' && !missed);
      return releases(before) && !releases(after) ? 'the lock is no longer released' : undefined;
    },
  },
};

/** A line may also call other code that uses Redis, so its own commands say which keys the rewrite is about. */
export function ownCommands(before: Traffic | undefined, after: Traffic | undefined): [CommandEvent[], CommandEvent[]] {
  const [was = [], is = []] = [before, after].map((each) => each?.commands.filter(({ error }) => error !== UNANSWERED));
  const direct = was.filter((command) => command.direct);
  const patterns = new Set(usesIn(direct.length > 0 ? direct : was).map(({ pattern }) => pattern));
  const isOwn = ({ keys }: CommandEvent): boolean =>
    keys.length === 0 || keys.some(({ pattern }) => patterns.has(pattern));
  return [was.filter(isOwn), is.filter(isOwn)];
}

/** Judges a rewrite by two runs that both passed. */
export function verdictOn(rewrite: PlannedRewrite, before: TrafficSorter, after: TrafficSorter): Verdict {
  const [was, is] = [before.traffic.get(rewrite.id), after.traffic.get(rewrite.id)];
  const [sentBefore, sentAfter] = ownCommands(was, is);
  const { shows, measure, needs, fault } = HAZARDS[rewrite.rule] ?? REFUSALS;
  // The lines that make a client send nothing themselves, and open no connection once it is shared.
  const byClients = rewrite.rule === 'no-connection-per-request' ? [...(was?.sentByClients ?? [])] : [];
  if (!was || sentBefore.length + byClients.length === 0) {
    return { verdict: 'not exercised', reason: 'the command sent nothing to Redis from there' };
  }
  if (after.unbuilt.has(rewrite.id)) {
    return { verdict: 'not exercised', reason: 'the command ran built files without building them anew' };
  }
  if (!is || (sentAfter.length === 0 && !byClients.some((kind) => after.sent.has(kind)))) {
    return { verdict: 'not exercised', reason: 'the command reached it before the rewrite, but not after' };
  }

  const measured = { shows, before: measure(sentBefore, was.clients), after: measure(sentAfter, is.clients) };
  const reason = fault?.(sentBefore, sentAfter, rewrite);
  if (reason) return { verdict: 'failed', measured, reason };
  if (needs ? measured.after >= measured.before : measured.before + measured.after === 0) {
    const lack = needs ? `it takes ${needs} to show a gain` : 'the run does not show its hazard';
    return { verdict: 'not exercised', measured, reason: `the command reached it and passed, but ${lack}` };
  }
  if (needs || measured.after === 0) return { verdict: 'proved', measured };
  return {
    verdict: 'failed',
    measured,
    reason: 'the hazard is still there',
  };
}

import { isDeepStrictEqual } from 'node:util';
import { groupBy, patternCovers } from '@redislint/analysis';
import type { KeyPatterns } from '../key-pattern.js';
import { connectTo } from '../server/connect.js';
import type { RedisServer } from '../server/server.js';
import type { Trace } from '../trace/analysis/analysis.js';
import type { PatternSummary } from '../trace/analysis/summary.js';
import { type KeyDifference, keyDifferences } from '../trace/compare.js';

/** A key that a run left. Only its pattern may be shown. */
export interface StoredKey {
  name: string;
  pattern: string;
  database: number;
  type: string;
  expires: boolean;
}

/** What a run wrote on the way, and what it left. */
export interface Data {
  trace: Trace;
  stored: StoredKey[];
  milliseconds: number;
}

/** A TTL that is random, or runs to a fixed time, only has to be in the right unit. */
const VARYING_TTL_TOLERANCE = 100;
const ASPECTS = { written: 'being written', type: 'type', ttl: 'TTL' };

export async function storedKeys(server: RedisServer, patterns: KeyPatterns): Promise<StoredKey[]> {
  const redis = await connectTo(server);
  try {
    const stored: StoredKey[][] = [];
    for (const [index] of (await redis.info('keyspace')).matchAll(/(?<=^db)\d+/gm)) {
      await redis.select(index);
      const describe = async (key: Buffer): Promise<StoredKey> => {
        const [name, type, ttl] = await Promise.all([key.toString(), redis.type(key), redis.pttl(key)]);
        return { name, pattern: patterns.of(name), database: Number(index), type, expires: ttl !== -1 };
      };
      stored.push(await Promise.all((await redis.keysBuffer('*')).map(describe)));
    }
    return stored.flat().filter(({ type }) => type !== 'none');
  } finally {
    redis.disconnect();
  }
}

const rowOf = ({ trace }: Data, pattern: string): PatternSummary | undefined =>
  trace.patterns.find((row) => row.pattern === pattern);

/** A configured pattern may leave the client's prefix out. */
const isAmong = (patterns: string[], { name }: StoredKey): boolean =>
  patterns.some((pattern) => patternCovers(`*${pattern}`, name));

function writtenDifferences(before: Data, again: Data, after: Data, gainTtl: string[]): KeyDifference[] {
  const patterns = new Set([before, after].flatMap(({ trace }) => trace.patterns.map(({ pattern }) => pattern)));
  return [...patterns].flatMap((pattern) => {
    const [was, twin, is] = [before, again, after].map((data) => rowOf(data, pattern));
    const noise = keyDifferences(pattern, was, twin, VARYING_TTL_TOLERANCE).map(({ aspect }) => aspect);
    const tolerance = isDeepStrictEqual(was?.ttl, twin?.ttl) ? undefined : VARYING_TTL_TOLERANCE;
    const losesTtl = (is?.lasting && !was?.lasting) || (was?.ttl && !is?.ttl);
    // What a script hides shows in the keys that are left.
    const isHidden = was?.written && is?.written && (was.types.length === 0 || is.types.length === 0);
    return keyDifferences(pattern, was, is, tolerance).filter(
      ({ aspect }) =>
        !isHidden && !noise.includes(aspect) && !(aspect === 'ttl' && gainTtl.includes(pattern) && !losesTtl),
    );
  });
}

function leftDifferences(runs: [before: Data, again: Data, after: Data], gainTtl: string[]): string[] {
  // Whether these are still there depends on how long a run took.
  const longest = Math.max(...runs.map(({ milliseconds }) => milliseconds));
  const fleeting = runs.flatMap(({ trace }) =>
    trace.patterns.filter(({ ttl }) => ttl && ttl[0] <= longest).map((row) => row.pattern),
  );
  const left = runs.map(({ stored }) =>
    groupBy(
      stored.filter((key) => !isAmong(fleeting, key)),
      ({ pattern }) => pattern,
    ),
  );
  const kindOf = (key: StoredKey): string =>
    key.type +
    (isAmong(gainTtl, key) ? '' : key.expires ? ' with a TTL' : ' with no TTL') +
    (key.database ? ` in database ${key.database}` : '');

  return [...new Set(left.flatMap((byPattern) => [...byPattern.keys()]))].flatMap((pattern) => {
    const keys = left.map((byPattern) => byPattern.get(pattern) ?? []);
    const [names, namesAgain] = keys.map((each) => each.map(({ name }) => name).sort());
    // With a time or a random id in their names, their number varies too.
    const isCounted = isDeepStrictEqual(names, namesAgain);
    const [was, twin, is] = keys.map((each) => {
      const kinds = [...groupBy(each, kindOf)].map(([kind, { length }]) => (isCounted ? `${length} × ${kind}` : kind));
      return kinds.sort().join(', ') || 'none';
    });
    return was === twin && was !== is ? [`the keys left as ${pattern} differ: ${was} → ${is}`] : [];
  });
}

/**
 * A clause for each way in which a rewritten program's keys differ. `again` is a second run of the original: what
 * differs between those two is down to the clock or to chance. The patterns in `gainTtl` are meant to get a TTL.
 */
export function dataDifferences(before: Data, again: Data, after: Data, gainTtl: string[]): string[] {
  return [
    ...writtenDifferences(before, again, after, gainTtl).map(
      (each) => `${each.pattern} differs in ${ASPECTS[each.aspect]}: ${each.before} → ${each.after}`,
    ),
    ...leftDifferences([before, again, after], gainTtl),
  ];
}

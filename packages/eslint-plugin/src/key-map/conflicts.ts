import { groupBy, hasLiteralText, hasWord, patternCovers } from '@redislint/analysis';
import type { KeyFinding, KeyUse } from './types.js';

type Conflict = Pick<KeyFinding, 'kind' | 'message'> & { uses: KeyUse[] };
type MayBeRefreshed = (pattern: string, writes: KeyUse[]) => boolean;

function mixedTypes(pattern: string, uses: KeyUse[]): Conflict | undefined {
  // The rarer type is the likelier mistake.
  const byType = [...groupBy(uses, ({ type }) => type)]
    .filter(([type]) => type)
    .sort(([, a], [, b]) => a.length - b.length);
  if (byType.length < 2) return undefined;
  const types = byType.map(([type]) => `a ${type}`).join(' and as ');
  return {
    kind: 'mixed-types',
    message: `\`${pattern}\` is used as ${types}. A command fails with WRONGTYPE on the other type's key, and SET replaces it. Give each type its own pattern.`,
    uses: byType.flatMap(([, typed]) => typed),
  };
}

function wipedTtl(pattern: string, uses: KeyUse[]): Conflict | undefined {
  const wipers = uses.filter(({ wipesTtl, isMeantToLast }) => wipesTtl && !isMeantToLast);
  const setters = uses.filter(({ ttl }) => ttl && ttl !== 'unknown');
  if (wipers.length === 0 || setters.length === 0) return undefined;
  return {
    kind: 'wiped-ttl',
    message: `\`${pattern}\` gets a TTL in one place, and a plain write in another takes it away, so the key stays for ever. Pass the TTL there too, or KEEPTTL.`,
    uses: [...wipers, ...setters],
  };
}

/**
 * Tells whether anything in a project but the given writes may change or end a pattern's keys. Doubt counts, such as
 * a wider pattern or another client, because a finding claims that nothing does.
 */
export function refreshTest(all: KeyUse[]): MayBeRefreshed {
  const changes = groupBy(
    all.filter(({ access, ends }) => access !== 'read' || ends),
    ({ pattern }) => pattern,
  );
  const enders = all.filter(({ ends, ttl, type }) => ends || (ttl && !type));
  const ended = [...new Set(enders.map(({ pattern }) => pattern))].filter(hasLiteralText);
  // Comparing fixed beginnings rules out nearly every pair cheaply.
  const headOf = (pattern: string): string => pattern.split('*', 1).join();
  const heads = ended.map((pattern) => ({ pattern, head: headOf(pattern) }));
  return (pattern, writes) => {
    const head = headOf(pattern);
    const near = heads.filter((other) => other.head.startsWith(head) || head.startsWith(other.head));
    const overlaps = near.some(
      (other) => patternCovers(other.pattern, pattern) || patternCovers(pattern, other.pattern),
    );
    return overlaps || (changes.get(pattern)?.length ?? 0) > writes.length;
  };
}

function staleCache(pattern: string, uses: KeyUse[], mayBeRefreshed: MayBeRefreshed): Conflict | undefined {
  const writes = uses.filter(({ access }) => access === 'write');
  if (writes.length === 0 || !writes.every(({ createsBare, isMeantToLast }) => createsBare && !isMeantToLast))
    return undefined;
  const isNamedCache = hasWord([pattern], /^(cached?|memo)$/);
  const [{ stores, site }] = writes as [KeyUse];
  const isOnlyWrite = writes.length === 1 && stores !== 'update' && /^(m?set(nx)?|hm?set)$/.test(site.command);
  if (!writes.every((write) => write.stores === 'fill') && !(isNamedCache && isOnlyWrite)) return undefined;

  if (mayBeRefreshed(pattern, writes)) return undefined;
  return {
    kind: 'stale-cache',
    message: `\`${pattern}\` is cached with no TTL, and nothing deletes or rewrites it, so readers get the first value for ever. Give it a TTL, or delete it when its source changes.`,
    uses: writes,
  };
}

/** What is wrong with one pattern's `uses` on one server. */
export function conflictsOf(pattern: string, uses: KeyUse[], mayBeRefreshed: MayBeRefreshed): KeyFinding[] {
  if (!hasLiteralText(pattern)) return [];
  const specific = uses.filter(({ isGeneric }) => !isGeneric);
  return [mixedTypes, wipedTtl, staleCache]
    .flatMap((find) => find(pattern, specific, mayBeRefreshed) ?? [])
    .map(({ kind, message, uses: causes }) => ({ kind, pattern, message, sites: causes.map(({ site }) => site) }));
}

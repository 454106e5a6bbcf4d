import { groupBy } from '../collections.js';
import { hasLiteralText, patternCovers } from '../redis/patterns.js';
import { wordsIn } from '../syntax/ast.js';
import type { KeyFinding, KeyUse } from './types.js';

type Conflict = Pick<KeyFinding, 'kind' | 'message'> & { uses: KeyUse[] };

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

/** Doubt counts, such as a wider pattern or another client, because the finding claims that nothing does. */
function mayRefresh(use: KeyUse, pattern: string): boolean {
  if (use.pattern === pattern) return use.access !== 'read' || !!use.ends;
  const isExpire = !!use.ttl && !use.type;
  const overlaps = patternCovers(use.pattern, pattern) || patternCovers(pattern, use.pattern);
  return (!!use.ends || isExpire) && hasLiteralText(use.pattern) && overlaps;
}

function staleCache(pattern: string, uses: KeyUse[], all: KeyUse[]): Conflict | undefined {
  const writes = uses.filter(({ access }) => access === 'write');
  if (writes.length === 0 || !writes.every(({ createsBare, isMeantToLast }) => createsBare && !isMeantToLast))
    return undefined;
  const isNamedCache = wordsIn(pattern).some((word) => /^(cached?|memo)$/.test(word));
  const [{ stores, site }] = writes as [KeyUse];
  const isOnlyWrite = writes.length === 1 && stores !== 'update' && /^(m?set(nx)?|hm?set)$/.test(site.command);
  if (!writes.every((write) => write.stores === 'fill') && !(isNamedCache && isOnlyWrite)) return undefined;

  if (all.some((other) => !writes.includes(other) && mayRefresh(other, pattern))) return undefined;
  return {
    kind: 'stale-cache',
    message: `\`${pattern}\` is cached with no TTL, and nothing deletes or rewrites it, so readers get the first value for ever. Give it a TTL, or delete it when its source changes.`,
    uses: writes,
  };
}

/** What is wrong with one pattern's `uses` on one server. `all` is every use in the project. */
export function conflictsOf(pattern: string, uses: KeyUse[], all: KeyUse[]): KeyFinding[] {
  if (!hasLiteralText(pattern)) return [];
  const specific = uses.filter(({ isGeneric }) => !isGeneric);
  return [mixedTypes, wipedTtl, staleCache]
    .flatMap((find) => find(pattern, specific, all) ?? [])
    .map(({ kind, message, uses: causes }) => ({ kind, pattern, message, sites: causes.map(({ site }) => site) }));
}

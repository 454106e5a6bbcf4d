import { groupBy, hasLiteralText } from '@redislint/analysis';
import type { KeyEntry, KeyFinding, KeyMap, KeySite, KeyUse } from './types.js';

function distinct<T>(values: (T | undefined)[]): T[] {
  return [...new Set(values)].filter((value) => value !== undefined);
}

function entryOf(pattern: string, server: string | undefined, uses: KeyUse[]): KeyEntry {
  const sitesOf = (access: KeyUse['access']): KeySite[] =>
    distinct(uses.map((use) => (use.access === access ? use.site : undefined)));
  const ttls = distinct(uses.map(({ ttl }) => ttl));
  // A counter or a hash keeps a TTL that it was given elsewhere.
  const lacksTtl = uses.some((use) => use.lacksTtl === 'wipes' || (use.lacksTtl && ttls.length === 0));
  return {
    pattern,
    server,
    types: distinct(uses.map(({ type }) => type)).sort(),
    ttls: lacksTtl ? [...ttls, 'none'] : ttls,
    writes: sitesOf('write'),
    reads: sitesOf('read'),
  };
}

function findingsOf(pattern: string, uses: KeyUse[]): KeyFinding[] {
  const faults = uses.flatMap(({ site, faults = [] }) => faults.map((fault) => ({ ...fault, site })));
  return [...groupBy(faults, ({ kind }) => kind)].map(([kind, all]) => {
    const sites = [...all.map(({ site }) => site), ...all.flatMap(({ causes }) => causes)];
    const once = new Map(sites.map((site) => [Object.values(site).join(), site]));
    return { kind, pattern, message: all[0]?.message ?? '', sites: [...once.values()] };
  });
}

/** A name of its own for each server, by id. */
function serverNames(uses: KeyUse[]): Map<string | undefined, string> {
  const names = new Map<string | undefined, string>();
  const repeats = new Map<string, number>();
  for (const { server } of uses) {
    if (!server || names.has(server.id)) continue;
    const repeat = (repeats.get(server.name) ?? 0) + 1;
    repeats.set(server.name, repeat);
    names.set(server.id, repeat > 1 ? `${server.name} (${repeat})` : server.name);
  }
  return names;
}

/** Joins what `keyUsesOf` gives for each file of a project. */
export function buildKeyMap(commands: KeyUse[]): KeyMap {
  const servers = serverNames(commands);
  const byPattern = [...groupBy(commands, ({ pattern }) => pattern)];
  // Patterns that say nothing come last.
  byPattern.sort(([a], [b]) => Number(hasLiteralText(b)) - Number(hasLiteralText(a)) || (a < b ? -1 : 1));

  const map: KeyMap = { keys: [], findings: [] };
  for (const [pattern, onAnyServer] of byPattern) {
    // With one server, a client that was made out of sight can only be on that one.
    for (const [server, uses] of groupBy(onAnyServer, (use) => (servers.size > 1 ? use.server?.id : undefined))) {
      map.keys.push(entryOf(pattern, servers.get(server), uses));
      map.findings.push(...findingsOf(pattern, uses));
    }
  }
  return map;
}

import type { Activity } from '../facts.js';

export type Info = Map<string, string>;

export function parseInfo(text: string): Info {
  return new Map([...text.matchAll(/^([^#:\r\n]+):(.*)$/gm)].map(([, name = '', value = '']) => [name, value]));
}

/** A number in a line such as `db0:keys=3,expires=1`. */
function part(line: string | undefined, name: string): number {
  return Number(new RegExp(`\\b${name}=(\\d+)`).exec(line ?? '')?.[1] ?? 0);
}

export function databasesIn(info: Info): { index: number; keys: number; keysWithTtl: number }[] {
  return [...info]
    .filter(([name]) => /^db\d+$/.test(name))
    .map(([name, line]) => ({
      index: Number(name.slice(2)),
      keys: part(line, 'keys'),
      keysWithTtl: part(line, 'expires'),
    }));
}

export function activityIn(info: Info): Activity {
  const count = (name: string): number => Number(info.get(name) ?? 0);
  const databases = databasesIn(info);
  // The server counts a look at a key's type or TTL as a hit, so each earlier audit would raise the hit rate.
  const inspections = part(info.get('cmdstat_type'), 'calls') + part(info.get('cmdstat_pttl'), 'calls');
  return {
    version: info.get('valkey_version') ?? info.get('redis_version') ?? '',
    uptimeSeconds: count('uptime_in_seconds'),
    usedMemory: count('used_memory'),
    keys: databases.reduce((sum, { keys }) => sum + keys, 0),
    keysWithTtl: databases.reduce((sum, { keysWithTtl }) => sum + keysWithTtl, 0),
    hits: Math.max(0, count('keyspace_hits') - inspections),
    misses: count('keyspace_misses'),
    evictedKeys: count('evicted_keys'),
    commands: count('total_commands_processed'),
    clients: count('connected_clients'),
    maxClients: count('maxclients'),
    connectionsReceived: count('total_connections_received'),
    connectionsRejected: count('rejected_connections'),
  };
}

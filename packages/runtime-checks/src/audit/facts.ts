import type { RuntimeFinding } from '../finding.js';
import type { User } from './acl.js';

export const ROLES = ['cache', 'queue', 'session', 'mixed'] as const;
export type Role = (typeof ROLES)[number];

/** The audit has no result. Its message is one line that names the cause, and never holds a password. */
export class AuditError extends Error {
  override name = 'AuditError';
}

export type Place = Pick<RuntimeFinding, 'file' | 'line'>;

/** A value, with the line that sets it, or the reason why it could not be found out. */
export type Fact<T> = { value: T; place?: Place } | { unknown: string };

/** Who can open a connection: only the machine or its containers, those on a chosen network, or those on any. */
export type Exposure = 'private' | 'network' | 'everywhere';

/** What the checks know of one server, whether it was asked or its files were read. */
export interface Server {
  /** `host:port`, a file's name or a Compose service. */
  name: string;
  /** Where a finding goes that no line causes. */
  place: Place;
  /** In bytes. 0 is no limit. */
  maxmemory: Fact<number>;
  machineMemory: Fact<number>;
  policy: Fact<string>;
  appendOnly: Fact<boolean>;
  snapshots: Fact<boolean>;
  isReplica: boolean;
  exposure: Fact<Exposure>;
  protectedMode: Fact<boolean>;
  /** It has a `bind`, and is or may be older than 7.0, so protected mode does nothing. */
  bindEndsProtection: boolean;
  /** The users that need no password. */
  openUsers: Fact<string[]>;
  /** The variable that the default user's password comes from, where that is not set and so leaves it empty. */
  emptyPasswordVariable?: string;
  users: Fact<User[]>;
  /** The dangerous commands that no longer go by their own names. */
  renamed: string[];
  /** What shows that the server holds a queue, whatever role it was given. */
  queueSign?: string;
  /** Its files that start with one. */
  byteOrderMarks?: Place[];
  /** `ignoredVariable` holds a password that the image does not read. */
  container?: { hasVolume: Fact<boolean>; ignoredVariable?: string };
  live?: Live;
}

export interface Live {
  /** The user that the audit logged in as. */
  user: string;
  activity: Fact<Activity>;
  slowCommands: Fact<{ command: string; milliseconds: number }[]>;
  /** One server of an audit holds the sample of them all. */
  sample?: Fact<Sample>;
}

/** Counts are since the server started. */
export interface Activity {
  version: string;
  uptimeSeconds: number;
  usedMemory: number;
  keys: number;
  keysWithTtl: number;
  hits: number;
  misses: number;
  evictedKeys: number;
  commands: number;
  clients: number;
  maxClients: number;
  connectionsReceived: number;
  connectionsRejected: number;
}

export interface SampledKey {
  pattern: string;
  type: string;
  expires: boolean;
  /** Undefined where MEMORY USAGE is refused. */
  bytes?: number;
  /** What the configuration says of its TTL. */
  policy?: 'expires' | 'never';
  isQueue: boolean;
}

export type Sample = SampledKey[];

export function mapFact<T, U>(fact: Fact<T>, change: (value: T) => U): Fact<U> {
  return 'unknown' in fact ? fact : { ...fact, value: change(fact.value) };
}

export function valueOf<T>(fact: Fact<T> | undefined): T | undefined {
  return fact && 'value' in fact ? fact.value : undefined;
}

/** Protected mode turns other machines away for as long as the default user has no password. */
export function refusesOtherMachines({ protectedMode, bindEndsProtection, openUsers }: Server): Fact<boolean> {
  return bindEndsProtection || !valueOf(openUsers)?.includes('default') ? { value: false } : protectedMode;
}

/** The exposure of a server that listens on these addresses. A leading `-` marks an optional one. */
export function exposureOf(addresses: string[]): Exposure {
  const hosts = addresses.map((address) => address.replace(/^-/, ''));
  if (hosts.some((host) => /^(\*|::\*|0\.0\.0\.0|[0:]+)$/.test(host))) return 'everywhere';
  return hosts.every((host) => /^(127\.[\d.]+|::1|localhost|)$/.test(host)) ? 'private' : 'network';
}

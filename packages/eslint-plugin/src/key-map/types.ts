import type { KeyType } from '@redislint/analysis';

/** Where a command names a key. */
export interface KeySite {
  /** Absolute. */
  file: string;
  line: number;
  column: number;
  /** In lowercase. */
  command: string;
}

/** Where a client's keys are. Neither field holds credentials. */
export interface Server {
  /** Equal for two clients that surely hold the same keys. */
  id: string;
  name: string;
}

/** What one command does with one key pattern, as plain data. */
export interface KeyUse {
  site: KeySite;
  /** With the client's prefix. */
  pattern: string;
  /** Undefined when the client was made out of sight. */
  server?: Server;
  type?: KeyType;
  access: 'read' | 'write';
  /** The TTL that it gives: a duration such as `10m`, `computed`, or `unknown` for options that are out of sight. */
  ttl?: string;
  /** Its function gives the key no TTL, and it can make the key, or also takes away a TTL that the key has. */
  lacksTtl?: 'creates' | 'wipes';
  faults?: KeyFault[];
}

/** A rule's finding at one use, with the other uses that explain it. */
export interface KeyFault extends Pick<KeyFinding, 'kind' | 'message'> {
  causes: KeySite[];
}

export interface KeyEntry {
  pattern: string;
  /** Given only when the project's keys are on several servers. */
  server?: string;
  types: KeyType[];
  /** As in `KeyUse`, and `none`. */
  ttls: string[];
  writes: KeySite[];
  reads: KeySite[];
}

/** The findings of one kind on one pattern. */
export interface KeyFinding {
  kind: 'mixed-types' | 'key-mismatch' | 'wiped-ttl' | 'stale-cache';
  pattern: string;
  /** The consequence and the way out. */
  message: string;
  /** The places at fault come first. */
  sites: KeySite[];
}

export interface KeyMap {
  keys: KeyEntry[];
  findings: KeyFinding[];
}

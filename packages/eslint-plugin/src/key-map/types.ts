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
  /** `handOff` is a call of the project's own that may end the key, such as `invalidate(key)`. */
  access: 'read' | 'write' | 'handOff';
  /** The TTL that it gives: a duration such as `10m`, `computed`, or `unknown` for options that are out of sight. */
  ttl?: string;
  /** It can make the key, and its function gives the key no TTL. */
  createsBare?: boolean;
  /** It takes away a TTL that the key has. */
  wipesTtl?: boolean;
  /** It deletes the key, or may. */
  ends?: boolean;
  /** What it stores is copied from elsewhere after a miss, or else computed from what the key held. */
  stores?: 'fill' | 'update';
  /** The configuration or a comment says that the key needs no TTL. */
  isMeantToLast?: boolean;
  /** The caller supplies the key's name, so the pattern stands for all kinds of keys. */
  isGeneric?: boolean;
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

/** A misuse that no single file shows. */
export interface KeyFinding {
  kind: 'mixed-types' | 'wiped-ttl' | 'stale-cache';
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

import type { KeyType } from '@redislint/analysis';
import type { Site, Stack } from '../site.js';

// Events are what leaves a traced process. They hold no key, value, address or error text.

/** What a command did to a key's existence and expiry. */
export type Effect =
  /** Wrote a whole new value, with `ttl` or with none. */
  | 'replace'
  /** Changed it in place, with a reply that fits a key that was missing. */
  | 'create'
  /** Changed it in place. */
  | 'update'
  /** Showed that it exists. */
  | 'found'
  /** Gave it `ttl`. Without `ttl`, showed that it has one or is missing. */
  | 'expire'
  | 'delete'
  /** Removed a part of it, which may have been the last. */
  | 'shrink'
  /** Lost an NX race for it. */
  | 'refused'
  /** Did what cannot be followed, or took its TTL off on purpose. */
  | 'unknown';

export function isWrite(effect: Effect | undefined): boolean {
  return effect === 'replace' || effect === 'create' || effect === 'update';
}

export interface Change {
  effect: Effect;
  /** In milliseconds. */
  ttl?: number;
  /** The type that was written. */
  type?: KeyType;
  /** Won an NX race for it. */
  claimed?: boolean;
  /** A script did this, and may have checked something first. */
  scripted?: boolean;
  /** For `delete`: there was nothing to delete, or a script declined to. */
  missed?: boolean;
}

export interface KeyUse extends Partial<Change> {
  pattern: string;
  /** A hash of the server, database and key. Only a use with an effect has one. */
  id?: string;
  /** For a claim, what the key's name says of its role. */
  role?: 'lock' | 'other';
  /** The first use of its pattern in this round trip, and by this client. */
  newTrip?: boolean;
  newClient?: boolean;
}

export interface CommandEvent {
  kind: 'command';
  name: string;
  site: string;
  client: string;
  /** When its reply came, in milliseconds on a clock that all processes share. */
  time: number;
  keys: KeyUse[];
  /** The first command of its round trip. */
  newTrip?: boolean;
  /** How many commands just like it this stands for, where that is more than one. */
  times?: number;
  /** The server's error code, or `UNANSWERED`. */
  error?: string;
  /** The hash of the keyspace that it emptied, or `all`. */
  flushed?: string;
  /** The sizes below appear only past their limits. */
  valueBytes?: number;
  replyBytes?: number;
  replyItems?: number;
  crossSlot?: boolean;
  repeat?: { stack: Stack<string>; length: number; unbroken: boolean; sameKey: boolean };
  /** Only where whole stacks were asked for. Round trips are numbered within their thread. */
  detail?: { stack: Stack<string>; roundTrip: number; inTransaction: boolean };
}

export interface ConnectionEvent {
  kind: 'connection';
  /** `THREAD.NUMBER`. */
  client: string;
  time: number;
  stack: Stack<string>;
  pooled: boolean;
  /** Tells apart the times that one thread has loaded the program. */
  generation: number;
}

/** A connection that talks to Redis through no hooked client library. */
export interface UnrecordedEvent {
  kind: 'unrecorded';
  site?: string;
  /** It led to another server than the only one allowed. */
  wasCut: boolean;
}

/** Comes before the first event of its thread that names the site. */
export interface SiteEvent extends Site {
  kind: 'site';
}

export type TraceEvent = CommandEvent | ConnectionEvent | UnrecordedEvent | SiteEvent;

export const UNANSWERED = 'UNANSWERED';
export const LARGE_BYTES = 1_000_000;
export const LARGE_ITEMS = 10_000;
/** This many commands, each awaiting the last, are worth a batch. */
export const LOOP_LENGTH = 10;
export const PATTERN_LIMIT = 1000;

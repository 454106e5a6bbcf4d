import { type Client, keyPrefixOf, mostSpecific, type Operation, type Text } from '@redislint/analysis';
import type { Config } from './config.js';
import { parseDuration } from './duration.js';

/** What the configuration says of a key. Durations are in seconds. */
export interface KeyPolicy {
  /** The configured pattern that won. */
  pattern: string;
  ttl?: number | 'never';
  maxTtl?: number;
}

/** The policy of a key or key pattern. A configured pattern may be written with the client's prefix or without. */
export function policyFor(config: Config, key: string, keyPrefix = ''): KeyPolicy | undefined {
  const pattern = mostSpecific(Object.keys(config.keys ?? {}), [key, keyPrefix + key]);
  if (pattern === undefined) return undefined;
  const { ttl, maxTtl } = config.keys?.[pattern] ?? {};
  return {
    pattern,
    ttl: ttl === undefined || ttl === 'never' ? ttl : parseDuration(ttl),
    maxTtl: maxTtl === undefined ? undefined : parseDuration(maxTtl),
  };
}

/** Whether the configuration promises a server of at least this version. Without a promise, 6.2 is assumed. */
export function serverIsAtLeast(config: Config, version: string): boolean {
  const full = (text: string): string => `${text}.0.0`.split('.', 3).join('.');
  return full(config.server?.version ?? '6.2').localeCompare(full(version), 'en', { numeric: true }) >= 0;
}

/** What the configuration says of one of an operation's keys. */
export function policyOf(
  config: Config,
  { client, key: first }: Operation,
  key: Text | undefined = first,
): KeyPolicy | undefined {
  return config.keys && key && policyFor(config, key.pattern, keyPrefixOf(client));
}

/** Whether the preset asks for what a rule leaves out of `recommended`. */
export function isStrict({ preset = 'recommended' }: Config): boolean {
  return preset !== 'recommended';
}

/** Whether a client is a Cluster's, by its type or by the configuration. */
export function isCluster({ server }: Config, { topology }: Client): boolean {
  return topology === 'cluster' || !!server?.cluster;
}

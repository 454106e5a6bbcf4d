import type { LibraryName } from '@redislint/analysis';

export const PRESETS = ['recommended', 'strict', 'all'] as const;
export type Preset = (typeof PRESETS)[number];

/** Text with a unit, such as `10m`, or a number of seconds. */
export type Duration = string | number;

/** What redislint.config.json and ESLint's `settings.redis` hold. */
export interface Config {
  preset?: Preset;
  keys?: Record<string, { ttl?: Duration; maxTtl?: Duration }>;
  channels?: Record<string, { durable?: boolean }>;
  /** A regular expression for `key-naming`. */
  keyFormat?: string;
  clients?: { module: string; export: string; library: LibraryName }[];
  server?: { version?: string; cluster?: boolean };
  ignore?: string[];
  rules?: Record<string, 'off' | 'warn' | 'error'>;
  /** The folder that relative paths start from. Loading a file sets it. */
  root?: string;
}

/** A fault in what the user configured. Its message is one line that names the cause. */
export class ConfigError extends Error {
  override name = 'ConfigError';
}

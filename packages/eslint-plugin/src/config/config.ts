import type { LibraryName } from '@redislint/analysis';

export const PRESETS = ['recommended', 'strict', 'all'] as const;
export type Preset = (typeof PRESETS)[number];

/** Text with a unit, such as `10m`, or a number of seconds. */
export type Duration = string | number;

/** What redislint.config.json and ESLint's `settings.redis` hold. */
export interface Config {
  /** Configuration files that this one adds to: paths from `root`, or files in packages. */
  extends?: string | string[];
  /** Settings for some files. Of several that apply, the last wins. */
  overrides?: Override[];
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
  /** The folders that a command was run on. The command sets it. */
  folders?: string[];
}

export interface Override extends Pick<Config, 'rules' | 'keys' | 'channels' | 'keyFormat' | 'server'> {
  /** In the syntax of .gitignore. */
  files: string | string[];
}

/** A fault in what the user configured. Its message is one line that names the cause. */
export class ConfigError extends Error {
  override name = 'ConfigError';
}

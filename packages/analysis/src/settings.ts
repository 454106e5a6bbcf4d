import type { LibraryName } from './specs/libraries.js';

/** The part of the configuration that changes what the analysis sees. */
export interface Settings {
  clients?: { module: string; export: string; library: LibraryName }[];
  server?: { version?: string; cluster?: boolean };
  /** The folder that relative paths start from. Loading a file sets it. */
  root?: string;
  /** The folders that a command was run on. One stands for the project where nothing else marks one. */
  folders?: string[];
}

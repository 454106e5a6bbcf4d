import type { Config } from '@redislint/eslint-plugin/internal';
import type { Redis } from 'ioredis';
import type { Exports, LoadOptions } from './load.js';
import type { Program } from './spawn.js';
import type { Wire } from './wire.js';

export type ProvedLibrary = 'ioredis' | 'node-redis';

/** What a proof has for one run of one version of the code. The server starts empty. */
export interface Lab {
  library: ProvedLibrary;
  /** The proof's own connection, to prepare and inspect the server. The wire does not see it. */
  redis: Redis;
  wire: Wire;
  /** Runs the code and gives its exports. Each call makes a new instance, with connections of its own. */
  load(options?: LoadOptions): Promise<Exports>;
  /** A new, connected client of the code's library, for code that is handed one. A Cluster client on a Cluster. */
  client(options?: object): Promise<Exports>;
  /** Runs the code, and then the statements in `andThen`, in a process that it can crash. */
  spawn(andThen?: string): Promise<Program>;
}

export type Measurement = number | boolean | string;

/** The default export of a file in fixtures/proofs, alone or in an array. */
export interface Proof {
  /** What `measure` gives, for the table: `round trips for 100 ids`. */
  shows: string;
  measure(lab: Lab): Promise<Measurement>;
  /** Whether a measurement is the harm. By default, any but 0 and false is. */
  harmful?(measurement: Measurement): boolean;
  /** Uses the code in the ordinary way. What it returns and what is then stored must be the same for each version. */
  results?(lab: Lab): Promise<unknown>;
  /** Runs on a Cluster of one node, which refuses cross-slot commands as any Cluster does. */
  cluster?: boolean;
  /** The configuration that the rewrite is made under. */
  config?: Config;
  /** Which pair of blocks under the page's `Bad` and `Good` headings to run, from 0. */
  example?: number;
  /** Also proves the bad example as `fix` rewrites it. `unsafe` allows what `--unsafe` does. */
  fix?: 'safe' | 'unsafe';
}

/** A proof with the code that it runs: a harmful version, and one that must be harmless. */
export interface Case {
  rule: string;
  /** `rewrite` is a fixture and its rewrite, `example` a page's bad and good block, `fix` the bad block and its fix. */
  kind: 'rewrite' | 'example' | 'fix';
  library: ProvedLibrary;
  proof: Proof;
  before: string;
  after(): string;
}

export interface ProofResult extends Pick<Case, 'rule' | 'kind' | 'library'>, Pick<Proof, 'shows'> {
  before?: Measurement;
  after?: Measurement;
  /** Why the proof failed. Undefined when it holds. */
  failure?: string;
}

import type { Verdict } from './hazards.js';

/** A rewrite's first and last line in one file, as the file is and as it becomes. */
export interface Place {
  path: string;
  before: readonly [number, number];
  after: readonly [number, number];
}

export interface PlannedRewrite {
  id: string;
  /** The rule whose finding it mends. */
  rule: string;
  places: Place[];
  /** The TTLs that the user gave for patterns that fit its keys, in milliseconds. */
  ttls?: number[];
}

/** The project as some rewrites leave it. */
export interface Version {
  files: { path: string; text: string }[];
  rewrites: PlannedRewrite[];
}

export interface RewriteVerdict extends Verdict {
  id: string;
  /** The end of what the command printed, where the rewrite made it fail. */
  output?: string;
}

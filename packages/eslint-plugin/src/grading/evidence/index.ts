import type { Project } from '@redislint/analysis';
import type { Config } from '../../config/config.js';
import type { Report } from '../../rules/rule.js';
import { healingTtl, lastingKey } from './expiry.js';
import { ofCommandInLoop, ofEmptyVariadic, ofFloatingCommand, ofPipelineResult, ofUnboundedRead } from './load.js';
import { harmlessRace, harmlessRelease } from './races.js';

/** What the project shows that makes a report do little harm, as a clause: "the key is deleted when its life ends". */
export type Evidence = (report: Report, project: Project, config: Config) => string | undefined;

/** By the name of the rule that it is about. */
export const EVIDENCE: Record<string, Evidence | undefined> = {
  // Expiry and keys.
  'require-ttl': lastingKey,
  'atomic-expire': healingTtl,

  // Locks and races.
  'require-lock-owner': harmlessRelease,
  'no-check-then-act': harmlessRace,

  // Load, calls and replies.
  'check-pipeline-result': ofPipelineResult,
  'no-command-in-loop': ofCommandInLoop,
  'no-empty-variadic': ofEmptyVariadic,
  'no-floating-command': ofFloatingCommand,
  'no-unbounded-read': ofUnboundedRead,
};

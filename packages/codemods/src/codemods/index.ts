import type { Range } from '@redislint/analysis';
import type { Codemod } from '../engine/codemod.js';
import type { Rewrite } from '../engine/plan.js';
import { throwBatchErrors } from './batch-errors.js';
import { shareConnection } from './connections/index.js';
import { addTtl } from './expiry/add-ttl.js';
import { joinWriteAndExpire } from './expiry/join-write-and-expire.js';
import { replaceKeysWithScan } from './keys/replace-keys-with-scan.js';
import { releaseOwnLock } from './locks/index.js';
import { batchLoop } from './loops/index.js';

/** The codemod of each rule, in the order in which they run. It is asked when the finding has no inline fix. */
export const codemods: Record<string, Codemod | undefined> = {
  'no-connection-per-request': shareConnection,
  'require-lock-owner': releaseOwnLock,
  'atomic-expire': joinWriteAndExpire,
  'require-ttl': addTtl,
  'no-command-in-loop': batchLoop,
  'check-pipeline-result': throwBatchErrors,
  // Last, because the others can follow a client and its replies only until they pass through a helper.
  'no-keys': replaceKeysWithScan,
};

/**
 * Whether a rewrite must wait for another, whatever the order above. A write that has moved into a MULTI or a script is no longer
 * seen as one command per item, so its loop is batched first. A SET that takes its TTL stays in sight.
 */
export function waitsFor({ finding, edits }: Rewrite, other: Rewrite): boolean {
  if (finding.rule !== 'atomic-expire' || other.finding.rule !== 'no-command-in-loop') return false;
  const isInLoop = ([start]: Range): boolean =>
    other.finding.facts.related.some(([from, to]) => from <= start && start < to);
  if (!finding.facts.related.some(isInLoop)) return false;
  return (
    !isInLoop(finding.range) || (other.safety === 'safe' && edits.some(({ text }) => /\.(multi|eval)\(/.test(text)))
  );
}

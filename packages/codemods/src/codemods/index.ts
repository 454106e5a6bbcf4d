import type { Codemod } from '../engine/codemod.js';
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
  // Last, because the others can follow a client and its replies only until they pass through a helper.
  'no-keys': replaceKeysWithScan,
};

import type { Codemod } from '../engine/codemod.js';
import { addTtl } from './expiry/add-ttl.js';
import { joinWriteAndExpire } from './expiry/join-write-and-expire.js';
import { replaceKeysWithScan } from './keys/replace-keys-with-scan.js';

/** The codemod of each rule, in the order in which they run. It is asked when the finding has no inline fix. */
export const codemods: Record<string, Codemod | undefined> = {
  'atomic-expire': joinWriteAndExpire,
  'require-ttl': addTtl,
  // Last, because the others can follow a client and its replies only until they pass through a helper.
  'no-keys': replaceKeysWithScan,
};

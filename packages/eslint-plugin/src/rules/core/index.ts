import type { RuleDefinition } from '../rule.js';
import atomicExpire from './atomic-expire.js';
import noCommandInLoop from './no-command-in-loop.js';
import noConnectionPerRequest from './no-connection-per-request.js';
import noKeys from './no-keys.js';
import requireLockOwner from './require-lock-owner.js';
import requireTtl from './require-ttl.js';

export const core: RuleDefinition[] = [
  noKeys,
  requireTtl,
  atomicExpire,
  noConnectionPerRequest,
  requireLockOwner,
  noCommandInLoop,
];

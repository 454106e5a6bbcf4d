import type { RuleDefinition } from '../rule.js';
import lockReleaseInFinally from './lock-release-in-finally.js';
import noCheckThenAct from './no-check-then-act.js';
import requireLockTtl from './require-lock-ttl.js';

export const races: RuleDefinition[] = [requireLockTtl, lockReleaseInFinally, noCheckThenAct];

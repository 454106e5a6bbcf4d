import type { RuleDefinition } from '../rule.js';
import lockReleaseInFinally from './lock-release-in-finally.js';
import noCheckThenAct from './no-check-then-act.js';
import noLossyPop from './no-lossy-pop.js';
import requireLockTtl from './require-lock-ttl.js';

export const races: RuleDefinition[] = [requireLockTtl, lockReleaseInFinally, noCheckThenAct, noLossyPop];

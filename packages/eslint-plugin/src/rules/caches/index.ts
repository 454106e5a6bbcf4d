import type { RuleDefinition } from '../rule.js';
import noCacheStampede from './no-cache-stampede.js';

export const caches: RuleDefinition[] = [noCacheStampede];

import type { RuleDefinition } from '../rule.js';
import completeCacheKey from './complete-cache-key.js';
import consistentCacheValue from './consistent-cache-value.js';
import noCacheStampede from './no-cache-stampede.js';
import requireFallback from './require-fallback.js';
import requireInvalidation from './require-invalidation.js';

export const caches: RuleDefinition[] = [
  completeCacheKey,
  consistentCacheValue,
  requireInvalidation,
  requireFallback,
  noCacheStampede,
];

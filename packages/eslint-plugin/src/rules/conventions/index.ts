import type { RuleDefinition } from '../rule.js';
import keyNaming from './key-naming.js';
import noLossyPublish from './no-lossy-publish.js';
import preferHash from './prefer-hash.js';
import requireTimeout from './require-timeout.js';
import ttlRange from './ttl-range.js';

export const conventions: RuleDefinition[] = [keyNaming, ttlRange, requireTimeout, preferHash, noLossyPublish];

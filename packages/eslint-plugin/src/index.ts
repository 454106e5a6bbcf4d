import { plugin } from './eslint/plugin.js';

export default plugin;
// `require()` gives the namespace, which these make a plugin too.
export const { configs, meta, rules } = plugin;

export { type Analysis, analyze, analyzeFile } from './analyze.js';
export { type Config, ConfigError, type Duration, type Preset, PRESETS } from './config/config.js';
export { parseDuration } from './config/duration.js';
export { CONFIG_FILE, loadConfig, parseConfig } from './config/load.js';
export { type KeyPolicy, policyFor, serverIsAtLeast } from './config/policy.js';
export { configJsonSchema, validateConfig } from './config/schema.js';
export { unknownName } from './config/suggest.js';
export * from './finding.js';
export { buildKeyMap } from './key-map/key-map.js';
export type * from './key-map/types.js';
export { keyUsesOf } from './key-map/uses.js';
export { handlersOf } from './model/callers.js';
export { clientOption, keyPrefixOf, versionIs } from './model/client-facts.js';
export { type Trigger, triggerOf } from './model/handlers.js';
export { sameKey, similarKey } from './model/keys.js';
export { type Lock, locksOf } from './model/locks.js';
export { exitsOf, isPerItem, loopAround } from './model/loops.js';
export type { Model } from './model/model.js';
export type * from './model/types.js';
export { activeRules, isTestFile } from './presets.js';
export { rules as catalogue } from './rules/index.js';
export type { Rule } from './rules/rule.js';
export { maskSecrets } from './secrets.js';
export { objectLiteral } from './model/literals.js';
export { findSuppressions, suppresses } from './suppressions.js';
export { setWithExpiry, ttlFor } from './rules/core/ttl-fix.js';
export { SourceError } from '@redislint/analysis';

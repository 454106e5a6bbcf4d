import { plugin } from './eslint/plugin.js';

export default plugin;
// `require()` gives the namespace, which these make a plugin too.
export const { configs, meta, rules } = plugin;

export { SourceError } from '@redislint/analysis';
export { type Config, ConfigError } from './config/config.js';
export { analyze } from './merge.js';
export type { Facts, Finding, InlineFix, Level, RelatedPlace, Severity } from './finding.js';

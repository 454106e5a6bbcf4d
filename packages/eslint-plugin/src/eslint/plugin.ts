import manifest from '../../package.json' with { type: 'json' };
import { SOURCE_EXTENSIONS, TEST_GLOBS } from '@redislint/analysis';
import { type Preset, PRESETS } from '../config/config.js';
import type { Severity } from '../finding.js';
import { rulesIn } from '../presets.js';
import { rules } from '../rules/index.js';
import { type EslintRule, toEslintRule } from './adapter.js';

export interface FlatConfig {
  name: string;
  files: string[];
  ignores: string[];
  plugins: { redis: Plugin };
  settings: { redis: { preset: Preset } };
  rules: Record<string, Severity>;
}

export interface Plugin {
  meta: { name: string; version: string; namespace: string };
  rules: Record<string, EslintRule>;
  configs: Record<Preset, FlatConfig>;
}

export const plugin: Plugin = {
  meta: { name: manifest.name, version: manifest.version, namespace: 'redis' },
  rules: Object.fromEntries(rules.map((rule) => [rule.name, toEslintRule(rule)])),
  configs: {} as Plugin['configs'],
};

for (const preset of PRESETS) {
  plugin.configs[preset] = {
    name: `redis/${preset}`,
    files: SOURCE_EXTENSIONS.map((extension) => `**/*${extension}`),
    ignores: TEST_GLOBS,
    plugins: { redis: plugin },
    settings: { redis: { preset } },
    rules: Object.fromEntries(rulesIn(preset).map(({ name, severity }) => [`redis/${name}`, severity])),
  };
}

import { type Config, type Preset, PRESETS } from './config/config.js';
import type { Severity } from './finding.js';
import { rules } from './rules/index.js';
import type { Rule } from './rules/rule.js';

const TEST_FOLDERS = [
  '__tests__',
  '__test__',
  '__mocks__',
  '__fixtures__',
  'test',
  'tests',
  'mocks',
  'e2e',
  'integration-tests',
];
const TEST_SUFFIXES = ['test', 'spec', 'e2e', 'e2e-spec', 'servertest', 'clienttest', 'stories', 'mock'];

/** Tests and mocks, where KEYS and a connection of one's own do no harm. */
export const TEST_GLOBS = [`**/{${TEST_FOLDERS.join()}}/**`, `**/*.{${TEST_SUFFIXES.join()}}.*`];

export function isTestFile(relativePath: string): boolean {
  const folders = relativePath.split(/[\\/]/);
  const suffixes = folders.pop()?.split('.').slice(1, -1) ?? [];
  return folders.some((name) => TEST_FOLDERS.includes(name)) || suffixes.some((name) => TEST_SUFFIXES.includes(name));
}

export function rulesIn(preset: Preset): Rule[] {
  return rules.filter((rule) => PRESETS.indexOf(rule.preset) <= PRESETS.indexOf(preset));
}

/** The rules that a configuration runs, each with its level. */
export function activeRules({ preset = 'recommended', rules: levels = {} }: Config): [Rule, Severity][] {
  const inPreset = rulesIn(preset);
  return rules.flatMap((rule) => {
    const level = levels[rule.name] ?? (inPreset.includes(rule) ? rule.severity : 'off');
    return level === 'off' ? [] : [[rule, level]];
  });
}

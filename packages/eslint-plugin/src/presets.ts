import { memoize } from '@redislint/analysis';
import { type Config, type Preset, PRESETS } from './config/config.js';
import type { Severity } from './finding.js';
import { rules } from './rules/index.js';
import type { Rule } from './rules/rule.js';

export function rulesIn(preset: Preset): Rule[] {
  return rules.filter((rule) => PRESETS.indexOf(rule.preset) <= PRESETS.indexOf(preset));
}

/** The rules that a configuration runs, each with its level. */
export const activeRules = memoize(({ preset = 'recommended', rules: levels = {} }: Config): [Rule, Severity][] => {
  const inPreset = rulesIn(preset);
  return rules.flatMap((rule) => {
    const level = levels[rule.name] ?? (inPreset.includes(rule) ? rule.severity : 'off');
    return level === 'off' ? [] : [[rule, level]];
  });
});

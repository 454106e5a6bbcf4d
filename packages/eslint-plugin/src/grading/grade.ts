import type { Finding, Severity } from '../finding.js';
import type { Report, Rule } from '../rules/rule.js';
import type { Run } from '../run-rules.js';

export type Grade = Pick<Finding, 'level' | 'reason' | 'reachedFrom' | 'harm'>;

export function gradeOf(_run: Run, _rule: Rule, { mitigation }: Report, severity: Severity): Grade {
  if (mitigation) return { level: 'minor', reason: mitigation, harm: 0 };
  return { level: severity === 'error' ? 'critical' : 'moderate', harm: 0 };
}

import type { Finding, Severity } from '../finding.js';
import type { Report, Rule } from '../rules/rule.js';
import type { Run } from '../run-rules.js';
import { EVIDENCE } from './evidence/index.js';

export type Grade = Pick<Finding, 'level' | 'reason' | 'reachedFrom' | 'harm'>;

export function gradeOf({ project, config }: Run, rule: Rule, report: Report, severity: Severity): Grade {
  const reason = report.mitigation ?? EVIDENCE[rule.name]?.(report, project, config);
  if (reason) return { level: 'minor', reason, harm: 0 };
  return { level: severity === 'error' ? 'critical' : 'moderate', harm: 0 };
}

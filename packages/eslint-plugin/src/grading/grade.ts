import { handRunKindOf, labelOf, type Project, treeOf } from '@redislint/analysis';
import type { Finding, Severity } from '../finding.js';
import type { Report, Rule } from '../rules/rule.js';
import { isCall, nodeOf, type Run } from '../run-rules.js';
import { maskerOf } from '../secrets.js';
import { EVIDENCE } from './evidence/index.js';
import { harmOf, HARMS_WHEREVER_RUN } from './harm.js';
import { isOnPurpose } from './intent.js';
import { type Reach, reachOf } from './reach.js';

export type Grade = Pick<Finding, 'level' | 'reason' | 'reachedFrom' | 'harm'>;

/** The reasons for Minor that hold for any rule. */
function commonEvidence(
  project: Project,
  rule: Rule,
  { subject, related = [] }: Report,
  { handRun }: Reach,
): string | undefined {
  if (rule.name === 'no-hardcoded-credentials') return undefined;
  if (isOnPurpose(nodeOf(subject), rule.name === 'no-command-in-loop')) return 'a comment says that it is on purpose';
  // What a script stores stays for the application to read.
  const concernsLiveCode = (): boolean =>
    HARMS_WHEREVER_RUN.has(rule.name) &&
    related.some((part) => isCall(part) && !handRunKindOf(project, treeOf(part.call).file));
  return handRun && !concernsLiveCode() ? `only ${handRun} reaches it` : undefined;
}

/** The one place that decides a finding's level. Minor needs evidence: a lack of it lowers nothing. */
export function gradeOf({ project, config }: Run, rule: Rule, report: Report, severity: Severity): Grade {
  const reach = reachOf(project, nodeOf(report.subject));
  const reason =
    commonEvidence(project, rule, report, reach) ?? report.mitigation ?? EVIDENCE[rule.name]?.(report, project, config);
  const { entry } = reach;
  const label = entry?.fn && labelOf(project, entry);
  const shown =
    label &&
    entry.fn &&
    maskerOf(treeOf(entry.fn))(label)
      .replace(/\p{Cc}/gu, ' ')
      .slice(0, 200);
  const grade = { harm: harmOf(rule, reach), ...(shown && { reachedFrom: shown }) };
  if (reason) return { level: 'minor', reason, ...grade };
  return { level: severity === 'error' ? 'critical' : 'moderate', ...grade };
}

import { createHash } from 'node:crypto';
import { allProblems, type Report, ruleId } from '../check/report.js';
import { relativePath } from '../files/paths.js';
import { messageWithReach, whyMinor } from '../review/context.js';
import { printableJson } from '../terminal.js';

const SEVERITIES = { critical: 'critical', moderate: 'minor', minor: 'info' };

/** GitLab's Code Quality report. */
export function render(report: Report): string {
  const issues = allProblems(report).map(({ file, finding, fingerprint }) => {
    const path = relativePath(file.path, report.root);
    return {
      description: finding.level === 'minor' ? `Minor. ${whyMinor(finding)}` : messageWithReach(finding),
      check_name: ruleId(finding.rule),
      // GitLab merges equal fingerprints across files.
      fingerprint: createHash('sha256').update(`${path} ${fingerprint}`).digest('hex').slice(0, 32),
      severity: SEVERITIES[finding.level],
      location: { path, lines: { begin: finding.line } },
    };
  });
  return printableJson(issues);
}

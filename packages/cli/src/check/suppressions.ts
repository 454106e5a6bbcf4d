import { catalogue, type Finding, maskProse, type Suppression, unknownName } from '@redislint/eslint-plugin/internal';
import { MaskedText } from '../review/masked.js';
import { clip } from '../terminal.js';
import { type Report, UNUSED_SUPPRESSION } from './report.js';

function complaintAbout({ rules: named, used }: Suppression): string | undefined {
  const known = catalogue.map(({ name }) => name);
  const unknown = named.find((name) => !known.includes(name) && !name.startsWith('trace/'));
  if (unknown !== undefined) return `This redislint-ignore names an ${unknownName('rule', unknown, known)}`;
  return used ? undefined : 'This redislint-ignore suppresses nothing, and would hide a later finding. Remove it.';
}

/** The findings, joined by one for each comment of ours that does no work. ESLint looks after its own comments. */
export function withUnusedSuppressions(found: { findings: Finding[]; suppressions: Suppression[] }): Finding[] {
  const unused = found.suppressions.flatMap((suppression): Finding[] => {
    const message = suppression.kind === 'redislint-ignore' && complaintAbout(suppression);
    if (!message) return [];
    const { range, line, column, endLine, endColumn } = suppression;
    const about = { rule: UNUSED_SUPPRESSION, severity: 'warn', messageId: 'unused', message } as const;
    return [
      {
        range,
        line,
        column,
        endLine,
        endColumn,
        ...about,
        level: 'moderate',
        harm: 0,
        related: [],
        facts: { related: [] },
      },
    ];
  });
  return [...found.findings, ...unused].sort((a, b) => a.range[0] - b.range[0]);
}

/** A bare `eslint-disable` is usually meant for other rules, so it counts only where it hides one of ours. */
export function concernsRedis({ kind, rules: named, used }: Suppression): boolean {
  return kind === 'redislint-ignore' || named.length > 0 || used;
}

export function describeSuppression({ file, suppression }: Report['addedSuppressions'][number]): string {
  const { rules: named, reason } = suppression;
  const why = reason ? `: ${clip(maskProse(MaskedText.of(file).maskSecrets(reason)), 300)}` : ', and gives no reason.';
  return `Suppresses ${named.join(', ') || 'every rule'}${why}`;
}

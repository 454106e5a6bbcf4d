import { maskSecrets } from '@redislint/eslint-plugin/internal';
import type { Unchecked } from '../files/discover.js';
import { relativePath } from '../files/paths.js';
import { splitLines } from '../files/source.js';
import { MaskedText } from '../review/masked.js';
import { plural, printable } from '../terminal.js';
import type { FixedFile } from './file.js';

const shown = (text: string): string => printable(maskSecrets(text));

function entry(file: string, { line, column }: { line: number; column: number }, label: string, text: string): string {
  return `  ${printable(relativePath(file))}:${line}:${column}  ${label}  ${shown(text)}`;
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [title, ...lines, ''] : [];
}

/**
 * What was rewritten and what was declined. A rewrite's place is in the file as it was. A declined finding's is in the
 * file as it is now, which after `--diff` is the same.
 */
export function summaryOf(files: FixedFile[], failures: Unchecked[], isDryRun: boolean): string {
  const applied = files.flatMap(({ path, applied }) =>
    applied.toSorted((a, b) => a.origin.line - b.origin.line).map((each) => ({ path, ...each })),
  );
  const declined = files.flatMap((file) =>
    file.declined.map(({ reason, snippet, ...each }) => {
      const masked = MaskedText.of(file);
      return { path: file.path, ...each, reason: masked.hide(reason), snippet: snippet && masked.hide(snippet) };
    }),
  );
  const changed = files.filter(({ text, before }) => text !== before).length;
  const unsafe = declined.filter(({ needsUnsafe }) => needsUnsafe).length;
  const critical = files.reduce((sum, file) => sum + file.critical, 0);
  const gainTtl = applied.flatMap(({ finding }) => (finding.rule === 'require-ttl' && finding.facts.key) || []);
  const verb = isDryRun ? 'Would rewrite' : 'Rewrote';

  const verdict = [
    applied.length > 0
      ? `${verb} ${plural(applied.length, 'finding')} in ${plural(changed, 'file')}.`
      : 'Nothing to rewrite.',
    declined.length > 0 &&
      `Declined ${declined.length}${unsafe > 0 ? `, of which --unsafe would rewrite ${unsafe}` : ''}.`,
    critical > 0 &&
      `${plural(critical, 'Critical finding')} ${isDryRun ? 'would remain' : critical === 1 ? 'remains' : 'remain'}.`,
    failures.length > 0 && `${plural(failures.length, 'path')} could not be checked or written.`,
  ];
  return [
    ...section(
      `${verb}:`,
      applied.map(({ path, origin, finding, safety, description }) => {
        return entry(path, origin, `redis/${finding.rule}`, (safety === 'unsafe' ? '(unsafe) ' : '') + description);
      }),
    ),
    ...section(
      'Keys that gain a TTL:',
      [...new Set(gainTtl)].sort().map((key) => `  ${shown(key)}`),
    ),
    ...section(
      'Declined:',
      declined.flatMap(({ path, origin, finding, reason, snippet }) => [
        entry(path, isDryRun ? origin : finding, `redis/${finding.rule}`, reason),
        ...(snippet ? splitLines(snippet).map((line) => `      ${printable(line)}`.trimEnd()) : []),
      ]),
    ),
    verdict.filter(Boolean).join(' '),
    ...(applied.length > 0 ? ['Tests that mock the replaced Redis commands will need updating.'] : []),
    '',
  ].join('\n');
}

import { createHash } from 'node:crypto';
import { groupBy, hasLiteralText } from '@redislint/analysis';
import type { KeyFinding, Level } from '@redislint/eslint-plugin/internal';
import { LEVELS, type Problem, type Report, worstFirst } from '../../check/report.js';
import { relativePath } from '../../files/paths.js';
import { MaskedText } from '../../review/masked.js';

/** A finding on the page: one of a rule, or one that only the key map shows. */
export interface Row {
  /** Its address, which stays the same when lines move and other findings come and go. */
  id: string;
  level: Level;
  rule: string;
  file: string;
  line: number;
  message: string;
  /** The patterns of the keys at its places. */
  keys: string[];
  source: Problem | KeyFinding;
}

const idOf = (...parts: string[]): string => `f-${createHash('sha256').update(parts.join(' ')).digest('hex').slice(0, 10)}`;

/** The worst first. */
export function rowsOf({ problems, keyMap, root }: Report): Row[] {
  const uses = (keyMap?.keys ?? []).flatMap(({ pattern, writes, reads }) =>
    [...writes, ...reads].map((site) => ({ ...site, pattern })),
  );
  const spot = ({ file, line, column }: { file: string; line: number; column: number }): string => `${file}:${line}:${column}`;
  const usesAt = groupBy(uses, spot);

  const ofRules = worstFirst(problems).map((source): Row => {
    const { file, finding, fingerprint } = source;
    const { level, rule, line, message, facts, related } = finding;
    const places = [{ ...finding, file: file.path }, ...related];
    const mapped = places.flatMap((place) => usesAt.get(spot(place)) ?? []).map(({ pattern }) => pattern);
    const keys = mapped.length > 0 ? mapped : [MaskedText.of(file).maskSecrets(facts.key ?? '')];
    const id = idOf(relativePath(file.path, root), rule, fingerprint);
    return { id, level, rule, file: file.path, line, message, keys: [...new Set(keys)].filter(hasLiteralText), source };
  });
  const ofKeys = (keyMap?.findings ?? []).map((source): Row => {
    const { kind: rule, pattern, message, sites } = source;
    const { file = '', line = 1 } = sites[0] ?? {};
    const id = idOf(relativePath(file, root), rule, pattern);
    return { id, level: 'moderate', rule, file, line, message, keys: [pattern], source };
  });
  return [...ofRules, ...ofKeys].sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
}

import { createHash } from 'node:crypto';
import { groupBy, hasLiteralText } from '@redislint/analysis';
import type { KeyEntry, KeyFinding, KeySite, Level } from '@redislint/eslint-plugin/internal';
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
  /** Their rows in the key map, where two servers may have the same pattern. */
  entries: KeyEntry[];
  /** Undefined for one that only the key map shows. */
  problem?: Problem;
  /** What the key map says of it. */
  ofKeys: KeyFinding[];
}

type Spot = Pick<KeySite, 'file' | 'line' | 'column'>;

const spot = ({ file, line, column }: Spot): string => `${file}:${line}:${column}`;
const idOf = (...parts: string[]): string =>
  `f-${createHash('sha256').update(parts.join(' ')).digest('hex').slice(0, 10)}`;

/** The worst first. */
export function rowsOf({ problems, keyMap, root }: Report): Row[] {
  const uses = (keyMap?.keys ?? []).flatMap((entry) =>
    [...entry.writes, ...entry.reads].map((site) => ({ ...site, entry })),
  );
  const usesAt = groupBy(uses, spot);
  const entriesAt = (places: Spot[]): KeyEntry[] => [
    ...new Set(places.flatMap((place) => usesAt.get(spot(place)) ?? []).map(({ entry }) => entry)),
  ];

  const lackingTtl = new Map<string, Row>();
  const rows = worstFirst(problems).map((problem): Row => {
    const { file, finding, fingerprint } = problem;
    const { level, rule, line, message, facts, related } = finding;
    const places = [{ ...finding, file: file.path }, ...related];
    const entries = entriesAt(places);
    const mapped = entries.map(({ pattern }) => pattern);
    const keys = mapped.length > 0 ? mapped : [MaskedText.of(file).maskSecrets(facts.key ?? '')];
    const id = idOf(relativePath(file.path, root), rule, fingerprint);
    const named = [...new Set(keys)].filter(hasLiteralText);
    const row = { id, level, rule, file: file.path, line, message, keys: named, entries, problem, ofKeys: [] };
    if (rule === 'require-ttl') for (const place of places) lackingTtl.set(spot(place), row);
    return row;
  });
  for (const found of keyMap?.findings ?? []) {
    const { kind: rule, pattern, message, sites } = found;
    const [site = { file: '', line: 1, column: 1 }] = sites;
    // A stale cache or a wiped TTL is the harm of a write with no TTL, which may have its row already.
    const same = rule === 'mixed-types' ? undefined : lackingTtl.get(spot(site));
    const id = idOf(relativePath(site.file, root), rule, pattern);
    if (same) same.ofKeys.push(found);
    else
      rows.push({
        ...site,
        id,
        level: 'moderate',
        rule,
        message,
        keys: [pattern],
        entries: entriesAt(sites),
        ofKeys: [found],
      });
  }
  return rows.sort((a, b) => LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level));
}

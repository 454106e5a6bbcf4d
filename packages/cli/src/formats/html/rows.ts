import { createHash } from 'node:crypto';
import { groupBy, hasLiteralText } from '@redislint/analysis';
import type { KeyEntry, KeyFinding, KeySite, Level } from '@redislint/eslint-plugin/internal';
import { type Problem, type Report, worstFirst } from '../../check/report.js';
import { relativePath } from '../../files/paths.js';
import { MaskedText } from '../../review/masked.js';

/** A finding on the page. */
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
  problem: Problem;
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

  // The key map's other findings say what their rules' do.
  const stale = groupBy(keyMap?.findings.filter(({ kind }) => kind === 'stale-cache') ?? [], ({ pattern }) => pattern);
  return worstFirst(problems).map((problem): Row => {
    const { file, finding, fingerprint } = problem;
    const { level, rule, line, message, facts, related } = finding;
    const places = [{ ...finding, file: file.path }, ...related];
    const entries = entriesAt(places);
    const mapped = entries.map(({ pattern }) => pattern);
    const keys = mapped.length > 0 ? mapped : [MaskedText.of(file).maskSecrets(facts.key ?? '')];
    const id = idOf(relativePath(file.path, root), rule, fingerprint);
    const named = [...new Set(keys)].filter(hasLiteralText);
    const ofKeys = rule === 'require-ttl' ? named.flatMap((key) => stale.get(key) ?? []) : [];
    return { id, level, rule, file: file.path, line, message, keys: named, entries, problem, ofKeys };
  });
}

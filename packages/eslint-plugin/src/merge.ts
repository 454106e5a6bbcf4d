import path from 'node:path';
import { moduleAt, type Site, SourceError, withUnchangedFiles } from '@redislint/analysis';
import { analyzeFile } from './analyze.js';
import type { Baselines } from './baseline/baseline.js';
import type { Config } from './config/config.js';
import { nearestConfig } from './config/load.js';
import { configFor, isIgnored } from './config/resolve.js';
import type { Finding } from './finding.js';

const LEVELS = ['critical', 'moderate', 'minor'];

/**
 * Makes one finding of each cause. Of its places that still have a finding, the worst is kept, with the others as
 * related places. So where all but one are suppressed, known or old, that one is reported.
 * `findingsIn` gives the findings that are left in another file.
 */
export function mergeFindings(file: string, findings: Finding[], findingsIn: (file: string) => Finding[]): Finding[] {
  const indexes = new Map<string, Map<string, Finding>>();
  const findingAt = (rule: string, { file: other, range }: Site): Finding | undefined => {
    if (!indexes.has(other)) {
      const left = other === file ? findings : findingsIn(other);
      indexes.set(other, new Map(left.map((each) => [`${each.rule} ${each.range[0]}`, each])));
    }
    return indexes.get(other)?.get(`${rule} ${range[0]}`);
  };

  return findings.flatMap((finding) => {
    const isWorse = (place: Site): boolean => {
      const other = findingAt(finding.rule, place);
      if (!other) return false;
      const order = LEVELS.indexOf(other.level) - LEVELS.indexOf(finding.level) || finding.harm - other.harm;
      return order === 0 ? (place.file === file ? other.range[0] < finding.range[0] : place.file < file) : order < 0;
    };
    const { related } = finding;
    if (related.some((place) => place.role === 'same' && isWorse(place))) return [];
    const left = related.filter((place) => place.role !== 'same' || findingAt(finding.rule, place));
    return left.length === related.length ? finding : { ...finding, related: left };
  });
}

/** The findings of a file on disk that are neither suppressed nor known. No `config` means that the file is ignored. */
export function standingFindings(file: string, config: Config | undefined, baselines?: Baselines): Finding[] {
  try {
    const { findings, model } = config ? analyzeFile(moduleAt(file)?.text ?? '', file, config) : { findings: [] };
    return model && baselines ? baselines.unknown(model.tree, findings) : findings;
  } catch (error) {
    if (error instanceof SourceError) return [];
    throw error;
  }
}

/**
 * The unsuppressed findings in a file's text. `config` defaults to the redislint.config.json nearest to the file.
 * Throws a `SourceError` for a file that may use Redis and cannot be checked.
 */
export function analyze(text: string, file: string, config?: Config): Finding[] {
  const settingsOf = (each: string): Config => configFor(each, config ?? nearestConfig(each));
  const absolute = path.resolve(file);
  return withUnchangedFiles(() =>
    mergeFindings(absolute, analyzeFile(text, absolute, settingsOf(absolute)).findings, (other) =>
      standingFindings(other, isIgnored(other, config) ? undefined : settingsOf(other)),
    ),
  );
}

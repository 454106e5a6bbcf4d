import { type Tree, withTexts } from '@redislint/analysis';
import { analyzeFile, codeAt, type Config, ConfigError, type Finding } from '@redislint/eslint-plugin/internal';
import { withUnusedSuppressions } from '../check/suppressions.js';
import type { Change } from './change.js';
import { LineMap } from './line-map.js';

/** One version of a file. */
export interface Version {
  text: string;
  findings: Finding[];
  tree?: Tree;
}

/** A file that cannot be checked has no findings here. If the change touches it, the run says so. */
export function versionOf(file: string, read: () => string, config: Config): Version {
  try {
    const text = read();
    const analysis = analyzeFile(text, file, config);
    return { text, findings: withUnusedSuppressions(analysis), tree: analysis.model?.tree };
  } catch (error) {
    if (error instanceof ConfigError) throw error;
    return { text: '', findings: [] };
  }
}

/** Tells whether a finding is one of those of an earlier version, on a line that has at most moved. */
function isAmong(earlier: Finding[], lines: LineMap): (finding: Finding) => boolean {
  const site = ({ rule, column }: Finding, line?: number): string => `${rule} ${line}:${column}`;
  const sites = new Set(earlier.map((finding) => site(finding, finding.line)));
  return (finding) => sites.has(site(finding, lines.originOf(finding.line)));
}

function isTouched(finding: Finding, lines: LineMap, tree?: Tree): boolean {
  const code = tree && codeAt(tree, finding);
  return lines.touches({ line: finding.line, endLine: code ? tree.lines.at(code.range[1]).line : finding.endLine });
}

/** Keeps the findings whose code a change adds or edits, and those that were not there before it, or were Minor. */
export function keepNew(change: Change, versions: Map<string, Version>, configFor: (file: string) => Config): void {
  withTexts(change.textsBefore, () => {
    for (const [file, version] of versions) {
      const { text, findings, tree } = version;
      const before = change.before(file, text);
      const lines = change.lines(file, text);
      if (!before || findings.every((finding) => isTouched(finding, lines, tree))) continue;
      const old = versionOf(before.file, () => before.text, configFor(file)).findings;
      const [wasThere, wasRaised] = [old, old.filter(({ level }) => level !== 'minor')].map((each) =>
        isAmong(each, lines),
      );
      const isOld = (finding: Finding): boolean => !!(finding.level === 'minor' ? wasThere : wasRaised)?.(finding);
      version.findings = findings.filter((finding) => isTouched(finding, lines, tree) || !isOld(finding));
    }
  });
}

/**
 * Of the findings in a later text, such as one that `fix` is rewriting, those that are a change's. Where the change is
 * staged, other work in the file is no part of it.
 */
export function narrow(fresh: Version | undefined, { text, findings, tree }: Version, isStaged: boolean): Finding[] {
  if (!fresh?.findings.length) return [];
  const lines = new LineMap(fresh.text, text);
  const isFresh = isAmong(fresh.findings, lines);
  return findings.filter((finding) => isFresh(finding) || (!isStaged && isTouched(finding, lines, tree)));
}

import { SourceError } from '@redislint/analysis';
import { analyzeFile, codeAt, type Config, type Finding, type Model } from '@redislint/eslint-plugin/internal';
import { withUnusedSuppressions } from '../check/suppressions.js';
import type { Change } from './change.js';
import { LineMap } from './line-map.js';

/** One version of a file. */
interface Version {
  text: string;
  findings: Finding[];
  model?: Model;
}

function analyzeVersion(text: string, file: string, config: Config): Version {
  try {
    const analysis = analyzeFile(text, file, config);
    return { text, findings: withUnusedSuppressions(analysis), model: analysis.model };
  } catch (error) {
    if (error instanceof SourceError) return { text, findings: [] };
    throw error;
  }
}

/** Tells whether a finding is one of those of an earlier version, on a line that has at most moved. */
function isAmong(earlier: Finding[], lines: LineMap): (finding: Finding) => boolean {
  const site = ({ rule, column }: Finding, line?: number): string => `${rule} ${line}:${column}`;
  const sites = new Set(earlier.map((finding) => site(finding, finding.line)));
  return (finding) => sites.has(site(finding, lines.originOf(finding.line)));
}

/** The findings whose code a change adds or edits, and those elsewhere in the file that were not there before it. */
export function narrow(change: Change, file: string, config: Config, { text, findings, model }: Version): Finding[] {
  const staged = change.isStaged ? change.stagedSource(file).text : text;
  if (staged !== text) {
    // Work that is not staged is no part of the change.
    const chosen = narrow(change, file, config, analyzeVersion(staged, file, config));
    return findings.filter(isAmong(chosen, new LineMap(staged, text)));
  }

  const lines = change.lines(file, text);
  const isTouched = (finding: Finding): boolean => {
    const code = model && codeAt(model.tree, finding);
    return lines.touches({
      line: finding.line,
      endLine: code ? model.tree.lines.at(code.range[1]).line : finding.endLine,
    });
  };
  if (findings.every(isTouched)) return findings;
  const isOld = isAmong(analyzeVersion(change.textToAnalyze(file, text), file, config).findings, lines);
  return findings.filter((finding) => isTouched(finding) || !isOld(finding));
}

import path from 'node:path';
import { parse, reachesRedis, SourceError, type Tree, withUnchangedFiles } from '@redislint/analysis';
import type { Config } from './config/config.js';
import { loadConfig } from './config/load.js';
import { type Finding, type Suppression } from './finding.js';
import { Model } from './model/model.js';
import { mayUseRedis } from './prefilter.js';
import { activeRules } from './presets.js';
import { rules } from './rules/index.js';
import { reportsOf, toFinding } from './run-rules.js';
import { findSuppressions, suppresses } from './suppressions.js';

export interface Analysis {
  /** Unsuppressed, in source order. */
  findings: Finding[];
  suppressions: Suppression[];
  /** Undefined for a file that has nothing to do with Redis. It holds the syntax tree, so do not keep it long. */
  model?: Model;
}

/** A template or a bundle that has nothing to do with Redis is no reason to fail a run. */
function parseIfRelevant(text: string, file: string, { clients = [] }: Config): Tree | undefined {
  try {
    return parse(text, file);
  } catch (error) {
    if (
      error instanceof SourceError &&
      !reachesRedis(
        text,
        file,
        clients.map(({ module }) => module),
      )
    )
      return undefined;
    throw error;
  }
}

/** Like `analyze`, with the file's suppressions and model too. */
export function analyzeFile(text: string, file: string, config?: Config): Analysis {
  return withUnchangedFiles(() => {
    const settings = config ?? loadConfig(file);
    const [source, absolute] = [text.replace(/^\uFEFF/, ''), path.resolve(file)];
    const tree = mayUseRedis(source, settings) && parseIfRelevant(source, absolute, settings);
    if (!tree) return { findings: [], suppressions: [] };

    const model = new Model(tree, settings);
    const active = activeRules(settings);
    const suppressions = findSuppressions(model.tree);
    // Nothing is known of a rule that was not run, or of a runtime check.
    const idle = rules.filter((rule) => !active.some(([each]) => each === rule)).map(({ name }) => name);
    for (const each of suppressions)
      each.used = each.rules.some((name) => idle.includes(name) || name.startsWith('trace/'));

    const findings = active
      .flatMap(([rule, severity]) => reportsOf(model, rule).map((report) => toFinding(model, rule, report, severity)))
      .filter(({ rule, range }) => {
        const hiding = suppressions.filter((suppression) => suppresses(suppression, rule, range[0]));
        for (const suppression of hiding) suppression.used = true;
        return hiding.length === 0;
      });
    return { findings: findings.sort((a, b) => a.range[0] - b.range[0]), suppressions, model };
  });
}

/**
 * The unsuppressed findings in a file's text. `config` defaults to the redislint.config.json nearest to the file.
 * Throws a `SourceError` for a file that may use Redis and cannot be checked.
 */
export function analyze(text: string, file: string, config?: Config): Finding[] {
  return analyzeFile(text, file, config).findings;
}

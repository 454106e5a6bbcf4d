import path from 'node:path';
import { parse, reachesRedis, SourceError, type Tree, withUnchangedFiles } from '@redislint/analysis';
import type { Config } from './config/config.js';
import { loadConfig } from './config/resolve.js';
import { type Finding, type Suppression } from './finding.js';
import { Model } from './model/model.js';
import { mayUseRedis } from './prefilter.js';
import { activeRules } from './presets.js';
import { reportsOf, toFinding } from './run-rules.js';
import { applySuppressions } from './suppressions.js';

export interface Analysis {
  /** Unsuppressed, in source order, and one for each place: see `mergeFindings`. */
  findings: Finding[];
  suppressed: Finding[];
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

/** Runs the rules on a file's text. Throws a `SourceError` for a file that may use Redis and cannot be checked. */
export function analyzeFile(text: string, file: string, config?: Config): Analysis {
  return withUnchangedFiles(() => {
    const settings = config ?? loadConfig(file);
    const [source, absolute] = [text.replace(/^\uFEFF/, ''), path.resolve(file)];
    const tree = mayUseRedis(source, settings) && parseIfRelevant(source, absolute, settings);
    if (!tree) return { findings: [], suppressed: [], suppressions: [] };

    const model = new Model(tree, settings);
    const active = activeRules(settings);
    const found = active.flatMap(([rule, severity]) =>
      reportsOf(model, rule).map((report) => toFinding(model, rule, report, severity)),
    );
    const ran = active.map(([{ name }]) => name);
    return { ...applySuppressions(tree, found, ran), model };
  });
}

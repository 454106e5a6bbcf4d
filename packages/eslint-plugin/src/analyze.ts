import path from 'node:path';
import {
  MENTION,
  type Model,
  moduleAt,
  projectOf,
  unsavedTexts,
  withTexts,
  withUnchangedFiles,
} from '@redislint/analysis';
import type { Config } from './config/config.js';
import { loadConfig } from './config/resolve.js';
import { isStrict } from './config/policy.js';
import type { Finding, Suppression } from './finding.js';
import { activeRules } from './presets.js';
import { runOf } from './run-rules.js';
import { applySuppressions, suppresses } from './suppressions.js';
import { toFinding } from './to-finding.js';

export interface Analysis {
  /** Unsuppressed, in source order, and one for each place: see `mergeFindings`. */
  findings: Finding[];
  suppressed: Finding[];
  suppressions: Suppression[];
  /** Undefined for a file that has nothing to do with Redis. It holds the whole project, so do not keep it long. */
  model?: Model;
}

const nothing = (): Analysis => ({ findings: [], suppressed: [], suppressions: [] });

function analyzeSaved(file: string, config: Config): Analysis {
  const project = projectOf(file, config);
  const usual = runOf(project, config);
  const active = activeRules(config).map(([rule, severity]) => {
    const isWidened = rule.isWholeByName && config.rules?.[rule.name] && !isStrict(config);
    return { rule, severity, run: isWidened ? runOf(project, { ...config, preset: 'strict' }) : usual };
  });
  const found = active.flatMap(({ rule, severity, run }) =>
    run.reportsIn(file, rule).map((report) => toFinding(run, rule, report, severity)),
  );
  const failure = project.failureOf(file) ?? active.find(({ run }) => run.failures.has(file))?.run.failures.get(file);
  if (failure) throw failure;
  // A finding may lie in a file that only gives a client its options.
  const model = project.models.get(file) ?? (found.length > 0 ? project.emptyModelOf(file) : undefined);
  if (!model) return nothing();
  const ran = active.map(({ rule }) => rule.name);
  const judged = applySuppressions(model.tree, found, ran);
  // A comment in a wrapper is at work when it hides a finding at a caller.
  for (const each of judged.suppressions) {
    each.used ||= active.some(({ rule, run }) =>
      run.passagesIn(file, rule).some((at) => suppresses(each, rule.name, at)),
    );
  }
  return { ...judged, model };
}

/** Whether a file with this text has to do with Redis. Most files do not, and are never parsed. */
export function mayUseRedis(text: string, file: string, config: Config): boolean {
  const saved = moduleAt(file);
  const isSaved = saved?.text === text;
  if (isSaved ? saved.mentionsRedis : MENTION.test(text)) return true;
  const project = projectOf(file, config);
  if (project.models.has(file) || project.failureOf(file)) return true;
  return !(isSaved && project.importers.modules.has(file)) && project.wouldInclude(file, text);
}

/** Runs `work` with a text standing in for its file, if the file holds something else. */
export function withText<T>(file: string, text: string, work: () => T): T {
  return withUnchangedFiles(() =>
    moduleAt(file)?.text === text ? work() : withTexts(new Map([...unsavedTexts(), [file, text]]), work),
  );
}

/** Runs the rules on a file's text. Throws a `SourceError` for a file that may use Redis and cannot be checked. */
export function analyzeFile(text: string, file: string, config?: Config): Analysis {
  return withUnchangedFiles(() => {
    const [source, absolute, settings] = [text.replace(/^\uFEFF/, ''), path.resolve(file), config ?? loadConfig(file)];
    return mayUseRedis(source, absolute, settings)
      ? withText(absolute, source, () => analyzeSaved(absolute, settings))
      : nothing();
  });
}

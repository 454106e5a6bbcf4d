import { isTestFile, memoize, SourceError } from '@redislint/analysis';
import { analyzeFile, mayUseRedis } from '../analyze.js';
import { Baselines } from '../baseline/baseline.js';
import { type Config, ConfigError } from '../config/config.js';
import { nearestConfig } from '../config/load.js';
import { configFor, isIgnored, loadConfig } from '../config/resolve.js';
import { validateConfig } from '../config/schema.js';
import type { Finding, Suppression } from '../finding.js';
import { mergeFindings, standingFindings } from '../merge.js';
import { rulesIn } from '../presets.js';
import { rules } from '../rules/index.js';
import { suppresses, suppressionsIn } from '../suppressions.js';

/** A file that a linter has open. */
export interface Linted {
  file: string;
  text: string;
  cwd: string;
  /** What `settings.redis` holds. */
  settings?: object;
  /** The rules that the linter runs on it. */
  enabled: Set<string>;
}

const validSettings = memoize((settings: object): Config => {
  // The presets name themselves here, which is no reason to load the validator.
  const isPresetOnly = Object.keys(settings).join() === 'preset';
  return isPresetOnly ? settings : validateConfig(settings, 'settings.redis');
});

/** A setting in `settings.redis` replaces the file's. Undefined for a file that is ignored. */
function configOf(file: string, { cwd, settings, enabled }: Linted): Config | undefined {
  const given = { ...(settings && validSettings(settings)), root: cwd };
  if (isIgnored(file, given.ignore ? given : nearestConfig(file))) return undefined;
  const [own, inFile] = [configFor(file, given), loadConfig(file)];
  const config = { ...inFile, ...own, root: own.clients ? cwd : (inFile.root ?? cwd) };
  // A rule of the preset is not thereby asked for by name.
  const inPreset = new Set(rulesIn(config.preset ?? 'recommended').map(({ name }) => name));
  const levels = rules
    .filter(({ name }) => !enabled.has(name) || !inPreset.has(name))
    .map(({ name, severity }) => [name, enabled.has(name) ? (config.rules?.[name] ?? severity) : 'off']);
  return { ...config, rules: { ...config.rules, ...Object.fromEntries(levels) } };
}

/** False for most files, whose text shows that they can have no finding. */
export function isWorthLinting({ file, text, cwd, settings }: Linted): boolean {
  if (isTestFile(file, cwd, text)) return false;
  try {
    const clients = settings && validSettings(settings).clients;
    return mayUseRedis(text, file, clients ? { clients, root: cwd } : loadConfig(file));
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    return mayUseRedis(text, file, {});
  }
}

/** What a linter is to report in a file. */
export interface Result {
  findings: Finding[];
  /** Why the file was not checked. */
  failure?: string;
  /** The `eslint-disable` comments that must not pass for unused, since `eslint --fix` would delete them. */
  needed: Suppression[];
}

const isDisable = ({ kind }: Suppression): boolean => kind === 'eslint-disable';

function unjudged({ text, file }: Linted, failure?: string): Result {
  return { findings: [], failure, needed: suppressionsIn(text, file).filter(isDisable) };
}

function judged(linted: Linted, config: Config): Result {
  const { findings, suppressed, suppressions, model } = analyzeFile(linted.text, linted.file, config);
  if (!model) return { findings, needed: [] };
  const baselines = new Baselines();
  const merged = mergeFindings(linted.file, baselines.unknown(model.tree, findings), (other) =>
    standingFindings(other, configOf(other, linted), baselines),
  );
  const showsMinor = (config.preset ?? 'recommended') !== 'recommended';
  // ESLint applies its own comments, and must see what they hide to know that they are used.
  const disables = suppressions.filter(isDisable);
  const hiddenBy = (comment: Suppression): Finding[] =>
    suppressed.filter(({ rule, range }) => suppresses(comment, rule, range[0]));
  return {
    findings: [
      ...merged.filter(({ level }) => showsMinor || level !== 'minor'),
      ...new Set(disables.flatMap(hiddenBy)),
    ],
    needed: disables.filter((comment) => comment.used && hiddenBy(comment).length === 0),
  };
}

/** What `check` reports in the file. */
export function lint(linted: Linted): Result {
  try {
    const config = configOf(linted.file, linted);
    return config ? judged(linted, config) : unjudged(linted);
  } catch (error) {
    if (error instanceof SourceError || error instanceof ConfigError) return unjudged(linted, error.message);
    throw error;
  }
}

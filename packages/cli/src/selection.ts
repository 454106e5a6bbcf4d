import { withUnchangedFiles } from '@redislint/analysis';
import { analyzeFile, type Config, type Finding, type Model } from '@redislint/eslint-plugin/internal';
import { configOf, discover, isInTargets, resolveTargets, type Target, type Unchecked } from './files/discover.js';
import { readSource, type Source } from './files/source.js';
import type { Change } from './git/change.js';
import type { SelectionOptions } from './options.js';

/** The files and findings that a command's paths and options choose. */
export interface Selection {
  targets: Target[];
  /** Absolute and sorted. */
  files: string[];
  /** Folders that could not be listed. */
  unchecked: Unchecked[];
  change?: Change;
  configFor(file: string): Config;
  /** The text to judge: with --staged, what would be committed. Throws SourceError. */
  read(file: string): Source;
  /** Keeps the findings of `text` that belong to the change, if there is one. Its model saves parsing it again. */
  narrow(file: string, text: string, findings: Finding[], model?: Model): Finding[];
}

export async function select(paths: string[], { preset, changedSince, staged }: SelectionOptions): Promise<Selection> {
  const targets = resolveTargets(paths);
  const configFor = (file: string): Config => (preset ? { ...configOf(file), preset } : configOf(file));
  if (changedSince === undefined && !staged) {
    const found = withUnchangedFiles(() => discover(targets));
    return { targets, ...found, configFor, read: readSource, narrow: (_file, _text, findings) => findings };
  }

  const [{ Change }, { narrow }] = await Promise.all([import('./git/change.js'), import('./git/narrow.js')]);
  const change = withUnchangedFiles(() => new Change(changedSince, targets, (file) => isInTargets(file, targets)));
  return {
    targets,
    files: change.files,
    unchecked: [],
    change,
    configFor,
    read: staged ? (file) => change.stagedSource(file) : readSource,
    narrow(file, text, findings, model) {
      if (findings.length === 0) return findings;
      model ??= analyzeFile(text, file, configFor(file)).model;
      return narrow(change, file, configFor(file), { text, findings, model });
    },
  };
}

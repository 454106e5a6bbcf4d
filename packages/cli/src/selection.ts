import { type Place, withUnchangedFiles } from '@redislint/analysis';
import { analyzeFile, type Config, type Finding, type Model } from '@redislint/eslint-plugin/internal';
import { configOf, discover, type Found, resolveTargets, type Target, type Unchecked } from './files/discover.js';
import { readSource, type Source } from './files/source.js';
import type { Change } from './git/change.js';
import type { SelectionOptions } from './options.js';

/** The files and findings that a command's paths and options choose. */
export interface Selection {
  targets: Target[];
  /** Absolute and sorted. */
  files: string[];
  /** Paths that could not be listed, or are not there to be read. */
  unchecked: Unchecked[];
  skipped: Found['skipped'];
  change?: Change;
  /** Whether the change adds or edits a line of a place in `text`. */
  touches(file: string, text: string, place: Place): boolean;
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
    const { files, unchecked, skipped } = withUnchangedFiles(() => discover(targets));
    return {
      targets,
      files,
      unchecked,
      skipped,
      configFor,
      read: readSource,
      touches: () => false,
      narrow: (_file, _text, findings) => findings,
    };
  }

  const [{ findChanges }, { narrow }] = await Promise.all([import('./git/select.js'), import('./git/narrow.js')]);
  const { changes, found } = findChanges(changedSince, targets);
  const [change] = changes;
  return {
    targets,
    files: found.files,
    unchecked: found.unchecked,
    skipped: found.skipped,
    change,
    configFor,
    read: staged ? (file) => change.stagedSource(file) : readSource,
    touches: (file, text, place) => changes.every((each) => each.lines(file, text).touches(place)),
    narrow(file, text, findings, model) {
      if (findings.length === 0) return findings;
      model ??= analyzeFile(text, file, configFor(file)).model;
      return changes.reduce(
        (left, each) => narrow(each, file, configFor(file), { text, findings: left, model }),
        findings,
      );
    },
  };
}

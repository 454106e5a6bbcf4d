import { buffer } from 'node:stream/consumers';
import { memoize, type Place, type Tree, withTexts } from '@redislint/analysis';
import { catalogue, type Config, type Finding, loadConfig, unknownName } from '@redislint/eslint-plugin/internal';
import { causeOf, UsageError } from './errors.js';
import { discover, type Found, resolveTargets, type Target, type Unchecked, unsavedTarget } from './files/discover.js';
import { decodeSource, readSource, type Source } from './files/source.js';
import type { Change } from './git/change.js';
import type { SelectionOptions } from './options.js';
import { notify } from './terminal.js';

/** The files and findings that a command's paths and options choose. */
export interface Selection {
  targets: Target[];
  /** Absolute and sorted. For a change, those that it touches, and the others in which it causes a finding. */
  files: string[];
  /** Paths that could not be listed, or are not there to be read. */
  unchecked: Unchecked[];
  skipped: Found['skipped'];
  /** The only rules that are run, if not all. */
  rules?: string[];
  change?: Change;
  configFor(file: string): Config;
  /** The text to judge: with --staged, what would be committed. Throws SourceError. */
  read(file: string): Source;
  /** Runs `work` on the project as it is judged, and promises that no file changes meanwhile. */
  within<T>(work: () => T): T;
  /** Whether the change adds or edits a line of a place in `text`. */
  touches(file: string, text: string, place: Place): boolean;
  /** Keeps the findings of `text` that belong to the change, if there is one. */
  narrow(file: string, text: string, findings: Finding[], model?: { tree: Tree }): Finding[];
}

/** The rules that `--rule` options name. */
export function rulesNamed(lists: string[]): string[] {
  const known = catalogue.map((rule) => rule.name);
  return lists
    .flatMap((list) => list.split(','))
    .map((given) => {
      const name = given.trim().replace(/^redis\//, '');
      if (!known.includes(name)) throw new UsageError(`--rule: ${unknownName('rule', name, known)}`);
      return name;
    });
}

/** A rule that is asked for by name runs even outside the preset, unless the configuration switches it off. */
function withOnly(rules: string[], config: Config): Config {
  const levels = catalogue.map(({ name, severity }) => [
    name,
    rules.includes(name) ? (config.rules?.[name] ?? severity) : 'off',
  ]);
  return { ...config, rules: Object.fromEntries(levels) };
}

async function readStdin(paths: string[]): Promise<Source> {
  if (paths.some((each) => each !== '-')) throw new UsageError('--stdin-filename takes no other paths');
  try {
    return decodeSource(await buffer(process.stdin));
  } catch (error) {
    throw new UsageError(`cannot read stdin: ${causeOf(error)}`);
  }
}

/** What differs between a review of a change and a check of everything. */
export type Scope = Omit<Selection, 'targets' | 'rules' | 'configFor'>;

function selectAll(targets: Target[], stdin?: Source): Scope {
  const texts = new Map(stdin && targets.map(({ path }) => [path, stdin.text]));
  const within = <T>(work: () => T): T => withTexts(texts, work);
  const { files, unchecked, skipped } = within(() => discover(targets, stdin?.text));
  const read = stdin ? (): Source => stdin : readSource;
  return {
    files,
    unchecked,
    skipped,
    read,
    within,
    touches: () => false,
    narrow: (_file, _text, findings) => findings,
  };
}

export async function select(paths: string[], options: SelectionOptions, rules?: string[]): Promise<Selection> {
  const { preset, changedSince, staged, stdinFilename } = options;
  const stdin = stdinFilename === undefined ? undefined : await readStdin(paths);
  const targets = stdinFilename === undefined ? resolveTargets(paths) : [unsavedTarget(stdinFilename)];
  const folders = targets.flatMap(({ isFolder, path }) => (isFolder ? path : []));
  const adjusted = memoize((own: Config): Config => ({
    ...(rules ? withOnly(rules, own) : own),
    ...(preset && { preset }),
    folders,
  }));
  const configFor = (file: string): Config => adjusted(loadConfig(file));
  const chosen = { targets, rules, configFor };
  const selection =
    changedSince === undefined && !staged
      ? { ...chosen, ...selectAll(targets, stdin) }
      : { ...chosen, ...(await import('./git/select.js')).selectChange(changedSince, targets, configFor) };
  for (const rule of rules ?? []) {
    const isOff = (file: string): boolean => configFor(file).rules?.[rule] === 'off';
    if (selection.files.length > 0 && selection.within(() => selection.files.every(isOff)))
      notify(`${rule} was not run: the configuration switches it off`);
  }
  return selection;
}

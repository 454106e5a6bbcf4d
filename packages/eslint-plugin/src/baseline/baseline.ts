import path from 'node:path';
import { exists, FileCache, foldersUp, groupBy, moduleAt, type Tree } from '@redislint/analysis';
import { ConfigError } from '../config/config.js';
import type { Finding } from '../finding.js';
import { fingerprints } from './fingerprint.js';

export const BASELINE_FILE = 'redislint.baseline.jsonl';
const VERSION = 1;

/** A finding that is known and not reported. */
export interface Entry {
  /** Absolute. */
  file: string;
  rule: string;
  fingerprint: string;
}

/** One line each, with nothing that depends on its neighbours, so that git can merge any two versions. */
function lineOf({ file, rule, fingerprint }: Entry, folder: string): string {
  return JSON.stringify([path.relative(folder, file).replaceAll(path.sep, '/'), rule, fingerprint]);
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function parse(text: string, baselineFile: string): Entry[] {
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    const refuse = (cause: string): never => {
      throw new ConfigError(`${baselineFile}:${index + 1}: ${cause}`);
    };
    const value = parseLine(line);
    if (Array.isArray(value) && value.length === 3 && value.every((field) => typeof field === 'string')) {
      const [file, rule, fingerprint] = value as [string, string, string];
      return [{ file: path.resolve(baselineFile, '..', file), rule, fingerprint }];
    }
    const version = (value as { version?: unknown } | null | undefined)?.version;
    if (version === VERSION || line.trim() === '') return [];
    if (version !== undefined) refuse(`this baseline has format ${JSON.stringify(version)}; upgrade redislint`);
    if (/^[<=>|]{7}/.test(line)) refuse('a merge conflict; keep both sides, then run check --prune-baseline');
    return refuse('not a baseline entry');
  });
}

export class Baseline {
  readonly #lines: Set<string>;
  readonly #byFingerprint: Map<string, Entry[]>;

  constructor(
    readonly file: string,
    readonly entries: Entry[] = [],
  ) {
    this.#lines = new Set(entries.map((entry) => lineOf(entry, path.dirname(file))));
    this.#byFingerprint = groupBy(entries, ({ fingerprint }) => fingerprint);
  }

  get size(): number {
    return this.#lines.size;
  }

  has(entry: Entry): boolean {
    return this.#lines.has(lineOf(entry, path.dirname(this.file)));
  }

  /** The entries with a fingerprint whose files are gone, as after a move. */
  strays(fingerprint: string): Entry[] {
    return this.#byFingerprint.get(fingerprint)?.filter(({ file }) => !exists(file)) ?? [];
  }

  toString(): string {
    return [JSON.stringify({ version: VERSION }), ...[...this.#lines].sort(), ''].join('\n');
  }
}

const baselineFiles = new FileCache(
  (text, file) => new Baseline(file, parse(text, file)),
  (error, file) => {
    throw new ConfigError(`${file} cannot be read: ${error.message}`);
  },
  Infinity,
);

/** Tells which findings are known, by the baseline nearest to each file. One object serves one run. */
export class Baselines {
  /** The file that took each entry of a file that is gone. A second copy of that file gets none. */
  readonly #heirs = new Map<Entry, string>();

  forFolder(folder: string): Baseline | undefined {
    for (const each of [folder, ...foldersUp(folder)]) {
      const baseline = baselineFiles.get(path.join(each, BASELINE_FILE));
      if (baseline) return baseline;
    }
    return undefined;
  }

  /** The entry itself if it is recorded, or else one that its file left behind when it moved. */
  #match(entry: Entry): Entry | undefined {
    const baseline = this.forFolder(path.dirname(entry.file));
    if (baseline?.has(entry)) return entry;
    const stray = baseline
      ?.strays(entry.fingerprint)
      .find((each) => (this.#heirs.get(each) ?? entry.file) === entry.file);
    if (stray) this.#heirs.set(stray, entry.file);
    return stray;
  }

  /** The entry that covers a finding: its own, or the one that it had in a wrapper before its caller was blamed. */
  entryOf(own: Tree, { rule, related }: Finding, fingerprint: string): Entry | undefined {
    let entry = this.#match({ file: own.file, rule, fingerprint });
    for (const { role, file: wrapper, range } of related) {
      if (entry || role !== 'via' || !this.forFolder(path.dirname(wrapper))) continue;
      const tree = wrapper === own.file ? own : moduleAt(wrapper)?.tree;
      if (tree) entry = this.#match({ file: wrapper, rule, fingerprint: fingerprints(tree, [{ rule, range }]).join() });
    }
    return entry;
  }

  /** Of all the findings of a file, in source order, those that no entry covers. */
  unknown(tree: Tree, findings: Finding[]): Finding[] {
    if (findings.length === 0) return findings;
    const prints = this.forFolder(path.dirname(tree.file)) ? fingerprints(tree, findings) : [];
    return findings.filter((finding, index) => !this.entryOf(tree, finding, prints[index] ?? ''));
  }
}

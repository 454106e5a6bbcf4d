import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '@redislint/analysis';
import { causeOf, UsageError } from '../errors.js';
import { relativePath } from '../files/paths.js';
import { splitLines } from '../files/source.js';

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
  return JSON.stringify([relativePath(file, folder), rule, fingerprint]);
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function parse(text: string, baselineFile: string): Entry[] {
  return splitLines(text).flatMap((line, index) => {
    const refuse = (cause: string): never => {
      throw new UsageError(`${relativePath(baselineFile)}:${index + 1}: ${cause}`);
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
  /** The entries whose files are gone and that no finding has claimed yet, by fingerprint. */
  #strays?: Map<string, Entry[]>;

  constructor(
    readonly file: string,
    readonly entries: Entry[] = [],
  ) {
    this.#lines = new Set(entries.map((entry) => lineOf(entry, path.dirname(file))));
  }

  static read(file: string): Baseline {
    let bytes: Buffer;
    try {
      bytes = fs.readFileSync(file);
    } catch (error) {
      throw new UsageError(`${relativePath(file)}: ${causeOf(error)}`);
    }
    return new Baseline(file, parse(new TextDecoder().decode(bytes), file));
  }

  get size(): number {
    return this.#lines.size;
  }

  has(entry: Entry): boolean {
    return this.#lines.has(lineOf(entry, path.dirname(this.file)));
  }

  /** The entry that covers a finding: its own, or else one that its file left behind when it moved. Ask once for each. */
  claim(entry: Entry): Entry | undefined {
    if (this.has(entry)) return entry;
    this.#strays ??= groupBy(
      this.entries.filter(({ file }) => !fs.existsSync(file)),
      ({ fingerprint }) => fingerprint,
    );
    return this.#strays.get(entry.fingerprint)?.pop();
  }

  toString(): string {
    return [JSON.stringify({ version: VERSION }), ...[...this.#lines].sort(), ''].join('\n');
  }
}

/** Finds the baseline nearest to each file, as with the configuration, and reads each once. */
export class Baselines {
  readonly #byFolder = new Map<string, Baseline | undefined>();

  forFolder(folder: string): Baseline | undefined {
    if (!this.#byFolder.has(folder)) {
      const [file, parent] = [path.join(folder, BASELINE_FILE), path.dirname(folder)];
      const inherited = (): Baseline | undefined => (parent === folder ? undefined : this.forFolder(parent));
      this.#byFolder.set(folder, fs.existsSync(file) ? Baseline.read(file) : inherited());
    }
    return this.#byFolder.get(folder);
  }
}

import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { answerOf, type Inputs, isWithin, recordInputs, runGit } from '@redislint/analysis';

/** What a run of `check` printed, and how it ended. */
export interface Outcome {
  text: string;
  status: number;
}

interface Entry extends Outcome {
  stamps: Record<string, string>;
  existence: Record<string, boolean>;
  git: Inputs['git'];
}

/** A smaller project is checked in less time than this saves. */
const MIN_INPUTS = 500;
/** A file can change again within one tick of a coarse clock, and keep its stamp. */
const SETTLED_MS = 2000;
const KEPT_MS = 7 * 24 * 60 * 60 * 1000;

const statsOf = (file: string): fs.Stats | undefined => fs.statSync(file, { throwIfNoEntry: false });
const stampOf = (stats: fs.Stats | undefined): string =>
  stats ? `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}` : '';

/**
 * The outcome of the last run with the same arguments, for as long as every file, folder and answer of git that it was
 * made from is the same. A cache that cannot be read or written only costs the time that it would have saved.
 */
export class OutcomeCache {
  readonly #folder = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'redislint');
  readonly #file: string;
  readonly #startedAt = Date.now();
  #inputs?: Inputs;

  /** `question` is whatever else the outcome depends on. */
  constructor(question: unknown) {
    const self = fileURLToPath(import.meta.url);
    const key = JSON.stringify([question, process.cwd(), process.version, self, stampOf(statsOf(self))]);
    this.#file = path.join(this.#folder, `${createHash('sha256').update(key).digest('hex')}.json`);
  }

  /** Without one, it starts to record the inputs of the run that follows. */
  recall(): Outcome | undefined {
    try {
      const entry = JSON.parse(fs.readFileSync(this.#file, 'utf8')) as Entry;
      const isCurrent =
        Object.entries(entry.stamps).every(([file, stamp]) => stampOf(statsOf(file)) === stamp) &&
        Object.entries(entry.existence).every(([file, existed]) => fs.existsSync(file) === existed) &&
        entry.git.every((call) => answerOf(runGit(call)) === call.answer);
      if (isCurrent) return entry;
    } catch {
      // There is none yet, or it is damaged.
    }
    this.#inputs = recordInputs();
    return undefined;
  }

  /** `roots` are the folders of the projects. The folders above them change all the time, and mean nothing to them. */
  keep(outcome: Outcome, roots: string[]): void {
    const { read, probed, git } = this.#inputs ?? recordInputs();
    if (read.size < MIN_INPUTS) return;
    try {
      const isAbove = (file: string): boolean => roots.some((root) => root !== file && isWithin(root, file));
      const stats = [...read].filter((file) => !isAbove(file)).map((file) => [file, statsOf(file)] as const);
      if (
        stats.some(
          ([, each]) => each && (each.mtimeMs > this.#startedAt - SETTLED_MS || each.ctimeMs > this.#startedAt),
        )
      )
        return;
      const stamps = Object.fromEntries(stats.map(([file, each]) => [file, stampOf(each)]));
      const unlisted = [...probed].filter((file) => !(path.dirname(file) in stamps));
      const existence = Object.fromEntries(unlisted.map((file) => [file, fs.existsSync(file)]));
      this.#write({ ...outcome, stamps, existence, git });
    } catch {
      // The folder may be read-only, or the disk full.
    }
  }

  #write(entry: Entry): void {
    fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    const temporary = `${this.#file}.${process.pid}`;
    fs.writeFileSync(temporary, JSON.stringify(entry));
    fs.renameSync(temporary, this.#file);
    for (const old of fs.readdirSync(this.#folder).map((name) => path.join(this.#folder, name))) {
      if (fs.statSync(old).mtimeMs < this.#startedAt - KEPT_MS) fs.rmSync(old);
    }
  }
}

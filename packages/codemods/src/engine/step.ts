import {
  groupBy,
  inOrder,
  moduleAt,
  type Range,
  SourceError,
  type TextEdit,
  withTexts,
  withUnchangedFiles,
} from '@redislint/analysis';
import type { Finding } from '@redislint/eslint-plugin/internal';
import { codemods } from '../codemods/index.js';
import type { FileEdits } from './codemod.js';
import { rangesOf } from './plan.js';
import { runOnLines } from './run-on.js';
import { Types } from './types.js';
import type { Version } from './version.js';

/** What is wrong with a step, and where in the texts before it. With no range, any edit to the file may be the cause. */
export interface Fault {
  path: string;
  ranges: Range[];
  reason: string;
  /** For a finding that is gone: its rule. That is no fault in a rewrite which mends it. */
  rule?: string;
}

type Texts = ReadonlyMap<string, string | undefined>;

/** The files that have findings or edits, all after the same steps. */
export class State {
  readonly versions: Map<string, Version>;
  #texts?: Texts;
  #types?: Types;

  constructor(
    versions: Version[],
    /** What files held before any step, where that is not on disk. */
    public given: Texts,
  ) {
    this.versions = new Map(versions.map((each) => [each.path, each]));
  }

  /** Has a file's first version stand in for the disk, if they differ. */
  assume({ path, source }: Version): void {
    if (this.read(() => moduleAt(path)?.text) === source) return;
    [this.given, this.#texts] = [new Map(this.given).set(path, source), undefined];
  }

  /** Runs `work` as if the files were written. */
  read<T>(work: () => T): T {
    this.#texts ??= new Map([
      ...this.given,
      ...textsOf([...this.versions.values()].filter(({ isChanged }) => isChanged)),
    ]);
    return this.#texts.size > 0 ? withTexts(this.#texts, work) : withUnchangedFiles(work, this);
  }

  get types(): Types {
    const mayChange = ({ isChanged, analysis }: Version): boolean =>
      isChanged || analysis.findings.some(({ rule, fix }) => fix ?? codemods[rule]);
    return (this.#types ??= new Types(textsOf([...this.versions.values()].filter(mayChange))));
  }
}

function textsOf(versions: Version[]): Map<string, string> {
  return new Map(versions.map((each) => [each.path, each.source]));
}

const hasOverlap = (edits: TextEdit[]): boolean =>
  edits.some(({ range }, index) => range[0] < (edits[index - 1]?.range[1] ?? 0));

/** Some edits, tried out on a state. Every file is analysed again, because a change to one can alter another's findings. */
export class Step {
  readonly after: State;
  readonly faults: Fault[] = [];

  constructor(
    readonly before: State,
    all: FileEdits[],
    /** The findings that the edits are meant to remove. */
    rewritten: ReadonlySet<Finding> = new Set(),
  ) {
    const byPath = groupBy(
      all.filter(({ edits }) => edits.length > 0),
      (each) => each.path,
    );
    const pairs = [...before.versions.values()].map((version) => {
      const edits = inOrder(byPath.get(version.path)?.flatMap((each) => each.edits) ?? []);
      if (hasOverlap(edits)) this.#fail(version.path, 'its edits would overlap');
      return [version, version.with(hasOverlap(edits) ? [] : edits)] as const;
    });
    this.after = new State(
      pairs.map(([, next]) => next),
      before.given,
    );
    // A version's analysis is made on first use, and that must be in its own state.
    before.read(() => pairs.map(([version]) => version.analysis));
    this.after.read(() => {
      for (const [version, next] of pairs) this.#compare(version, next, byPath.has(next.path), rewritten);
    });
  }

  #compare(version: Version, next: Version, isEdited: boolean, rewritten: ReadonlySet<Finding>): void {
    try {
      if (isEdited && runOnLines(next.tree) > runOnLines(version.tree)) {
        this.#fail(next.path, 'a line that starts with a bracket would run on from the one before: put a `;` there');
      }
      for (const gone of next.follow(version, rewritten)) {
        const reason = `it would hide a redis/${gone.rule} finding, so mend that first`;
        this.faults.push({ path: next.path, ranges: rangesOf(gone), reason, rule: gone.rule });
      }
    } catch (error) {
      const isSyntax = error instanceof SourceError;
      this.#fail(
        next.path,
        isSyntax ? `the result would not parse: ${error.message}` : `a fault in redislint: ${String(error)}`,
      );
    }
  }

  #fail(file: string, reason: string): void {
    this.faults.push({ path: file, ranges: [], reason });
  }
}

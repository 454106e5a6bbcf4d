import fs from 'node:fs';
import path from 'node:path';
import {
  foldersUp,
  groupBy,
  inOrder,
  LIBRARIES,
  type Range,
  Shift,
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
import { tsconfigFor } from './tsconfig.js';
import { Types } from './types.js';
import { pairUp, type Version } from './version.js';

/** What is wrong with a step, and where in the texts before it. With no range, any edit to the file may be the cause. */
export interface Fault {
  path: string;
  ranges: Range[];
  reason: string;
  /** For a finding that is gone: its rule. That is no fault in a rewrite which mends it. */
  rule?: string;
}

/** The files that have findings or edits, all after the same steps. */
export class State {
  readonly versions: Map<string, Version>;
  #texts?: Map<string, string>;
  #types?: Types;

  constructor(versions: Version[] = []) {
    this.versions = new Map(versions.map((each) => [each.path, each]));
  }

  /** Runs `work` as if the files were written. */
  read<T>(work: () => T): T {
    this.#texts ??= textsOf([...this.versions.values()].filter(({ isChanged }) => isChanged));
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

/** Whether the project checks a file's types, and has installed its dependencies. */
function isTyped({ path: file, source }: Version): boolean {
  const isInstalled = (name: string): boolean =>
    [...foldersUp(file)].some((folder) => fs.existsSync(path.join(folder, 'node_modules', name)));
  const config = ['typescript', ...Object.values(LIBRARIES).flatMap(({ packages }) => packages)].some(isInstalled)
    ? tsconfigFor(file)
    : undefined;
  return !!config && (/\.[cm]?tsx?$/.test(file) || !!config.options.checkJs || source.includes('@ts-check'));
}

/** Some edits, tried out on a state. Every file is analysed again, because a change to one can alter another's findings. */
export class Step {
  readonly after: State;
  readonly faults: Fault[] = [];
  readonly #edited: string[];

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
    this.#edited = [...byPath.keys()];
    const pairs = [...before.versions.values()].map((version) => {
      const edits = inOrder(byPath.get(version.path)?.flatMap((each) => each.edits) ?? []);
      if (hasOverlap(edits)) this.#fail(version.path, 'its edits would overlap');
      return [version, version.with(hasOverlap(edits) ? [] : edits)] as const;
    });
    this.after = new State(pairs.map(([, next]) => next));
    // A version's analysis is made on first use, and that must be in its own state.
    before.read(() => pairs.map(([version]) => version.analysis));
    this.after.read(() => {
      for (const [version, next] of pairs) this.#compare(version, next, byPath.has(next.path), rewritten);
    });
  }

  /** The type errors that the edits add, in the edited files and in those that see other types of them than before. */
  typeFaults(): Fault[] {
    const { before, after } = this;
    const edited = after.read(() => this.#edited.filter((file) => isTyped(after.versions.get(file) as Version)));
    const existed = (file: string): boolean => before.versions.get(file)?.source !== '';
    const ask = <T>(state: State, files: string[], question: (types: Types, file: string) => T): T[] =>
      state.read(() => files.map((file) => question(state.types, file)));
    // Each change of state costs a new program, so one state is asked all that it may be needed for before the next.
    const old = edited.filter(existed);
    const was = ask(before, old, (types, file) => (types.errorsIn(file), types.declarationsOf(file)));
    const altered = old.filter((file, index) => after.read(() => after.types.declarationsOf(file)) !== was[index]);
    const files = [...new Set([...edited, ...ask(after, altered, (types, file) => types.loadUsersOf(file)).flat()])];
    const errors = ask(after, files, (types, file) => types.errorsIn(file));

    return files.flatMap((file, index) => {
      const now = errors[index] ?? [];
      const earlier = now.length > 0 && existed(file) ? before.read(() => before.types.errorsIn(file)) : [];
      const step = after.versions.get(file)?.steps.at(-1) ?? new Shift([]);
      const known = pairUp(earlier, now, [
        ({ code, range }, isAfter) => `${code} ${step.before(isAfter ? range : step.after(range))[0]}`,
        ({ message }) => message,
      ]);
      const where = edited.includes(file) ? '' : ` to ${path.basename(file)}`;
      return now.flatMap((error) => {
        const reason = `it would add a type error${where}: ${error.message.replace(/\.$/, '')}`;
        return known.has(error) ? [] : { path: file, ranges: [step.before(error.range)], reason };
      });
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

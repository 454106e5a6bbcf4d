import {
  applyEdits,
  groupBy,
  Lines,
  type Node,
  parse,
  type Range,
  Shift,
  type TextEdit,
  type Tree,
} from '@redislint/analysis';
import { type Analysis, analyzeFile, type Finding } from '@redislint/eslint-plugin/internal';
import { signOfGeneration } from './generated.js';
import { idOf, type Located, type RewriteOptions } from './plan.js';

export type LineRange = [first: number, last: number];

/** A file to rewrite. */
export interface Source {
  /** Absolute. */
  path: string;
  /** With its byte-order mark. Undefined for a file that does not exist yet. */
  text: string | undefined;
  /** Why it must stay as it is. */
  locked?: string;
}

/** Pairs each of `after` with the first free one of `before` that has the same key, trying one kind of key at a time. */
export function pairUp<T>(before: T[], after: T[], keys: ((item: T, isAfter: boolean) => string)[]): Map<T, T> {
  const pairs = new Map<T, T>();
  for (const keyOf of keys) {
    const taken = new Set(pairs.values());
    const free = groupBy(before.filter((each) => !taken.has(each)).reverse(), (each) => keyOf(each, false));
    for (const item of after) {
      const match = pairs.has(item) ? undefined : free.get(keyOf(item, true))?.pop();
      if (match) pairs.set(item, match);
    }
  }
  return pairs;
}

/** A file's text after some steps of rewriting. It never changes: a step makes a new one. */
export class Version {
  readonly path: string;
  /** Without a byte-order mark, as offsets count it. */
  readonly source: string;
  #analysis?: Analysis;
  #tree?: Tree;
  #lines?: Lines;
  #locked?: string;
  #origins = new Map<Finding, Located['origin']>();

  constructor(
    readonly original: Source,
    public options: RewriteOptions,
    readonly text = original.text ?? '',
    /** How each step moved the text, the first step first. */
    readonly steps: Shift[] = [],
    private readonly first?: Version,
  ) {
    this.path = original.path;
    this.source = text.replace(/^\uFEFF/, '');
  }

  /** Made on first use, when the other files must show the texts of the same step. Throws a `SourceError`. */
  get analysis(): Analysis {
    return (this.#analysis ??= analyzeFile(this.text, this.path, this.options.config));
  }

  /** Throws a `SourceError`. */
  get tree(): Tree {
    return (this.#tree ??= this.analysis.model?.tree ?? parse(this.source, this.path));
  }

  get lines(): Lines {
    return (this.#lines ??= new Lines(this.source));
  }

  get isChanged(): boolean {
    return this.text !== (this.original.text ?? '');
  }

  /** Why it must stay as it is, or an empty text. */
  get locked(): string {
    if (this.first) return this.first.locked;
    if (this.#locked === undefined) {
      const sign = this.original.text !== undefined && signOfGeneration(this.path, this.source);
      this.#locked = this.original.locked ?? (sign ? `the file is generated (${sign}), so change its source` : '');
    }
    return this.#locked;
  }

  /** The next version. `edits` are in order, and there may be none: a change elsewhere can alter its findings too. */
  with(edits: TextEdit[]): Version {
    const { options } = this;
    const first = this.first ?? new Version(this.original, options);
    return new Version(this.original, options, applyEdits(this.text, edits), [...this.steps, new Shift(edits)], first);
  }

  /**
   * Takes over the origins of the findings that the last step left, also where it moved their code. Gives those that
   * are gone, other than the `rewritten`.
   */
  follow(previous: Version, rewritten: ReadonlySet<Finding>): Finding[] {
    const step = this.steps.at(-1) as Shift;
    const [before, after] = [previous.analysis.findings.filter((each) => !rewritten.has(each)), this.analysis.findings];
    const pairs = pairUp(before, after, [
      ({ rule, range }, isAfter) => `${rule} ${(isAfter ? step.before(range) : range)[0]}`,
      ({ rule, facts }) => `${rule} ${facts.key}`,
    ]);
    for (const [now, then] of pairs) this.#origins.set(now, previous.locate(then).origin);
    const kept = new Set(pairs.values());
    // Several connections can become one, which is then reported for all of them.
    const merged = new Set(
      after.filter(({ range, facts }) => !facts.command && step.isNew(range)).map(({ rule }) => rule),
    );
    return before.filter((each) => !kept.has(each) && !merged.has(each.rule));
  }

  locate(finding: Finding): Located {
    const origin = this.#origins.get(finding) ?? (this.first ?? this).lines.at(this.#originalRange(finding.range)[0]);
    return { finding, path: this.path, origin, id: idOf(this.path, finding.rule, origin) };
  }

  /** The names of the commands that lie in some ranges. */
  commandsIn(ranges: Range[]): string[] {
    return ranges
      .flatMap((range) => this.analysis.model?.operationsIn({ range } as Node) ?? [])
      .map(({ name }) => name);
  }

  /** The lines that a range of the text after `count` steps had at first, and has now. */
  linesOf(range: Range, count: number): { before: LineRange; after: LineRange } {
    const linesIn = ({ lines }: Version, [start, end]: Range): LineRange => [lines.at(start).line, lines.at(end).line];
    const current = this.steps.slice(count).reduce((each, step) => step.after(each), range);
    return { before: linesIn(this.first ?? this, this.#originalRange(range, count)), after: linesIn(this, current) };
  }

  #originalRange(range: Range, count = this.steps.length): Range {
    return this.steps.slice(0, count).reduceRight((each, step) => step.before(each), range);
  }
}

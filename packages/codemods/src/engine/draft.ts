import { applyEdits, clash, inOrder, offsetBefore, SourceError, type TextEdit } from '@redislint/analysis';
import { type Analysis, analyzeFile, type Finding } from '@redislint/eslint-plugin/internal';
import { codemods, waitsFor } from '../codemods/index.js';
import { isRewrite, type Plan, planAnalysis, type Refusal, type Rewrite, type RewriteOptions } from './plan.js';
import { runOnLines } from './run-on.js';

/** With the finding's place in the text that was given. The finding's own is in the text of its round. */
export type Located<T extends Plan> = T & { origin: { line: number; column: number } };

export interface RewriteResult {
  text: string;
  applied: Located<Rewrite>[];
  /** The findings that remain in `text`. */
  declined: Located<Refusal & { reason: string }>[];
}

/** A text that is being rewritten step by step, and is analysed again after each step. */
export class Draft {
  #text: string;
  #options: RewriteOptions;
  #analysis: Analysis;
  #plans?: Plan[];
  readonly #original: Analysis;
  /** Latest first. */
  readonly #steps: TextEdit[][] = [];
  readonly #applied: Located<Rewrite>[] = [];
  readonly #refused = new Map<string, string>();

  /** Throws a `SourceError` when the text does not parse. */
  constructor(
    text: string,
    readonly path: string,
    options: RewriteOptions = {},
  ) {
    this.#text = text;
    this.#options = options;
    this.#original = this.#analysis = analyzeFile(text, path, options.config);
  }

  get text(): string {
    return this.#text;
  }

  /** Of the text as it is now, with the findings of every rule. */
  get analysis(): Analysis {
    return this.#analysis;
  }

  /** What can be done with the text as it is now. */
  plan(): Plan[] {
    this.#plans ??= planAnalysis(this.#analysis, this.#options);
    return this.#plans.map((plan) => {
      const declined = this.#refused.size > 0 && this.#refused.get(this.#idOf(plan.finding));
      return declined ? { finding: plan.finding, declined } : plan;
    });
  }

  /** The rewrites to make next. Those of two rules may each rely on code that the other changes, so they are of one. */
  nextRound(): Rewrite[] {
    const all = this.plan().filter(isRewrite);
    const rewrites = all.filter((each) => !all.some((other) => waitsFor(each, other)));
    const rules = rewrites.map(({ finding }) => finding.rule);
    const rule = Object.keys(codemods).find((name) => rules.includes(name)) ?? rules[0];
    const round: Rewrite[] = [];
    for (const candidate of rewrites.filter(({ finding }) => finding.rule === rule)) {
      const clashes = ({ edits }: Rewrite): boolean => edits.some((a) => candidate.edits.some((b) => clash(a, b)));
      if (!round.some(clashes)) round.push(candidate);
    }
    return round;
  }

  /** Makes some rewrites of the next round. One whose result would not be read as it is meant is refused instead. */
  apply(rewrites: Rewrite[]): void {
    const [first, ...rest] = rewrites;
    if (!first) return;
    const edits = inOrder(rewrites.flatMap((each) => each.edits));
    const read = this.#tryOut(edits);
    if (typeof read === 'string') return rest.length > 0 ? this.apply([first]) : this.refuse(first, read);
    ({ text: this.#text, analysis: this.#analysis } = read);
    this.#applied.push(...rewrites.map((each) => this.#locate(each)));
    this.#steps.unshift(edits);
    this.#plans = undefined;
  }

  /** Has every later plan decline a finding. */
  refuse({ finding }: Plan, reason: string): void {
    this.#refused.set(this.#idOf(finding), reason);
  }

  /** Goes on with other options, such as a configuration that has gained a TTL. */
  reconfigure(options: RewriteOptions): void {
    this.#options = { ...this.#options, ...options };
    this.#analysis = analyzeFile(this.#text, this.path, this.#options.config);
    this.#plans = undefined;
  }

  /** Makes every rewrite that is left, round by round. */
  finish(): RewriteResult {
    // Each round removes a finding, though it may bring another to light.
    const limit = 10 * (this.#analysis.findings.length + 1);
    for (let count = 0, round = this.nextRound(); round.length > 0; count++, round = this.nextRound()) {
      if (count > limit) throw new Error(`the rewrites of ${round[0]?.finding.rule} do not come to an end`);
      this.apply(round);
    }
    const declined = this.plan().flatMap((plan) =>
      isRewrite(plan) ? [] : { ...this.#locate(plan), reason: plan.declined },
    );
    return { text: this.#text, applied: this.#applied, declined };
  }

  /** The text with some edits, which are in order, and its analysis. Or else what is wrong with them. */
  #tryOut(edits: TextEdit[]): { text: string; analysis: Analysis } | string {
    if (edits.some(({ range }, index) => range[0] < (edits[index - 1]?.range[1] ?? 0)))
      return 'its edits would overlap';
    const text = applyEdits(this.#text, edits);
    try {
      const analysis = analyzeFile(text, this.path, this.#options.config);
      const runsOn = runOnLines(analysis.model?.tree) > runOnLines(this.#analysis.model?.tree);
      return runsOn
        ? 'a line that starts with a bracket would run on from the one before: put a `;` there'
        : { text, analysis };
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      return `the result would not parse: ${error.message}`;
    }
  }

  #locate<T extends Plan>(plan: T): Located<T> {
    const { line, column } = this.#original.model?.tree.lines.at(this.#originalOffset(plan.finding)) ?? plan.finding;
    return { ...plan, origin: { line, column } };
  }

  #originalOffset({ range }: Finding): number {
    return this.#steps.reduce(offsetBefore, range[0]);
  }

  #idOf(finding: Finding): string {
    return `${finding.rule} ${this.#originalOffset(finding)}`;
  }
}

/** Rewrites a text until nothing more changes. Throws a `SourceError` when it does not parse. */
export function rewrite(text: string, path: string, options: RewriteOptions = {}): RewriteResult {
  return new Draft(text, path, options).finish();
}

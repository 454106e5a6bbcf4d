import { type Analysis, analyzeFile, type Finding, SourceError, type TextEdit } from '@redislint/eslint-plugin';
import { applyEdits, inOrder, offsetBefore } from './edits.js';
import { type Plan, planAnalysis, type Rewrite, type RewriteOptions } from './plan.js';

/** A text that is being rewritten step by step, and is analysed again after each step. */
export class Draft {
  #analysis: Analysis;
  readonly #original: Analysis;
  readonly #steps: TextEdit[][] = [];
  readonly #refused = new Map<string, string>();

  constructor(
    public text: string,
    readonly path: string,
    private options: RewriteOptions = {},
  ) {
    this.#original = this.#analysis = analyzeFile(text, path, options.config);
  }

  /** What can be done with the text as it is now. */
  plan(): Plan[] {
    return planAnalysis(this.#analysis, this.options).map((plan) => {
      const declined = this.#refused.get(this.#idOf(plan.finding));
      return declined ? { finding: plan.finding, declined } : plan;
    });
  }

  /** Makes rewrites from the latest plan. If the result does not parse, nothing changes and the answer is false. */
  apply(rewrites: Rewrite[]): boolean {
    const edits = inOrder(rewrites.flatMap((each) => each.edits));
    const text = applyEdits(this.text, edits);
    try {
      this.#analysis = analyzeFile(text, this.path, this.options.config);
    } catch (error) {
      if (error instanceof SourceError) return false;
      throw error;
    }
    this.text = text;
    this.#steps.unshift(edits);
    return true;
  }

  /** Has every later plan decline a finding. */
  refuse({ finding }: Plan, reason: string): void {
    this.#refused.set(this.#idOf(finding), reason);
  }

  /** Goes on with other options, such as a configuration that has gained a TTL. */
  reconfigure(options: RewriteOptions): void {
    this.options = { ...this.options, ...options };
    this.#analysis = analyzeFile(this.text, this.path, this.options.config);
  }

  /** Where a finding of the latest plan is in the text that the draft started from. */
  originOf(finding: Finding): { line: number; column: number } {
    return this.#original.model?.tree.lines.at(this.#originalOffset(finding)) ?? finding;
  }

  #originalOffset({ range }: Finding): number {
    return this.#steps.reduce(offsetBefore, range[0]);
  }

  #idOf(finding: Finding): string {
    return `${finding.rule} ${this.#originalOffset(finding)}`;
  }
}

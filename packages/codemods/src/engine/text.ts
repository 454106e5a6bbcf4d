import { resolve } from 'node:path';
import { ProjectDraft, type ProjectResult } from './draft.js';
import type { Plan, RewriteOptions } from './plan.js';

export interface RewriteResult extends ProjectResult {
  text: string;
}

/** One text by itself. A rewrite that needs to change another file is declined, and its helpers stay in the text. */
export class Draft extends ProjectDraft {
  readonly #given: string;

  /** Throws a `SourceError` when the text does not parse. */
  constructor(
    text: string,
    readonly path: string,
    options: RewriteOptions = {},
  ) {
    super({ optionsFor: () => options });
    this.#given = text;
    this.add({ path: resolve(path), text });
  }

  get text(): string {
    return this.textOf(resolve(this.path)) ?? this.#given;
  }

  override finish(): RewriteResult {
    return { ...super.finish(), text: this.text };
  }
}

/** Rewrites a text until nothing more changes. Throws a `SourceError` when it does not parse. */
export function rewrite(text: string, path: string, options: RewriteOptions = {}): RewriteResult {
  return new Draft(text, path, options).finish();
}

/**
 * For each finding in source order, its rewrite or the reason why it has none. Each rewrite stands alone against the
 * given text. Throws a `SourceError` when that does not parse.
 */
export function planRewrites(text: string, path: string, options: RewriteOptions = {}): Plan[] {
  return new Draft(text, path, options).plan();
}

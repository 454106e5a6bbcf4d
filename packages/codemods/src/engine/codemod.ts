import type { TextEdit } from '@redislint/analysis';
import type { InlineFix } from '@redislint/eslint-plugin/internal';
import type { Context } from './context.js';

export interface FileEdits {
  /** Absolute. */
  path: string;
  edits: TextEdit[];
}

/** Edits against the text that was analysed, how safe they are, and what they do. */
export interface Change extends InlineFix {
  /** The edits to other files, which are made with the rest or not at all. */
  elsewhere?: FileEdits[];
  /** The other rules whose findings it also puts right. If any other finding goes with it, it is declined. */
  mends?: string[];
}

/** Turns one finding into a change, or calls `decline`. It is asked only about a client whose library is certain. */
export type Codemod = (context: Context) => Change;

export class Declined extends Error {
  constructor(
    reason: string,
    readonly snippet?: string,
  ) {
    super(reason);
  }
}

/**
 * Leaves the finding to a person. The reason is a lowercase clause with no full stop, such as "the loop can end early".
 * A snippet shows what to write instead.
 */
export function decline(reason: string, snippet?: string): never {
  throw new Declined(reason, snippet);
}

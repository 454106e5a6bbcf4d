import type { Codemod } from '../engine/codemod.js';

/** The codemod of each rule, in the order in which they run. It is asked when the finding has no inline fix. */
export const codemods: Record<string, Codemod | undefined> = {};

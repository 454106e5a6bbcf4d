import type { TextEdit } from '@redislint/analysis';
import { type Change, Declined } from '../engine/codemod.js';

/** What a rewrite changes beyond what a safe one may, as a clause. False or undefined where it does not apply. */
export type Risk = string | false | undefined;

/** A change that is safe unless it has risks, which its description then states. */
export function changeWith(possible: Risk[], action: string, edits: TextEdit[]): Change {
  const risks = [...new Set(possible.filter((risk) => typeof risk === 'string'))];
  if (risks.length === 0) return { safety: 'safe', description: action, edits };
  return { safety: 'unsafe', description: `${action}: ${risks.join('; ')}`, edits };
}

/** What a function makes, or why it declined. */
export function attempt<T>(make: () => T): T | Declined {
  try {
    return make();
  } catch (error) {
    if (error instanceof Declined) return error;
    throw error;
  }
}

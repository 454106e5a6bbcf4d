import type { TextEdit } from '@redislint/analysis';
import { type Change, Declined } from '../engine/codemod.js';

/** A change that is safe unless it has risks, which its description then states. */
export function changeWith(risks: string[], action: string, edits: TextEdit[]): Change {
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

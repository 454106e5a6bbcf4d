import type { TextEdit } from '@redislint/eslint-plugin';
import type { Change } from '../engine/codemod.js';

/** A change that is safe unless it has risks, which its description then states. */
export function changeWith(risks: string[], action: string, edits: TextEdit[]): Change {
  if (risks.length === 0) return { safety: 'safe', description: action, edits };
  return { safety: 'unsafe', description: `${action}: ${risks.join('; ')}`, edits };
}

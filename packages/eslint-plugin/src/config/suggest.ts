import { closest } from 'fastest-levenshtein';

/** The message for a name that is not one of `known`. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  return `unknown ${kind} ${JSON.stringify(name)}; did you mean ${JSON.stringify(closest(name, known))}?`;
}

import { splitLines } from '../files/source.js';

/** Of the deleted files, the one whose text a new file mostly repeats. Git sees a move only once it is staged. */
export function likeliestOrigin(text: string, deleted: Map<string, string>): string | undefined {
  const linesOf = (each: string): Set<string> => new Set(splitLines(each).filter((line) => /\w/.test(line)));
  const lines = linesOf(text);
  const likeness = (candidate: string): number => {
    const others = linesOf(candidate);
    return [...others].filter((line) => lines.has(line)).length / Math.max(lines.size, others.size);
  };
  return [...deleted]
    .map(([candidate, old]) => ({ candidate, score: likeness(old) }))
    .filter(({ score }) => score >= 0.5)
    .sort((a, b) => b.score - a.score)[0]?.candidate;
}

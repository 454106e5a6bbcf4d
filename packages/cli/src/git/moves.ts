import { splitLines } from '../files/source.js';

/** Of the deleted files' texts, the one that a new file mostly repeats. Git sees a move only once it is staged. */
export function likeliestOrigin(text: string, deleted: string[]): string | undefined {
  const linesOf = (each: string): Set<string> => new Set(splitLines(each).filter((line) => /\w/.test(line)));
  const lines = linesOf(text);
  const likeness = (candidate: string): number => {
    const others = linesOf(candidate);
    return [...others].filter((line) => lines.has(line)).length / Math.max(lines.size, others.size);
  };
  return deleted
    .map((candidate) => ({ candidate, score: likeness(candidate) }))
    .filter(({ score }) => score >= 0.5)
    .sort((a, b) => b.score - a.score)[0]?.candidate;
}

/** A line up to the name of the module that it imports, and that name. */
const IMPORT = /^(.{0,500}?\b(?:from|require\(|import\()\s*)(['"][^'"\n]+['"])/gm;

/**
 * The earlier text, importing from where its modules are now. Imports resolve in the working tree, so after a move the
 * earlier text would lose its clients, and every old finding would look new.
 */
export function withCurrentImports(before: string, after: string): string {
  const importsOf = (text: string): RegExpExecArray[] => [...text.matchAll(IMPORT)];
  const [olds, news] = [importsOf(before), importsOf(after)];
  const fileName = (specifier = ''): string => specifier.slice(1, -1).replace(/^.*\//, '');
  const arrived = news.filter((each) => !olds.some((old) => old[2] === each[2]));
  return before.replace(IMPORT, (whole, clause: string, specifier: string) => {
    if (news.some((each) => each[2] === specifier)) return whole;
    const successor =
      arrived.find((each) => fileName(each[2]) === fileName(specifier)) ?? arrived.find((each) => each[1] === clause);
    return clause + (successor?.[2] ?? specifier);
  });
}

import { ancestors, hostOf, isLoop, type Node, treeOf } from '@redislint/analysis';

const ON_PURPOSE =
  /\b(on purpose|by design|intentional(ly)?|deliberate(ly)?|acceptable|is fine|harmless|good enough)\b/i;
const ONE_AT_A_TIME = /\b(sequential(ly)?|serial(ly)?|in series|one (at a time|by one))\b/i;
const UNFINISHED = /\b(todo|fixme|bug|hack|not acceptable)\b/i;

/** The comments on some lines above a node, on its first line and, unless it is a loop, on its last. */
export function commentsNear(node: Node, above: number): string {
  const tree = treeOf(node);
  const [first, last] = [tree.lines.at(node.range[0]).line, tree.lines.at(node.range[1]).line];
  const within = (from: number, to: number): string[] =>
    tree
      .commentsBetween(tree.lines.startOf(Math.max(from, 1)), tree.lines.startOf(to + 1))
      .map(({ value }) => value.slice(0, 1000));
  return [...within(first - above, first), ...(isLoop(node) ? [] : within(last, last))].join('\n');
}

/** Whether a comment at some code, or with `isAboutLoop` at its loop, says that it is meant to be as it is. */
export function isOnPurpose(node: Node, isAboutLoop: boolean): boolean {
  const around = ancestors(node, hostOf(node));
  const statement = isAboutLoop ? around.find(isLoop) : around.find(({ type }) => /Statement$|Declaration$/.test(type));
  const text = statement ? commentsNear(statement, isLoop(statement) ? 3 : 2) : '';
  return (ON_PURPOSE.test(text) || (isAboutLoop && ONE_AT_A_TIME.test(text))) && !UNFINISHED.test(text);
}

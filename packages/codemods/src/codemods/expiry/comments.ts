import {
  commentsAbove,
  extentWithComments,
  insertAt,
  isDirective,
  type Node,
  type Range,
  replace,
  startsLine,
  type TextEdit,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';

/** Puts the comments that some edits would drop beside the write, where what they explain now happens. */
export function moveComments({ tree, style }: Context, edits: TextEdit[], to: Node): TextEdit[] {
  const textOf = ({ range }: { range: Range }): string => tree.text.slice(...range);
  const above = commentsAbove(tree, to);
  const lost = edits
    .flatMap(({ range }) => tree.commentsBetween(...range))
    .filter((comment) => !edits.some(({ text }) => text.includes(textOf(comment))))
    .sort((a, b) => a.range[0] - b.range[0]);
  // What the write's own comments say is not said twice. Writing them again shows that it is kept.
  const twins = above.filter((own) => lost.some(({ value }) => value === own.value));
  const dropped = lost.filter(({ value }) => !twins.some((twin) => twin.value === value));
  if ([...above, ...dropped].some(({ value }) => /@ts-(ignore|expect-error)/.test(value))) {
    decline('a @ts-ignore or @ts-expect-error comment is tied to its line');
  }
  const last = dropped.at(-1);
  const endsLine =
    extentWithComments(tree, to)[1] === to.range[1] &&
    /^[ \t]*\r?\n/.test(tree.text.slice(to.range[1], to.range[1] + 200));
  const isWhole = edits.every(({ range }) => range[0] >= to.range[1] || range[1] <= to.range[1]);
  const trails = last && !startsLine(tree, last.range[0]) && endsLine && isWhole && to.type !== 'IfStatement';
  const lines = (trails ? dropped.slice(0, -1) : dropped).map(
    (each) => textOf(each) + style.eol + style.indentAt(to.range[0]),
  );
  // A directive stays on the line above its statement.
  const directive = above.findLast(isDirective);
  return [
    ...twins.map((twin) => replace(twin, textOf(twin))),
    ...(lines.length > 0 ? [insertAt((directive ?? to).range[0], lines.join(''))] : []),
    ...(trails ? [insertAt(to.range[1], ` ${textOf(last)}`)] : []),
  ];
}

import { type Command, type Node, type Range, type TextEdit, type Tree, type TSESTree } from '@redislint/eslint-plugin';
import { decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { editedSlice, insertAt, replace } from '../../engine/edits.js';
import { type Guard, statementOf, statementsIn } from './route.js';

const lineOf = ({ lines }: Tree, offset: number): number => lines.at(offset).line;
const startsLine = (tree: Tree, offset: number): boolean =>
  !tree.text.slice(tree.lines.startOf(lineOf(tree, offset)), offset).trim();

/** Where the comments on the lines just above a statement start, or else the statement. */
export function startWithComments(tree: Tree, statement: Node): number {
  let [start] = statement.range;
  for (const { range } of tree.commentsBetween(statement.parent?.range[0] ?? 0, start).toReversed()) {
    if (tree.text.slice(range[1], start).trim() || !startsLine(tree, range[0])) break;
    [start] = range;
  }
  return start;
}

/** A statement without a semicolon that stands on the next line, where it protects that line's opening bracket. */
export function ownRange({ text }: Tree, { range: [start, end] }: Node): Range {
  return [start, end - (/\s*(\/\/.*\s*)*\n\s*;$/.exec(text.slice(start, end))?.[0].length ?? 0)];
}

/** Where the comment at the end of a statement's last line ends, or else the statement. */
function endWithComment(tree: Tree, statement: Node): number {
  const [, end] = ownRange(tree, statement);
  return end + (/^[ \t]*(\/\/.*|\/\*.*?\*\/(?=[ \t]*\r?\n))/.exec(tree.text.slice(end, end + 1000))?.[0].length ?? 0);
}

/** Takes out neighbouring statements, with their comments and the line or blank line that they would leave. */
function removeRun(tree: Tree, first: Node, last: Node): TextEdit {
  const { text } = tree;
  const [start, end] = [startWithComments(tree, first), endWithComment(tree, last)];
  const before = text.slice(text.slice(0, start).trimEnd().length, start);
  const after = /^\s*/.exec(text.slice(end, end + 1000))?.[0] ?? '';
  const breaks = (gap: string): number => gap.split('\n').length - 1;
  const siblings = statementsIn(first.parent);
  const keepsGapBefore = siblings.at(-1) !== last && (siblings[0] === first || breaks(before) > breaks(after));
  return replace({ range: keepsGapBefore ? [start, end + after.length] : [start - before.length, end] }, '');
}

export function removeStatements(tree: Tree, statements: Node[]): TextEdit[] {
  const isGoing = (node: Node, step: number): boolean => {
    const siblings = statementsIn(node.parent);
    return statements.includes(siblings[siblings.indexOf(node) + step] as Node);
  };
  const sorted = statements.toSorted((a, b) => a.range[0] - b.range[0]);
  const lasts = sorted.filter((each) => !isGoing(each, 1));
  return sorted
    .filter((each) => !isGoing(each, -1))
    .map((first, index) => removeRun(tree, first, lasts[index] ?? first));
}

export function negated(tree: Tree, test: Node): string {
  if (test.type === 'UnaryExpression' && test.operator === '!') return tree.textOf(test.argument);
  const text = tree.textOf(test);
  if (test.type !== 'BinaryExpression' || !/^[=!]==?$/.test(test.operator)) {
    return /Identifier|MemberExpression|CallExpression/.test(test.type) ? `!${text}` : `!(${text})`;
  }
  const at = tree.text.indexOf(test.operator, test.left.range[1]) - test.range[0];
  return text.slice(0, at) + (test.operator.startsWith('!') ? '=' : '!') + text.slice(at + 1);
}

/** What goes with the EXPIRE: its own statement, or the `if` or branch that is there for nothing else. */
export function statementToRemove(expire: Command, guard: Guard | undefined, hoisted: Node[]): Node {
  const statement = statementOf(expire.call);
  const siblings = statementsIn(statement.parent).filter((each) => !hoisted.includes(each));
  const branch = siblings.length === 1 && statement.parent ? statement.parent : statement;
  if (guard?.node.type !== 'IfStatement' || branch.parent !== guard.node) return statement;
  return guard.node.alternate ? branch : guard.node;
}

/** The text of an `if` without one of its two branches. `edits` are to what stays. */
export function withoutBranch(tree: Tree, node: TSESTree.IfStatement, branch: Node, edits: TextEdit[]): string {
  const { test, consequent, alternate } = node;
  if (!alternate || branch === alternate) return editedSlice(tree.text, [node.range[0], consequent.range[1]], edits);
  const edited = (part: Node): string =>
    editedSlice(
      tree.text,
      part.range,
      edits.filter(({ range }) => part.range[0] <= range[0] && range[1] <= part.range[1]),
    );
  const condition = edited(test) === tree.textOf(test) ? negated(tree, test) : `!(${edited(test)})`;
  const isFlat = alternate.type === 'IfStatement' && !alternate.alternate;
  const isTight = (each: Node): boolean => !/^(Logical|Conditional|Assignment|Sequence)/.test(each.type);
  return isFlat && isTight(alternate.test) && test.type === 'BinaryExpression'
    ? `if (${condition} && ${edited(alternate.test)}) ${edited(alternate.consequent)}`
    : `if (${condition}) ${edited(alternate)}`;
}

/** Puts the comments that some edits would drop beside the write, where what they explain now happens. */
export function moveComments({ tree, style }: Context, edits: TextEdit[], to: Node): TextEdit[] {
  const textOf = ({ range }: { range: Range }): string => tree.text.slice(...range);
  const dropped = edits
    .flatMap(({ range }) => tree.commentsBetween(...range))
    .filter((comment) => !edits.some(({ text }) => text.includes(textOf(comment))))
    .sort((a, b) => a.range[0] - b.range[0]);
  const above = tree.commentsBetween(startWithComments(tree, to), to.range[0]);
  if ([...above, ...dropped].some(({ value }) => /@ts-(ignore|expect-error)/.test(value))) {
    decline('a @ts-ignore or @ts-expect-error comment is tied to its line');
  }
  const last = dropped.at(-1);
  const endsLine =
    endWithComment(tree, to) === to.range[1] && /^[ \t]*\r?\n/.test(tree.text.slice(to.range[1], to.range[1] + 200));
  const isWhole = edits.every(({ range }) => range[0] >= to.range[1] || range[1] <= to.range[1]);
  const trails = last && !startsLine(tree, last.range[0]) && endsLine && isWhole && to.type !== 'IfStatement';
  const lines = (trails ? dropped.slice(0, -1) : dropped).map(
    (each) => textOf(each) + style.eol + style.indentAt(to.range[0]),
  );
  // A directive stays on the line above its statement.
  const directive = above.findLast(({ value }) => /-(disable-next-line|ignore)\b/.test(value));
  return [
    ...(lines.length > 0 ? [insertAt((directive ?? to).range[0], lines.join(''))] : []),
    ...(trails ? [insertAt(to.range[1], ` ${textOf(last)}`)] : []),
  ];
}

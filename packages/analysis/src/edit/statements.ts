import { ancestors, type Node } from '../syntax/ast.js';
import type { Range, TextEdit } from '../syntax/places.js';
import type { Comment, Tree } from '../syntax/tree.js';
import { editedSlice, insertAt } from './edits.js';
import { styleOf } from './style.js';

/** The list that a statement stands in. Undefined for the body of an `if` or a loop that has no braces. */
export function siblingsOf({ parent }: Node): Node[] | undefined {
  if (parent?.type === 'SwitchCase') return parent.consequent;
  return parent?.type === 'BlockStatement' || parent?.type === 'Program' ? parent.body : undefined;
}

/** The statements of a branch or a loop's body, with braces or without. */
export function statementsIn(body: Node): Node[] {
  return body.type === 'BlockStatement' ? body.body : [body];
}

/** The innermost statement around a node that stands in a list. */
export function statementOf(node: Node): Node {
  return [node, ...ancestors(node)].find(siblingsOf) ?? node;
}

/** A statement without a semicolon that stands on the next line, where it protects that line's opening bracket. */
export function extentOf({ text }: Tree, { range: [start, end] }: Node): Range {
  const isDetached = text[end - 1] === ';' && /\s/.test(text.charAt(end - 2));
  return [start, end - ((isDetached && /\s*(\/\/.*\s*)*\n\s*;$/.exec(text.slice(start, end))?.[0].length) || 0)];
}

/** Whether tools read a comment as being about one line, so that it must stay with that line. */
export function isDirective({ value }: Comment): boolean {
  return /-(disable(-next)?-line|ignore)\b|@ts-expect-error/.test(value);
}

export function startsLine({ text, lines }: Tree, offset: number): boolean {
  return !text.slice(lines.startOf(lines.at(offset).line), offset).trim();
}

/** The comments on the lines just above a statement. */
export function commentsAbove(tree: Tree, statement: Node): Comment[] {
  const found: Comment[] = [];
  for (let [start] = statement.range; ;) {
    const end = tree.text.slice(0, start).trimEnd().length;
    const [comment] = tree.commentsBetween(end - 1, end);
    if (!comment || !startsLine(tree, comment.range[0])) return found;
    found.unshift(comment);
    [start] = comment.range;
  }
}

/** A statement with the comments just above it, and the one at the end of its last line. */
export function extentWithComments(tree: Tree, statement: Node): Range {
  const [, end] = extentOf(tree, statement);
  const trailing = /^[ \t]*(\/\/.*|\/\*.*?\*\/(?=[ \t]*\r?\n))/.exec(tree.text.slice(end))?.[0] ?? '';
  return [(commentsAbove(tree, statement)[0] ?? statement).range[0], end + trailing.length];
}

/** Code as it must be written to start on a line with another indentation. The text in strings stays as it is. */
export function reindented(tree: Tree, range: Range, indentation: string, edits: TextEdit[] = []): string {
  const old = styleOf(tree).indentAt(range[0]);
  const fixed = [...tree.between('TemplateElement', ...range), ...tree.between('Literal', ...range), ...edits];
  const shifts = [...tree.text.slice(...range).matchAll(/\n(?![ \t]*\r?\n)/g)].flatMap(({ index }): TextEdit[] => {
    const start = range[0] + index + 1;
    const isFixed = fixed.some((each) => each.range[0] < start && start <= each.range[1]);
    return !isFixed && tree.text.startsWith(old, start)
      ? [{ range: [start, start + old.length], text: indentation }]
      : [];
  });
  return editedSlice(tree.text, range, [...shifts, ...edits]);
}

/** Puts code on its own lines before a statement, and above the directives that are about that statement. */
export function insertBefore(tree: Tree, statement: Node, code: string): TextEdit {
  const comments = commentsAbove(tree, statement);
  const [start] = (comments[comments.findLastIndex((each) => !isDirective(each)) + 1] ?? statement).range;
  return insertAt(start, code + styleOf(tree).eol + styleOf(tree).indentAt(start));
}

/**
 * Takes statements out of their lists, with their lines and any blank line that would be left over. Their comments stay
 * unless `extent` is `extentWithComments`.
 */
export function removeStatements(tree: Tree, statements: Node[], extent = extentOf): TextEdit[] {
  const { text } = tree;
  const runs: [number, number][] = [];
  for (const statement of statements.toSorted((a, b) => a.range[0] - b.range[0])) {
    const [start, end] = extent(tree, statement);
    const last = runs.at(-1);
    if (last && !text.slice(last[1], start).trim()) last[1] = end;
    else runs.push([start, end]);
  }
  const lineCount = (from: number, to: number): number => text.slice(from, to).split('\n').length;
  return runs.map(([start, end]) => {
    const [previous, next] = [text.slice(0, start).trimEnd().length, text.length - text.slice(end).trimStart().length];
    const [before, after] = [lineCount(previous, start), lineCount(end, next)];
    const [isFirst, isLast] = [/^[{:]?$/.test(text.charAt(previous - 1)), /^\}?$/.test(text.charAt(next))];
    // Of the two gaps around the statements the wider stays, or else the one that borders on the block's edge.
    const keepsGapAfter = after > 1 && (isLast || (!isFirst && after >= before));
    return { range: keepsGapAfter ? [previous, end] : [start, next], text: '' };
  });
}

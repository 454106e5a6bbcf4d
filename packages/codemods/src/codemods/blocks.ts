import { ancestors, type Node, type Range, type TextEdit, type Tree } from '@redislint/analysis';
import type { Context } from '../engine/context.js';
import { editedSlice } from '../engine/edits.js';

/** A comment that tools read as being about the next line. */
const DIRECTIVE = /^\s*(eslint-disable-next-line|redislint-ignore|@ts-|prettier-ignore|biome-ignore)/;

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

/** A statement's range, without a semicolon that stands at the start of the next one's line. */
export function extentOf(tree: Tree, statement: Node): Range {
  return [statement.range[0], statement.range[1] - (/\s*\n\s*;$/.exec(tree.textOf(statement))?.[0].length ?? 0)];
}

/** Code as it must be written to start on a line with another indentation. The text in templates stays as it is. */
export function moved({ tree, style }: Context, range: Range, indentation: string, edits: TextEdit[] = []): string {
  const old = style.indentAt(range[0]);
  const fixed = [...tree.all('TemplateElement'), ...tree.all('Literal'), ...edits].filter(
    (each) => each.range[0] < range[1] && each.range[1] > range[0],
  );
  const shifts = [...tree.text.slice(...range).matchAll(/\n(?![\r\n])/g)].flatMap(({ index }): TextEdit[] => {
    const start = range[0] + index + 1;
    const isFixed = fixed.some((each) => each.range[0] < start && start <= each.range[1]);
    return !isFixed && tree.text.startsWith(old, start)
      ? [{ range: [start, start + old.length], text: indentation }]
      : [];
  });
  return editedSlice(tree.text, range, [...shifts, ...edits]);
}

/** Puts code on its own lines before a statement. */
export function insertBefore({ tree, style }: Context, statement: Node, code: string): TextEdit {
  let [start] = statement.range;
  for (const { value, range } of tree.commentsBetween(statement.parent?.range[0] ?? 0, start).toReversed()) {
    if (!DIRECTIVE.test(value) || tree.text.slice(range[1], start).trim()) break;
    [start] = range;
  }
  return { range: [start, start], text: code + style.eol + style.indentAt(start) };
}

/** Takes statements out with their lines, and with a blank line that would be left over. Comments beside them stay. */
export function removals({ tree }: Context, statements: Node[]): TextEdit[] {
  const { text } = tree;
  const ranges: [number, number][] = [];
  for (const statement of statements.toSorted((a, b) => a.range[0] - b.range[0])) {
    const [start, end] = extentOf(tree, statement);
    const last = ranges.at(-1);
    if (last && !text.slice(last[1], start).trim()) last[1] = end;
    else ranges.push([start, end]);
  }
  return ranges.map(([start, end]) => {
    const before = text.slice(text.slice(0, start).trimEnd().length, start);
    const after = /^\s*/.exec(text.slice(end))?.[0] ?? '';
    const [breaksBefore, breaksAfter] = [before, after].map((space) => space.split('\n').length) as [number, number];
    const [isFirst, isLast] = [text[start - before.length - 1] === '{', text[end + after.length] === '}'];
    const dropsBefore = breaksAfter > 1 && (isLast || (!isFirst && breaksAfter >= breaksBefore));
    return { range: dropsBefore ? [start - before.length, end] : [start, end + after.length], text: '' };
  });
}

export function fits({ style }: Context, line: string): boolean {
  return !line.includes('\n') && line.length <= style.width;
}

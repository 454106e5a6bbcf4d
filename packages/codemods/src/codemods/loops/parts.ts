import { extentOf, type Node, type Range, siblingsOf, statementsIn, type Tree } from '@redislint/analysis';
import type { Context } from '../../engine/context.js';
import type { Send, Shape } from './shape.js';
import { losesNarrowing } from './typing.js';

/** The statements of the head, where the loop can be a `map` with those in its callback. */
export function callbackBodyOf(context: Context, shape: Shape): Node[] | undefined {
  const { loop, tail, sends } = shape;
  if (loop.type !== 'ForOfStatement' || loop.left.type !== 'VariableDeclaration' || loop.left.kind === 'var')
    return undefined;
  const statements = statementsIn(loop.body);
  const isHead = (statement: Node): boolean =>
    !tail.includes(statement) && !sends.some(({ wait }) => wait.parent === statement);
  const head = statements.filter(isHead);
  const isPlain = head.every(({ type }, index) => type === 'VariableDeclaration' && statements[index] === head[index]);
  const hasComments = context.tree.commentsBetween(loop.range[0], loop.body.range[0]).length > 0;
  return isPlain && !hasComments && !losesNarrowing(context, shape, [...head, ...sends.map(({ wait }) => wait)])
    ? head
    : undefined;
}

/** The statements before the first send, with the comments around them. */
export function headRange({ text }: Tree, { loop, tail, sends }: Shape): Range {
  const [start, end] = [loop.body.range[0] + 1, (tail[0] ?? sends[0]?.wait ?? loop).range[0]];
  const head = text.slice(start, end);
  return [end - head.trimStart().length, start + head.trimEnd().length];
}

/** Where the tail ends, with the comments that close its block. */
export function tailEnd(tree: Tree, { tail }: Shape): number {
  const last = tail.at(-1) as Node;
  const comment = siblingsOf(last) && tree.commentsBetween(last.range[1], last.parent?.range[1] ?? 0).at(-1);
  return comment ? comment.range[1] : extentOf(tree, last)[1];
}

/** The name of the variable that takes a send's reply, if one does. */
export function declaredName({ wait: { parent } }: Send): string | undefined {
  return parent.type === 'VariableDeclarator' && parent.id.type === 'Identifier' ? parent.id.name : undefined;
}

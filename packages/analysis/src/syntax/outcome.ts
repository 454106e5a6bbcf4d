import { type Node, unwrap } from './ast.js';

/** What a condition gives, through `!`, `&&` and `||`, where `known` tells what some of its parts give. */
export function outcomeOf(node: Node, known: (part: Node) => boolean | undefined): boolean | undefined {
  const test = unwrap(node);
  if (test.type === 'UnaryExpression' && test.operator === '!') {
    const inner = outcomeOf(test.argument, known);
    return inner === undefined ? undefined : !inner;
  }
  if (test.type !== 'LogicalExpression') return known(test);
  const sides = [test.left, test.right].map((side) => outcomeOf(side, known));
  const decisive = test.operator !== '&&';
  if (sides.includes(decisive)) return decisive;
  return sides.includes(undefined) ? undefined : !decisive;
}

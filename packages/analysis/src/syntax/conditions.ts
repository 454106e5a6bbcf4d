import { callTaking, contains, lastName, type Node, type TSESTree, wrapped } from './ast.js';
import { alwaysExits, guardsOf } from './flow.js';

export interface Condition {
  test: Node;
  /** What the test gave, where the node runs. */
  holds: boolean;
}

/** Whether a test must be true for a node that it guards to run. */
export function mustHold(test: Node, guarded: Node): boolean {
  const { parent } = test;
  if (parent?.type === 'LogicalExpression') return parent.operator === '&&';
  if (parent?.type !== 'IfStatement' && parent?.type !== 'ConditionalExpression') return true;
  return contains(parent, guarded) ? contains(parent.consequent, guarded) : !alwaysExits(parent.consequent);
}

/** The guards of a node, each with its outcome. */
export function conditionsOf(node: Node, limit?: Node): Condition[] {
  return guardsOf(node, limit).map((test) => ({ test, holds: mustHold(test, node) }));
}

/** Whether all that is taken from an expression is its truth. */
export function isTested(node: Node): boolean {
  const value = wrapped(node);
  const { parent } = value;
  switch (parent?.type) {
    case 'UnaryExpression':
      return parent.operator === '!';
    case 'LogicalExpression':
      return (parent.operator === '&&' && parent.left === value) || (parent.operator !== '??' && isTested(parent));
    case 'CallExpression':
      return !!callTaking(value) && lastName(parent) === 'Boolean';
    default:
      return !!parent && 'test' in parent && parent.type !== 'SwitchCase' && parent.test === value;
  }
}

export interface Equality {
  node: TSESTree.BinaryExpression;
  other: Node;
  isStrict: boolean;
  isNegated: boolean;
}

/** The `==`, `===`, `!=` or `!==` that has an expression on one side. */
export function equalityOn(node: Node): Equality | undefined {
  const value = wrapped(node);
  const { parent } = value;
  if (parent?.type !== 'BinaryExpression' || !/^[!=]=/.test(parent.operator)) return undefined;
  const other = parent.left === value ? parent.right : parent.left;
  return { node: parent, other, isStrict: parent.operator.length === 3, isNegated: parent.operator.startsWith('!') };
}

/** Text for an expression's place, in parentheses where the code around it needs them. `isLoose` is for `?:` and `??`. */
export function fitted(node: Node, text: string, isLoose = false): string {
  const { parent } = node;
  const isOperand = /^(Unary|Binary|TSAs|TSSatisfies|Await)Expression$/.test(parent?.type ?? '');
  const isChained =
    parent?.type === 'TSNonNullExpression' || (parent?.type === 'MemberExpression' && parent.object === node);
  const isCondition = parent?.type === 'LogicalExpression' || parent?.type === 'ConditionalExpression';
  const needsParentheses = isChained || isOperand || (isLoose && isCondition);
  return needsParentheses ? `(${text})` : text;
}

import { callTaking, lastName, type Node, type TSESTree, wrapped } from './ast.js';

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

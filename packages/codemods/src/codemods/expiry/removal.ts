import {
  contains,
  editedSlice,
  extentOf,
  extentWithComments,
  type Node,
  type Operation,
  removeStatements,
  replace,
  type TextEdit,
  Tree,
  type TSESTree,
  wrapped,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { type Guard, type Route, statementOf, statementsIn } from './route.js';

const isInside = (node: Node, { range }: TextEdit): boolean => node.range[0] <= range[0] && range[1] <= node.range[1];

/** A node's text with those of the edits that lie inside it. */
function edited(tree: Tree, node: Node, edits: TextEdit[]): string {
  return editedSlice(
    tree.text,
    node.range,
    edits.filter((edit) => isInside(node, edit)),
  );
}

/** The opposite of a test, with the edits that lie inside it. */
export function negated(tree: Tree, test: Node, edits: TextEdit[] = []): string {
  if (test.type === 'UnaryExpression' && test.operator === '!') return edited(tree, test.argument, edits);
  if (test.type === 'BinaryExpression' && /^[=!]==?$/.test(test.operator)) {
    const at = tree.text.indexOf(test.operator, test.left.range[1]);
    return edited(tree, test, [...edits, { range: [at, at + 1], text: test.operator.startsWith('!') ? '=' : '!' }]);
  }
  const text = edited(tree, test, edits);
  return /Identifier|MemberExpression|CallExpression/.test(test.type) ? `!${text}` : `!(${text})`;
}

/** What goes with the EXPIRE: its own statement, or the `if` or branch that is there for nothing else. */
export function statementToRemove(expire: Operation, guard: Guard | undefined): Node {
  const statement = statementOf(expire.call);
  const siblings = statementsIn(statement.parent);
  const branch = siblings.length === 1 && statement.parent ? statement.parent : statement;
  if (guard?.node.type !== 'IfStatement' || branch.parent !== guard.node) return statement;
  return guard.node.alternate ? branch : guard.node;
}

/** The text of an `if` without one of its two branches. `edits` are to what stays. */
function withoutBranch(tree: Tree, node: TSESTree.IfStatement, branch: Node, edits: TextEdit[]): string {
  const { test, consequent, alternate } = node;
  if (!alternate || branch === alternate) return editedSlice(tree.text, [node.range[0], consequent.range[1]], edits);
  const condition = negated(tree, test, edits);
  const isFlat = alternate.type === 'IfStatement' && !alternate.alternate;
  const isTight = (each: Node): boolean => !/^(Logical|Conditional|Assignment|Sequence)/.test(each.type);
  return isFlat && isTight(alternate.test) && test.type === 'BinaryExpression'
    ? `if (${condition} && ${edited(tree, alternate.test, edits)}) ${edited(tree, alternate.consequent, edits)}`
    : `if (${condition}) ${edited(tree, alternate, edits)}`;
}

/** Adds to the writes' edits, some of which may lie inside the EXPIRE's `if`, the removal of the EXPIRE. */
export function withRemoval(
  { tree, style }: Context,
  { guard, write }: Route,
  removed: Node,
  edits: TextEdit[],
): TextEdit[] {
  const isStatement = statementsIn(removed.parent).length > 0 && !contains(removed, write.call);
  const all = [...edits, ...removeStatements(tree, isStatement ? [removed] : [], extentWithComments)];
  const node = guard?.node;
  if (node?.type !== 'IfStatement' || !contains(node, removed) || (node === removed && isStatement)) {
    return isStatement ? all : decline('EXPIRE is the only statement of its branch');
  }
  const inner = all.filter((edit) => isInside(node, edit));
  const wait = wrapped(write.call).parent as Node;
  let text: string;
  if (node === removed) text = editedSlice(tree.text, wait.range, inner) + style.semicolon;
  else if (isStatement) text = editedSlice(tree.text, extentOf(tree, node), inner);
  else
    text = withoutBranch(
      tree,
      node,
      removed,
      inner.filter(({ range }) => range[1] <= removed.range[0] || range[0] >= removed.range[1]),
    );
  // The whole `if` is replaced, so that two EXPIREs in it are not both taken out in one round.
  return [...all.filter((edit) => !inner.includes(edit)), replace({ range: extentOf(tree, node) }, text)];
}

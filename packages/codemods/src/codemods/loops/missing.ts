import { enclosingFunction, guardsOf, lastName, type TSESTree, unwrap } from '@redislint/analysis';
import { type Model } from '@redislint/eslint-plugin/internal';

const NULLABLE_REPLY = /^(get(del|ex|set)?|hget|lindex|[lrs]pop|srandmember|zscore|z(rev)?rank|set)$/;

/** Whether a property is taken of a reply or a looked-up value that nothing has shown to be there. */
export function mayReachIntoNothing(model: Model, member: TSESTree.MemberExpression): boolean {
  const { tree } = model;
  if (member.optional) return false;
  const source = tree.definitionOf(member.object);
  const command = source.type === 'AwaitExpression' ? model.commandAt(source.argument) : undefined;
  const isByCounter =
    source.type === 'MemberExpression' && tree.scopes.bindingOf(source.property)?.scope.type === 'ForStatement';
  const isLookup =
    source.type === 'MemberExpression'
      ? source.computed && !isByCounter
      : source.type === 'CallExpression' && /^(get|find|at|match)$/.test(lastName(source) ?? '');
  if (!isLookup && !NULLABLE_REPLY.test(command?.name ?? '')) return false;

  const text = tree.textOf(unwrap(member.object));
  const isMade = tree
    .all('AssignmentExpression', enclosingFunction(member))
    .some(({ left, range }) => range[0] < member.range[0] && tree.textOf(left) === text);
  return !isMade && !guardsOf(member).some((guard) => tree.textOf(guard).includes(text));
}

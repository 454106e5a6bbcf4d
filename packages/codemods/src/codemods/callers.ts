import { callsOf, type FunctionNode, type Tree, type TSESTree, wrapped } from '@redislint/analysis';

/** All the calls of a function. Undefined when it is exported, public or passed around, so that there may be others. */
export function privateCallsOf(tree: Tree, fn: FunctionNode): TSESTree.CallExpression[] | undefined {
  const holder = fn.type === 'FunctionDeclaration' ? fn : wrapped(fn).parent;
  const calls = callsOf(tree, fn);
  if (holder?.type === 'MethodDefinition' || holder?.type === 'PropertyDefinition') {
    const name = tree.textOf(holder.key);
    const uses = tree.all('MemberExpression', holder.parent).filter(({ property }) => tree.textOf(property) === name);
    return (holder.accessibility === 'private' || name.startsWith('#')) && uses.length === calls.length
      ? calls
      : undefined;
  }
  if (holder?.type !== 'FunctionDeclaration' && holder?.type !== 'VariableDeclarator') return undefined;
  const binding = holder.id && tree.scopes.bindingOf(holder.id);
  const statement = holder.type === 'VariableDeclarator' ? holder.parent : holder;
  const isExported = statement.parent.type.startsWith('Export');
  return binding && !isExported && tree.scopes.referencesTo(binding).length === calls.length ? calls : undefined;
}

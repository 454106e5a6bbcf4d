import { memoize } from '../collections.js';
import type { FunctionNode } from './ast.js';
import type { Binding } from './scopes.js';
import type { Tree } from './tree.js';

const isExported = memoize((tree: Tree) =>
  memoize((binding: Binding): boolean => {
    const { parent } = binding.declaration;
    const holder = parent?.type === 'VariableDeclaration' ? parent.parent : parent;
    return (
      !!holder?.type.startsWith('Export') ||
      tree.scopes.referencesTo(binding).some((reference) => {
        const use = reference.parent.type === 'Property' ? reference.parent.parent.parent : reference.parent;
        const target = use.type === 'AssignmentExpression' ? tree.textOf(use.left) : '';
        return use.type.startsWith('Export') || /^(module\.)?exports\b/.test(target);
      })
    );
  }),
);

/** Whether other files have a variable or function too, because it is imported or exported. */
export function isSharedWithOtherFiles(tree: Tree, binding: Binding): boolean {
  const { declaration, kind } = binding;
  if (kind === 'parameter') return false;
  const init = declaration.type === 'VariableDeclarator' ? declaration.init : undefined;
  const isRequired = init?.type === 'CallExpression' && tree.textOf(init.callee) === 'require';
  return kind === 'import' || isRequired || isExported(tree)(binding);
}

/** The name that a function is declared under, or the variable that holds it. */
export function bindingOfFunction(tree: Tree, fn: FunctionNode): Binding | undefined {
  const holder = fn.type === 'FunctionDeclaration' ? fn : fn.parent;
  return 'id' in holder && holder.id ? tree.scopes.bindingOf(holder.id) : undefined;
}

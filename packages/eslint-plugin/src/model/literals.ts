import { isWrite, methodCallOn, type Node, propertyName, type Tree, unwrap, wrapped } from '@redislint/analysis';

/** Whether the object or array in a variable is changed after it is made. */
function isMutated(tree: Tree, node: Node): boolean {
  const binding = tree.scopes.bindingOf(unwrap(node));
  return (binding ? tree.scopes.referencesTo(binding) : []).some((reference) => {
    const { parent } = wrapped(reference);
    if (parent?.type === 'CallExpression') return tree.textOf(parent.callee) === 'Object.assign';
    const isChanged = /^(push|unshift|pop|shift|splice)$/.test(methodCallOn(reference)?.name ?? '');
    return isChanged || (parent?.type === 'MemberExpression' && isWrite(parent));
  });
}

export interface ObjectLiteral {
  properties: Map<string, Node>;
  /** It may have other properties: it has a spread or a computed key, or it is changed later. */
  isOpen: boolean;
}

/** The object literal that an argument is, or that its variable holds. */
export function objectLiteral(tree: Tree, node: Node | undefined): ObjectLiteral | undefined {
  const definition = node && tree.definitionOf(node);
  if (!node || definition?.type !== 'ObjectExpression') return undefined;
  const literal: ObjectLiteral = { properties: new Map(), isOpen: isMutated(tree, node) };
  for (const property of definition.properties) {
    const name = propertyName(property);
    if (property.type === 'Property' && name !== undefined) literal.properties.set(name, property.value);
    else literal.isOpen = true;
  }
  return literal;
}

/** The elements of the array literal that an argument is, spreads, or holds in a variable that is never changed. */
export function arrayLiteral(tree: Tree, node: Node | undefined): Node[] | undefined {
  const list = node?.type === 'SpreadElement' ? node.argument : node;
  const definition = list && tree.definitionOf(list);
  if (!list || definition?.type !== 'ArrayExpression' || isMutated(tree, list)) return undefined;
  return definition.elements.filter((element) => !!element);
}

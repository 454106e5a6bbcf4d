import { appendTo, memoize } from '../collections.js';
import { type ClassNode, closest, isClass, lastName, type Node, propertyName } from './ast.js';
import type { Tree } from './tree.js';

const valuesByField = memoize((tree: Tree) =>
  memoize((owner: ClassNode) => {
    const fields = new Map<string | undefined, Node[]>();
    for (const member of owner.body.body) {
      if (member.type === 'PropertyDefinition' && member.value) appendTo(fields, propertyName(member), member.value);
    }
    for (const { parameter } of tree.all('TSParameterProperty', owner)) {
      if (parameter.type === 'AssignmentPattern') appendTo(fields, lastName(parameter.left), parameter.right);
    }
    for (const { left, right } of tree.all('AssignmentExpression', owner)) {
      if (left.type === 'MemberExpression' && left.object.type === 'ThisExpression')
        appendTo(fields, propertyName(left), right);
    }
    return fields;
  }),
);

/** What a class puts in the field that `this.name` reads. Empty for any other expression. */
export function fieldValues(tree: Tree, node: Node): Node[] {
  const owner = node.type === 'MemberExpression' && node.object.type === 'ThisExpression' && closest(node, isClass);
  return (owner && valuesByField(tree)(owner).get(propertyName(node))) || [];
}

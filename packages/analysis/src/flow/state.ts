import {
  callTaking,
  closest,
  enclosingFunction,
  isClass,
  isFunction,
  lastName,
  methodCallOn,
  nameOf,
  type Node,
  propertyName,
  rootOf,
  unwrap,
  wrapped,
} from '../syntax/ast.js';
import { isSharedWithOtherFiles } from '../syntax/exports.js';
import { type Binding, isWrite } from '../syntax/scopes.js';
import type { Tree } from '../syntax/tree.js';
import { builtinOf, type BuiltinSource, declarationOf } from './definitions.js';

/** The member of its own class that `this.name` is. */
export function classMemberOf(node: Node): Node | undefined {
  if (node.type !== 'MemberExpression' || node.object.type !== 'ThisExpression') return undefined;
  const members = (closest(node, isClass)?.body.body ?? []).flatMap((member): Node[] =>
    member.type === 'MethodDefinition' && member.kind === 'constructor' ? member.value.params : [member],
  );
  const nameOfMember = (member: Node): string | undefined => {
    if (member.type !== 'TSParameterProperty') return propertyName(member);
    return lastName(member.parameter.type === 'AssignmentPattern' ? member.parameter.left : member.parameter);
  };
  return members.find((member) => nameOfMember(member) === propertyName(node));
}

/** A field that only its constructor can set, and that is surely no object whose contents could change. */
function isFixedField(tree: Tree, node: Node, given?: BuiltinSource): boolean {
  const member = classMemberOf(node);
  if (member?.type !== 'PropertyDefinition' && member?.type !== 'TSParameterProperty') return false;
  const isClosed = member.readonly || member.accessibility === 'private' || !!propertyName(node)?.startsWith('#');
  const isAssigned = tree.all('MemberExpression', closest(node, isClass)).some((each) => {
    return (
      isWrite(each) && propertyName(each) === propertyName(node) && nameOf(enclosingFunction(each)) !== 'constructor'
    );
  });
  const isPatched = !member.readonly && /\bassign\(this\b|\bthis\[/.test(tree.textOf(closest(node, isClass) ?? node));
  return isClosed && !isAssigned && !isPatched && builtinOf(tree, node, given) === 'primitive';
}

/** An object literal of primitives and functions, at any depth. */
function isRecord(tree: Tree, node: Node, given?: BuiltinSource): boolean {
  const inner = unwrap(node);
  if (inner.type !== 'ObjectExpression') return isFunction(inner) || builtinOf(tree, inner, given) === 'primitive';
  return inner.properties.every(
    (each) => each.type === 'Property' && each.kind === 'init' && isRecord(tree, each.value, given),
  );
}

/** Whether all that is ever done with a record is to read from it. `reader` may be given the whole of it. */
function isOnlyRead(tree: Tree, binding: Binding, record: Node, reader: Node | undefined): boolean {
  const isRead = (use: Node, part: Node): boolean => {
    const { parent } = wrapped(use);
    const value = unwrap(part);
    if (isWrite(use) || (parent?.type === 'UnaryExpression' && parent.operator === 'delete')) return false;
    if (value.type !== 'ObjectExpression' || (!!reader && callTaking(use) === reader)) return true;
    if (parent?.type !== 'MemberExpression' || methodCallOn(use)) return parent?.type === 'TSTypeQuery';
    const property = value.properties.findLast((each) => propertyName(each) === propertyName(parent));
    return property?.type === 'Property' && isRead(parent, property.value);
  };
  return (
    !isSharedWithOtherFiles(tree, binding) && tree.scopes.referencesTo(binding).every((use) => isRead(use, record))
  );
}

/** Whether a variable, or a path of properties from one, has the same contents whenever it is read. */
export function isFixed(from: Tree, path: Node, given?: BuiltinSource): boolean {
  const root = rootOf(path);
  if (root.type === 'ThisExpression') return isFixedField(from, unwrap(path), given);
  const { tree, binding } = declarationOf(from, root);
  if (!binding) return /^(undefined|NaN|Infinity|Number|Math|String|Boolean)$/.test(from.textOf(root));
  if (binding.kind === 'enum') return true;
  if (binding.kind === 'function' || binding.kind === 'class') return root === unwrap(path);
  if (binding.kind === 'import' || tree.scopes.writesTo(binding).length > 0) return false;
  if (builtinOf(tree, binding.identifier, given) === 'primitive') return true;
  const { declaration, identifier } = binding;
  const init = declaration.type === 'VariableDeclarator' && declaration.init && unwrap(declaration.init);
  if (!init) return false;
  if (declaration.id !== identifier) return tree.textOf(init) === 'process.env';
  // Only an earlier constant is followed, so two that name each other end the search.
  if (init.type === 'Identifier' && init.range[0] > (tree.scopes.bindingOf(init)?.identifier.range[0] ?? 0)) {
    return init.name !== identifier.name && isFixed(tree, init, given);
  }
  const frozen = init.type === 'CallExpression' && tree.textOf(init.callee) === 'Object.freeze' && init.arguments[0];
  if (frozen) return isRecord(tree, frozen, given) && tree.all('ObjectExpression', frozen).length === 1;
  const reader = callTaking(path)?.type === 'NewExpression' ? callTaking(path) : undefined;
  return isFunction(init) || (isRecord(tree, init, given) && isOnlyRead(tree, binding, init, reader));
}

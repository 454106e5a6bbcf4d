import { type Node, propertyName, type TSESTree, unwrap } from '../syntax/ast.js';
import type { Tree } from '../syntax/tree.js';

const MAX_DEPTH = 5;

/** The declaration behind a type's name where this file has it, less `null` and wrappers such as `Partial`. */
function resolved(tree: Tree, type: Node | undefined, depth = 0): Node | undefined {
  if (depth > MAX_DEPTH) return undefined;
  const next = (inner: Node | undefined): Node | undefined => resolved(tree, inner, depth + 1);
  if (type?.type === 'TSTypeAliasDeclaration') return next(type.typeAnnotation);
  if (type?.type === 'TSUnionType') {
    const [only, ...others] = type.types.filter((each) => !/^TS(Null|Undefined)Keyword$/.test(each.type));
    return others.length === 0 ? next(only) : type;
  }
  if (type?.type !== 'TSTypeReference') return type;
  if (/^(Partial|Readonly|Required)$/.test(tree.textOf(type.typeName))) return next(type.typeArguments?.params[0]);
  const declared = tree.scopes.bindingOf(type.typeName, 'type');
  return declared ? next(declared.declaration) : type;
}

const membersOf = (type: Node | undefined): TSESTree.TypeElement[] =>
  type?.type === 'TSTypeLiteral' ? type.members : type?.type === 'TSInterfaceDeclaration' ? type.body.body : [];

export function fieldTypes(tree: Tree, type: Node | undefined): Map<string | undefined, Node | undefined> {
  return new Map(
    membersOf(type).map((each) => [
      propertyName(each),
      resolved(tree, 'typeAnnotation' in each ? each.typeAnnotation?.typeAnnotation : undefined),
    ]),
  );
}

/** Whether a value is a parameter, or a field of a variable's type, that is declared with `?`. */
export function isOptional(tree: Tree, value: Node): boolean {
  if (value.type !== 'MemberExpression') return !!tree.scopes.bindingOf(value)?.identifier.optional;
  // `resolved` looks through `Required`, which takes the `?` away.
  const type = tree.text.includes('Required<') ? undefined : declaredType(tree, value.object);
  return membersOf(type).some(
    (each) => 'optional' in each && each.optional && propertyName(each) === propertyName(value),
  );
}

export function elementType(tree: Tree, list: Node | undefined): Node | undefined {
  if (list?.type === 'TSArrayType') return resolved(tree, list.elementType);
  const isGeneric = list?.type === 'TSTypeReference' && /^(Readonly)?Array$/.test(tree.textOf(list.typeName));
  return isGeneric ? resolved(tree, list.typeArguments?.params[0]) : undefined;
}

/** The type that annotations give a variable, a field of one, or a loop's variable. */
export function declaredType(tree: Tree, node: Node): Node | undefined {
  const value = unwrap(node);
  if (value.type === 'MemberExpression') {
    return fieldTypes(tree, declaredType(tree, value.object)).get(propertyName(value) ?? '');
  }
  const { identifier, declaration } = tree.scopes.bindingOf(value) ?? {};
  const loop = identifier?.parent === declaration ? declaration?.parent?.parent : undefined;
  if (loop?.type === 'ForOfStatement' && loop.right.range[1] <= value.range[0]) {
    return elementType(tree, declaredType(tree, loop.right));
  }
  return resolved(tree, identifier?.typeAnnotation?.typeAnnotation);
}

import { type Call, isFunction, lastName, type Node, propertyName, receiverOf, unwrap } from '../../syntax/ast.js';
import type { Tree } from '../../syntax/tree.js';
import { functionCalled } from '../../syntax/variables.js';

/** `text` is an object that has been turned into `[object Object]` already. */
export type ValueKind = 'object' | 'array' | 'Map' | 'Set' | 'Date' | 'boolean' | 'text';

const GIVES_OBJECT = /^(findOne|findOneBy|findUnique|findFirst|findById|findByPk|toObject|lean|fromEntries|hgetall)$/i;
const REQUEST_PART = /^(req|request|ctx\.request)\.(query|params|headers|user|session)$|^req\.body$/;
const MAX_DEPTH = 5;
const GIVES_ARRAY = /^(findMany|findAll|toArray)$/;

const builtIn = (name: string): ValueKind | undefined =>
  (['Map', 'Set', 'Date'] as const).find((each) => each === name);

/** The declaration behind a type's name, where this file has it. */
function resolved(tree: Tree, type: Node | undefined, depth = 0): Node | undefined {
  if (depth > MAX_DEPTH) return undefined;
  if (type?.type === 'TSTypeAliasDeclaration') return resolved(tree, type.typeAnnotation, depth + 1);
  const declared = type?.type === 'TSTypeReference' && tree.scopes.bindingOf(type.typeName, 'type');
  return declared ? resolved(tree, declared.declaration, depth + 1) : type;
}

function fieldTypes(tree: Tree, type: Node | undefined): Map<string | undefined, Node | undefined> {
  const members =
    type?.type === 'TSTypeLiteral' ? type.members : type?.type === 'TSInterfaceDeclaration' ? type.body.body : [];
  return new Map(
    members.map((each) => [
      propertyName(each),
      resolved(tree, 'typeAnnotation' in each ? each.typeAnnotation?.typeAnnotation : undefined),
    ]),
  );
}

function declaredType(tree: Tree, node: Node): Node | undefined {
  const value = unwrap(node);
  if (value.type === 'MemberExpression')
    return fieldTypes(tree, declaredType(tree, value.object)).get(propertyName(value) ?? '');
  const binding = tree.scopes.bindingOf(value);
  return resolved(tree, binding?.identifier.typeAnnotation?.typeAnnotation);
}

function kindOfType(tree: Tree, type: Node | undefined): ValueKind | undefined {
  switch (type?.type) {
    case 'TSObjectKeyword':
      return 'object';
    case 'TSTypeLiteral':
    case 'TSInterfaceDeclaration': {
      const fields = fieldTypes(tree, type);
      const isDerived = 'extends' in type && type.extends.length > 0;
      return fields.size === 0 || fields.has('toString') || isDerived ? undefined : 'object';
    }
    case 'TSArrayType': {
      const element = resolved(tree, type.elementType);
      return element?.type !== 'TSArrayType' && kindOfType(tree, element) === 'object' ? 'array' : undefined;
    }
    case 'TSBooleanKeyword':
      return 'boolean';
    case 'TSTypeReference':
      return tree.textOf(type.typeName) === 'Record' ? 'object' : builtIn(tree.textOf(type.typeName));
    default:
      return undefined;
  }
}

/** The kinds that the declared type of a record gives its fields. */
export function fieldKindsOf(tree: Tree, record: Node): ValueKind[] {
  return [...fieldTypes(tree, declaredType(tree, record)).values()].flatMap((type) => kindOfType(tree, type) ?? []);
}

/** The `data` of an axios response, which axios has parsed. */
function isResponseData(tree: Tree, value: Node): boolean {
  const declaration = tree.scopes.bindingOf(value)?.declaration;
  const response =
    value.type === 'MemberExpression' ? value.object : declaration?.type === 'VariableDeclarator' && declaration.init;
  const text = response && lastName(value) === 'data' ? tree.textOf(tree.definitionOf(response)) : '';
  return text.startsWith('await axios') && !text.includes('responseType');
}

function kindOfCall(tree: Tree, call: Call, depth: number): ValueKind | undefined {
  const name = lastName(call) ?? '';
  const callee = tree.textOf(call.callee);
  const printed = callee === 'String' ? call.arguments[0] : name === 'toString' ? receiverOf(call) : undefined;
  if (printed) return valueKindOf(tree, printed, depth) === 'object' ? 'text' : undefined;
  if (GIVES_ARRAY.test(name)) return 'array';
  const isLoaded = /^(json|query|find)$/.test(name) && !!receiverOf(call) && call.parent.type === 'AwaitExpression';
  if (isLoaded || GIVES_OBJECT.test(name) || callee === 'JSON.parse') return 'object';
  const fn = functionCalled(tree, call);
  const returned = fn ? tree.returnedBy(fn) : [];
  return returned.length === 1 && returned[0] ? valueKindOf(tree, returned[0], depth) : undefined;
}

/** What a value surely is, if that is something that Redis cannot store as it stands. */
export function valueKindOf(tree: Tree, node: Node, depth = 0): ValueKind | undefined {
  if (depth > MAX_DEPTH) return undefined;
  const value = tree.definitionOf(node);
  const kindOf = (inner: Node | null): ValueKind | undefined =>
    inner ? valueKindOf(tree, inner, depth + 1) : undefined;
  switch (value.type) {
    case 'AwaitExpression':
      return kindOf(value.argument);
    case 'ObjectExpression':
      return value.properties.some((each) => propertyName(each) === 'toString') ? undefined : 'object';
    case 'ArrayExpression':
      return 'array';
    case 'Literal':
      return typeof value.value === 'boolean' ? 'boolean' : undefined;
    case 'TemplateLiteral':
      return value.expressions.slice(0, 10).some((each) => kindOf(each) === 'object') ? 'text' : undefined;
    case 'NewExpression':
      return builtIn(tree.textOf(value.callee));
    case 'CallExpression':
      return kindOfCall(tree, value, depth + 1);
    case 'SpreadElement': {
      const list = tree.definitionOf(value.argument);
      const mapper = list.type === 'CallExpression' && lastName(list) === 'map' ? list.arguments[0] : undefined;
      if (isFunction(mapper)) return kindOf(tree.returnedBy(mapper)[0] ?? null);
      return kindOfType(tree, declaredType(tree, list)) === 'array' ? 'object' : undefined;
    }
    case 'MemberExpression':
    case 'Identifier': {
      const isParsed = REQUEST_PART.test(tree.textOf(value)) || isResponseData(tree, value);
      const binding = tree.scopes.bindingOf(value);
      if (binding && tree.scopes.writesTo(binding).length > 0) return undefined;
      return isParsed ? 'object' : kindOfType(tree, declaredType(tree, value));
    }
    default:
      return undefined;
  }
}

import { type Call, isFunction, lastName, type Node, propertyName, receiverOf } from '../../syntax/ast.js';
import type { Tree } from '../../syntax/tree.js';

/** `text` is an object that has been turned into `[object Object]` already. */
export type ValueKind = 'object' | 'array' | 'Map' | 'Set' | 'Date' | 'boolean' | 'text';

const GIVES_OBJECT = /^(findOne|findOneBy|findUnique|findFirst|findById|findByPk|toObject|lean|fromEntries|hgetall)$/i;
const GIVES_ARRAY = /^(findMany|findAll|toArray)$/;

const builtIn = (name: string): ValueKind | undefined =>
  (['Map', 'Set', 'Date'] as const).find((each) => each === name);

function kindOfType(tree: Tree, type: Node | undefined, seen = new Set<Node>()): ValueKind | undefined {
  if (!type || seen.has(type)) return undefined;
  seen.add(type);
  if (/^TS(TypeLiteral|ObjectKeyword|InterfaceDeclaration)$/.test(type.type)) {
    const text = tree.textOf(type);
    return /\btoString\b|^interface \w+ extends/.test(text) || text === '{}' ? undefined : 'object';
  }
  if (type.type === 'TSArrayType') return kindOfType(tree, type.elementType, seen) === 'object' ? 'array' : undefined;
  if (type.type === 'TSBooleanKeyword') return 'boolean';
  if (type.type === 'TSTypeAliasDeclaration') return kindOfType(tree, type.typeAnnotation, seen);
  if (type.type !== 'TSTypeReference') return undefined;
  const declared = tree.scopes.bindingOf(type.typeName, 'type');
  if (declared) return kindOfType(tree, declared.declaration, seen);
  const name = tree.textOf(type.typeName);
  return name === 'Record' ? 'object' : builtIn(name);
}

function kindOfCall(tree: Tree, call: Call, depth: number): ValueKind | undefined {
  const name = lastName(call) ?? '';
  const callee = tree.textOf(call.callee);
  const printed = callee === 'String' ? call.arguments[0] : name === 'toString' ? receiverOf(call) : undefined;
  if (printed) return valueKindOf(tree, printed, depth) === 'object' ? 'text' : undefined;
  if (GIVES_ARRAY.test(name)) return 'array';
  const isParsedBody = name === 'json' && call.arguments.length === 0 && call.parent.type === 'AwaitExpression';
  if (isParsedBody || GIVES_OBJECT.test(name) || callee === 'JSON.parse') return 'object';
  const definition = tree.definitionOf(call.callee);
  const binding = tree.scopes.bindingOf(definition);
  const fn = binding?.kind === 'function' ? binding.declaration : definition;
  const returned = isFunction(fn) ? tree.returnedBy(fn) : [];
  return returned.length === 1 && returned[0] ? valueKindOf(tree, returned[0], depth) : undefined;
}

/** What a value surely is, if that is something that Redis cannot store as it stands. */
export function valueKindOf(tree: Tree, node: Node, depth = 0): ValueKind | undefined {
  if (depth > 5) return undefined;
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
    case 'MemberExpression':
      return /^(req|request|ctx\.request)\.(query|params|headers|user|session)$|^req\.body$/.test(tree.textOf(value))
        ? 'object'
        : undefined;
    case 'Identifier': {
      const binding = tree.scopes.bindingOf(value);
      const isFixed = binding && tree.scopes.writesTo(binding).length === 0;
      return isFixed ? kindOfType(tree, binding.identifier.typeAnnotation?.typeAnnotation) : undefined;
    }
    default:
      return undefined;
  }
}

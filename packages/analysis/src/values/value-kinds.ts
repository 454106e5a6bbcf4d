import { memoize } from '../collections.js';
import { globalCalled } from '../flow/definitions.js';
import { memberOn, producerOf } from '../flow/reads.js';
import { functionCalled } from '../flow/variables.js';
import { GIVES_ARRAY, GIVES_OBJECT, RECORD_FIELD, REQUEST_BODY, REQUEST_PART } from '../specs/arguments.js';
import {
  type Call,
  isClass,
  isFunction,
  lastName,
  type Node,
  propertyName,
  receiverOf,
  rootOf,
  unwrap,
  wrapped,
} from '../syntax/ast.js';
import type { Binding } from '../syntax/scopes.js';
import type { Tree } from '../syntax/tree.js';
import { declaredType, elementType, fieldTypes } from './declared-types.js';
import type { Expression } from './expression.js';

/**
 * `text` is an object that has been turned into `[object Object]` already. `parsed` comes from JSON or a query, and
 * so is an object or a list.
 */
export type ValueKind = 'object' | 'array' | 'Map' | 'Set' | 'Date' | 'boolean' | 'text' | 'parsed';

const MAX_DEPTH = 5;

const builtIn = (name: string): ValueKind | undefined =>
  (['Map', 'Set', 'Date'] as const).find((each) => each === name);

function kindOfType(tree: Tree, type: Node | undefined): ValueKind | undefined {
  const element = elementType(tree, type);
  if (element) return !elementType(tree, element) && kindOfType(tree, element) === 'object' ? 'array' : undefined;
  switch (type?.type) {
    case 'TSObjectKeyword':
      return 'object';
    case 'TSTypeLiteral':
    case 'TSInterfaceDeclaration': {
      const fields = fieldTypes(tree, type);
      const isDerived = 'extends' in type && type.extends.length > 0;
      return fields.size === 0 || fields.has('toString') || isDerived ? undefined : 'object';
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
  if (isLoaded || callee === 'JSON.parse') return 'parsed';
  if (GIVES_OBJECT.test(name)) return 'object';
  const fn = functionCalled(tree, call);
  const returned = fn ? tree.returnedBy(fn) : [];
  return returned.length === 1 && returned[0] ? valueKindOf(tree, returned[0], depth) : undefined;
}

/** A variable whose `id` or the like is read holds a record, unless the code asks what it is. */
const isUsedAsRecord = memoize((tree: Tree) =>
  memoize((binding: Binding): boolean => {
    const reads = tree.scopes.referencesTo(binding).map(wrapped);
    const isAsked = reads.some(
      ({ parent }) => parent && 'operator' in parent && /^(type|instance)of$/.test(parent.operator),
    );
    const fields = reads
      .flatMap((read) => memberOn(read) ?? [])
      .filter(({ parent }) => parent.type !== 'LogicalExpression');
    return (
      !isAsked &&
      tree.scopes.writesTo(binding).length === 0 &&
      fields.some((field) => !field.optional && RECORD_FIELD.test(propertyName(field) ?? ''))
    );
  }),
);

/** An instance of a class in this file that has no `toString`. */
function isPlainInstance(tree: Tree, constructor: Node): boolean {
  const made = tree.scopes.bindingOf(constructor)?.declaration;
  return isClass(made) && !made.superClass && !made.body.body.some((member) => propertyName(member) === 'toString');
}

/** What a value surely is, if that is something that Redis cannot store as it stands. */
export function valueKindOf(tree: Tree, node: Node, depth = 0): ValueKind | undefined {
  if (depth > MAX_DEPTH) return undefined;
  const kind = kindOfDefinition(tree, tree.definitionOf(node), depth);
  if (kind && kind !== 'parsed') return kind;
  const binding = tree.scopes.bindingOf(unwrap(node));
  const cast = binding?.declaration.type === 'VariableDeclarator' ? binding.declaration.init : node;
  const type = declaredType(tree, node) ?? (cast?.type === 'TSAsExpression' ? cast.typeAnnotation : undefined);
  if (kind && type && /^(string|number)\b/.test(tree.textOf(type))) return undefined;
  return binding && isUsedAsRecord(tree)(binding) ? 'object' : kind;
}

function kindOfDefinition(tree: Tree, value: Node, depth: number): ValueKind | undefined {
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
      return isPlainInstance(tree, value.callee) ? 'object' : builtIn(tree.textOf(value.callee));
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
      const binding = tree.scopes.bindingOf(value);
      if (binding && tree.scopes.writesTo(binding).length > 0) return undefined;
      if (isResponseData(tree, value)) return 'parsed';
      return REQUEST_PART.test(tree.textOf(value)) ? 'object' : kindOfType(tree, declaredType(tree, value));
    }
    default:
      return undefined;
  }
}

/** Whether a value is surely a number, by how it is made or declared. */
export function isNumber(value: Expression): boolean {
  const { node, tree } = value.definition();
  if (node.type === 'BinaryExpression') return /^[-*/%]/.test(node.operator);
  if (node.type === 'CallExpression')
    return /^(Date\.now|Number|parseInt|parseFloat|Math\.\w+)$/.test(globalCalled(tree, node));
  const isCast = unwrap(value.node) !== value.node;
  return (
    value.number() !== undefined ||
    propertyName(node) === 'length' ||
    (!isCast && value.definitions().some((each) => declaredType(each.tree, each.node)?.type === 'TSNumberKeyword'))
  );
}

/** Whether a value is the body of a request as the client sent it, or a part of that. */
export function isFromRequestBody({ node, tree }: Expression): boolean {
  const declaration = tree.scopes.bindingOf(rootOf(node))?.declaration;
  const source = (declaration?.type === 'VariableDeclarator' && declaration.init) || node;
  return REQUEST_BODY.test(tree.textOf(producerOf(source)));
}

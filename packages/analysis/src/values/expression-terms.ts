import {
  type ClassNode,
  closest,
  type FunctionNode,
  type Invocation,
  lastName,
  type Node,
  propertyName,
  type TSESTree,
  unwrap,
} from '../syntax/ast.js';
import { classPath, thisOwner } from './stores.js';
import type { TermBuilder } from './term-builder.js';
import {
  type ClassTerm,
  constant,
  either,
  ELEMENT,
  NOTHING_TERM,
  later,
  type Entry,
  OTHER_TERM,
  resultOf,
  type Term,
  UNKNOWN_TERM,
} from './terms.js';

export function expressionTerm(terms: TermBuilder, node: Node): Term {
  switch (node.type) {
    case 'Literal':
      if (/^(string|number|boolean)$/.test(typeof node.value)) return constant(node.value as string);
      return node.raw === 'null' ? NOTHING_TERM : OTHER_TERM;
    case 'TemplateLiteral': {
      const parts = node.quasis.flatMap(({ value }, index) => {
        const expression = node.expressions[index];
        return [constant(value.cooked ?? ''), ...(expression ? [terms.of(expression)] : [])];
      });
      return { kind: 'template', parts };
    }
    case 'Identifier':
      return terms.reference(node);
    case 'ThisExpression':
    case 'Super': {
      const self = thisOwner(node);
      if (!self) {
        // `service.method = function () { … }`
        const { parent } = closest(node, (each) => each.type === 'FunctionExpression') ?? {};
        const holder =
          parent?.type === 'AssignmentExpression' && parent.left.type === 'MemberExpression' && parent.left.object;
        return holder && holder.type === 'Identifier' ? terms.of(holder) : { kind: 'global', name: 'this' };
      }
      const owner = terms.of((node.type === 'Super' && (self.owner as ClassNode).superClass) || self.owner);
      if (!self.isInstance) return owner;
      return node.type === 'Super' ? { kind: 'instance', of: owner } : { kind: 'self', of: owner, node: self.owner };
    }
    case 'MemberExpression':
      return memberTerm(terms, node);
    case 'CallExpression':
    case 'NewExpression':
      return callTerm(terms, node);
    case 'ImportExpression':
      return terms.module(node.source);
    case 'AwaitExpression':
      return terms.of(node.argument);
    case 'ChainExpression':
    case 'TSInstantiationExpression':
    case 'TSNonNullExpression':
    case 'TSSatisfiesExpression':
      return terms.of(node.expression);
    case 'TSAsExpression':
    case 'TSTypeAssertion':
      return terms.typed(terms.of(node.expression), node.typeAnnotation);
    case 'SequenceExpression':
      return terms.of(node.expressions.at(-1));
    case 'ConditionalExpression':
      return choice(terms.of(node.test), terms.of(node.consequent), terms.of(node.alternate));
    case 'LogicalExpression': {
      const [left, right] = [terms.of(node.left), terms.of(node.right)];
      if (node.operator === '&&') return choice(left, right, operator('&&', left));
      return choice(node.operator === '??' ? operator('??', left) : left, left, right);
    }
    case 'AssignmentExpression':
      return /^(\?\?|\|\|)?=$/.test(node.operator) ? { kind: 'kept', of: terms.of(node.right) } : terms.opaque(node);
    case 'UnaryExpression':
      if (node.operator === '!' || node.operator === 'typeof') return operator(node.operator, terms.of(node.argument));
      if (node.operator === '-') return operator('-', constant(0), terms.of(node.argument));
      return node.operator === 'void' ? NOTHING_TERM : terms.opaque(node);
    case 'BinaryExpression':
      return operator(node.operator, terms.of(node.left), terms.of(node.right));
    case 'ArrayExpression':
      return arrayTerm(terms, node);
    case 'ObjectExpression':
      return objectTerm(terms, node);
    case 'ArrowFunctionExpression':
    case 'FunctionDeclaration':
    case 'FunctionExpression':
      return functionTerm(terms, node);
    case 'ClassDeclaration':
    case 'ClassExpression':
      return classTerm(terms, node);
    case 'TSEnumDeclaration': {
      const entries = node.body.members.map((each) => ({
        name: each.id.type === 'Identifier' ? each.id.name : String(each.id.value),
        value: terms.of(each.initializer),
        node: each.initializer,
      }));
      return { kind: 'object', node, entries };
    }
    default:
      return terms.opaque(node);
  }
}

const operator = (name: string, ...operands: Term[]): Term => ({ kind: 'operator', operator: name, operands });
const choice = (test: Term, then: Term, otherwise: Term): Term => ({ kind: 'choice', test, then, otherwise });

function storedTerm(terms: TermBuilder, values: Node[]): Term {
  return { kind: 'kept', of: either(values.map((value) => terms.of(value))) };
}

function memberTerm(terms: TermBuilder, node: TSESTree.MemberExpression): Term {
  const name = propertyName(node);
  const read: Term = {
    kind: 'member',
    of: terms.of(node.object),
    key: name ? constant(name) : terms.of(node.property),
  };
  const holder = terms.stores.pathOf(node.object);
  const stored = terms.stores.in(holder).get(name ?? ELEMENT);
  // Classes and object literals already count what is stored in their named properties.
  if (!stored || (name && /^(instance|object)@\d+$/.test(holder ?? ''))) return read;
  return { kind: 'stored', place: read, value: later(() => either([read, storedTerm(terms, stored)])) };
}

function callTerm(terms: TermBuilder, node: Invocation): Term {
  const isNew = node.type === 'NewExpression';
  const callee = unwrap(node.callee);
  const global = callee.type === 'Identifier' && !terms.tree.scopes.bindingOf(callee) ? callee.name : '';
  if (!isNew && lastName(node) === 'require' && callee.type === 'Identifier') return terms.module(node.arguments[0]);
  if (isNew && /^(Weak)?(Map|Set)$/.test(global)) {
    const stored = terms.stores.in(terms.stores.holderOf(node)).get(ELEMENT) ?? [];
    const element = later(() => {
      return terms.typed(either([UNKNOWN_TERM, storedTerm(terms, stored)]), node.typeArguments?.params.at(-1));
    });
    return { kind: 'collection', element };
  }
  return { kind: 'call', callee: terms.of(node.callee), node };
}

function arrayTerm(terms: TermBuilder, node: TSESTree.ArrayExpression): Term {
  const items = node.elements.map((element) => terms.of(element));
  const stored = terms.stores.in(terms.stores.holderOf(node)).get(ELEMENT);
  if (!stored && node.elements.every((element) => element?.type !== 'SpreadElement')) {
    return { kind: 'collection', element: either(items), items };
  }
  const element = later(() => either([UNKNOWN_TERM, ...items, storedTerm(terms, stored ?? [])]));
  return { kind: 'collection', element };
}

function objectTerm(terms: TermBuilder, node: TSESTree.ObjectExpression): Term {
  const entries = node.properties.map((property): Entry => {
    const name = propertyName(property);
    if (property.type === 'SpreadElement') return { value: later(() => terms.of(property.argument)) };
    if (name === undefined) return { value: UNKNOWN_TERM };
    const value = later(() => terms.of(property.value));
    return property.kind === 'get' ? { name, value: resultOf(value) } : { name, value, node: property.value };
  });
  for (const [name, values] of terms.stores.in(classPath(node, false))) {
    const initial = entries.findLast((entry) => entry.name === name)?.value ?? NOTHING_TERM;
    const value = later(() => either([initial, storedTerm(terms, values)]));
    entries.push(name === ELEMENT ? { value: UNKNOWN_TERM } : { name, value });
  }
  return { kind: 'object', node, entries };
}

function functionTerm(terms: TermBuilder, node: FunctionNode): Term {
  const returns = later(() => {
    const returned = node.generator ? [] : terms.tree.returnedBy(node);
    return terms.annotated(either(returned.map((value) => terms.of(value))), node);
  });
  const parameters = node.params.map((parameter) => later(() => parameterType(terms, parameter)));
  return { kind: 'function', node, returns, parameter: (index) => parameters[index] ?? UNKNOWN_TERM };
}

/** A parameter's declared type, or for a callback with none what the function calls it with. */
function parameterType(terms: TermBuilder, parameter: TSESTree.Parameter): Term {
  if (parameter.type !== 'Identifier') return UNKNOWN_TERM;
  if (parameter.typeAnnotation) return terms.type(parameter.typeAnnotation);
  const binding = terms.tree.scopes.bindingOf(parameter);
  const calls = (binding ? terms.tree.scopes.referencesTo(binding) : []).flatMap((reference) => {
    const { parent } = reference;
    return parent.type === 'CallExpression' && parent.callee === reference ? [parent] : [];
  });
  return either(
    calls.map((call) => ({
      kind: 'function',
      returns: UNKNOWN_TERM,
      parameter: (index) => terms.of(call.arguments[index]),
    })),
  );
}

function classTerm(terms: TermBuilder, node: ClassNode): Term {
  const parent = node.superClass ? later(() => terms.of(node.superClass)) : undefined;
  const term: ClassTerm = { kind: 'class', node, parent, statics: new Map(), members: new Map() };
  const addField = (isStatic: boolean, name: string, declaration?: Node, initial?: Node | null): void => {
    const stored = terms.stores.in(classPath(node, !isStatic)).get(name) ?? [];
    const sources = initial ? [initial, ...stored] : stored;
    const value = terms.variable(node, node, name, () => {
      const given = sources.length > 0 ? either(sources.map((each) => terms.of(each))) : UNKNOWN_TERM;
      // With no declaration, JSDoc stands above the first assignment.
      return { kind: 'kept', of: terms.annotated(given, declaration ?? (stored[0]?.parent as Node)) };
    });
    (isStatic ? term.statics : term.members).set(name, { value, node: sources.length === 1 ? sources[0] : undefined });
  };

  for (const element of node.body.body) {
    const name = propertyName(element);
    if (name === undefined || !('value' in element)) continue;
    if (element.type !== 'MethodDefinition' && element.type !== 'TSAbstractMethodDefinition') {
      addField(element.static, name, element, element.value);
    } else if (element.kind === 'constructor') {
      if (element.value.type === 'FunctionExpression') term.initializer = element.value;
      for (const each of element.value.params) {
        if (each.type !== 'TSParameterProperty') continue;
        const identifier = each.parameter.type === 'AssignmentPattern' ? each.parameter.left : each.parameter;
        addField(false, lastName(identifier) ?? '', each, identifier);
      }
    } else if (element.kind !== 'set') {
      const method = later(() => (element.value.body ? terms.of(element.value) : terms.type(element.value)));
      const value = element.kind === 'get' ? resultOf(method) : method;
      (element.static ? term.statics : term.members).set(name, { value });
    }
  }
  for (const isStatic of [true, false]) {
    for (const name of terms.stores.in(classPath(node, !isStatic)).keys()) {
      if (name !== ELEMENT && !(isStatic ? term.statics : term.members).has(name)) addField(isStatic, name);
    }
  }
  return term;
}

import {
  type ClassNode,
  closest,
  enclosingFunction,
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
  type FunctionTerm,
  NOTHING_TERM,
  type ObjectTerm,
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
      return self.isInstance ? { kind: 'instance', of: owner } : owner;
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
      return either([terms.of(node.consequent), terms.of(node.alternate)]);
    case 'LogicalExpression':
      return either([node.operator === '&&' ? NOTHING_TERM : terms.of(node.left), terms.of(node.right)]);
    case 'AssignmentExpression':
      return /^(\?\?|\|\|)?=$/.test(node.operator) ? { kind: 'kept', of: terms.of(node.right) } : terms.opaque(node);
    case 'UnaryExpression':
      if (node.operator !== '-') return node.operator === 'void' ? NOTHING_TERM : terms.opaque(node);
      return { kind: 'arithmetic', operator: '-', left: constant(0), right: terms.of(node.argument) };
    case 'BinaryExpression':
      return { kind: 'arithmetic', operator: node.operator, left: terms.of(node.left), right: terms.of(node.right) };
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
      }));
      return { kind: 'object', entries };
    }
    default:
      return terms.opaque(node);
  }
}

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
  const variable = terms.variable(node, name ?? ELEMENT, () => either([read, storedTerm(terms, stored)]));
  return {
    ...variable,
    value: variable,
    id: terms.idOf(node, `${holder}.${name ?? terms.tree.textOf(node.property)}`),
  };
}

function callTerm(terms: TermBuilder, node: Invocation): Term {
  const isNew = node.type === 'NewExpression';
  const callee = unwrap(node.callee);
  const global = callee.type === 'Identifier' && !terms.tree.scopes.bindingOf(callee) ? callee.name : '';
  if (!isNew && lastName(node) === 'require' && callee.type === 'Identifier') return terms.module(node.arguments[0]);
  if (isNew && /^(Weak)?(Map|Set)$/.test(global)) {
    const stored = terms.stores.in(terms.stores.holderOf(node)).get(ELEMENT) ?? [];
    const element = terms.variable(node, ELEMENT, () => {
      return terms.typed(either([UNKNOWN_TERM, storedTerm(terms, stored)]), node.typeArguments?.params.at(-1));
    });
    return { kind: 'collection', element };
  }
  const args = node.arguments.map((argument) => terms.of(argument));
  const isLocal = !!enclosingFunction(node);
  return {
    kind: 'call',
    callee: terms.of(node.callee),
    args,
    isNew,
    site: terms.siteOf(node),
    isLocal,
    replacesBatches: terms.stores.replacesBatches,
  };
}

function arrayTerm(terms: TermBuilder, node: TSESTree.ArrayExpression): Term {
  const items = node.elements.map((element) => terms.of(element));
  const stored = terms.stores.in(terms.stores.holderOf(node)).get(ELEMENT);
  if (!stored && node.elements.every((element) => element?.type !== 'SpreadElement')) {
    return { kind: 'collection', element: either(items), items };
  }
  const element = terms.variable(node, ELEMENT, () =>
    either([UNKNOWN_TERM, ...items, storedTerm(terms, stored ?? [])]),
  );
  return { kind: 'collection', element };
}

function objectTerm(terms: TermBuilder, node: TSESTree.ObjectExpression): Term {
  const term: ObjectTerm = { kind: 'object', entries: [] };
  terms.later(() => {
    for (const property of node.properties) {
      const name = propertyName(property);
      if (property.type === 'SpreadElement') term.entries.push({ value: terms.of(property.argument) });
      else if (name === undefined) term.entries.push({ value: UNKNOWN_TERM });
      else {
        const value = terms.of(property.value);
        term.entries.push({ name, value: property.kind === 'get' ? resultOf(value) : value });
      }
    }
    for (const [name, values] of terms.stores.in(classPath(node, false))) {
      const initial = term.entries.findLast((entry) => entry.name === name)?.value ?? NOTHING_TERM;
      const value = either([initial, storedTerm(terms, values)]);
      term.entries.push(name === ELEMENT ? { value: UNKNOWN_TERM } : { name, value });
    }
  });
  return term;
}

function functionTerm(terms: TermBuilder, node: FunctionNode): Term {
  const term: FunctionTerm = { kind: 'function', file: terms.tree.file, returns: UNKNOWN_TERM };
  terms.later(() => {
    const returned = node.generator ? [] : terms.tree.returnedBy(node);
    term.returns = terms.typed(either(returned.map((value) => terms.of(value))), node.returnType);
    term.parameters = node.params.map((parameter) => parameterType(terms, parameter));
  });
  return term;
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
      parameters: call.arguments.map((each) => terms.of(each)),
    })),
  );
}

function classTerm(terms: TermBuilder, node: ClassNode): Term {
  const term: ClassTerm = { kind: 'class', statics: new Map(), members: new Map() };
  const addField = (isStatic: boolean, name: string, at: Node, initial: Term[], type?: Node): void => {
    const stored = terms.stores.in(classPath(node, !isStatic)).get(name) ?? [];
    const field = terms.variable(at, name, () => {
      const values = [...initial, ...stored.map((value) => terms.of(value))];
      return { kind: 'kept', of: terms.typed(values.length > 0 ? either(values) : UNKNOWN_TERM, type) };
    });
    (isStatic ? term.statics : term.members).set(name, { ...field, value: field, id: terms.idOf(node, name) });
  };

  terms.later(() => {
    term.parent = node.superClass ? terms.of(node.superClass) : undefined;
    for (const element of node.body.body) {
      const name = propertyName(element);
      if (name === undefined || !('value' in element)) continue;
      if (element.type !== 'MethodDefinition' && element.type !== 'TSAbstractMethodDefinition') {
        addField(element.static, name, element, element.value ? [terms.of(element.value)] : [], element.typeAnnotation);
      } else if (element.kind === 'constructor') {
        for (const each of element.value.params) {
          if (each.type !== 'TSParameterProperty') continue;
          const identifier = each.parameter.type === 'AssignmentPattern' ? each.parameter.left : each.parameter;
          addField(false, lastName(identifier) ?? '', each, [terms.of(identifier)]);
        }
      } else if (element.kind !== 'set') {
        const method = element.value.body ? terms.of(element.value) : terms.type(element.value);
        (element.static ? term.statics : term.members).set(name, element.kind === 'get' ? resultOf(method) : method);
      }
    }
    for (const isStatic of [true, false]) {
      for (const name of terms.stores.in(classPath(node, !isStatic)).keys()) {
        if (name !== ELEMENT && !(isStatic ? term.statics : term.members).has(name)) addField(isStatic, name, node, []);
      }
    }
  });
  return term;
}

import {
  callTaking,
  type FunctionNode,
  isFunction,
  lastName,
  type Node,
  propertyName,
  receiverOf,
  wrapped,
} from '../syntax/ast.js';
import { callsOf } from '../flow/uses.js';
import type { Binding } from '../syntax/scopes.js';
import type { TermBuilder } from './term-builder.js';
import { either, ELEMENT, member, NOTHING_TERM, OTHER_TERM, type Term, UNKNOWN_TERM } from './terms.js';

/** All that a declared name can be. */
export function bindingTerm(terms: TermBuilder, binding: Binding): Term {
  const { declaration, identifier } = binding;
  switch (declaration.type) {
    case 'ImportSpecifier': {
      const { imported, parent } = declaration;
      return terms.module(parent.source, imported.type === 'Identifier' ? imported.name : imported.value);
    }
    case 'ImportDefaultSpecifier':
      return terms.module(declaration.parent.source, 'default');
    case 'ImportNamespaceSpecifier':
      return terms.module(declaration.parent.source);
    case 'TSImportEqualsDeclaration': {
      const reference = declaration.moduleReference;
      return reference.type === 'TSExternalModuleReference' ? terms.module(reference.expression) : UNKNOWN_TERM;
    }
  }
  if (binding.kind === 'type') {
    const isGeneric = 'typeParameters' in declaration && !!declaration.typeParameters;
    return { kind: 'type', of: terms.type(declaration), node: declaration, isGeneric };
  }
  if (binding.kind === 'function' || binding.kind === 'class' || binding.kind === 'enum') return terms.of(declaration);

  const writes = terms.tree.scopes.writesTo(binding);
  const assigned = writes.map((write) => targetTerm(terms, wrapped(write)));
  const initial = targetTerm(terms, identifier);
  if (writes.length === 0) return initial ?? terms.annotated(terms.opaque(identifier), identifier);
  // `let client: Redis | null = null` is no client made out of sight.
  const isEmpty = declaration.type === 'VariableDeclarator' && terms.of(declaration.init).kind === 'nothing';
  const values = [isEmpty ? NOTHING_TERM : initial, ...assigned].filter((value) => !!value);
  return { kind: 'possibly', of: terms.annotated(either(values), identifier), node: identifier };
}

/** What a declaration, an assignment or a call puts in a name or pattern. */
export function targetTerm(terms: TermBuilder, target: Node): Term | undefined {
  const source = sourceTerm(terms, target);
  return source && terms.annotated(source, target);
}

function sourceTerm(terms: TermBuilder, target: Node): Term | undefined {
  const { parent } = target;
  const outer = (node: Node): Term => targetTerm(terms, node) ?? UNKNOWN_TERM;
  if (isFunction(parent)) return terms.parameter(parent, parent.params.indexOf(target as never));
  switch (parent?.type) {
    case 'VariableDeclarator':
      if (parent.init) return terms.of(parent.init);
      return /^For(In|Of)/.test(parent.parent.parent.type) ? sourceTerm(terms, parent.parent) : undefined;
    case 'ForOfStatement':
      return { kind: 'possibly', of: member(terms.of(parent.right), ELEMENT), node: target };
    case 'AssignmentExpression':
      return /^(\?\?|\|\|)?=$/.test(parent.operator) ? terms.of(parent.right) : terms.opaque(target);
    case 'AssignmentPattern':
      return { kind: 'defaulted', value: outer(parent), fallback: terms.of(parent.right) };
    case 'TSParameterProperty':
      return outer(parent);
    case 'Property': {
      const name = propertyName(parent);
      return name === undefined ? terms.opaque(target) : member(outer(parent.parent), name);
    }
    case 'ArrayPattern':
      return member(outer(parent), String(parent.elements.indexOf(target as never)));
    default:
      return terms.opaque(target);
  }
}

/** What the code around a function shows of a parameter that has no type of its own. */
export function contextTerm(terms: TermBuilder, fn: FunctionNode, index: number): Term {
  const parameter = fn.params[index];
  if (
    !parameter ||
    terms.tree.all('TSTypeAnnotation', parameter).some((type) => !/any$/.test(terms.tree.textOf(type)))
  ) {
    return UNKNOWN_TERM;
  }
  const holder = fn.type === 'FunctionDeclaration' ? fn : wrapped(fn).parent;
  if (holder?.type === 'VariableDeclarator' && holder.id.typeAnnotation) {
    return member(terms.type(holder.id.typeAnnotation), `(${index})`);
  }
  const call = callTaking(fn);
  const receiver = call && index === 0 && call.arguments[0] === wrapped(fn) && receiverOf(call);
  const method = (receiver && lastName(call)) || '';
  if (receiver && method === 'then') return terms.of(receiver);
  if (receiver && /^(map|flatMap|forEach)$/.test(method)) return member(terms.of(receiver), ELEMENT);
  if (call)
    return member(member(terms.of(call.callee), `(${call.arguments.indexOf(wrapped(fn) as never)})`), `(${index})`);

  const owner = holder?.type === 'MethodDefinition' && holder.kind === 'constructor' ? holder.parent.parent : undefined;
  const name = owner?.id ?? (holder && 'id' in holder ? holder.id : undefined);
  const binding = name && terms.tree.scopes.bindingOf(name);
  const references = binding ? terms.tree.scopes.referencesTo(binding) : [];
  const calls = owner
    ? references.flatMap(({ parent }) => (parent.type === 'NewExpression' ? [parent] : []))
    : callsOf(terms.tree, fn);
  // Callers that cannot be seen may pass something else.
  const isExported = [binding?.declaration.parent, binding?.declaration.parent?.parent].some((node) => {
    return node?.type.startsWith('Export');
  });
  const unseen = !binding || isExported || references.length > calls.length ? [OTHER_TERM] : [];
  const passed = calls.map((each) => terms.of(each.arguments[index]));
  return either([UNKNOWN_TERM, ...passed, ...(passed.length > 0 ? unseen : [])]);
}

import { changed, memoize } from '../collections.js';
import { enclosingFunction, type FunctionNode, type Identifier, lastName, type Node } from '../syntax/ast.js';
import { firstIndex } from '../syntax/lines.js';
import type { Binding } from '../syntax/scopes.js';
import type { Tree } from '../syntax/tree.js';
import { bindingTerm, contextTerm } from './binding-terms.js';
import { documentedTerm } from './documented-terms.js';
import { expressionTerm } from './expression-terms.js';
import { isKept, Stores } from './stores.js';
import { later, NOTHING_TERM, type Term, UNKNOWN_TERM, type VariableTerm } from './terms.js';
import { typeTerm } from './type-terms.js';

/** Turns one file's syntax into terms, each node once. */
export class TermBuilder {
  readonly #expression = memoize((node: Node) => expressionTerm(this, node), new Map());
  readonly #type = memoize((node: Node) => typeTerm(this, node), new Map());
  readonly #variable = memoize((binding: Binding) => this.#variableOf(binding), new Map());
  readonly #parameters = new Map<Node, Term>();
  #stores?: Stores;

  constructor(readonly tree: Tree) {}

  get stores(): Stores {
    return (this.#stores ??= new Stores(this.tree));
  }

  of(node: Node | null | undefined): Term {
    return node ? this.#expression(node) : UNKNOWN_TERM;
  }

  type(node: Node | null | undefined): Term {
    return node ? this.#type(node) : UNKNOWN_TERM;
  }

  typed(value: Term, type: Node | null | undefined): Term {
    return type ? { kind: 'typed', value, declared: later(() => this.type(type)) } : value;
  }

  /** A value with the type that a variable, parameter or field has, or a function returns, in TypeScript or JSDoc. */
  annotated(value: Term, node: Node): Term {
    const type = 'returnType' in node ? node.returnType : 'typeAnnotation' in node ? node.typeAnnotation : undefined;
    const declared = type ? undefined : documentedTerm(this, node);
    return declared ? { kind: 'typed', value, declared } : this.typed(value, type);
  }

  module(source: Node | null | undefined, name = '*'): Term {
    if (source?.type !== 'Literal') return UNKNOWN_TERM;
    return { kind: 'import', importer: this.tree.file, specifier: String(source.value), name };
  }

  /** An expression that nothing is known about, but that is equal to itself. */
  opaque(node: Node): Term {
    return { kind: 'unknown', node };
  }

  variable(node: Node, scope: Node, name: string, build: () => Term): VariableTerm {
    return { kind: 'variable', name, node, scope, value: later(build), isAlias: false };
  }

  parameter(owner: FunctionNode, index: number): Term {
    const node = owner.params[index];
    if (!node) return UNKNOWN_TERM;
    let term = this.#parameters.get(node);
    if (!term) {
      const inner = node.type === 'TSParameterProperty' ? node.parameter : node;
      const name = lastName(inner.type === 'AssignmentPattern' ? inner.left : inner) ?? '';
      const unbound = later(() => contextTerm(this, owner, index));
      this.#parameters.set(node, (term = { kind: 'parameter', name, node, owner, index, unbound }));
    }
    return term;
  }

  reference(identifier: Identifier, namespace: 'value' | 'type' = 'value'): Term {
    const { scopes } = this.tree;
    const binding = scopes.bindingOf(identifier, namespace);
    if (!binding) {
      const { name } = identifier;
      return name === 'undefined' ? NOTHING_TERM : { kind: 'global', name: name === 'global' ? 'globalThis' : name };
    }
    const variable = this.#variable(binding);
    const writes = scopes.writesTo(binding);
    // Two reads of a variable are the same value only if no assignment lies between them.
    const version = firstIndex(writes, (write) => write.range[0] >= identifier.range[0]);
    const term = writes.length > 0 ? changed(variable, { value: variable, version }) : variable;
    return scopes.isLocalTo(binding, identifier) || namespace === 'type' ? term : { kind: 'kept', of: term };
  }

  #variableOf(binding: Binding): VariableTerm {
    const { identifier, declaration, scope } = binding;
    const writes = this.tree.scopes.writesTo(binding);
    const variable = this.variable(identifier, scope, identifier.name, () => {
      const value = bindingTerm(this, binding);
      const stored = [
        declaration.type === 'VariableDeclarator' && declaration.init,
        ...writes.map(({ parent }) => parent),
      ];
      return { kind: 'kept', of: value, when: () => stored.some((node) => node && this.#isKept(node)) };
    });
    return changed(variable, { isAlias: writes.length === 0 });
  }

  #isKept(node: Node): boolean {
    return !!enclosingFunction(node) && isKept(this.tree, node.type === 'AssignmentExpression' ? node.right : node);
  }
}

export const termsOf = memoize((tree: Tree) => new TermBuilder(tree));

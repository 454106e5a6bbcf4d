import { enclosingFunction, type FunctionNode, type Identifier, lastName, type Node } from '../syntax/ast.js';
import { firstIndex } from '../syntax/lines.js';
import type { Binding } from '../syntax/scopes.js';
import type { Tree } from '../syntax/tree.js';
import { bindingTerm, contextTerm } from './binding-terms.js';
import { expressionTerm } from './expression-terms.js';
import { isKept, Stores } from './stores.js';
import { NOTHING_TERM, type ParameterTerm, type Term, UNKNOWN_TERM, type VariableTerm, VARYING } from './terms.js';
import { typeTerm } from './type-terms.js';

/** Turns one file's syntax into terms, each node once. */
export class TermBuilder {
  readonly #expressions = new Map<Node, Term>();
  readonly #types = new Map<Node, Term>();
  readonly #variables = new Map<Binding, VariableTerm>();
  readonly #parameters = new Map<Node, ParameterTerm>();
  readonly #pending: (() => void)[] = [];
  #stores?: Stores;

  constructor(readonly tree: Tree) {}

  get stores(): Stores {
    return (this.#stores ??= new Stores(this.tree));
  }

  /** Runs `build` and completes every term that its result reaches. */
  complete<T>(build: () => T): T {
    const result = build();
    for (let fill = this.#pending.pop(); fill; fill = this.#pending.pop()) fill();
    return result;
  }

  /** Puts off filling a term in, so that declarations may refer to each other and long chains need no stack. */
  later(fill: () => void): void {
    this.#pending.push(fill);
  }

  of(node: Node | null | undefined): Term {
    return node ? this.#once(this.#expressions, node, expressionTerm) : UNKNOWN_TERM;
  }

  type(node: Node | null | undefined): Term {
    return node ? this.#once(this.#types, node, typeTerm) : UNKNOWN_TERM;
  }

  typed(value: Term, type: Node | null | undefined): Term {
    return type ? { kind: 'typed', value, declared: this.type(type) } : value;
  }

  module(source: Node | null | undefined, name = '*'): Term {
    if (source?.type !== 'Literal') return UNKNOWN_TERM;
    return { kind: 'import', importer: this.tree.file, specifier: String(source.value), name };
  }

  /** An expression that nothing is known about, but that is equal to itself. */
  opaque(node: Node): Term {
    return { kind: 'unknown', id: this.idOf(node) };
  }

  siteOf(node: Node): string {
    return `${this.tree.file}:${node.range[0]}-${node.range[1]}`;
  }

  idOf(node: Node, name?: string): string {
    const varies = enclosingFunction(node) && !name?.startsWith('globalThis') ? VARYING : '';
    return varies + (name?.includes('.') ? `${this.tree.file}:${name}` : `${this.siteOf(node)} ${name ?? ''}`);
  }

  variable(at: Node, name: string, build: () => Term): VariableTerm {
    const id = this.idOf(at, name);
    const term: VariableTerm = { kind: 'variable', id, name, value: UNKNOWN_TERM, isAlias: false, isTopLevel: false };
    this.later(() => (term.value = build()));
    return term;
  }

  parameter(fn: FunctionNode, index: number): Term {
    const node = fn.params[index];
    if (!node) return UNKNOWN_TERM;
    let term = this.#parameters.get(node);
    if (!term) {
      const id = this.idOf(node, lastName(node.type === 'AssignmentPattern' ? node.left : node));
      const created: ParameterTerm = {
        kind: 'parameter',
        id,
        owner: this.of(fn),
        index,
        unbound: UNKNOWN_TERM,
      };
      this.later(() => (created.unbound = { kind: 'possibly', of: contextTerm(this, fn, index), id }));
      this.#parameters.set(node, (term = created));
    }
    return term;
  }

  reference(identifier: Identifier, namespace: 'value' | 'type' = 'value'): Term {
    const { scopes } = this.tree;
    const binding = scopes.bindingOf(identifier, namespace);
    if (!binding) return identifier.name === 'undefined' ? NOTHING_TERM : { kind: 'global', name: identifier.name };
    const variable = this.#variableOf(binding);
    const writes = scopes.writesTo(binding);
    // Two reads of a variable are the same value only if no assignment lies between them.
    const version = firstIndex(writes, (write) => write.range[0] >= identifier.range[0]);
    const term =
      writes.length > 0 ? { ...variable, value: variable, id: `${VARYING}${variable.id}/${version}` } : variable;
    return scopes.isLocalTo(binding, identifier) || namespace === 'type' ? term : { kind: 'kept', of: term };
  }

  #variableOf(binding: Binding): VariableTerm {
    let variable = this.#variables.get(binding);
    if (!variable) {
      const { identifier, declaration } = binding;
      variable = this.variable(identifier, identifier.name, () => {
        const value = bindingTerm(this, binding);
        const stored = declaration.type === 'VariableDeclarator' && declaration.init;
        const writes = this.tree.scopes.writesTo(binding).map(({ parent }) => parent);
        const isStored = [stored, ...writes].some((node) => node && enclosingFunction(node) && this.#isKept(node));
        return isStored ? { kind: 'kept', of: value } : value;
      });
      variable.isAlias = this.tree.scopes.writesTo(binding).length === 0;
      variable.isTopLevel = !enclosingFunction(declaration) && binding.kind !== 'parameter' && binding.kind !== 'type';
      this.#variables.set(binding, variable);
    }
    return variable;
  }

  #isKept(node: Node): boolean {
    return isKept(this.tree, node.type === 'AssignmentExpression' ? node.right : node);
  }

  #once(cache: Map<Node, Term>, node: Node, build: (terms: TermBuilder, node: Node) => Term): Term {
    let term = cache.get(node);
    if (!term) cache.set(node, (term = build(this, node)));
    return term;
  }
}

import { appendTo, memoize } from '../collections.js';
import { closest, enclosingFunction, type Identifier, isClass, isFunction, type Node, wrapped } from './ast.js';

export interface Binding {
  identifier: Identifier;
  kind: 'const' | 'let' | 'parameter' | 'function' | 'class' | 'import' | 'type' | 'enum';
  /** The declarator, import specifier or declaration; for a parameter, its function or catch clause. */
  declaration: Node;
  scope: Node;
}

/** The names that a parameter or the left side of a declaration binds. */
export function boundNames(pattern: Node | null): Identifier[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern];
    case 'ArrayPattern':
      return pattern.elements.flatMap(boundNames);
    case 'ObjectPattern':
      return pattern.properties.flatMap(boundNames);
    case 'Property':
      return boundNames(pattern.value);
    case 'AssignmentPattern':
      return boundNames(pattern.left);
    case 'RestElement':
      return boundNames(pattern.argument);
    case 'TSParameterProperty':
      return boundNames(pattern.parameter);
    default:
      return [];
  }
}

/** Whether an identifier or member access is being assigned to. */
export function isWrite(node: Node): boolean {
  const target = wrapped(node);
  const { parent } = target;
  switch (parent?.type) {
    case 'AssignmentExpression':
    case 'AssignmentPattern':
    case 'ForInStatement':
    case 'ForOfStatement':
      return parent.left === target;
    case 'Property':
      return parent.parent.type === 'ObjectPattern' && parent.value === target;
    default:
      return /^(UpdateExpression|ArrayPattern|RestElement)$/.test(parent?.type ?? '');
  }
}

const NO_BLOCKS = new Set(['ExportNamedDeclaration', 'ExportDefaultDeclaration', 'SwitchCase']);
const isBlock = (node: Node): node is Node => !NO_BLOCKS.has(node.type);
const blockOf = (declaration: Node): Node => closest(declaration, isBlock) ?? declaration;

const NAMES_A_TYPE = new Set<Binding['kind']>(['type', 'class', 'import', 'enum']);

/**
 * Which declaration each name refers to. A name is resolved only when a rule asks about it, which costs a small part
 * of a full scope analysis and works alike on every parser's tree.
 */
export class Scopes {
  readonly #scopes = { value: new Map<Node, Map<string, Binding>>(), type: new Map<Node, Map<string, Binding>>() };
  readonly #unresolved = new Map<string, Identifier[]>();
  readonly #references = new Map<Binding, Identifier[]>();
  readonly #writes = memoize((binding: Binding) => this.referencesTo(binding).filter(isWrite), new Map());

  /** Takes note of a node whose ancestors are linked. */
  visit(node: Node): void {
    switch (node.type) {
      case 'Identifier':
        return appendTo(this.#unresolved, node.name, node);
      case 'VariableDeclarator': {
        const { kind } = node.parent;
        const holdsVars = (each: Node): each is Node =>
          isFunction(each) || each.type === 'TSModuleBlock' || !each.parent;
        const hoisted = kind === 'var' && closest(node, holdsVars);
        const scope = hoisted || blockOf(node.parent);
        return this.#declare(node.id, kind === 'let' || kind === 'var' ? 'let' : 'const', node, scope);
      }
      case 'CatchClause':
        return this.#declare(node.param, 'parameter', node, node);
      case 'ImportSpecifier':
      case 'ImportDefaultSpecifier':
      case 'ImportNamespaceSpecifier':
        return this.#declare(node.local, 'import', node, blockOf(node.parent));
      case 'TSImportEqualsDeclaration':
        return this.#declare(node.id, 'import', node, blockOf(node));
      case 'TSEnumDeclaration':
        return this.#declare(node.id, 'enum', node, blockOf(node));
      case 'TSInterfaceDeclaration':
      case 'TSTypeAliasDeclaration':
        return this.#declare(node.id, 'type', node, blockOf(node));
      case 'TSTypeParameter':
        return this.#declare(node.name, 'type', node, node.parent.parent);
    }
    if (!isFunction(node) && !isClass(node)) return;
    const scope = node.type.endsWith('Declaration') ? blockOf(node) : node;
    this.#declare(node.id, isClass(node) ? 'class' : 'function', node, scope);
    if (isFunction(node)) for (const parameter of node.params) this.#declare(parameter, 'parameter', node, node);
  }

  /** The declaration of an identifier. Undefined for a global, and for any other node. */
  bindingOf(node: Node, namespace: 'value' | 'type' = 'value'): Binding | undefined {
    if (node.type !== 'Identifier') return undefined;
    const [scopes, { name }] = [this.#scopes[namespace], node];
    for (let scope: Node | undefined = node.parent; scope; scope = scope.parent) {
      const binding = scopes.get(scope)?.get(name);
      if (binding) return binding;
    }
    return undefined;
  }

  /** Every use of a binding in source order, writes included and its declaration not. */
  referencesTo(binding: Binding): Identifier[] {
    const { name } = binding.identifier;
    for (const identifier of this.#unresolved.get(name) ?? []) {
      const target = this.bindingOf(identifier);
      if (target && target.identifier.range[0] !== identifier.range[0]) appendTo(this.#references, target, identifier);
    }
    this.#unresolved.delete(name);
    return this.#references.get(binding) ?? [];
  }

  writesTo(binding: Binding): Identifier[] {
    return binding.kind === 'let' || binding.kind === 'parameter' ? this.#writes(binding) : [];
  }

  /** Whether a binding belongs to one call of the function around `node`. */
  isLocalTo(binding: Binding | undefined, node: Node): boolean {
    const owner = binding && binding.kind !== 'import' && enclosingFunction(binding.identifier);
    return !!owner && owner === enclosingFunction(node);
  }

  #declare(pattern: Node | null, kind: Binding['kind'], declaration: Node, scope: Node): void {
    for (const identifier of boundNames(pattern)) {
      const binding = { identifier, kind, declaration, scope };
      const values = kind === 'type' ? undefined : this.#namesIn(scope, 'value');
      if (values && !values.has(identifier.name)) values.set(identifier.name, binding);
      if (NAMES_A_TYPE.has(kind)) this.#namesIn(scope, 'type').set(identifier.name, binding);
    }
  }

  #namesIn(scope: Node, namespace: 'value' | 'type'): Map<string, Binding> {
    let names = this.#scopes[namespace].get(scope);
    if (!names) this.#scopes[namespace].set(scope, (names = new Map<string, Binding>()));
    return names;
  }
}

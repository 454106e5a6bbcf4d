import { appendTo } from '../collections.js';
import {
  ancestors,
  callTaking,
  isClass,
  isFunction,
  lastName,
  methodCallOn,
  type Node,
  propertyName,
  receiverOf,
  rootOf,
  unwrap,
  wrapped,
} from '../syntax/ast.js';
import { CHAINING_METHODS } from '../specs/libraries.js';
import { usesOf } from '../flow/reads.js';
import type { Tree } from '../syntax/tree.js';
import { ELEMENT } from './terms.js';

export const STORING_METHODS = /^(set|add|push|unshift)$/;

/** The class, or the object literal, that `this` means at a node, and whether it means an instance of it. */
export function thisOwner(node: Node): { owner: Node; isInstance: boolean } | undefined {
  for (const parent of ancestors(node)) {
    if (parent.parent?.type === 'ClassBody') {
      const isStatic = parent.type === 'StaticBlock' || ('static' in parent && parent.static);
      return { owner: parent.parent.parent, isInstance: !isStatic };
    }
    if (parent.type === 'FunctionDeclaration') return undefined;
    if (parent.type === 'FunctionExpression' && parent.parent.type !== 'MethodDefinition') {
      return parent.parent.type === 'Property' ? { owner: parent.parent.parent, isInstance: false } : undefined;
    }
  }
  return undefined;
}

export function classPath(owner: Node, isInstance: boolean): string {
  return `${isInstance ? 'instance' : 'object'}@${owner.range[0]}`;
}

/** What a file stores in properties and collections, by the path of the holder, such as `globalThis.cache`. */
export class Stores {
  readonly #byHolder = new Map<string, Map<string, Node[]>>();

  replacesBatches = false;

  constructor(private readonly tree: Tree) {
    for (const assignment of tree.all('AssignmentExpression')) {
      const target = unwrap(assignment.left);
      if (target.type !== 'MemberExpression') continue;
      this.replacesBatches ||= /^(multi|pipeline)$/.test(propertyName(target) ?? '') && isFunction(assignment.right);
      const isPlain = /^(\?\?|\|\||&&)?=$/.test(assignment.operator);
      this.#add(target.object, propertyName(target) ?? ELEMENT, isPlain ? assignment.right : assignment);
    }
    for (const update of tree.all('UpdateExpression')) {
      const target = unwrap(update.argument);
      if (target.type === 'MemberExpression') this.#add(target.object, propertyName(target) ?? ELEMENT, update);
    }
    for (const call of tree.all('CallExpression')) {
      const [receiver, name, value] = [receiverOf(call), lastName(call) ?? '', call.arguments.at(-1)];
      if (!receiver || !value) continue;
      if (STORING_METHODS.test(name)) this.#add(receiver, ELEMENT, value);
      else if (name === 'assign' && call.arguments[0]) this.#add(call.arguments[0], ELEMENT, call);
    }
  }

  /** The values stored in each property of a holder. */
  in(path: string | undefined): ReadonlyMap<string, Node[]> {
    return (path && this.#byHolder.get(path)) || new Map();
  }

  /** The path of the variable or field that a node initialises. */
  holderOf(initializer: Node): string | undefined {
    const { parent } = wrapped(initializer);
    if (parent?.type === 'VariableDeclarator') return this.pathOf(parent.id);
    if (parent?.type === 'AssignmentExpression') return this.pathOf(parent.left);
    if (parent?.type === 'LogicalExpression') return this.holderOf(parent);
    if (parent?.type !== 'PropertyDefinition') return undefined;
    return `${classPath(parent.parent.parent, !parent.static)}.${propertyName(parent)}`;
  }

  pathOf(node: Node): string | undefined {
    const inner = unwrap(node);
    if (inner.type === 'MemberExpression') {
      const holder = this.pathOf(inner.object);
      return holder && `${holder}.${propertyName(inner) ?? ELEMENT}`;
    }
    if (inner.type === 'ThisExpression') {
      const self = thisOwner(inner);
      return self ? classPath(self.owner, self.isInstance) : 'this';
    }
    if (inner.type !== 'Identifier') return undefined;
    const definition = this.tree.definitionOf(inner);
    if (definition.type === 'ObjectExpression') return classPath(definition, false);
    const named = definition.type === 'Identifier' ? definition : inner;
    const binding = this.tree.scopes.bindingOf(named);
    if (!binding) return named.name === 'global' ? 'globalThis' : named.name;
    return isClass(binding.declaration) ? classPath(binding.declaration, false) : `@${binding.identifier.range[0]}`;
  }

  #add(holder: Node, name: string, value: Node): void {
    const path = this.pathOf(holder);
    if (!path) return;
    const properties = this.#byHolder.get(path) ?? new Map<string, Node[]>();
    this.#byHolder.set(path, properties);
    appendTo(properties, name, value);
  }
}

/** The variable, property or collection in which a value, or something built around it, outlives its function's call. */
export function keeperOf(tree: Tree, node: Node, seen: Set<Node> = new Set()): Node | undefined {
  if (seen.has(node)) return undefined;
  seen.add(node);
  const outlives = (holder: Node): boolean => {
    const root = rootOf(holder);
    const binding = tree.scopes.bindingOf(root);
    if (!binding || !tree.scopes.isLocalTo(binding, holder)) return true;
    if (root === unwrap(holder) && wrapped(holder).parent?.type === 'AssignmentExpression') return false;
    // A request's own objects end with it. Any other object that was handed in may not.
    if (binding.kind === 'parameter')
      return !/^(req|request|res|reply|ctx|c|context|socket)$/.test(binding.identifier.name);
    return !/^(Object|Array|New)Expression$/.test(tree.definitionOf(root).type);
  };

  let value = wrapped(node);
  while (value.parent?.type === 'AwaitExpression') value = wrapped(value.parent);
  if (value.parent?.type === 'AssignmentExpression' && value.parent.right === value && outlives(value.parent.left)) {
    return value.parent.left;
  }
  const keeperAt = (use: Node): Node | undefined => {
    const { parent } = use;
    const chained = methodCallOn(use);
    if (chained) {
      const staysAround = CHAINING_METHODS.test(chained.name) || /^(then|catch|finally)$/.test(chained.name);
      return staysAround ? keeperOf(tree, chained.call, seen) : undefined;
    }
    const call = callTaking(use);
    const receiver = call && receiverOf(call);
    if (call && receiver && /^(set|add|push|unshift|decorate)$/.test(lastName(call) ?? ''))
      return outlives(receiver) ? receiver : undefined;
    if (call) return keeperOf(tree, call, seen);
    if (parent?.type === 'AssignmentExpression')
      return parent.right === use && outlives(parent.left) ? parent.left : undefined;
    if (parent?.type === 'Property') return keeperOf(tree, parent.parent, seen);
    return parent && /^(Array|Conditional|Logical)Expression$/.test(parent.type)
      ? keeperOf(tree, parent, seen)
      : undefined;
  };
  return usesOf(tree, value).reduce<Node | undefined>((found, use) => found ?? keeperAt(use), undefined);
}

export function isKept(tree: Tree, node: Node): boolean {
  return !!keeperOf(tree, node);
}

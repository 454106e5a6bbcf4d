import { groupBy, memoize } from '../collections.js';
import {
  callTaking,
  type Identifier,
  type Invocation,
  isClass,
  isFunction,
  lastName,
  type Node,
  propertyName,
  receiverOf,
  rootOf,
  type TSESTree,
  unwrap,
} from '../syntax/ast.js';
import { type Binding, boundNames } from '../syntax/scopes.js';
import type { Tree } from '../syntax/tree.js';
import { STORING_METHODS } from '../values/stores.js';

export const membersByName: (tree: Tree) => Map<string | undefined, TSESTree.MemberExpression[]> = memoize(
  (tree: Tree) => groupBy(tree.all('MemberExpression'), propertyName),
);
const typeNamesIn = memoize((tree: Tree) =>
  groupBy(
    [
      ...tree.all('TSTypeReference').map(({ typeName }) => typeName),
      ...tree.all('TSInterfaceHeritage').map(({ expression }) => expression),
    ],
    lastName,
  ),
);

/**
 * The syntax in one file that may lead to Redis: what has a client, a wrapper or a name such as `redis` inside it, and
 * the uses of what that is stored in. Only this is evaluated, so work grows with the Redis code and not with the file.
 */
export class Leads {
  readonly #marked = new Set<Node>();
  readonly #followed = new Set<Binding | string>();
  readonly #pending: Node[] = [];
  /** The calls whose callee may lead to Redis. */
  readonly calls = new Set<Invocation>();
  /** The arguments that may lead to Redis. */
  readonly arguments: Set<Node> = new Set();

  constructor(readonly tree: Tree) {}

  has(node: Node | null | undefined): boolean {
    if (!node || this.#marked.has(node)) return !!node;
    const bindings = [this.tree.scopes.bindingOf(node), this.tree.scopes.bindingOf(node, 'type')];
    return bindings.some((binding) => binding && this.#followed.has(binding));
  }

  /** Marks nodes and all that follows from them. A declared name stands for its uses. */
  add(nodes: Node[]): void {
    for (const node of nodes) {
      const binding = this.tree.scopes.bindingOf(node);
      if (binding?.identifier.range[0] === node.range[0]) this.#follow(node);
      this.#pending.push(node);
    }
    for (let node = this.#pending.pop(); node; node = this.#pending.pop()) {
      for (let child: Node | undefined = node; child && !this.#marked.has(child); child = child.parent) {
        this.#marked.add(child);
        if (child.parent) this.#spread(child, child.parent);
      }
    }
  }

  #push(nodes: Node[] = []): void {
    for (const node of nodes) this.#pending.push(node);
  }

  #follow(pattern: Node | null | undefined): void {
    for (const identifier of boundNames(pattern ?? null)) {
      for (const binding of [this.tree.scopes.bindingOf(identifier), this.tree.scopes.bindingOf(identifier, 'type')]) {
        if (!binding || this.#followed.has(binding)) continue;
        this.#followed.add(binding);
        this.#push(
          binding.kind === 'type'
            ? typeNamesIn(this.tree).get(identifier.name)
            : this.tree.scopes.referencesTo(binding),
        );
        if (
          binding.identifier.parent.type === 'TSParameterProperty' ||
          binding.identifier.parent.parent?.type === 'TSParameterProperty'
        )
          this.#followField(identifier.name);
      }
    }
  }

  #followField(name: string | undefined, ofAnyObject = false): void {
    const key = `${name} ${ofAnyObject}`;
    if (name === undefined || this.#followed.has(key)) return;
    this.#followed.add(key);
    const members = membersByName(this.tree).get(name);
    this.#push(
      ofAnyObject ? members : members?.filter(({ object }) => /^(ThisExpression|Super)$/.test(unwrap(object).type)),
    );
  }

  #store(place: Node): void {
    const target = unwrap(place);
    const root = rootOf(target);
    if (target.type === 'MemberExpression')
      this.#followField(propertyName(target) ?? lastName(target.object), root.type !== 'ThisExpression');
    this.#follow(root as Identifier);
    const holder = this.tree.definitionOf(root);
    if (holder.type === 'ObjectExpression') this.#pending.push(holder);
  }

  #spread(child: Node, parent: Node): void {
    if (isFunction(parent) && (parent.params as Node[]).includes(child)) this.#follow(child);
    switch (parent.type) {
      case 'CallExpression':
      case 'NewExpression':
        if (child === parent.callee) {
          this.calls.add(parent);
          for (const each of parent.arguments.flatMap((one) => (isFunction(one) ? one.params : []))) this.#follow(each);
        } else if (callTaking(child) && !isFunction(child)) {
          this.arguments.add(child);
          const holder = STORING_METHODS.test(lastName(parent) ?? '') ? receiverOf(parent) : undefined;
          if (holder) this.#store(holder);
        }
        return;
      case 'VariableDeclarator':
        return this.#follow(parent.id);
      case 'AssignmentExpression':
        return child === parent.right ? this.#store(parent.left) : undefined;
      case 'ForOfStatement':
        return child === parent.right && parent.left.type === 'VariableDeclaration'
          ? this.#follow(parent.left.declarations[0].id)
          : undefined;
      case 'Property':
      case 'PropertyDefinition':
      case 'MethodDefinition':
      case 'TSAbstractPropertyDefinition':
        return this.#followField(propertyName(parent));
    }
    if (isClass(parent) && child === parent.superClass) {
      this.#push([...this.tree.all('ThisExpression', parent), ...this.tree.all('Super', parent)]);
    }
    if (/^(Function|Class|TSInterface|TSTypeAlias)Declaration$/.test(parent.type) && 'id' in parent)
      this.#follow(parent.id);
    if (parent.type === 'TSTypeParameter') this.#follow(parent.name);
  }
}

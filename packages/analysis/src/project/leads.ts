import { groupBy, memoize } from '../collections.js';
import {
  callTaking,
  closest,
  enclosingFunction,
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
import { STORING_METHODS, thisOwner } from '../values/stores.js';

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

const GIVES_NO_OBJECT = /Statement$|^(Unary|Binary)Expression$|^(TemplateLiteral|Program|Decorator)$/;

/**
 * The syntax in one file whose value may lead to Redis: a client, a wrapper, a name such as `redis`, and wherever those
 * flow. Only this is evaluated, so work grows with the Redis code and not with the file.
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
      for (let child: Node | undefined = node; child && !this.#marked.has(child);) {
        this.#marked.add(child);
        if (/^(Function|Class|TSInterface|TSTypeAlias)Declaration$/.test(child.type) && 'id' in child)
          this.#follow(child.id);
        child = child.parent && this.#spread(child, child.parent);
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
    const holder = root.type === 'ThisExpression' ? thisOwner(root)?.owner : this.tree.definitionOf(root);
    if (holder?.type === 'ObjectExpression' || isClass(holder)) this.#pending.push(holder);
  }

  #spreadInCall(child: Node, call: Invocation): Node | undefined {
    if (child === call.callee) {
      this.calls.add(call);
      for (const each of call.arguments.flatMap((one) => (isFunction(one) ? one.params : []))) this.#follow(each);
      // Most results are replies. Those that are not get added once the callee is known.
      return call.type === 'NewExpression' || /^(then|catch|finally)$/.test(lastName(call) ?? '') ? call : undefined;
    }
    if (!callTaking(child) || isFunction(child)) return call;
    this.arguments.add(child);
    const holder = STORING_METHODS.test(lastName(call) ?? '') ? receiverOf(call) : undefined;
    if (holder) this.#store(holder);
    // A function that gives a client to its callback.
    const callback = this.tree.scopes.bindingOf(call.callee);
    if (callback?.kind === 'parameter') this.#pending.push(callback.declaration);
    return call;
  }

  /** Follows a lead into the names that take it. Gives the node around it that it makes a lead in turn, if any. */
  #spread(child: Node, parent: Node): Node | undefined {
    if (isFunction(parent) && (parent.params as Node[]).includes(child)) {
      this.#follow(child);
      const isCallback = this.tree.all('TSFunctionType', child).length > 0;
      return isCallback ? parent : child.type === 'TSParameterProperty' ? closest(parent, isClass) : undefined;
    }
    switch (parent.type) {
      case 'CallExpression':
      case 'NewExpression':
        return this.#spreadInCall(child, parent);
      case 'ReturnStatement':
        return enclosingFunction(parent);
      case 'VariableDeclarator':
        this.#follow(parent.id);
        return undefined;
      case 'AssignmentExpression':
        if (child === parent.right) this.#store(parent.left);
        return parent;
      case 'ForOfStatement':
        if (child === parent.right && parent.left.type === 'VariableDeclaration')
          this.#follow(parent.left.declarations[0].id);
        return undefined;
      case 'ConditionalExpression':
        return child === parent.test ? undefined : parent;
      case 'Property':
      case 'PropertyDefinition':
      case 'MethodDefinition':
      case 'TSAbstractPropertyDefinition':
        this.#followField(propertyName(parent));
        return parent;
      case 'TSTypeParameter':
        this.#follow(parent.name);
        return undefined;
    }
    if (isClass(parent) && child === parent.superClass) {
      this.#push([...this.tree.all('ThisExpression', parent), ...this.tree.all('Super', parent)]);
    }
    return GIVES_NO_OBJECT.test(parent.type) ? undefined : parent;
  }
}

import { isKept } from '../resolve/stores.js';
import { enclosingFunction, type FunctionNode, type Node, receiverOf, rootOf } from '../syntax/ast.js';
import { sourcesOf } from '../syntax/flow.js';
import type { Model } from './model.js';
import type { ClientCall } from './types.js';

function ownerOf(model: Model, node: Node, seen: Set<Node>): FunctionNode | undefined {
  const { tree, values } = model;
  const root = rootOf(node.type === 'AwaitExpression' ? node.argument : node);
  if (root.type === 'CallExpression' || root.type === 'NewExpression') {
    const client = values.of(root);
    if (client.kind !== 'client') return enclosingFunction(root);
    const batchOwner = client.batch && receiverOf(root);
    if (batchOwner) return ownerOf(model, batchOwner, seen);
    // Of a getter whose source is out of sight, nothing says that it gives the same client twice.
    const isOwn = client.isFresh ? !isKept(tree, root) : !client.origins;
    return isOwn ? enclosingFunction(root) : undefined;
  }
  const binding = tree.scopes.bindingOf(root);
  const fn = binding && enclosingFunction(binding.identifier);
  if (!binding || !fn || seen.has(root)) return fn;
  seen.add(root);
  const sources = sourcesOf(tree, binding).filter((source) => values.of(source).kind !== 'nothing');
  const owners = sources.map((source) => ownerOf(model, source, seen));
  return owners.length === 0 || owners.includes(enclosingFunction(sources[0] ?? root)) ? fn : owners[0];
}

/**
 * The function that makes or is given a call's client each time it runs. Undefined for a client that lasts, such as
 * a module's or a field's.
 */
export function clientOwnerOf(model: Model, { receiver }: ClientCall): FunctionNode | undefined {
  return ownerOf(model, receiver, new Set());
}

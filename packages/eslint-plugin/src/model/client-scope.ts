import {
  enclosingFunction,
  fieldValues,
  type FunctionNode,
  isKept,
  lastName,
  type Node,
  receiverOf,
  rootOf,
  sourcesOf,
  unwrap,
} from '@redislint/analysis';
import type { Model } from './model.js';
import { producerOf } from './replies.js';
import type { ClientCall } from './types.js';

const MAKES = /^(create|make|new|open|build|acquire|borrow|take)/;

function ownerOf(model: Model, node: Node, seen: Set<Node>): FunctionNode | undefined {
  const { tree, values } = model;
  const root = rootOf(node.type === 'AwaitExpression' ? node.argument : node);
  if (root.type === 'CallExpression' || root.type === 'NewExpression') {
    const client = values.of(root);
    if (client.kind !== 'client') return enclosingFunction(root);
    const batchOwner = client.batch && receiverOf(root);
    if (batchOwner) return ownerOf(model, batchOwner, seen);
    // Of a getter whose source is out of sight, nothing says that it gives the same client twice.
    const isMade = client.isFresh || MAKES.test(lastName(root) ?? '');
    const isOwn = isMade ? !isKept(tree, root) : !client.origins;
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

/**
 * Equal for two calls that are surely on one connection. A client's id alone is not enough for that: a function that
 * remembers what it makes may still make a new client for each call, or for each name that it is given.
 */
export function connectionKeyOf({ tree, values }: Model, { client, receiver }: ClientCall): string | undefined {
  const held = tree.definitionOf(receiver);
  const [stored, ...others] = fieldValues(tree, held);
  const source = producerOf(tree, stored && others.length === 0 ? stored : held);
  if (!client.id || source.type !== 'CallExpression' || client.batch) return client.id?.serial.toString();
  const isAskedEachTime = !stored && (!!enclosingFunction(source) || (source === held && held === unwrap(receiver)));
  return `${client.id.serial} ${isAskedEachTime ? tree.textOf(source) : values.seen.at(source).place.serial}`;
}

import { type Invocation, lastName, unwrap } from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import type { Client } from '../values/values.js';
import type { Model } from './model.js';
import type { Connection } from './types.js';

function makerOf(model: Model, node: Invocation, { origins = [] }: Client): Connection['madeBy'] | undefined {
  if (/^(duplicate|createPool)$/.test(lastName(node) ?? '') && unwrap(node.callee).type === 'MemberExpression')
    return 'duplicate';
  if (node.type === 'NewExpression' || origins.some(({ site }) => site.node === node)) return 'constructor';
  // A factory in this file is represented by the constructor inside it.
  const callee = model.at(node.callee).value();
  return callee.kind === 'shape' && callee.callables?.some((each) => treeOf(each.node) === model.tree)
    ? undefined
    : 'factory';
}

export function findConnections(model: Model): Connection[] {
  return model.project.candidatesIn(model.tree).flatMap((node): Connection[] => {
    const made = model.at(node);
    const client = model.project.mayLeadToRedis(node) ? made.value() : undefined;
    if (client?.kind !== 'client' || !client.isFresh || client.id !== made.place) return [];
    const madeBy = makerOf(model, node, client);
    return madeBy ? [{ node, client, madeBy }] : [];
  });
}

import { type Invocation, lastName, type Node, rootOf, unwrap } from '@redislint/analysis';
import type { Model } from './model.js';
import type { Connection } from './types.js';

/** Evaluating every call would parse every import, so only likely names and the sources of used clients are tried. */
const LIKELY_NAME = /redis|valkey|^(duplicate|createPool|Cluster)$/i;

function importSource({ tree }: Model, callee: Node): string {
  const declaration = tree.scopes.bindingOf(rootOf(callee))?.declaration;
  const source = declaration?.type === 'VariableDeclarator' ? declaration.init : declaration?.parent;
  if (source?.type === 'ImportDeclaration') return source.source.value;
  return source?.type === 'CallExpression' && lastName(source) === 'require' ? tree.textOf(source) : '';
}

function viaOf(model: Model, node: Invocation, originSites: (string | undefined)[]): Connection['via'] | undefined {
  if (/^(duplicate|createPool)$/.test(lastName(node) ?? '') && unwrap(node.callee).type === 'MemberExpression') {
    return 'duplicate';
  }
  if (node.type === 'NewExpression' || originSites.includes(model.values.siteOf(node))) return 'constructor';
  // A factory in this file is represented by the constructor inside it.
  const callee = model.values.of(node.callee);
  return callee.kind === 'shape' && callee.file === model.tree.file ? undefined : 'factory';
}

export function findConnections(model: Model): Connection[] {
  const { tree, values } = model;
  const used = new Set(model.clientCalls.map(({ client }) => client.id));
  const invocations = [...tree.all('NewExpression'), ...tree.all('CallExpression')].sort(
    (a, b) => a.range[0] - b.range[0],
  );
  return invocations.flatMap((node): Connection[] => {
    const site = values.siteOf(node);
    const isLikely = LIKELY_NAME.test(lastName(node) ?? '') || /redis|valkey/i.test(importSource(model, node.callee));
    const client = isLikely || used.has(site) ? values.of(node) : undefined;
    if (client?.kind !== 'client' || !client.isFresh || client.id !== site) return [];
    const via = viaOf(model, node, client.origins?.map((origin) => origin.site) ?? []);
    return via ? [{ node, client, via }] : [];
  });
}

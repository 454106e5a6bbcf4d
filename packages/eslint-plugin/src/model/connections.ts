import type { Model } from './model.js';
import type { Connection } from './types.js';

export function findConnections({ seen }: Model): Connection[] {
  return seen.connections.map(({ node, client, madeBy }) => ({ node, client, via: madeBy }));
}

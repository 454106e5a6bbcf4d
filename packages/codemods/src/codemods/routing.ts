import { clientOption, versionIs } from '@redislint/analysis';
import { type Command } from '@redislint/eslint-plugin/internal';
import { decline } from '../engine/codemod.js';

/** The Cluster client of node-redis 4 sends `eval` to any node, and gives up after some redirections. */
export function misroutesScripts({ client, batch }: Command): boolean {
  // Only version 6 has a prefix, which a raw command would not get.
  const isNewer = versionIs(client, '>=5.0.0') || clientOption(client, 'keyPrefix').kind === 'constant';
  if (client.dialect !== 'node-redis' || isNewer || batch) return false;
  if (client.topology === 'mixed')
    decline('node-redis 4 takes a script in one way on a Cluster, and in another without');
  return client.topology === 'cluster';
}

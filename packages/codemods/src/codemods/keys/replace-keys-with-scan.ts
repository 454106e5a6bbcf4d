import {
  awaitOf,
  clientOption,
  CLOSING_METHODS,
  contains,
  enclosingFunction,
  insertAt,
  isFunction,
  mayPrecede,
  memoize,
  type Node,
  replace,
  type TextEdit,
  versionIs,
} from '@redislint/analysis';
import { type Command, type Model } from '@redislint/eslint-plugin/internal';
import { type Codemod, decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { changeWith } from '../change.js';
import { isOptional, unlessMissing } from '../optional.js';
import { everyCallerWaits } from '../project/callers.js';
import { clusterScanHelper, scanHelper } from './scan-helpers.js';

const closingsIn = memoize(({ clientCalls }: Model) =>
  clientCalls.filter(({ method }) => CLOSING_METHODS.test(method)),
);

/** QUIT waits for a KEYS that is on its way, but would cut a scan off between two pages. */
function isClosedMeanwhile({ model }: Context, { call }: Command): boolean {
  const wait = awaitOf(call);
  return closingsIn(model).some((other) => {
    if (enclosingFunction(other.call) !== enclosingFunction(call)) return false;
    return mayPrecede(call, other.call) && (!wait || contains(wait, other.call));
  });
}

function patternOf(context: Context, command: Command): Node {
  const { client, args, method, batch } = command;
  const [pattern, ...rest] = args;
  if (batch) decline('it is queued in a pipeline or MULTI, where a scan cannot follow its cursor');
  const mapping = clientOption(client, 'commandOptions.typeMapping');
  if (
    method.endsWith('Buffer') ||
    (client.dialect === 'node-redis' && mapping.kind === 'shape' && !mapping.isForeign)
  ) {
    decline('the keys come back as buffers');
  }
  if (rest.some((each) => isFunction(context.tree.definitionOf(each)))) decline('the keys go to a callback');
  const hasOptions =
    rest.length > 0 || (command.isRaw && client.dialect === 'node-redis' && command.call.arguments.length > 1);
  if (!pattern || pattern.type === 'SpreadElement' || hasOptions || !contains(command.call, pattern)) {
    decline('the call has other arguments than a pattern');
  }
  if (/^Buffer\./.test(context.tree.textOf(context.tree.definitionOf(pattern)))) decline('the pattern is a buffer');
  if (client.own?.('scan')) decline('the class of the client has its own `scan`');
  if (isClosedMeanwhile(context, command)) decline('the connection can be closed before the scan is done');
  return pattern;
}

function callEdits(context: Context, command: Command, helper: string, pattern: Node): TextEdit[] {
  const { tree, model } = context;
  const { call, receiver } = command;
  const client = receiver.type === 'Super' ? 'this' : tree.textOf(receiver);
  if (command.isRaw || isOptional(model, command)) {
    return [replace(call, unlessMissing(model, command, `${helper}(${client}, ${tree.textOf(pattern)})`))];
  }
  const open = tree.text.indexOf('(', (call.typeArguments ?? call.callee).range[1]) + 1;
  const gap = /^\r?\n[ \t]*/.exec(tree.text.slice(open, pattern.range[0]))?.[0];
  return [
    replace({ range: [call.range[0], open] }, `${helper}(`),
    insertAt(open, gap ? `${gap}${client},` : `${client}, `),
  ];
}

/** `redis.keys(pattern)` becomes `scanKeys(redis, pattern)`: a promise of the same keys, so it fits wherever that stood. */
export const replaceKeysWithScan: Codemod = (context) => {
  const { command } = context;
  const { client } = command;
  const pattern = patternOf(context, command);
  // Where the server is a Cluster, a client that is only typed as a single server's may be the Cluster's.
  const isInDoubt = context.model.isCluster(client) && client.dialect !== 'upstash' && !!client.id && !client.origins;
  const isCluster = client.topology === 'cluster' || client.topology === 'mixed' || isInDoubt;
  const edits = callEdits(context, command, (isCluster ? clusterScanHelper : scanHelper)(context, client), pattern);
  const askedEveryNode = client.dialect === 'node-redis' && !command.isRaw && versionIs(client, '>=6.4.0');
  const risks = [
    isCluster && !askedEveryNode && 'it scans every master of the Cluster, where KEYS asked only one node',
    !everyCallerWaits(context.model, command.call) &&
      'a caller may not wait for the result, and the scan can then find keys that the caller goes on to write',
  ];
  return changeWith(risks, 'Replace KEYS with SCAN', edits);
};

import {
  awaitOf,
  clientOption,
  CLOSING_METHODS,
  contains,
  enclosingFunction,
  insertAt,
  mayPrecede,
  memoize,
  Model,
  type Node,
  type Operation,
  printingOf,
  replace,
  type TextEdit,
  versionIs,
} from '@redislint/analysis';
import { isCluster } from '@redislint/eslint-plugin/internal';
import { type Codemod, decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { changeWith } from '../change.js';
import { argumentsOf, direct, hasCallback, isOptional, isWrittenIn } from '../commands.js';
import { unlessMissing } from '../effects.js';
import { everyCallerWaits } from '../project/callers.js';
import { clusterScanHelper, scanHelper } from './scan-helpers.js';

const closingsIn = memoize(({ calls }: Model) => calls.filter(({ method }) => CLOSING_METHODS.test(method)));

/** QUIT waits for a KEYS that is on its way, but would cut a scan off between two pages. */
function isClosedMeanwhile({ model }: Context, { call }: Operation): boolean {
  const wait = awaitOf(call);
  return closingsIn(model).some((other) => {
    if (enclosingFunction(other.call) !== enclosingFunction(call)) return false;
    return mayPrecede(call, other.call) && (!wait || contains(wait, other.call));
  });
}

function checkedPattern(context: Context, command: Operation): Node {
  const { client, method, batch } = command;
  const [pattern, ...rest] = argumentsOf(command);
  const { bufferOption, hasRawOptions } = printingOf(client);
  if (batch) decline('it is queued in a pipeline or MULTI, where a scan cannot follow its cursor');
  const mapping = bufferOption ? clientOption(client, bufferOption) : undefined;
  if (method.endsWith('Buffer') || (mapping?.kind === 'shape' && !mapping.isForeign)) {
    decline('the keys come back as buffers');
  }
  if (hasCallback(context.model, command)) decline('the keys go to a callback');
  const hasOptions = rest.length > 0 || (command.isRaw && hasRawOptions && command.call.arguments.length > 1);
  if (!pattern || pattern.type === 'SpreadElement' || hasOptions || !isWrittenIn(command, command.args[0])) {
    decline('the call has other arguments than a pattern');
  }
  if (/^Buffer\./.test(context.tree.textOf(context.tree.definitionOf(pattern)))) decline('the pattern is a buffer');
  if (client.own?.('scan')) decline('the class of the client has its own `scan`');
  if (isClosedMeanwhile(context, command)) decline('the connection can be closed before the scan is done');
  return pattern;
}

function callEdits(context: Context, command: Operation, helper: string, pattern: Node): TextEdit[] {
  const { tree, model } = context;
  const { call, receiver } = command;
  const client = receiver.node.type === 'Super' ? 'this' : receiver.source;
  if (command.isRaw || isOptional(command)) {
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
  const command = direct(context.operation);
  const { client } = command;
  const { scan, asksAllForKeysIn } = printingOf(client);
  const pattern = checkedPattern(context, command);
  // Where the server is a Cluster, a client that is only typed as a single server's may be the Cluster's.
  const isInDoubt = isCluster(context.config, client) && !!scan.cluster && !!client.id && !client.origins;
  const hasNodes = client.topology === 'cluster' || client.topology === 'mixed' || isInDoubt;
  const edits = callEdits(context, command, (hasNodes ? clusterScanHelper : scanHelper)(context, client), pattern);
  const askedEveryNode = asksAllForKeysIn && !command.isRaw && versionIs(client, asksAllForKeysIn);
  const risks = [
    hasNodes && !askedEveryNode && 'it scans every master of the Cluster, where KEYS asked only one node',
    !everyCallerWaits(context.model, command.call) &&
      'a caller may not wait for the result, and the scan can then find keys that the caller goes on to write',
  ];
  return changeWith(risks, 'Replace KEYS with SCAN', edits);
};

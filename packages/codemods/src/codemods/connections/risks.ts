import {
  awaitOf,
  callsOf,
  enclosingFunction,
  type FunctionNode,
  lastName,
  nameOf,
  type Node,
  type Tree,
  usesOf,
} from '@redislint/analysis';
import { handlersOf, triggerOf } from '@redislint/eslint-plugin/internal';
import type { Context } from '../../engine/context.js';
import { privateCallsOf } from '../callers.js';
import { failFastEdits } from './making.js';
import type { Site } from './site.js';

/** A function on the way to a node that something other than a handler can call. */
function otherEntry(tree: Tree, node: Node, seen = new Set<Node>()): FunctionNode | 'top level' | undefined {
  const fn = enclosingFunction(node);
  if (!fn) return 'top level';
  if (seen.has(fn) || triggerOf(tree, fn)) return undefined;
  seen.add(fn);
  const isCallback = !nameOf(fn) && callsOf(tree, fn).length === 0;
  const calls = isCallback ? [fn] : privateCallsOf(tree, fn);
  return calls ? calls.map((call) => otherEntry(tree, call, seen)).find(Boolean) : fn;
}

/** What sharing a client changes, beyond that a server's request handlers share a connection which stays open. */
export function risksOf(context: Context, site: Site): string[] {
  const { tree } = context;
  const { connection, uses, recipe, listeners } = site;
  const handlers = handlersOf(tree, connection.node);
  const triggers = handlers.map(({ trigger }) => trigger);
  const onlyPings = uses.commands.length > 0 && uses.commands.every(({ name }) => name === 'ping');
  const entry = otherEntry(tree, connection.node);
  const isFlushedByQuit =
    uses.closes.some(awaitOf) &&
    uses.commands.some(
      ({ call, batch, iterates }) => !batch && !iterates && usesOf(tree, call).length === 0 && !awaitOf(call),
    );
  const endsWithEventLoop = handlers.some(
    ({ fn }) =>
      /^(callback|cb|done)$/.test(lastName(fn.params[2] ?? fn) ?? '') &&
      /^_?(event|evt)$/.test(lastName(fn.params[0] ?? fn) ?? ''),
  );
  const risks = [
    (triggers.includes('health check') || onlyPings) &&
      'a health check no longer shows that a new connection can be made',
    triggers.includes('job') && 'the connection stays open between jobs, so the process does not end by itself',
    entry &&
      !triggers.includes('health check') &&
      `the connection stays open, so a script that ${entry === 'top level' ? 'runs this file' : `calls ${nameOf(entry)}()`} does not end by itself`,
    endsWithEventLoop && 'the connection stays open, and a Lambda handler with a callback waits for it to close',
    recipe.usesThis && 'each instance of the class keeps a connection open, so the class must not be made per request',
    recipe.doubt && `${recipe.doubt}() is called once, not for each request`,
    connection.via === 'factory' && `whatever ${lastName(connection.node)}() does for a new client, it now does once`,
    uses.strangers[0] && `${uses.strangers[0]}() gets the shared client, and must not close it or change its state`,
    listeners.length < uses.listeners.length &&
      "errors go to console.error, as the client's own listener needs a request",
    isFlushedByQuit && 'nothing waits any more for the commands that are not awaited',
    !failFastEdits(context, site) && 'while Redis is down, requests may wait for it where they failed',
  ];
  return risks.filter((risk) => typeof risk === 'string');
}

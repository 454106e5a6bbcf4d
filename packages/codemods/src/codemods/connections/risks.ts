import {
  awaitOf,
  clientOption,
  enclosingFunction,
  FAILS_WHILE_OFFLINE,
  filesWith,
  handlersOf,
  lastName,
  mayPrecede,
  Model,
  type Node,
  usesOf,
} from '@redislint/analysis';
import { Context } from '../../engine/context.js';
import type { Risk } from '../change.js';
import { quoted } from '../effects.js';
import { onlyRoutesRun } from '../project/callers.js';
import { mayHaveOption, runsInNodeServer } from '../project/clients.js';
import { failFastEdits } from './making.js';
import { optionEffects } from './recipe.js';
import { canUnref, type Site } from './site.js';

const SETS_ENVIRONMENT = /process\.env(\.\w+|\[[^\]]+\])\s*(\?\?|\|\|)?=[^=]|(assign\(|delete )process\.env/;

/** Something in the options that may be otherwise for another request. */
function doubtOf(model: Model, { connection, recipe }: Site): Node | undefined {
  return optionEffects(model, connection.node, recipe).find(({ kind }) => {
    return kind === 'environment'
      ? filesWith(model.project, SETS_ENVIRONMENT).length > 0
      : kind === 'unknown' || kind === 'read';
  })?.node;
}

/** Whether a command may follow the response. Only an open request keeps the process alive for a shared client. */
function outlastsRequest({ tree }: Model, { connection, uses }: Site): boolean {
  const fn = enclosingFunction(connection.node);
  const isOfRequest = (name: Node): boolean => tree.scopes.bindingOf(name)?.declaration === fn;
  const replies = tree.all('ExpressionStatement', fn).filter(({ expression }) => {
    const call = expression.type === 'AwaitExpression' ? expression.argument : expression;
    return call.type === 'CallExpression' && tree.all('Identifier', call.callee).some(isOfRequest);
  });
  return uses.commands.some(({ call, batch, iterates }) => {
    const isDropped = !batch && !iterates && usesOf(tree, call).length === 0 && !awaitOf(call);
    return isDropped || replies.some((reply) => mayPrecede(reply, call));
  });
}

/** What sharing a client changes, beyond that the handlers of a Node server share a connection. */
export function risksOf(context: Context, site: Site): Risk[] {
  const { model } = context;
  const { connection, uses, recipe, listeners, sharing } = site;
  const { node, client, madeBy } = connection;
  const onlyPings = uses.commands.length > 0 && uses.commands.every(({ name }) => name === 'ping');
  const isHealthCheck =
    onlyPings || [...handlersOf(model.project, node)].some(({ trigger }) => trigger === 'health check');
  const doubt = doubtOf(model, site);
  const strategy = clientOption(client, 'socket.reconnectStrategy');
  const retries =
    !!sharing.stopsRetriesIn && uses.listeners.length > 0 && !(strategy.kind === 'constant' && !strategy.value);
  return [
    isHealthCheck && 'a health check no longer shows that a new connection can be made',
    (!runsInNodeServer(model) || !onlyRoutesRun(model, node)) &&
      'nothing shows that only the routes of a long-running Node server run this, and a script, Lambda or Workers cannot keep a connection',
    recipe.usesThis && 'each instance of the class keeps a connection open, so the class must not be made per request',
    doubt && `${quoted(model, doubt)} is evaluated once, not for each request`,
    madeBy !== 'constructor' && `whatever ${lastName(node)}() does for a new client, it now does once`,
    !canUnref(site) && 'the connection keeps the process alive',
    retries && 'while Redis is down, the retries of the client keep the process alive',
    uses.strangers[0] && `${uses.strangers[0]}() gets the shared client, and must not close it or change its state`,
    listeners.length < uses.listeners.length &&
      "errors go to console.error, as the client's own listener needs a request",
    outlastsRequest(model, site) && 'the process no longer waits for the commands that outlast a request',
    FAILS_WHILE_OFFLINE.some((option) => mayHaveOption(model, client, option)) &&
      'requests can fail while the client reconnects, where a new client would have connected',
    !failFastEdits(context, site) && 'while Redis is down, requests may wait for it where they failed',
  ];
}

import {
  callsOf,
  callTaking,
  CLOSING_METHODS,
  enclosingFunction,
  type FunctionNode,
  hasWord,
  inputsOf,
  isKept,
  isStartUpName,
  LIBRARIES,
  nameOf,
  usesOf,
} from '@redislint/analysis';
import { handlersOf, isReturned, runsOnce } from '../../model/callers.js';
import { loopAround } from '../../model/loops.js';
import type { Model } from '../../model/model.js';
import { isScript } from '../../model/script-files.js';
import type { Command, Connection } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

function commandsOf(model: Model, { client }: Connection): Command[] {
  return model.callsOn(client).flatMap(({ call }) => model.commandAt(call) ?? []);
}

/** A subscriber or a blocking reader needs a connection of its own. */
function isDedicated(model: Model, connection: Connection): boolean {
  const { tree } = model;
  const commands = commandsOf(model, connection);
  // When other code sends the commands, the variable's name is all there is to go by.
  const names = commands.length === 0 ? usesOf(tree, connection.node).map((use) => tree.textOf(use)) : [];
  return (
    hasWord(names, /^(sub|subscriber|listener|blocking)$/) ||
    commands.some(({ traits, name, call }) => {
      return traits.subscribes || (traits.blocks && (!name.startsWith('xread') || /block/i.test(tree.textOf(call))));
    })
  );
}

function mayBeClosed(model: Model, { client, node }: Connection): boolean {
  const isHandedOn = usesOf(model.tree, node).some((use) => use.parent?.type !== 'MemberExpression');
  return isHandedOn || model.callsOn(client).some(({ method }) => CLOSING_METHODS.test(method));
}

/** A helper that connects for the key or the callback that its caller gives it does so for each use, whoever calls it. */
function isPerUseHelper(model: Model, connection: Connection, fn: FunctionNode): boolean {
  const { tree } = model;
  const { node } = connection;
  const callers = callsOf(tree, fn).map(enclosingFunction);
  const isStartUp = [fn, ...callers].some((each) => !each || isStartUpName(nameOf(each)));
  if (!nameOf(fn) || enclosingFunction(fn) || isStartUp || isScript(tree)) return false;
  if (isKept(tree, node) || runsOnce(tree, node) || isReturned(tree, node)) return false;
  const isLent = usesOf(tree, node).some((use) => {
    const callee = callTaking(use)?.callee;
    return !!callee && tree.scopes.bindingOf(callee)?.declaration === fn;
  });
  if (isLent && model.callsOn(connection.client).some(({ method }) => CLOSING_METHODS.test(method))) return true;
  return commandsOf(model, connection).some(({ key, host, call }) => {
    if (host !== fn || !key || key.isList || loopAround(call)) return false;
    return [...inputsOf(tree, key.node)].some(({ kind, scope }) => kind === 'parameter' && scope === fn);
  });
}

export default defineRule({
  name: 'no-connection-per-request',
  description: 'Disallow opening a Redis connection for each request or job',
  severity: 'error',
  preset: 'recommended',
  messages: {
    perRequest:
      "This opens a connection for every {{trigger}}, so each one pays for a handshake and a burst uses up the server's connections. Make one client and share it.",
    leaked:
      'This opens a connection to wait on for every {{trigger}} and nothing closes it, so connections pile up until the server refuses new ones. Close it when the {{trigger}} ends, or share one.',
  },
  /** Related: the handlers that lead to it. */
  *check(model) {
    for (const connection of model.connections) {
      const { client, node } = connection;
      const fn = enclosingFunction(node);
      if (!fn || !client.library || !LIBRARIES[client.library].connects || client.topology === 'pool') continue;
      const handlers = handlersOf(model.tree, node);
      if (handlers.length === 0 && !isPerUseHelper(model, connection, fn)) continue;
      const dedicated = isDedicated(model, connection);
      if (dedicated && mayBeClosed(model, connection)) continue;
      yield {
        subject: connection,
        messageId: dedicated ? 'leaked' : 'perRequest',
        data: { trigger: handlers[0]?.trigger ?? 'call' },
        related: handlers.map((handler) => handler.fn),
      };
    }
  },
});

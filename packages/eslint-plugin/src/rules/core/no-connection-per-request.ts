import { handlersOf, runsOnce } from '../../model/callers.js';
import { isStartUpName } from '../../model/handlers.js';
import type { Model } from '../../model/model.js';
import type { Connection } from '../../model/types.js';
import { CLOSING_METHODS, LIBRARIES } from '../../redis/libraries.js';
import { isKept } from '../../resolve/stores.js';
import { callTaking, enclosingFunction, type FunctionNode, methodCallOn, nameOf } from '../../syntax/ast.js';
import { callsOf, inputsOf, usesOf } from '../../syntax/flow.js';
import { defineRule } from '../rule.js';

/** A subscriber or a blocking reader needs a connection of its own. */
function isDedicated(model: Model, { client, node }: Connection): boolean {
  const commands = model.callsOn(client).flatMap(({ call }) => model.commandAt(call) ?? []);
  if (commands.length === 0) return !!model.tree.textOf(node.parent).match(/^\w*(sub|Sub|block|Block|listen|Listen)/);
  return commands.some(({ traits, name, args }) => {
    return (
      traits.subscribes ||
      (traits.blocks && (!name.startsWith('xread') || args.some((each) => /block/i.test(model.tree.textOf(each)))))
    );
  });
}

function mayBeClosed(model: Model, { client, node }: Connection): boolean {
  const isHandedOn = usesOf(model.tree, node).some(
    (use) => !methodCallOn(use) && (!!callTaking(use) || use.parent?.type !== 'MemberExpression'),
  );
  return isHandedOn || model.callsOn(client).some(({ method }) => CLOSING_METHODS.test(method));
}

/** A helper for other files that connects to work on the one key that its caller names runs once per use of a key. */
function isPerKeyHelper(model: Model, { client, node }: Connection, fn: FunctionNode): boolean {
  const { tree } = model;
  if (
    !nameOf(fn) ||
    enclosingFunction(fn) ||
    isStartUpName(nameOf(fn)) ||
    /(^|[\\/])(scripts?|bin|cli|tools)[\\/][^\\/]+$/.test(tree.file)
  )
    return false;
  const isRunAtLoad = callsOf(tree, fn).some(
    (call) => !enclosingFunction(call) || isStartUpName(nameOf(enclosingFunction(call))),
  );
  if (isRunAtLoad || isKept(tree, node) || runsOnce(tree, node)) return false;
  if (usesOf(tree, node).some((use) => use.parent?.type === 'ReturnStatement' || use.parent?.type === 'Property'))
    return false;
  return model.callsOn(client).some(({ call, host }) => {
    const key = model.commandAt(call)?.key;
    return (
      host === fn &&
      !!key &&
      !key.isList &&
      [...inputsOf(tree, key.node)].some(({ kind, scope }) => kind === 'parameter' && scope === fn) &&
      key.varies &&
      !tree.all('ForOfStatement', fn).length
    );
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
      if (handlers.length === 0 && !isPerKeyHelper(model, connection, fn)) continue;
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

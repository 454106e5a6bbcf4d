import {
  addressesOf,
  callsOf,
  callTaking,
  comesAlong,
  type Connection,
  enclosingFunction,
  type FunctionNode,
  type Handler,
  handlersOf,
  hasWord,
  holdsConnection,
  instanceOn,
  isClosedBy,
  isKept,
  isOperation,
  isReturned,
  isStartUpName,
  lastName,
  lateMemosOf,
  LIBRARIES,
  libraryObjectsOf,
  loopAround,
  type Model,
  nameOf,
  namesIn,
  type Node,
  parametersIn,
  runsOnce,
  SETTINGS_WORD,
  treeOf,
  usesOf,
  WAITING_WORD,
} from '@redislint/analysis';
import { defineRule, type Report } from '../rule.js';

/** A few handlers show that a connection recurs, and each one more may parse files. */
const MAX_HANDLERS = 12;

function connects({ client }: Connection): boolean {
  if (client.library) return LIBRARIES[client.library].connects && client.topology !== 'pool';
  return libraryObjectsOf(client).some((each) => each.opensConnection);
}

/** A subscriber, a blocking reader or a worker needs a connection of its own. */
function isDedicated({ project, tree }: Model, { client, node }: Connection): boolean {
  const operations = project.callsOn(client).filter(isOperation);
  // When other code sends the commands, the variable's name is all there is to go by.
  const names = operations.length === 0 ? usesOf(tree, node).map((use) => tree.textOf(use)) : [];
  const waits = operations.some((each) => each.traits.subscribes || holdsConnection(each));
  return waits || client.object?.spec.kind === 'worker' || hasWord(names, WAITING_WORD);
}

function mayBeClosed({ project, tree }: Model, { client, node }: Connection): boolean {
  return (
    usesOf(tree, node).some((use) => use.parent?.type !== 'MemberExpression') || isClosedBy(project.callsOn(client))
  );
}

/** A helper that connects for the key or the callback that its caller gives it does so for each use, whoever calls it. */
function isPerUseHelper({ project, tree }: Model, { node, client }: Connection, fn: FunctionNode): boolean {
  const isStartUp = [fn, ...callsOf(tree, fn).map(enclosingFunction)].some(
    (each) => !each || isStartUpName(nameOf(each)),
  );
  if (!nameOf(fn) || enclosingFunction(fn) || isStartUp) return false;
  if (isKept(tree, node) || runsOnce(node) || isReturned(node)) return false;
  const calls = project.callsOn(client);
  const isLent = usesOf(tree, node).some(
    (use) => tree.scopes.bindingOf(callTaking(use)?.callee ?? node)?.declaration === fn,
  );
  if (isLent && isClosedBy(calls)) return true;
  return calls.filter(isOperation).some(({ key, host, call, via }) => {
    return (
      via.length === 1 &&
      host === fn &&
      key &&
      !key.isList &&
      !loopAround(call) &&
      parametersIn(key.node, fn).length > 0
    );
  });
}

/** No one client would do for a server that the request names, so closing it is all that can be asked. */
function isForCallersServer({ project, tree }: Model, { client }: Connection, path: Node[]): boolean {
  const parts = addressesOf(client)
    .filter((each) => !hasWord(namesIn(each.id()), SETTINGS_WORD))
    .flatMap((each) => each.definitions().find((one) => one.tree === tree)?.node ?? []);
  return isClosedBy(project.callsOn(client)) && comesAlong(parts, path);
}

function handlersOfConnection(model: Model, { node }: Connection): Handler[] {
  // The call of a factory in another file is a connection of its own, and is reported there.
  const isReportedThere = (call: Node): boolean =>
    call !== node && !!model.project.modelOf(call)?.connections.some((each) => each.node === call);
  const handlers: Handler[] = [];
  for (const handler of handlersOf(model.project, node, isReportedThere))
    if (handlers.push(handler) === MAX_HANDLERS) break;
  return handlers;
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
    perInstance:
      "Each `{{name}}` opens a connection of its own, and this makes one for every {{trigger}}, so a burst uses up the server's connections. Make one client and give it to every instance.",
    raced:
      'This client is remembered only after an `await`, so every caller that comes before then opens one too, and all but the last are never closed. Remember the promise.',
  },
  /** Related: the handlers that lead to it. */
  *check(model): Iterable<Report<'perRequest' | 'leaked' | 'perInstance' | 'raced'>> {
    for (const connection of [...model.connections, ...model.objects]) {
      const { node } = connection;
      if (!connects(connection)) continue;
      for (const { made, test } of lateMemosOf(model.project, node))
        yield { subject: made, messageId: 'raced', related: [test], isModerate: true };
      const [fn, dedicated] = [enclosingFunction(node), isDedicated(model, connection)];
      if (dedicated && mayBeClosed(model, connection)) continue;
      const all = handlersOfConnection(model, connection);
      const handlers = all.filter(({ path }) => !isForCallersServer(model, connection, path));
      for (const handler of handlers) {
        const instance = instanceOn(handler);
        const data = { trigger: handler.trigger, name: instance && lastName(instance) };
        if (instance) yield { subject: instance, messageId: 'perInstance', data, related: [connection], cause: node };
      }
      const direct = handlers.filter((handler) => !instanceOn(handler));
      const isPerUse =
        all.length === 0 &&
        fn &&
        isPerUseHelper(model, connection, fn) &&
        !isForCallersServer(model, connection, [node]);
      if (direct.length === 0 && !isPerUse) continue;
      yield {
        subject: connection,
        messageId: dedicated ? 'leaked' : 'perRequest',
        data: { trigger: direct[0]?.trigger ?? 'call' },
        related: direct.flatMap((each) => (each.fn && treeOf(each.fn) === model.tree ? each.fn : each.path.slice(1))),
      };
    }
  },
});

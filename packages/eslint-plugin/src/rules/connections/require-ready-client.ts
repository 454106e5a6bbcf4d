import {
  ancestors,
  awaitOf,
  between,
  type Client,
  type ClientCall,
  clientsIn,
  connectionSpecOf,
  type Construction,
  constructionsIn,
  contains,
  dominates,
  enclosingFunction,
  guardsOf,
  hasNoOfflineQueue,
  isKept,
  isOperation,
  lastName,
  lifeOfClient,
  listensFor,
  makerOf,
  type Model,
  type Node,
  type Operation,
  type Project,
  readsState,
  READY_EVENT,
  receiverOf,
  runsOnce,
  settingIs,
  sourcesOf,
  treeOf,
  versionIs,
} from '@redislint/analysis';
import { defineRule, type Report } from '../rule.js';

/** The first commands of a client show whether it is used too early. */
const MAX_OPERATIONS = 20;

/** Whether a command follows in the same turn of the event loop, in which no connection can have been made. */
function followsAtOnce(earlier: Node, { call }: Operation): boolean {
  const isBeside = treeOf(earlier) === treeOf(call) && enclosingFunction(earlier) === enclosingFunction(call);
  if (!isBeside || !dominates(earlier, call)) return false;
  const own = awaitOf(earlier);
  return !between(earlier, call).some(
    (node) => node.type === 'AwaitExpression' && (node !== own || lastName(earlier) === 'connect'),
  );
}

/** The command that the first caller of a getter sends on the client that the getter has only just made. */
function firstAfterGetter(project: Project, maker: Node, operations: Operation[]): Operation | undefined {
  const getter = enclosingFunction(maker);
  const isLazy =
    getter &&
    isKept(treeOf(maker), maker) &&
    (runsOnce(maker) || /^(\?\?|\|\|)=/.test((maker.parent as { operator?: string }).operator ?? ''));
  if (!isLazy || treeOf(getter).all('AwaitExpression', getter).length > 0) return undefined;
  const calls = project.callersOf(getter);
  // A call as a file loads has the client connect before it is needed.
  if (calls.some((call) => !enclosingFunction(call))) return undefined;
  return operations.find((operation) => calls.slice(0, MAX_OPERATIONS).some((call) => followsAtOnce(call, operation)));
}

/** The first command that fails because the offline queue is off. */
function refusedEarly(project: Project, client: Client, maker: Node): Operation | undefined {
  const calls = project.callsOn(client);
  const operations = calls.filter(isOperation).slice(0, MAX_OPERATIONS);
  const connects = calls.filter(({ method }) => method === 'connect').map(({ call }) => call);
  const trees = new Set([treeOf(maker), ...operations.map(({ sent }) => sent.tree)]);
  if (listensFor(calls, READY_EVENT, /^once$/) || [...trees].some((tree) => readsState(project, client, tree)))
    return undefined;
  const lazy = connectionSpecOf(client)?.lazyConnect;
  if (lazy && connects.length === 0 && settingIs(client, lazy, true)) return operations[0];
  return (
    operations.find((each) => [maker, ...connects].some((start) => followsAtOnce(start, each))) ??
    (connects.length > 0 ? undefined : firstAfterGetter(project, maker, operations))
  );
}

/** The call that gives a promise of the client where the client itself is used. */
function promiseBehind({ project }: Model, { receiver, via, method }: ClientCall): Node | undefined {
  const made = via.length === 1 && !/^(then|catch|finally)$/.test(method) ? receiver.definition() : undefined;
  if (made?.node.type !== 'CallExpression') return undefined;
  const callees = project.calleesOf(made);
  const connected = lastName(made.node) === 'connect' && receiverOf(made.node);
  const isPromise =
    callees.length > 0
      ? callees.every(({ node }) => node.async) &&
        !!made.at(made.node.callee).definition().node.type.includes('Function')
      : connected && made.at(connected).value().kind === 'client';
  return isPromise ? made.node : undefined;
}

/** The command that follows at once on the call of an init function, which sets the client's variable only after an `await`. */
function sentBeforeInit(project: Project, { node, client }: Construction): Operation | undefined {
  const [tree, init] = [treeOf(node), enclosingFunction(node)];
  const assignment = init?.async
    ? ancestors(node, init).find((each) => each.type === 'AssignmentExpression')
    : undefined;
  const binding = assignment && tree.scopes.bindingOf(assignment.left);
  if (!init || !binding || sourcesOf(tree, binding).length !== 1) return undefined;
  const isLate = tree
    .all('AwaitExpression', init)
    .some((each) => enclosingFunction(each) === init && (contains(assignment, each) || dominates(each, assignment)));
  const [start, ...others] = isLate ? project.callersOf(init) : [];
  if (!start || others.length > 0 || awaitOf(start)) return undefined;
  const isDirect = ({ receiver, via, call }: Operation): boolean =>
    via.length === 1 &&
    tree.scopes.bindingOf(receiver.node) === binding &&
    !tree.textOf(call).includes('?.') &&
    guardsOf(call).length === 0;
  return project
    .callsOn(client)
    .filter(isOperation)
    .slice(0, MAX_OPERATIONS)
    .find((each) => followsAtOnce(start, each) && isDirect(each));
}

function needsConnect(client: Client): boolean {
  const spec = connectionSpecOf(client);
  return !!spec?.offlineQueue && !spec.lazyConnect && !!versionIs(client, spec.versions);
}

/** The first command on a duplicate that nothing connects. It is not connected just because its original is. */
function unconnectedUse(project: Project, made: Construction): Operation | undefined {
  const { calls, strays, operations, isHandedOn, isPublished } = lifeOfClient(project, made);
  const isConnected = [...calls, ...strays].some(({ method }) => method === 'connect');
  return isConnected || isHandedOn || isPublished || !project.isFullyRead ? undefined : operations[0];
}

export default defineRule({
  name: 'require-ready-client',
  description: 'Require a client to be ready before it is sent commands',
  severity: 'error',
  preset: 'recommended',
  messages: {
    noQueue:
      "This client has its offline queue off, and {{command}} is sent before it has connected, so that command fails. Wait for `connect()` or the 'ready' event first.",
    neverConnected:
      'Nothing calls `connect()` on this client, so every command fails with "The client is closed". Connect it before its first command.',
    beforeConnect: '{{command}} is sent before `connect()`, so it fails with "The client is closed". Connect first.',
    beforeInit:
      'Nothing waits for the function that makes this client, so its variable is still unset here and {{command}} throws a TypeError. Await that function first.',
    promise:
      'This is a promise of a client, which has no `{{method}}`, so the call throws a TypeError. Await it first.',
  },
  /** Related: the command that fails, or what gives the promise. */
  *check(model): Iterable<Report<'noQueue' | 'neverConnected' | 'beforeConnect' | 'beforeInit' | 'promise'>> {
    const { project } = model;
    for (const made of constructionsIn(model)) {
      const early = sentBeforeInit(project, made);
      if (early)
        yield { subject: early, messageId: 'beforeInit', data: { command: early.name.toUpperCase() }, related: [made] };
      if (!needsConnect(made.client)) continue;
      const { calls, strays, operations, isHandedOn, isPublished } = lifeOfClient(project, made);
      const [first] = operations;
      const connects = [...calls, ...strays].filter(({ method }) => method === 'connect').map(({ sent }) => sent.node);
      if (!first || isHandedOn) continue;
      if (connects.length === 0 && !isPublished && project.isFullyRead)
        yield { subject: made, messageId: 'neverConnected', related: [first] };
      else if (
        followsAtOnce(made.node, first) &&
        connects.length > 0 &&
        connects.every((each) => treeOf(each) === model.tree && dominates(first.call, each))
      )
        yield { subject: first, messageId: 'beforeConnect', data: { command: first.name.toUpperCase() } };
    }
    for (const made of model.connections.filter(({ node }) => lastName(node) === 'duplicate')) {
      const first = needsConnect(made.client) && unconnectedUse(project, made);
      if (first) yield { subject: made, messageId: 'neverConnected', related: [first] };
    }
    for (const client of clientsIn(model).filter(hasNoOfflineQueue)) {
      const maker = makerOf(client);
      const early = maker && project.modelOf(maker) && refusedEarly(project, client, maker);
      if (early)
        yield { subject: maker, messageId: 'noQueue', data: { command: early.name.toUpperCase() }, related: [early] };
    }
    for (const call of model.calls.filter(({ client }) => client.library)) {
      const promise = promiseBehind(model, call);
      if (promise)
        yield {
          subject: call,
          messageId: 'promise',
          data: { method: call.method },
          related: [promise],
          cause: promise,
        };
    }
  },
});

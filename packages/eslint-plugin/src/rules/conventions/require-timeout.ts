import {
  ancestors,
  type Client,
  clientsIn,
  connectionSpecOf,
  type Construction,
  constructionsIn,
  DEADLINE,
  enclosingFunction,
  hasNoOfflineQueue,
  hasWord,
  holdsConnection,
  isClosedBy,
  isGiven,
  isOperation,
  lacks,
  lacksTimeout,
  lastName,
  libraryObjectsIn,
  liftsQueueLimit,
  makerOf,
  memoize,
  type Node,
  type Operation,
  optionOf,
  type Project,
  queuesWithoutLimit,
  readsState,
  requestReaching,
  retriesOf,
  settingOf,
  settingPath,
  SIGNAL_OPTION,
  storeQueuesWithoutLimit,
  travelsOf,
  treeOf,
  WAITING_STORE,
  WAITING_WORD,
  wrapped,
} from '@redislint/analysis';
import { isStrict } from '../../config/policy.js';
import { defineRule, type Report } from '../rule.js';

/** A client that serves requests shows it in the first few functions that use it. */
const MAX_USERS = 8;

const waitsOnPurpose = (project: Project, client: Client): boolean =>
  project.callsOn(client).some((call) => isOperation(call) && (holdsConnection(call) || call.traits.subscribes));

function isNamedForWaiting(node: Node): boolean {
  const holder = wrapped(node).parent;
  const target =
    holder?.type === 'AssignmentExpression' ? holder.left : holder?.type === 'VariableDeclarator' && holder.id;
  return !!target && hasWord([lastName(target)], WAITING_WORD);
}

const hasDeadline = ({ via }: Operation): boolean =>
  via.some(({ node }) =>
    ancestors(node).some((each) => each.type === 'CallExpression' && DEADLINE.test(lastName(each) ?? '')),
  );

/** Session stores and limiters are there to serve requests. */
const middlewareIn = memoize((project: Project) =>
  libraryObjectsIn(project).filter(({ spec }) => /^(sessions|limiter)$/.test(spec.kind)),
);

/** A place where a request waits for a client. */
function requestOn(project: Project, client: Client, maker: Node): Operation | Node | undefined {
  const operations = project
    .callsOn(client)
    .filter(isOperation)
    .filter(({ name }) => name !== 'ping');
  if (operations.some(hasDeadline) || readsState(project, client, treeOf(maker))) return undefined;
  const users = [...new Map(operations.map((each) => [each.host, each])).values()].slice(0, MAX_USERS);
  const { takers } = travelsOf(maker, () => false);
  const middleware = middlewareIn(project).find(
    ({ clients, site }) => clients.some(({ id }) => id === client.id) || takers.some((each) => each === site.node),
  );
  const isUnguarded = ({ via }: Operation): boolean => via.every(({ tree }) => !readsState(project, client, tree));
  return middleware?.site.node ?? users.find((each) => isUnguarded(each) && requestReaching(project, each.call));
}

function blocksForEver(operation: Operation): boolean {
  const { name, args, batch } = operation;
  const timeout = name.startsWith('xread') ? optionOf(operation, /^BLOCK$/) : args.at(name.endsWith('mpop') ? 0 : -1);
  return holdsConnection(operation) && !batch && timeout !== 'unknown' && String(timeout?.constant()) === '0';
}

type Fault = Omit<Report<'noTimeout' | 'spentSignal' | 'closesIdle' | 'noDelay'>, 'subject'>;

/** An option that is meant to bound a wait and does harm. */
function harmfulOption({ client, node }: Construction): Fault | undefined {
  const { timeouts = [], idleTimeout: idle } = connectionSpecOf(client) ?? {};
  const delays = retriesOf(client).filter(({ givesUp }) => !givesUp);
  const hasty = delays.find(({ option }) =>
    delays.every((each) => each.option !== option || each.result.number() === 0),
  );
  if (hasty) return { messageId: 'noDelay', data: { option: hasty.option } };
  if (idle && settingOf(client, idle.option).some(isGiven) && lacks(client, ...idle.unless))
    return { messageId: 'closesIdle', data: { option: idle.option } };
  const signals = timeouts.includes(SIGNAL_OPTION) && !enclosingFunction(node) ? settingOf(client, SIGNAL_OPTION) : [];
  const isSpent = signals.some((each) => isGiven(each) && each.definition().source.startsWith('AbortSignal.timeout('));
  return isSpent ? { messageId: 'spentSignal' } : undefined;
}

function missingTimeout(project: Project, { client, node }: Construction): Fault | undefined {
  const spec = connectionSpecOf(client);
  if (
    !spec ||
    !lacksTimeout(client) ||
    isNamedForWaiting(node) ||
    waitsOnPurpose(project, client) ||
    liftsQueueLimit(client)
  )
    return undefined;
  if (
    spec.timeoutAdvice &&
    (hasNoOfflineQueue(client) || project.callsOn(client).filter(isOperation).some(hasDeadline))
  )
    return undefined;
  return {
    messageId: 'noTimeout',
    data: { advice: spec.timeoutAdvice ?? `Set \`${settingPath(client, spec.timeouts[0] ?? '')}\`` },
  };
}

export default defineRule({
  name: 'require-timeout',
  description: 'Require a limit on how long code waits for Redis',
  severity: 'warn',
  preset: 'recommended',
  isWholeByName: true,
  messages: {
    queues:
      'While Redis is down this client keeps every command until it is back, so requests hang in place of failing or falling back. Set {{option}}.',
    noTimeout:
      'This client waits without limit for a server that has stalled, and requests pile up behind it. {{advice}}.',
    closesIdle:
      '`{{option}}` also closes a connection that is only idle, and the client then does not reconnect. Add a shorter `pingInterval`, or a `reconnectStrategy`.',
    spentSignal:
      'This one signal serves every command, so once it has fired they all fail. Give a function that makes one: `() => AbortSignal.timeout(…)`.',
    noDelay:
      '`{{option}}` reconnects with no delay, which floods a server that is trying to come back. Return a delay that grows with each attempt.',
    blocksRequest:
      '{{command}} with a timeout of 0 waits for ever, and holds the request and its connection while it does. Give it a timeout.',
  },
  *check(model, config): Iterable<Report<Fault['messageId'] | 'queues' | 'blocksRequest'>> {
    const { project } = model;
    for (const made of constructionsIn(model)) {
      const fault = harmfulOption(made) ?? (isStrict(config) ? missingTimeout(project, made) : undefined);
      if (fault) yield { ...fault, subject: made };
    }
    for (const client of clientsIn(model)) {
      const maker = makerOf(client);
      if (
        !maker ||
        !project.models.has(treeOf(maker).file) ||
        !queuesWithoutLimit(client) ||
        waitsOnPurpose(project, client)
      )
        continue;
      const request =
        !isClosedBy(project.callsOn(client), enclosingFunction(maker) ?? maker) && requestOn(project, client, maker);
      const [data, sites] = [
        { option: connectionSpecOf(client)?.queueAdvice },
        client.origins?.map(({ site }) => site) ?? [],
      ];
      if (request) yield { subject: maker, messageId: 'queues', data, related: [...sites, request] };
    }
    for (const store of model.objects.filter(storeQueuesWithoutLimit))
      yield { subject: store, messageId: 'queues', data: { option: WAITING_STORE.spec.queueAdvice } };
    for (const operation of model.operations.filter(blocksForEver)) {
      if (requestReaching(project, operation.call))
        yield { subject: operation, messageId: 'blocksRequest', data: { command: operation.name.toUpperCase() } };
    }
  },
});

import {
  callTaking,
  CLEANING_WORD,
  type ClientCall,
  CLOSING_METHODS,
  connectionSpecOf,
  contains,
  functionCalled,
  type FunctionNode,
  groupBy,
  type Handler,
  handlersOf,
  hasLiteralText,
  hasWord,
  hostOf,
  isFunction,
  isSharedIn,
  isStartUpName,
  keysIn,
  lastName,
  memoize,
  type Model,
  nameOf,
  type Operation,
  parametersIn,
  PROCESS_WORD,
  type Project,
  receiverOf,
  runsOnce,
  type Tree,
  treeOf,
  unwrap,
  wordsIn,
} from '@redislint/analysis';
import { defineRule, type Report } from '../rule.js';

/** What runs again and again. */
interface Repeated {
  fn: FunctionNode;
  trigger: Handler['trigger'] | 'call';
}

const callsByName = memoize((tree: Tree) =>
  groupBy(tree.all('CallExpression'), (call) => lastName(call)?.toLowerCase()),
);

/** A client that is made for the request is `no-connection-per-request`'s to judge. */
function handlerOf(project: Project, call: ClientCall): Repeated | undefined {
  for (const { fn, trigger, path } of handlersOf(project, call.call)) {
    const isOfInstance = path.some(({ type }) => type === 'NewExpression') && call.receiver.source.startsWith('this.');
    if (fn && !isOfInstance && isSharedIn(project, call, fn)) return { fn, trigger };
  }
  return undefined;
}

/** A function that subscribes to the channel of one user, room or job runs once for each. */
function perChannelFunction(project: Project, operation: Operation): Repeated | undefined {
  const taker = operation.host && callTaking(operation.host);
  const host = taker && lastName(taker) === 'Promise' ? hostOf(taker) : operation.host;
  const [given] = operation.args;
  const channel = given?.text();
  if (!host || !given || !channel?.varies || !isSharedIn(project, operation, host)) return undefined;
  const spelled = given.definitions().find(({ frame }) => frame === operation.via[0].frame)?.node ?? operation.call;
  // A function that takes any channel may get only a few.
  if (!hasLiteralText(channel.pattern) && wordsIn(lastName(spelled)).at(-1) !== 'id') return undefined;
  const names = parametersIn(spelled, host).map(lastName);
  if (names.length === 0 || hasWord(names, PROCESS_WORD)) return undefined;
  for (const { fn } of project.entryPointsOf(operation.call))
    if (fn && !isStartUpName(nameOf(fn))) return { fn: host, trigger: 'call' };
  return undefined;
}

/** The text of what a function closes or passes on, and `*` if it calls a helper that may clean up anything. */
const lookedAfterIn = memoize((fn: FunctionNode): Set<string> => {
  const tree = treeOf(fn);
  const texts = tree.all('CallExpression', fn).flatMap((call) => {
    const name = lastName(call) ?? '';
    const cleansUp = !/^[ps]?unsubscribe$/i.test(name) && hasWord([name], CLEANING_WORD);
    const helper = cleansUp && functionCalled(tree, call);
    if (cleansUp && !(helper && contains(fn, helper))) return '*';
    const given = CLOSING_METHODS.test(name) ? [receiverOf(call) ?? call] : call.arguments;
    return given.filter((each) => !isFunction(each)).map((each) => tree.textOf(unwrap(each)));
  });
  return new Set(texts);
});

function isLookedAfter({ receiver, via }: ClientCall, handler: FunctionNode): boolean {
  const spellings = receiver.definitions().map(({ source }) => source);
  return [handler, ...via.flatMap(({ node }) => hostOf(node) ?? [])]
    .map(lookedAfterIn)
    .some((texts) => ['*', ...spellings].some((text) => texts.has(text)));
}

/** The patterns of the channels that a file ends with each command, on whatever object. `*` is any. */
const endedIn = memoize((model: Model): Map<string, Set<string>> => {
  const entries = ['', 'p', 's'].map((kind): [string, Set<string>] => {
    const name = `${kind}unsubscribe`;
    const called = (callsByName(model.tree).get(name) ?? []).map((call) => model.at(call).args);
    const sent = model.operations.filter((each) => each.name === name).map(({ args }) => args);
    const patterns = [...called, ...sent].flatMap(([first, ...rest]) =>
      !first || rest.length > 1 ? '*' : keysIn(first, true).map(({ pattern }) => pattern),
    );
    return [name, new Set(patterns)];
  });
  return new Map(entries);
});

/** The files in which a subscription may be ended: those that lead to it, and those that use its client. */
const filesAround = memoize((calls: ClientCall[]) => [...new Set(calls.map(({ call }) => treeOf(call)))]);
function modelsAround(project: Project, { via, client }: ClientCall, handler: FunctionNode): Model[] {
  const trees = new Set([treeOf(handler), ...via.map(({ tree }) => tree), ...filesAround(project.callsOn(client))]);
  return [...trees].flatMap(({ file }) => project.models.get(file) ?? []);
}

/** Subscribing again to the same channel adds nothing, unless it adds a listener. */
function pilesUp({ args: [channel, listener], client, via }: Operation): boolean {
  const spec = connectionSpecOf(client);
  if (channel?.text().varies) return true;
  if (via.some(({ node }) => runsOnce(node))) return false;
  if (spec?.hasSubscriptionObjects) return true;
  const made = listener?.definition().node;
  return (
    !!spec?.subscribesWithListener &&
    !!made &&
    made.type !== 'MemberExpression' &&
    (made.type === 'Identifier' || !!hostOf(made))
  );
}

export default defineRule({
  name: 'require-unsubscribe',
  description: 'Require a subscription that is made for each request to end with it',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    neverEnded:
      'Every {{trigger}} adds a subscription that nothing ends, so channels and listeners pile up in the server and in this process. Send {{ending}} when it is no longer needed.',
    listenerStays:
      'Every {{trigger}} adds a listener to this shared subscriber and nothing removes it, so each message runs all that were ever added. Call `off` when the {{trigger}} ends.',
  },
  *check(model): Iterable<Report<'neverEnded' | 'listenerStays'>> {
    const { project } = model;
    const reported = new Set<FunctionNode>();
    for (const operation of model.operations) {
      const [channel] = operation.args;
      if (!operation.traits.subscribes || !channel || !pilesUp(operation)) continue;
      const repeated = handlerOf(project, operation) ?? perChannelFunction(project, operation);
      if (!repeated || isLookedAfter(operation, repeated.fn)) continue;
      const ending = connectionSpecOf(operation.client)?.hasSubscriptionObjects
        ? 'unsubscribe'
        : operation.name.replace('sub', 'unsub');
      const pattern = keysIn(channel, true)[0]?.pattern ?? '*';
      const ended = modelsAround(project, operation, repeated.fn).flatMap((each) => endedIn(each).get(ending) ?? []);
      if (ended.some((all) => all.has('*') || all.has(pattern) || (pattern === '*' && all.size > 0))) continue;
      reported.add(repeated.fn);
      yield {
        subject: operation,
        messageId: 'neverEnded',
        data: { trigger: repeated.trigger, ending: ending.toUpperCase() },
        cause: operation.sent.node,
      };
    }

    for (const call of model.calls) {
      const listens =
        /^(on|addListener)$/.test(call.method) && /^[ps]?message(Buffer)?$/.test(`${call.sent.args[0]?.constant()}`);
      const handler = listens && handlerOf(project, call);
      if (!handler || reported.has(handler.fn) || isLookedAfter(call, handler.fn)) continue;
      const removes = ({ tree }: Model): boolean =>
        ['off', 'removelistener', 'removealllisteners'].some((name) => callsByName(tree).has(name));
      if (!modelsAround(project, call, handler.fn).some(removes))
        yield { subject: call, messageId: 'listenerStays', data: { trigger: handler.trigger } };
    }
  },
});

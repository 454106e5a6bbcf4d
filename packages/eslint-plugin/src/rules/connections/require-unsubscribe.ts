import {
  callTaking,
  CLOSING_METHODS,
  contains,
  functionCalled,
  type FunctionNode,
  groupBy,
  hasLiteralText,
  hasWord,
  hostOf,
  inputsOf,
  isFunction,
  isStartUpName,
  lastName,
  memoize,
  nameOf,
  receiverOf,
  type Tree,
  unwrap,
  wordsIn,
} from '@redislint/analysis';
import { handlersOf } from '../../model/callers.js';
import { clientOwnerOf } from '../../model/client-scope.js';
import { entryPointsOf } from '../../model/entry-points.js';
import { keysIn } from '../../model/keys.js';
import type { Model } from '../../model/model.js';
import type { ClientCall, Command } from '../../model/types.js';
import { defineRule, type Report } from '../../model/old-rule.js';

const CLEANS_UP = /^(unsub\w*|unlisten|unregister|untrack|cleanup|clean|teardown|dispose|release)$/;
const PROCESS_WORD =
  /^(instance|server|node|worker|process|pod|service|app|prefix|namespace|env|shard|config|options)$/;

interface Repeated {
  /** What runs again and again. */
  fn: FunctionNode;
  trigger: string;
}

const callsByName = memoize((tree: Tree) =>
  groupBy(tree.all('CallExpression'), (call) => lastName(call)?.toLowerCase()),
);

/** A client that is made for the request is `no-connection-per-request`'s to judge. */
function outlives(model: Model, call: ClientCall, fn: FunctionNode): boolean {
  const owner = clientOwnerOf(model, call);
  return !owner || (owner !== fn && contains(owner, fn));
}

function handlerOf(model: Model, call: ClientCall): Repeated | undefined {
  return handlersOf(model.tree, call.call).find(({ fn }) => outlives(model, call, fn));
}

/** A function for other files that subscribes to the channel of one user, room or job runs once for each. */
function perChannelFunction(model: Model, command: Command): Repeated | undefined {
  const { args, call } = command;
  const taker = command.host && callTaking(command.host);
  const host = taker && lastName(taker) === 'Promise' ? hostOf(taker) : command.host;
  const channel = args[0] && model.values.text(args[0]);
  if (!host || !channel?.varies || !outlives(model, command, host)) return undefined;
  // A function that takes any channel may get only a few.
  if (!hasLiteralText(channel.pattern) && wordsIn(lastName(channel.node)).at(-1) !== 'id') return undefined;
  const names = [...inputsOf(model.tree, channel.node)].flatMap(({ kind, scope, identifier }) => {
    return kind === 'parameter' && scope === host ? identifier.name : [];
  });
  const entries = [...entryPointsOf(model.tree, call)];
  const isPerProcess = hasWord(names, PROCESS_WORD);
  const isRepeated = names.length > 0 && !isPerProcess && entries.some((entry) => !isStartUpName(nameOf(entry)));
  return isRepeated ? { fn: host, trigger: 'call' } : undefined;
}

/** The text of what a function closes or passes on, and `*` if it calls a helper that may clean up anything. */
const lookedAfterIn = memoize((tree: Tree) =>
  memoize((fn: FunctionNode): Set<string> => {
    const texts = tree.all('CallExpression', fn).flatMap((call) => {
      const name = lastName(call) ?? '';
      const cleansUp = !/^[ps]?unsubscribe$/i.test(name) && hasWord([name], CLEANS_UP);
      const helper = cleansUp && functionCalled(tree, call);
      if (cleansUp && !(helper && contains(fn, helper))) return '*';
      const given = CLOSING_METHODS.test(name) ? [receiverOf(call) ?? call] : call.arguments;
      return given.filter((each) => !isFunction(each)).map((each) => tree.textOf(unwrap(each)));
    });
    return new Set(texts);
  }),
);

function isLookedAfter({ tree }: Model, { receiver, host }: ClientCall, handler: FunctionNode): boolean {
  return [handler, host ?? handler]
    .map(lookedAfterIn(tree))
    .some((texts) => texts.has('*') || texts.has(tree.textOf(unwrap(receiver))));
}

/** The patterns of the channels that a command ends. `*` is any. */
function endedBy(model: Model, name: string): Set<string> {
  const calls = callsByName(model.tree).get(name) ?? [];
  const raw = model.commands.filter((command) => command.isRaw && command.name === name);
  const patterns = [...calls.map((call) => call.arguments), ...raw.map(({ args }) => args)].flatMap((args) => {
    const channels = args.slice(0, 1).flatMap((first) => keysIn(model, first, true));
    return channels.length === 0 || args.length > 2 ? '*' : channels.map(({ pattern }) => pattern);
  });
  return new Set(patterns);
}

/** Subscribing again to the same channel adds nothing, unless it adds a listener. */
function pilesUp({ tree, values }: Model, { args, client }: Command): boolean {
  const [channel, listener] = args;
  if (client.dialect === 'upstash' || (channel && values.text(channel).varies)) return true;
  if (client.dialect !== 'node-redis' || !listener || listener.type === 'MemberExpression') return false;
  const binding = tree.scopes.bindingOf(listener);
  return !binding || binding.scope !== tree.program;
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
    const ended = new Map<string, Set<string>>();
    const reported = new Set<FunctionNode>();
    for (const command of model.commands) {
      const repeated = command.traits.subscribes && (handlerOf(model, command) ?? perChannelFunction(model, command));
      if (!repeated || !command.args[0] || !pilesUp(model, command)) continue;
      // Upstash's subscriptions all end with `unsubscribe`.
      const ending = command.client.dialect === 'upstash' ? 'unsubscribe' : command.name.replace('sub', 'unsub');
      const patterns = ended.get(ending) ?? endedBy(model, ending);
      ended.set(ending, patterns);
      const pattern = keysIn(model, command.args[0], true)[0]?.pattern ?? '*';
      const isEnded = patterns.has('*') || patterns.has(pattern) || (pattern === '*' && patterns.size > 0);
      if (isEnded || isLookedAfter(model, command, repeated.fn)) continue;
      reported.add(repeated.fn);
      yield {
        subject: command,
        messageId: 'neverEnded',
        data: { trigger: repeated.trigger, ending: ending.toUpperCase() },
      };
    }

    for (const each of model.clientCalls) {
      const listens =
        /^(on|addListener)$/.test(each.method) &&
        /^[ps]?message(Buffer)?$/.test(`${model.values.constant(each.call.arguments[0])}`);
      const handler = listens && handlerOf(model, each);
      if (!handler || reported.has(handler.fn) || isLookedAfter(model, each, handler.fn)) continue;
      if (['off', 'removelistener', 'removealllisteners'].some((name) => callsByName(model.tree).has(name))) continue;
      yield { subject: each, messageId: 'listenerStays', data: { trigger: handler.trigger } };
    }
  },
});

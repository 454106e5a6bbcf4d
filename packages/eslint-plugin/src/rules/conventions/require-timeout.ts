import {
  type Client,
  clientOption,
  type Dialect,
  hasWord,
  lastName,
  uniqueIdentity,
  UNKNOWN,
  versionIs,
  wrapped,
} from '@redislint/analysis';
import { handlersOf } from '../../model/callers.js';
import type { Model } from '../../model/model.js';
import { optionOf } from '../../model/spelling.js';
import type { Command, Connection } from '../../model/types.js';
import { defineRule, type Report } from '../../model/old-rule.js';

/** The options that bound the wait for a reply, the one to recommend first. */
const TIMEOUTS: Record<Dialect, string[]> = {
  ioredis: ['commandTimeout', 'socketTimeout', 'redisOptions.commandTimeout'],
  'node-redis': [
    'commandOptions.timeout',
    'socket.socketTimeout',
    'defaults.commandOptions.timeout',
    'defaults.socket.socketTimeout',
  ],
  upstash: ['signal', 'requester'],
};
const RECONNECT_DELAYS = [
  'retryStrategy',
  'clusterRetryStrategy',
  'sentinelRetryStrategy',
  'socket.reconnectStrategy',
  'defaults.socket.reconnectStrategy',
];

function reconnectsAtOnce(client: Client): string | undefined {
  return RECONNECT_DELAYS.find((option) => {
    const strategy = clientOption(client, option);
    const attempt = { value: () => UNKNOWN, id: uniqueIdentity };
    const delay = strategy.kind === 'shape' ? strategy.call?.([attempt], client.origins?.[0]?.site) : strategy;
    return delay?.kind === 'constant' && delay.value === 0;
  });
}

/** Subscribers, blocking readers and queue libraries wait on purpose. */
function isMeantToWait(model: Model, { client, node }: Connection): boolean {
  const holder = wrapped(node).parent;
  const target =
    holder?.type === 'AssignmentExpression' ? holder.left : holder?.type === 'VariableDeclarator' && holder.id;
  return (
    (target && hasWord([lastName(target)], /^(sub|subscriber|blocking)$/)) ||
    /maxRetriesPerRequest:\s*null/.test(
      node.arguments.map((each) => model.tree.textOf(model.tree.definitionOf(each))).join(),
    ) ||
    model.callsOn(client).some(({ call }) => {
      const traits = model.commandAt(call)?.traits;
      return traits?.blocks || traits?.subscribes;
    })
  );
}

function lacksTimeout(client: Client, dialect: Dialect): boolean {
  // node-redis 4 has no such option, and 6 has a default.
  if (dialect === 'node-redis' && versionIs(client, '5.x') !== true) return false;
  return TIMEOUTS[dialect].every((option) => clientOption(client, option).kind === 'nothing');
}

function waitsForEver(model: Model, command: Command): boolean {
  const { name, args, traits, batch } = command;
  if (!traits.blocks || batch) return false;
  const timeout = name.startsWith('xread')
    ? optionOf(model, command, /^BLOCK$/)
    : args.at(name.endsWith('mpop') ? 0 : -1);
  return timeout !== 'unknown' && String(model.values.constant(timeout)) === '0';
}

export default defineRule({
  name: 'require-timeout',
  description: 'Require a limit on how long code waits for Redis',
  severity: 'warn',
  preset: 'strict',
  messages: {
    noTimeout:
      'This client waits without limit for a server that has stalled, and requests pile up behind it. Set `{{option}}`.',
    noDelay:
      '`{{option}}` reconnects with no delay, which floods a server that is trying to come back. Return a delay that grows with each attempt.',
    blocksRequest:
      '{{command}} with a timeout of 0 waits for ever, and holds the request and its connection while it does. Give it a timeout.',
  },
  *check(model): Iterable<Report<'noTimeout' | 'noDelay' | 'blocksRequest'>> {
    for (const connection of model.connections) {
      const { client, via } = connection;
      if (via !== 'constructor' || !client.dialect) continue;
      const strategy = reconnectsAtOnce(client);
      if (strategy) yield { subject: connection, messageId: 'noDelay', data: { option: strategy } };
      if (!lacksTimeout(client, client.dialect) || isMeantToWait(model, connection)) continue;
      const isNested = client.dialect === 'ioredis' && client.topology === 'cluster';
      const option = TIMEOUTS[client.dialect].at(isNested ? -1 : 0) ?? '';
      yield { subject: connection, messageId: 'noTimeout', data: { option } };
    }
    for (const command of model.commands) {
      if (!waitsForEver(model, command)) continue;
      if (!handlersOf(model.tree, command.call).some(({ trigger }) => trigger !== 'job')) continue;
      yield { subject: command, messageId: 'blocksRequest', data: { command: command.name.toUpperCase() } };
    }
  },
});

import {
  type Client,
  clientOption,
  isSharedWithOtherFiles,
  isStartUpName,
  lastName,
  mayPrecede,
  nameOf,
  rootOf,
  versionIs,
  wordsIn,
} from '@redislint/analysis';
import type { Model } from '../../model/model.js';
import { producerOf } from '../../model/replies.js';
import type { Command } from '../../model/types.js';

/** What works while subscribed, and what sets a connection up beforehand. */
const SUITS_A_SUBSCRIBER = /^([ps]?(un)?subscribe|ping|reset|auth|select|config)$/;
const GENERAL_WORD = /^(get|redis|valkey|client|connection|instance|default|shared|main|cache|db)$/;

/** Under RESP3 a subscribed connection still takes commands, and a Cluster client subscribes on one of its own. */
export function subscribingTakesOver(client: Client): boolean {
  if (!client.library || client.dialect === 'upstash' || !/single|mixed/.test(client.topology)) return false;
  const protocol = clientOption(client, client.dialect === 'ioredis' ? 'protocol' : 'RESP');
  if (protocol.kind === 'constant') return protocol.value === 2;
  return client.library === 'iovalkey' || versionIs(client, '<6.0.0') === true;
}

/** Other files have the client too, under a name that says nothing of subscribing. */
export function isEveryonesClient(model: Model, { receiver }: Command): boolean {
  const inner = producerOf(model.tree, receiver);
  const isGetter = inner.type === 'CallExpression' && inner.arguments.length === 0;
  const named = isGetter && !(model.values.of(inner) as Client).isFresh ? inner.callee : receiver;
  const binding = model.tree.scopes.bindingOf(rootOf(named));
  const from = binding?.declaration.parent?.type === 'ImportDeclaration' ? binding.declaration.parent.source.value : '';
  const isGeneral = wordsIn(model.tree.textOf(named), lastName(receiver)).every((word) => GENERAL_WORD.test(word));
  const isDedicatedFile = /sub|listen|event/i.test(from || (model.tree.file.split(/[\\/]/).at(-1) ?? ''));
  return !!binding && isGeneral && !isDedicatedFile && isSharedWithOtherFiles(model.tree, binding);
}

/** Among the commands of one connection, finds one that a subscription makes fail. */
export function refusalsAmong(commands: Command[]): (subscription: Command) => Command | undefined {
  const unsubscribes = commands.filter(({ name }) => name.endsWith('unsubscribe'));
  const endings = new Map(unsubscribes.map(({ host, call }) => [host, call]));
  const ordinary = commands.filter(({ name }) => !SUITS_A_SUBSCRIBER.test(name));
  return (subscription) => {
    const ending = endings.get(subscription.host);
    return ordinary.find(({ call, host }) => {
      if (host !== subscription.host) return !!host && !isStartUpName(nameOf(host));
      return mayPrecede(subscription.call, call) && !(ending && mayPrecede(ending, call));
    });
  };
}

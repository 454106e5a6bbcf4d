import { versionIs } from '../modules/packages.js';
import { type ConnectionSpec, CONNECTIONS, HOST_OPTIONS, NODE_LISTS, URL_OPTION } from '../specs/client-settings.js';
import { LIBRARIES } from '../specs/libraries.js';
import { Expression } from '../values/expression.js';
import { branchesOf, isGiven, type Option, optionAmong } from '../values/options.js';
import type { Client } from '../values/values.js';
import { clientOption, originOption } from './client-options.js';
import { optionOf } from './options.js';
import type { Operation } from './types.js';

/** How a client's library treats connections. Undefined for a library or version of which that is not known. */
export function connectionSpecOf(client: Client): ConnectionSpec | undefined {
  const spec = client.library && client.dialect && CONNECTIONS[client.dialect];
  return spec && versionIs(client, spec.versions) !== false ? spec : undefined;
}

/** Where a client takes an option of its connections: a Cluster's has them inside another. */
export function settingPath({ library, topology }: Client, option: string): string {
  const holder = library && topology === 'cluster' && LIBRARIES[library].clusterOptions?.connection;
  return holder ? `${holder}.${option}` : option;
}

/** What an option is written as, on each way of making a client. */
export function settingOf(client: Client, option: string): Option[] {
  // A queue has the settings of its connection inside its own.
  const places = client.object?.spec.clients?.map((place) => `${place}.${option}`);
  const given = client.origins?.flatMap(
    (origin) => places?.flatMap((place) => optionAmong(origin.args, place)) ?? originOption(origin, option),
  ) ?? ['unknown'];
  const isRuledOut = given.includes('unknown') && clientOption(client, option).kind === 'nothing';
  return isRuledOut ? given.map((each) => (each === 'unknown' ? 'absent' : each)) : given;
}

/** Whether a client surely has none of these options. */
export function lacks(client: Client, ...options: string[]): boolean {
  return options.every((option) => settingOf(client, option).every((each) => each === 'absent'));
}

/** Whether an option surely has one value. */
export function settingIs(client: Client, option: string, value: boolean | number): boolean {
  return settingOf(client, option).every((each) => isGiven(each) && each.constant() === value);
}

/** Whether a command that is sent while there is no connection fails at once. */
export function hasNoOfflineQueue(client: Client): boolean {
  const queue = connectionSpecOf(client)?.offlineQueue;
  return !!queue && settingIs(client, queue.option, queue.off);
}

/** Under RESP3 a subscribed connection still takes commands, and a Cluster client subscribes on one of its own. */
export function subscribingTakesOver(client: Client): boolean {
  const protocol = client.dialect && CONNECTIONS[client.dialect].protocol;
  if (!protocol || !client.library || !/single|mixed/.test(client.topology)) return false;
  const given = clientOption(client, protocol.option);
  return given.kind === 'constant'
    ? given.value === 2
    : versionIs(client, protocol.resp2In[client.library] ?? '') === true;
}

/** Whether a command makes the others on its connection wait until it has something to answer. */
export function holdsConnection(operation: Operation): boolean {
  const { name, traits, batch, inScript } = operation;
  if (!traits.blocks || name.startsWith('wait') || batch?.kind === 'multi' || inScript) return false;
  return !name.startsWith('xread') || typeof optionOf(operation, /^BLOCK$/) === 'object';
}

/** What a client's URL or host is written as. */
export function addressesOf(client: Client): Expression[] {
  const named = [URL_OPTION, ...HOST_OPTIONS].flatMap((option) => settingOf(client, option)).filter(isGiven);
  const plain = (client.origins ?? []).flatMap(({ args }) =>
    args
      .filter((each) => each instanceof Expression)
      .filter((each) => !each.fields() && each.number() === undefined)
      .slice(0, 1),
  );
  return named.length > 0 || client.object ? named : plain;
}

/** The hosts that a client may connect to: undefined for one that is known only at run time, and none for the default. */
export function hostsOf(client: Client): (string | undefined)[] {
  const lists = NODE_LISTS.flatMap((option) => settingOf(client, option)).filter(isGiven);
  const given = [...addressesOf(client), ...lists]
    .flatMap((each) => each.items() ?? each)
    .flatMap((each) => {
      const fields = each.fields()?.properties;
      return branchesOf(fields?.get(URL_OPTION) ?? fields?.get('host') ?? each);
    });
  const isHidden = given.length === 0 && !lacks(client, ...HOST_OPTIONS);
  return (isHidden ? ['unknown' as const] : given).map((each) => {
    const host = isGiven(each) ? each.text().pattern.replace(/^(\w+:)?\/\/(.*@)?|[/?].*/gs, '') : '*';
    return host.startsWith('*') ? undefined : host.replace(/:\*$/, '');
  });
}

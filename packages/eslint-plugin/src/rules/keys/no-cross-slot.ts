import {
  callTaking,
  type Client,
  contains,
  functionsAround,
  guardsOf,
  keyPrefixOf,
  lastName,
  mayPrecede,
  memoize,
  versionIs,
} from '@redislint/analysis';
import { hasHiddenPrefix } from '../../model/key-shapes.js';
import { objectLiteral } from '../../model/literals.js';
import type { Model } from '../../model/model.js';
import { listingBehind, type Origin, originsOf } from '../../model/origins.js';
import { hashApart, hashedPartOf, type Placed, placesOf, repeaterOf } from '../../model/slots.js';
import type { ClientCall, Command, Key } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';

/** From 6.4, node-redis sends these to each slot by itself. */
const SPLIT_BY_NODE_REDIS = /^(del|unlink|exists|touch|mget|mset)$/;
const TAKES_A_LIST = /^(del|unlink|exists|touch|mget|watch|sinter|sunion|sdiff|pfcount)$/;

function isOnCluster(model: Model, client: Client): boolean {
  // `Redis | Cluster` promises to work on both. A factory that can make either may never make a Cluster for this caller.
  const isEither = client.topology === 'mixed' && !client.origins && !client.mayDiffer;
  if (client.dialect === 'upstash' || !(model.isCluster(client) || isEither)) return false;
  // A prefix with a hash tag puts every key in one slot.
  return !hasHiddenPrefix(client) && !/\{.+\}|\*/.test(keyPrefixOf(client) ?? '');
}

const groupingBySlot = memoize(({ tree }: Model) => {
  return functionsAround(
    tree.all('CallExpression').filter((call) => /(by|key|hash|calculate)_?slot/i.test(lastName(call) ?? '')),
  );
});

/** Code that asks which kind of server it has, or groups keys by slot, has thought of this. */
function knowsOfSlots(model: Model, { call, host, client }: ClientCall): boolean {
  const tests = client.topology === 'cluster' ? [] : guardsOf(call);
  return groupingBySlot(model).has(host) || tests.some((test) => /cluster|standalone/i.test(model.tree.textOf(test)));
}

/** The keys that show that not all are in one slot. */
function scattered(places: Placed[]): string | undefined {
  const [first] = places;
  const other = first && places.find(({ hashed }) => hashApart(first.hashed, hashed));
  if (other && other.pattern !== first.pattern) return `\`${first.pattern}\` and \`${other.pattern}\``;
  const many = other ?? places.find(({ isScattered }) => isScattered);
  return many && `The keys \`${many.pattern}\``;
}

/** Whether an argument is a whole reply or a page of one, rather than one name from it. */
function isListOfNames({ tree }: Model, { isList, node }: Key): boolean {
  const holder = tree.scopes.bindingOf(node)?.identifier.parent;
  const loop = holder?.parent?.parent;
  const isScanReply = holder?.type === 'ArrayPattern' && holder.elements.length === 2;
  const isPage = isScanReply || (loop?.type === 'ForOfStatement' && loop.await);
  return isList || isPage || tree.definitionOf(node).type === 'AwaitExpression';
}

/** Names that the server listed are taken to be tagged if the pattern or the index that gave them is. */
function listed(model: Model, { keys }: Command): string | undefined {
  const { tree, values } = model;
  const lists = keys.filter((key) => isListOfNames(model, key));
  const listing = lists.map(({ node }) => listingBehind(model, node, /^(keys|scan|smembers)$/)).find(Boolean);
  if (!listing || (listing.key && !hashedPartOf(listing.key.parts))) return undefined;
  const isTagged = listing.args
    .flatMap((argument) => [...(objectLiteral(tree, argument)?.properties.values() ?? [argument])])
    .some((argument) => values.text(argument).pattern.includes('{'));
  return isTagged ? undefined : `The keys that ${listing.name.toUpperCase()} returns`;
}

/** A connection to one node of a Cluster, which refuses a command that spans slots even if it has them all. */
function isOnNode(model: Model, { client, receiver }: Command): boolean {
  const isFromCluster = ({ call }: Origin): boolean => /^(nodes|nodeClient)$/.test(lastName(call) ?? '');
  return !!client.library && originsOf(model, receiver).some(isFromCluster);
}

const mentionsTags = memoize(({ tree }: Model) => {
  const strings = [
    ...tree.all('Literal').map(({ value }) => String(value)),
    ...tree.all('TemplateElement').map(({ value }) => value.raw),
  ];
  return /hash.?tag|slot/i.test(tree.text) || strings.some((text) => /\{[\w:-]*(\}|$)/.test(text));
});

/** A helper that sends whatever list it is given, in a file that shows no thought of slots. */
function passedIn(model: Model, { name, keys, client }: Command): string | undefined {
  const node = keys.find(({ isList }) => isList)?.node;
  const list = node && model.tree.scopes.bindingOf(node.type === 'SpreadElement' ? node.argument : node);
  // A callback's list is one of the groups that its own file made.
  if (list?.kind !== 'parameter' || callTaking(list.declaration)) return undefined;
  if (!TAKES_A_LIST.test(name) || !model.isCluster(client) || mentionsTags(model)) return undefined;
  return `Unless every caller tags them, the keys in \`${list.identifier.name}\``;
}

function spansSlots(model: Model, command: Command): string | undefined {
  const { name, client, keys, batch, script } = command;
  const takesMany = keys.length > 1 || !!keys[0]?.isList || !!script || TAKES_A_LIST.test(name);
  if (!takesMany || name.startsWith('sort') || !(isOnCluster(model, client) || isOnNode(model, command)))
    return undefined;
  const isSplit =
    client.dialect === 'node-redis' && !isOnNode(model, command) && !batch && SPLIT_BY_NODE_REDIS.test(name);
  if (isSplit && versionIs(client, '<6.4.0') !== true) return undefined;
  return scattered(keys.flatMap((key) => placesOf(model, key))) ?? listed(model, command) ?? passedIn(model, command);
}

function placesInBatch(model: Model, opener: ClientCall, commands: Command[]): Placed[] {
  return commands.flatMap(({ call, keys }, index) => {
    // Commands on opposite branches are never in one batch.
    if (index > 0 && !mayPrecede((commands[0] as Command).call, call)) return [];
    const repeater = repeaterOf(call);
    return keys.flatMap((key) => placesOf(model, key, contains(repeater, opener.call) ? undefined : repeater));
  });
}

export default defineRule({
  name: 'no-cross-slot',
  description: 'Disallow commands, transactions and scripts that span Cluster slots',
  severity: 'error',
  preset: 'recommended',
  messages: {
    crossSlot:
      '{{keys}} hash to different slots, so this {{command}} fails on a Cluster. Give them one hash tag, as in `user:{42}:cart`, or send one command for each key.',
  },
  /** Related: the commands of a MULTI or pipeline. */
  *check(model) {
    const reported = new Set<Command>();
    for (const command of model.commands) {
      const keys = spansSlots(model, command);
      if (!keys || knowsOfSlots(model, command)) continue;
      reported.add(command);
      yield { subject: command, messageId: 'crossSlot', data: { keys, command: command.name.toUpperCase() } };
    }
    for (const { opener, kind, commands } of model.batches) {
      if (!opener || !isOnCluster(model, opener.client) || commands.some((each) => reported.has(each))) continue;
      const keys = scattered(placesInBatch(model, opener, commands));
      if (!keys || knowsOfSlots(model, opener)) continue;
      const data = { keys, command: kind === 'multi' ? 'MULTI' : 'pipeline' };
      yield { subject: opener, messageId: 'crossSlot', data, related: commands };
    }
  },
});

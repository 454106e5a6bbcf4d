import {
  ALL_KEYS,
  type Batch,
  callTaking,
  type Client,
  type ClientCall,
  contains,
  functionsAround,
  guardsAlong,
  hashApart,
  hashedPartOf,
  hasHiddenPrefix,
  isGiven,
  type Key,
  keyPrefixOf,
  lastName,
  type LibraryObject,
  libraryObjectsIn,
  listingBehind,
  mayBeCluster,
  mayPrecede,
  memoize,
  type Operation,
  type Placed,
  placesOf,
  type Project,
  QUEUE_LIBRARIES,
  queueOption,
  repeaterOf,
  spellingOf,
  SPLITS_BY_SLOT,
  type Text,
  textsGivenTo,
  type Tree,
  versionIs,
} from '@redislint/analysis';
import type { Config } from '../../config/config.js';
import { isCluster } from '../../config/policy.js';
import { defineRule } from '../rule.js';

function isOnCluster(config: Config, client: Client): boolean {
  if (client.object || spellingOf(client).hidesSlots || !(isCluster(config, client) || mayBeCluster(client)))
    return false;
  // A prefix with a hash tag puts every key in one slot. A setting that also serves a single server hardly has one.
  const prefix = hasHiddenPrefix(client) ? '*' : (keyPrefixOf(client) ?? '');
  return !/\{.+\}/.test(prefix) && (client.topology === 'mixed' || !prefix.includes('*'));
}

const groupingBySlot = memoize((tree: Tree) => {
  return functionsAround(
    tree.all('CallExpression').filter((call) => /(by|key|hash|calculate)_?slot/i.test(lastName(call) ?? '')),
  );
});

/** Code that asks which kind of server it has, or groups keys by slot, has thought of this. */
function knowsOfSlots(call: ClientCall): boolean {
  const guards = call.client.topology === 'cluster' ? [] : guardsAlong(call);
  if (groupingBySlot(call.via[0].tree).has(call.host) || (call.inner && knowsOfSlots(call.inner))) return true;
  return guards.some(({ test }) => /cluster|standalone/i.test(test.source));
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
function isListOfNames({ isList, expression }: Key): boolean {
  const { tree, node } = expression.definition();
  const holder = tree.scopes.bindingOf(node)?.identifier.parent;
  const loop = holder?.parent?.parent;
  const isScanReply = holder?.type === 'ArrayPattern' && holder.elements.length === 2;
  return isList || isScanReply || (loop?.type === 'ForOfStatement' && loop.await) || node.type === 'AwaitExpression';
}

/** Names that the server listed are taken to be tagged if the pattern or the index that gave them is. */
function listed(project: Project, { keys }: Operation): string | undefined {
  const lists = keys.filter(isListOfNames);
  const listing = lists.map((key) => listingBehind(project, key.expression, /^(keys|scan|smembers)$/)).find(Boolean);
  if (!listing || (listing.key && !hashedPartOf(listing.key.parts))) return undefined;
  const isTagged = textsGivenTo(listing).some(({ pattern }) => pattern.includes('{'));
  return isTagged ? undefined : `The keys that ${listing.name.toUpperCase()} returns`;
}

/** A connection to one node of a Cluster, which refuses a command that spans slots even if it has them all. */
function isOnNode(project: Project, { client, receiver }: Operation): boolean {
  const origins = client.library ? project.originsOf(receiver) : [];
  return origins.some(({ call }) => /^(nodes|nodeClient)$/.test(lastName(call.node) ?? ''));
}

const mentionsTags = memoize((tree: Tree) => {
  const strings = [
    ...tree.all('Literal').map(({ value }) => String(value)),
    ...tree.all('TemplateElement').map(({ value }) => value.raw),
  ];
  return /hash.?tag|slot/i.test(tree.text) || strings.some((text) => /\{[\w:-]*(\}|$)/.test(text));
});

/** A helper that sends whatever list it is given, in a file that shows no thought of slots. */
function passedIn(project: Project, operation: Operation): string | undefined {
  const { name, keys, inner, sent } = operation;
  const node = keys.find(({ isList }) => isList)?.node;
  const list = node && sent.tree.scopes.bindingOf(node.type === 'SpreadElement' ? node.argument : node);
  // A callback's list is one of the groups that its own file made.
  if (inner || list?.kind !== 'parameter' || callTaking(list.declaration) || !ALL_KEYS.has(name)) return undefined;
  const outers = project.outersOf(operation);
  const isKnown = outers.length > 0 && outers.every((outer) => outer.keys.every((key) => placesOf(key).length > 0));
  return isKnown || mentionsTags(sent.tree)
    ? undefined
    : `Unless every caller tags them, the keys in \`${list.identifier.name}\``;
}

function spansSlots(project: Project, config: Config, operation: Operation): string | undefined {
  const { name, client, keys, batch, inScript } = operation;
  if (inScript || name.startsWith('sort') || !(keys.length > 1 || keys[0]?.isList || ALL_KEYS.has(name)))
    return undefined;
  if (!isOnNode(project, operation)) {
    const versions = !batch && SPLITS_BY_SLOT.has(name) && spellingOf(client).splitsBySlotIn;
    if (!isOnCluster(config, client) || (versions && versionIs(client, versions) !== false)) return undefined;
  }
  const found = scattered(keys.flatMap((key) => placesOf(key))) ?? listed(project, operation);
  return found ?? (isCluster(config, client) ? passedIn(project, operation) : undefined);
}

function scatteredIn({ opener, operations }: Batch): string | undefined {
  const [first] = operations;
  const places = operations.flatMap((operation) => {
    // Commands on opposite branches are never in one batch.
    if (!opener || (first && operation !== first && !mayPrecede(first, operation))) return [];
    const { tree, node } = operation.via.find(({ frame }) => frame === opener.frame) ?? operation.sent;
    const repeater = tree === opener.tree ? repeaterOf(node) : undefined;
    return operation.keys.flatMap((key) => placesOf(key, contains(repeater, opener.node) ? undefined : repeater));
  });
  return scattered(places);
}

/** A queue's scripts use several of its keys at once, so its prefix or its name needs a hash tag. */
function isUntaggedOnCluster(project: Project, config: Config, queue: LibraryObject): boolean {
  const { spec, name } = queue;
  const isShown = (text?: Text): boolean => !!text && !/\{|^\*|\*$/.test(text.pattern);
  const isOnIt = config.server?.cluster || queue.clients.some(mayBeCluster);
  if (!QUEUE_LIBRARIES[spec.library] || spec.kind !== 'queue' || !isOnIt || !isShown(name)) return false;
  return queueOption(project, queue, 'prefix').every((each) =>
    isGiven(each) ? isShown(each.text()) : each === 'absent',
  );
}

export default defineRule({
  name: 'no-cross-slot',
  description: 'Disallow commands, transactions and scripts that span Cluster slots',
  severity: 'error',
  preset: 'recommended',
  messages: {
    crossSlot:
      '{{keys}} hash to different slots, so this {{command}} fails on a Cluster. Give them one hash tag, as in `user:{42}:cart`, or send one command for each key.',
    untaggedQueue:
      "The keys of the queue `{{name}}` hash to different slots, so every job fails on a Cluster. Give it and its workers a `prefix` with a hash tag, as in `'{jobs}'`.",
  },
  *check({ operations, batches, objects, tree, project }, config) {
    for (const queue of objects.length > 0 ? libraryObjectsIn(project) : []) {
      if (queue.site.tree === tree && isUntaggedOnCluster(project, config, queue))
        yield { subject: queue.place, messageId: 'untaggedQueue', data: { name: queue.name } };
    }
    const reported = new Set<Operation>();
    for (const subject of operations) {
      const keys = spansSlots(project, config, subject);
      if (!keys || knowsOfSlots(subject)) continue;
      reported.add(subject);
      yield { subject, messageId: 'crossSlot', data: { keys, command: subject.name.toUpperCase() } };
    }
    for (const batch of batches) {
      const { opener, kind, operations: related } = batch;
      const [first] = related;
      if (!opener || !first || !isOnCluster(config, first.client) || related.some((each) => reported.has(each)))
        continue;
      // A wrapper's own batch is at fault at its call only for the keys that the call gives it.
      const subject = project.callSentBy(opener) ?? first;
      if (subject === first && first.inner?.batch && scatteredIn(first.inner.batch)) continue;
      const keys = scatteredIn(batch);
      if (!keys || knowsOfSlots(subject)) continue;
      yield {
        subject,
        messageId: 'crossSlot',
        data: { keys, command: kind === 'multi' ? 'MULTI' : 'pipeline' },
        related,
      };
    }
  },
});

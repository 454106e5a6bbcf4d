import {
  ancestors,
  BETWEEN_READS,
  bindingOfFunction,
  callTaking,
  type EntryPoint,
  type FunctionNode,
  GENERAL_WORD,
  holdsConnection,
  HOUSEKEEPING,
  isFunction,
  isSharedIn,
  isSharedWithOtherFiles,
  isStartUpName,
  lastName,
  libraryObjectsOf,
  mayPrecede,
  memoize,
  type Model,
  nameOf,
  type Operation,
  operationsBeside,
  producerOf,
  type Project,
  rootOf,
  subscribingTakesOver,
  SUITS_A_SUBSCRIBER,
  TAKES_TURNS,
  treeOf,
  wordsIn,
} from '@redislint/analysis';
import { defineRule, type Report } from '../rule.js';

/** Each more may parse files, and a shared connection shows it early. */
const [MAX_ENTRIES, MAX_RIVALS] = [8, 12];

type Entry = EntryPoint & { fn: FunctionNode };

function isIsolated({ client, args: [first] }: Operation): boolean {
  return !!client.isBorrowed || client.topology === 'pool' || /\bisolated\b/.test(first?.source ?? '');
}

const entriesOf = memoize((project: Project) =>
  memoize(({ call }: Operation): Entry[] => {
    const entries: EntryPoint[] = [];
    for (const entry of project.entryPointsOf(call)) if (entries.push(entry) === MAX_ENTRIES) break;
    return entries.filter((entry): entry is Entry => !!entry.fn);
  }),
);

/** The entry points that can run an operation while another run of theirs has the same client. */
const sharersOf = (project: Project, operation: Operation): Entry[] =>
  entriesOf(project)(operation).filter(({ fn }) => isSharedIn(project, operation, fn));

/** Start-up, shut-down and a reader's own follow-up, such as its `ack`, come before, after or between its reads. */
function runsAlongside({ fn, trigger }: Entry): boolean {
  const [tree, name] = [treeOf(fn), nameOf(fn)];
  if (isStartUpName(name) || BETWEEN_READS.test(name ?? '')) return false;
  // A private function that is never called by name is in a table, from which the reader calls it.
  const binding = bindingOfFunction(tree, fn);
  return trigger !== 'unknown' || !binding || binding.scope !== tree.program || isSharedWithOtherFiles(tree, binding);
}

/** Of one connection's operations: a few ordinary ones, each from another function, and those that end a subscription. */
const sortOut = memoize((all: Operation[]) => {
  const few = (isOwn: RegExp): Operation[] =>
    [
      ...new Map(
        all.filter(({ name, inScript }) => !inScript && !isOwn.test(name)).map((each) => [each.host, each]),
      ).values(),
    ].slice(0, MAX_RIVALS);
  const endings = new Map(all.filter(({ name }) => name.endsWith('unsubscribe')).map((each) => [each.host, each]));
  return { refused: few(SUITS_A_SUBSCRIBER), delayed: few(HOUSEKEEPING), endings };
});

function refusedBy(project: Project, subscription: Operation): Operation | undefined {
  const { refused, endings } = sortOut(operationsBeside(project, subscription));
  const ending = endings.get(subscription.host);
  return refused.find((each) => {
    if (each.host === subscription.host) return mayPrecede(subscription, each) && !(ending && mayPrecede(ending, each));
    return (
      !!each.host &&
      !isStartUpName(nameOf(each.host)) &&
      project.importers.runTogether(subscription.sent.tree.file, each.sent.tree.file)
    );
  });
}

/** Other files have the client under a name that says nothing of subscribing, and none shows what it is for. */
function isEveryonesClient({ project, tree }: Model, { receiver, client, via }: Operation): boolean {
  const inner = producerOf(receiver.node);
  const isGetter = inner.type === 'CallExpression' && inner.arguments.length === 0 && !client.isFresh;
  const named = isGetter ? inner.callee : receiver.node;
  const binding = via.length === 1 ? tree.scopes.bindingOf(rootOf(named)) : undefined;
  if (!binding || project.callsOn(client).some(({ sent }) => sent.tree !== tree)) return false;
  const from = binding.declaration.parent?.type === 'ImportDeclaration' ? binding.declaration.parent.source.value : '';
  const isGeneral = wordsIn(tree.textOf(named), lastName(receiver.node)).every((word) => GENERAL_WORD.test(word));
  const isDedicatedFile = /sub|listen|event/i.test(from || (tree.file.split(/[\\/]/).at(-1) ?? ''));
  return isGeneral && !isDedicatedFile && isSharedWithOtherFiles(tree, binding);
}

function delayedBy(project: Project, read: Operation): Operation | undefined {
  if (sharersOf(project, read).some(({ trigger }) => trigger === 'request')) return read;
  const own = new Set(entriesOf(project)(read).map(({ fn }) => fn));
  return sortOut(operationsBeside(project, read)).delayed.find(
    (each) =>
      project.importers.runTogether(read.sent.tree.file, each.sent.tree.file) &&
      sharersOf(project, each).some((entry) => !own.has(entry.fn) && runsAlongside(entry)),
  );
}

const takesTurns = ({ via }: Operation): boolean =>
  via.some(({ node }) =>
    ancestors(node).some((each) => isFunction(each) && TAKES_TURNS.test(lastName(callTaking(each) ?? each) ?? '')),
  );

export default defineRule({
  name: 'dedicated-connection',
  description: 'Require a connection of its own for SUBSCRIBE, blocking reads and WATCH',
  severity: 'error',
  preset: 'recommended',
  messages: {
    subscribes:
      'After {{command}} this shared connection refuses ordinary commands, so everything else that uses it fails. Subscribe on a `duplicate()`.',
    adapter:
      'The adapter subscribes on its second client, which then refuses the ordinary commands that it is also used for. Give it a `duplicate()`.',
    blocks:
      'While {{command}} waits, every other command on this shared connection waits behind it. Block on a `duplicate()`, or on a connection from a pool.',
    watches:
      "WATCH belongs to the connection, so another caller's EXEC clears it and a conflict goes unnoticed. Take a connection from a pool for the transaction, or use a script.",
  },
  /** Related: another command on the same connection. */
  *check(model): Iterable<Report<'subscribes' | 'adapter' | 'blocks' | 'watches'>> {
    const { project } = model;
    for (const operation of model.operations) {
      // A wrapper's caller has a say only in a client that it hands in.
      if (operation.library || isIsolated(operation) || operation.inner?.client.id === (operation.client.id ?? null))
        continue;
      const data = { command: operation.name.toUpperCase() };
      if (operation.traits.subscribes && subscribingTakesOver(operation.client)) {
        const rival = refusedBy(project, operation);
        if (rival || isEveryonesClient(model, operation))
          yield { subject: operation, messageId: 'subscribes', data, related: rival && [rival] };
      } else if (holdsConnection(operation)) {
        const rival = delayedBy(project, operation);
        if (rival) yield { subject: operation, messageId: 'blocks', data, related: [rival] };
      } else if (operation.name === 'watch' && !takesTurns(operation)) {
        if (sharersOf(project, operation).some(({ fn }) => !isStartUpName(nameOf(fn))))
          yield { subject: operation, messageId: 'watches' };
      }
    }
    for (const made of model.objects.filter(({ client }) => client.object?.spec.kind === 'adapter')) {
      const [publisher, subscriber] = libraryObjectsOf(made.client)[0]?.given ?? [];
      const client = subscriber?.value();
      if (client?.kind === 'client' && publisher?.id() === subscriber?.id() && subscribingTakesOver(client))
        yield { subject: made, messageId: 'adapter' };
    }
  },
});

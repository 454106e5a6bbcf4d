import {
  contains,
  groupBy,
  isGiven,
  jobsOf,
  type LibraryObject,
  libraryObjectsIn,
  memoize,
  type Node,
  type Operation,
  type Option,
  optionIn,
  type Project,
  propertyName,
  type Queue,
  QUEUE_LIBRARIES,
  type QueueSpec,
  queueOption,
  queuesIn,
  treeOf,
  versionIs,
} from '@redislint/analysis';
import { nodeOf } from '../../run-rules.js';
import { defineRule, type Part, type Report } from '../rule.js';
import { connectionFaults } from './connection-faults.js';
import { blockedId, rejectedId } from './job-ids.js';
import { addsTo } from './retention.js';

const messages = {
  retryLimit:
    'A worker needs a client with `maxRetriesPerRequest: null`. With a limit, as by default, {{library}} 5 throws when it starts, and older versions fail in an outage.',
  offlineQueue:
    "With `enableOfflineQueue: false` a worker's commands fail while it reconnects, so finished jobs stall and run again. Turn it off only for the queue that adds jobs.",
  keyPrefix:
    "{{library}} builds key names in Lua, where a client's `keyPrefix` does not reach, so it throws or loses jobs. Use its own `prefix` option.",
  noConnection: 'With no `connection`, {{library}} goes to localhost or throws. Give this the connection of its queue.',
  noBlockingClient:
    "{{library}} also asks `createClient` for a 'bclient' as soon as it processes jobs, and gets none. Return a new client for that type.",
  createdClient:
    "{{library}} throws unless the 'subscriber' and 'bclient' from `createClient` have `maxRetriesPerRequest: null` and `enableReadyCheck: false`. Set both.",
  prefix:
    'This queue and the worker of `{{name}}` differ in their `prefix`, so they use different keys and no job is processed. Give both the same.',
  ignored: '{{library}} ignores `{{option}}` here. Use {{instead}}.',
  colonInName:
    "{{library}} throws on a queue's name with a colon in it. Use another separator, or the `prefix` option.",
  colonInId: 'From 5.58.7 on, {{library}} refuses a job whose id has a colon in it. Use another separator.',
  integerId: '{{library}} refuses a job whose id is an integer. Put a word before it.',
  blockedId:
    'This id comes again the next time, and {{library}} drops the new job in silence while a finished one is kept under it. Set `{{option}}: true`.',
};
type Fault = Report<keyof typeof messages>;

/** Only what is written in the call itself counts, since an object from elsewhere may serve others too. */
function* ignoredIn(holders: Option[], call: Node, ignored: Record<string, string> = {}): Generator<Fault> {
  for (const { node } of holders.filter(isGiven)) {
    const isInCall = node.type === 'ObjectExpression' && treeOf(node) === treeOf(call) && contains(call, node);
    for (const property of isInCall ? node.properties : []) {
      const option = propertyName(property) ?? '';
      if (Object.hasOwn(ignored, option))
        yield { subject: property, messageId: 'ignored', data: { option, instead: ignored[option] }, cause: option };
    }
  }
}

/** A queue whose prefix none of its workers has. */
function* prefixFaults(project: Project, queue: Queue, producer: LibraryObject, standard: string): Generator<Fault> {
  // What is known only at run time may be anything but the default, which nobody would compute.
  const prefixesOf = (object: LibraryObject): (string | undefined)[] =>
    queueOption(project, object, 'prefix').map((each) =>
      isGiven(each)
        ? each.value().kind === 'nothing'
          ? standard
          : (each.text().literal ?? '*')
        : each === 'absent'
          ? standard
          : undefined,
    );
  const mayAgree = (a?: string, b?: string): boolean =>
    !a || !b || a === b || ([a, b].includes('*') && ![a, b].includes(standard));
  const own = prefixesOf(producer);
  // A framework's worker takes the options of its queue.
  const workers = queue.workers.filter(({ spec }) => spec.kind === 'worker');
  const differs = (worker: LibraryObject): boolean =>
    !worker.spec.isManaged && prefixesOf(worker).every((each) => !own.some((mine) => mayAgree(mine, each)));
  if (queue.name && workers.length > 0 && workers.every(differs)) {
    const related = workers.map(({ place }) => place);
    yield { subject: producer.place, messageId: 'prefix', data: { name: queue.name }, related };
  }
}

function* objectFaults(project: Project, object: LibraryObject, facts: QueueSpec): Generator<Fault> {
  const { spec, site, name } = object;
  yield* ignoredIn(object.option(), site.node, facts.ignored[spec.kind]);
  yield* ignoredIn(object.option('defaultJobOptions'), site.node, facts.ignored.job);
  yield* connectionFaults(project, object, facts);
  if (name?.pattern.includes(':') && facts.rejectsColonInNameIn && versionIs(object, facts.rejectsColonInNameIn))
    yield { subject: name.expression, messageId: 'colonInName' };
}

function* jobFaults(project: Project, queue: Queue, add: Operation, facts: QueueSpec): Generator<Fault> {
  const jobs = jobsOf(add);
  for (const { node } of add.via) yield* ignoredIn(jobs, node, facts.ignored.job);
  for (const job of jobs) {
    for (const id of optionIn(job, 'jobId').filter(isGiven)) {
      yield* rejectedId(add, id, facts);
      if (queue.producers.length > 0) yield* blockedId(project, queue, add, job, id);
    }
  }
}

function* faultsIn(project: Project): Generator<Fault> {
  function* of(name: string, user: Part, find: (facts: QueueSpec) => Iterable<Fault>): Generator<Fault> {
    const facts = QUEUE_LIBRARIES[name];
    for (const { subject, related = [], data, ...rest } of facts ? find(facts) : []) {
      // An option may be written in a file that has nothing else to do with Redis, and gets no findings.
      const places = project.modelOf(nodeOf(subject))
        ? { subject, related }
        : { subject: user, related: [subject, ...related] };
      yield { ...rest, ...places, data: { ...data, library: facts?.title } };
    }
  }
  for (const object of libraryObjectsIn(project))
    yield* of(object.spec.library, object.place, (facts) => objectFaults(project, object, facts));
  const { queues, strayCalls } = queuesIn(project);
  for (const queue of [...queues, { producers: [], workers: [], calls: strayCalls }]) {
    for (const each of queue.producers)
      yield* of(each.spec.library, each.place, (facts) => prefixFaults(project, queue, each, facts.defaultPrefix));
    for (const add of addsTo(project, queue))
      yield* of(add.library?.name ?? '', add, (facts) => jobFaults(project, queue, add, facts));
  }
}

const faultsOf = memoize((project: Project) =>
  groupBy([...faultsIn(project)], ({ subject }) => treeOf(nodeOf(subject))),
);

export default defineRule({
  name: 'valid-queue-options',
  description: 'Disallow options that a queue library rejects or ignores',
  severity: 'warn',
  preset: 'recommended',
  messages,
  check: ({ project, tree }) => faultsOf(project).get(tree) ?? [],
});

import {
  CLEANS_QUEUE,
  ENDS_QUEUE,
  jobsOf,
  memoize,
  type Operation,
  type Option,
  type Project,
  type Queue,
  queuesIn,
  requestReaching,
} from '@redislint/analysis';
import { isStrict } from '../../config/policy.js';
import { defineRule } from '../rule.js';
import { addsTo, type Ending, ENDINGS, mayBeOn, producersOf, retentionOf } from './retention.js';

const MAX_RELATED = 20;

const innermost = (add: Operation): Operation => (add.inner ? innermost(add.inner) : add);

function isCleanedByHand(project: Project, queue: Queue): boolean {
  const removesOnEvent = queue.calls.some(
    ({ method, sent: { args } }) =>
      method === 'on' &&
      /completed$/i.test(args[0]?.word() ?? '') &&
      /\.remove\(/.test(args[1]?.definition().source ?? ''),
  );
  // A queue with a fixed name is only wiped on request, whereas one for each run or tenant ends that way.
  const isPassing = queue.producers.some(({ name }) => /[^*]\*|\*[^*]/.test(name?.pattern ?? ''));
  const ends = isPassing && queue.calls.some(({ method }) => ENDS_QUEUE.test(method));
  // A dashboard's button for any queue is no routine.
  const cleans = (each: Operation): boolean =>
    CLEANS_QUEUE.test(each.name) && (queue.calls.includes(each) || !requestReaching(project, each.call));
  return removesOnEvent || ends || mayBeOn(project, queue).some(cleans);
}

const endingsNamedIn = memoize(({ importers }: Project) => {
  const texts = [...importers.modules.values()].map(({ text }) => text);
  return ENDINGS.filter((ending) => texts.some((text) => text.includes(ending)));
});

function keptBy(project: Project, queue: Queue, ending: Ending): Operation[] {
  // Options that are out of sight do not hold one that no file of the project names.
  const isNone = (option: Option): boolean => option === 'unknown' && !endingsNamedIn(project).includes(ending);
  const isKept = (add: Operation): boolean =>
    jobsOf(add).some((job) => retentionOf(project, queue, add, job, ending).every(isNone));
  const own = addsTo(project, queue);
  if (own.length > 0 || queue.workers.length === 0) return own.filter(isKept);
  // A queue with a worker gets its jobs from somewhere, so from one of the calls whose queue is not known.
  const stray = addsTo(project, { ...queue, calls: queuesIn(project).strayCalls });
  return stray.every(isKept) ? stray : [];
}

export default defineRule({
  name: 'require-job-cleanup',
  description: 'Require a queue to remove its finished jobs',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    completed:
      'The queue `{{name}}` keeps every completed job, with its data, until Redis is full. Give it `removeOnComplete` and `removeOnFail` in `defaultJobOptions`.',
    failed:
      'The queue `{{name}}` keeps every failed job, so one outage can fill Redis. Give it `removeOnFail` in `defaultJobOptions`, with the number to keep.',
  },
  *check({ project, tree, objects }, config) {
    for (const queue of objects.length > 0 ? queuesIn(project).queues : []) {
      const here = queue.producers.filter(({ site }) => site.tree === tree);
      if (here.length === 0 || !project.isFullyRead) continue;
      const completed = keptBy(project, queue, 'removeOnComplete');
      const adds = completed.length > 0 || !isStrict(config) ? completed : keptBy(project, queue, 'removeOnFail');
      if (adds.length === 0 || isCleanedByHand(project, queue)) continue;
      const used = new Set(adds.flatMap((add) => producersOf(queue, add)));
      for (const { place, name } of here.filter((each) => used.has(each))) {
        yield {
          subject: place,
          messageId: adds === completed ? 'completed' : 'failed',
          data: { name: name ?? '…' },
          related: [...new Set(adds.map(innermost))].slice(0, MAX_RELATED),
          cause: queue,
        };
      }
    }
  },
});

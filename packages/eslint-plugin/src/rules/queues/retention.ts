import {
  isOperation,
  jobsOf,
  type LibraryObject,
  type Operation,
  type Option,
  optionIn,
  type Project,
  type Queue,
  queueOption,
  queuesIn,
} from '@redislint/analysis';

export const ENDINGS = ['removeOnComplete', 'removeOnFail'] as const;
export type Ending = (typeof ENDINGS)[number];

/** The operations that add a queue's jobs, each at the outermost call, which knows most of the job's options. */
export function addsTo(project: Project, { calls }: Queue): Operation[] {
  return calls.filter(isOperation).filter((each) => jobsOf(each).length > 0 && project.outersOf(each).length === 0);
}

/** The operations that may be on a queue: its own, and those on a queue that only a type shows. */
export function mayBeOn(project: Project, { calls }: Queue): Operation[] {
  return [...calls, ...queuesIn(project).strayCalls].filter(isOperation);
}

/** The workers that may take a queue's jobs. Where either name is unknown, any may. */
function mayProcess(project: Project, queue: Queue): LibraryObject[] {
  const others = queuesIn(project).queues.filter((each) => each !== queue && !(each.name && queue.name));
  const candidates = queue.name && queue.workers.length > 0 ? [queue] : [queue, ...others];
  return candidates.flatMap(({ workers }) => workers).filter(({ spec }) => spec.kind === 'worker');
}

/** Those of a queue's producers that an operation may be on, since each has defaults of its own. */
export function producersOf({ producers }: Queue, { client }: Operation): LibraryObject[] {
  const own = producers.filter(({ site }) => client.origins?.some((origin) => origin.site.node === site.node));
  return own.length > 0 ? own : producers;
}

/** What decides how long a finished job is kept: its own option, or else its queue's default, or else its worker's. */
export function retentionOf(project: Project, queue: Queue, add: Operation, job: Option, ending: Ending): Option[] {
  const levels = [
    () => optionIn(job, ending),
    () => producersOf(queue, add).flatMap((each) => queueOption(project, each, `defaultJobOptions.${ending}`)),
    () => mayProcess(project, queue).flatMap((each) => each.option(ending)),
  ];
  const found: Option[] = [];
  for (const level of levels) {
    const options = level();
    found.push(...options.filter((each) => each !== 'absent'));
    if (options.length > 0 && !options.includes('absent')) break;
  }
  return found;
}

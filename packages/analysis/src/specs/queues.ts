import type { ObjectKind } from './library-objects.js';

/** What a queue library does with its options. A string is the range of versions that a fact holds for. */
export interface QueueSpec {
  title: string;
  /** Put before every key, unless `prefix` is given. */
  defaultPrefix: string;
  /** The options that say where Redis is, the first of them being the usual one. */
  connectionOptions: string[];
  /** It takes a client or a client's options as its connection, and has demands on both. */
  checksConnection?: boolean;
  workerNeedsConnectionIn?: string;
  /** `createClient` must give a client with neither a retry limit nor a ready check for the roles that block. */
  checksCreatedClientsIn?: string;
  rejectsColonInNameIn?: string;
  rejectsColonInIdIn?: string;
  rejectsIntegerIdIn?: string;
  /** Options that it does not read, by where they are given, each with what to write instead. */
  ignored: Partial<Record<ObjectKind | 'job', Record<string, string>>>;
}

const within = (holder: string, names: string): Record<string, string> =>
  Object.fromEntries(names.split(' ').map((name) => [name, `\`${holder}.${name}\``]));

const JOB_DEFAULTS = within('defaultJobOptions', 'attempts backoff removeOnComplete removeOnFail');
const JOB_MISNOMERS = {
  id: '`jobId`',
  retries: '`attempts`',
  retry: '`attempts`',
  maxAttempts: '`attempts`',
  maxRetries: '`attempts`',
  removeOnCompleted: '`removeOnComplete`',
  removeOnSuccess: '`removeOnComplete`',
  removeOnFailed: '`removeOnFail`',
  removeOnFailure: '`removeOnFail`',
  concurrency: "the worker's concurrency",
};
const BULLMQ_CONNECTION = {
  ...within('connection', 'host port url password'),
  redis: '`connection`',
  createClient: '`connection`',
  keyPrefix: '`prefix`',
};

const BULLMQ_QUEUE = { ...BULLMQ_CONNECTION, ...JOB_DEFAULTS, concurrency: "the Worker's `concurrency`" };
const BULL_QUEUE = {
  ...within('redis', 'host port password'),
  ...JOB_DEFAULTS,
  connection: '`redis`',
  concurrency: 'the first argument of `process`',
};

export const QUEUE_LIBRARIES: Record<string, QueueSpec | undefined> = {
  bullmq: {
    title: 'BullMQ',
    defaultPrefix: 'bull',
    connectionOptions: ['connection', 'redis'],
    checksConnection: true,
    workerNeedsConnectionIn: '>=5.0.0',
    rejectsColonInNameIn: '>=5.12.12',
    rejectsColonInIdIn: '>=5.58.7',
    rejectsIntegerIdIn: '>=5.0.0',
    ignored: {
      queue: BULLMQ_QUEUE,
      defaults: BULLMQ_QUEUE,
      worker: {
        ...BULLMQ_CONNECTION,
        attempts: "the Queue's `defaultJobOptions.attempts`",
        backoff: "the Queue's `defaultJobOptions.backoff`",
        defaultJobOptions: "the Queue's `defaultJobOptions`",
      },
      events: BULLMQ_CONNECTION,
      flow: BULLMQ_CONNECTION,
      job: { ...JOB_MISNOMERS, timeout: 'a timer in the processor' },
    },
  },
  bull: {
    title: 'Bull',
    defaultPrefix: 'bull',
    connectionOptions: [],
    checksCreatedClientsIn: '>=4.0.0',
    ignored: { queue: BULL_QUEUE, defaults: BULL_QUEUE, job: JOB_MISNOMERS },
  },
};

/** The decorators that inject a queue by its name. */
export const INJECTS_QUEUE = /^InjectQueue$/;

/** The operations that take finished jobs out of a queue, and those with which code clears the way for a job's id. */
export const CLEANS_QUEUE = /^(clean|removejobs)$/;
export const ENDS_QUEUE = /^obliterate$/;
export const FREES_JOB_ID = /^(clean|obliterate|remove|removejobs|getjob|getjobstate)$/;

/** A word in the name of code that adds the same jobs again and again. */
export const RECURRING_WORD = /^(cron|refresh|periodic|recurring|poll|hourly|daily|nightly|tick|resync)$/;
export const SCHEDULE_WORD = /^(schedule|scheduler)$/;
/** A word for work that is done again whenever its subject changes. */
export const REDONE_WORD = /^(sync|refresh|reindex|rebuild|recompute|recalculate|regenerate|recrawl|debounced?)$/;

/** A word in the name of a value that differs from one run to the next. */
export const CHANGING_WORD =
  /^(now|date|day|today|hour|minute|week|month|time|timestamp|ts|bucket|slot|window|period|random|uuid\w*|nanoid|v4|cuid|ulid|run|version|hash)$/;

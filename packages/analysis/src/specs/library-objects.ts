import type { ExpiryUnit } from './commands.js';

/**
 * Where a call is given something: an argument's index, then properties. `()` is what a function returns, and a first
 * step of `made` means the arguments that the object was made with. So `made.1.ttl` is an option of its constructor.
 */
export type ArgumentPath = string;

/**
 * `events` listens to a queue, and `defaults` holds the options that a framework gives to all its queues.
 * A `store` is what a `cache` keeps its entries in, and a `locker` hands out a `lock` for each acquisition.
 */
export type ObjectKind =
  | 'queue'
  | 'worker'
  | 'events'
  | 'flow'
  | 'defaults'
  | 'cache'
  | 'store'
  | 'locker'
  | 'lock'
  | 'limiter'
  | 'sessions'
  | 'adapter';

export interface MethodSpec {
  names: RegExp;
  /** The command that has the same effect. Without one, the operation has the method's name. */
  command?: string;
  key?: ArgumentPath;
  value?: ArgumentPath;
  /** The first of these that is given is the TTL. */
  ttl?: ArgumentPath[];
  condition?: 'NX' | 'IF';
  /** The options of the job that it adds. With two places, the first is for a job with no name. */
  job?: ArgumentPath[];
  /** It adds a list of jobs, each with its options in `opts`. */
  addsList?: boolean;
  /** The method that does the same for many items in one round trip. */
  batchWith?: string;
  /** It rejects when the lock is no longer held. */
  throwsIfFree?: boolean;
  /** It reads the key first, and on a miss runs a function, once for all callers in the process. */
  loads?: boolean;
  /** It rejects to refuse a caller, and also when Redis fails, unless the object is made with this option. */
  refusesUnless?: string;
  /** It resolves with a lock. */
  gives?: ObjectSpec;
}

/** An object of a library that works on top of Redis. */
export interface ObjectSpec {
  /** The package whose version counts. */
  library: string;
  kind: ObjectKind;
  /** Where it is imported from, if not from the library. */
  modules?: string[];
  /** As in `ClientSource`. */
  paths: string[];
  /** Each argument declares one. */
  isVariadic?: boolean;
  /** A framework makes it, with the options of the project's `defaults` beneath its own. */
  isManaged?: boolean;
  /** Another object's method gives it, so no code of the project makes it. */
  isResult?: boolean;
  name?: ArgumentPath;
  options?: ArgumentPath[];
  /** Where it takes clients, or a store, or a list of them. */
  clients?: ArgumentPath[];
  /** Whether it connects by itself: always, or only when it is given no client. */
  opens?: 'always' | 'alone';
  /** It keeps its data in memory unless it is given one of these packages' stores. */
  stores?: string[];
  /** The versions that ignore an address, and those that ignore a store as their first argument. */
  ignoresIn?: { address: string; bareStore: string };
  /** The only versions whose calls reject when Redis fails. The others answer as for a miss. */
  rejectsIn?: string;
  /** The unit of every TTL, by range of versions. */
  units?: Record<string, ExpiryUnit>;
  /** The TTLs among what it is made with. For a cache, they are the default. */
  ttls?: ArgumentPath[];
  /** A lock that renews itself until it is released, unless this option is 0. */
  renewsUnless?: string;
  methods?: MethodSpec[];
  /** Its members that are an ioredis client. */
  clientMembers?: string[];
}

const [SECONDS, MILLISECONDS] = [{ '*': 'EX' }, { '*': 'PX' }] as const;

const QUEUE_METHODS: MethodSpec[] = [
  { names: /^addBulk$/, addsList: true },
  { names: /^upsertJobScheduler$/, job: ['2.opts'] },
  { names: /^(count|clean|drain|empty|obliterate|isPaused|remove(?!\w*Listener)\w*|get(?!\w*Listeners)[A-Z]\w+)$/ },
];

const BULLMQ_QUEUE = {
  library: 'bullmq',
  kind: 'queue',
  methods: [{ names: /^add$/, job: ['2'], batchWith: 'addBulk' }, ...QUEUE_METHODS],
  clientMembers: ['client'],
} satisfies Partial<ObjectSpec>;
const BULLMQ = { library: 'bullmq', name: '0', options: ['1'], clients: ['1.connection'] };

const nestModule = (library: string): ObjectSpec[] => {
  const common = { library, modules: [`@nestjs/${library}`], isManaged: true };
  const queue = { ...common, kind: 'queue', isVariadic: true, name: '0.name' } as const;
  return [
    { ...queue, paths: ['.BullModule.registerQueue()'], options: ['0'] },
    { ...queue, paths: ['.BullModule.registerQueueAsync()'], options: ['0.useFactory.()'] },
    { ...common, kind: 'defaults', paths: ['.BullModule.forRoot()'], options: ['0', '1'] },
    {
      ...common,
      kind: 'defaults',
      paths: ['.BullModule.forRootAsync()'],
      options: ['0.useFactory.()', '1.useFactory.()'],
    },
    { ...common, kind: 'worker', paths: ['.Processor()'], name: '0', options: ['1'] },
  ];
};

const QUEUES: ObjectSpec[] = [
  { ...BULLMQ, ...BULLMQ_QUEUE, paths: ['.Queue#'], opens: 'alone' },
  { ...BULLMQ, kind: 'worker', paths: ['.Worker#'], options: ['2'], clients: ['2.connection'], opens: 'always' },
  { ...BULLMQ, kind: 'events', paths: ['.QueueEvents#', '.QueueScheduler#'], opens: 'always' },
  {
    library: 'bullmq',
    kind: 'flow',
    paths: ['.FlowProducer#'],
    options: ['0'],
    clients: ['0.connection'],
    opens: 'alone',
    methods: [{ names: /^add$/, job: ['0.opts'], batchWith: 'addBulk' }, { names: /^(addBulk|getFlow)$/ }],
  },
  {
    library: 'bull',
    kind: 'queue',
    paths: ['#', '()', '.Queue#'],
    name: '0',
    options: ['1', '2'],
    clients: ['1.createClient.()', '2.createClient.()'],
    opens: 'alone',
    // The job's name may be left out.
    methods: [{ names: /^add$/, job: ['1', '2'], batchWith: 'addBulk' }, ...QUEUE_METHODS],
    clientMembers: ['client'],
  },
  ...nestModule('bullmq'),
  ...nestModule('bull'),
];

const KEYV_STORES = ['@keyv/redis', '@keyv/valkey'];
const KEYV = {
  library: 'keyv',
  kind: 'cache',
  rejectsIn: '<5.0.0',
  units: MILLISECONDS,
  methods: [
    { names: /^set$/, command: 'set', key: '0', value: '1', ttl: ['2'] },
    { names: /^get$/, command: 'get', key: '0', batchWith: 'get with a list of keys' },
    { names: /^delete$/, command: 'del', key: '0', batchWith: 'delete with a list of keys' },
    { names: /^has$/, command: 'exists', key: '0' },
    { names: /^getMany$/, command: 'mget', key: '0' },
    { names: /^deleteMany$/, command: 'del', key: '0' },
    { names: /^(setMany|clear)$/ },
  ],
} satisfies Partial<ObjectSpec>;

/** Versions that take one `store` are left out, since they ignore the TTL where that store is already made. */
const nestCache = (method: string, options: ArgumentPath): ObjectSpec => ({
  library: 'cache-manager',
  kind: 'cache',
  modules: ['@nestjs/cache-manager'],
  paths: [`.CacheModule.${method}()`],
  clients: [`${options}.stores`],
  stores: KEYV_STORES,
  units: MILLISECONDS,
  ttls: [`${options}.ttl`],
});

const CACHES: ObjectSpec[] = [
  { library: '@keyv/redis', kind: 'store', modules: KEYV_STORES, paths: ['#'], clients: ['0'], opens: 'alone' },
  {
    ...KEYV,
    modules: ['keyv', '@keyv/redis'],
    paths: ['#', '.Keyv#'],
    clients: ['0', '0.uri', '0.store', '1.store'],
    opens: 'alone',
    stores: KEYV_STORES,
    ignoresIn: { address: '>=5.0.0', bareStore: '<5.0.0' },
    ttls: ['0.ttl', '1.ttl'],
  },
  {
    ...KEYV,
    modules: KEYV_STORES,
    paths: ['.createKeyv()', '.createKeyvNonBlocking()'],
    clients: ['0'],
    opens: 'alone',
  },
  {
    library: 'cache-manager',
    kind: 'cache',
    modules: ['cache-manager', '@nestjs/cache-manager'],
    paths: ['.caching()', '.createCache()', '.Cache#'],
    clients: ['0.stores', '0.store', '0'],
    stores: [
      ...KEYV_STORES,
      ...['redis', 'redis-store', 'redis-yet', 'ioredis', 'ioredis-yet'].map((each) => `cache-manager-${each}`),
    ],
    rejectsIn: '<6.0.0',
    units: { '<5.0.0': 'EX', '>=5.0.0': 'PX' },
    ttls: ['0.ttl', '1.ttl'],
    methods: [
      { names: /^set$/, command: 'set', key: '0', value: '1', ttl: ['2.ttl', '2'] },
      { names: /^wrap$/, loads: true, command: 'set', key: '0', ttl: ['2.ttl', '2'] },
      { names: /^get$/, command: 'get', key: '0', batchWith: 'mget' },
      { names: /^del$/, command: 'del', key: '0' },
      { names: /^mget$/, command: 'mget', key: '0' },
      { names: /^mdel$/, command: 'del', key: '0' },
      { names: /^(clear|reset)$/ },
    ],
  },
  nestCache('register', '0'),
  nestCache('registerAsync', '0.useFactory.()'),
];

/** Stores that count in seconds under every version of cache-manager, and read a TTL only from an object. */
export const STORES_IN_SECONDS = ['cache-manager-redis-store', 'cache-manager-ioredis', 'cache-manager-redis'];

const REDLOCK = { library: 'redlock', modules: ['redlock', '@sesamecare-oss/redlock'], units: MILLISECONDS };
const RELEASE = { names: /^(release|unlock)$/, command: 'delifeq', condition: 'IF' } as const;
const REDLOCK_LOCK: ObjectSpec = {
  ...REDLOCK,
  kind: 'lock',
  paths: ['.Lock#'],
  isResult: true,
  methods: [
    { ...RELEASE, key: 'made.0', throwsIfFree: true },
    { names: /^extend$/, command: 'pexpire', condition: 'IF', key: 'made.0', ttl: ['0'] },
  ],
};

const semaphore = (paths: string[], options: number): ObjectSpec => ({
  library: 'redis-semaphore',
  kind: 'lock',
  paths: paths.flatMap((name) => [`.${name}#`, `.Redlock${name}#`]),
  options: [`${options}`],
  clients: ['0'],
  units: MILLISECONDS,
  ttls: [`${options}.lockTimeout`],
  renewsUnless: 'refreshInterval',
  methods: [
    { names: /^(acquire|tryAcquire)$/, command: 'set', condition: 'NX', key: 'made.1', ttl: [] },
    { ...RELEASE, key: 'made.1' },
  ],
});

const LOCKS: ObjectSpec[] = [
  {
    ...REDLOCK,
    kind: 'locker',
    paths: ['#', '.Redlock#'],
    options: ['1'],
    clients: ['0'],
    methods: [
      { names: /^(acquire|lock)$/, command: 'set', condition: 'NX', key: '0', ttl: ['1'], gives: REDLOCK_LOCK },
      // It releases the lock itself.
      { names: /^using$/, key: '0', ttl: ['1'] },
      { ...RELEASE, key: '0.made.0' },
      { names: /^extend$/, command: 'pexpire', condition: 'IF', key: '0.made.0', ttl: ['1'] },
    ],
  },
  REDLOCK_LOCK,
  // Each instance subscribes on a duplicate of its client.
  { library: 'ioredfour', kind: 'locker', paths: ['#'], clients: ['0.redis'], opens: 'always' },
  semaphore(['Mutex'], 2),
  semaphore(['Semaphore'], 3),
  semaphore(['MultiSemaphore'], 4),
];

export const LIBRARY_OBJECTS: ObjectSpec[] = [
  ...QUEUES,
  ...CACHES,
  ...LOCKS,
  {
    library: 'rate-limiter-flexible',
    kind: 'limiter',
    paths: ['.RateLimiterRedis#', '.RateLimiterValkey#', '.RateLimiterValkeyGlide#'],
    options: ['0'],
    clients: ['0.storeClient'],
    units: SECONDS,
    ttls: ['0.duration', '0.blockDuration'],
    methods: [
      { names: /^block$/, ttl: ['1'] },
      { names: /^consume$/, refusesUnless: 'insuranceLimiter' },
      { names: /^(penalty|reward|delete)$/ },
    ],
  },
  {
    library: '@upstash/ratelimit',
    kind: 'limiter',
    paths: ['.Ratelimit#', '.MultiRegionRatelimit#'],
    options: ['0'],
    clients: ['0.redis'],
    methods: [{ names: /^(limit|blockUntilReady|getRemaining|resetUsedTokens|[gs]etDynamicLimit)$/ }],
  },
  {
    library: 'connect-redis',
    kind: 'sessions',
    // Up to version 6 the package is a function of express-session that returns the class.
    paths: ['#', '.RedisStore#', '()#'],
    options: ['0'],
    clients: ['0.client'],
    units: SECONDS,
    ttls: ['0.ttl'],
  },
  {
    library: '@socket.io/redis-adapter',
    kind: 'adapter',
    paths: ['.createAdapter()', '.createShardedAdapter()'],
    options: ['2'],
    clients: ['0', '1'],
  },
  {
    library: 'socket.io-redis',
    kind: 'adapter',
    paths: ['()', '.createAdapter()'],
    options: ['0'],
    clients: ['0.pubClient', '0.subClient'],
    opens: 'alone',
  },
];

/** The names of packages that work on Redis. */
export const REDIS_PACKAGE =
  /redis|valkey|redlock|^(bee-queue|kue|node-resque|rsmq(-\w+)?|groupmq|glide-mq|@taskforcesh\/bullmq-pro|@upstash\/lock)$/;

/** Those of them that send no commands for the project, or only for a library that is known. */
export const SENDS_NOTHING_PACKAGE =
  /^@types\/|instrumentation|mock|memory-server|testcontainers|^cache-manager-|^redis-(info|errors|parser|commands|url)$|^@ioredis\//;

export const LIBRARY_NAMES = ['ioredis', 'iovalkey', 'node-redis', 'upstash', 'bun', 'valkey-glide'] as const;
export type LibraryName = (typeof LIBRARY_NAMES)[number];

/** Libraries that spell commands alike. */
export type Dialect = 'ioredis' | 'node-redis' | 'upstash';

/** `mixed` is a value that may be a single server's client or a Cluster's. */
export type Topology = 'single' | 'cluster' | 'pool' | 'sentinel' | 'mixed';

export interface Library {
  /** Undefined for a library that spells commands like no other, whose code is never rewritten. */
  dialect?: Dialect;
  /** The packages whose version is the library's. */
  packages: string[];
  /** False for HTTP clients, which hold no connection. */
  connects: boolean;
  /** How SET takes its options: as words among the arguments, or in an object with keys of this case or with long names. */
  setOptions: 'words' | 'upper' | 'lower' | 'named';
  /** The versions that take SET's options as words after all. */
  setWordsIn?: string;
  /** The versions that also read SET's `expiration` and `condition`. */
  nestedSetOptionsIn?: string;
  /** The versions whose methods take callbacks, which no rewrite writes, and are often given to `promisify`. */
  callbacksIn?: RegExp;
  /** The option that brings those methods back, in a spelling like no other. */
  legacyOption?: string;
  /** The methods that take a command's name as their first argument, or a list that starts with it. */
  rawMethods: string[];
  /** The versions that put `keyPrefix` before keys. */
  keyPrefixIn?: string;
  /** Where its Cluster's constructor takes options: the argument, and the property that holds those of a connection. */
  clusterOptions?: { argument: number; connection: string };
  /** A command that gives a hash's fields a TTL takes it after the fields, not where the server does. */
  fieldsBeforeTtl?: boolean;
}

/** The client that queue libraries take and hand out. */
export const QUEUE_CLIENT = { library: 'ioredis', dialect: 'ioredis' } as const;

const IOREDIS: Omit<Library, 'packages'> = {
  dialect: 'ioredis',
  connects: true,
  setOptions: 'words',
  rawMethods: ['call', 'callBuffer', 'send_command', 'sendCommand'],
  keyPrefixIn: '*',
  clusterOptions: { argument: 1, connection: 'redisOptions' },
};

export const LIBRARIES: Record<LibraryName, Library> = {
  ioredis: { ...IOREDIS, packages: ['ioredis'] },
  iovalkey: { ...IOREDIS, packages: ['iovalkey'] },
  'node-redis': {
    dialect: 'node-redis',
    packages: ['redis', '@redis/client'],
    connects: true,
    setOptions: 'upper',
    setWordsIn: '<4.0.0',
    callbacksIn: /^[~^]?[0-3](\.|$)/,
    legacyOption: 'legacyMode',
    nestedSetOptionsIn: '>=5.0.0',
    rawMethods: ['sendCommand', 'send_command'],
    keyPrefixIn: '>=6.1.0',
    clusterOptions: { argument: 0, connection: 'defaults' },
    fieldsBeforeTtl: true,
  },
  upstash: {
    dialect: 'upstash',
    packages: ['@upstash/redis'],
    connects: false,
    setOptions: 'lower',
    rawMethods: ['exec'],
    fieldsBeforeTtl: true,
  },
  bun: { packages: [], connects: true, setOptions: 'words', rawMethods: ['send'] },
  'valkey-glide': {
    packages: ['@valkey/valkey-glide'],
    connects: true,
    setOptions: 'named',
    rawMethods: ['customCommand'],
  },
};

/** SET's options as each style of options object spells them. Any other case is dropped in silence. */
export const SET_OPTION_NAMES = {
  upper: ['EX', 'PX', 'EXAT', 'PXAT', 'KEEPTTL', 'NX', 'XX', 'GET'],
  lower: ['ex', 'px', 'exat', 'pxat', 'keepTtl', 'nx', 'xx', 'get'],
};

/** What the values of SET's options with long names stand for. */
export const NAMED_SET_OPTIONS: Record<string, string | undefined> = {
  Seconds: 'EX',
  Milliseconds: 'PX',
  UnixSeconds: 'EXAT',
  UnixMilliseconds: 'PXAT',
  keepExisting: 'KEEPTTL',
  onlyIfDoesNotExist: 'NX',
  onlyIfExists: 'XX',
  onlyIfEqual: 'IFEQ',
};

/** Methods that open a pipeline or a MULTI, and those that send it. */
export const OPENING_METHODS = /^(pipeline|multi|MULTI)$/;
export const EXECUTING_METHODS = /^(exec|EXEC|execAsPipeline|execTyped|execBuffer)$/;

/** Methods that give back the client that they are called on. */
export const CHAINING_METHODS = /^(connect|on|once|off|addListener|removeListener|setMaxListeners)$/;

export const CLOSING_METHODS = /^(quit|QUIT|disconnect|close|destroy|end)$/;

/** Methods that take a command's name as their first argument, or an array that starts with it. */
export const RAW_METHODS = /^(call|callBuffer|send_command|sendCommand|exec)$/;

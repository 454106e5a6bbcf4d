// What each client library calls the settings of a connection, and how it behaves without them.
import type { Dialect } from './libraries.js';

export interface ConnectionSpec {
  /** The versions that the row describes. */
  versions: string;
  /** The options that bound the wait for a reply, the one to recommend first. */
  timeouts: string[];
  /** What to do where no option that is fit to recommend does that. */
  timeoutAdvice?: string;
  /** How to end the wait of commands while the server is away. */
  queueAdvice?: string;
  /** A timeout that closes an idle connection for good, unless one of the other options is given. */
  idleTimeout?: { option: string; unless: string[] };
  /** The option that keeps commands while there is no connection, with the value that turns that off. */
  offlineQueue?: { option: string; off: boolean };
  /** What ends a command's wait in that queue: an option unless it is `null`, or else a default of some versions. */
  queueLimit?: { option: string; defaultIn: string };
  /** The options that give the delay before the next attempt to connect. */
  strategies: string[];
  /** Besides an Error, what a strategy returns to give up. */
  givesUpWith?: RegExp;
  /** The option that can make a client reconnect when a replica refuses its writes. */
  reconnectOnError?: string;
  /** Without this option it connects when it is made. A client that has none waits for `connect()`. */
  lazyConnect?: string;
  /** An error that nobody listens to ends the process. Other clients print it. */
  crashesUnheard?: boolean;
  /** The option that chooses the protocol, and the versions in which that is RESP2 unless it is given. */
  protocol?: { option: string; resp2In: Record<string, string> };
  /** Options that it ignores and other libraries or versions read, each with those that it reads in their place. */
  ignores?: Record<string, string[]>;
  /** Its constructor takes no URL as an argument of its own. */
  ignoresUrlArgument?: boolean;
  /** Its subscriptions are objects, each with a connection of its own. */
  hasSubscriptionObjects?: boolean;
  /** SUBSCRIBE takes the listener. */
  subscribesWithListener?: boolean;
}

export const CONNECTIONS: Record<Dialect, ConnectionSpec> = {
  ioredis: {
    versions: '*',
    timeouts: ['commandTimeout', 'socketTimeout'],
    queueAdvice: '`commandTimeout`, or a number for `maxRetriesPerRequest`',
    offlineQueue: { option: 'enableOfflineQueue', off: false },
    queueLimit: { option: 'maxRetriesPerRequest', defaultIn: '*' },
    strategies: ['retryStrategy', 'clusterRetryStrategy', 'sentinelRetryStrategy'],
    givesUpWith: /^(null|undefined|false|void 0|)$/,
    reconnectOnError: 'reconnectOnError',
    lazyConnect: 'lazyConnect',
    protocol: { option: 'protocol', resp2In: { ioredis: '<6.0.0', iovalkey: '*' } },
    ignores: {
      url: ['host', 'path', 'sentinels'],
      socket: ['host', 'path', 'sentinels'],
      database: ['db'],
      ssl: ['tls'],
      auth_pass: ['password'],
      disableOfflineQueue: ['enableOfflineQueue'],
      reconnectStrategy: ['retryStrategy'],
      retry_strategy: ['retryStrategy'],
    },
  },
  'node-redis': {
    versions: '>=4.0.0',
    timeouts: ['commandOptions.rejectInFlight'],
    timeoutAdvice:
      'Set `disableOfflineQueue`, and race commands against a timer: `commandOptions.timeout` does not cover one that was sent',
    queueAdvice: '`disableOfflineQueue`',
    idleTimeout: { option: 'socket.socketTimeout', unless: ['pingInterval', 'socket.reconnectStrategy'] },
    offlineQueue: { option: 'disableOfflineQueue', off: true },
    queueLimit: { option: 'commandOptions.timeout', defaultIn: '>=6.0.0' },
    strategies: ['socket.reconnectStrategy'],
    givesUpWith: /^false$/,
    crashesUnheard: true,
    protocol: { option: 'RESP', resp2In: { 'node-redis': '<6.0.0' } },
    ignores: {
      host: ['socket.host', 'url'],
      port: ['socket.port', 'url'],
      path: ['socket.path', 'url'],
      tls: ['socket.tls'],
      db: ['database'],
      auth_pass: ['password'],
      connectTimeout: ['socket.connectTimeout'],
      enableOfflineQueue: ['disableOfflineQueue'],
      enable_offline_queue: ['disableOfflineQueue'],
      reconnectStrategy: ['socket.reconnectStrategy'],
      retryStrategy: ['socket.reconnectStrategy'],
      retry_strategy: ['socket.reconnectStrategy'],
    },
    ignoresUrlArgument: true,
    subscribesWithListener: true,
  },
  upstash: { versions: '*', timeouts: ['signal', 'requester'], strategies: [], hasSubscriptionObjects: true },
};

/** A timeout that must be a function: a plain signal fails every command once it has fired. */
export const SIGNAL_OPTION = 'signal';

/** The options of a single connection, which a Cluster client reads only inside its `clusterOptions.connection`. */
export const NODE_OPTIONS = ['password', 'username', 'tls', 'socket', 'commandTimeout'];

/** The options that say which server to reach, and those that a server may demand, each under all its spellings. */
export const HOST_OPTIONS = ['host', 'socket.host'];
export const URL_OPTION = 'url';
export const ACCESS_OPTIONS = { TLS: ['tls', 'socket.tls'], password: ['password'], database: ['db', 'database'] };
export const SECRET_OPTIONS = ['password', 'token'] as const;

/** Stores that make a node-redis client from their first argument, unless their name says that they set it up not to wait. */
export const WAITING_STORE = {
  module: '@keyv/redis',
  exceptions: /NonBlocking|^Keyv$/,
  spec: CONNECTIONS['node-redis'],
};

/** The options that list the nodes through which a client finds its servers. */
export const NODE_LISTS = ['sentinels', 'sentinelRootNodes', 'rootNodes'];
export const LOCAL_HOST =
  /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[?::1\]?|host\.docker\.internal|[\w-]+\.localhost)(:\d+)?$/i;

/** Members that tell whether a client is connected, and the events that say so or say that it has given up. */
export const STATE_MEMBERS = ['status', 'isReady', 'connected'];
export const READY_EVENT = /^(ready|connect)$/;
export const END_EVENT = /^(end|close|error)$/;
/** `once` is not among them: a client that reconnects emits one error after another. */
export const LISTENING_METHOD = /^(on|addListener|prependListener)$/;

/** Part of the name of a call that stops waiting for a promise. */
export const DEADLINE = /^race$|timeout|deadline/i;

/** What works while subscribed, and what sets a connection up beforehand. */
export const SUITS_A_SUBSCRIBER = /^([ps]?(un)?subscribe|ping|reset|auth|select|config)$/;
/** What a connection's one user sends to set it up, and a stream consumer between its reads. */
export const HOUSEKEEPING = /^(auth|select|config|script|ping|xgroup|xack|xautoclaim|xclaim|xpending)$/;

// Names, and words of names, that show what a connection is for.
export const CLIENT_WORD = /redis|valkey|client|conn|cache|instance|store|pub|sub|^(c|r|db)$/i;
export const WAITING_WORD = /^(sub|subscriber|listener|blocking)$/;
export const GENERAL_WORD = /^(get|redis|valkey|client|connection|instance|default|shared|main|cache|db)$/;
export const MAKES_CLIENT = /^(create|make|new|open|build|acquire|borrow|take)/;
export const BETWEEN_READS = /^(n?ack|complete|finish|done|fail|recover|requeue|reclaim|restore|stop|close|shutdown)/;
export const TAKES_TURNS = /^(runExclusive|withLock|withMutex|synchronized|serialize|limit|acquire)$/;
export const CLEANING_WORD = /^(unsub\w*|unlisten|unregister|untrack|cleanup|clean|teardown|dispose|release)$/;
export const PROCESS_WORD =
  /^(instance|server|node|worker|process|pod|service|app|prefix|namespace|env|shard|config|options)$/;
export const SETTINGS_WORD = /^(env|config|configuration|settings|app|locals)$/;
/** An environment variable that turns TLS, Cluster or Sentinel on. */
export const SWITCH_VARIABLE =
  /\bprocess\.env\.(\w+_)?(REDIS|VALKEY)_((ENABLED?|USE|IS)_)?(TLS|SSL|CLUSTER|SENTINEL)(_ENABLED?)?\b/;

/** Whether a text that names no client may still take a Redis URL apart, or read one of those variables. */
export function mayHoldSettings(text: string): boolean {
  return (
    (text.includes('hostname') && /(redis|valkey)\w{0,12}(ur[li]|dsn)/i.test(text)) ||
    (text.includes('process.env.') && SWITCH_VARIABLE.test(text))
  );
}

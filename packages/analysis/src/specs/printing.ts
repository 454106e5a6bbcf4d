import type { Dialect } from './libraries.js';

/** How one page of SCAN is asked for, in code with single quotes. */
interface Scanning {
  /** The type of the method. */
  method: string;
  /** A pattern that takes `next` and `keys` from its reply. */
  page: string;
  /** The arguments after the cursor. `COUNT_OF_PAGE` stands for the size. */
  options: string;
  cursor: string;
  /** It leaves out a pattern that is empty or missing, and SCAN then matches every key. */
  dropsEmptyPattern?: boolean;
  /** How a Cluster's client gives its masters. `NODE` stands for the type of a server's client. */
  cluster?: { generic: string; type: string; member: string; nodes: string };
}

/** How a client is kept open for all requests. `CLIENT` and `SHARED` stand for the new one and the variable that keeps it. */
interface Sharing {
  isOpen: string;
  /** Lines after which it no longer keeps the process alive. */
  unref: string;
  connect: string;
  /** Lines that empty the variable once the client has given up. */
  forget: string;
  /** It sends nothing before `connect()`, and infers its type arguments from its variable. */
  needsConnect?: boolean;
  /** The versions in which `socket.reconnectStrategy: false` stops the retries that an error listener starts. */
  stopsRetriesIn?: string;
}

/** An option under which a new MULTI changes something. */
interface MultiHazard {
  option: string;
  isOnByDefault?: boolean;
  risk: string;
}

/** What a rewrite prints for a dialect, beyond `Spelling` and `ReplyStyle`. A version range holds where the client is surely in it. */
export interface Printing {
  /** `exec` throws a command's own error, and types the list of replies. */
  hasPlainExec?: boolean;
  /** The versions whose `exec` says why the server refused to queue a command. */
  tellsRefusalIn: string;
  multiHazards: MultiHazard[];
  /** By version, the type of each write's reply that is not `number`. */
  replyTypes: Record<string, Record<string, string | undefined>>;
  /** The type of a flag that a script hands back. */
  flagType: string;
  /** EVAL takes the types of its arguments and its reply. */
  hasTypedEval?: boolean;
  /** The versions whose Cluster client sends EVAL to the node of its key. */
  routesScriptsIn: string;
  /** The versions whose Cluster client asks every node for KEYS. */
  asksAllForKeysIn?: string;
  /** The client's option that turns replies into buffers. */
  bufferOption?: string;
  /** A raw command takes options after its list. */
  hasRawOptions?: boolean;
  scan: Scanning;
  /** A pop with a count is `lPopCount` and so on, except for SPOP in these versions. */
  popCountExceptIn?: string;
  /** What a batch of large writes runs into. */
  batchLimit?: string;
  /** It also runs at the edge, which has the global `crypto` and no Node modules. */
  runsAtEdge?: boolean;
  sharing?: Sharing;
}

const TEXT_REPLIES = { getset: 'string | null', incrbyfloat: 'string' };
const NODE_REDIS_REPLIES = { ...TEXT_REPLIES, hmset: 'string', set: 'string | null', setbit: '0 | 1', xadd: 'string' };

const PRINTINGS: Record<Dialect, Printing> = {
  ioredis: {
    tellsRefusalIn: '*',
    multiHazards: [
      { option: 'enableAutoPipelining', risk: 'a MULTI overtakes the commands that auto-pipelining has queued' },
      { option: 'reconnectOnError', risk: '`reconnectOnError` does not send a MULTI again' },
    ],
    replyTypes: {
      '*': {
        ...TEXT_REPLIES,
        hincrbyfloat: 'string',
        hmset: "'OK'",
        mset: "'OK'",
        set: "'OK'",
        xadd: 'string | null',
        zincrby: 'string',
      },
    },
    flagType: 'number',
    routesScriptsIn: '*',
    scan: {
      method:
        "scan(cursor: string, match: 'MATCH', pattern: string, count: 'COUNT', size: number): Promise<[string, string[]]>",
      page: '[next, keys]',
      options: "'MATCH', pattern, 'COUNT', COUNT_OF_PAGE",
      cursor: 'next',
      cluster: {
        generic: '',
        type: "{ ping(): Promise<unknown>; nodes(role: 'master'): NODE[] }",
        member: 'nodes',
        nodes: `
          await client.ping(); // A Cluster knows its nodes only once it is connected.
          const nodes = client.nodes('master');`,
      },
    },
    sharing: {
      isOpen: "SHARED && SHARED.status !== 'end'",
      unref: `
        // Neither the socket nor the wait to reconnect keeps the process alive.
        CLIENT.on('connect', () => CLIENT.stream.unref());
        CLIENT.on('reconnecting', () => CLIENT['reconnectTimeout']?.unref());`,
      connect: `
        await CLIENT.connect().catch((error) => {
          CLIENT.disconnect();
          throw error;
        });`,
      forget: "CLIENT.on('end', () => (SHARED = undefined));",
    },
  },
  'node-redis': {
    tellsRefusalIn: '>=5.0.0',
    multiHazards: [],
    replyTypes: {
      '<5.0.0': {
        ...NODE_REDIS_REPLIES,
        ...Object.fromEntries(
          'setnx hsetnx msetnx pfadd expire pexpire expireat pexpireat'.split(' ').map((name) => [name, 'boolean']),
        ),
        mset: 'string',
      },
      '>=5.0.0': { ...NODE_REDIS_REPLIES, hincrbyfloat: 'string', hsetnx: '0 | 1', mset: "'OK'", msetnx: "'OK'" },
    },
    flagType: '0 | 1',
    routesScriptsIn: '>=5.0.0',
    asksAllForKeysIn: '>=6.4.0',
    bufferOption: 'commandOptions.typeMapping',
    hasRawOptions: true,
    scan: {
      method:
        'scan(cursor: string, options: { MATCH: string; COUNT: number }): Promise<{ cursor: string; keys: string[] }>',
      page: '{ cursor: next, keys }',
      options: '{ MATCH: pattern, COUNT: COUNT_OF_PAGE }',
      cursor: 'next',
      dropsEmptyPattern: true,
      cluster: {
        generic: '<Master>',
        type: '{ masters: Master[]; nodeClient(master: Master): NODE | Promise<NODE> }',
        member: 'masters',
        nodes: 'const nodes = await Promise.all(client.masters.map((master) => client.nodeClient(master)));',
      },
    },
    popCountExceptIn: '<5.0.0',
    sharing: {
      isOpen: 'SHARED?.isOpen',
      unref: 'CLIENT.unref();',
      connect: 'await CLIENT.connect();',
      forget: `
        CLIENT.on('error', () => {
          if (!CLIENT.isOpen) SHARED = undefined;
        });`,
      needsConnect: true,
      stopsRetriesIn: '>=4.6.0',
    },
  },
  upstash: {
    hasPlainExec: true,
    tellsRefusalIn: '*',
    multiHazards: [
      {
        option: 'enableAutoPipelining',
        isOnByDefault: true,
        risk: 'a MULTI can overtake the commands that Upstash gathers into one request',
      },
    ],
    replyTypes: { '*': {} },
    flagType: '0 | 1',
    hasTypedEval: true,
    routesScriptsIn: '*',
    scan: {
      method:
        'scan(cursor: string | number, options: { match: string; count: number }): Promise<[string | number, string[]]>',
      page: '[next, keys]',
      options: '{ match: pattern, count: COUNT_OF_PAGE }',
      cursor: 'String(next)',
      dropsEmptyPattern: true,
    },
    batchLimit: "the size limit of Upstash's requests",
    runsAtEdge: true,
  },
};

/** The row of a client whose library is certain. */
export function printingOf({ dialect }: { dialect?: Dialect }): Printing {
  return PRINTINGS[dialect as Dialect];
}

/** Options under which a request can fail while a shared client reconnects. */
export const FAILS_WHILE_OFFLINE = ['enableOfflineQueue', 'disableOfflineQueue', 'socketTimeout'];
export const QUEUE_LIMIT_OPTION = 'commandsQueueMaxLength';

export const LIBRARY_NAMES = ['ioredis', 'iovalkey', 'node-redis', 'upstash'] as const;
export type LibraryName = (typeof LIBRARY_NAMES)[number];

/** Libraries that spell commands alike. */
export type Dialect = 'ioredis' | 'node-redis' | 'upstash';

/** `mixed` is a value that may be a single server's client or a Cluster's. */
export type Topology = 'single' | 'cluster' | 'pool' | 'sentinel' | 'mixed';

export interface Library {
  dialect: Dialect;
  /** The packages whose version is the library's. */
  packages: string[];
  /** False for HTTP clients, which hold no connection. */
  connects: boolean;
  /** How SET takes its options: as words among the arguments, or in an object with keys of this case. */
  setOptions: 'words' | 'upper' | 'lower';
}

export const LIBRARIES: Record<LibraryName, Library> = {
  ioredis: { dialect: 'ioredis', packages: ['ioredis'], connects: true, setOptions: 'words' },
  iovalkey: { dialect: 'ioredis', packages: ['iovalkey'], connects: true, setOptions: 'words' },
  'node-redis': { dialect: 'node-redis', packages: ['redis', '@redis/client'], connects: true, setOptions: 'upper' },
  upstash: { dialect: 'upstash', packages: ['@upstash/redis'], connects: false, setOptions: 'lower' },
};

/** Methods that give back the client that they are called on. */
export const CHAINING_METHODS = /^(connect|on|once|off|addListener|removeListener|setMaxListeners)$/;

export const CLOSING_METHODS = /^(quit|QUIT|disconnect|close|destroy|end)$/;

/** Methods that take a command's name as their first argument, or an array that starts with it. */
export const RAW_METHODS = /^(call|callBuffer|send_command|sendCommand|exec)$/;

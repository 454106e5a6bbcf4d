// How the client libraries are told where the keys are.

export type AddressPart = 'url' | 'host' | 'port' | 'db';

/** The options that give each part of an address, in any library. */
export const ADDRESS_OPTIONS: Record<string, AddressPart> = {
  url: 'url',
  path: 'url',
  rootNodes: 'url',
  host: 'host',
  port: 'port',
  db: 'db',
  database: 'db',
};

/** The option that may hold more of them. */
export const NESTED_ADDRESS = 'socket';

/** The same sentinels watch many servers, so with one of these all the options count. */
export const SENTINEL_OPTIONS = ['sentinels', 'sentinelRootNodes'];

/** The variable that a dialect's client reads its address from when it is given none. */
export const DEFAULT_ADDRESS_VARIABLES: Record<string, string | undefined> = { upstash: 'UPSTASH_REDIS_REST_URL' };

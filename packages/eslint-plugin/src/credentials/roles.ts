import type { Range } from '@redislint/analysis';

/** `key` is the private key for TLS. `other` goes to the same places, and nothing shows it to be harmless. */
export type CredentialKind = 'password' | 'token' | 'key' | 'other';

export const isAddress = (role: Role): role is 'address' | 'host' => role === 'address' || role === 'host';

/** What a value is used as. An `address` is also what a client's constructor takes, so it may be the options. */
export type Role = CredentialKind | 'address' | 'host';

const OPTIONS: [RegExp, Role | undefined][] = [
  [/password|passphrase|^(auth_pass|requirepass|masterauth|primaryauth)$|-pass$/i, 'password'],
  [/^token$/, 'token'],
  [/^(key|pfx|pem)$/, 'key'],
  [/^(url|uri|path|connection|connectionString|redis|rootNodes|sentinels|sentinelRootNodes)$/, 'address'],
  [/^host$/, 'host'],
  [/^(port|db|database|family|name|connectionName\w*|keyPrefix|prefix|role|scaleReads|servername)$/, undefined],
  [/^(scripts|functions|modules|defaultJobOptions|reconnectOnError|\w+Strategy)$/, undefined],
];

/** The role of an option's value. Undefined for one that is harmless. */
export function roleOfOption(name = ''): Role | undefined {
  const row = OPTIONS.find(([pattern]) => pattern.test(name));
  return row ? row[1] : 'other';
}

/** Stands in an address for a part that is no literal. */
export const HOLE = '\0';

const START = /^(?:[\w+\0]*:)?\/\//;
const HOST = /^(?:[\w.\0-]+|\[[\da-f:.]+\])(?::[\d\0]+)?(?:\/[\d\0]*)?/i;
const WITHOUT_SCHEME = /^(localhost|\d+(\.\d+){3}|.+:[\d\0]+|\0.*)$/;

/** The stretches of an address that are not its scheme, user, host, port or database. */
export function secretsInAddress(address: string, isHost: boolean): { range: Range; role: CredentialKind }[] {
  if (/^\/[\w.-][\w./-]*$/.test(address)) return [];
  const start = START.exec(address)?.[0].length ?? 0;
  const query = address.search(/[?&,; ]password=/i);
  // A password may hold any character, so only the last `@` surely ends it.
  const at = address.lastIndexOf('@', query === -1 ? Infinity : query);
  const colon = address.indexOf(':', start);
  const login: Range[] = at === -1 ? [] : [[colon === -1 || colon > at ? start : colon + 1, at]];
  const hostStart = Math.max(start, at + 1);
  const host = HOST.exec(address.slice(hostStart))?.[0] ?? '';
  const rest = hostStart + (isHost || hostStart > 0 || WITHOUT_SCHEME.test(host) ? host.length : 0);
  const given = /password=([^&]*)/di.exec(address)?.indices?.[1];
  return [
    ...[...login, ...(given ? [given] : [])].map((range) => ({ range, role: 'password' as const })),
    ...(rest < address.length ? [{ range: [rest, address.length], role: 'other' } as const] : []),
  ];
}

import path from 'node:path';
import { memberOf } from '../resolve/members.js';
import { type Client, isUnknown, type Origin, type Value } from '../resolve/values.js';

type Address = Partial<Record<'url' | 'host' | 'port' | 'db', string>>;

/** Each library's options that say where the keys are. */
const OPTIONS = {
  url: 'url',
  path: 'url',
  sentinels: 'url',
  sentinelRootNodes: 'url',
  rootNodes: 'url',
  host: 'host',
  port: 'port',
  db: 'db',
  database: 'db',
} as const;

/** Stands for a part that is computed in a way that has no name. */
const OPAQUE = '\0';

/** A constant's text, or else the environment variables that a value comes from. */
function describe(value: Value, id = ''): string {
  if (value.kind === 'constant') return String(value.value);
  const variables = new Set(id.match(/(?<=\benv\.)[A-Za-z_]\w*/g));
  return [...variables].map((name) => `$${name}`).join('|') || OPAQUE;
}

function fromUrl(text: string): Address {
  if (text.startsWith('$') || text === OPAQUE || text.startsWith('/')) return { url: text };
  const url = URL.parse(text.includes('://') ? text : `redis://${text}`);
  if (!url) return { url: OPAQUE };
  const parts = { host: url.hostname, port: url.port, db: url.pathname.slice(1) };
  return Object.fromEntries(Object.entries(parts).filter(([, part]) => part));
}

function fromOptions(options: Value): Address {
  if (options.kind !== 'shape') return options.kind === 'nothing' ? {} : { url: OPAQUE };
  const parts = Object.entries(OPTIONS).map(([option, part]): Address => {
    const value = memberOf(options, option);
    if (value.kind === 'nothing') return {};
    const text = describe(value, options.idOf?.(option));
    return part === 'url' ? fromUrl(text) : { [part]: text };
  });
  return Object.assign({}, ...parts) as Address;
}

function describeOrigin({ args, site }: Origin): string {
  const parts = args.flatMap((argument): Address[] => {
    const value = argument.value();
    if (value.kind === 'nothing') return [];
    if (value.kind === 'constant' && typeof value.value === 'number') return [{ port: String(value.value) }];
    const [id, text] = [argument.id(), describe(value, argument.id())];
    const isOptions =
      id.startsWith('{') || (value.kind === 'shape' && !isUnknown(value) && text === OPAQUE && !id.startsWith('['));
    if (isOptions) return [fromOptions(value), fromOptions(memberOf(value, 'socket'))];
    return [fromUrl(text)];
  });
  const { url, host = 'localhost', port = '6379', db = '0' } = Object.assign({}, ...parts) as Address;
  const server = url ?? `${host.replace(/^(127\.0\.0\.1|\[?::1\]?)$/, 'localhost')}:${port}`;
  const address = db === '0' ? server : `${server}/${db}`;
  // Nothing shows that an address with no name is another's too.
  if (!address.includes(OPAQUE)) return address;
  return `the client made in ${path.relative('.', site).replace(/:(\d+)-\d+$/, ' at offset $1')}`;
}

/** An address for people: which of a file's clients it is matters only where the file has several. */
export function shortAddress(address: string, all: string[]): string {
  const shorten = (text: string): string => text.replace(/ at offset \d+/g, '');
  return all.some((other) => other !== address && shorten(other) === shorten(address)) ? address : shorten(address);
}

/** Equal for two clients that surely hold the same keys, and free of credentials. */
export function addressOf({ origins, dialect }: Client): string | undefined {
  if (dialect === 'upstash' && origins?.every(({ args }) => args.length === 0)) return '$UPSTASH_REDIS_REST_URL';
  return origins && [...new Set(origins.map(describeOrigin))].sort().join(' or ');
}

import { createHash } from 'node:crypto';
import path from 'node:path';
import { type Client, type Identity, isUnknown, memberOf, type Origin, type Value } from '@redislint/analysis';
import type { Server } from './types.js';

type Address = Partial<Record<'url' | 'host' | 'port' | 'db', string>>;

/** Each library's options that say where the keys are. */
const OPTIONS = {
  url: 'url',
  path: 'url',
  rootNodes: 'url',
  host: 'host',
  port: 'port',
  db: 'db',
  database: 'db',
} as const;

/** Starts a part that is computed in some other way. The value's id follows, and may hold credentials. */
const OPAQUE = '\0';

const UPSTASH_DEFAULT: Server = { id: '$UPSTASH_REDIS_REST_URL', name: '$UPSTASH_REDIS_REST_URL' };

function spell(id: Identity | undefined, depth = 0): string | undefined {
  if (!id || depth > 8) return id && `#${id.serial}`;
  const parts = id.parts.map((part) => spell(part, depth + 1));
  if (id.kind === 'member') return `${parts.join('.')}.${id.name}`;
  return /^(variable|parameter|opaque)$/.test(id.kind)
    ? `${id.name}#${id.serial}`
    : `${id.name}${parts.length > 0 ? `(${parts.join()})` : ''}`;
}

/** A constant's text, or else the environment variables that a value comes from. */
function describe(value: Value, id: string): string {
  if (value.kind === 'constant') return String(value.value).replace(/^\$/, `${OPAQUE}$&`);
  // After a slash, `env.mjs` is the name of a module.
  const variables = new Set(id.match(/(?<=(?<!\/)\benv\.)[A-Za-z_]\w*/g));
  return [...variables].map((name) => `$${name}`).join('|') || OPAQUE + id.replace(/^[^({[`]*≈/, '');
}

function fromUrl(text: string): Address {
  if (/^([$\0]|\/[\w.-][\w./-]*$)/.test(text)) return { url: text };
  const url = URL.parse(text.includes('://') ? text : `redis://${text.replace(/^\/\//, '')}`);
  // In any other form, a password may have ended up where the host or the database belongs.
  const isPlain = url && /^[\w.:[\]-]+(\/\d*)?$/.test(url.host + url.pathname) && !/[?#].*@/.test(text);
  if (!isPlain) return { url: OPAQUE + text };
  const parts = { host: url.hostname, port: url.port, db: url.pathname.slice(1) };
  return Object.fromEntries(Object.entries(parts).filter(([, part]) => part));
}

function fromOptions(options: Value, id: string): Address {
  if (options.kind !== 'shape') return options.kind === 'nothing' ? {} : { url: OPAQUE + id };
  // The same sentinels watch many servers, so all the options count.
  if (['sentinels', 'sentinelRootNodes'].some((name) => memberOf(options, name).kind !== 'nothing'))
    return { url: OPAQUE + id };
  const parts = Object.entries(OPTIONS).map(([option, part]): Address => {
    const value = memberOf(options, option);
    if (value.kind === 'nothing') return {};
    const ownId = spell(options.spelled?.(option)?.id());
    const text = ownId === undefined && value.kind !== 'constant' ? OPAQUE + id : describe(value, ownId ?? id);
    return part === 'url' ? fromUrl(text) : { [part]: /^[$\0]|^[\w.:[\]-]+$/.test(text) ? text : OPAQUE + text };
  });
  return Object.assign({}, ...parts) as Address;
}

function addressIn({ args }: Origin): string {
  const parts = args.flatMap((argument): Address[] => {
    const [value, id] = [argument.value(), spell(argument.id()) ?? ''];
    if (value.kind === 'nothing') return [];
    if (value.kind === 'constant' && typeof value.value === 'number') return [{ port: String(value.value) }];
    const text = describe(value, id);
    const isUnnamedObject = value.kind === 'shape' && !isUnknown(value) && text.startsWith(OPAQUE);
    const isOptions = id.startsWith('{') || (isUnnamedObject && !id.startsWith('['));
    return isOptions ? [fromOptions(value, id), fromOptions(memberOf(value, 'socket'), id)] : [fromUrl(text)];
  });
  const { url, host = 'localhost', port = '6379', db = '0' } = Object.assign({}, ...parts) as Address;
  const server = url ?? `${host.replace(/^(127\.0\.0\.1|\[?::1\]?)$/, 'localhost')}:${port}`;
  return db === '0' ? server : `${server}/${db}`;
}

function serverAt(origin: Origin): Server {
  const address = addressIn(origin);
  if (!address.includes(OPAQUE)) return { id: address, name: address };
  const file = origin.site.tree.file;
  // `this.url` in one class says nothing about another's.
  const owner = /\bthis\b/.test(address) ? String(origin.site.place.serial) : '';
  const withFullImports = address.replace(/(?<![\w./])\.\.?\/\S*(?= )/g, (specifier) =>
    path.resolve(file, '..', specifier.replace(/\.[cm]?[jt]sx?$/, '')),
  );
  const id = createHash('sha256').update(owner).update(withFullImports).digest('hex');
  return { id, name: `the client made in ${path.relative('.', file)}` };
}

export function serverOf({ origins, dialect }: Client): Server | undefined {
  if (dialect === 'upstash' && origins?.every(({ args }) => args.length === 0)) return UPSTASH_DEFAULT;
  const servers = origins?.map(serverAt);
  const all = (field: keyof Server): string => [...new Set(servers?.map((each) => each[field]))].sort().join(' or ');
  return servers && { id: all('id'), name: all('name') };
}

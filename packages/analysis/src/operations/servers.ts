import path from 'node:path';
import { memoize } from '../collections.js';
import {
  ADDRESS_OPTIONS,
  type AddressPart,
  DEFAULT_ADDRESS_VARIABLES,
  NESTED_ADDRESS,
  SENTINEL_OPTIONS,
} from '../specs/addresses.js';
import { constantIdentity, type Identity, identityOf, ingredientsOf } from '../values/identity.js';
import { memberOf } from '../values/members.js';
import { type Client, isUnknown, type Origin, type Value } from '../values/values.js';

/** Where a client's keys are: one database of one server. */
export interface Server {
  /** The same for two clients that surely hold the same keys. Different ids prove nothing. */
  id: Identity;
  /** The same for all databases of that server. */
  host: Identity;
  /** Safe to print: a plain address, environment variables, or the file that makes the client. */
  name: string;
}

/** It has a text only where that cannot hold a credential. */
interface Part {
  id: Identity;
  text?: string;
}
type Address = Partial<Record<AddressPart, Part>>;

const plain = (text: string): Part => ({ id: constantIdentity(text), text });

/** Two calls of `redisUrl()` name one server, though nothing else says that they give the same. */
const settled: (id: Identity) => Identity = memoize((id: Identity) =>
  id.parts.length === 0 ? id : identityOf(id.kind === 'result' ? 'call' : id.kind, id.name, id.parts.map(settled)),
);

/** The environment variables that a value is made from. */
export function variablesIn(id: Identity): string[] {
  const isVariable = ({ kind, name, parts }: Identity): boolean =>
    kind === 'member' && (parts[0]?.name === 'env' ? /^\w+$/ : /^[A-Z]+(_[A-Z\d]+)+$/).test(name);
  return [...ingredientsOf(id)].filter(isVariable).map(({ name }) => name);
}

function computed(id: Identity): Part {
  const names = variablesIn(id).map((name) => `$${name}`);
  return names.length > 0 ? plain([...new Set(names)].join('|')) : { id: settled(id) };
}

function fromUrl(text: string): Address {
  if (/^\/[\w.-][\w./-]*$/.test(text)) return { url: plain(text) };
  const url = URL.parse(text.includes('://') ? text : `redis://${text.replace(/^\/\//, '')}`);
  // In any other form, a password may have ended up where the host or the database belongs.
  const isPlain = url && /^[\w.:[\]-]+(\/\d*)?$/.test(url.host + url.pathname) && !/[?#].*@/.test(text);
  if (!isPlain) return { url: { id: constantIdentity(text) } };
  const parts = Object.entries({ host: url.hostname, port: url.port, db: url.pathname.slice(1) });
  return Object.fromEntries(parts.flatMap(([part, given]) => (given ? [[part, plain(given)]] : [])));
}

function fromValue(part: AddressPart, value: Value, id: Identity): Address {
  if (value.kind !== 'constant') return { [part]: computed(id) };
  const text = String(value.value);
  if (part === 'url') return fromUrl(text);
  return { [part]: /^[\w.:[\]-]+$/.test(text) ? plain(text) : { id } };
}

function fromOptions(options: Value, whole: Identity): Address[] {
  if (options.kind === 'nothing') return [];
  const has = (option: string): boolean => memberOf(options, option).kind !== 'nothing';
  if (options.kind !== 'shape' || SENTINEL_OPTIONS.some(has)) return [{ url: { id: settled(whole) } }];
  return Object.entries(ADDRESS_OPTIONS).flatMap(([option, part]) => {
    const [value, id] = [memberOf(options, option), options.spelled?.(option)?.id()];
    if (value.kind === 'nothing') return [];
    return id || value.kind === 'constant' ? fromValue(part, value, id ?? whole) : { [part]: { id: settled(whole) } };
  });
}

const serverAt = memoize(({ args, site }: Origin): Server => {
  const parts = args.flatMap((argument): Address[] => {
    const [value, id] = [argument.value(), argument.id()];
    if (value.kind === 'nothing') return [];
    if (value.kind === 'constant') return [fromValue(typeof value.value === 'number' ? 'port' : 'url', value, id)];
    const isObject = value.kind === 'shape' && !isUnknown(value) && id.name !== '[]' && variablesIn(id).length === 0;
    if (!isObject && !id.name.startsWith('{')) return [fromValue('url', value, id)];
    return [value, memberOf(value, NESTED_ADDRESS)].flatMap((options) => fromOptions(options, id));
  });
  const {
    url,
    host = plain('localhost'),
    port = plain('6379'),
    db = plain('0'),
  } = Object.assign({}, ...parts) as Address;
  const local = /^(127\.0\.0\.1|\[?::1\]?)$/.test(host.text ?? '') ? plain('localhost') : host;
  const where = url ? [url] : [local, port];
  const hostId = identityOf(
    'built',
    ':',
    where.map(({ id }) => id),
  );
  const address = where.map(({ text }) => text).join(':') + (db.text === '0' ? '' : `/${db.text}`);
  const isPlain = [...where, db].every(({ text }) => text !== undefined);
  const name = isPlain ? address : `the client made in ${path.relative('.', site.tree.file)}`;
  return { id: identityOf('built', '/', [hostId, db.id]), host: hostId, name };
});

/** Undefined for a client that was made out of sight. One that may be made in several ways has a server of its own. */
export function serverOf({ origins, dialect, object }: Client): Server | undefined {
  if (object) return undefined;
  const variable = origins?.every(({ args }) => args.length === 0) && dialect && DEFAULT_ADDRESS_VARIABLES[dialect];
  if (variable) {
    const host = identityOf('built', ':', [plain(`$${variable}`).id]);
    return { id: identityOf('built', '/', [host, plain('0').id]), host, name: `$${variable}` };
  }
  const servers = origins?.map(serverAt);
  if (!servers?.[1]) return servers?.[0];
  const anyOf = (field: 'id' | 'host'): Identity => {
    const ids = [...new Set(servers.map((each) => each[field]))].sort((a, b) => a.serial - b.serial);
    return ids.length === 1 && ids[0] ? ids[0] : identityOf('built', '|', ids);
  };
  const name = [...new Set(servers.map((each) => each.name))].sort().join(' or ');
  return { id: anyOf('id'), host: anyOf('host'), name };
}

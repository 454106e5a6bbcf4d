import {
  type Client,
  isUnknown,
  type Lazy,
  lazyRequire,
  memberOf,
  merge,
  NOTHING,
  UNKNOWN,
  type Value,
} from '@redislint/analysis';
import type * as Semver from 'semver';

/** Whether the client's library is in a semver range. Undefined when its version is unknown or may be either. */
export function versionIs({ version }: Pick<Client, 'version'>, range: string): boolean | undefined {
  if (!version) return undefined;
  const { validRange, subset, intersects } = lazyRequire('semver') as typeof Semver;
  const release = version.replace(/(\d)-[a-z][\w.-]*/g, '$1');
  if (!validRange(release)) return undefined;
  if (subset(release, range)) return true;
  return intersects(release, range) ? undefined : false;
}

function optionIn(argument: Lazy, names: string[]): Value {
  const value = argument.value();
  // Ids hold file paths, whose folders say nothing of the argument.
  const name = (): string => argument.id().replace(/[\\/][^:]*:/g, '');
  // An address comes before the options, and has none of its own.
  if (isUnknown(value)) return /url|uri|dsn|host|port|string|process\.env/i.test(name()) ? NOTHING : UNKNOWN;
  if (value.kind !== 'shape') return /opt|conf|setting/i.test(name()) && value.kind === 'other' ? UNKNOWN : NOTHING;
  return names.reduce<Value>(memberOf, value);
}

/**
 * An option that the client was made with, such as `keyPrefix` or `socket.reconnectStrategy`.
 * It is `nothing` when the option is surely not given, and `unknown` when the options are out of sight.
 */
export function clientOption(client: Client, option: string): Value {
  const given = client.origins?.map(({ args }) => {
    // An ioredis Cluster takes its list of nodes first.
    const settings = client.dialect === 'ioredis' && client.topology === 'cluster' ? args.slice(1) : args;
    return (
      settings.map((argument) => optionIn(argument, option.split('.'))).findLast((each) => each !== NOTHING) ?? NOTHING
    );
  });
  return given ? merge(given) : UNKNOWN;
}

/** The prefix that the client puts before keys: `''` for none, `*` for parts known at run time, else undefined. */
export function keyPrefixOf(client: Client): string | undefined {
  const applies =
    client.dialect === 'ioredis' || (client.dialect === 'node-redis' && versionIs(client, '>=6.4.0') !== false);
  if (client.library && !applies) return '';
  const direct = clientOption(client, 'keyPrefix');
  const prefix =
    direct === NOTHING && client.topology === 'cluster' ? clientOption(client, 'redisOptions.keyPrefix') : direct;
  if (prefix.kind === 'nothing') return '';
  if (prefix.kind === 'constant') return String(prefix.value);
  return prefix.kind === 'text'
    ? prefix.parts.map((part) => (typeof part === 'string' ? part : '*')).join('')
    : undefined;
}

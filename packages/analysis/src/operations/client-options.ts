import { versionIs } from '../modules/packages.js';
import { LIBRARIES } from '../specs/libraries.js';
import { namesIn } from '../values/identity.js';
import { memberOf } from '../values/members.js';
import { merge } from '../values/merge.js';
import { type Option, optionAmong } from '../values/options.js';
import { patternOf } from '../values/text.js';
import { type Client, isUnknown, type Lazy, NOTHING, type Origin, UNKNOWN, type Value } from '../values/values.js';

function optionIn(argument: Lazy, names: string[]): Value {
  const value = argument.value();
  const isNamed = (words: RegExp): boolean => words.test(namesIn(argument.id()).join(' '));
  // An address comes before the options, and has none of its own.
  if (isUnknown(value)) return isNamed(/url|uri|dsn|host|port|string|env process/i) ? NOTHING : UNKNOWN;
  if (value.kind !== 'shape') return value.kind === 'other' && isNamed(/opt|conf|setting/i) ? UNKNOWN : NOTHING;
  return names.reduce<Value>(memberOf, value);
}

/**
 * An option that the client was made with, such as `keyPrefix` or `socket.reconnectStrategy`.
 * It is `NOTHING` when the option is surely not given, and `unknown` when the options are out of sight.
 */
export function clientOption({ origins, library, topology, object }: Client, option: string): Value {
  if (object) return UNKNOWN;
  const first = (library && topology === 'cluster' && LIBRARIES[library].clusterOptions?.argument) || 0;
  const given = origins?.map(({ args }) => {
    const values = args.slice(first).map((argument) => optionIn(argument, option.split('.')));
    return values.findLast(({ kind }) => kind !== 'nothing') ?? NOTHING;
  });
  return given ? merge(given) : UNKNOWN;
}

/** An option as it is written for one way of making a client. Later arguments win over earlier ones. */
export function originOption({ args }: Origin, option: string): Option[] {
  const found: Option[] = [];
  for (const index of [...args.keys()].reverse()) {
    const given = optionAmong(args, `${index}.${option}`);
    found.push(...given.filter((each) => each !== 'absent'));
    if (!given.includes('absent')) return found;
  }
  return [...found, 'absent'];
}

/** The prefix that the client puts before keys: `''` for none, `*` for parts known at run time, else undefined. */
export function keyPrefixOf(client: Client): string | undefined {
  const library = client.library && LIBRARIES[client.library];
  if (library && (!library.keyPrefixIn || versionIs(client, library.keyPrefixIn) === false)) return '';
  const direct = clientOption(client, 'keyPrefix');
  const nested = direct === NOTHING && client.topology === 'cluster' && library?.clusterOptions?.connection;
  const prefix = nested ? clientOption(client, `${nested}.keyPrefix`) : direct;
  if (prefix.kind === 'nothing') return '';
  if (prefix.kind === 'constant') return String(prefix.value);
  return prefix.kind === 'text' ? patternOf(prefix.parts) : undefined;
}

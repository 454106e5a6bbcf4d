import { dependsOn, versionIs } from '../modules/packages.js';
import { commandTraits, type ExpiryUnit } from '../specs/commands.js';
import { type MethodSpec, type ArgumentPath, STORES_IN_SECONDS } from '../specs/library-objects.js';
import type { Expression } from '../values/expression.js';
import { givenTo, methodSpecOf } from '../values/library-objects.js';
import { isGiven, type Option, optionAmong } from '../values/options.js';
import type { Client, Lazy } from '../values/values.js';
import { keysIn, withoutCallback } from './keys.js';
import type { Command, Expiry } from './types.js';

/** What stands at a place of a call on an object. */
function at(place: ArgumentPath, args: Lazy[], client: Client | undefined): Option[] {
  const [before, after] = place.split('made.');
  if (after === undefined) return optionAmong(args, place);
  const owner = before ? args[parseInt(before)]?.value() : client;
  const origins = owner?.kind === 'client' ? owner.origins : undefined;
  return origins?.flatMap((origin) => optionAmong(origin.args, after)) ?? ['unknown'];
}

const hasStoreInSeconds = ({ object }: Client, file: string): boolean =>
  !!object?.spec.stores?.some((store) => STORES_IN_SECONDS.includes(store) && dependsOn(store, file));

/** The unit of an object's TTLs, where its version settles that. */
export function ttlUnitOf(client: Client, file: string): ExpiryUnit | undefined {
  const { object } = client;
  if (hasStoreInSeconds(client, file)) return 'EX';
  return Object.entries(object?.spec.units ?? {}).find(([range]) => object && versionIs(object, range))?.[1];
}

/** The TTL that an object was made with, or else its store. A store that is no known object may have one. */
function defaultTtlOf({ object, origins }: Client): Option[] {
  if (!object || !origins) return ['unknown'];
  return origins.flatMap(({ args }) => {
    const own = (object.spec.ttls ?? []).flatMap((place) => optionAmong(args, place));
    const stores = object.spec.stores && !own.some(isGiven) ? givenTo(object.spec, args) : [];
    const inherited = stores.flatMap((store): Option[] => {
      const value = store.value();
      if (value.kind === 'client') return value.object ? defaultTtlOf(value) : [];
      return value.kind === 'constant' || store.fields() ? [] : ['unknown'];
    });
    return [...own, ...inherited];
  });
}

function expiryOf({ ttl, condition }: MethodSpec, sent: Expression, args: Expression[], client: Client): Expiry {
  if (!ttl) return { kind: 'none' };
  // Where the amount may be in an object of options, that object is not the amount.
  const places = hasStoreInSeconds(client, sent.tree.file) ? ttl.filter((place) => place.includes('.')) : ttl;
  const given = places.flatMap((place) => at(place, args, client)).filter((each) => !isGiven(each) || !each.fields());
  const isLeftOut = given.every((each) => each === 'absent');
  const options = isLeftOut ? defaultTtlOf(client) : given;
  const [amount, ...others] = options.filter(isGiven);
  const unit = ttlUnitOf(client, sent.tree.file);
  const isCache = client.object?.spec.kind === 'cache';
  // A cache takes 0 for no expiry. A lock that is given no TTL has its library's.
  if (isCache && (amount ? amount.number() === 0 && others.length === 0 : !options.includes('unknown')))
    return { kind: 'none' };
  if (!unit || (!amount && !condition)) return { kind: 'unknown' };
  return { kind: 'set', unit, amount: others.length === 0 && (isCache || !isLeftOut) ? amount : undefined };
}

/** What a call on a library's object does, as the command that has the same effect. */
export function readLibraryCall(sent: Expression, method: string, client: Client): Command | undefined {
  const spec = methodSpecOf(client, method);
  if (!spec || !client.object) return undefined;
  const args = spec.loads ? sent.args : withoutCallback(sent.args);
  const name = spec.command ?? method.toLowerCase();
  const given = (place?: ArgumentPath): Expression[] => (place ? at(place, args, client).filter(isGiven) : []);
  const keys = given(spec.key).flatMap((each) => keysIn(each, true));
  const { library, kind } = client.object.spec;
  return {
    name,
    traits: commandTraits(name),
    args,
    keys,
    key: keys[0],
    value: given(spec.value)[0],
    expiry: expiryOf(spec, sent, args, client),
    condition: spec.condition,
    isRaw: false,
    iterates: false,
    library: { name: library, kind, method: spec },
  };
}

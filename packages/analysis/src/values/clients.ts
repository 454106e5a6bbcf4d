import { changed } from '../collections.js';
import { CLIENT_SOURCES, type ClientSource } from '../specs/client-sources.js';
import { commandNameOf } from '../specs/commands.js';
import { CHAINING_METHODS, LIBRARIES, type LibraryName, QUEUE_CLIENT, type Topology } from '../specs/libraries.js';
import { dependsOn, versionOf } from '../modules/packages.js';
import type { Expression } from './expression.js';
import { bringsObject, isLibraryModule, libraryObject, methodSpecOf } from './library-objects.js';
import { merge } from './merge.js';
import { isGiven, optionAmong } from './options.js';
import { ELEMENT } from './terms.js';
import { type Client, isUnknown, type Lazy, OTHER, returning, type Shape, UNKNOWN, type Value } from './values.js';

export const CLIENT_NAME = /(redis|valkey)_?(client|conn|connection|instance|cluster)?$/i;
const STAND_IN_NAME = /mock|fake|stub/i;

export function clientOf(library: LibraryName, importer: string, topology: Topology | 'batch' = 'single'): Client {
  const { dialect, packages, callbacksIn } = LIBRARIES[library];
  const version = packages.map((name) => versionOf(name, importer)).find(Boolean);
  const mayDiffer = !dialect || !!callbacksIn?.test(version ?? '');
  const client: Client = { kind: 'client', library, dialect, version, topology: 'single', mayDiffer };
  return topology === 'batch' ? changed(client, { batch: { kind: 'unknown' } }) : changed(client, { topology });
}

/** The last resort for a value whose source is out of reach: its name. */
export function guessFromName(name: string, value: Value): Value {
  const isGuessed = isUnknown(value) && CLIENT_NAME.test(name) && !STAND_IN_NAME.test(name);
  return isGuessed ? { kind: 'client', topology: 'single' } : value;
}

export function isClientSource(module: string): boolean {
  return isLibraryModule(module) || CLIENT_SOURCES.some(({ modules }) => modules.includes(module));
}

/** Whether importing a package shows that a file has to do with Redis. A web framework or a runtime only may hand out a client. */
export function startsAnalysis(module: string, mayUse: (name: string) => boolean): boolean {
  return (
    bringsObject(module, mayUse) ||
    CLIENT_SOURCES.some(({ modules, isIncidental }) => !isIncidental && modules.includes(module))
  );
}

/** Helpers that call a function once: the first kind gives a getter, the second the result. */
const MEMOIZERS = /\.?(once|onetime|lazy|mem|memo|memoize|memoizeOne|pMemoize|cache)$/;
const SINGLETONS = /\.?(singleton|remember)$/;
/** Helpers that make a function, or each method of an object, return a promise. */
const PROMISIFIERS = /(^|\.)(promisify(All)?|pify)$/;

export function kept(value: Value): Value {
  return value.kind === 'client' && value.isFresh ? changed(value, { isFresh: false }) : value;
}

/** A package outside the project, or something reached from it. */
export function packageValue(module: string, importer: string, path = '', args?: Lazy[], site?: Expression): Value {
  const object = libraryObject(module, importer, path, args, site);
  if (object) return object;
  const sources = CLIENT_SOURCES.filter(({ modules }) => modules.includes(module));
  const applies = ({ paths, needs }: ClientSource): boolean => path in paths && (!needs || dependsOn(needs, importer));
  const source = sources.find(applies);
  if (source) {
    const client = clientOf(source.library, importer, source.paths[path]);
    if (!site || !args || source.managed) return source.mayDiffer ? changed(client, { mayDiffer: true }) : client;
    const { legacyOption = '' } = LIBRARIES[source.library];
    const options = legacyOption ? args[0]?.value() : undefined;
    const isLegacy = options?.kind === 'shape' && options.member?.(legacyOption)?.kind === 'constant';
    return changed(client, {
      id: site.place,
      origins: [{ site, args }],
      isFresh: true,
      ...(isLegacy && { library: undefined, dialect: undefined }),
    });
  }
  const step = (suffix: string, stepArgs?: Lazy[], stepSite?: Expression): Value => {
    return packageValue(module, importer, path + suffix, stepArgs, stepSite);
  };
  const isOwnLibrary =
    isLibraryModule(module) ||
    sources.some(({ managed, isIncidental, paths }) => (isIncidental ? `${path}#` in paths : !managed));
  const isDefaultItself = path === '' && !sources.some(({ paths }) => '.default' in paths);
  return {
    kind: 'shape',
    // An instance of another package's class is no client. A type is one only if its name says so.
    isForeign: !isOwnLibrary && (!path.endsWith('#') || (!site && CLIENT_NAME.test(path.slice(0, -1)))),
    member: (name) => (isDefaultItself && name === 'default' ? step('') : step(`.${name}`)),
    construct: (newArgs, newSite) => step('#', newArgs, newSite),
    call: (callArgs, callSite) => {
      const name = path || module;
      const wrapped = PROMISIFIERS.test(name) ? callArgs[0]?.value() : undefined;
      if (wrapped && !isUnknown(wrapped)) return wrapped;
      const factory = MEMOIZERS.test(name) ? callArgs[0] : SINGLETONS.test(name) ? callArgs.at(-1) : undefined;
      const made = factory?.value();
      if (made?.kind !== 'shape' || made.isForeign) return step('()', callArgs, callSite);
      const result = (): Value => kept(made.call?.([], callSite) ?? UNKNOWN);
      return SINGLETONS.test(name) ? result() : returning(result);
    },
  };
}

function objectMember(client: Client, name: string): Value {
  if (client.object?.spec.clientMembers?.includes(name)) return { kind: 'client', ...QUEUE_CLIENT, topology: 'mixed' };
  const place = name === 'name' && client.object?.spec.kind === 'queue' ? client.object.spec.name : undefined;
  if (place && client.origins) {
    const names = client.origins.flatMap(({ args }) => optionAmong(args, place));
    return merge(names.map((each) => (isGiven(each) ? each.value() : OTHER)));
  }
  const spec = methodSpecOf(client, name)?.gives;
  if (!spec) return OTHER;
  return returning((args, site) =>
    changed(client, {
      object: { ...client.object, spec },
      id: site?.run,
      origins: site && [{ site, args }],
      isFresh: false,
      own: undefined,
    }),
  );
}

/** A method that may be bound and passed on, as node-redis 3's are to make them return promises. */
function detachedMethod(client: Client, name: string): Shape {
  const self: Shape = {
    kind: 'shape',
    method: { client, name },
    member: (key) => (key === 'bind' ? returning(() => self) : OTHER),
    call: () => OTHER,
  };
  return self;
}

/** What a client's member is. Replies and settings are `other`. */
export function clientMember(client: Client, name: string): Value {
  const own = client.own?.(name);
  if (own) return own;
  if (client.batch) return /^exec/i.test(name) ? OTHER : returning(() => client);
  if (CHAINING_METHODS.test(name)) return returning(() => client);
  if (client.object) return objectMember(client, name);
  const derived = (changes: Partial<Client>): Shape => returning(() => changed(client, { isFresh: false, ...changes }));
  switch (name) {
    case 'pipeline':
    case 'multi':
    case 'MULTI':
      return returning((_, site) => {
        return changed(client, {
          isFresh: false,
          own: undefined,
          batch: { kind: name === 'pipeline' ? name : 'multi', site },
        });
      });
    case 'duplicate':
    case 'createPool':
      return returning((args, site) =>
        changed(client, {
          id: site?.place,
          isFresh: !!site,
          topology: name === 'createPool' ? 'pool' : client.topology,
          origins: client.origins?.map((origin) => ({ ...origin, args: [...origin.args, ...args] })),
        }),
      );
    case 'withTypeMapping':
    case 'withCommandOptions':
    case 'withAbortSignal':
      return derived({ mayDiffer: true });
    case 'execute':
    case 'executeIsolated': {
      const borrowed: Value = changed(client, { id: undefined, isFresh: false, topology: 'single', isBorrowed: true });
      const callback: Shape = { kind: 'shape', member: () => borrowed };
      return { kind: 'shape', member: () => callback, call: () => UNKNOWN };
    }
    case 'nodeClient':
      return derived({ id: undefined, topology: 'single' });
    case 'nodes': {
      const node: Value = changed(client, { id: undefined, isFresh: false, origins: undefined, topology: 'single' });
      return returning(() => ({
        kind: 'shape',
        member: (key) => (key === ELEMENT || /^\d+$/.test(key) ? node : OTHER),
      }));
    }
    default:
      if (client.library && LIBRARIES[client.library].callbacksIn && commandNameOf(name))
        return detachedMethod(client, name);
      return client.library ? OTHER : UNKNOWN;
  }
}

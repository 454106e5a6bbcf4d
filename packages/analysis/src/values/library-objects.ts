import { changed } from '../collections.js';
import { builtinOf } from '../flow/definitions.js';
import { dependsOn, versionIs, versionOf } from '../modules/packages.js';
import { MENTION } from '../modules/reach.js';
import { LIBRARY_OBJECTS, type MethodSpec, type ObjectSpec } from '../specs/library-objects.js';
import { lastName } from '../syntax/ast.js';
import type { Expression } from './expression.js';
import { ingredientsOf } from './identity.js';
import { isGiven, optionAmong } from './options.js';
import { type Client, IN_MEMORY, type Lazy, type Value } from './values.js';

const specsByModule = new Map<string, ObjectSpec[]>();
for (const spec of LIBRARY_OBJECTS)
  for (const module of spec.modules ?? [spec.library])
    specsByModule.set(module, [...(specsByModule.get(module) ?? []), spec]);

export const isLibraryModule = (module: string): boolean => specsByModule.has(module);

/** Whether an import from a library may bring one of its objects, which most imports of a type such as `Job` do not. */
export function bringsObject(module: string, mayUse: (name: string) => boolean): boolean {
  const paths = specsByModule.get(module)?.flatMap((spec) => spec.paths) ?? [];
  return paths.some((path) => mayUse(/^\.(\w+)/.exec(path)?.[1] ?? 'default'));
}

export function methodSpecOf({ object }: Client, method: string): MethodSpec | undefined {
  return object?.spec.methods?.find(({ names }) => names.test(method));
}

/** What stands where an object takes its clients or its store, with lists written out. */
export function givenTo({ clients = [] }: ObjectSpec, args: Lazy[]): Expression[] {
  return clients
    .flatMap((place) => optionAmong(args, place))
    .filter(isGiven)
    .flatMap((each) => each.items() ?? each);
}

function leadsToRedis(store: Expression): boolean {
  if (store.fields()) return false;
  const value = store.value();
  if (value.kind === 'client' || value === IN_MEMORY) return value.kind === 'client';
  return [...ingredientsOf(store.id())].some(({ name }) => MENTION.test(name));
}

/** Whether this version of a library takes no notice of a store or an address, and so stays in memory. */
function isIgnored(
  given: Expression,
  { spec: { ignoresIn }, version }: { spec: ObjectSpec; version?: string },
  [first]: Lazy[],
): boolean {
  if (!ignoresIn) return false;
  const { tree, node } = given.definition();
  if (builtinOf(tree, node) === 'primitive' || /ur[li]$/i.test(lastName(given.node) ?? ''))
    return !!versionIs({ version }, ignoresIn.address);
  return given.value().kind === 'client' && given.id() === first?.id() && !!versionIs({ version }, ignoresIn.bareStore);
}

/** The object that a path into a library gives, if any. Without a site it is the value of a type. */
export function libraryObject(
  module: string,
  importer: string,
  path: string,
  args?: Lazy[],
  site?: Expression,
): Value | undefined {
  const spec = specsByModule.get(module)?.find(({ paths }) => paths.includes(path));
  if (!spec) return undefined;
  // Nest's module for a library goes through several of that library's versions, so only the library's own counts.
  const object = { spec, version: versionOf(spec.library, importer) };
  // A package that exports the library again brings its own copy, which may not be the one that is installed beside it.
  const isTaken = (given: Expression): boolean => module !== spec.library || !isIgnored(given, object, args ?? []);
  const usesRedis = site
    ? !spec.stores || givenTo(spec, args ?? []).some((each) => leadsToRedis(each) && isTaken(each))
    : (spec.stores?.some((store) => dependsOn(store, importer)) ?? true);
  if (!usesRedis) return IN_MEMORY;
  const client: Client = { kind: 'client', topology: 'single', mayDiffer: true, object };
  return site && args ? changed(client, { id: site.place, origins: [{ site, args }], isFresh: true }) : client;
}

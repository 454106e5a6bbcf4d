import { changed } from '../collections.js';
import { textIdentity } from './text.js';
import {
  ABSENT,
  type Client,
  IN_MEMORY,
  isResolved,
  isUnknown,
  NOTHING,
  OTHER,
  type Shape,
  UNKNOWN,
  type Value,
} from './values.js';

const ANYTHING: Shape = { kind: 'shape', member: () => UNKNOWN, call: () => UNKNOWN };

/** A variable that may be more objects than this is one that a minifier reuses. */
const MAX_ALTERNATIVES = 24;

/** Each call or member of a merged shape asks all its parts, and a chain of typed calls doubles them at every step. */
const MAX_PARTS = 64;
const partsIn = (shapes: Shape[]): number => shapes.reduce((sum, { parts = 1 }) => sum + parts, 0);

function common<T>(values: T[]): T | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

function mergeClients(all: Client[], mayDiffer: boolean): Value {
  const known = all.filter(isResolved);
  const clients = known.length > 0 ? known : all;
  const [first] = clients;
  if (!first) return UNKNOWN;
  // One library's calls cannot be read as another's.
  const specs = clients.map(({ object }) => object?.spec);
  if (specs.some((spec) => spec?.kind !== specs[0]?.kind || spec?.methods !== specs[0]?.methods)) return OTHER;
  const dialect = common(clients.map((client) => client.dialect));
  const batches = clients.map((client) => client.batch);
  return changed(first, {
    dialect,
    library: dialect ? first.library : common(clients.map((client) => client.library)),
    version: common(clients.map((client) => client.version)),
    topology: common(clients.map((client) => client.topology)) ?? 'mixed',
    id: common(clients.map((client) => client.id)),
    origins: clients.every((client) => client.origins)
      ? [...new Set(clients.flatMap((client) => client.origins ?? []))]
      : undefined,
    isFresh: all.every((client) => client.isFresh),
    mayDiffer: mayDiffer || clients.some((client) => client.mayDiffer),
    // What may be queued cannot be said to be sent by itself.
    batch: common(batches) ?? (batches.some(Boolean) ? { kind: 'unknown' } : undefined),
  });
}

function joined<T>(lists: (T[] | undefined)[]): T[] | undefined {
  return lists.reduce((all, list) => (all && list && all !== list ? [...new Set([...all, ...list])] : (all ?? list)));
}

function mergeShapes(shapes: Shape[], combine: (values: Value[]) => Value, isForeign: boolean): Shape {
  const each = (get: (shape: Shape) => Value | undefined): Value =>
    combine(shapes.map((shape) => get(shape) ?? NOTHING));
  const members = new Map<string, Value>();
  return {
    kind: 'shape',
    isForeign,
    parts: partsIn(shapes),
    callables: joined(shapes.map(({ callables }) => callables)),
    declarations: joined(shapes.map(({ declarations }) => declarations)),
    member: (name) => {
      if (!members.has(name)) {
        // An object may be spread into itself, as in `state = { ...state }`.
        members.set(name, NOTHING);
        members.set(
          name,
          each((shape) => shape.member?.(name)),
        );
      }
      return members.get(name);
    },
    call: (args, site) => each((shape) => shape.call?.(args, site)),
    construct: (args, site, heir) => each((shape) => shape.construct?.(args, site, heir)),
  };
}

function isSame(a: Value, b: Value): boolean {
  if (a.kind === 'constant' && b.kind === 'constant') return a.value === b.value;
  if (a.kind !== 'text' || b.kind !== 'text') return a.kind === b.kind;
  return textIdentity(a.parts) === textIdentity(b.parts);
}

/** A value that is one of these. A client wins over all else, because the code will send its commands to it. */
export function merge(alternatives: Value[]): Value {
  const all = [...new Set(alternatives)];
  const values = all.filter((value) => value.kind !== 'nothing');
  const [first] = values;
  if (!first) return common(all) ?? NOTHING;
  const clients = values.filter((value) => value.kind === 'client');
  if (clients.length > 0) {
    const merged = mergeClients(
      clients,
      values.some((value) => value.kind !== 'client' && !isUnknown(value)),
    );
    return merged.kind === 'client' && values.some(isUnknown) ? changed(merged, { isFresh: false }) : merged;
  }
  const shapes = values.filter((value) => value.kind === 'shape');
  if (shapes.length > 0) {
    if (values.length === 1) return first;
    const distinct = new Set(shapes.flatMap((shape) => shape.alternatives ?? [shape]));
    if (shapes.length < values.length) distinct.add(ANYTHING);
    if (distinct.size > MAX_ALTERNATIVES || partsIn([...distinct]) > MAX_PARTS) return OTHER;
    return changed(mergeShapes([...distinct], merge, values.every(isUnknown)), { alternatives: [...distinct] });
  }
  if (all.every((value) => isSame(value, first))) return first;
  return values.some(isUnknown) ? UNKNOWN : OTHER;
}

/** A value that has all of these types. */
export function intersect(values: Value[]): Value {
  const client = values.find((value) => value.kind === 'client');
  const shapes = values.filter((value) => value.kind === 'shape');
  return client ?? (shapes.length > 0 ? mergeShapes(shapes, merge, false) : merge(values));
}

/** A value together with the type that it is declared to have. */
export function refine(value: Value, declared: Value): Value {
  if (value === ABSENT || value === IN_MEMORY) return value;
  if (declared.kind === 'client') {
    if (value.kind === 'client' && isResolved(value)) {
      const topology = declared.topology === 'mixed' ? 'mixed' : value.topology;
      return changed(value, { topology, mayDiffer: value.mayDiffer || declared.mayDiffer });
    }
    const isStandIn = value.kind === 'shape' && !value.isForeign;
    const mayDiffer = declared.mayDiffer || isStandIn;
    return changed(declared, { id: undefined, origins: undefined, isFresh: false, mayDiffer });
  }
  if (declared.kind === 'unknown' || declared.kind === 'nothing') return value;
  // The project's own interface hides the client's other methods.
  if (value.kind === 'client')
    return isResolved(value) || isUnknown(declared) ? changed(value, { mayDiffer: true }) : declared;
  if (value.kind === 'shape' && declared.kind === 'shape') {
    // An instance that is declared to be of its own class gains nothing by it.
    if (
      value.isInstance &&
      declared.isInstance &&
      declared.declarations?.every((each) => value.declarations?.includes(each))
    )
      return value;
    if (partsIn([value, declared]) > MAX_PARTS) return value;
    const pair = ([actual = UNKNOWN, type = UNKNOWN]: Value[]): Value => refine(actual, type);
    return changed(mergeShapes([value, declared], pair, !!value.isForeign && !!declared.isForeign), {
      spelled: value.spelled,
      method: value.method,
      isInstance: value.isInstance || declared.isInstance,
    });
  }
  return isUnknown(value) || (value.kind === 'nothing' && declared.kind === 'shape') ? declared : value;
}

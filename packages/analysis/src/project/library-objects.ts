import { memoize } from '../collections.js';
import { ttlUnitOf } from '../operations/library-calls.js';
import type { Expiry } from '../operations/types.js';
import type { ObjectSpec } from '../specs/library-objects.js';
import { enclosingFunction, type Node } from '../syntax/ast.js';
import type { Expression } from '../values/expression.js';
import { type Identity, ingredientsOf } from '../values/identity.js';
import { givenTo } from '../values/library-objects.js';
import { isGiven, type Option, optionAmong } from '../values/options.js';
import type { Text } from '../values/text.js';
import type { Client, Lazy } from '../values/values.js';
import type { Project } from './project.js';

/** One queue, worker, cache, lock, limiter, session store or adapter, as it is made. */
export class LibraryObject {
  constructor(
    readonly spec: ObjectSpec,
    readonly client: Client,
    /** The call of the library's constructor. Inside a factory, its parameters stand for one caller's arguments. */
    readonly site: Expression,
    readonly args: Lazy[],
  ) {}

  get version(): string | undefined {
    return this.client.object?.version;
  }

  /** Where a finding on it goes: the constructor's name, or its own argument where one call declares several. */
  get place(): Node {
    const { node } = this.site;
    return (this.spec.isVariadic ? this.args[0]?.node : undefined) ?? ('callee' in node ? node.callee : node);
  }

  /** A queue's name, also for its workers. */
  get name(): Text | undefined {
    const given = this.spec.name ? optionAmong(this.args, this.spec.name).find(isGiven) : undefined;
    return (given?.fields()?.properties.get('name') ?? given)?.text();
  }

  /** What stands where it takes its clients or its store: clients, or else options or an address. */
  get given(): Expression[] {
    return givenTo(this.spec, this.args);
  }

  /** The clients and stores that it is given. */
  get clients(): Client[] {
    return this.given.map((each) => each.value()).filter((value) => value.kind === 'client');
  }

  /** Whether it surely opens a connection of its own. */
  get opensConnection(): boolean {
    const { opens, clients = [] } = this.spec;
    if (opens !== 'alone') return !!opens;
    const given = clients.flatMap((place) => optionAmong(this.args, place));
    // Whatever has no `host` that can be seen or ruled out may be a client.
    const isSettings = (each: Expression): boolean =>
      each.value().kind !== 'client' && !optionAmong([each], '0.host').includes('unknown');
    return given.every((each) => (isGiven(each) ? isSettings(each) : each === 'absent'));
  }

  /** The TTLs that it is made with, such as a limiter's duration or a cache's default. */
  get ttls(): (Expiry & { kind: 'set'; amount: Expression })[] {
    const unit = ttlUnitOf(this.client, this.site.tree.file);
    const amounts = (this.spec.ttls ?? []).flatMap((place) => optionAmong(this.args, place)).filter(isGiven);
    return unit ? amounts.map((amount) => ({ kind: 'set', unit, amount })) : [];
  }

  /** One of its options, such as `defaultJobOptions.attempts`, or with no path the object that holds them. */
  option(path = ''): Option[] {
    const { options = [] } = this.spec;
    const place = options.findLast((each) => parseInt(each) < this.args.length) ?? options[0];
    // Options that no factory gives come from a class.
    if (place?.endsWith('()') && optionAmong(this.args, place).includes('absent')) return ['unknown'];
    return place ? optionAmong(this.args, path ? `${place}.${path}` : place) : ['absent'];
  }
}

/** How a value's library object was made. Empty for a client, and where only a type shows the object. */
export function libraryObjectsOf(client: Client): LibraryObject[] {
  const { object, origins = [] } = client;
  if (!object) return [];
  return origins.flatMap(({ site, args }) =>
    (object.spec.isVariadic ? args.map((each) => [each]) : [args]).map(
      (own) => new LibraryObject(object.spec, client, site, own),
    ),
  );
}

/** A factory is followed to its callers, and to theirs. */
const MAX_CALLS_UP = 2;

/** A node as each call of the function around it sees it. */
function callsOfNode(project: Project, node: Node, depth: number): Expression[] {
  const fn = enclosingFunction(node);
  const callers = fn && fn.params.length > 0 && depth > 0 ? project.callersOf(fn) : [];
  const bound = callers
    .flatMap((call) => callsOfNode(project, call, depth - 1))
    .flatMap((call) => project.calleesOf(call))
    .flatMap((callee) => (callee.node === fn ? callee.at(node) : []));
  return bound.length > 0 ? bound : [project.at(node)];
}

const hasParameter = (id: Identity): boolean => [...ingredientsOf(id)].some(({ kind }) => kind === 'parameter');

function madeAt(site: Expression): LibraryObject[] {
  const value = site.value();
  const objects = value.kind === 'client' && !value.object?.spec.isResult ? libraryObjectsOf(value) : [];
  return objects.filter((each) => each.site.node === site.node);
}

/** All of a project's library objects. A queue's or worker's constructor in a factory counts once for each caller. */
export const libraryObjectsIn: (project: Project) => LibraryObject[] = memoize((project: Project) =>
  [...project.models.values()]
    .flatMap(({ objects }) => objects)
    .flatMap(({ node }) => {
      const made = madeAt(project.at(node));
      const isLeftToCallers = made.some(({ spec, args }) => spec.name && args.some((each) => hasParameter(each.id())));
      return isLeftToCallers ? callsOfNode(project, node, MAX_CALLS_UP).flatMap(madeAt) : made;
    }),
);

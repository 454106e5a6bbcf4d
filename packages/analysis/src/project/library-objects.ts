import { groupBy, memoize } from '../collections.js';
import { ttlUnitOf } from '../operations/library-calls.js';
import type { Expiry } from '../operations/types.js';
import type { ObjectSpec } from '../specs/library-objects.js';
import type { Expression } from '../values/expression.js';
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

/** All of a project's library objects. A constructor in a factory counts once for each name that callers give it. */
export const libraryObjectsIn: (project: Project) => LibraryObject[] = memoize((project: Project) => {
  const made = [...project.models.values()].flatMap(({ tree }) =>
    project.candidatesIn(tree).flatMap((call) => {
      const value = project.at(call).value();
      return value.kind === 'client' && !value.object?.spec.isResult ? libraryObjectsOf(value) : [];
    }),
  );
  return [...groupBy(made, ({ site }) => site.node).values()].flatMap((all) => {
    const isBound = ({ site }: LibraryObject): boolean => !!site.frame.run;
    const byName = groupBy(
      all,
      ({ name, args, spec }) => name?.literal ?? (spec.isVariadic ? args[0]?.node : undefined),
    );
    if (byName.size > 1) byName.delete(undefined);
    // Where callers agree on the name they may still differ in the options, which only the factory's own view allows for.
    return [...byName.values()].flatMap(
      (same) => (same.length > 2 && same.find((each) => !isBound(each))) || (same.find(isBound) ?? same.slice(0, 1)),
    );
  });
});

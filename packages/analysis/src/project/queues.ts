import { groupBy, memoize } from '../collections.js';
import type { ClientCall, Operation } from '../operations/types.js';
import { INJECTS_QUEUE } from '../specs/queues.js';
import { closest, isClass, lastName, type Node, propertyName } from '../syntax/ast.js';
import { Expression } from '../values/expression.js';
import type { Identity } from '../values/identity.js';
import { branchesOf, isGiven, type Option, optionAmong, optionIn } from '../values/options.js';
import { type LibraryObject, libraryObjectsIn, libraryObjectsOf } from './library-objects.js';
import type { Project } from './project.js';

/** All that a project does with one queue, which its name identifies. */
export interface Queue {
  /** Undefined when it is known only at run time. Each place that makes such a queue counts as a queue of its own. */
  name?: string;
  producers: LibraryObject[];
  workers: LibraryObject[];
  calls: ClientCall[];
}

/** The name in `@InjectQueue('mail')` on the field or parameter that a call is made on. */
function injectedName(project: Project, { receiver }: ClientCall): string | undefined {
  const name = lastName(receiver.definition().node);
  const isInjected = (holder: Node): boolean =>
    (propertyName(holder) ?? lastName(holder.type === 'TSParameterProperty' ? holder.parameter : holder)) === name;
  const owner = closest(receiver.definition().node, isClass);
  const { expression } =
    (owner && receiver.definition().tree.all('Decorator', owner))?.find(
      (each) => INJECTS_QUEUE.test(lastName(each.expression) ?? '') && isInjected(each.parent),
    ) ?? {};
  return expression && project.at(expression).args[0]?.text().literal;
}

/** A project's queues, and the calls that may be on any of them, as when only a type shows the queue. */
export const queuesIn: (project: Project) => { queues: Queue[]; strayCalls: ClientCall[] } = memoize(
  (project: Project) => {
    const objects = libraryObjectsIn(project).filter(({ spec }) => spec.name);
    const keyOf = ({ name, site, args, spec }: LibraryObject): string | Node | Identity => {
      // A worker that is given `queue.name` belongs to that queue, whatever the name is.
      const { node, frame } = name?.expression.definition() ?? site;
      const owner = node.type === 'MemberExpression' ? new Expression(node.object, frame).value() : undefined;
      const [named] = owner?.kind === 'client' && spec.kind !== 'queue' ? libraryObjectsOf(owner) : [];
      return name?.literal ?? (spec.isVariadic ? args[0]?.id() : undefined) ?? (named?.site ?? site).node;
    };
    const queues = new Map(
      [...groupBy(objects, keyOf)].map(([key, all]): [unknown, Queue] => [
        key,
        {
          name: typeof key === 'string' ? key : undefined,
          producers: all.filter(({ spec }) => spec.kind === 'queue'),
          workers: all.filter(({ spec }) => spec.kind !== 'queue'),
          calls: [],
        },
      ]),
    );
    const bySite = groupBy(objects, ({ site }) => site.node);
    const keysOf = (call: ClientCall): unknown[] => {
      const made = libraryObjectsOf(call.client).flatMap((each) =>
        each.name?.literal === undefined ? (bySite.get(each.site.node) ?? []) : [each],
      );
      const keys = [...new Set(made.map(keyOf))];
      // What picks among queues that are made apart may give any one of them, and is not known to give each.
      if (keys.length > 1 && made.some(({ site }) => site.node !== made[0]?.site.node)) return [];
      if (keys.length > 0) return keys;
      return call.inner ? keysOf(call.inner) : [injectedName(project, call)];
    };
    const strayCalls: ClientCall[] = [];
    for (const call of [...project.models.values()].flatMap(({ calls }) => calls)) {
      const own = call.client.object?.spec.name ? keysOf(call).flatMap((key) => queues.get(key) ?? []) : undefined;
      if (own?.length === 0) strayCalls.push(call);
      for (const queue of own ?? []) queue.calls.push(call);
    }
    return { queues: [...queues.values()], strayCalls };
  },
);

/**
 * An option of a queue or worker, or else of what its framework puts beneath: a worker's queue, then the defaults.
 * Options are merged one level deep, so a queue's own `defaultJobOptions` hides all of the default one.
 */
export function queueOption(project: Project, object: LibraryObject, path: string): Option[] {
  const own = object.option(path);
  const { isManaged, kind } = object.spec;
  const holders = object.option(path.split('.')[0]);
  const mayInherit = holders.some((each) => !isGiven(each));
  if (!isManaged || kind === 'defaults' || !own.includes('absent') || !mayInherit) return own;
  const queue =
    kind === 'worker' ? queuesIn(project).queues.find(({ workers }) => workers.includes(object)) : undefined;
  const queues = queue?.producers.filter(({ spec }) => spec.isManaged) ?? [];
  const beneath = queues.length > 0 ? queues : libraryObjectsIn(project).filter(({ spec }) => spec.kind === 'defaults');
  const inherited = beneath.flatMap((each) => queueOption(project, each, path));
  return [...own.filter((each) => each !== 'absent'), ...(beneath.length > 0 ? inherited : ['absent' as const])];
}

/** The elements of a list of jobs: written out, or made by `map`. */
function elementsOf(list: Option): Option[] {
  if (!isGiven(list)) return [list];
  const mapper = list.node.type === 'CallExpression' && lastName(list.node) === 'map' ? list.args[0] : undefined;
  return list.items() ?? (mapper ? optionIn(mapper, '()') : ['unknown']);
}

/** The options of each job that an operation adds. Empty when it adds none. */
export function jobsOf({ library, args }: Operation): Option[] {
  const { job = [], addsList } = library?.method ?? {};
  if (addsList) {
    const lists = args[0] ? branchesOf(args[0]) : [];
    return lists.flatMap(elementsOf).flatMap((each) => optionIn(each, 'opts'));
  }
  // Where the job's name may be left out, its data stands in the place of the options when the name is there.
  const isNamed = (first?: Expression): boolean =>
    args.length > 2 || /^(constant|text)$/.test(first?.value().kind ?? '');
  const place = isNamed(args[0]) ? job.at(-1) : job[0];
  return place ? optionAmong(args, place) : [];
}

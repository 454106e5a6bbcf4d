import { memoize } from '../collections.js';
import { conditionsOf, factsOf, hostOf } from '../flow/guards.js';
import { mayPrecede } from '../flow/order.js';
import { functionAt } from '../flow/reads.js';
import type { Project } from '../project/project.js';
import { LOOKS_UP, STORES_ENTRY } from '../specs/cache-words.js';
import { MAKES_SOMETHING_NEW } from '../specs/key-words.js';
import { ancestors, type FunctionNode, isFunction, lastName, type Node } from '../syntax/ast.js';
import { equalityOn, isTested } from '../syntax/conditions.js';
import { firstIndex } from '../syntax/lines.js';
import type { Expression } from '../values/expression.js';
import { storedBy } from './dependences.js';
import type { Model } from './model.js';
import { nearestTo } from './nearby.js';
import { comesFrom, runsWhenFound, showsFound } from './presence.js';
import { replyReads, siteReads } from './replies.js';
import type { Key, Operation } from './types.js';

/** Cache-aside: a function looks for an entry and serves it, or else gets the value elsewhere and stores it. */
export interface CacheFill {
  key: Key;
  /** The first look. For a library's `wrap`, which does both, it is the write. */
  read: Operation;
  /** Every look that is not after the write, such as a second one under a lock, or the GET after an EXISTS. */
  reads: Operation[];
  write: Operation;
  /** The awaited calls whose results are stored, in the function that has the read and the write. */
  loads: Expression[];
  /** Set when a helper, a decorator or a library does the work: what the site gives it to load with, if anything. */
  helper?: { loader?: FunctionNode };
}

/** A function returns a hit, or what it loaded, within this many returns of its read or its write. */
const NEAREST = 8;

/** The next few values that the function of an operation can return after it. */
export function returnsAfter({ call, host, via: [{ tree }] }: Operation): Node[] {
  const returns = tree.all('ReturnStatement');
  const next = firstIndex(returns, ({ range }) => range[0] > call.range[0]);
  const around = ancestors(call, host).filter((node) => node.type === 'ReturnStatement');
  return [...around, ...returns.slice(next, next + NEAREST).filter((each) => mayPrecede(call, each))].flatMap((each) =>
    each.argument && hostOf(each) === host ? each.argument : [],
  );
}

const isLookup = ({ name }: Operation): boolean => !name.endsWith('exists');
const isServed = (read: Operation): boolean =>
  isLookup(read) && (siteReads(read) ?? replyReads(read)).some((use) => !isTested(use) && !equalityOn(use));

function followsMiss(project: Project, read: Operation, write: Operation): boolean {
  const [isFound] = conditionsOf(write.call, read.host)
    .flatMap(factsOf)
    .flatMap(({ test, holds }) => showsFound(project, project.at(test), holds, read) ?? []);
  // A hit may be returned from inside a `try`, or after a further test, so that no one condition shows the miss.
  const isHit = (value: Node): boolean =>
    !mayPrecede(write.call, value) && comesFrom(project, value, read) && runsWhenFound(project, value, read) !== false;
  return isFound === false || returnsAfter(read).some(isHit);
}

/** The awaited calls, made after a read, whose results a write stores. */
export function loadsBetween(project: Project, read: Operation, write: Operation): Expression[] {
  return storedBy(write)
    .flatMap((value) => project.originsOf(value))
    .flatMap(({ isLoad, call }) => (isLoad && mayPrecede(read.call, call.node) ? call : []));
}

function ownFill(model: Model, write: Operation, key: Key): CacheFill | undefined {
  const { project } = model;
  const reads = [...new Set([...ancestors(write.call).filter(isFunction).reverse(), write.host])]
    .flatMap((host) => nearestTo(write, model.siblingsOn({ ...write, host }, key)))
    .filter((each) => LOOKS_UP.test(each.name) && each.call !== write.call && !mayPrecede(write, each));
  const read = reads.some(isLookup)
    ? reads.find((each) => mayPrecede(each, write) && followsMiss(project, each, write))
    : undefined;
  const stored = storedBy(write);
  if (!read || stored.every((value) => value.constant() !== undefined)) return undefined;
  const origins = stored.flatMap((value) => project.originsOf(value));
  const loads = loadsBetween(project, read, write);
  // A token or a time that was made on the miss has no source to be a copy of, and nor has an entry's next state.
  const isOriginal = (loads.length > 0 ? loads : origins.map(({ call }) => call)).some(({ node }) =>
    MAKES_SOMETHING_NEW.test(lastName(node) ?? ''),
  );
  const isUpdate = loads.length === 0 && origins.some(({ operation }) => operation && reads.includes(operation));
  return isOriginal || isUpdate ? undefined : { key, read, reads, write, loads };
}

/** The function that a site hands over: an argument, a property of one, or the method under a decorator. */
function loaderAt({ call, via: [site] }: Operation): FunctionNode | undefined {
  const method = call.parent.type === 'Decorator' ? call.parent.parent : undefined;
  if (method && 'value' in method) return functionAt(method.value as Node);
  return site.args
    .flatMap((each) => [each, ...(each.fields()?.properties.values() ?? [])])
    .map((each) => each.definition().node)
    .find(isFunction);
}

const fillsBy = memoize((project: Project) =>
  memoize((write: Operation): CacheFill | undefined => {
    const [{ key, inner }, model] = [write, project.modelOf(write.call)];
    if (!key || !model || !STORES_ENTRY.test(write.name) || write.inScript) return undefined;
    if (write.library?.method.loads && !inner)
      return { key, read: write, reads: [write], write, loads: [], helper: { loader: loaderAt(write) } };
    const inside = inner && fillOf(project, inner);
    if (!inside) return ownFill(model, write, key);
    const reads = model.operationsAt(write.call).filter((each) => each.inner && inside.reads.includes(each.inner));
    const [read] = reads;
    return read && { key, read, reads, write, loads: inside.loads, helper: { loader: loaderAt(write) } };
  }),
);

/** The fill that a write is the end of, whether its own function does the work or a helper that it calls. */
export function fillOf(project: Project, write: Operation): CacheFill | undefined {
  return fillsBy(project)(write);
}

/** A file's fills that do more with a hit than test it, one for each read. */
export const fillsIn = memoize((model: Model): CacheFill[] => {
  const fills = model.operations.flatMap((write) => fillOf(model.project, write) ?? []);
  const seen = new Set<Node>();
  return fills.filter(
    ({ read, reads, helper }) => (helper ?? reads.some(isServed)) && seen.size < seen.add(read.call).size,
  );
});

/** What a fill returns on a hit. */
export function hitsOf(project: Project, { reads, write }: CacheFill): Node[] {
  const isHit = (value: Node): boolean => reads.some((read) => comesFrom(project, value, read));
  return [...new Set(reads.flatMap(returnsAfter))].filter((value) => !mayPrecede(write.call, value) && isHit(value));
}

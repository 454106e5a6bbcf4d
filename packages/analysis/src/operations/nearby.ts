import { firstIndex } from '../syntax/lines.js';
import type { Text } from '../values/text.js';
import type { Model } from './model.js';
import type { CallSite, Operation } from './types.js';

/** A function that uses one key more often than this is generated, and looking at all of it each time is quadratic. */
const NEAREST = 16;

/** Of some operations of one file, in source order, those that stand nearest to a site. */
export function nearestTo({ node }: CallSite, operations: Operation[]): Operation[] {
  const index = firstIndex(operations, (each) => each.node.range[0] >= node.range[0]);
  return operations.slice(Math.max(index - NEAREST, 0), index + NEAREST);
}

/** The nearest siblings of a site that surely name this key. */
export function nearbyOn(model: Model, site: CallSite, key: Text): Operation[] {
  return nearestTo(site, model.siblingsOn(site, key));
}

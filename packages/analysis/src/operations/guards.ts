import { conditionsOf } from '../flow/guards.js';
import { ownerOf } from '../project/wrappers.js';
import type { Expression } from '../values/expression.js';
import type { CallSite } from './types.js';

export interface Guard {
  test: Expression;
  /** What the test gave. Undefined for the subject of a `switch`. */
  holds: boolean | undefined;
  /** The index in `via` of the call that it decides. 0 is the site's own function. */
  level: number;
}

/** The tests that decide whether something is sent: at its site, and then in each wrapper and script on the way. */
export function guardsAlong({ via }: CallSite): Guard[] {
  return via.flatMap((call, level) =>
    conditionsOf(call.node, level > 0 ? ownerOf(call.node) : undefined)
      .map(({ test, holds }) => ({ test: call.at(test), holds, level }))
      // What a wrapper's arguments settle decides nothing here.
      .filter(({ test, holds }) => level === 0 || holds === undefined || test.truth() !== holds),
  );
}

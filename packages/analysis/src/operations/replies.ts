import { functionAt, readsOf, readsOfTarget, returnerOf } from '../flow/reads.js';
import type { Project } from '../project/project.js';
import { enclosingFunction, type FunctionNode, type Node } from '../syntax/ast.js';
import type { CallSite } from './types.js';

/** A value that goes to more callers, or further up, counts as handed on. */
const MAX_CALLERS = 20;
const MAX_LEVELS = 3;

/** The callback that takes a reply in place of a promise. */
export function callbackOf({ sent }: CallSite): FunctionNode | undefined {
  return 'arguments' in sent.node ? functionAt(sent.node.arguments.at(-1)) : undefined;
}

/** The reads of a reply in each function on its way out: where it is sent, and at each call that gets it back as it is. */
function readsAlong(site: CallSite): Node[][] {
  const callback = callbackOf(site);
  const levels = [callback ? readsOfTarget(callback.params[1]) : readsOf(site.sent.node)];
  for (let level = site.via.length - 1; level > 0; level--) {
    const [reads = [], inner, outer] = [levels.at(-1), site.via[level], site.via[level - 1]];
    const kept = reads.filter((read) => !inner || returnerOf(read) !== enclosingFunction(inner.node));
    if (!outer || kept.length === reads.length) break;
    levels.splice(-1, 1, kept, readsOf(outer.node));
  }
  return levels;
}

/** The reads of a reply: in the wrappers or the script that it goes through, and at its site if they return it. */
export function replyReads(site: CallSite): Node[] {
  return readsAlong(site).flat();
}

/** The reads of a reply at its site alone. Undefined when a wrapper gives back something else. */
export function siteReads(site: CallSite): Node[] | undefined {
  return readsAlong(site)[site.via.length - 1];
}

/** The same reads, with each that a function returns replaced by what its callers do with the result, where it has any. */
export function pastReturns(project: Project, reads: Node[], levels = MAX_LEVELS): Node[] {
  return reads.flatMap((read) => {
    const fn = levels > 0 && returnerOf(read);
    const calls = fn ? project.callersOf(fn) : [];
    const isInSight = fn && calls.length > 0 && calls.length <= MAX_CALLERS;
    if (!isInSight || calls.length < project.referencesTo(fn).length) return [read];
    return pastReturns(project, calls.flatMap(readsOf), levels - 1);
  });
}

import { callTaking, enclosingFunction, type FunctionNode, type Node } from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import type { Trigger } from '../specs/frameworks.js';
import { triggerOf, triggerThrough } from './handlers.js';
import type { Project } from './project.js';

/** Where running starts on the way to some code. */
export interface EntryPoint {
  /** `load` is the top level of a file. `unknown` is a function that nothing in sight calls, or too far a search. */
  trigger: Trigger | 'load' | 'unknown';
  /** Undefined for the top level of a file. */
  fn?: FunctionNode;
  /** The node that was asked about, then each call or use that leads to it, up to the one in `fn`. */
  path: Node[];
}

/** Looking further up parses much of a project, to say little about any one command. */
const MAX_FUNCTIONS = 60;

/**
 * The entry points that reach a node, nearest first. Take only as many as needed, since each may parse more files.
 * A path ends without one at a node that `isEnd` accepts.
 */
export function* entryPointsOf(project: Project, start: Node, isEnd?: (node: Node) => boolean): Generator<EntryPoint> {
  const seen = new Set<FunctionNode>();
  const paths = [[start]];
  for (const path of paths) {
    const node = path.at(-1) ?? start;
    const fn = enclosingFunction(node);
    if (isEnd?.(node) || (fn && seen.has(fn))) continue;
    if (!fn) {
      yield { trigger: 'load', path };
      continue;
    }
    seen.add(fn);
    const trigger = triggerOf(treeOf(fn), fn) ?? (seen.size > MAX_FUNCTIONS ? 'unknown' : undefined);
    const references = trigger ? [] : project.referencesTo(fn);
    // A callback runs for the call that takes it, and a method of an object literal for whoever gets the object.
    const holder = callTaking(fn) ?? (fn.parent.type === 'Property' ? callTaking(fn.parent.parent) : undefined);
    const uses = references.length > 0 || trigger ? references : holder ? [holder] : [];
    if (uses.length === 0) yield { trigger: trigger ?? 'unknown', fn, path };
    for (const use of uses) {
      const call = use.parent && 'callee' in use.parent && use.parent.callee === use ? use.parent : undefined;
      const registered = call || use === holder ? undefined : triggerThrough(fn, use);
      if (registered) yield { trigger: registered, fn, path };
      else if (call ?? callTaking(use) ?? use === holder) paths.push([...path, call ?? use]);
    }
  }
}

import path from 'node:path';
import { groupBy, memoize } from '../collections.js';
import { caughtBy, type Failure, rejectionOf } from '../flow/failures.js';
import { hasFile, scopeOf } from '../modules/folders.js';
import { treesWith } from '../project/mentions.js';
import type { Project } from '../project/project.js';
import { lastName, type Node } from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import { withoutCallback } from './keys.js';
import { callbackOf, replyStyleOf } from './replies.js';
import { type ClientCall, isOperation } from './types.js';

/** Looking further up parses much of a project, to say little about one command. */
const MAX_FUNCTIONS = 12;

/**
 * What happens when something that is sent fails: in the innermost wrapper that does not throw it on, or else in the
 * function of its site. A queued command fails with its `exec`, and one in Lua with its script.
 */
export function failureOf(site: ClientCall): Failure {
  if (isOperation(site) && site.inScript) return failureOf(site.inScript);
  if (isOperation(site) && site.batch) {
    const [exec] = site.batch.execs;
    return exec ? failureOf(exec) : { kind: 'unknown', at: site.call, isAwaited: false };
  }
  // Where SUBSCRIBE takes a function as its listener, it gives a promise all the same.
  const isListener = isOperation(site) && site.name.endsWith('subscribe') && !replyStyleOf(site.client).takesWords;
  const { args } = site.sent;
  const callback = !isListener && withoutCallback(args).length < args.length && args.at(-1);
  if (callback) return { kind: callbackOf(site) ? 'handled' : 'unknown', at: callback.node, isAwaited: false };
  let failure = rejectionOf(site.sent.node);
  for (const { node } of site.via.toReversed().slice(1)) {
    if (failure.kind !== 'thrown') break;
    const outer = rejectionOf(node);
    failure = {
      ...outer,
      isRethrown: failure.isRethrown || outer.isRethrown,
      mayBeCaught: failure.mayBeCaught || outer.mayBeCaught,
    };
  }
  return failure;
}

/**
 * Where a failure ends in each caller, nearest first. One that is still `thrown` leaves a function that nothing in sight
 * calls, such as a route's handler. Take only as many as needed, since each may parse more files.
 */
export function* endsOf(project: Project, start: Failure): Generator<Failure> {
  const [failures, seen] = [[start], new Set<unknown>()];
  for (const failure of failures) {
    const fn = failure.kind === 'thrown' ? failure.fn : undefined;
    if (fn && seen.has(fn)) continue;
    const calls = fn && seen.add(fn).size <= MAX_FUNCTIONS ? project.callersOf(fn) : [];
    if (calls.length > 0) failures.push(...calls.map(rejectionOf));
    else yield seen.size > MAX_FUNCTIONS && fn ? { ...failure, kind: 'unknown' } : failure;
  }
}

/** The folder of the nearest package.json. A tsconfig.json below it starts no other program. */
function packageOf(file: string): string {
  const scope = scopeOf(path.dirname(file));
  return hasFile(scope, 'package.json') || path.dirname(scope) === scope ? scope : packageOf(scope);
}

/** The folders of the packages that listen for unhandled rejections, and in which every such listener only logs. */
const tolerantPackages = memoize((project: Project): Set<string> => {
  const listeners = treesWith(project, 'unhandledRejection').flatMap((tree) =>
    tree
      .all('CallExpression')
      .filter((call) => lastName(call) === 'on' && project.at(call).args[0]?.constant() === 'unhandledRejection'),
  );
  const byPackage = groupBy(listeners, (call) => packageOf(treeOf(call).file));
  return new Set(
    [...byPackage].flatMap(([folder, calls]) =>
      calls.every(({ arguments: [, listener] }) => listener && caughtBy(listener, false)?.kind === 'ignored')
        ? folder
        : [],
    ),
  );
});

/** Whether the program that a node is part of logs an unhandled rejection and goes on. */
export function survivesRejections(project: Project, node: Node): boolean {
  return tolerantPackages(project).has(packageOf(treeOf(node).file));
}

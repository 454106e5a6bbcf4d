import {
  callTaking,
  enclosingFunction,
  type Handler,
  hasWord,
  isFunction,
  labelOf,
  loopAround,
  nameOf,
  type Node,
  type Operation,
  OPERATOR_WORD,
  optionOf,
  type Project,
  requestReaching,
  treeOf,
} from '@redislint/analysis';
import { isStrict } from '../../config/policy.js';
import { defineRule } from '../rule.js';

/** Enough of a function's commands, or of its callers, to show what it is for. */
const NEARBY = 30;

/** Whether a SCAN goes on to the end of the keyspace: by its iterator, or in a loop that feeds its cursor back. */
function walksEveryKey({ name, iterates, sent, args: [cursor] }: Operation): boolean {
  return name === 'scan' && (iterates || (!!loopAround(sent.node) && cursor?.constant() === undefined));
}

/** A helper that is given its pattern walks for its callers, each of whom can do otherwise. */
function isForCallers(project: Project, operation: Operation): boolean {
  const patternOf = (each: Operation): unknown => {
    const match = optionOf(each, /^MATCH$/);
    return typeof match === 'object' ? match.text().pattern : match;
  };
  return project.outersOf(operation).some((outer) => patternOf(outer) !== patternOf(operation));
}

/** Whether the keys that a scan finds, which have no text in the source, are only deleted. */
function onlyInvalidates(project: Project, scan: Operation): boolean {
  const sites = [scan, ...project.outersOf(scan).slice(0, NEARBY), ...(scan.inner ? [scan.inner] : [])];
  const siblings = sites.flatMap((site) => project.modelOf(site.call)?.siblingsOf(site).slice(0, NEARBY) ?? []);
  const users = siblings.filter(({ key }) => key?.pattern === '*');
  return users.length > 0 && users.every(({ traits }) => traits.deletes);
}

function isForOperators({ fn, path }: Handler): boolean {
  const route = fn && callTaking(fn);
  const written = route?.arguments.filter((each) => !isFunction(each)).map((each) => treeOf(each).textOf(each)) ?? [];
  const files = treeOf(fn ?? (path[0] as Node))
    .file.split(/[\\/]/)
    .slice(-4);
  return hasWord([...written, ...files, ...path.map((node) => nameOf(enclosingFunction(node)))], OPERATOR_WORD);
}

export default defineRule({
  name: 'no-scan-per-request',
  description: "Disallow walking the whole keyspace on a request's path",
  severity: 'warn',
  preset: 'recommended',
  messages: {
    walks:
      'A request waits for this SCAN, which walks every key in the database however few match, so it gets slower as anything else is stored. Keep these keys in a set or a hash, and read that.',
  },
  /** Related: the call in the request's handler. */
  *check({ operations, project }, config) {
    for (const operation of operations) {
      if (!walksEveryKey(operation) || isForCallers(project, operation)) continue;
      // An invalidation follows a change, which is rare next to reads.
      const isRare = !isStrict(config) && onlyInvalidates(project, operation);
      const counts = (entry: Handler): boolean => !isRare || /^GET\b/.test(labelOf(project, entry) ?? '');
      const any = requestReaching(project, operation.call, counts);
      const ofUsers =
        any && requestReaching(project, operation.call, (entry) => counts(entry) && !isForOperators(entry));
      if (!any) continue;
      const mitigation = ofUsers ? undefined : 'only routes for operators reach it';
      const related = (ofUsers ?? any).path.slice(-1);
      yield { subject: operation, messageId: 'walks', related, mitigation, cause: operation.host };
    }
  },
});

import { appendTo, groupBy, memoize } from '../collections.js';
import { mayPrecede } from '../flow/order.js';
import { functionAt } from '../flow/reads.js';
import { awaitOf } from '../flow/uses.js';
import { type CacheFill, fillOf } from '../operations/cache-fills.js';
import { familyOf } from '../operations/keys.js';
import { fieldsKept, queriesBehind, type Query, queryAt, writesIn } from '../operations/queries.js';
import type { Operation } from '../operations/types.js';
import { FOLLOWS_WORK, INVALIDATES, RUNS_CLI, SUMS_UP, TRANSACTION } from '../specs/cache-words.js';
import { writeTo } from '../specs/databases.js';
import { hasLiteralText } from '../specs/patterns.js';
import { BUILT_IN_METHOD } from '../specs/words.js';
import {
  ancestors,
  type Call,
  contains,
  type FunctionNode,
  lastName,
  type Node,
  propertyName,
  receiverOf,
} from '../syntax/ast.js';
import { firstIndex } from '../syntax/lines.js';
import { treeOf } from '../syntax/tree.js';
import type { Expression } from '../values/expression.js';
import { lifeOf, livesAround, livesOf } from './key-lives.js';
import type { Project } from './project.js';
import { ownerOf } from './wrappers.js';

/** A key that holds what a query read, and that some writes to the table delete. */
export interface CachedCopy {
  fill: CacheFill;
  source: Query;
  /** What it keeps of the rows: all, some fields, or undefined for what is worked out from them. */
  kept: string[] | true | undefined;
  /** Those that may name its key. */
  patterns: string[];
  siblings: Sibling[];
}

/** A write, and the commands that delete a copy in the same function. */
export interface Sibling {
  write: Query;
  /** The write in that function: the query itself, or the call of a repository's method that makes it. */
  site: Node;
  deletes: Operation[];
}

/** A write and its invalidation stand within this many calls of each other. */
const NEAREST = 30;
const MAX_PER_TABLE = 50;
const MAX_SIBLINGS = 20;
const MAX_CALLERS = 8;
const MAX_CALLS = 200;
const MAX_LEVELS = 3;
/** Stands for a key that may be any. */
const ANY = '*';

const scopeOf = (node: Node): Node => ownerOf(node) ?? treeOf(node).program;

const isThen = (call: Call): boolean => /^(then|finally)$/.test(lastName(call) ?? '');

/** The nearest of some calls in a file that can run in one go with a node: before it, after it or in its chain. */
function along(node: Node, calls: Call[]): Call[] {
  const index = firstIndex(calls, ({ range }) => range[0] >= node.range[0]);
  return calls
    .slice(Math.max(index - NEAREST, 0), index + NEAREST)
    .filter((each) => scopeOf(each) === scopeOf(node))
    .filter(
      (each) => mayPrecede(each, node) || mayPrecede(node, each) || (isThen(each) && each.range[0] === node.range[0]),
    );
}

const sentBy = (project: Project, call: Node): Operation[] => project.modelOf(call)?.operationsAt(call) ?? [];

function loadedBy(project: Project, { helper }: CacheFill): Expression[] | undefined {
  const { loader } = helper ?? {};
  return (
    loader &&
    treeOf(loader)
      .returnedBy(loader)
      .map((each) => project.at(each))
  );
}

const readsOf = (project: Project, fill: CacheFill): Query[] =>
  (loadedBy(project, fill) ?? fill.loads).flatMap((value) => queriesBehind(project, value));

function keptBy(project: Project, fill: CacheFill, source: Query): CachedCopy['kept'] {
  const value = loadedBy(project, fill)?.at(-1) ?? fill.write.value;
  return value && !SUMS_UP.test(lastName(source.call.node) ?? '') ? fieldsKept(project, value, source) : undefined;
}

/** The writes that the calls along a delete make in their own bodies, as a repository's methods do. It parses files. */
function writesBeside(project: Project, removal: Operation): Sibling[] {
  const calls = along(removal.call, treeOf(removal.call).all('CallExpression'));
  return calls
    .filter((call) => awaitOf(call) && sentBy(project, call).length === 0 && !queryAt(project.at(call)))
    .slice(0, MAX_CALLERS)
    .flatMap((site) =>
      project.calleesOf(project.at(site)).flatMap(({ node, tree }) =>
        writesIn(project)(tree)
          .filter(({ call }) => ownerOf(call.node) === node)
          .map((write) => ({ write, site, deletes: [removal] })),
      ),
    );
}

/** The cached copies of each table. */
export const cachedTablesOf = memoize((project: Project): Map<string, CachedCopy[]> => {
  const candidates = [...livesOf(project).values()].flatMap(({ key, writes, deletes }) => {
    const isDeleted = deletes.length > 0 && hasLiteralText(key.pattern);
    const fill = isDeleted ? writes.map((write) => fillOf(project, write)).find(Boolean) : undefined;
    return fill
      ? [...groupBy(readsOf(project, fill), ({ table }) => table).values()].map(([source]) => ({ fill, source }))
      : [];
  });
  const trees = candidates.length > 0 ? [...project.models.values()].map(({ tree }) => tree) : [];
  const writes = groupBy(trees.flatMap(writesIn(project)), ({ table }) => table);
  const deletesAlong = memoize(({ call }: Query) =>
    along(call.node, call.tree.all('CallExpression')).flatMap((each) =>
      sentBy(project, each).filter(({ traits }) => traits.deletes),
    ),
  );
  const tables = new Map<string, CachedCopy[]>();
  for (const { fill, source } of candidates) {
    if (!source || (tables.get(source.table)?.length ?? 0) >= MAX_PER_TABLE) continue;
    const isOnKey = ({ keys }: Operation): boolean => keys.some((key) => familyOf(key) === familyOf(fill.key));
    const direct = (writes.get(source.table) ?? [])
      .map((write) => ({ write, site: write.call.node, deletes: deletesAlong(write).filter(isOnKey) }))
      .filter(({ deletes }) => deletes.length > 0);
    const removals = direct.length > 0 ? [] : lifeOf(project, fill.key).deletes.slice(0, MAX_CALLERS);
    const indirect = removals
      .flatMap((each) => [each, ...project.outersOf(each).slice(0, MAX_CALLERS)])
      .flatMap((each) => writesBeside(project, each))
      .filter(({ write }) => write.table === source.table);
    const siblings = [...direct, ...indirect];
    const patterns = [ANY, ...livesAround(project, fill.key).map(({ key }) => key.pattern)];
    if (siblings.length > 0)
      appendTo(tables, source.table, {
        fill,
        source,
        kept: keptBy(project, fill, source),
        patterns,
        siblings: siblings.slice(0, MAX_SIBLINGS),
      });
  }
  return tables;
});

/** The writes to a table in the files that have nothing to do with Redis. It parses those. */
export function writesOutside(project: Project, table: string): Query[] {
  const pattern = writeTo(table);
  return [...project.importers.modules.values()]
    .filter(({ file, text }) => !project.models.has(file) && pattern.test(text))
    .flatMap(({ tree }) => (tree ? writesIn(project)(tree).filter((each) => each.table === table) : []));
}

/** The patterns of the keys that a command deletes or replaces. Filling a missing key refreshes nothing. */
function changedBy(project: Project, sent: Operation): string[] {
  const { name, traits, script, keys } = sent;
  if (name.startsWith('flush')) return [ANY];
  if ((!traits.writes && !script) || fillOf(project, sent)) return [];
  return keys.flatMap(({ pattern }) => (hasLiteralText(pattern) ? pattern : traits.deletes || script ? ANY : []));
}

function runsCli({ arguments: [command] }: Call): boolean {
  return !!command?.type.endsWith('Literal') && RUNS_CLI.test(treeOf(command).textOf(command));
}

/** A function's calls by the patterns that they lead to a change of. One that is named for that may change any. */
const changedThrough = memoize((project: Project) => {
  const best = new Set(project.operations);
  const calleesOf = memoize((call: Call) => {
    const receiver = receiverOf(call);
    // Following each step of a builder, such as `new Message().to(user).body(text)`, costs much and finds nothing.
    const isPlain =
      BUILT_IN_METHOD.test(lastName(call) ?? '') || (receiver?.type === 'CallExpression' && !awaitOf(call));
    return isPlain || project.callSentBy(project.at(call)) ? [] : project.calleesOf(project.at(call));
  });
  const inside = Array.from({ length: MAX_LEVELS }, (_, levels) =>
    memoize((fn: FunctionNode): string[] => {
      const calls = treeOf(fn).all('CallExpression', fn).slice(0, MAX_CALLS);
      return [...new Set(calls.flatMap((call) => through(call, levels, (sent) => best.has(sent))))];
    }),
  );
  const through = (call: Call, levels: number, counts: (sent: Operation) => boolean): string[] => {
    const [sent, below] = [sentBy(project, call), inside[levels - 1]];
    const next = isThen(call) ? functionAt(call.arguments[0]) : undefined;
    const found = [
      ...(below && next && next !== call.arguments[0] ? below(next) : []),
      ...sent.filter(counts).flatMap((each) => changedBy(project, each)),
      ...(below ? calleesOf(call).flatMap(({ node }) => below(node)) : []),
    ];
    const isNamed = INVALIDATES.test(lastName(call) ?? '') || runsCli(call);
    return found.length + sent.length === 0 && isNamed ? [ANY] : found;
  };
  return memoize((owner: Node): Map<string, Call[]> => {
    const byPattern = new Map<string, Call[]>();
    for (const call of treeOf(owner)
      .all('CallExpression', owner)
      .filter((each) => scopeOf(each) === owner))
      for (const pattern of new Set(through(call, MAX_LEVELS - 1, () => true))) appendTo(byPattern, pattern, call);
    return byPattern;
  });
});

/** The calls along a node, in its own function, that may delete or replace a cached copy. It parses files. */
export function refreshesAlong(project: Project, node: Node, { patterns }: CachedCopy): Call[] {
  const changes = changedThrough(project)(scopeOf(node));
  return patterns.flatMap((pattern) => along(node, changes.get(pattern) ?? []));
}

/** The transactions in its file that are given a function by its name. */
const transactionsOf = memoize((fn: FunctionNode): Call[] =>
  treeOf(fn)
    .all('CallExpression')
    .filter((call) => TRANSACTION.test(lastName(call) ?? '') && functionAt(call.arguments.at(-1)) === fn),
);

/** The options in its file that are given a function by its name. */
const optionsWith = memoize((fn: FunctionNode): Node[] =>
  treeOf(fn)
    .all('Property')
    .filter(({ value }) => value.type === 'Identifier' && functionAt(value) === fn),
);

/** Whether a callback that follows a node's work has one: an `onSuccess` in the same options, or in those of the same call. */
function isRefreshedByCallback(project: Project, node: Node, { patterns }: CachedCopy): boolean {
  const [tree, owner] = [treeOf(node), ownerOf(node)];
  const options = [node, ...(owner ? optionsWith(owner) : [])]
    .flatMap((each) => ancestors(each))
    .flatMap((each): Node[] =>
      each.type === 'CallExpression' ? each.arguments.map((one) => tree.definitionOf(one)) : [each],
    )
    .flatMap((each) => (each.type === 'ObjectExpression' ? each.properties : []));
  return options.some((option) => {
    if (option.type !== 'Property' || !FOLLOWS_WORK.test(propertyName(option) ?? '') || contains(option, node))
      return false;
    const callback = functionAt(option.value);
    // One that is out of sight may do anything.
    if (!callback) return true;
    const changes = changedThrough(project)(ownerOf(callback.body) ?? callback);
    return patterns.some((pattern) => changes.get(pattern)?.some((call) => contains(callback, call)));
  });
}

/** Whether its function has one, or a caller of that has. */
export function isRefreshed(project: Project, node: Node, copy: CachedCopy): boolean {
  const refreshes = (each: Node): boolean =>
    refreshesAlong(project, each, copy).length > 0 || isRefreshedByCallback(project, each, copy);
  if (refreshes(node)) return true;
  const callersOf = (each: Node): Node[] => {
    const owner = ownerOf(each);
    return owner ? [...project.callersOf(owner).slice(0, MAX_CALLERS), ...transactionsOf(owner)] : [];
  };
  const callers = callersOf(node);
  // Where some of many callers happen to change the key for reasons of their own, the others still leave it.
  return callers.length > 0 && callers.every((call) => refreshes(call) || callersOf(call).some(refreshes));
}

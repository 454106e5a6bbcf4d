import {
  ancestors,
  BOOKKEEPING_COLUMN,
  type CachedCopy,
  cachedTablesOf,
  contains,
  dominates,
  enclosingFunction,
  firstIndex,
  isRefreshed,
  lastName,
  mayPrecede,
  memoize,
  type Node,
  OLDER_THAN,
  type Operation,
  ownerOf,
  type Project,
  type Query,
  READS_ONE_ROW,
  refreshesAlong,
  type Sibling,
  TRANSACTION,
  treeOf,
  ttlSecondsOf,
  writesIn,
  writesOutside,
} from '@redislint/analysis';
import { defineRule } from '../rule.js';

const NEAREST = 8;
const SOON_SECONDS = 60;

/** Whether a write changes what a copy holds. Where the code does not show which columns those are, the siblings do. */
function outdates({ action, columns }: Query, { source, kept, siblings }: CachedCopy): boolean {
  const alike = siblings.filter(({ write }) => write.action === action);
  if (action !== 'update') return action === 'delete' || alike.length > 0;
  const [changed, held] = [columns(), source.columns()];
  if (!changed) return !held && (kept === true || alike.length > 0);
  if (held) return changed.some((name) => held.includes(name));
  const shown = alike.flatMap(({ write }) => write.columns() ?? []);
  const isKept = (name: string): boolean =>
    kept === true ? !BOOKKEEPING_COLUMN.test(name) && !source.omitted().includes(name) : !!kept?.includes(name);
  return changed.some((name) => shown.includes(name) || isKept(name));
}

/** Whether a copy is only deleted while readers still get the old rows: before a write, or before its commit. */
function earlinessOf(
  project: Project,
  { site, write }: Sibling,
  copy: CachedCopy,
): 'early' | 'uncommitted' | undefined {
  if (write.action === 'insert' && READS_ONE_ROW.test(lastName(copy.source.call.node) ?? '')) return undefined;
  if (write.columns()?.every((name) => BOOKKEEPING_COLUMN.test(name))) return undefined;
  const owner = ownerOf(site);
  const commit = ancestors(site, owner).find(
    (node) => node.type === 'CallExpression' && TRANSACTION.test(lastName(node) ?? ''),
  );
  const isRefreshedAfter = (node: Node): boolean =>
    refreshesAlong(project, node, copy).some((call) => !contains(node, call) && mayPrecede(node, call));
  // A callback may run at any later time, as a timer or a hook for the commit does.
  const isInCallback = (call: Node): boolean =>
    call.range[0] > site.range[0] && !contains(enclosingFunction(call), site);
  const isDeferred = ({ call, keys, traits, batch }: Operation): boolean =>
    traits.writes &&
    (isInCallback(call) || !!batch?.execs.some((exec) => mayPrecede(commit ?? site, exec.call))) &&
    keys.some(({ pattern }) => copy.patterns.includes(pattern));
  if (
    isRefreshedAfter(commit ?? site) ||
    project
      .modelOf(site)
      ?.operationsIn(owner ?? site)
      .some(isDeferred)
  )
    return undefined;
  if (owner && project.callersOf(owner).slice(0, NEAREST).some(isRefreshedAfter)) return undefined;
  return commit && isRefreshedAfter(site) ? 'uncommitted' : 'early';
}

/** Whether nobody is reading the rows: they are removed for their age, or the same function has just made them. */
function isUnread(project: Project, { call, table, action }: Query): boolean {
  if (action === 'delete' && OLDER_THAN.test(call.source)) return true;
  const writes = writesIn(project)(call.tree);
  const index = firstIndex(writes, (each) => each.call.node.range[0] >= call.node.range[0]);
  return writes
    .slice(Math.max(index - NEAREST, 0), index)
    .some((each) => each.action === 'insert' && each.table === table && dominates(each.call.node, call.node));
}

function leavesStale(project: Project, write: Query, copy: CachedCopy): boolean {
  // What a fill writes on a miss, it then stores.
  const isOnMiss = write.call.tree === copy.fill.read.via[0].tree && contains(copy.fill.read.host, write.call.node);
  return (
    !isOnMiss && !isUnread(project, write) && outdates(write, copy) && !isRefreshed(project, write.call.node, copy)
  );
}

function mitigationOf({ fill }: CachedCopy): string | undefined {
  return (ttlSecondsOf(fill.write) ?? Infinity) <= SOON_SECONDS ? 'the copy expires within a minute' : undefined;
}

/** Whether a write deletes rows and clears a copy of them, and only leaves one that holds a few of their columns. */
function leavesOnlyDetails(project: Project, write: Query, stale: CachedCopy[], all: CachedCopy[]): boolean {
  return (
    write.action === 'delete' &&
    stale.every(({ source }) => source.columns()) &&
    all.some((copy) => refreshesAlong(project, write.call.node, copy).length > 0)
  );
}

const outsideOf = memoize((project: Project) =>
  memoize(([copy]: CachedCopy[]) => (copy ? writesOutside(project, copy.source.table) : [])),
);

export default defineRule({
  name: 'require-invalidation',
  description: 'Require a database write to be followed by deleting the cached copy',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    missing:
      'This write leaves the copy of `{{table}}` in `{{key}}` as it was, though other writes to the table delete it. Readers get the old data until it expires. Delete the key after the write.',
    elsewhere:
      'Some writes to `{{table}}` delete `{{key}}`, but one in a file that never uses Redis does not. Readers get the old data until it expires. Delete the key after that write too.',
    early:
      '`{{key}}` is deleted before `{{table}}` is written, so a reader in between caches the old data again. Delete it after the write.',
    uncommitted:
      '`{{key}}` is deleted before the transaction that writes `{{table}}` commits, so a reader in between caches the old data again. Delete it after the transaction.',
  },
  *check({ project, tree }) {
    const tables = cachedTablesOf(project);
    for (const write of tables.size > 0 && project.isFullyRead ? writesIn(project)(tree) : []) {
      const copies = tables.get(write.table) ?? [];
      const stale = copies.filter((each) => leavesStale(project, write, each));
      const copy = stale.find((each) => !mitigationOf(each)) ?? stale[0];
      if (!copy) continue;
      const related = [copy.fill.write, ...(copy.siblings[0]?.deletes.slice(0, 1) ?? [])];
      const data = { key: copy.fill.key, table: write.table };
      const mitigation = leavesOnlyDetails(project, write, stale, copies)
        ? 'the rows are gone and another copy is cleared, so only details of them stay'
        : mitigationOf(copy);
      // A function that empties whole tables is mended once.
      const isWipe =
        write.action === 'delete' && lastName(write.call.node) === 'deleteMany' && write.call.args.length === 0;
      const cause = (isWipe && ownerOf(write.call.node)) || copy;
      yield { subject: write.call, messageId: 'missing', data, related, mitigation, cause };
    }
    for (const [table, copies] of tables) {
      for (const copy of copies) {
        const { fill, siblings } = copy;
        const common = { data: { key: fill.key, table }, mitigation: mitigationOf(copy) };
        const outside = fill.write.via[0].tree === tree ? outsideOf(project)(copies) : [];
        const related = outside.filter((write) => leavesStale(project, write, copy)).map(({ call }) => call);
        if (related.length > 0) yield { subject: fill.write, messageId: 'elsewhere', related, ...common };
        for (const sibling of siblings.filter(({ site, write }) => treeOf(site) === tree && outdates(write, copy))) {
          const [subject, messageId] = [sibling.deletes.at(-1), earlinessOf(project, sibling, copy)];
          if (subject && messageId) yield { subject, messageId, related: [sibling.site], ...common, cause: fill };
        }
      }
    }
  },
});

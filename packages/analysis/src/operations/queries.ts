import { memoize } from '../collections.js';
import type { Project } from '../project/project.js';
import { type ChainPlace, DATABASES, type TableAction } from '../specs/databases.js';
import { type Call, lastName, methodCallOn, type Node, propertyName, receiverOf, unwrap } from '../syntax/ast.js';
import type { Tree } from '../syntax/tree.js';
import type { Expression } from '../values/expression.js';
import { isGiven, optionAmong } from '../values/options.js';

/** A chain of calls that reads or writes one table of a database. */
export interface Query {
  call: Expression;
  /** In lowercase. */
  table: string;
  action: TableAction;
  /** Those that an update changes, or that a read depends on. Undefined for a whole row, or when out of sight. */
  columns: () => string[] | undefined;
  /** Those that a read of a whole row leaves out, as `{ password: 0 }` does. */
  omitted: () => string[];
}

const MAX_STEPS = 12;
/** Real loaders reach their query within this many calls. */
const MAX_DEPTH = 2;
const ACTIONS: TableAction[] = ['update', 'delete', 'insert', 'read'];

function outlineOf(given: Node, steps = MAX_STEPS): string {
  const node = unwrap(given);
  if (steps === 0) return '';
  if (node.type === 'MemberExpression') return `${outlineOf(node.object, steps - 1)}.${propertyName(node) ?? ''}`;
  if (node.type !== 'CallExpression') return node.type === 'ThisExpression' ? 'this' : (lastName(node) ?? '');
  const [first] = node.arguments;
  const isName = first?.type === 'Identifier' || first?.type === 'MemberExpression';
  const shown = first?.type === 'Literal' ? `'${String(first.value)}'` : isName ? outlineOf(first, 2) : '';
  return `${outlineOf(node.callee, steps)}(${shown.slice(0, 80)})`;
}

function stepsOf(call: Node | undefined): Call[] {
  const steps: Call[] = [];
  for (let node = call && unwrap(call); node?.type === 'CallExpression' && steps.length < MAX_STEPS;) {
    steps.push(node);
    const receiver = receiverOf(node);
    node = receiver && unwrap(receiver);
  }
  return steps;
}

/** The names at some places of a chain. Undefined when there are none, or some are out of sight. */
function namesAt(steps: Expression[], places: ChainPlace[], isSelection = false): string[] | undefined {
  const lists = places.flatMap(([method, path]) =>
    steps
      .filter(({ node }) => method.test(lastName(node) ?? ''))
      .flatMap(({ args }) => optionAmong(args, path).map((given) => ({ given, args })))
      .filter(({ given }) => given !== 'absent')
      .map(({ given, args }) => {
        const fields = isGiven(given) ? given.fields() : undefined;
        // `{ password: 0 }` selects every other column.
        const isOff = (each: Expression): boolean => each.constant() === false || each.constant() === 0;
        if (isSelection && fields && [...fields.properties.values()].every(isOff)) return undefined;
        if (fields)
          return fields.isOpen ? undefined : [...fields.properties.keys()].filter((name) => !name.startsWith('$'));
        const names = args.map((each) => each.constant());
        return names.every((name) => typeof name === 'string' && /^[\w ]+$/.test(name))
          ? names.join(' ').split(' ')
          : undefined;
      }),
  );
  return lists.length > 0 && lists.every((each) => !!each) ? lists.flat() : undefined;
}

export function queryAt(call: Expression): Query | undefined {
  const steps = stepsOf(call.node);
  const names = steps.map((step) => lastName(step) ?? '');
  for (const { table: pattern, actions, savesNew, changes, selects, filters } of DATABASES) {
    const action = ACTIONS.find((each) => names.some((name) => actions[each].test(name)));
    const table = action && pattern.exec(outlineOf(call.node))?.slice(1).find(Boolean);
    if (!action || !table) continue;
    const chain = steps.map((step) => call.at(step));
    const omitted = (): string[] => (columns() ? undefined : namesAt(chain, selects)) ?? [];
    const columns = (): string[] | undefined => {
      if (action !== 'read') return namesAt(chain, changes);
      return namesAt(chain, selects, true)?.concat(namesAt(chain, filters) ?? []);
    };
    const row = savesNew && names[0] === savesNew.method ? call.args.at(-1)?.definition().node : undefined;
    const isNew =
      row?.type === 'NewExpression' || (row?.type === 'CallExpression' && lastName(row) === savesNew?.madeBy);
    return { call, table: table.toLowerCase(), action: isNew ? 'insert' : action, columns, omitted };
  }
  return undefined;
}

/** The queries in a file that change a table. */
export const writesIn = memoize((project: Project) =>
  memoize((tree: Tree): Query[] =>
    tree
      .all('CallExpression')
      .filter((call) => !methodCallOn(call))
      .flatMap((call) => queryAt(project.at(call)) ?? [])
      .filter(({ action }) => action !== 'read'),
  ),
);

/** The reads that a value is made from. It may parse files. */
export function queriesBehind(project: Project, value: Expression, depth = MAX_DEPTH): Query[] {
  const loads = project.originsOf(value).flatMap(({ isLoad, call }) => (isLoad ? call : []));
  return [value.at(unwrap(value.node)), ...loads].flatMap((load) => {
    const query = queryAt(load);
    if (query || depth === 0) return query?.action === 'read' ? query : [];
    return project
      .calleesOf(load)
      .flatMap((fn) => fn.tree.returnedBy(fn.node).flatMap((each) => queriesBehind(project, fn.at(each), depth - 1)));
  });
}

/** The fields that a value takes from a read's rows: `true` for all, and undefined where something is worked out from them. */
export function fieldsKept(
  project: Project,
  value: Expression,
  read: Query,
  depth = MAX_DEPTH,
): string[] | true | undefined {
  if (unwrap(value.node) === read.call.node) return true;
  const kept = project.originsOf(value).flatMap(({ isLoad, call, changes, field }) => {
    const results = isLoad && depth > 0 && call.node !== read.call.node ? project.calleesOf(call) : [];
    const isRow =
      call.node === read.call.node ||
      results.some((fn) =>
        fn.tree.returnedBy(fn.node).some((each) => fieldsKept(project, fn.at(each), read, depth - 1) === true),
      );
    return isRow
      ? [changes.includes('picked') ? field : changes.every((each) => each === 'regrouped') || undefined]
      : [];
  });
  return kept.includes(true) || (kept.length > 0 && kept.every((each) => typeof each === 'string') ? kept : undefined);
}

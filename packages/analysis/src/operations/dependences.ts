import { memoize } from '../collections.js';
import type { Condition } from '../flow/graph.js';
import { conditionsOf } from '../flow/guards.js';
import { mayPrecede } from '../flow/order.js';
import { isLogCall, usesOf } from '../flow/reads.js';
import { WAITS } from '../specs/lock-words.js';
import { ancestors, type Call, contains, lastName, type Node, unwrap } from '../syntax/ast.js';
import { firstIndex } from '../syntax/lines.js';
import { treeOf } from '../syntax/tree.js';
import type { Expression } from '../values/expression.js';
import { sameKey } from './keys.js';
import type { Model } from './model.js';
import type { Provenance } from './origins.js';
import { onlySends } from './passes.js';
import { comesFrom } from './presence.js';
import type { Operation } from './types.js';

/** A read whose reply reaches a later write to the same key. */
export interface Dependence extends Provenance {
  read: Operation;
  /** The condition through which it decides the write. Undefined when it feeds the written value. */
  guard?: Condition;
}

/** The work on a reply comes within this many `await`s of it. */
const NEAREST = 16;

const isRead = ({ traits, name, script }: Operation): boolean => (!traits.writes && !script) || name === 'getex';

/** The arguments of a write that it stores: not its key, field names, TTL or options. */
export function storedBy({ value, name, args }: Operation): Expression[] {
  if (value) return [value];
  const isFieldName = ({ node }: Expression, index: number): boolean =>
    /^hm?set$/.test(name) && index % 2 === 0 && args.length > 2 && node.type !== 'SpreadElement';
  return args.slice(1).filter((each, index) => !isFieldName(each, index));
}

/** The reads of a write's key behind a reply: the command itself, or those of a script that does not make the write. */
function readsBehind(model: Model, origin: Provenance, write: Operation): Dependence[] {
  const { operation, changes } = origin;
  if (!operation || operation.call === write.call || (operation.batch && operation.batch === write.batch)) return [];
  const body = operation.script?.body;
  const sent = body ? model.operationsAt(operation.call).filter(({ inScript }) => inScript === operation) : [operation];
  const onKey = sent.filter(({ keys }) => keys.some((key) => sameKey(key, write.key)));
  if (body && onKey.some(({ traits }) => traits.creates)) return [];
  const ranks = body?.all('BinaryExpression').some(({ operator }) => /^[<>]/.test(operator));
  return onKey.filter(isRead).map((read) => ({ ...origin, read, changes: ranks ? [...changes, 'ranked'] : changes }));
}

const readKeysOf = memoize(
  (model: Model) => new Set(model.operations.filter(isRead).flatMap(({ keys }) => keys.map(({ id }) => id))),
);

/** The reads of a write's own key that feed its value, and then those that decide whether its site is reached. */
export function dependencesOf(model: Model, write: Operation): Dependence[] {
  if (!write.key || !readKeysOf(model).has(write.key.id)) return [];
  const reads = (value: Expression | Node): Dependence[] =>
    model.project.originsOf(value).flatMap((origin) => readsBehind(model, origin, write));
  return [
    ...storedBy(write).flatMap(reads),
    ...conditionsOf(write.call).flatMap((guard) => reads(guard.test).map((read) => ({ ...read, guard }))),
  ];
}

/** Whether a reply is used for more than a test: returned, parsed or handed on. */
export function isUsedAsData(reply: Node): boolean {
  return usesOf(treeOf(reply), reply).some((use) => {
    const parent = use.parent as Node;
    if (parent.type === 'LogicalExpression' && parent.operator !== '&&') return isUsedAsData(parent);
    const isTest = 'test' in parent && parent.test === use;
    return !isTest && !/^(Unary|Binary|Logical)Expression$/.test(parent.type);
  });
}

/** A job that is added to a queue counts as work, like all that is not Redis. */
function isWork(model: Model, call: Call): boolean {
  if (WAITS.test(lastName(call) ?? '') || isLogCall(call)) return false;
  return !onlySends(model.project, call) || model.operationsAt(call).some(({ library }) => library?.kind === 'queue');
}

/** The next few calls that a function waits for after one of its operations, other than commands, pauses and logs. */
export function workAfter(model: Model, { call, host }: Operation): Call[] {
  const awaits = model.tree.all('AwaitExpression');
  const next = firstIndex(awaits, ({ range }) => range[0] > call.range[0]);
  // The call may be an argument of the work, as in `await send(await pop())`.
  const around = ancestors(call, host)
    .filter((node) => node.type === 'AwaitExpression')
    .slice(1);
  return [...around, ...awaits.slice(next, next + NEAREST)]
    .map(({ argument }) => unwrap(argument))
    .filter((work) => work.type === 'CallExpression')
    .filter(
      (work) =>
        (!host || contains(host, work)) &&
        !contains(work.callee, call) &&
        isWork(model, work) &&
        mayPrecede(call, work),
    );
}

/** Those of them that are handed the items of a reply. */
export function workOn(model: Model, read: Operation): Call[] {
  // What is made of the items and kept in a variable stands for them, unless it is their number or a text.
  const isItem = (node: Node): boolean => {
    const isKept = node.type === 'Identifier' && /^(Call|Await)Expression$/.test(model.at(node).definition().node.type);
    return comesFrom(model.project, node, read, isKept ? undefined : 'computed');
  };
  return workAfter(model, read).filter((work) => work.arguments.some(isItem));
}

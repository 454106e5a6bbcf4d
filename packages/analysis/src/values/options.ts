import { memoize } from '../collections.js';
import { propertyName } from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import { isMutated, received } from './definitions.js';
import { Expression } from './expression.js';
import { frameOfCall, frameWithin } from './frame.js';
import { namesIn } from './identity.js';
import { ABSENT, isResolved, type Lazy } from './values.js';

/** What an option is on one way through the code. `null` is an expression like any other. */
export type Option = Expression | 'absent' | 'unknown';

/** More ways than this are not worth telling apart. */
const MAX_BRANCHES = 16;

export const isGiven = (option: Option): option is Expression => typeof option !== 'string';

function bounded(options: Option[]): Option[] {
  const distinct = [...new Set(options)];
  return distinct.length > MAX_BRANCHES ? ['unknown'] : distinct;
}

function resultsOf(fn: Expression, call?: Expression): Option[] {
  const value = fn.value();
  const results = ((value.kind === 'shape' && value.callables) || []).flatMap(({ node, closure }) => {
    const frame = call ? frameOfCall(closure, node, call) : frameWithin(closure, { scope: node });
    return treeOf(node)
      .returnedBy(node)
      .map((each) => new Expression(each, frame));
  });
  return results.length > 0 ? results : ['unknown'];
}

/** What an expression may be, through choices and the project's functions. An object whose `property` is changed is unknown. */
export function branchesOf(expression: Expression, property?: string): Option[] {
  const definitions = expression.definitions();
  const last = definitions.at(-1) ?? expression;
  const { node } = last;
  const follow = (next: Option[]): Option[] =>
    last.frame.evaluator.limited(
      () => bounded(next.flatMap((each) => (isGiven(each) ? branchesOf(each, property) : each))),
      ['unknown'],
    );
  if (node.type === 'AwaitExpression') return follow([last.at(node.argument)]);
  if (node.type === 'ConditionalExpression') return follow([last.at(node.consequent), last.at(node.alternate)]);
  if (node.type === 'LogicalExpression')
    return follow([node.operator === '&&' ? 'absent' : last.at(node.left), last.at(node.right)]);
  if (node.type === 'ObjectExpression') return [isMutated(definitions, property) ? 'unknown' : last];
  if (node.type !== 'CallExpression' || last.value().kind === 'client') return [last];
  const results = resultsOf(last.at(node.callee), last);
  // A function that calls itself has nothing new to return.
  const isRecursive =
    last.frame.scope && results.some((each) => isGiven(each) && each.frame.scope === last.frame.scope);
  return isRecursive || results.includes('unknown') ? [last] : follow(results);
}

function propertyOf(holder: Expression, name: string): Option[] {
  const { node, tree } = holder;
  const rest = tree.scopes.bindingOf(node)?.identifier.parent;
  if (rest?.type === 'RestElement' && rest.parent.type === 'ObjectPattern' && !isMutated([holder])) {
    const isTaken = rest.parent.properties.some((each) => propertyName(each) === name);
    return isTaken ? ['absent'] : optionIn(received(holder.at(rest.parent)) ?? 'unknown', name);
  }
  if (node.type !== 'ObjectExpression') {
    const value = holder.value();
    const hasNone = value.kind === 'client' ? isResolved(value) : /^(constant|text|nothing)$/.test(value.kind);
    // An address may stand where the options do, and has none.
    const isAddress =
      /(url|uri|dsn|host|port|string)$/i.test(namesIn(holder.id())[0] ?? '') ||
      /^process\.env\.\w+!?$/.test(holder.source);
    return [isAddress || hasNone ? 'absent' : 'unknown'];
  }
  const found: Option[] = [];
  for (const property of node.properties.toReversed()) {
    if (property.type === 'Property' && propertyName(property) === name) return [...found, holder.at(property.value)];
    if (property.type === 'Property' && !property.computed) continue;
    const spread =
      property.type === 'SpreadElement' ? optionIn(holder.at(property.argument), name) : ['unknown' as const];
    found.push(...spread.filter((each) => each !== 'absent'));
    if (!spread.includes('absent')) return found;
  }
  return [...found, 'absent'];
}

function step(holder: Expression, name: string): Option[] {
  if (name === '()') return resultsOf(holder);
  return branchesOf(holder, name).flatMap((each) => (isGiven(each) ? propertyOf(each, name) : each));
}

/** A property such as `limiter.max` of an object of options, on each way through spreads, choices and factories. */
export function optionIn(holder: Option, path: string): Option[] {
  if (!isGiven(holder)) return [holder];
  const known = optionsOf(holder);
  if (!known.has(path)) known.set(path, lookUp(holder, path));
  return known.get(path) as Option[];
}

// Each command on a client asks about the same few arguments.
const optionsOf = memoize<Expression, Map<string, Option[]>>(() => new Map());

function lookUp(holder: Expression, path: string): Option[] {
  const isLeftOut = holder.value() === ABSENT || holder.definition().source === 'undefined';
  if (isLeftOut || path === '') return [isLeftOut ? 'absent' : holder];
  const [name = '', ...rest] = path.split('.');
  return holder.frame.evaluator.limited(
    () => bounded(step(holder, name).flatMap((each) => optionIn(each, rest.join('.')))),
    ['unknown'],
  );
}

/** The same among a call's arguments, where the path starts with an index: `1.connection`. */
export function optionAmong(args: Lazy[], path: string): Option[] {
  const [index = '', ...rest] = path.split('.');
  const given = args.slice(0, Number(index) + 1);
  if (given.some(({ node }) => !node || node.type === 'SpreadElement')) return ['unknown'];
  return optionIn((given[Number(index)] as Expression | undefined) ?? 'absent', rest.join('.'));
}

import { memoize } from '../collections.js';
import { definitionsAt, functionCalled } from '../flow/variables.js';
import { clientCalled } from '../operations/sites.js';
import type { Command } from '../operations/types.js';
import { commandNameOf } from '../specs/commands.js';
import {
  GIVES_EPOCH_MS,
  GIVES_EPOCH_SECONDS,
  HOUR,
  KEEPS_AMOUNT,
  MILLISECONDS,
  ROUNDS,
  WELL_KNOWN_TIMES,
} from '../specs/time.js';
import { type Call, lastName, type Node, receiverOf, unwrap, wordsIn } from '../syntax/ast.js';
import { fieldValues } from '../syntax/fields.js';
import type { Expression } from '../values/expression.js';
import type { Frame } from '../values/frame.js';
import { arithmetic } from './arithmetic.js';
import { documentedUnit, eitherTime, type Time, timeByAmount, timeByName, unitByName } from './units.js';

/** Only generated code assigns one field more often, or computes a time in more steps. */
const MAX_VALUES = 20;
const MAX_DEPTH = 100;

const knownIn = memoize<Frame, Map<Node, Time>>(() => new Map());
let depth = 0;

/** What names, arithmetic and constants show of the time in an expression. */
export function timeOf(given: Expression | undefined): Time {
  if (!given || depth > MAX_DEPTH) return {};
  const [expression, known] = [given.at(unwrap(given.node)), knownIn(given.frame)];
  let time = known.get(expression.node);
  if (time) return time;
  known.set(expression.node, {});
  depth++;
  try {
    time = ofExpression(expression);
  } finally {
    depth--;
  }
  const [{ unit, isConvertedTwice }, amount] = [time, expression.number()];
  if (amount !== undefined) time = { ...timeByAmount(amount), ...(unit && { unit }), isConvertedTwice };
  known.set(expression.node, time);
  return time;
}

function ofExpression(expression: Expression): Time {
  const { node, tree } = expression;
  const ofChoice = (...nodes: Node[]): Time => ofAny(nodes.map((each) => expression.at(each)));
  const chosen = /^(Conditional|Logical)/.test(node.type) && expression.definitions()[1];
  if (chosen) return timeOf(chosen);
  switch (node.type) {
    case 'Identifier':
    case 'MemberExpression':
      return ofName(expression);
    case 'AwaitExpression':
      return timeOf(expression.at(node.argument));
    case 'CallExpression':
      return ofCall(expression, node);
    case 'NewExpression':
      return lastName(node) === 'Date' ? { unit: 'milliseconds', kind: 'instant' } : {};
    case 'ConditionalExpression': {
      // A branch that the test names, as in `left > 0 ? left : 60`, has been checked.
      const branches = [node.consequent, node.alternate];
      const tested = tree.all('Identifier', node.test).map(({ name }) => name);
      const unchecked = branches.filter((each) => !tested.includes(tree.textOf(each)));
      return { ...ofChoice(...branches), mayBeZero: ofChoice(...unchecked).mayBeZero };
    }
    case 'LogicalExpression': {
      const time = ofChoice(node.left, node.right);
      return node.operator === '||' ? { ...time, mayBeZero: ofChoice(node.right).mayBeZero } : time;
    }
    case 'UnaryExpression':
      if (node.operator === '~') return { ...timeOf(expression.at(node.argument)), mayBeFraction: false };
      return node.operator === '+' ? timeOf(expression.at(node.argument)) : {};
    case 'BinaryExpression':
      return arithmetic(expression, node, timeOf);
    default:
      return {};
  }
}

function ofAny(values: Expression[]): Time {
  const time = eitherTime(values.map(timeOf));
  return { ...time, mayBeZero: time.mayBeZero || values.some((value) => value.number() === 0) };
}

/** The text of a name or property, after that of the object it is taken from: `jwt.decode(token).exp`. */
function pathOf({ tree, node, source }: Expression): string {
  const { declaration } = tree.scopes.bindingOf(node) ?? {};
  const isPicked = declaration?.type === 'VariableDeclarator' && declaration.id.type === 'ObjectPattern';
  const owner = node.type === 'MemberExpression' ? tree.definitionOf(node.object) : isPicked && declaration.init;
  return `${owner && owner.type !== 'ObjectExpression' ? tree.textOf(owner) : ''}.${source}`.slice(-200);
}

function ofName(name: Expression): Time {
  const [, next] = name.definitions();
  const isGiven = name.tree.scopes.bindingOf(name.node)?.kind === 'parameter' && next && next.frame !== name.frame;
  // A parameter's name says what it should be given, not what it was.
  if (isGiven) return timeOf(next);
  const path = pathOf(name);
  const named: Time = {
    ...(WELL_KNOWN_TIMES.find(([text]) => text.test(path))?.[1] ?? timeByName(lastName(name.node))),
  };
  if ((name.number() ?? 0) >= HOUR && named.unit && MILLISECONDS[named.unit] > 1000) named.unit = undefined;
  const defined = next ? timeOf(next) : ofVariable(name);
  // A bare number is a weaker sign than a name, and arithmetic a stronger one.
  const { type } = name.definition().node;
  const unit = next && type !== 'Literal' ? (defined.unit ?? named.unit) : (named.unit ?? defined.unit);
  return {
    ...defined,
    unit: unit ?? (type === 'BinaryExpression' ? undefined : documentedUnit(name.tree, name.node)),
    kind: defined.kind ?? (type === 'BinaryExpression' ? undefined : named.kind),
  };
}

/** What a variable or field is assigned, or a parameter has by default. */
function ofVariable(name: Expression): Time {
  const { tree, node } = name;
  const binding = tree.scopes.bindingOf(node);
  let values: (Node | null | undefined)[] = fieldValues(tree, node);
  if (binding && node.type === 'Identifier') {
    const { parent } = binding.identifier;
    if (tree.scopes.writesTo(binding).length === 0) {
      const { unit, mayBeZero } = ofAny(parent.type === 'AssignmentPattern' ? [name.at(parent.right)] : []);
      return { unit, mayBeZero };
    }
    values = definitionsAt(tree, node).map(({ parent: holder }) => {
      if (holder.type === 'AssignmentExpression') return holder.operator === '=' ? holder.right : undefined;
      return holder.type === 'VariableDeclarator' ? holder.init : undefined;
    });
  }
  const times = values.slice(0, MAX_VALUES).map((value) => timeOf(value ? name.at(value) : undefined));
  if (binding && times.length === 1) return times[0] ?? {};
  // Of several that differ, one may be the conversion.
  return new Set(times.map(({ unit }) => unit)).size === 1 ? { unit: times[0]?.unit } : {};
}

function ofCall(call: Expression, node: Call): Time {
  const { tree, args } = call;
  const name = lastName(node) ?? '';
  const receiver = /^to[A-Z]/.test(name) && receiverOf(node);
  const subject = receiver ? call.at(receiver) : args[0];
  if (ROUNDS.test(name)) return { ...timeOf(subject), mayBeFraction: false };
  if (KEEPS_AMOUNT.test(name)) return timeOf(subject);
  if (name === 'min') return ofAny(args);
  if (name === 'max')
    return { ...ofAny(args), mayBeZero: Math.max(...args.flatMap((each) => each.number() ?? [])) === 0 };
  if (name === 'random') return { mayBeFraction: true };
  const command = commandNameOf(name === 'call' ? String(args[0]?.constant()) : name);
  // TTL answers -1 or -2 for a key that has none or is gone.
  if (command === 'ttl' || command === 'pttl')
    return { unit: command === 'ttl' ? 'seconds' : 'milliseconds', kind: 'span', mayBeZero: !!clientCalled(call) };
  if (GIVES_EPOCH_SECONDS.test(name)) return { unit: 'seconds', kind: 'instant' };
  if (GIVES_EPOCH_MS.test(tree.textOf(node.callee))) return { unit: 'milliseconds', kind: 'instant' };
  const fn = functionCalled(tree, node);
  const returned = eitherTime((fn ? tree.returnedBy(fn) : []).map((each) => timeOf(call.at(each))));
  // In `addDays(…)` and `seconds(…)` the unit is what goes in. The `ms` package gives what it says.
  const unit = wordsIn(name).length > 1 || name === 'ms' ? unitByName(name) : undefined;
  return { ...returned, unit: returned.unit ?? (unit === 'milliseconds' || unit === 'seconds' ? unit : undefined) };
}

/** The constant TTL that a command gives, in seconds. */
export function ttlSecondsOf({ expiry }: Command): number | undefined {
  if (expiry.kind !== 'set' || expiry.unit.endsWith('AT')) return undefined;
  const amount = Number(expiry.amount?.constant());
  return Number.isFinite(amount) ? amount / (expiry.unit === 'PX' ? 1000 : 1) : undefined;
}

import {
  argumentsFor,
  type Call,
  definitionsAt,
  fieldValues,
  functionCalled,
  lastName,
  type Node,
  receiverOf,
  type Tree,
  wordsIn,
} from '@redislint/analysis';
import type { Model } from './model.js';
import { perExpression } from './per-expression.js';
import { arithmetic } from './time-arithmetic.js';
import { byAmount, byName, either, HOUR, MILLISECONDS, type Time, unitByName, WELL_KNOWN } from './time-units.js';
import type { Command } from './types.js';

/** Only generated code assigns one field more often. */
const MAX_VALUES = 20;
const ROUNDS = /^(floor|ceil|round|trunc|parseInt|toFixed)$/;
const GIVES_EPOCH_MS = /^Date\.(now|parse|UTC)$|^(dayjs|moment|new Date)\([^]*\.valueOf$/;
const KEEPS_AMOUNT = /^(Number|String|parseFloat|toString|abs)$/;

/** What names, arithmetic and constants show of the time in an expression. */
export const timeOf = perExpression<Time>({}, (model, node) => {
  const time = ofExpression(model, node);
  const amount = model.values.number(node);
  return amount === undefined ? time : { ...byAmount(amount), ...(time.unit && { unit: time.unit }) };
});

function ofExpression(model: Model, node: Node): Time {
  switch (node.type) {
    case 'Identifier':
    case 'MemberExpression':
      return ofName(model, node);
    case 'AwaitExpression':
      return timeOf(model, node.argument);
    case 'CallExpression':
      return ofCall(model, node);
    case 'NewExpression':
      return lastName(node) === 'Date' ? { unit: 'milliseconds', kind: 'instant' } : {};
    case 'ConditionalExpression': {
      // A branch that the test names, as in `left > 0 ? left : 60`, has been checked.
      const branches = [node.consequent, node.alternate];
      const tested = model.tree.all('Identifier', node.test).map(({ name }) => name);
      const unchecked = branches.filter((each) => !tested.includes(model.tree.textOf(each)));
      return { ...ofChoice(model, branches), mayBeZero: ofChoice(model, unchecked).mayBeZero };
    }
    case 'LogicalExpression': {
      const time = ofChoice(model, [node.left, node.right]);
      return node.operator === '||' ? { ...time, mayBeZero: ofChoice(model, [node.right]).mayBeZero } : time;
    }
    case 'UnaryExpression':
      if (node.operator === '~') return { ...timeOf(model, node.argument), mayBeFraction: false };
      return node.operator === '+' ? timeOf(model, node.argument) : {};
    case 'BinaryExpression':
      return arithmetic(model, node, (part) => timeOf(model, part));
    default:
      return {};
  }
}

function ofChoice(model: Model, nodes: Node[]): Time {
  const time = either(nodes.map((node) => timeOf(model, node)));
  return { ...time, mayBeZero: time.mayBeZero || nodes.some((node) => model.values.number(node) === 0) };
}

/** The text of a name or property, after that of the object it is taken from: `jwt.decode(token).exp`. */
function pathOf(tree: Tree, node: Node): string {
  const { declaration } = tree.scopes.bindingOf(node) ?? {};
  const isPicked = declaration?.type === 'VariableDeclarator' && declaration.id.type === 'ObjectPattern';
  const owner = node.type === 'MemberExpression' ? tree.definitionOf(node.object) : isPicked && declaration.init;
  const isTelling = owner && owner.type !== 'ObjectExpression';
  return `${isTelling ? tree.textOf(owner) : ''}.${tree.textOf(node)}`.slice(-200);
}

function ofName(model: Model, node: Node): Time {
  const { tree, values } = model;
  const definition = tree.definitionOf(node);
  const path = pathOf(tree, node);
  const named = { ...(WELL_KNOWN.find(([pattern]) => pattern.test(path))?.[1] ?? byName(node)) };
  const isLarge = (values.number(node) ?? 0) >= HOUR;
  if (isLarge && named.unit && MILLISECONDS[named.unit] > 1000) named.unit = undefined;
  const defined = definition === node ? ofVariable(model, node) : timeOf(model, definition);
  // A bare number is a weaker sign than a name, and arithmetic a stronger one.
  const isComputed = definition !== node && definition.type !== 'Literal';
  const unit = isComputed ? (defined.unit ?? named.unit) : (named.unit ?? defined.unit);
  const isNameTrusted = definition === node || definition.type !== 'BinaryExpression';
  return { ...defined, unit, kind: defined.kind ?? (isNameTrusted ? named.kind : undefined) };
}

/** The unit that all of several assignments have. Of any that differ, one may be the conversion. */
function sharedUnit(model: Model, values: (Node | null | undefined)[]): Time {
  const [unit, ...others] = new Set(values.slice(0, MAX_VALUES).map((value) => timeOf(model, value).unit));
  return others.length === 0 ? { unit } : {};
}

/** What a variable or field is assigned, or a parameter gets from its default and the calls in this file. */
function ofVariable(model: Model, node: Node): Time {
  const { tree } = model;
  const binding = tree.scopes.bindingOf(node);
  if (!binding || node.type !== 'Identifier') return sharedUnit(model, fieldValues(tree, node));
  if (tree.scopes.writesTo(binding).length > 0) {
    const values = definitionsAt(tree, node).map(({ parent }) => {
      if (parent.type === 'AssignmentExpression') return parent.operator === '=' ? parent.right : undefined;
      return parent.type === 'VariableDeclarator' ? parent.init : undefined;
    });
    return values.length === 1 ? timeOf(model, values[0]) : sharedUnit(model, values);
  }
  const { parent } = binding.identifier;
  const fallback = parent.type === 'AssignmentPattern' ? [parent.right] : [];
  const given = [...fallback, ...argumentsFor(tree, node)];
  // A caller may have checked a value that is not a plain 0.
  return { unit: ofChoice(model, given).unit, mayBeZero: given.some((each) => model.values.number(each) === 0) };
}

function ofCall(model: Model, call: Call): Time {
  const name = model.commandAt(call)?.name ?? lastName(call) ?? '';
  const subject = /^to[A-Z]/.test(name) ? receiverOf(call) : call.arguments[0];
  if (ROUNDS.test(name)) return { ...timeOf(model, subject), mayBeFraction: false };
  if (KEEPS_AMOUNT.test(name)) return timeOf(model, subject);
  if (name === 'min') return ofChoice(model, call.arguments);
  if (name === 'max') {
    const bounds = call.arguments.flatMap((each) => model.values.number(each) ?? []);
    return { ...ofChoice(model, call.arguments), mayBeZero: Math.max(...bounds) === 0 };
  }
  if (name === 'random') return { mayBeFraction: true };
  // TTL answers -1 or -2 for a key that has none or is gone.
  if (/^p?ttl$/.test(name))
    return { unit: name === 'ttl' ? 'seconds' : 'milliseconds', kind: 'span', mayBeZero: !!model.commandAt(call) };
  if (/^(unix|getUnixTime|toUnixInteger)$/.test(name)) return { unit: 'seconds', kind: 'instant' };
  const isDate = name === 'getTime' || GIVES_EPOCH_MS.test(model.tree.textOf(call.callee));
  if (isDate) return { unit: 'milliseconds', kind: 'instant' };
  const fn = functionCalled(model.tree, call);
  const returned = either((fn ? model.tree.returnedBy(fn) : []).map((each) => timeOf(model, each)));
  // In `addDays(…)` and `seconds(…)` the unit is what goes in. The `ms` package gives what it says.
  const unit = wordsIn(name).length > 1 || name === 'ms' ? unitByName(name) : undefined;
  const named = unit === 'milliseconds' || unit === 'seconds' ? unit : undefined;
  return { ...returned, unit: returned.unit ?? named };
}

/** The constant TTL that a command gives, in seconds. */
export function ttlSecondsOf({ values }: Model, { expiry }: Command): number | undefined {
  if (expiry.kind !== 'set' || expiry.unit.endsWith('AT')) return undefined;
  const amount = Number(values.constant(expiry.amount));
  return Number.isFinite(amount) ? amount / (expiry.unit === 'PX' ? 1000 : 1) : undefined;
}

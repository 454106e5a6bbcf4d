import { memoize } from '../collections.js';
import {
  type Call,
  isFunction,
  lastName,
  type Node,
  receiverOf,
  type TSESTree,
  unwrap,
  wordsIn,
} from '../syntax/ast.js';
import { callsOf } from '../syntax/flow.js';
import { definitionsAt, functionCalled } from '../syntax/variables.js';
import type { Model } from './model.js';
import { byAmount, byName, DAY, HOUR, MILLISECONDS, type Time, unitByName, UNITS, WELL_KNOWN } from './time-units.js';
import type { Command } from './types.js';

const MAX_DEPTH = 40;
const ROUNDS = /^(floor|ceil|round|trunc|parseInt|toFixed)$/;
const KEEPS_AMOUNT = /^(Number|String|parseFloat|toString|abs)$/;

/** What is known of a value that may be any of these. */
function either(times: Time[]): Time {
  const agreed = <T>(all: (T | undefined)[]): T | undefined => {
    const [only, ...others] = new Set(all.filter(Boolean));
    return others.length === 0 ? only : undefined;
  };
  return {
    unit: agreed(times.map(({ unit }) => unit)),
    kind: times.every(({ kind }) => kind) ? agreed(times.map(({ kind }) => kind)) : undefined,
    mayBeFraction: times.some(({ mayBeFraction }) => mayBeFraction),
    mayBeZero: times.some(({ mayBeZero }) => mayBeZero),
  };
}

function factorsOf(node: Node): Node[] {
  return node.type === 'BinaryExpression' && node.operator === '*'
    ? [node.left, node.right].flatMap(factorsOf)
    : [node];
}

class Clock {
  readonly #known = new Map<Node, Time>();
  #depth = 0;

  constructor(private readonly model: Model) {}

  of(expression: Node | undefined): Time {
    if (!expression || this.#depth > MAX_DEPTH) return {};
    const node = unwrap(expression);
    let time = this.#known.get(node);
    if (!time) {
      this.#known.set(node, {});
      this.#depth++;
      time = this.#read(node);
      this.#depth--;
      const amount = this.model.values.number(node);
      if (amount !== undefined) time = { ...byAmount(amount), ...(time.unit && { unit: time.unit }) };
      this.#known.set(node, time);
    }
    return time;
  }

  #read(node: Node): Time {
    switch (node.type) {
      case 'Identifier':
      case 'MemberExpression':
        return this.#named(node);
      case 'AwaitExpression':
        return this.of(node.argument);
      case 'CallExpression':
        return this.#call(node);
      case 'NewExpression':
        return lastName(node) === 'Date' ? { unit: 'milliseconds', kind: 'instant' } : {};
      case 'ConditionalExpression':
        return this.#choice([node.consequent, node.alternate]);
      case 'LogicalExpression': {
        const time = this.#choice([node.left, node.right]);
        return node.operator === '||' ? { ...time, mayBeZero: this.#choice([node.right]).mayBeZero } : time;
      }
      case 'UnaryExpression':
        if (node.operator === '~') return { ...this.of(node.argument), mayBeFraction: false };
        return node.operator === '+' ? this.of(node.argument) : {};
      case 'BinaryExpression':
        return this.#arithmetic(node);
      default:
        return {};
    }
  }

  #choice(nodes: Node[]): Time {
    const time = either(nodes.map((node) => this.of(node)));
    return { ...time, mayBeZero: time.mayBeZero || nodes.some((node) => this.model.values.number(node) === 0) };
  }

  #named(node: Node): Time {
    const { tree, values } = this.model;
    const definition = tree.definitionOf(node);
    const { declaration } = tree.scopes.bindingOf(node) ?? {};
    const owner =
      declaration?.type === 'VariableDeclarator' && declaration.id.type === 'ObjectPattern' && declaration.init;
    const path = (owner ? `${tree.textOf(owner)}.` : '') + tree.textOf(node);
    const named = { ...(WELL_KNOWN.find(([pattern]) => pattern.test(path.slice(-200)))?.[1] ?? byName(node)) };
    const isLarge = (values.number(node) ?? 0) >= HOUR;
    if (isLarge && named.unit && MILLISECONDS[named.unit] > 1000) named.unit = undefined;
    const defined = definition === node ? this.#passed(node) : this.of(definition);
    // A bare number is a weaker sign than a name, and arithmetic a stronger one.
    const isComputed = definition !== node && definition.type !== 'Literal';
    const unit = isComputed ? (defined.unit ?? named.unit) : (named.unit ?? defined.unit);
    const isNameTrusted = definition === node || definition.type !== 'BinaryExpression';
    return { ...defined, unit, kind: defined.kind ?? (isNameTrusted ? named.kind : undefined) };
  }

  /** What a parameter gets from its default and, in a plain function, from the calls in this file. */
  #passed(node: Node): Time {
    const binding = this.model.tree.scopes.bindingOf(node);
    if (!binding) return {};
    if (node.type === 'Identifier' && this.model.tree.scopes.writesTo(binding).length > 0) {
      // Of several assignments, any may be the one that rounds or converts.
      const times = definitionsAt(this.model.tree, node).map(({ parent }) => {
        if (parent.type === 'AssignmentExpression') return parent.operator === '=' ? this.of(parent.right) : {};
        return parent.type === 'VariableDeclarator' ? this.of(parent.init ?? undefined) : {};
      });
      return times.length === 1 ? (times[0] ?? {}) : {};
    }
    if (node !== binding.identifier) return this.of(binding.identifier);
    const { declaration: fn, identifier } = binding;
    const pattern = identifier.parent.type === 'AssignmentPattern' ? identifier.parent : undefined;
    const index =
      isFunction(fn) && fn.parent.type !== 'MethodDefinition'
        ? fn.params.indexOf((pattern ?? identifier) as never)
        : -1;
    const calls = isFunction(fn) && index !== -1 ? callsOf(this.model.tree, fn) : [];
    const passed = calls.flatMap((call) => call.arguments[index] ?? []);
    const { unit, mayBeZero } = this.#choice([...(pattern ? [pattern.right] : []), ...passed]);
    return { unit, mayBeZero };
  }

  #call(call: Call): Time {
    const name = this.model.commandAt(call)?.name ?? lastName(call) ?? '';
    const subject = /^to[A-Z]/.test(name) ? receiverOf(call) : call.arguments[0];
    if (ROUNDS.test(name)) return { ...this.of(subject), mayBeFraction: false };
    if (KEEPS_AMOUNT.test(name)) return this.of(subject);
    if (name === 'min' || name === 'max') {
      const time = this.#choice(call.arguments);
      const hasFloor = name === 'max' && call.arguments.some((each) => (this.model.values.number(each) ?? 0) > 0);
      return { ...time, mayBeZero: time.mayBeZero && !hasFloor };
    }
    if (name === 'random') return { mayBeFraction: true };
    if (/^p?ttl$/.test(name)) return { unit: name === 'ttl' ? 'seconds' : 'milliseconds', kind: 'span' };
    if (/^(unix|getUnixTime|toUnixInteger)$/.test(name)) return { unit: 'seconds', kind: 'instant' };
    const isDate = name === 'getTime' || /^Date\.(now|parse|UTC)$/.test(this.model.tree.textOf(call.callee));
    if (isDate) return { unit: 'milliseconds', kind: 'instant' };
    const fn = functionCalled(this.model.tree, call);
    const returned = either((fn ? this.model.tree.returnedBy(fn) : []).map((each) => this.of(each)));
    // In `addDays(…)` and `seconds(…)` the unit is what goes in. The `ms` package gives what it says.
    const unit = wordsIn(name).length > 1 || name === 'ms' ? unitByName(name) : undefined;
    const named = unit === 'milliseconds' || unit === 'seconds' ? unit : undefined;
    return { ...returned, unit: returned.unit ?? named };
  }

  #arithmetic(node: TSESTree.BinaryExpression): Time {
    const [left, right] = [this.of(node.left), this.of(node.right)];
    const mayBeFraction = left.mayBeFraction || right.mayBeFraction;
    const instants = [left, right].filter(({ kind }) => kind === 'instant');
    const unit = instants[0]?.unit ?? either([left, right]).unit;
    switch (node.operator) {
      case '+':
        return { unit, mayBeFraction, kind: instants.length > 0 ? 'instant' : either([left, right]).kind };
      case '-':
        if (right.kind === 'instant') return { unit: right.unit ?? unit, mayBeFraction, kind: 'span' };
        return { unit, mayBeFraction, kind: right.kind && left.kind };
      case '*':
        return { ...this.#product(factorsOf(node)), mayBeFraction };
      case '/':
        return this.#quotient(node, left);
      default:
        return /^(\||>>)/.test(node.operator) ? { ...left, mayBeFraction: false } : {};
    }
  }

  #product(factors: Node[]): Time {
    const { values } = this.model;
    const isPlainNumber = (factor: Node): boolean => factor.type === 'Literal' || !this.of(factor).unit;
    const numbers = factors.filter(isPlainNumber).map((factor) => values.number(factor));
    const scale = numbers.reduce<number>((product, number) => product * (number ?? 1), 1);
    const timed = factors.filter((factor) => !isPlainNumber(factor)).map((factor) => this.of(factor));
    const kind = timed.find((time) => time.kind)?.kind;
    const unit = UNITS.find((each) => timed.some((time) => time.unit === each));
    if (scale < 0.01) return { kind };
    if (unit === 'milliseconds') return { unit, kind };
    if (numbers.some((number) => UNITS.slice(1).some((each) => MILLISECONDS[each] === number))) {
      return { unit: 'milliseconds', kind };
    }
    if (numbers.includes(undefined)) return { kind };
    if (unit === 'seconds') return { unit, kind };
    if (unit) return { unit: UNITS.find((each) => MILLISECONDS[each] * scale === MILLISECONDS[unit]), kind };
    const isInSeconds =
      scale % 1000 !== 0 && numbers.some((number) => number === 60 || number === HOUR || number === DAY);
    return { unit: isInSeconds ? 'seconds' : undefined, kind };
  }

  #quotient({ left: dividend, right }: TSESTree.BinaryExpression, left: Time): Time {
    const { tree, values } = this.model;
    const divisor = values.number(right);
    if (divisor === undefined) return {};
    const isExact = factorsOf(tree.definitionOf(dividend)).some((each) => (values.number(each) ?? NaN) % divisor === 0);
    const mayBeFraction = left.mayBeFraction || !isExact;
    // Halving a TTL keeps its unit. Dividing by 60 converts it to one that is not worth following.
    const unit = divisor === 1000 ? 'seconds' : divisor < 60 ? left.unit : undefined;
    return { unit, kind: left.kind, mayBeFraction };
  }
}

const clockOf = memoize((model: Model) => new Clock(model));

export function timeOf(model: Model, node: Node): Time {
  return clockOf(model).of(node);
}

/** The constant TTL that a command gives, in seconds. */
export function ttlSecondsOf({ values }: Model, { expiry }: Command): number | undefined {
  if (expiry.kind !== 'set' || expiry.unit.endsWith('AT')) return undefined;
  const amount = Number(values.constant(expiry.amount));
  return Number.isFinite(amount) ? amount / (expiry.unit === 'PX' ? 1000 : 1) : undefined;
}

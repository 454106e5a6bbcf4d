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
import type { Command } from './types.js';

export type TimeUnit = 'milliseconds' | 'seconds' | 'minutes' | 'hours' | 'days';

/** What the names and the arithmetic of an expression say of the time that it holds. */
export interface Time {
  unit?: TimeUnit;
  /** A point in time, or a length of time. */
  kind?: 'instant' | 'span';
  mayBeFraction?: boolean;
  /** A fallback or a lower bound makes it 0. */
  mayBeZero?: boolean;
}

const MILLISECONDS: Record<TimeUnit, number> = {
  milliseconds: 1,
  seconds: 1000,
  minutes: 60_000,
  hours: 3_600_000,
  days: 86_400_000,
};
const UNITS = Object.keys(MILLISECONDS) as TimeUnit[];
const [HOUR, DAY, YEAR] = [3600, 86_400, 31_536_000];
const MAX_DEPTH = 40;

const SPAN_WORD = /^(ttl|duration|lifetime|lifespan|timeout|window|age|retention|remaining|in|period)$/;
const ROUNDS = /^(floor|ceil|round|trunc|parseInt|toFixed)$/;
const KEEPS_AMOUNT = /^(Number|String|parseFloat|toString|abs)$/;

const UNIT_BY_WORD = new Map<string | undefined, TimeUnit>([
  ...['ms', 'msec', 'msecs', 'millis'].map((word) => [word, 'milliseconds'] as const),
  ...['s', 'sec', 'secs'].map((word) => [word, 'seconds'] as const),
  ['mins', 'minutes'],
  ...UNITS.map((unit) => [unit, unit] as const),
]);

/** A unit ends a name, as in `ttlMs`, or starts a phrase, as in `secondsLeft`. */
function unitByName(name = ''): TimeUnit | undefined {
  const words = wordsIn(name);
  const [first = '', second = ''] = words;
  // `SECONDS` is a factor, as in `5 * SECONDS`, and `fromMs` names what goes in.
  if (words.includes('per') || first === 'from' || (words.length === 1 && (name !== first || name === 's')))
    return undefined;
  const isPhrase =
    /^(left|remaining|until|till|before|from|to)$/.test(second) && !(second === 'to' && UNIT_BY_WORD.has(words.at(-1)));
  const unit = UNIT_BY_WORD.get(isPhrase ? first : words.at(-1));
  if (isPhrase || unit === 'milliseconds' || unit === 'seconds') return unit;
  // In `TTL_SEVEN_DAYS` the days are the amount. In `ttlDays` they are the unit.
  const before = words.at(-2) ?? 'in';
  return /^(expir\w+|cache|lockout)$/.test(before) || SPAN_WORD.test(before) ? unit : undefined;
}

/** Properties whose unit a standard or a common library fixes, by the text that reads them. */
const WELL_KNOWN: [RegExp, Time][] = [
  [/(payload|decode|claims|token|jwt)[^]*\.exp$/i, { unit: 'seconds', kind: 'instant' }],
  [/\.expires_in$/, { unit: 'seconds', kind: 'span' }],
  [/sess(ion)?\??\.cookie\??\.(originalM|m)axAge$/, { unit: 'milliseconds', kind: 'span' }],
];

function byName(node: Node): Time {
  const words = wordsIn(lastName(node));
  const unit = unitByName(lastName(node));
  const last = words.findLast((word) => !/^(ms|millis|milliseconds|secs?|seconds|in)$/.test(word)) ?? '';
  if (/^(at|timestamp|deadline|epoch|now)$/.test(last)) return { unit, kind: 'instant' };
  const isSpan = SPAN_WORD.test(last) || /expires? in/.test(words.join(' '));
  return { unit, kind: isSpan ? 'span' : undefined };
}

/** 86400000 is a day in milliseconds sooner than a thousand days in seconds, and 3600 is an hour in seconds. */
function byAmount(amount: number): Time {
  const time: Time = { mayBeFraction: !Number.isInteger(amount), kind: amount < 1e9 ? 'span' : undefined };
  if (amount <= 0 || amount % YEAR === 0) return time;
  const seconds = amount / 1000;
  const isRound = seconds % HOUR === 0 || (seconds < HOUR && seconds % 60 === 0 && amount % DAY !== 0);
  if (isRound) return { ...time, unit: 'milliseconds' };
  return amount % HOUR === 0 && amount % 1000 !== 0 ? { ...time, unit: 'seconds' } : time;
}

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

/** Seconds as people say them: `30 seconds`, `15 minutes`, `2.5 days`. */
export function spokenDuration(seconds: number): string {
  const unit = UNITS.findLast((each) => seconds * 1000 >= MILLISECONDS[each]) ?? 'milliseconds';
  const amount = Number(((seconds * 1000) / MILLISECONDS[unit]).toFixed(2));
  return `${amount} ${amount === 1 ? unit.slice(0, -1) : unit}`;
}

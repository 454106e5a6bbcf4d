import { lastName, type Node, type TSESTree } from '@redislint/analysis';
import type { Model } from './model.js';
import { DAY, either, HOUR, MILLISECONDS, type Time, UNITS } from './time-units.js';

type TimeOf = (node: Node) => Time;

/** A call of the `ms` package on a duration such as `'15m'`, or on a setting that holds one. */
const WHOLE_SECONDS = /^ms\((?!['"][\d.]+ ?(ms|milli))/;

function factorsOf(node: Node): Node[] {
  return node.type === 'BinaryExpression' && node.operator === '*'
    ? [node.left, node.right].flatMap(factorsOf)
    : [node];
}

function product({ values }: Model, factors: Node[], timeOf: TimeOf): Time {
  const isPlainNumber = (factor: Node): boolean => factor.type === 'Literal' || !timeOf(factor).unit;
  const numbers = factors.filter(isPlainNumber).map((factor) => values.number(factor));
  const scale = numbers.reduce<number>((product, number) => product * (number ?? 1), 1);
  const timed = factors.filter((factor) => !isPlainNumber(factor)).map((factor) => timeOf(factor));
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

function quotient(model: Model, { left: dividend, right }: TSESTree.BinaryExpression, left: Time): Time {
  const { tree, values } = model;
  const divisor = values.number(right);
  // A constant from a package, such as `MS_PER_SECOND`, may well divide evenly.
  if (divisor === undefined) return { mayBeFraction: /[a-z]/.test(lastName(right) ?? '') };
  const isExact = factorsOf(tree.definitionOf(dividend)).some((each) => {
    return (values.number(each) ?? (WHOLE_SECONDS.test(tree.textOf(each)) ? 1000 : NaN)) % divisor === 0;
  });
  const mayBeFraction = left.mayBeFraction || !isExact;
  // Halving a TTL keeps its unit. Dividing by 60 converts it to one that is not worth following.
  const unit = divisor === 1000 ? 'seconds' : divisor < 60 ? left.unit : undefined;
  return { unit, kind: left.kind, mayBeFraction };
}

/** What a sum, difference, product or quotient holds, given what `timeOf` says of its parts. */
export function arithmetic(model: Model, node: TSESTree.BinaryExpression, timeOf: TimeOf): Time {
  const [left, right] = [timeOf(node.left), timeOf(node.right)];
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
      return { ...product(model, factorsOf(node), timeOf), mayBeFraction };
    case '/':
      return quotient(model, node, left);
    default:
      return /^(\||>>)/.test(node.operator) ? { ...left, mayBeFraction: false } : {};
  }
}

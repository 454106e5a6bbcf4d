import { DAY, GIVES_WHOLE_SECONDS, HOUR, MILLISECONDS, TIME_UNITS } from '../specs/time.js';
import { lastName, type TSESTree } from '../syntax/ast.js';
import type { Expression } from '../values/expression.js';
import { eitherTime, type Time } from './units.js';

type TimeOf = (part: Expression) => Time;

function factorsOf(product: Expression): Expression[] {
  const { node } = product;
  return node.type === 'BinaryExpression' && node.operator === '*'
    ? [node.left, node.right].flatMap((side) => factorsOf(product.at(side)))
    : [product];
}

function product(factors: Expression[], timeOf: TimeOf): Time {
  const isPlainNumber = (factor: Expression): boolean => factor.node.type === 'Literal' || !timeOf(factor).unit;
  const numbers = factors.filter(isPlainNumber).map((factor) => factor.number());
  const scale = numbers.reduce<number>((product, number) => product * (number ?? 1), 1);
  const timed = factors.filter((factor) => !isPlainNumber(factor)).map(timeOf);
  const kind = timed.find((time) => time.kind)?.kind;
  const unit = TIME_UNITS.find((each) => timed.some((time) => time.unit === each));
  if (scale < 0.01) return { kind };
  if (unit === 'milliseconds') return { unit, kind, isConvertedTwice: numbers.includes(1000) };
  if (numbers.some((number) => TIME_UNITS.slice(1).some((each) => MILLISECONDS[each] === number)))
    return { unit: 'milliseconds', kind };
  if (numbers.includes(undefined)) return { kind };
  if (unit === 'seconds') return { unit, kind };
  if (unit) return { unit: TIME_UNITS.find((each) => MILLISECONDS[each] * scale === MILLISECONDS[unit]), kind };
  const isInSeconds =
    scale % 1000 !== 0 && numbers.some((number) => number === 60 || number === HOUR || number === DAY);
  return { unit: isInSeconds ? 'seconds' : undefined, kind };
}

function quotient(dividend: Expression, by: Expression, left: Time): Time {
  const divisor = by.number();
  // A constant from a package, such as `MS_PER_SECOND`, may well divide evenly.
  if (divisor === undefined) return { mayBeFraction: /[a-z]/.test(lastName(by.node) ?? '') };
  const isExact = factorsOf(dividend.definition()).some(
    (each) => (each.number() ?? (GIVES_WHOLE_SECONDS.test(each.source) ? 1000 : NaN)) % divisor === 0,
  );
  // Halving a TTL keeps its unit. Dividing by 60 converts it to one that is not worth following.
  const unit = divisor === 1000 ? 'seconds' : divisor < 60 ? left.unit : undefined;
  const isConvertedTwice = divisor === 1000 && left.unit === 'seconds';
  return { unit, kind: left.kind, mayBeFraction: left.mayBeFraction || !isExact, isConvertedTwice };
}

/** What a sum, difference, product or quotient holds, given what `timeOf` says of its parts. */
export function arithmetic(whole: Expression, node: TSESTree.BinaryExpression, timeOf: TimeOf): Time {
  const [left, right] = [timeOf(whole.at(node.left)), timeOf(whole.at(node.right))];
  const { mayBeFraction, ...both } = eitherTime([left, right]);
  const instants = [left, right].filter(({ kind }) => kind === 'instant');
  const unit = instants[0]?.unit ?? both.unit;
  switch (node.operator) {
    case '+':
      return { unit, mayBeFraction, kind: instants.length > 0 ? 'instant' : both.kind };
    case '-':
      if (right.kind === 'instant') return { unit: right.unit ?? unit, mayBeFraction, kind: 'span' };
      return { unit, mayBeFraction, kind: right.kind && left.kind };
    case '*':
      return { ...product(factorsOf(whole), timeOf), mayBeFraction };
    case '/':
      return quotient(whole.at(node.left), whole.at(node.right), left);
    default:
      return /^(\||>>)/.test(node.operator) ? { ...left, mayBeFraction: false } : {};
  }
}

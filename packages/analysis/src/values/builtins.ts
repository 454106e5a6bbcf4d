import { isFunction } from '../syntax/ast.js';
import type { Expression } from './expression.js';
import { identityOf, uniqueIdentity } from './identity.js';
import {
  ABSENT,
  truthOf,
  concatenate,
  type Lazy,
  NOTHING,
  OTHER,
  partsOf,
  returning,
  type Shape,
  UNKNOWN,
  type Value,
} from './values.js';
import { ELEMENT } from './terms.js';

function callWith(callback: Lazy | undefined, args: Lazy[], site?: Expression): Value {
  const fn = callback?.value();
  return (fn?.kind === 'shape' && fn.call?.(args, site)) || UNKNOWN;
}

/** Promises are transparent: a promise of a client counts as the client. */
export function promiseMember(value: Value, name: string): Value | undefined {
  if (name === 'catch' || name === 'finally') return returning(() => value);
  if (name !== 'then') return undefined;
  return returning(([callback], site) =>
    callWith(callback, [{ value: () => value, id: () => site?.run ?? uniqueIdentity() }], site),
  );
}

/** The methods of a string that keep the shape of a key. */
export function textMember(text: Value & { kind: 'text' | 'constant' }, name: string): Value {
  if (name === 'toString') return returning(() => text);
  if (name !== 'toLowerCase' && name !== 'toUpperCase') return OTHER;
  const parts = text.kind === 'text' ? text.parts : [String(text.value)];
  return returning(() =>
    concatenate(
      parts.map((part) =>
        typeof part === 'string'
          ? part[name]()
          : { id: identityOf('call', '', [identityOf('member', name, [part.id])]) },
      ),
    ),
  );
}

export function collection(element: () => Value, items?: Lazy[]): Shape {
  const self: Shape = {
    kind: 'shape',
    member(name) {
      if (/^\d+$/.test(name)) return items ? items[Number(name)]?.value() : element();
      if (/^(get|at|find|pop|shift)$/.test(name)) return returning(element);
      if (name === 'values') return returning(() => self);
      if (name === 'length' && items) return { kind: 'constant', value: items.length };
      if (name === 'join' && items) {
        return returning(([separator]) => {
          const between = separator ? partsOf(separator) : [','];
          return concatenate(items.flatMap((item, index) => [...(index > 0 ? between : []), ...partsOf(item)]));
        });
      }
      return name === ELEMENT || !(name in Array.prototype || name in Map.prototype) ? element() : OTHER;
    },
  };
  return self;
}

/** The client that `new Promise((resolve) => …)` resolves with. */
function resolvedClient({ args: [executor] }: Expression): Value {
  const resolve = executor && isFunction(executor.node) ? executor.node.params[0] : undefined;
  const binding = resolve && executor?.tree.scopes.bindingOf(resolve);
  if (!executor || !binding) return OTHER;
  const results = executor.tree.scopes.referencesTo(binding).flatMap((use) => {
    const [result] = use.parent.type === 'CallExpression' && use.parent.callee === use ? use.parent.arguments : [];
    return result?.type === 'Identifier' ? executor.at(result).value() : [];
  });
  return results.find(({ kind }) => kind === 'client') ?? OTHER;
}

const ROUNDING = /^Math\.(floor|ceil|round|trunc|min|max)$/;

/** A global, or something reached from one, such as `process.env`. */
export function globalValue(path: string): Value {
  return {
    kind: 'shape',
    isForeign: true,
    member: (name) => globalValue(`${path}.${name}`),
    construct: (_, site) =>
      site && path === 'Promise' ? resolvedClient(site) : site || !/redis|valkey/i.test(path) ? OTHER : UNKNOWN,
    call(args) {
      const [first] = args;
      if (first && /^(Promise\.(all|resolve)|Object\.freeze)$/.test(path)) return first.value();
      if (first && path === 'String') return concatenate(partsOf(first));
      if (!ROUNDING.test(path)) return UNKNOWN;
      const numbers = args.map((argument) => numberIn(argument.value()));
      return numeric(Math[path.slice('Math.'.length) as 'min'](...numbers));
    },
  };
}

function numberIn(value: Value): number {
  return value.kind === 'constant' && typeof value.value === 'number' ? value.value : NaN;
}

function numeric(value: number): Value {
  return Number.isNaN(value) ? OTHER : { kind: 'constant', value };
}

const ARITHMETIC: Record<string, ((a: number, b: number) => number | boolean) | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '**': (a, b) => a ** b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

const known = (value: string | boolean | undefined): Value =>
  value === undefined ? OTHER : { kind: 'constant', value };
const isText = (value: Value): boolean =>
  value.kind === 'text' || (value.kind === 'constant' && typeof value.value === 'string');

function unary(operator: string, value: Value): Value {
  if (operator === 'typeof') {
    return known(value.kind === 'constant' ? typeof value.value : value === ABSENT ? 'undefined' : undefined);
  }
  // What `&&` gives for a left side that is falsy.
  if (operator === '&&') return truthOf(value) === false ? value : NOTHING;
  // `??` asks whether the value is there.
  const truth = operator === '??' && value.kind === 'constant' ? true : truthOf(value);
  return known(truth === undefined || operator === '??' ? truth : !truth);
}

function equals(a: Value, b: Value, other: Lazy, isStrict: boolean): boolean | undefined {
  // `null` and `undefined` are one value here, so a strict comparison with either says nothing of the other.
  if (a === ABSENT && b.kind === 'nothing') return !isStrict || other.node?.type !== 'Literal';
  if (a.kind === 'constant' && b.kind === 'constant')
    return isStrict || typeof a.value === typeof b.value ? a.value === b.value : undefined;
  const isOneGiven = [a, b].some(({ kind }) => kind === 'constant' || kind === 'text');
  return isOneGiven && [a, b].some(({ kind }) => kind === 'nothing') ? false : undefined;
}

export function operate(operator: string, left: Lazy, right: Lazy | undefined): Value {
  if (!right) return unary(operator, left.value());
  const compute = ARITHMETIC[operator];
  if (!compute && !/^[!=]=/.test(operator)) return OTHER;
  const [a, b] = [left.value(), right.value()];
  if (!compute) {
    const isEqual = equals(a, b, right, operator.length === 3);
    return known(isEqual === undefined ? undefined : isEqual !== operator.startsWith('!'));
  }
  if (operator === '+' && (isText(a) || isText(b))) return concatenate([...partsOf(left), ...partsOf(right)]);
  const numbers = [numberIn(a), numberIn(b)] as const;
  const result = compute(...numbers);
  if (typeof result === 'number') return numeric(result);
  return known(a === ABSENT || !numbers.some(Number.isNaN) ? result : undefined);
}

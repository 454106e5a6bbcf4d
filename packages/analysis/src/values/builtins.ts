import { concatenate, type Lazy, OTHER, partsOf, returning, type Shape, UNKNOWN, type Value } from './values.js';
import { ELEMENT } from './terms.js';

function callWith(callback: Lazy | undefined, args: Lazy[], site?: string): Value {
  const fn = callback?.value();
  return (fn?.kind === 'shape' && fn.call?.(args, site)) || UNKNOWN;
}

/** Promises are transparent: a promise of a client counts as the client. */
export function promiseMember(value: Value, name: string): Value | undefined {
  if (name === 'catch' || name === 'finally') return returning(() => value);
  if (name !== 'then') return undefined;
  return returning(([callback], site) => callWith(callback, [{ value: () => value, id: () => `${site}` }], site));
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

const ROUNDING = /^Math\.(floor|ceil|round|trunc|min|max)$/;

/** A global, or something reached from one, such as `process.env`. */
export function globalValue(path: string): Value {
  return {
    kind: 'shape',
    isForeign: true,
    member: (name) => globalValue(`${path}.${name}`),
    construct: (_, site) => (site || !/redis|valkey/i.test(path) ? OTHER : UNKNOWN),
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

const OPERATORS: Record<string, ((a: number, b: number) => number) | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '**': (a, b) => a ** b,
};

export function arithmetic(operator: string, left: Lazy, right: Lazy): Value {
  const operate = OPERATORS[operator];
  if (!operate) return OTHER;
  const [a, b] = [left.value(), right.value()];
  const isText = (value: Value): boolean =>
    value.kind === 'text' || (value.kind === 'constant' && typeof value.value === 'string');
  if (operator === '+' && (isText(a) || isText(b))) return concatenate([...partsOf(left), ...partsOf(right)]);
  return numeric(operate(numberIn(a), numberIn(b)));
}

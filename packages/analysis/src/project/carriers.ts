import { memoize } from '../collections.js';
import { lastName, type FunctionNode, isClass, isFunction, type Node, propertyName } from '../syntax/ast.js';
import { type Tree, treeOf } from '../syntax/tree.js';
import { invoke, memberOf } from '../values/members.js';
import { classPath } from '../values/stores.js';
import { termsOf } from '../values/term-builder.js';
import { ELEMENT } from '../values/terms.js';
import type { Callable, Shape, Value } from '../values/values.js';
import type { Wrapper } from './wrappers.js';

export interface Knowledge {
  /** Whether the node's file has found that it may lead to Redis. */
  isLead(node: Node | null | undefined): boolean;
  wrappers: ReadonlyMap<FunctionNode, Wrapper>;
  /** Whether a type is one that a wrapper implements. */
  isImplemented(declaration: Node): boolean;
}

/** As far as a factory, its instance, a field and that field's method. */
const MAX_DEPTH = 3;
const MAX_VALUES = 12;

/** The members of a class, object or type that other code can reach, by name. A spread has none. */
const membersOf = memoize((declaration: Node): [string | undefined, Node][] => {
  const named = (members: Node[]): [string | undefined, Node][] => members.map((each) => [propertyName(each), each]);
  if (declaration.type === 'TSInterfaceBody') return named(declaration.body);
  if (declaration.type === 'TSTypeLiteral') return named(declaration.members);
  if (declaration.type !== 'ObjectExpression' && !isClass(declaration)) return [];
  const { stores } = termsOf(treeOf(declaration));
  const stored = [true, false].flatMap((isInstance) => [...stores.in(classPath(declaration, isInstance))]);
  const assigned = stored.flatMap(([name, values]) => values.map((value): [string, Node] => [name, value]));
  if (!isClass(declaration)) return [...named(declaration.properties), ...assigned];
  const members = declaration.body.body.flatMap((each): [string | undefined, Node][] => {
    if (each.type !== 'MethodDefinition' || each.kind !== 'constructor') return named([each]);
    return each.value.params.flatMap((one) =>
      one.type === 'TSParameterProperty' ? [[lastName(one.parameter), one]] : [],
    );
  });
  const hidden = new Set(
    members.flatMap(([name, each]) => ('accessibility' in each && each.accessibility === 'private' ? name : [])),
  );
  return [...members, ...assigned].filter(([name]) => !hidden.has(name));
});

function takesCallback(parameter: Node): boolean {
  const { scopes } = treeOf(parameter);
  const binding = scopes.bindingOf(parameter);
  const isCalled =
    binding &&
    scopes.referencesTo(binding).some((use) => use.parent.type === 'CallExpression' && use.parent.callee === use);
  return !!isCalled || treeOf(parameter).all('TSFunctionType', parameter).length > 0;
}

/** The values that a function, class, object or type leads to, in those of its parts that may have to do with Redis. */
function* partsOf(shape: Shape, declaration: Node, known: Knowledge): Generator<Value> {
  if ('params' in declaration) {
    const results = isFunction(declaration) ? treeOf(declaration).returnedBy(declaration) : [];
    const type = 'returnType' in declaration ? declaration.returnType : undefined;
    // A closure may return what its maker was given.
    if (!known.isLead(declaration) || [type, ...results].some((each) => known.isLead(each)))
      yield invoke(shape, 'call', []);
    // What it gives to its callback, as `withRedis((client) => …)` does.
    const callbacks = [...declaration.params.keys()].filter((index) =>
      takesCallback(declaration.params[index] as Node),
    );
    for (const index of callbacks) yield memberOf(memberOf(shape, `(${index})`), '(0)');
    return;
  }
  const names = membersOf(declaration).flatMap(([name = ELEMENT, member]) => (known.isLead(member) ? name : []));
  for (const name of new Set(names)) yield memberOf(shape, name);
}

function* stepsFrom(shape: Shape, known: Knowledge, isFirst: boolean): Generator<[Value, cost: number]> {
  const { declarations = [] } = shape;
  if (declarations.length === 0) {
    // A list, or a function that a library made.
    yield [memberOf(shape, ELEMENT), 2];
    if (isFirst && shape.call) yield [invoke(shape, 'call', []), 2];
  }
  const leads = declarations.filter((each) => known.isLead(each) || (isFirst && isFunction(each)));
  const isType = leads.some((each) => (isClass(each) && !shape.isInstance) || /^TS\w+Declaration$/.test(each.type));
  if (isType) yield [invoke(shape, 'construct', []), 1];
  for (const each of new Set(leads))
    for (const part of partsOf(shape, each, known)) yield [part, 'params' in each ? 1 : 2];
}

/**
 * Whether a value is a client or a wrapper, or has one within reach, so that the files which get it must be read.
 * A specific wrapper counts only for an export of `exporter`, as the export itself, its method or that file's own code.
 */
export function carriesRedis(start: Value, known: Knowledge, exporter?: Tree): boolean {
  const isCarrier = (value: Value, isNear: boolean): boolean => {
    if (value.kind !== 'shape') return value.kind === 'client';
    const counts = ({ node }: Callable): boolean => {
      const kind = known.wrappers.get(node)?.kind;
      return kind === 'generic' || (!!kind && !!exporter && (isNear || treeOf(node) === exporter));
    };
    return (
      !!value.method ||
      !!value.callables?.some(counts) ||
      !!value.declarations?.some((each) => known.isImplemented(each))
    );
  };
  if (isCarrier(start, true)) return true;
  const depths = new Map([[start, 0]]);
  for (const [value, depth] of depths) {
    if (value.kind !== 'shape' || value.isForeign || depth > MAX_DEPTH) continue;
    for (const [part, cost] of stepsFrom(value, known, depth === 0)) {
      if (isCarrier(part, depth === 0 && !!value.isInstance)) return true;
      if (depths.size < MAX_VALUES && part.kind === 'shape' && !depths.has(part)) depths.set(part, depth + cost);
    }
  }
  return false;
}

import { closest, type FunctionNode, isClass, isFunction, type Node, propertyName } from '../syntax/ast.js';
import { type Tree, treeOf } from '../syntax/tree.js';
import { invoke, memberOf } from '../values/members.js';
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

function membersOf(declaration: Node): Node[] {
  if (isClass(declaration)) {
    const { body } = declaration.body;
    const parameters = body.flatMap((each) =>
      each.type === 'MethodDefinition' && each.kind === 'constructor' ? each.value.params : [],
    );
    const assigned = treeOf(declaration).all('AssignmentExpression', declaration);
    return [...body, ...parameters, ...assigned].filter(
      (each) => !('accessibility' in each) || each.accessibility !== 'private',
    );
  }
  if (declaration.type === 'ObjectExpression')
    return [...declaration.properties, ...treeOf(declaration).all('AssignmentExpression')];
  return declaration.type === 'TSInterfaceBody'
    ? declaration.body
    : declaration.type === 'TSTypeLiteral'
      ? declaration.members
      : [];
}

function nameOfMember(member: Node): string | undefined {
  if (member.type === 'AssignmentExpression') {
    const name = propertyName(member.left);
    const isPrivate = closest(member, isClass)?.body.body.some(
      (each) => 'accessibility' in each && each.accessibility === 'private' && propertyName(each) === name,
    );
    return isPrivate ? undefined : name;
  }
  if (member.type !== 'TSParameterProperty') return propertyName(member);
  const { parameter } = member;
  return parameter.type === 'Identifier' ? parameter.name : undefined;
}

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
  for (const member of membersOf(declaration)) {
    const name = known.isLead(member) ? nameOfMember(member) : undefined;
    if (name !== undefined && name !== 'constructor') yield memberOf(shape, name);
    else if (member.type === 'SpreadElement' && known.isLead(member)) yield memberOf(shape, ELEMENT);
  }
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

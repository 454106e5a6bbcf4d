import { memoize } from '../collections.js';
import { isFunction, lastName, methodCallOn, type Node, propertyName, unwrap, wrapped } from '../syntax/ast.js';
import { type Binding, isWrite } from '../syntax/scopes.js';
import { treeOf } from '../syntax/tree.js';
import { bindingTerm, targetTerm } from './binding-terms.js';
import { Expression } from './expression.js';
import { argumentAt, argumentsOf, frameHolding } from './frame.js';
import { termsOf } from './term-builder.js';

/** Only a cycle is longer. */
const MAX_DEFINITIONS = 30;

function memberOf(holder: Expression | undefined, name: string | undefined): Expression | undefined {
  if (!holder || name === undefined) return undefined;
  if (/^\d+$/.test(name)) return holder.items()?.[Number(name)];
  const value = holder.value();
  return value.kind === 'shape' ? value.spelled?.(name) : undefined;
}

/** What a declaration or a call puts in a name or pattern. */
export function received(target: Expression): Expression | undefined {
  const { node, frame, tree } = target;
  const { parent } = node;
  if (isFunction(parent)) {
    const argument = argumentAt(frame, parent, parent.params.indexOf(node as never));
    return argument instanceof Expression ? argument : undefined;
  }
  switch (parent?.type) {
    case 'VariableDeclarator':
      return parent.init ? target.at(parent.init) : undefined;
    case 'TSParameterProperty':
      return received(target.at(parent));
    case 'AssignmentPattern': {
      const given = targetTerm(termsOf(tree), parent);
      const isLeftOut = given && frame.evaluator.evaluate(given, frame).kind === 'nothing';
      return isLeftOut ? target.at(parent.right) : received(target.at(parent));
    }
    case 'Property':
      return memberOf(received(target.at(parent.parent)), propertyName(parent));
    case 'ArrayPattern':
      return memberOf(received(target.at(parent)), String(parent.elements.indexOf(node as never)));
    default:
      return undefined;
  }
}

function stepBack(expression: Expression): Expression | undefined {
  const { node, frame, tree } = expression;
  switch (node.type) {
    case 'Identifier': {
      const binding = tree.scopes.bindingOf(node);
      if (!binding || tree.scopes.writesTo(binding).length > 0) return undefined;
      const declared = new Expression(binding.identifier, frameHolding(frame, binding.scope));
      if (binding.kind === 'function' || binding.kind === 'class') return declared.at(binding.declaration);
      const term = binding.kind === 'import' ? bindingTerm(termsOf(tree), binding) : undefined;
      return term?.kind === 'import' ? frame.evaluator.exported(term) : received(declared);
    }
    case 'MemberExpression':
      return memberOf(
        expression.at(node.object),
        propertyName(node) ?? expression.at(node.property).constant()?.toString(),
      );
    case 'ConditionalExpression': {
      const truth = expression.at(node.test).truth();
      return truth === undefined ? undefined : expression.at(truth ? node.consequent : node.alternate);
    }
    case 'LogicalExpression': {
      const left = expression.at(node.left);
      const truth = node.operator === '??' && left.constant() !== undefined ? true : left.truth();
      return truth === undefined ? undefined : truth === (node.operator === '&&') ? expression.at(node.right) : left;
    }
    default:
      return undefined;
  }
}

export function definitionsOf(start: Expression): Expression[] {
  const chain = [start];
  for (const each of chain) {
    const next = chain.length < MAX_DEFINITIONS && start.frame.evaluator.limited(() => stepBack(each), undefined);
    if (next) chain.push(next.at(unwrap(next.node)));
  }
  return chain;
}

/** The properties of a variable's object that are changed. Undefined stands for any. */
const changesOf = memoize((binding: Binding): Set<string | undefined> => {
  const changes = treeOf(binding.identifier)
    .scopes.referencesTo(binding)
    .flatMap((reference): (string | undefined)[] => {
      const { parent } = wrapped(reference);
      const isAssigned =
        parent?.type === 'CallExpression' &&
        lastName(parent) === 'assign' &&
        parent.arguments[0] === wrapped(reference);
      if (isAssigned || /^(push|unshift|pop|shift|splice)$/.test(methodCallOn(reference)?.name ?? ''))
        return [undefined];
      return parent?.type === 'MemberExpression' && isWrite(parent) ? [propertyName(parent)] : [];
    });
  return new Set(changes);
});

/** Whether an object or list, or one property of it, is changed through any of the variables that lead to it. */
export function isMutated(definitions: Expression[], property?: string): boolean {
  return definitions.some(({ node, tree }) => {
    const binding = tree.scopes.bindingOf(node);
    const changes = binding && changesOf(binding);
    return !!changes && (property === undefined ? changes.size > 0 : changes.has(property) || changes.has(undefined));
  });
}

export interface Fields {
  properties: Map<string, Expression>;
  /** It may have other properties: it spreads something unknown, has a computed key, or is changed later. */
  isOpen: boolean;
}

export function fieldsOf(expression: Expression): Fields | undefined {
  const definitions = expression.definitions();
  const literal = definitions.at(-1);
  if (literal?.node.type !== 'ObjectExpression') return undefined;
  const fields: Fields = { properties: new Map(), isOpen: isMutated(definitions) };
  for (const property of literal.node.properties) {
    const name = propertyName(property);
    const spread = property.type === 'SpreadElement' ? literal.at(property.argument) : undefined;
    const inner = spread && literal.frame.evaluator.limited(() => spread.fields(), undefined);
    if (property.type === 'Property' && name !== undefined) fields.properties.set(name, literal.at(property.value));
    else if (inner) for (const entry of inner.properties) fields.properties.set(...entry);
    fields.isOpen ||= name === undefined && (inner?.isOpen ?? spread?.truth() !== false);
  }
  return fields;
}

/** What a rest parameter was given. */
function restOf({ node, tree, frame }: Expression): Expression[] | undefined {
  const rest = tree.scopes.bindingOf(node)?.identifier.parent;
  const fn = rest?.type === 'RestElement' ? rest.parent : undefined;
  if (!isFunction(fn)) return undefined;
  const index = fn.params.length - 1;
  if (index > 0 && !argumentAt(frame, fn, index - 1)) return undefined;
  const given = argumentsOf(frame, fn)?.slice(index);
  return given?.every((each) => each instanceof Expression) ? given : undefined;
}

export function itemsOf(expression: Expression): Expression[] | undefined {
  const { node } = expression;
  const definitions = (node.type === 'SpreadElement' ? expression.at(node.argument) : expression).definitions();
  const list = definitions.at(-1);
  if (!list || isMutated(definitions)) return undefined;
  if (list.node.type !== 'ArrayExpression') return restOf(list);
  const spreadOut = (each: Node): Expression[] | undefined =>
    each.type === 'SpreadElement' ? list.frame.evaluator.limited(() => list.at(each).items(), undefined) : undefined;
  return list.node.elements.flatMap((each) => (each ? (spreadOut(each) ?? list.at(each)) : []));
}

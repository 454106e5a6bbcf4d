import {
  addAfter,
  ancestors,
  awaitOf,
  contains,
  Expression,
  type FunctionNode,
  guardsOf,
  type Invocation,
  memberOn,
  methodCallOn,
  Model,
  type Node,
  type Operation,
  propertyName,
  replace,
  sameKey,
  type TextEdit,
  unwrap,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import type { Risk } from '../change.js';
import { commandsIn } from '../commands.js';
import { isPure, quoted } from '../effects.js';
import { statementOf } from './route.js';

/** Where a wrapper takes its TTL: as a parameter, or as a field of one. */
interface TtlParameter {
  index: number;
  field?: string;
  /** Where the wrapper reads it. */
  reads: Node[];
  /** How many milliseconds its 1 stands for. */
  unit: number;
}

/** The parameter of a function that an amount is, or is a multiple of. */
function parameterOf(fn: FunctionNode, amount: Expression, unit: number): TtlParameter | undefined {
  const definition = amount.definition();
  const { node, tree } = definition;
  if (node.type === 'BinaryExpression' && node.operator === '*') {
    const factor = definition.at(node.right).number();
    return factor ? parameterOf(fn, definition.at(node.left), unit * factor) : undefined;
  }
  const binding = tree.scopes.bindingOf(node.type === 'MemberExpression' ? unwrap(node.object) : node);
  if (binding?.kind !== 'parameter' || binding.declaration !== fn || tree.scopes.writesTo(binding).length > 0)
    return undefined;
  const index = fn.params.findIndex((each) => contains(each, binding.identifier));
  const [parameter, uses] = [fn.params[index], tree.scopes.referencesTo(binding)];
  const target = parameter?.type === 'AssignmentPattern' ? parameter.left : parameter;
  if (target !== binding.identifier) {
    const { parent } = binding.identifier;
    const field = node.type === 'Identifier' && parent.parent === target ? propertyName(parent) : undefined;
    return field ? { index, field, reads: uses, unit } : undefined;
  }
  if (node.type !== 'MemberExpression') return { index, reads: uses, unit };
  const field = propertyName(node);
  const reads = uses.filter((use) => (propertyName(memberOn(use) ?? use) ?? field) === field);
  return field ? { index, field, reads, unit } : undefined;
}

/** Whether a TTL decides nothing in a wrapper but which spelling of one SET is sent. */
function decidesOnlyTtl(model: Model, fn: FunctionNode, { reads }: TtlParameter, write: Operation): boolean {
  const sets = commandsIn(model, fn).filter(({ name, key, value, condition, returnsOld, receiver }) => {
    const isAlike = value?.source === write.value?.source && receiver.source === write.receiver.source;
    return (
      /^(set|p?setex)$/.test(name) && isAlike && sameKey(key, write.key) && condition === write.condition && !returnsOld
    );
  });
  const tests = new Set(
    sets.flatMap(({ call }) => guardsOf(call, fn)).filter((test) => reads.some((read) => contains(test, read))),
  );
  const isAmount = (read: Node): boolean =>
    sets.some(({ expiry }) => expiry.kind === 'set' && contains(expiry.amount?.node, read));
  const isInTest = (read: Node): boolean => [...tests].some((test) => contains(test, read) && isPure(model, test));
  if (!sets.includes(write) || !reads.every((read) => isAmount(read) || isInTest(read))) return false;

  // Every branch must be one of these SETs, whose reply is treated alike.
  const around = (node: Node | undefined): string =>
    sets.reduce((text, { call }) => text.replace(model.tree.textOf(call), ''), node ? model.tree.textOf(node) : '');
  const treatmentOf = ({ call }: Operation): string =>
    [
      call.parent.type,
      awaitOf(call)?.parent.type,
      around(statementOf(call)),
      around(methodCallOn(call)?.call),
      ...ancestors(call, fn).flatMap(({ parent, range }) => (parent?.type === 'TryStatement' ? range : [])),
      ...guardsOf(call, fn).flatMap((test) => (tests.has(test) ? [] : test.range)),
    ].join();
  const uses = new Set(sets.map(treatmentOf));
  const isDecided = (node: Node): boolean => guardsOf(node, fn).some((test) => tests.has(test));
  const holdsSet = (node: Node): boolean => sets.some(({ call }) => statementOf(call) === node || contains(node, call));
  const steps = (['ExpressionStatement', 'VariableDeclaration', 'ReturnStatement', 'ThrowStatement'] as const).flatMap(
    (type): Node[] => model.tree.all(type, fn),
  );
  return (
    uses.size === 1 &&
    !model.tree.all('Identifier', fn).some(({ name }) => name === 'arguments') &&
    sets.length === 2 &&
    steps.filter(isDecided).every((each) => holdsSet(each) || /^return;?$/.test(model.tree.textOf(each)))
  );
}

function argumentEdit(
  { tree, model }: Context,
  call: Invocation,
  { index, field }: TtlParameter,
  amount: number,
): TextEdit | undefined {
  const [given, last] = [call.arguments[index], call.arguments.at(-1)];
  const text = field ? `{ ${field}: ${amount} }` : String(amount);
  if (call.arguments.some(({ type }) => type === 'SpreadElement') || !/^[\w$]*$/.test(field ?? '')) return undefined;
  if (!given) return last && call.arguments.length === index ? addAfter(tree, last, [text]) : undefined;
  if (tree.textOf(given) === 'undefined') return replace(given, text);
  const fields = field && given.type === 'ObjectExpression' ? model.at(given).fields() : undefined;
  if (!field || !fields || fields.isOpen || fields.properties.has(field)) return undefined;
  const entry = tree.childrenOf(given).at(-1);
  return entry ? addAfter(tree, entry, [`${field}: ${amount}`]) : replace(given, text);
}

/** Gives a TTL to the call of a wrapper that takes one, in the wrapper's own unit. */
export function passTtl(
  context: Context,
  { call, via, inner }: Operation,
  seconds: number,
): { edits: TextEdit[]; risk: Risk } {
  const { project } = context.model;
  const name = quoted(context.model, call);
  const [callee, ...others] = project.calleesOf(via[0]);
  const model = callee && project.modelOf(callee.node);
  if (!inner || !model || others.length > 0) decline(`${name} may run several functions`);
  const [parameter] = model.operationsIn(callee.node).flatMap(({ expiry, key }) => {
    if (expiry.kind !== 'set' || !expiry.amount || expiry.isForFields || expiry.unit.endsWith('AT')) return [];
    return (sameKey(key, inner.key) && parameterOf(callee.node, expiry.amount, expiry.unit === 'EX' ? 1000 : 1)) || [];
  });
  if (!parameter) decline(`${name} has no parameter that is plainly its TTL`);
  const amount = (seconds * 1000) / parameter.unit;
  if (!Number.isInteger(amount)) decline(`${name} takes its TTL in a larger unit than the one that you gave`);
  const [declared, given] = [callee.node.params[parameter.index], call.arguments[parameter.index]];
  const defaults = parameter.field && declared?.type === 'AssignmentPattern' ? model.at(declared.right) : undefined;
  const fields = defaults?.fields();
  const hasOthers = !fields || fields.isOpen || [...fields.properties.keys()].some((each) => each !== parameter.field);
  if (defaults && hasOthers && given?.type !== 'ObjectExpression')
    decline(`options with a TTL would replace the default options of ${name}`);
  const edit =
    argumentEdit(context, call, parameter, amount) ??
    decline(`the arguments of ${name} leave no plain place for the TTL`);
  return {
    edits: [edit],
    risk: !decidesOnlyTtl(model, callee.node, parameter, inner) && `${name} may do more with a TTL than give it to SET`,
  };
}

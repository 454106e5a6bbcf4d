import {
  type Call,
  definitionsAt,
  editsBefore,
  functionCalled,
  isFunction,
  lastName,
  memoize,
  type Node,
  propertyName,
  receiverOf,
  type TSESTree,
  unwrap,
} from '@redislint/analysis';
import type { Model } from './model.js';
import { perExpression } from './per-expression.js';
import { receivedBy } from './received.js';
import type { Command } from './types.js';

/** What can happen to a value on its way. Parsing, serialising and copying leave no mark. */
export type Step =
  /** Put into an object or list, or filtered: its parts are still the same. */
  | 'regrouped'
  /** One property of it is taken. */
  | 'picked'
  | 'computed'
  /** Compared by size, as with a limit. `> 0` only asks whether anything is there. */
  | 'ranked'
  /** Compared with another run-time value. */
  | 'matched';

/** A call whose result an expression is made from. */
export interface Origin {
  /** For a load, any awaited expression. */
  call: Node;
  /** Undefined for a call that is not to Redis. */
  command?: Command;
  /** An awaited call to something else, such as a database. Its result is new, whatever it was given. */
  isLoad?: boolean;
  /** The call of the function in this file that sends the command and returns its reply. */
  via?: Call;
  steps: readonly Step[];
  /** The first property that is taken from it by name. */
  field?: string;
}

const KEEPS_VALUE =
  /^(Number|String|Boolean|BigInt|Set|from|all|resolve|structuredClone|toString|catch|flat)$|parse|serialize|stringify|(de|en)(code|crypt)/i;
const REGROUPS = /^(filter|concat|sort|toSorted|reverse|splice|values|chunk|uniq)$/i;
const CONVERTS_REPLY = /^(then|catch|all|resolve)$/;

/** Real values have a handful. */
const MAX_ORIGINS = 24;

const marked = (origins: Origin[], step: Step): Origin[] =>
  origins.map((origin) => (origin.steps.includes(step) ? origin : { ...origin, steps: [...origin.steps, step] }));

function picked(origins: Origin[], field: string | undefined): Origin[] {
  return origins.map((origin) => {
    // Taking a property undoes a helper's wrapping of the reply in an object.
    const steps = origin.steps.filter((step) => !origin.via || step !== 'regrouped');
    return steps.includes('picked') ? { ...origin, steps } : { ...origin, field, steps: [...steps, 'picked'] };
  });
}

const batchesByExec = memoize(({ batches }: Model) => {
  return new Map<Node, Command[]>(batches.flatMap(({ execs, commands }) => execs.map(({ call }) => [call, commands])));
});
const readersOf = memoize(({ commands }: Model) => {
  return new Set(commands.filter(({ traits }) => !traits.writes).map(({ host }) => host));
});

/** The replies and other calls that an expression is made from, through variables, callbacks and local helpers. */
export const originsOf = perExpression<Origin[]>([], (model, node) => {
  const distinct = new Map(trace(model, node).map((each) => [`${each.call.range} ${each.steps} ${each.field}`, each]));
  return [...distinct.values()].sort((a, b) => +!a.command - +!b.command).slice(0, MAX_ORIGINS);
});

/** Whether an expression is made from a command's reply, other than by way of the step `without`. */
export function comesFrom(model: Model, node: Node | null | undefined, read: Command, without?: Step): boolean {
  return originsOf(model, node).some(({ command, steps }) => command === read && !(without && steps.includes(without)));
}

function ofAll(model: Model, nodes: (Node | null | undefined)[]): Origin[] {
  return nodes.flatMap((node) => originsOf(model, node));
}

function trace(model: Model, node: Node): Origin[] {
  const of = (...nodes: (Node | null)[]): Origin[] => ofAll(model, nodes);
  switch (node.type) {
    case 'Identifier': {
      const edits = editsBefore(model.tree, node);
      const origins = [...ofVariable(model, node), ...of(...edits.flatMap(({ values }) => values))];
      return edits.length > 0 ? marked(origins, 'regrouped') : origins;
    }
    case 'CallExpression':
      return ofCall(model, node);
    case 'AwaitExpression':
      return ofPromise(model, unwrap(node.argument));
    case 'MemberExpression':
      return ofMember(model, node);
    case 'ConditionalExpression':
      return of(node.consequent, node.alternate);
    case 'LogicalExpression':
      return of(node.left, node.right);
    case 'BinaryExpression': {
      const sides = of(node.left, node.right);
      if (sides.length === 0) return sides;
      if (/^([<>]|[!=]=)/.test(node.operator) && model.values.number(node.right) === 0) {
        // What is left of an allowance, as in `limit - used > 0`, is a limit turned round.
        const terms = model.tree.all('BinaryExpression', model.tree.definitionOf(node.left));
        if (terms.some(({ operator }) => operator === '-')) return marked(sides, 'ranked');
        if (node.operator === '>') return sides;
      }
      if (/^[<>]=?$/.test(node.operator)) return marked(sides, 'ranked');
      if (!/^[!=]==?$/.test(node.operator)) return marked(sides, 'computed');
      const isFixed = (side: Node): boolean => /^(constant|nothing)$/.test(model.values.of(side).kind);
      return [node.left, node.right].some(isFixed) ? sides : marked(sides, 'matched');
    }
    case 'AssignmentExpression':
      if (node.operator === '=') return of(node.right);
      if (/^(\?\?|\|\|)=$/.test(node.operator)) return of(node.left, node.right);
      return marked(of(node.left, node.right), 'computed');
    case 'UpdateExpression':
      return marked(of(node.argument), 'computed');
    case 'UnaryExpression':
    case 'SpreadElement':
      return of(node.argument);
    case 'TemplateLiteral': {
      const parts = ofAll(model, node.expressions);
      return node.quasis.some(({ value }) => value.raw !== '') ? marked(parts, 'computed') : parts;
    }
    case 'ArrayExpression':
      return marked(ofAll(model, node.elements), 'regrouped');
    case 'ObjectExpression': {
      const parts = ofAll(model, node.properties);
      const isCopy = node.properties.length === 1 && node.properties[0]?.type === 'SpreadElement';
      return isCopy ? parts : marked(parts, 'regrouped');
    }
    case 'Property':
      return of(node.value);
    case 'NewExpression':
      return ofAll(model, node.arguments);
    default:
      return [];
  }
}

/** What a variable was given, before any change to the object or list in it. */
function ofVariable(model: Model, use: TSESTree.Identifier): Origin[] {
  return definitionsAt(model.tree, use)
    .flatMap((target) => receivedBy(model, target) ?? [])
    .flatMap(({ value, index, fields }) => {
      return fields.reduce(picked, index === undefined ? originsOf(model, value) : ofElement(model, value, index));
    });
}

function ofMember(model: Model, node: TSESTree.MemberExpression): Origin[] {
  const [object, { property }] = [unwrap(node.object), node];
  const field = propertyName(node);
  if (property.type === 'Literal' && typeof property.value === 'number')
    return ofElement(model, object, property.value);
  if (field === 'length') return marked(originsOf(model, object), 'computed');
  if (object.type !== 'Identifier' || field === undefined) return picked(originsOf(model, object), field);
  // A property is not changed by edits to the others, and an assignment to it replaces it.
  const edits = editsBefore(model.tree, object).filter((edit) => (edit.field ?? field) === field);
  const isReplaced = edits.every(({ node: edit }) => {
    return edit.type === 'AssignmentExpression' && edit.operator === '=' && propertyName(edit.left) === field;
  });
  const assigned = ofAll(
    model,
    edits.flatMap(({ values }) => values),
  );
  const origins = [...picked(ofVariable(model, object), field), ...assigned];
  return isReplaced ? origins : marked(origins, 'regrouped');
}

/** One of the results of `Promise.all([…])` or of a batch. Of any other list, the list's own origins. */
function ofElement(model: Model, list: Node, index: number): Origin[] {
  let source = model.tree.definitionOf(list);
  while (source.type === 'AwaitExpression' || source.type === 'LogicalExpression') {
    source = unwrap(source.type === 'AwaitExpression' ? source.argument : source.left);
  }
  const command = batchesByExec(model).get(source)?.[index];
  if (command) return originsOf(model, command.call);
  const [promises] = source.type === 'CallExpression' && lastName(source) === 'all' ? source.arguments : [];
  const promise = promises?.type === 'ArrayExpression' ? promises.elements[index] : undefined;
  return promise ? ofPromise(model, unwrap(promise)) : originsOf(model, list);
}

function ofPromise(model: Model, promise: Node): Origin[] {
  const origins = originsOf(model, promise);
  const load = { call: promise, isLoad: true, steps: [] };
  const hasReply = origins.some(({ command }) => command);
  if (promise.type !== 'CallExpression') return hasReply ? origins : [load];
  const name = lastName(promise) ?? '';
  const isReply = origins.some(({ via }) => via === promise) || batchesByExec(model).has(promise);
  const isConverted = hasReply && (CONVERTS_REPLY.test(name) || KEEPS_VALUE.test(name));
  if (model.commandAt(promise) || isReply || isConverted) return origins;
  // A callback that is handed a whole value gives back its next state.
  const isCallback = model.tree.scopes.bindingOf(promise.callee)?.kind === 'parameter';
  return [load, ...(isCallback ? origins.filter(({ command, steps }) => command && !steps.includes('picked')) : [])];
}

function ofCall(model: Model, call: Call): Origin[] {
  const { tree } = model;
  const command = model.commandAt(call);
  if (command) return [{ call, command, steps: [] }];
  const queued = batchesByExec(model).get(call);
  if (queued) return queued.flatMap((each) => originsOf(model, each.call));
  const fn = functionCalled(tree, call);
  const returned = ofAll(model, fn && readersOf(model).has(fn) ? tree.returnedBy(fn) : []).filter(
    (each) => each.command,
  );
  if (returned.length > 0) return returned.map((origin) => ({ ...origin, via: call }));

  const name = lastName(call) ?? '';
  const [callback] = call.arguments;
  if (isFunction(callback) && /^(then|map|flatMap)$/.test(name)) {
    const mapped = ofAll(model, tree.returnedBy(callback));
    return name === 'then' ? mapped : marked(mapped, 'regrouped');
  }
  const inputs = ofAll(model, [receiverOf(call), ...call.arguments]);
  if (KEEPS_VALUE.test(name) || name === 'on') return inputs;
  // With a start and an end it takes a chunk of a list. With a start alone it cuts off the head of a text.
  const isChunk = name === 'slice' && call.arguments.length === 2 && !/prefix/i.test(tree.textOf(call));
  if (isChunk || REGROUPS.test(name)) return marked(inputs, 'regrouped');
  return [...marked(inputs, 'computed'), { call, steps: [] }];
}

/** The command whose reply holds the names in an expression, as the server gave them. By default KEYS or SCAN. */
export function listingBehind(model: Model, node: Node, names = /^(keys|scan)$/): Command | undefined {
  const listings = originsOf(model, node).filter(({ command }) => command && names.test(command.name));
  return listings.some(({ steps }) => steps.includes('computed')) ? undefined : listings[0]?.command;
}

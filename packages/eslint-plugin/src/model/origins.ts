import { memoize } from '../collections.js';
import {
  type Call,
  callTaking,
  type FunctionNode,
  type Identifier,
  isFunction,
  lastName,
  type Node,
  propertyName,
  receiverOf,
  unwrap,
  wrapped,
} from '../syntax/ast.js';
import { definitionsAt, editsBefore, functionCalled } from '../syntax/variables.js';
import type { Model } from './model.js';
import type { Command } from './types.js';

/** What can happen to a value on its way. Parsing, serialising and copying leave no mark. */
export type Step =
  /** Put into an object or list, or filtered: its parts are still the same. */
  | 'regrouped'
  /** One property of it is taken. */
  | 'picked'
  | 'computed'
  /** Compared by size, as with a limit. */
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

// Real values have a handful of origins, a few steps away.
const MAX_DEPTH = 60;
const MAX_ORIGINS = 24;

const marked = (origins: Origin[], step: Step): Origin[] =>
  origins.map((origin) => (origin.steps.includes(step) ? origin : { ...origin, steps: [...origin.steps, step] }));

const picked = (origins: Origin[], field: string | undefined): Origin[] =>
  marked(
    origins.map((origin) => (origin.steps.includes('picked') ? origin : { ...origin, field })),
    'picked',
  );

class Tracer {
  readonly #known = new Map<Node, Origin[]>();
  readonly #batchReplies: Map<Node, Command[]>;
  readonly #readers: Set<FunctionNode>;
  #depth = 0;

  constructor(private readonly model: Model) {
    this.#batchReplies = new Map(
      model.batches.flatMap(({ execs, commands }) => execs.map(({ call }) => [call, commands] as const)),
    );
    this.#readers = new Set(model.commands.flatMap(({ host, traits }) => (host && !traits.writes ? host : [])));
  }

  of(expression: Node | null | undefined): Origin[] {
    if (!expression || this.#depth > MAX_DEPTH) return [];
    const node = unwrap(expression);
    let origins = this.#known.get(node);
    if (!origins) {
      this.#known.set(node, []);
      this.#depth++;
      const distinct = new Map(
        this.#trace(node).map((each) => [`${each.call.range} ${each.steps} ${each.field}`, each]),
      );
      this.#depth--;
      origins = [...distinct.values()].sort((a, b) => +!a.command - +!b.command).slice(0, MAX_ORIGINS);
      this.#known.set(node, origins);
    }
    return origins;
  }

  #all(nodes: (Node | null | undefined)[]): Origin[] {
    return nodes.flatMap((node) => this.of(node));
  }

  #trace(node: Node): Origin[] {
    switch (node.type) {
      case 'Identifier':
        return this.#variable(node);
      case 'CallExpression':
        return this.#call(node);
      case 'AwaitExpression':
        return this.#awaited(unwrap(node.argument));
      case 'MemberExpression':
        if (node.computed && node.property.type === 'Literal' && typeof node.property.value === 'number') {
          return this.#element(node.object, node.property.value);
        }
        if (lastName(node) === 'length') return marked(this.of(node.object), 'computed');
        return picked(this.of(node.object), propertyName(node));
      case 'ConditionalExpression':
        return this.#all([node.consequent, node.alternate]);
      case 'LogicalExpression':
        return this.#all([node.left, node.right]);
      case 'BinaryExpression': {
        const sides = this.#all([node.left, node.right]);
        if (/^[<>]=?$/.test(node.operator)) return marked(sides, 'ranked');
        if (!/^[!=]==?$/.test(node.operator)) return marked(sides, 'computed');
        const isFixed = (side: Node): boolean => /^(constant|nothing)$/.test(this.model.values.of(side).kind);
        return sides.length === 0 || [node.left, node.right].some(isFixed) ? sides : marked(sides, 'matched');
      }
      case 'AssignmentExpression':
        if (node.operator === '=') return this.of(node.right);
        if (/^(\?\?|\|\|)=$/.test(node.operator)) return this.#all([node.left, node.right]);
        return marked(this.#all([node.left, node.right]), 'computed');
      case 'UpdateExpression':
        return marked(this.of(node.argument), 'computed');
      case 'UnaryExpression':
      case 'SpreadElement':
        return this.of(node.argument);
      case 'TemplateLiteral': {
        const parts = this.#all(node.expressions);
        return node.quasis.some(({ value }) => value.raw !== '') ? marked(parts, 'computed') : parts;
      }
      case 'ArrayExpression':
        return marked(this.#all(node.elements), 'regrouped');
      case 'ObjectExpression': {
        const isCopy = node.properties.length === 1 && node.properties[0]?.type === 'SpreadElement';
        return isCopy ? this.#all(node.properties) : marked(this.#all(node.properties), 'regrouped');
      }
      case 'Property':
        return this.of(node.value);
      case 'NewExpression':
        return this.#all(node.arguments);
      default:
        return [];
    }
  }

  #variable(use: Identifier): Origin[] {
    const { tree } = this.model;
    const given = definitionsAt(tree, use).flatMap((target) => this.#received(target));
    const edits = editsBefore(tree, use);
    if (edits.length === 0) return given;
    return marked([...given, ...this.#all(edits.flatMap(({ values }) => values))], 'regrouped');
  }

  /** What a declaration, an assignment or a call puts in a name or pattern. */
  #received(target: Node): Origin[] {
    const { parent } = wrapped(target);
    if (isFunction(parent)) return this.#handedTo(parent, parent.params.indexOf(target as never));
    switch (parent?.type) {
      case 'VariableDeclarator':
        return parent.init ? this.of(parent.init) : this.#received(parent.parent);
      case 'ForOfStatement':
        return this.of(parent.right);
      case 'AssignmentExpression':
      case 'UpdateExpression':
        return this.of(parent);
      case 'AssignmentPattern':
      case 'RestElement':
        return this.#received(parent);
      case 'Property':
        return picked(this.#received(parent.parent), propertyName(parent));
      case 'ArrayPattern': {
        const holder = parent.parent;
        const list = holder.type === 'VariableDeclarator' ? holder.init : undefined;
        return list ? this.#element(list, parent.elements.indexOf(target as never)) : this.#received(parent);
      }
      default:
        return [];
    }
  }

  /** What a callback's parameter gets from a promise, a list, a stream or a command that takes a callback. */
  #handedTo(fn: FunctionNode, index: number): Origin[] {
    const call = callTaking(fn);
    if (!call) return [];
    if (this.model.commandAt(call)) return index === 1 ? this.of(call) : [];
    const method = lastName(call) ?? '';
    const isData = method === 'on' && this.model.values.constant(call.arguments[0]) === 'data';
    return index === 0 && (isData || /^(then|map|flatMap|forEach)$/.test(method)) ? this.of(receiverOf(call)) : [];
  }

  /** One of the results of `Promise.all([…])` or of a batch. Of any other list, the list's own origins. */
  #element(list: Node, index: number): Origin[] {
    let source = this.model.tree.definitionOf(list);
    while (source.type === 'AwaitExpression' || source.type === 'LogicalExpression') {
      source = unwrap(source.type === 'AwaitExpression' ? source.argument : source.left);
    }
    const command = this.#batchReplies.get(source)?.[index];
    if (command) return this.of(command.call);
    const [promises] = source.type === 'CallExpression' && lastName(source) === 'all' ? source.arguments : [];
    const promise = promises?.type === 'ArrayExpression' ? promises.elements[index] : undefined;
    return promise ? this.#awaited(unwrap(promise)) : this.of(list);
  }

  #awaited(promise: Node): Origin[] {
    const origins = this.of(promise);
    if (promise.type !== 'CallExpression') {
      return origins.some(({ command }) => command) ? origins : [{ call: promise, isLoad: true, steps: [] }];
    }
    if (this.model.commandAt(promise)) return origins;
    const name = lastName(promise) ?? '';
    const isReply = origins.some(({ via }) => via === promise) || this.#batchReplies.has(promise);
    const isConverted = (CONVERTS_REPLY.test(name) || KEEPS_VALUE.test(name)) && origins.some((each) => each.command);
    if (isReply || isConverted) return origins;
    const load = { call: promise, isLoad: true, steps: [] };
    // A callback that is handed a whole value gives back its next state.
    const isCallback = this.model.tree.scopes.bindingOf(promise.callee)?.kind === 'parameter';
    return [load, ...(isCallback ? origins.filter(({ command, steps }) => command && !steps.includes('picked')) : [])];
  }

  #call(call: Call): Origin[] {
    const { model } = this;
    const command = model.commandAt(call);
    if (command) return [{ call, command, steps: [] }];
    const name = lastName(call) ?? '';
    if (this.#batchReplies.has(call)) {
      return this.#all(this.#batchReplies.get(call)?.map((each) => each.call) ?? []);
    }
    const fn = functionCalled(model.tree, call);
    const results = fn && this.#readers.has(fn) ? model.tree.returnedBy(fn) : [];
    const returned = this.#all(results).filter((origin) => origin.command);
    if (returned.length > 0) return returned.map((origin) => ({ ...origin, via: call }));

    const [callback] = call.arguments;
    if (isFunction(callback) && /^(then|map|flatMap)$/.test(name)) {
      const mapped = this.#all(model.tree.returnedBy(callback));
      return name === 'then' ? mapped : marked(mapped, 'regrouped');
    }
    const inputs = this.#all([receiverOf(call), ...call.arguments]);
    if (KEEPS_VALUE.test(name) || name === 'on') return inputs;
    // With a start and an end it takes a chunk of a list. With a start alone it cuts off the head of a text.
    const isChunk = name === 'slice' && call.arguments.length === 2 && !/prefix/i.test(model.tree.textOf(call));
    if (isChunk || REGROUPS.test(name)) return marked(inputs, 'regrouped');
    return [...marked(inputs, 'computed'), { call, steps: [] }];
  }
}

const tracerOf = memoize((model: Model) => new Tracer(model));

/** The replies and other calls that an expression is made from, through variables, callbacks and local helpers. */
export function originsOf(model: Model, node: Node | undefined): Origin[] {
  return tracerOf(model).of(node);
}

/** The command whose reply holds the names in an expression, as the server gave them. By default KEYS or SCAN. */
export function listingBehind(model: Model, node: Node, names = /^(keys|scan)$/): Command | undefined {
  const listings = originsOf(model, node).filter(({ command }) => command && names.test(command.name));
  return listings.some(({ steps }) => steps.includes('computed')) ? undefined : listings[0]?.command;
}

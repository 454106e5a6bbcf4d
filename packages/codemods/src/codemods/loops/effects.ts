import {
  awaitOf,
  closest,
  contains,
  functionCalled,
  type FunctionNode,
  type Invocation,
  isClass,
  isFunction,
  isWrite,
  lastName,
  type Node,
  propertyName,
  receiverOf,
  rootOf,
  type TSESTree,
  unwrap,
  usesOf,
} from '@redislint/analysis';
import { type Model } from '@redislint/eslint-plugin/internal';
import {
  ARRAY_MUTATOR,
  CLOCK,
  COLLECTION_MUTATOR,
  COMPUTES,
  LOGGER,
  PURE_GLOBAL,
  PURE_METHOD,
  THROWING_GLOBAL,
} from './known-calls.js';
import { mayReachIntoNothing } from './missing.js';
import { isFresh, isOwnedBy, type Place, placeOf } from './places.js';

/** What running some code can do. */
export interface Effects {
  reads: Place[];
  writes: Place[];
  /** Calls that may do anything. */
  unknown: Node[];
  /** Calls to code out of sight that is there for its value. */
  computations: Node[];
  logs: Node[];
  clocks: Node[];
  throwers: Node[];
}

function isCollection({ tree }: Model, node: Node): boolean {
  const inner = unwrap(node);
  const field =
    inner.type === 'MemberExpression' &&
    closest(inner, isClass)?.body.body.find((each) => propertyName(each) === propertyName(inner));
  const declaration = field || tree.scopes.bindingOf(rootOf(inner))?.identifier;
  return [tree.definitionOf(inner), declaration].some(
    (each) => !!each && /(new |: )(Weak)?(Map|Set)\b/.test(tree.textOf(each)),
  );
}

export interface Survey {
  /** The loop that is batched. Its list of items is made once, before anything that moves. */
  loop?: Node;
  /** Nodes to leave out, with all that is in them. */
  skip?: Node[];
  /** The commands that are accounted for. Any other is an unknown effect. */
  sends?: Node[];
  /** The code prepares commands, so a call whose value it uses is a computation whatever its name. */
  prepares?: boolean;
}

class Surveyor {
  readonly effects: Effects = {
    reads: [],
    writes: [],
    unknown: [],
    computations: [],
    logs: [],
    clocks: [],
    throwers: [],
  };

  constructor(
    private readonly model: Model,
    private readonly survey: Survey,
    private readonly entered: Set<Node>,
  ) {}

  visit(node: Node | null | undefined): void {
    if (!node || this.survey.skip?.includes(node) || /^TSType(Annotation|Parameter)/.test(node.type)) return;
    const { tree } = this.model;
    switch (node.type) {
      case 'Identifier':
      case 'ThisExpression':
      case 'MemberExpression':
        return this.#access(node);
      case 'Property':
        return [node.computed ? node.key : undefined, node.value].forEach((each) => this.visit(each));
      case 'CallExpression':
      case 'NewExpression':
        return this.#call(node);
      case 'ForOfStatement':
      case 'ForInStatement':
        return this.#loop(node);
      case 'UnaryExpression':
        if (node.operator === 'delete') this.effects.writes.push(placeOf(tree, node.argument));
        break;
      case 'ThrowStatement':
        this.effects.throwers.push(node);
        break;
      case 'TaggedTemplateExpression':
      case 'ImportExpression':
        this.effects.unknown.push(node);
    }
    for (const child of tree.childrenOf(node)) this.visit(child);
  }

  /** A loop reads which items there are. What it reads in them shows where it uses them. */
  #loop(loop: TSESTree.ForInStatement | TSESTree.ForOfStatement): void {
    const source = this.model.tree.definitionOf(loop.right);
    const isView =
      source.type === 'CallExpression' &&
      source.arguments.length === 0 &&
      /^(keys|values|entries)$/.test(lastName(source) ?? '');
    const place = placeOf(this.model.tree, (isView && receiverOf(source)) || loop.right);
    this.effects.reads.push({ ...place, steps: [...place.steps, 'length'] });
    if (loop !== this.survey.loop) this.#inside(loop.right);
    this.visit(loop.left);
    this.visit(loop.body);
  }

  #access(node: Node): void {
    const { tree } = this.model;
    const binding = tree.scopes.bindingOf(node);
    if (binding?.identifier.range[0] === node.range[0]) return;
    if (!isWrite(node)) return this.#steps(node);
    const isVariable = node.type === 'Identifier';
    const place = isVariable ? { root: binding ?? node.name, steps: [], node, isAssigned: true } : placeOf(tree, node);
    this.effects.writes.push(place);
    if (node.parent?.type !== 'AssignmentExpression' || node.parent.operator !== '=') this.effects.reads.push(place);
    this.#inside(node);
  }

  #steps(node: Node, ...more: string[]): void {
    const place = placeOf(this.model.tree, node);
    this.effects.reads.push({ ...place, steps: [...place.steps, ...more] });
    this.#inside(node);
  }

  /** What is computed on the way to a place. */
  #inside(node: Node): void {
    const inner = unwrap(node);
    if (inner.type === 'Identifier' || inner.type === 'ThisExpression') return;
    if (inner.type !== 'MemberExpression') return this.visit(inner);
    if (inner.computed) this.visit(inner.property);
    if (!this.survey.prepares && mayReachIntoNothing(this.model, inner)) this.effects.throwers.push(inner);
    this.#inside(inner.object);
  }

  #call(call: Invocation): void {
    const { model, effects } = this;
    const { tree } = model;
    const [receiver, name] = [receiverOf(call), lastName(call) ?? ''];
    for (const argument of call.arguments) this.visit(argument);
    const command = model.commandAt(call);
    const isGlobal = rootOf(call.callee).type === 'Identifier' && !tree.scopes.bindingOf(rootOf(call.callee));
    const path = tree.textOf(unwrap(call.callee)).replaceAll('?.', '.');

    if (command?.batch && receiver) return this.#mutate(receiver);
    if (command) return void (this.survey.sends?.includes(call) ? this.visit(receiver) : effects.unknown.push(call));
    if (LOGGER.test(path)) return void effects.logs.push(call);
    if (isGlobal && (CLOCK.test(path) || (path === 'Date' && call.arguments.length === 0)))
      return void effects.clocks.push(call);
    if (isGlobal && THROWING_GLOBAL.test(path)) return void effects.throwers.push(call);
    if (isGlobal && PURE_GLOBAL.test(path)) return;
    if (isGlobal && path === 'Object.assign' && call.arguments[0]) return this.#mutate(call.arguments[0]);
    const callee = unwrap(call.callee);
    if (!this.survey.prepares && callee.type === 'MemberExpression' && mayReachIntoNothing(model, callee))
      effects.throwers.push(call);
    const value = model.values.of(call);
    if (value.kind === 'client' && !value.isFresh) return;

    const fn = call.type === 'CallExpression' && functionCalled(tree, call);
    if (fn) return this.#enter(fn, call);
    if (receiver && (ARRAY_MUTATOR.test(name) || (COLLECTION_MUTATOR.test(name) && isCollection(model, receiver)))) {
      return this.#mutate(receiver);
    }
    if (receiver) this.visit(receiver);
    const isOnReply = !!awaitOf(call) && !!this.survey.sends?.some((send) => contains(receiver, send));
    if (receiver && PURE_METHOD.test(name) && (usesOf(tree, call).length > 0 || name === 'forEach' || isOnReply))
      return this.#callback(call);
    if (value.kind === 'text' || value.kind === 'constant') return;
    const isForValue =
      usesOf(tree, call).length > 0 && (this.survey.prepares || COMPUTES.test(name) || call.type === 'NewExpression');
    if (!isForValue) return void effects.unknown.push(call);
    effects.computations.push(call);
    effects.throwers.push(call);
  }

  /** A callback that is given by its name, as in `ids.map(keyOf)`. */
  #callback(call: Invocation): void {
    const [callback] = call.arguments;
    const takesOne = /^(every|filter|find\w*|flatMap|forEach|map|reduce|some|then|catch)$/.test(lastName(call) ?? '');
    if (takesOne && callback && !isFunction(callback))
      this.#call({ ...call, callee: callback as typeof call.callee, arguments: [] } as Invocation);
  }

  #mutate(target: Node): void {
    if (isFresh(target)) return this.visit(target);
    const place = placeOf(this.model.tree, target);
    this.effects.writes.push({ ...place, steps: [...place.steps, '*'] });
    this.#steps(target, '*');
  }

  #enter(fn: FunctionNode, call: Node): void {
    if (this.entered.has(fn)) return;
    const { model, effects } = this;
    const inner = new Surveyor(model, { prepares: this.survey.prepares }, new Set([...this.entered, fn]));
    [...fn.params, fn.body].forEach((each) => inner.visit(each));
    const { reads, writes, ...calls } = inner.effects;
    const isLocal = ({ root }: Place): boolean => typeof root === 'object' && contains(fn, root.identifier);
    const shared = writes.filter((write) => !isOwnedBy(model.tree, fn, write));
    effects.reads.push(...reads.filter((read) => !isLocal(read)));
    effects.writes.push(...shared.filter((write) => !isLocal(write)));
    for (const kind of ['unknown', 'computations', 'logs', 'clocks', 'throwers'] as const) {
      if (calls[kind].length > 0) effects[kind].push(call);
    }
    // What it changes through a parameter, or does later, cannot be placed.
    if (fn.async || fn.generator || shared.some(isLocal)) effects.unknown.push(call);
  }
}

export function effectsOf(model: Model, nodes: Node[], survey: Survey = {}): Effects {
  const surveyor = new Surveyor(model, survey, new Set());
  for (const node of nodes) surveyor.visit(node);
  return surveyor.effects;
}

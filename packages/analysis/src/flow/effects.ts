import { GLOBALS, METHODS } from '../specs/globals.js';
import {
  contains,
  enclosingFunction,
  type FunctionNode,
  type Invocation,
  isFunction,
  type Node,
  propertyName,
  receiverOf,
  rootOf,
  unwrap,
} from '../syntax/ast.js';
import { type Binding, isWrite } from '../syntax/scopes.js';
import type { Tree } from '../syntax/tree.js';
import { functionCalled } from './variables.js';
import {
  type Builtin,
  builtinOf,
  type BuiltinSource,
  declarationOf,
  globalCalled,
  isIdCall,
  isInOwnObject,
  moduleOf,
} from './definitions.js';
import { classMemberOf, isFixed } from './state.js';

/**
 * - `unknown`: runs code that is out of sight, such as a library's function or a getter, and so may do anything.
 * - `read`: reads state that can change. `environment` is a read of `process.env`, and `clock` of the time or chance.
 * - `dereference`: takes a property of a value, which throws if the value is missing.
 */
export type EffectKind =
  'unknown' | 'await' | 'read' | 'environment' | 'clock' | 'write' | 'log' | 'throw' | 'dereference';

export interface Effect {
  kind: EffectKind;
  /** Where it shows in the code that was asked about. For an effect of a function, that is the call. */
  node: Node;
  /** The variable through which a read or write goes. Undefined for `this`, a global, or inside another function. */
  root?: Binding;
}

/** What the caller knows, and one file does not show. */
export interface Knowledge {
  /** Whether the caller accounts for a call itself, as for a Redis command. Its arguments are still looked at. */
  accountsFor?: (call: Node) => boolean;
  /** It is also asked about the files of the functions that the code calls. */
  builtinOf?: BuiltinSource;
  /** Whether the project has a getter or setter, or else a method, of this name. */
  defines?: (name: string, as: 'accessor' | 'method') => boolean;
}

const MAX_CALL_DEPTH = 8;

class Collector {
  readonly effects: Effect[] = [];

  /** What `scope` declares is its own, so a read of it or an assignment to it is no effect. */
  constructor(
    private readonly tree: Tree,
    private readonly scope: Node,
    private readonly knowledge: Knowledge,
    private readonly callers: Node[] = [],
  ) {}

  visit(node: Node): void {
    if (isFunction(node) || (node.type.startsWith('TS') && !('expression' in node))) return;
    switch (node.type) {
      case 'Identifier':
      case 'ThisExpression':
      case 'MemberExpression':
        return this.#access(node, isWrite(node));
      case 'CallExpression':
      case 'NewExpression':
        return this.#call(node);
      case 'UnaryExpression':
        if (node.operator === 'delete') return this.#access(node.argument, true);
        break;
      case 'Property':
        if (node.parent.type === 'ObjectPattern') this.#property(node);
        if (!node.computed) return this.visit(node.value);
        break;
      case 'BreakStatement':
      case 'ContinueStatement':
        return;
      case 'ArrayPattern':
      case 'SpreadElement':
        this.#add('dereference', node);
        break;
      case 'ThrowStatement':
        this.#add('throw', node);
        break;
      case 'AwaitExpression':
      case 'YieldExpression':
        this.#add('await', node);
        break;
      case 'ForOfStatement':
        if (node.await) this.#add('await', node);
        if (node.await || !this.#builtin(node.right)) this.#add('unknown', node.right);
        break;
      case 'VariableDeclaration':
        // The end of its block runs the value's own code.
        if (node.kind.endsWith('using')) this.#add('unknown', node);
        break;
      default:
        if (/^(TaggedTemplate|Import|Class|JSX)/.test(node.type)) return this.#add('unknown', node);
    }
    for (const child of this.tree.childrenOf(node)) this.visit(child);
  }

  #add(kind: EffectKind, node: Node, root?: Binding): void {
    this.effects.push({ kind, node, root });
  }

  #builtin(node: Node): Builtin | undefined {
    return builtinOf(this.tree, node, this.knowledge.builtinOf);
  }

  #property(node: Node): void {
    const [name, member] = [propertyName(node), classMemberOf(node)];
    const isField = member?.type === 'PropertyDefinition' || member?.type === 'TSParameterProperty';
    const object = node.type === 'MemberExpression' ? node.object : undefined;
    const isOfProcess = !!object && this.tree.textOf(object) === 'process' && !this.tree.scopes.bindingOf(object);
    const mayBeBuiltin = !!object && (!name || /^(length|size|\d+)$/.test(name));
    if (isField || isOfProcess || (mayBeBuiltin && this.#builtin(object))) return;
    const isAccessor = !!member && 'kind' in member && /^[gs]et$/.test(member.kind);
    if (isAccessor || (name && this.knowledge.defines?.(name, 'accessor'))) this.#add('unknown', node);
    else if (object?.type !== 'ThisExpression') this.#add('dereference', node);
  }

  #access(path: Node, writes: boolean): void {
    const { tree } = this;
    const root = rootOf(path);
    const binding = tree.scopes.bindingOf(root);
    if (binding?.identifier.range[0] === path.range[0]) return;
    // Reading a function's own variable seldom matters, so its type is left for the caller to ask about.
    const isLocal =
      !!binding &&
      root === unwrap(path) &&
      !!enclosingFunction(path) &&
      enclosingFunction(binding.identifier) === enclosingFunction(path);
    if (!writes && /^process\.env\b/.test(tree.textOf(path)) && !binding) this.#add('environment', path);
    else if (writes || !isFixed(tree, path, isLocal ? undefined : this.knowledge.builtinOf)) {
      const isOwn = !!binding && contains(this.scope, binding.identifier);
      // A variable of its own can still hold an object that others have too.
      const isPrivate = isOwn && (!writes || isInOwnObject(tree, path) || (root === unwrap(path) && isWrite(path)));
      const isVariable = root.type === 'Identifier' || root.type === 'ThisExpression';
      if (writes ? !isPrivate : isVariable && !isOwn) this.#add(writes ? 'write' : 'read', path, binding);
      for (let step = unwrap(path); step.type === 'MemberExpression'; step = unwrap(step.object)) this.#property(step);
      // An object of a package may have a setter.
      if (writes && declarationOf(tree, root).binding?.kind === 'import') this.#add('unknown', path);
      if (!isVariable) this.visit(root);
    }
    for (let step = unwrap(path); step.type === 'MemberExpression'; step = unwrap(step.object)) {
      if (step.computed) this.visit(step.property);
    }
  }

  #call(call: Invocation): void {
    const { tree, knowledge } = this;
    const receiver = receiverOf(call);
    for (const argument of call.arguments) this.visit(argument);
    if (knowledge.accountsFor?.(call)) return;
    const global = globalCalled(tree, call);
    if (GLOBALS.logs.test(global)) return this.#add('log', call);
    if (isIdCall(tree, call)) return this.#add('clock', call);
    const method = propertyName(unwrap(call.callee)) ?? '';
    const kind =
      receiver && Object.values(METHODS).some((names) => names.test(method)) ? this.#builtin(receiver) : undefined;
    const isOfPrimitive = (): boolean =>
      !!receiver && !global && !moduleOf(tree, rootOf(receiver)) && knowledge.defines?.(method, 'method') === false;

    if ([GLOBALS.primitive, GLOBALS.collection, GLOBALS.other].some((names) => names.test(global))) {
      if (GLOBALS.throws.test(global)) this.#add('throw', call);
      if (GLOBALS.varies.test(global) && call.arguments.length === 0) this.#add('clock', call);
    } else if (receiver && kind === 'collection' && METHODS.writes.test(method)) {
      this.#access(receiver, true);
    } else if (
      receiver &&
      ((kind && METHODS.reads.test(method)) || (METHODS.primitive.test(method) && (kind ?? isOfPrimitive())))
    ) {
      if (!kind) this.#add('dereference', call);
      this.visit(receiver);
    } else {
      if (receiver && receiver.type !== 'ThisExpression') this.visit(receiver);
      return this.#run(call, call.type === 'CallExpression' ? call.callee : call);
    }
    const [first, second] = call.arguments;
    const takesCallback = /^(every|filter|find\w*|flatMap|map|reduce|some|sort)$/.test(method);
    for (const callback of [
      takesCallback ? first : undefined,
      global === 'Array.from' || isFunction(second) ? second : undefined,
    ]) {
      if (callback && !/^(Number|String|Boolean)$/.test(tree.textOf(callback))) this.#run(callback, callback);
    }
  }

  #functionOf(callee: Node): { tree: Tree; fn?: FunctionNode } {
    const { tree, binding } = declarationOf(this.tree, this.tree.definitionOf(callee));
    const member = classMemberOf(unwrap(callee));
    if (member && callee.parent?.type === 'CallExpression') {
      // A subclass can put anything in the place of a method that is not private.
      const isPrivate =
        ('accessibility' in member && member.accessibility === 'private') || tree.textOf(callee).includes('#');
      return { tree, fn: isPrivate ? functionCalled(tree, callee.parent) : undefined };
    }
    const isReplaced = binding && tree.scopes.referencesTo(binding).some(isWrite);
    const value = binding?.kind === 'function' ? binding.declaration : tree.definitionOf(binding?.identifier ?? callee);
    return { tree, fn: !isReplaced && isFunction(value) ? value : undefined };
  }

  /** Adds the effects of a function's body, at the place that calls it. */
  #run(site: Node, callee: Node): void {
    const { tree, fn } = this.#functionOf(callee);
    if (!fn || fn.async || fn.generator || this.callers.includes(fn) || this.callers.length > MAX_CALL_DEPTH) {
      return this.#add('unknown', site);
    }
    const isInline = site === fn;
    const knowledge = isInline ? this.knowledge : { ...this.knowledge, accountsFor: undefined };
    const inner = new Collector(tree, tree === this.tree && contains(this.scope, fn) ? this.scope : fn, knowledge, [
      ...this.callers,
      fn,
    ]);
    for (const part of [...fn.params, fn.body]) inner.visit(part);
    for (const { kind, node, root } of inner.effects) {
      const isOutside = tree === this.tree && root && !contains(fn, root.identifier);
      this.#add(kind, isInline ? node : site, isOutside ? root : undefined);
    }
  }
}

/**
 * All that running some code can do besides giving a value. Functions are followed, into other files too, and what
 * cannot be followed is `unknown`, whatever it is called. Variables that `scope` declares count as the code's own.
 */
export function effectsOf(tree: Tree, code: Node, knowledge: Knowledge = {}, scope: Node = code): Effect[] {
  const collector = new Collector(tree, scope, knowledge);
  collector.visit(code);
  return collector.effects;
}

/** Whether an effect shows if its code runs more or less often. Reading and throwing only matter if the code moves. */
export function isAction({ kind }: Effect): boolean {
  return kind === 'unknown' || kind === 'await' || kind === 'write' || kind === 'log';
}

import {
  allCallsOf,
  type Binding,
  type Call,
  callTaking,
  CLOSING_METHODS,
  type Connection,
  enclosingFunction,
  functionCalled,
  type FunctionNode,
  type Invocation,
  isPrivate,
  lastName,
  methodCallOn,
  Model,
  nameOf,
  type Node,
  type Operation,
  propertyName,
  wrapped,
} from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import { commandAt } from '../commands.js';

/** Everything that is done with one client. */
export interface Uses {
  commands: Operation[];
  /** Its `on('error', …)` calls. */
  listeners: Call[];
  connects: Call[];
  closes: Call[];
  /** Where it, or its state, is only tested. */
  tests: Node[];
  /** The functions out of sight that get it. */
  strangers: string[];
}

const STATEFUL: [RegExp, string][] = [
  [/^select$/i, 'selects a database, which would switch it for every request'],
  [/^(un)?watch$/i, "watches keys, and one request's EXEC would clear another's WATCH"],
  [/^[ps]?(un)?subscribe$|^monitor$/i, 'subscribes, so it needs a connection of its own'],
  [
    /^(auth|hello|reset|readonly|readwrite|client\w*|unref|ref|defineCommand)$/i,
    'changes its own state, which all requests would then share',
  ],
];

function checkCommand({ traits, name, args }: Operation): void {
  const waits = traits.blocks && (!name.startsWith('xread') || args.some((each) => /block/i.test(each.source)));
  if (waits) decline(`the client blocks on ${name.toUpperCase()}, which would hold up every other request`);
}

function isTest(node: Node): boolean {
  const { parent } = wrapped(node);
  if (parent?.type === 'LogicalExpression') return parent.operator === '&&' || isTest(parent);
  return /^(IfStatement|UnaryExpression|BinaryExpression)$/.test(parent?.type ?? '');
}

class Follower {
  readonly uses: Uses = {
    commands: [],
    listeners: [],
    connects: [],
    closes: [],
    tests: [],
    strangers: [],
  };
  readonly #seen = new Set<Binding | Node>();

  constructor(private readonly model: Model) {}

  /** Takes note of what is done with an expression that is the client. */
  follow(node: Node): void {
    const value = wrapped(node);
    const parent = value.parent as Node;
    const method = methodCallOn(value);
    const taker = callTaking(value);
    if (method) return this.#method(method.name, method.call);
    if (taker) return this.#argument(taker, value);
    if (parent.type === 'AwaitExpression') return this.follow(parent);
    if (parent.type === 'ExpressionStatement') return;
    if (parent.type === 'VariableDeclarator') {
      if (parent.parent.kind.endsWith('using')) decline('`using` closes the client at the end of its block');
      return this.#variable(parent.id);
    }
    if (
      parent.type === 'AssignmentExpression' &&
      parent.operator === '=' &&
      parent.parent.type === 'ExpressionStatement'
    ) {
      return this.#variable(parent.left);
    }
    if (parent.type === 'ReturnStatement' || parent.type === 'ArrowFunctionExpression') return this.#returned(value);
    const isState = parent.type === 'MemberExpression' && /^(isOpen|isReady|status)$/.test(propertyName(parent) ?? '');
    if (isTest(isState ? parent : value)) return void this.uses.tests.push(value);
    decline(
      `the client is used at line ${this.model.tree.lines.at(value.range[0]).line} in a way that cannot be followed`,
    );
  }

  #method(name: string, call: Call): void {
    const { model, uses } = this;
    const command = commandAt(model, call);
    const [, objection] = STATEFUL.find(([names]) => names.test(command?.name ?? name)) ?? [];
    if (objection) decline(`the client ${objection}`);
    const hasArguments = call.arguments.some(({ type }) => type !== 'Literal');
    if (hasArguments && (CLOSING_METHODS.test(name) || name === 'connect'))
      decline(`\`${name}()\` may have a callback, which would go with it`);
    if (command) {
      checkCommand(command);
      uses.commands.push(command);
    } else if (CLOSING_METHODS.test(name)) {
      uses.closes.push(call);
    } else if (name === 'connect') {
      uses.connects.push(call);
      this.follow(call);
    } else if (/^(on|once|addListener)$/.test(name)) {
      const event = call.arguments[0] && model.at(call.arguments[0]).constant();
      if (event !== 'error')
        decline(
          `the client listens for ${event ? `'${event}'` : 'an event'}, which a shared connection does not emit for each request`,
        );
      uses.listeners.push(call);
      this.follow(call);
    } else if (/^(multi|MULTI|pipeline)$/.test(name) && !hasArguments) {
      const queued = model.batches.find(({ opener }) => opener?.node === call)?.operations ?? [];
      for (const each of queued) {
        if (each.via.length > 1) uses.strangers.push(lastName(each.call) ?? 'a function');
        else this.#method(each.method, each.call as Call);
      }
    } else if (/^(then|catch|finally)$/.test(name)) {
      decline(`the client is reached through \`.${name}()\`, so await it first`);
    } else if (name !== 'duplicate') {
      decline(`\`${name}()\` may change the state of the connection, which all requests would then share`);
    }
  }

  #privateCallsOf(fn: FunctionNode): Invocation[] | undefined {
    return isPrivate(fn) ? allCallsOf(this.model.project, fn) : undefined;
  }

  #variable(target: Node): void {
    const { tree } = this.model;
    const binding = tree.scopes.bindingOf(target);
    if (!binding || !tree.scopes.isLocalTo(binding, target))
      decline('the client is stored where other code can reach it');
    if (this.#seen.has(binding)) return;
    this.#seen.add(binding);
    const writes = tree.scopes.writesTo(binding);
    const isEmptied = ({ parent }: Node): boolean =>
      parent?.type === 'AssignmentExpression' && this.model.at(parent.right).value().kind === 'nothing';
    if (writes.some((write) => write !== target && !isEmptied(write)))
      decline(`\`${binding.identifier.name}\` also holds other clients`);
    for (const use of tree.scopes.referencesTo(binding)) if (!writes.includes(use)) this.follow(use);
  }

  #argument(call: Invocation, value: Node): void {
    const { tree } = this.model;
    const fn = call.type === 'CallExpression' ? functionCalled(tree, call) : undefined;
    const parameter = fn?.params[call.arguments.findIndex((each) => each === value)];
    if (!fn || parameter?.type !== 'Identifier') return void this.uses.strangers.push(lastName(call) ?? 'a function');
    const { closes, connects, listeners } = this.uses;
    const count = (): number => closes.length + connects.length + listeners.length;
    const before = count();
    this.#variable(parameter);
    if (count() > before && this.#privateCallsOf(fn)?.length !== 1) {
      decline(`\`${nameOf(fn)}()\` opens or closes the client, and has other callers`);
    }
  }

  #returned(value: Node): void {
    const { tree } = this.model;
    const fn = enclosingFunction(value);
    if (!fn || this.#seen.has(fn)) return;
    this.#seen.add(fn);
    const calls =
      this.#privateCallsOf(fn) ?? decline('the client is returned to callers in other files, which may close it');
    if (tree.returnedBy(fn).length > 1) decline(`\`${nameOf(fn)}()\` may also return other clients`);
    for (const call of calls) this.follow(call);
  }
}

/** Follows a new client through variables, helpers and factories. Declines one that cannot be shared. */
export function usesOfClient(model: Model, { node }: Connection): Uses {
  const follower = new Follower(model);
  follower.follow(node);
  return follower.uses;
}

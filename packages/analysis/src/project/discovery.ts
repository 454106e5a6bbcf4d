import { appendTo } from '../collections.js';
import { exportsOf } from '../modules/exports.js';
import { MENTION } from '../modules/reach.js';
import { clientCalled } from '../operations/sites.js';
import type { Settings } from '../settings.js';
import { CHAINING_METHODS, CLOSING_METHODS, OPENING_METHODS } from '../specs/libraries.js';
import { BUILT_IN_METHOD, MAY_GIVE_CLIENT } from '../specs/words.js';
import {
  callTaking,
  enclosingFunction,
  rootOf,
  unwrap,
  type FunctionNode,
  type Invocation,
  lastName,
  type Node,
  receiverOf,
  wrapped,
} from '../syntax/ast.js';
import { type Tree, treeOf } from '../syntax/tree.js';
import { isClientSource } from '../values/clients.js';
import { Evaluator, type Hints } from '../values/evaluator.js';
import { Expression } from '../values/expression.js';
import { methodSpecOf } from '../values/library-objects.js';
import { invoke } from '../values/members.js';
import { termsOf } from '../values/term-builder.js';
import type { Term } from '../values/terms.js';
import { isResolved } from '../values/values.js';
import { carriesRedis, type Knowledge } from './carriers.js';
import { globalsIn, implementationsIn } from './declarations.js';
import { Frontier } from './frontier.js';
import type { Importers } from './importers.js';
import { Leads } from './leads.js';
import { type Imported, importsIn, nodesNamed, ownSeedsOf } from './seeds.js';
import { functionsBehind, type Target, targetsOf } from './targets.js';
import { Wrappers } from './wrappers.js';

/** A few callers show what a parameter is, and the objects of many more would merge into nothing. */
const MAX_GIVEN = 12;

/** A file that has to do with Redis. */
export interface Member {
  leads: Leads;
  imports: Imported[];
  /** Its calls on a client, and with their targets its calls of the project's functions. */
  calls: Map<Invocation, FunctionNode[] | 'client'>;
}

/** Most calls on what may lead to Redis are on a reply, and finding that out can mean parsing other files. */
function isBuiltIn(call: Invocation): boolean {
  const receiver = receiverOf(call);
  return !!receiver && BUILT_IN_METHOD.test(lastName(call) ?? '') && !MENTION.test(lastName(receiver) ?? '');
}

/** A client that is handed through more untyped parameters than this is lost. */
const MAX_ROUNDS = 4;

/**
 * Finds the Redis code of a project. It starts from the files that mention Redis, and follows forward the exports and
 * arguments that carry a client or a wrapper. No other file is parsed, unless a value has to be looked up in it.
 */
export class Discovery implements Knowledge {
  readonly members = new Map<Tree, Member>();
  /** The files that may have to do with Redis and could not be read, each with the cause. */
  readonly failures = new Map<string, unknown>();
  readonly wrappers = new Wrappers();
  readonly frontier: Frontier;
  evaluator: Evaluator;
  readonly #hints: Hints = { given: new Map(), globals: new Map(), givesData: (call) => this.#givesData(call) };
  readonly #takenForData = new Set<Node>();
  readonly #implementations = new Map<Node, Term>();
  readonly #examined = new Set<Node>();
  #hasNewHints = false;

  constructor(importers: Importers, settings: Settings) {
    this.frontier = new Frontier(importers, settings, this.#hints.globals);
    this.evaluator = new Evaluator(settings, this.#hints);
    this.#drain();
    // What was evaluated before a hint came may have missed it.
    for (let round = 1; this.#hasNewHints && round < MAX_ROUNDS; round++) {
      this.#hasNewHints = false;
      this.evaluator = new Evaluator(settings, this.#hints);
      for (const tree of this.members.keys()) this.frontier.enqueue(tree.file);
      this.#drain();
    }
  }

  isLead(node: Node | null | undefined): boolean {
    return !!node && !!this.members.get(treeOf(node))?.leads.has(node);
  }

  isImplemented(declaration: Node): boolean {
    return this.#implementations.has(declaration);
  }

  targetsOf(site: Expression): Target[] {
    return targetsOf(site, this.#implementations);
  }

  functionsBehind(callee: Expression): Target[] {
    return functionsBehind(callee, this.#implementations);
  }

  /** The wrappers that a call runs. Undefined for a call on a client. */
  wrappersAt(call: Invocation): FunctionNode[] | undefined {
    const targets = this.members.get(treeOf(call))?.calls.get(call) ?? [];
    return targets === 'client' ? undefined : targets.filter((fn) => this.wrappers.has(fn));
  }

  #drain(): void {
    for (const module of this.frontier.drain()) {
      try {
        const { parsed } = module;
        if (parsed instanceof Error) throw parsed;
        this.#scan(parsed);
      } catch (error) {
        // A fault in one file should not cost the results of all the others.
        this.failures.set(module.file, error);
        if (!this.frontier.isCarried(module.file, '*')) this.frontier.carry(module.file, '*');
      }
    }
  }

  #memberOf(tree: Tree): Member {
    let member = this.members.get(tree);
    if (!member) {
      this.members.set(tree, (member = { leads: new Leads(tree), imports: importsIn(tree), calls: new Map() }));
      member.leads.add(ownSeedsOf(tree));
    }
    return member;
  }

  /** Makes a node of any file a lead, and has that file read. */
  #lead(node: Node): void {
    const tree = treeOf(node);
    this.#memberOf(tree).leads.add([node]);
    this.frontier.enqueue(tree.file);
  }

  /** What another module's function is awaited for is data, unless that function leads to Redis. This spares parsing it. */
  #givesData(call: Invocation): boolean {
    const { parent } = wrapped(call);
    const isAwaited =
      parent?.type === 'AwaitExpression' || (parent?.type === 'ReturnStatement' && enclosingFunction(call)?.async);
    if (!isAwaited || this.isLead(call.callee) || MAY_GIVE_CLIENT.test(lastName(call) ?? '')) return false;
    const root = rootOf(call.callee);
    const isInjected = root.type === 'ThisExpression' && unwrap(receiverOf(call) ?? root) !== root;
    const isData = isInjected || treeOf(call).scopes.bindingOf(root)?.kind === 'import';
    if (isData) this.#takenForData.add(call);
    return isData;
  }

  /** The same for a call that has turned out to be a lead. Most of those give a reply, which spares another round. */
  #isData(call: Invocation): boolean {
    const site = this.#at(call);
    const result = invoke(site.at(call.callee).value(), 'call', site.args, site);
    return result.kind === 'shape' ? !result.declarations?.some((each) => this.isLead(each)) : result.kind !== 'client';
  }

  #at(node: Node): Expression {
    return new Expression(node, this.evaluator.top);
  }

  #scan(tree: Tree): void {
    const { leads, imports, calls } = this.#memberOf(tree);
    const { globals } = this.#hints;
    leads.add(imports.filter((each) => this.frontier.brings(each, tree.file)).map(({ node }) => node));
    if ([...globals.keys()].some((name) => tree.text.includes(name)))
      leads.add(nodesNamed(tree, (name) => globals.has(name)));
    // A set's iterator also visits the calls that are found on the way.
    for (const call of leads.calls) {
      if (!calls.get(call)?.length && !isBuiltIn(call)) this.#classify(call, calls);
      if (!leads.has(call) && this.#mayGiveMore(call, calls.get(call))) leads.add([call]);
      if (this.#takenForData.delete(call) && !this.#isData(call)) this.#hasNewHints = true;
    }
    // A function may have been called before it was known to return a client.
    if ([...calls].some(([call, targets]) => !leads.has(call) && this.#mayGiveMore(call, targets)))
      this.frontier.enqueue(tree.file);
    for (const argument of leads.arguments) this.#handOver(argument);

    for (const [name, term] of globalsIn(leads)) {
      if (globals.has(name) || !carriesRedis(this.evaluator.evaluate(term, this.evaluator.top), this)) continue;
      globals.set(name, term);
      this.#hasNewHints = true;
      this.frontier.enqueueMentioning(name);
    }
    for (const [type, term] of implementationsIn(leads, this.evaluator, this.wrappers)) {
      if (this.#implementations.has(type)) continue;
      this.#implementations.set(type, term);
      this.#lead(type);
    }
    this.#export(tree, leads);
  }

  #classify(call: Invocation, calls: Member['calls']): void {
    const site = this.#at(call);
    const { method, client } = clientCalled(site) ?? {};
    const targets = method ? [] : this.targetsOf(site).map(({ node }) => node);
    calls.set(call, method ? 'client' : targets);
    const sends =
      method &&
      (!client?.object || methodSpecOf(client, method)) &&
      ![CHAINING_METHODS, CLOSING_METHODS, OPENING_METHODS, /^(duplicate|defineCommand|then|catch)$/].some((each) =>
        each.test(method),
      );
    for (const fn of this.wrappers.learn(call, sends ? 'client' : targets)) {
      if (treeOf(fn) === site.tree) this.#memberOf(site.tree).leads.add([fn]);
      else this.#lead(fn);
    }
  }

  /** Whether a call's result may lead to Redis too, as that of `multi()` or a factory does and a reply does not. */
  #mayGiveMore(call: Invocation, targets: FunctionNode[] | 'client' | undefined): boolean {
    if (!targets) return false;
    if (targets === 'client') return this.#at(call).value().kind !== 'other';
    const givesLead = (fn: FunctionNode): boolean =>
      [fn.returnType, ...treeOf(fn).returnedBy(fn)].some((each) => this.isLead(each));
    // A closure may return what its maker was given.
    const isClosure = (fn: FunctionNode): boolean => !!enclosingFunction(fn) && !this.wrappers.has(fn);
    return targets.length === 0 || targets.some((fn) => givesLead(fn) || isClosure(fn));
  }

  /** Follows a client or a wrapper into the function that it is passed to, whose parameter may have no type. */
  #handOver(argument: Node): void {
    const call = callTaking(argument);
    if (!call || this.#examined.has(argument) || isBuiltIn(call)) return;
    // Most arguments go to other packages, and finding out what one holds can mean parsing many files.
    const targets = this.targetsOf(this.#at(call));
    if (targets.length === 0 || !carriesRedis(this.#at(argument).value(), this)) return;
    this.#examined.add(argument);
    for (const { node: fn, isIndirect } of targets) {
      const index = call.arguments.indexOf(wrapped(argument) as never);
      const parameter = fn.params[index];
      if (!parameter || isIndirect) continue;
      this.#lead(parameter);
      const terms = termsOf(treeOf(fn));
      const declared = terms.annotated(
        terms.parameter(fn, index),
        parameter.type === 'TSParameterProperty' ? parameter.parameter : parameter,
      );
      const seen = this.evaluator.evaluate(declared, this.evaluator.top);
      if (seen.kind === 'client' ? isResolved(seen) : carriesRedis(seen, this)) continue;
      if ((this.#hints.given.get(parameter)?.length ?? 0) >= MAX_GIVEN) continue;
      appendTo(this.#hints.given, parameter, termsOf(treeOf(argument)).of(argument));
      this.#hasNewHints = true;
    }
  }

  #export(tree: Tree, leads: Leads): void {
    const { named, stars, whole } = exportsOf(tree);
    const { file } = tree;
    for (const [name, { term, node }] of [...named, ...(whole ? [['*', whole] as const] : [])]) {
      if (this.frontier.isCarried(file, name)) continue;
      const isCarrier =
        term.kind === 'import'
          ? this.frontier.brings(term, file)
          : (!node || leads.has(node)) &&
            (carriesRedis(this.evaluator.evaluate(term, this.evaluator.top), this, tree) ||
              (!!node && this.functionsBehind(this.#at(node)).some((each) => this.wrappers.has(each.node))));
      if (isCarrier) this.frontier.carry(file, name);
    }
    if (stars.some((specifier) => isClientSource(specifier))) this.frontier.carry(file, '*');
  }
}

import { changed } from '../collections.js';
import type { Settings } from '../settings.js';
import { GLOBAL_MODULES } from '../specs/client-sources.js';
import type { Invocation, Node } from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import { collection, globalValue, operate } from './builtins.js';
import { guessFromName, kept, packageValue } from './clients.js';
import { Expression } from './expression.js';
import { argumentAt, type Frame, frameHolding, frameWithin } from './frame.js';
import { identify } from './identify.js';
import { type Identity, uniqueIdentity } from './identity.js';
import { importedValue } from './imports.js';
import { invoke, memberOf } from './members.js';
import { intersect, merge, refine } from './merge.js';
import { classShape, functionShape, objectShape } from './shapes.js';
import { termsOf } from './term-builder.js';
import { type CallTerm, type ChoiceTerm, ELEMENT, type ImportTerm, type Term } from './terms.js';
import { concatenate, type Lazy, NOTHING, OTHER, partsOf, truthOf, UNKNOWN, type Value } from './values.js';

/** What other files say of values whose own file does not. */
export interface Hints {
  /** The clients and wrappers that callers give to a parameter. */
  given: Map<Node, Term[]>;
  /** The globals that `declare global` or an assignment makes a client. */
  globals: Map<string, Term>;
  /** Whether a call's result can be left unknown. */
  givesData(call: Invocation): boolean;
}

// Real clients are a few dozen steps away. The limits end the rare program that would take for ever.
const MAX_DEPTH = 400;
const MAX_STEPS = 8000;

/** Only a value that may be a client or lead to one survives being one of several. */
const possibly = (value: Value): Value => (/^(client|shape|other)$/.test(value.kind) ? value : UNKNOWN);

/** Works out what terms are, following imports as far as it needs to. */
export class Evaluator {
  readonly top: Frame = { evaluator: this, values: new Map(), ids: new Map() };
  #depth = 0;
  #steps = 0;
  #cycleDepth = Infinity;

  constructor(
    readonly settings: Settings,
    private readonly hints: Hints,
  ) {}

  limited<T>(work: () => T, fallback: T): T {
    if (this.#depth === 0) this.#steps = 0;
    if (this.#depth > MAX_DEPTH || this.#steps++ > MAX_STEPS) return fallback;
    this.#depth++;
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }

  evaluate(term: Term, caller: Frame): Value {
    if (term.kind === 'constant') return term;
    if (term.kind === 'later') return this.evaluate(term.get(), caller);
    const frame = term.kind === 'variable' ? frameHolding(caller, term.scope) : caller;
    let value = frame.values.get(term);
    if (typeof value === 'object') return value;
    if (value !== undefined) {
      // A term that is met again while it is evaluated adds nothing to itself.
      this.#cycleDepth = Math.min(this.#cycleDepth, value);
      return NOTHING;
    }
    const depth = this.#depth;
    const outerCycle = this.#cycleDepth;
    this.#cycleDepth = Infinity;
    frame.values.set(term, depth);
    value = this.limited(() => this.#compute(term, frame), OTHER);
    if (value.kind === 'client' && !value.id && /^(variable|parameter|member|call|self)$/.test(term.kind)) {
      value = changed(value, { id: this.identify(term, frame) });
    }
    // What was worked out inside a cycle lacks the part that was still open.
    const isComplete = this.#cycleDepth >= depth;
    if (isComplete || this.#steps > MAX_STEPS) frame.values.set(term, value);
    else frame.values.delete(term);
    this.#cycleDepth = isComplete ? outerCycle : Math.min(outerCycle, this.#cycleDepth);
    return value;
  }

  identify(term: Term, caller: Frame): Identity {
    const frame = term.kind === 'variable' ? frameHolding(caller, term.scope) : caller;
    let id = frame.ids.get(term);
    if (id) return id;
    const unique = uniqueIdentity();
    frame.ids.set(term, unique);
    id = this.limited(() => identify(term, frame), unique);
    // The term of what is unknown is shared, and stands for something else each time.
    if (term.kind === 'unknown' && !term.node) frame.ids.delete(term);
    else frame.ids.set(term, id);
    return id;
  }

  memberOf(term: Term, frame: Frame, name: string): Value {
    return this.limited(() => memberOf(this.evaluate(term, frame), name), UNKNOWN);
  }

  /** The branch that a choice takes, where its test is known. */
  chosen({ test, then, otherwise }: ChoiceTerm, frame: Frame): Term | undefined {
    const truth = truthOf(this.evaluate(test, frame));
    return truth === undefined ? undefined : truth ? then : otherwise;
  }

  /** The expression that a file of the project exports for an import. */
  exported(term: ImportTerm): Expression | undefined {
    const module = importedValue(changed(term, { name: '*' }), this);
    return module.kind === 'shape' ? module.spelled?.(term.name) : undefined;
  }

  #global(name: string): Value {
    const module = GLOBAL_MODULES.get(name);
    if (module) return packageValue(module, '');
    const declared = this.hints.globals.get(name);
    return declared ? kept(possibly(this.evaluate(declared, this.top))) : guessFromName(name, globalValue(name));
  }

  #call({ callee, node }: CallTerm, frame: Frame): Value {
    if (node && this.hints.givesData(node)) return UNKNOWN;
    const site = node && new Expression(node, frame);
    const how = node?.type === 'NewExpression' ? 'construct' : 'call';
    const made = invoke(this.evaluate(callee, frame), how, site?.args ?? [], site);
    if (made.kind !== 'client' || !made.isFresh || !node || !termsOf(treeOf(node)).stores.replacesBatches) return made;
    // Its file assigns to `multi` or `pipeline`, so its batches may answer in any way.
    return { ...made, own: (name) => (/^(multi|pipeline)$/.test(name) ? OTHER : made.own?.(name)) };
  }

  #compute(term: Exclude<Term, { kind: 'constant' | 'later' }>, frame: Frame): Value {
    const evaluate = (inner: Term): Value => this.evaluate(inner, frame);
    const lazy = (inner: Term): Lazy => ({ value: () => evaluate(inner), id: () => this.identify(inner, frame) });
    switch (term.kind) {
      case 'unknown':
        return UNKNOWN;
      case 'other':
        return OTHER;
      case 'nothing':
        return NOTHING;
      case 'global':
        return this.#global(term.name);
      case 'import':
        return importedValue(term, this);
      case 'variable':
        return guessFromName(term.name, evaluate(term.value));
      case 'stored':
        return evaluate(term.value);
      case 'parameter': {
        const argument = argumentAt(frame, term.owner, term.index);
        if (argument) return argument.value();
        const given = this.hints.given.get(term.node)?.map((each) => kept(this.evaluate(each, this.top)));
        // Callers that cannot be seen may pass something else.
        return possibly(given ? merge([evaluate(term.unbound), ...given, OTHER]) : evaluate(term.unbound));
      }
      case 'member': {
        const key = evaluate(term.key);
        const name = key.kind === 'constant' ? String(key.value) : ELEMENT;
        const isGlobal = this.hints.globals.has(name) && this.identify(term.of, frame).name === 'globalThis';
        return isGlobal ? this.#global(name) : guessFromName(name, memberOf(evaluate(term.of), name));
      }
      case 'call':
        return this.#call(term, frame);
      case 'instance':
        return invoke(evaluate(term.of), 'construct', term.args?.map(lazy) ?? []);
      case 'self': {
        const { self, scope } = frameHolding(frame, term.node);
        return kept(
          self && scope === term.node
            ? self()
            : invoke(this.evaluate(term.of, frameHolding(frame, term.node)), 'construct', []),
        );
      }
      case 'type':
        return {
          kind: 'shape',
          declarations: [term.node],
          construct: (args) => {
            if (!term.isGeneric || args.length === 0) return evaluate(term.of);
            return this.evaluate(term.of, frameWithin(frame, { scope: term.node, args }));
          },
        };
      case 'template':
        return concatenate(term.parts.map(lazy).flatMap(partsOf));
      case 'operator': {
        const [left, right] = term.operands.map(lazy);
        return left ? operate(term.operator, left, right) : OTHER;
      }
      case 'choice': {
        // A flag that looks constant may be set from another file, which is no reason to lose sight of a client.
        const merged = merge([evaluate(term.then), evaluate(term.otherwise)]);
        const isSettled = merged.kind === 'client' && merged.topology !== 'mixed';
        const chosen = isSettled ? undefined : this.chosen(term, frame);
        const value = chosen && evaluate(chosen);
        return value && (merged.kind !== 'client' || value.kind === 'client') ? value : merged;
      }
      case 'either':
        return merge(term.terms.map(evaluate));
      case 'intersection':
        return intersect(term.terms.map(evaluate));
      case 'typed': {
        const value = evaluate(term.value);
        return value.kind === 'constant' || value.kind === 'text' ? value : refine(value, evaluate(term.declared));
      }
      case 'defaulted': {
        const value = evaluate(term.value);
        if (value.kind === 'nothing') return evaluate(term.fallback);
        return value.kind === 'unknown' ? merge([value, evaluate(term.fallback)]) : value;
      }
      case 'kept': {
        const value = evaluate(term.of);
        return value.kind === 'client' && value.isFresh && (term.when?.() ?? true) ? kept(value) : value;
      }
      case 'possibly':
        return possibly(evaluate(term.of));
      case 'object':
        return objectShape(term, frame);
      case 'collection':
        return collection(() => kept(evaluate(term.element)), term.items?.map(lazy));
      case 'function':
        return functionShape(term, frame);
      case 'class':
        return classShape(term, frame);
    }
  }
}

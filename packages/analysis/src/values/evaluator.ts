import type { Settings } from '../settings.js';
import { arithmetic, collection, globalValue } from './builtins.js';
import { guessFromName, kept } from './clients.js';
import { identify, MAX_ID_LENGTH, NAMELESS } from './identity.js';
import { importedValue } from './imports.js';
import { invoke, memberOf } from './members.js';
import { intersect, merge, refine } from './merge.js';
import {
  type ClassTerm,
  ELEMENT,
  type FunctionTerm,
  type ObjectTerm,
  type ParameterTerm,
  type Term,
  UNKNOWN_TERM,
} from './terms.js';
import { concatenate, type Lazy, NOTHING, OTHER, partsOf, type Shape, UNKNOWN, type Value } from './values.js';

/** One call of a function, or the top level. */
interface Frame {
  values: Map<Term, Value>;
  ids: Map<Term, string>;
  /** The function, or the generic type, that has the parameters. */
  owner?: Term;
  /** Undefined for a call that only a type describes. */
  args?: Lazy[];
  site?: string;
  closure?: Frame;
}

// Real clients are a few dozen steps away. The limits end the rare program that would take for ever.
const MAX_DEPTH = 300;
const MAX_STEPS = 5000;

/** Works out what terms are, following imports as far as it needs to. */
export class Evaluator {
  readonly #top: Frame = { values: new Map(), ids: new Map() };
  readonly #running = new Map<FunctionTerm, number>();
  #depth = 0;
  #steps = 0;

  constructor(private readonly config: Settings) {}

  lazy(term: Term, frame = this.#top): Lazy {
    return { value: () => this.#evaluate(term, frame), id: () => this.#identify(term, frame) };
  }

  #identify(term: Term, caller: Frame): string {
    const frame = this.#frameOf(term, caller);
    const lazy = (inner: Term): Lazy => this.lazy(inner, frame);
    const argument = (parameter: ParameterTerm): Lazy | undefined => this.#argument(parameter, frame);
    const id =
      frame.ids.get(term) ?? this.#limited(() => identify(term, { lazy, argument, site: frame.site }), NAMELESS);
    frame.ids.set(term, id.length > MAX_ID_LENGTH ? NAMELESS : id);
    return id;
  }

  #frameOf(term: Term, caller: Frame): Frame {
    return term.kind === 'variable' && term.isTopLevel ? this.#top : caller;
  }

  #limited<T>(work: () => T, fallback: T): T {
    if (this.#depth === 0) this.#steps = 0;
    if (this.#depth > MAX_DEPTH || this.#steps++ > MAX_STEPS) return fallback;
    this.#depth++;
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }

  #evaluate(term: Term, caller: Frame): Value {
    const frame = this.#frameOf(term, caller);
    let value = frame.values.get(term);
    if (value) return value;
    // A term that is met again while it is evaluated adds nothing to itself.
    frame.values.set(term, NOTHING);
    value = this.#limited(() => this.#compute(term, frame), OTHER);
    if (value.kind === 'client' && !value.id && /^(variable|parameter|member|call)$/.test(term.kind)) {
      value = { ...value, id: this.#identify(term, frame) };
    }
    frame.values.set(term, value);
    return value;
  }

  #compute(term: Term, frame: Frame): Value {
    const evaluate = (inner: Term): Value => this.#evaluate(inner, frame);
    const lazy = (inner: Term): Lazy => this.lazy(inner, frame);
    switch (term.kind) {
      case 'constant':
        return term;
      case 'unknown':
        return UNKNOWN;
      case 'other':
        return OTHER;
      case 'nothing':
        return NOTHING;
      case 'global':
        return guessFromName(term.name, globalValue(term.name));
      case 'import':
        return importedValue(term, this.config, (exported) => this.#evaluate(exported, this.#top));
      case 'variable':
        return guessFromName(term.name, evaluate(term.value));
      case 'parameter':
        return this.#argument(term, frame)?.value() ?? evaluate(term.unbound);
      case 'member': {
        const key = evaluate(term.key);
        const name = key.kind === 'constant' ? String(key.value) : ELEMENT;
        return guessFromName(name, memberOf(evaluate(term.of), name));
      }
      case 'call': {
        const made = invoke(evaluate(term.callee), term.isNew ? 'construct' : 'call', term.args.map(lazy), term.site);
        if (made.kind !== 'client' || !made.isFresh || !term.replacesBatches) return made;
        return { ...made, own: (name) => (/^(multi|pipeline)$/.test(name) ? OTHER : made.own?.(name)) };
      }
      case 'instance':
        return invoke(evaluate(term.of), 'construct', term.args?.map(lazy) ?? []);
      case 'type':
        return {
          kind: 'shape',
          construct: (args) => {
            if (!term.isGeneric || args.length === 0) return evaluate(term.of);
            return this.#evaluate(term.of, { values: new Map(), ids: new Map(), owner: term.of, args, closure: frame });
          },
        };
      case 'template':
        return concatenate(term.parts.map(lazy).flatMap(partsOf));
      case 'arithmetic':
        return arithmetic(term.operator, lazy(term.left), lazy(term.right));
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
      case 'kept':
        return kept(evaluate(term.of));
      case 'possibly': {
        const value = evaluate(term.of);
        return value.kind === 'client' || value.kind === 'shape' || value.kind === 'other' ? value : UNKNOWN;
      }
      case 'object':
        return this.#object(term, frame);
      case 'collection':
        return collection(() => kept(evaluate(term.element)), term.items?.map(lazy));
      case 'function':
        return this.#function(term, frame);
      case 'class':
        return this.#class(term, frame);
    }
  }

  #memberOf(term: Term, frame: Frame, name: string): Value {
    return this.#limited(() => memberOf(this.#evaluate(term, frame), name), UNKNOWN);
  }

  #argument({ owner, index }: ParameterTerm, frame: Frame | undefined): Lazy | undefined {
    while (frame && frame.owner !== owner) frame = frame.closure;
    return frame?.args && (frame.args[index] ?? { value: () => NOTHING, id: () => 'undefined' });
  }

  #object({ entries, isType }: ObjectTerm, frame: Frame): Shape {
    const own = (name: string): Term | undefined => entries.findLast((entry) => entry.name === name)?.value;
    return {
      kind: 'shape',
      idOf: (name) => {
        const term = isType ? undefined : own(name);
        return term && this.lazy(term, frame).id();
      },
      member: (name) => {
        const found: Value[] = [];
        for (const entry of entries.toReversed()) {
          if (entry.name === name) return merge([...found, this.#evaluate(entry.value, frame)]);
          const spread = entry.name === undefined ? this.#memberOf(entry.value, frame, name) : NOTHING;
          if (spread.kind === 'constant' || spread.kind === 'text') return merge([...found, spread]);
          if (spread !== NOTHING) found.push(spread);
        }
        const indexed = own(ELEMENT);
        if (name !== ELEMENT) return merge(indexed ? [...found, this.#evaluate(indexed, frame)] : found);
        // Any property may be meant. A table of clients shows what it is in its first few.
        return merge([UNKNOWN, ...entries.slice(0, 10).map(({ value }) => this.#evaluate(value, frame))]);
      },
    };
  }

  #function(fn: FunctionTerm, closure: Frame): Shape {
    return {
      kind: 'shape',
      file: fn.file,
      member: (name) => {
        const parameter = fn.parameters?.[Number(/^\((\d+)\)$/.exec(name)?.[1])];
        return parameter ? this.#evaluate(parameter, closure) : UNKNOWN;
      },
      call: (args, site) => {
        const running = this.#running.get(fn) ?? 0;
        if (running > 1) return NOTHING;
        this.#running.set(fn, running + 1);
        const result = this.#evaluate(fn.returns, {
          values: new Map(),
          ids: new Map(),
          owner: fn,
          args: site ? args : undefined,
          site,
          closure,
        });
        this.#running.set(fn, running);
        // Each call of a factory is a connection of its own.
        return result.kind === 'client' && result.isFresh && site ? { ...result, id: site } : result;
      },
    };
  }

  #class({ parent, statics, members }: ClassTerm, frame: Frame): Shape {
    const lookUp = (terms: Map<string, Term>, name: string): Value | undefined => {
      const term = terms.get(name);
      return term && this.#evaluate(term, frame);
    };
    return {
      kind: 'shape',
      member: (name) => lookUp(statics, name) ?? this.#memberOf(parent ?? UNKNOWN_TERM, frame, name),
      construct: (args, site) => {
        const inherited = this.#limited(
          () => invoke(this.#evaluate(parent ?? UNKNOWN_TERM, frame), 'construct', args, site),
          OTHER,
        );
        if (inherited.kind === 'client' && inherited.library) {
          // The subclass's constructor decides what the client's own gets.
          return { ...inherited, origins: undefined, own: (name) => lookUp(members, name) ?? inherited.own?.(name) };
        }
        const rest = inherited.kind === 'shape' ? inherited : UNKNOWN;
        return { kind: 'shape', member: (name) => lookUp(members, name) ?? memberOf(rest, name) };
      },
    };
  }
}

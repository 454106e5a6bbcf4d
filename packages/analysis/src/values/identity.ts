import { type CallTerm, type ParameterTerm, type Term, VARYING } from './terms.js';
import type { Lazy } from './values.js';

/** Where a term is evaluated. */
export interface Surroundings {
  lazy(term: Term): Lazy;
  argument(parameter: ParameterTerm): Lazy | undefined;
  /** The call whose body the term is in, if it is being evaluated for one. */
  site?: string;
}

/** The id of what has none. */
export const NAMELESS = '?';
export const MAX_ID_LENGTH = 2000;

const GIVES_SOMETHING_NEW = /\b(shift|pop|next|random\w*|nanoid|uuid\w*)$/i;

function callId({ callee, args, site, isNew, isLocal }: CallTerm, where: Surroundings): string {
  const name = where.lazy(callee).id();
  const built = `${name}(${args.map((argument) => where.lazy(argument).id()).join()})`;
  // A call that takes nothing of its caller's, such as `uuid()`, gives something new each time.
  const hasInput = name.includes(VARYING) || args.some(({ kind }) => kind !== 'constant');
  if (!isNew && hasInput && !GIVES_SOMETHING_NEW.test(name) && !built.includes(NAMELESS)) return built;
  // The key map takes calls that are spelled alike for one address.
  const spelling = isNew || hasInput || built.includes(NAMELESS) ? '' : `≈${built}`;
  // Two calls of a function that builds today's key mean the same key.
  return (isLocal ? `${VARYING}${site}${/^Date\b/.test(name) ? '' : (where.site ?? '')}` : `${site}`) + spelling;
}

/** A name for a run-time value, the same for two expressions that are built alike from the same things. */
export function identify(term: Term, where: Surroundings): string {
  const idOf = (inner: Term): string => where.lazy(inner).id();
  switch (term.kind) {
    case 'constant':
      return JSON.stringify(term.value);
    case 'nothing':
      return 'undefined';
    case 'unknown':
      return term.id ? term.id + (where.site ?? '') : NAMELESS;
    case 'possibly':
      return term.id;
    case 'global':
      return term.name;
    case 'import':
      return `${term.specifier} ${term.name}`;
    case 'variable': {
      const id = term.isAlias ? idOf(term.value) : NAMELESS;
      return id.includes(NAMELESS) || id.length > MAX_ID_LENGTH ? term.id : id;
    }
    case 'parameter':
      return where.argument(term)?.id() ?? term.id;
    case 'member': {
      const name = term.key.kind === 'constant' ? String(term.key.value) : undefined;
      const holder = where.lazy(term.of).value();
      const spelled = name && holder.kind === 'shape' && holder.idOf?.(name);
      return spelled && !spelled.includes(NAMELESS) ? spelled : `${idOf(term.of)}.${name ?? idOf(term.key)}`;
    }
    case 'call':
      return callId(term, where);
    case 'instance':
      return 'this';
    case 'template':
      return `\`${term.parts.map(idOf).join()}\``;
    case 'either':
      return `(${term.terms.map(idOf).join('|')})`;
    case 'arithmetic':
      return `(${idOf(term.left)}${term.operator}${idOf(term.right)})`;
    case 'object':
      return `{${term.entries.map(({ name, value }) => `${name}:${idOf(value)}`).join()}}`;
    case 'collection':
      return term.items ? `[${term.items.map(idOf).join()}]` : NAMELESS;
    case 'typed':
    case 'defaulted':
      return idOf(term.value);
    case 'kept':
      return idOf(term.of);
    default:
      return NAMELESS;
  }
}

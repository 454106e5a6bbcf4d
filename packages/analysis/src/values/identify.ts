import path from 'node:path';
import { enclosingFunction, lastName, type Node } from '../syntax/ast.js';
import { Expression } from './expression.js';
import { argumentAt, type Frame } from './frame.js';
import { constantIdentity, type Identity, identityOf, uniqueIdentity } from './identity.js';
import type { CallTerm, Term } from './terms.js';

const GIVES_SOMETHING_NEW = /^(shift|pop|next|random\w*|nanoid|uuid\w*)$/i;

/** What is equal only to itself, and inside a function only within one call of it. */
function own(kind: Identity['kind'], name: string, node: Node, { run }: Frame, parts?: Identity[]): Identity {
  const varies = !!enclosingFunction(node);
  return identityOf(kind, name, parts, { node, varies, run: varies ? run : undefined });
}

function callIdentity({ callee, node }: CallTerm, frame: Frame): Identity {
  if (!node) return uniqueIdentity();
  const parts = [frame.evaluator.identify(callee, frame), ...new Expression(node, frame).args.map((each) => each.id())];
  // A call that takes nothing of its caller's, such as `uuid()`, gives something new each time.
  const hasInput = parts.some((part, index) => (index === 0 ? part.varies : part.kind !== 'constant'));
  const isRepeatable = node.type === 'CallExpression' && hasInput && !GIVES_SOMETHING_NEW.test(lastName(node) ?? '');
  if (isRepeatable) return identityOf('call', '', parts);
  // Two calls of a function that builds today's key mean the same key.
  const isDate = [parts[0], parts[0]?.parts[0]].some((part) => part?.kind === 'global' && part.name === 'Date');
  return own('result', '', node, isDate ? frame.evaluator.top : frame, parts);
}

export function identify(term: Term, frame: Frame): Identity {
  const { evaluator } = frame;
  const idOf = (inner: Term): Identity => evaluator.identify(inner, frame);
  switch (term.kind) {
    case 'constant':
      return constantIdentity(term.value);
    case 'nothing':
      return constantIdentity(undefined);
    case 'global':
      return identityOf('global', term.name);
    case 'import': {
      const { specifier, importer, name } = term;
      const module = specifier.startsWith('.')
        ? path.resolve(importer, '..', specifier.replace(/\.[cm]?[jt]sx?$/, ''))
        : specifier;
      return evaluator.exported(term)?.id() ?? identityOf('member', name, [identityOf('constant', module)]);
    }
    case 'variable': {
      const inner = term.isAlias ? idOf(term.value) : undefined;
      if (inner && inner.kind !== 'opaque') return inner;
      const { name, node, version } = term;
      const isLocal = !!enclosingFunction(node);
      const varies = isLocal || version !== undefined;
      return identityOf('variable', name, [], { node, version, varies, run: isLocal ? frame.run : undefined });
    }
    case 'parameter':
      return argumentAt(frame, term.owner, term.index)?.id() ?? own('parameter', term.name, term.node, frame);
    case 'member': {
      const key = evaluator.evaluate(term.key, frame);
      if (key.kind !== 'constant') return identityOf('member', '', [idOf(term.of), idOf(term.key)]);
      const holder = evaluator.evaluate(term.of, frame);
      const spelled = holder.kind === 'shape' ? holder.spelled?.(String(key.value)) : undefined;
      // A field outlives the call that gave it its value.
      const id = spelled && !(holder.kind === 'shape' && holder.isInstance) ? spelled.id() : undefined;
      return id && id.kind !== 'opaque' ? id : identityOf('member', String(key.value), [idOf(term.of)]);
    }
    case 'call':
      return callIdentity(term, frame);
    case 'self':
      return identityOf('this', 'this', [], { node: term.node });
    case 'template':
      return identityOf('built', '`', term.parts.map(idOf));
    case 'either':
      return identityOf('built', '|', term.terms.map(idOf));
    case 'choice': {
      const chosen = evaluator.chosen(term, frame);
      return chosen ? idOf(chosen) : identityOf('built', '?', [term.test, term.then, term.otherwise].map(idOf));
    }
    case 'operator':
      return identityOf('built', term.operator, term.operands.map(idOf));
    case 'object': {
      const values = term.entries.map(({ value }) => idOf(value));
      return identityOf('built', `{${term.entries.map(({ name }) => name).join()}}`, values);
    }
    case 'collection':
      return term.items ? identityOf('built', '[]', term.items.map(idOf)) : uniqueIdentity();
    case 'defaulted':
      return idOf(evaluator.evaluate(term.value, frame).kind === 'nothing' ? term.fallback : term.value);
    case 'typed':
      return idOf(term.value);
    case 'kept':
      return idOf(term.of);
    case 'stored':
      return idOf(term.place);
    case 'later':
      return idOf(term.get());
    default:
      return 'node' in term && term.node ? own('opaque', '', term.node, frame) : uniqueIdentity();
  }
}

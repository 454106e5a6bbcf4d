import type { Identifier, Node } from '../syntax/ast.js';
import { documentedAliases, documentedType } from '../syntax/jsdoc.js';
import type { TermBuilder } from './term-builder.js';
import { member, resultOf, type Term } from './terms.js';

const NAMED_TYPE =
  /^[?!\s]*(?:(?:Promise|Awaited)\.?<)?(ReturnType<typeof )?(?:import\(['"]([^'"]+)['"]\)|([\w$]+))((?:\.[\w$]+)*)/;

function namedTerm(terms: TermBuilder, type: string | undefined, isAlias = false): Term | undefined {
  const [, isResult, specifier, name, path = ''] = NAMED_TYPE.exec(type ?? '') ?? [];
  const { tree } = terms;
  const aliased = name && !isAlias && documentedAliases(tree).get(name);
  if (aliased) return namedTerm(terms, aliased + path, true);
  const identifier = { type: 'Identifier', name, parent: tree.program, range: [0, 0] } as Identifier;
  if (!specifier && !(name && tree.scopes.bindingOf(identifier))) return undefined;
  const root: Term = specifier
    ? { kind: 'import', importer: tree.file, specifier, name: '*' }
    : terms.reference(identifier);
  const named = path.split('.').slice(1).reduce(member, root);
  return isResult ? resultOf(named) : { kind: 'instance', of: named };
}

/** The term of a value that has the type which JSDoc gives a node. Only a type with a name can lead to a client. */
export function documentedTerm(terms: TermBuilder, node: Node): Term | undefined {
  return namedTerm(terms, documentedType(terms.tree, node));
}

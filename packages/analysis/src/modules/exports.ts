import { memoize } from '../collections.js';
import { type Node, propertyName, unwrap } from '../syntax/ast.js';
import { boundNames } from '../syntax/scopes.js';
import type { Tree } from '../syntax/tree.js';
import { termsOf } from '../values/term-builder.js';
import { either, later, type Term } from '../values/terms.js';

export interface Export {
  /** An import, for what the file only passes on. */
  term: Term;
  /** The exported name or expression. */
  node?: Node;
}

export interface Exports {
  named: Map<string, Export>;
  /** The specifiers of `export *`. */
  stars: string[];
  /** `module.exports = …` and `export = …`. */
  whole?: Export;
}

const spelling = (node: Node): string =>
  node.type === 'Identifier' ? node.name : String((node as { value: string }).value);

export const exportsOf = memoize((tree: Tree): Exports => {
  const terms = termsOf(tree);
  const found: Exports = { named: new Map(), stars: [] };
  // A name may be exported as a value, as a type, or as both.
  const meanings = (node: Node): Term[] => {
    const [value, type] = [tree.scopes.bindingOf(node), tree.scopes.bindingOf(node, 'type')];
    if (node.type !== 'Identifier' || (!value && !type)) return [{ kind: 'kept', of: terms.of(node) }];
    return [
      ...(value ? [terms.reference(node)] : []),
      ...(type && type !== value ? [terms.reference(node, 'type')] : []),
    ];
  };
  const local = (node: Node): Export => ({ node, term: later(() => either(meanings(node))) });

  for (const node of tree.program.body) {
    if (node.type === 'ExportAllDeclaration') {
      if (node.exported) found.named.set(spelling(node.exported), { term: terms.module(node.source) });
      else found.stars.push(node.source.value);
    } else if (node.type === 'ExportDefaultDeclaration') {
      found.named.set('default', local(('id' in node.declaration && node.declaration.id) || node.declaration));
    } else if (node.type === 'TSExportAssignment') {
      found.whole = local(node.expression);
    } else if (node.type === 'ExportNamedDeclaration') {
      const { declaration, source } = node;
      const declared = declaration?.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
      for (const identifier of declared.flatMap((each) => (each && 'id' in each ? boundNames(each.id) : []))) {
        found.named.set(identifier.name, local(identifier));
      }
      for (const { local: name, exported } of node.specifiers) {
        found.named.set(spelling(exported), source ? { term: terms.module(source, spelling(name)) } : local(name));
      }
    }
  }
  for (const { left, right } of tree.all('AssignmentExpression')) {
    const target = unwrap(left);
    if (target.type !== 'MemberExpression') continue;
    const [holder, name] = [tree.textOf(target.object), propertyName(target)];
    const earlier = found.named.get(name ?? '');
    if (holder === 'module' && name === 'exports') found.whole = local(right);
    else if (!name || (holder !== 'exports' && holder !== 'module.exports')) continue;
    else found.named.set(name, earlier ? { term: either([earlier.term, local(right).term]) } : local(right));
  }
  return found;
});

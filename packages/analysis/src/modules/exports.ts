import { type Node, propertyName, unwrap } from '../syntax/ast.js';
import { boundNames } from '../syntax/scopes.js';
import type { Tree } from '../syntax/tree.js';
import { TermBuilder } from '../values/term-builder.js';
import { either, type Term } from '../values/terms.js';

/** What other files can learn from a file. */
export interface Summary {
  exports: Map<string, Term>;
  /** The specifiers of `export *`. */
  stars: string[];
  /** `module.exports = …` and `export = …`. */
  whole?: Term;
}

export function summarize(tree: Tree): Summary {
  const terms = new TermBuilder(tree);
  const summary: Summary = { exports: new Map(), stars: [] };
  const add = (name: string, term: Term): void => {
    const earlier = summary.exports.get(name);
    summary.exports.set(name, earlier ? either([earlier, term]) : term);
  };
  // A name may be exported as a value, as a type, or as both.
  const addLocal = (name: string, node: Node): void => {
    if (node.type !== 'Identifier') return add(name, { kind: 'kept', of: terms.of(node) });
    const [value, type] = [tree.scopes.bindingOf(node), tree.scopes.bindingOf(node, 'type')];
    if (value) add(name, terms.reference(node));
    if (type && type !== value) add(name, terms.reference(node, 'type'));
  };
  const nameOf = (node: Node): string =>
    node.type === 'Identifier' ? node.name : String((node as { value: string }).value);

  return terms.complete(() => {
    for (const node of tree.program.body) {
      if (node.type === 'ExportAllDeclaration') {
        if (node.exported) add(nameOf(node.exported), terms.module(node.source));
        else summary.stars.push(node.source.value);
      } else if (node.type === 'ExportDefaultDeclaration') {
        addLocal('default', ('id' in node.declaration && node.declaration.id) || node.declaration);
      } else if (node.type === 'TSExportAssignment') {
        summary.whole = terms.of(node.expression);
      } else if (node.type === 'ExportNamedDeclaration') {
        const { declaration, source } = node;
        const declared = declaration?.type === 'VariableDeclaration' ? declaration.declarations : [declaration];
        for (const identifier of declared.flatMap((each) => (each && 'id' in each ? boundNames(each.id) : []))) {
          summary.exports.delete(identifier.name);
          addLocal(identifier.name, identifier);
        }
        for (const { local, exported } of node.specifiers) {
          if (source) add(nameOf(exported), terms.module(source, nameOf(local)));
          else addLocal(nameOf(exported), local);
        }
      }
    }
    for (const { left, right } of tree.all('AssignmentExpression')) {
      const target = unwrap(left);
      if (target.type !== 'MemberExpression') continue;
      const [holder, name] = [terms.stores.pathOf(target.object), propertyName(target)];
      if (holder === 'module' && name === 'exports') summary.whole = { kind: 'kept', of: terms.of(right) };
      else if (name && (holder === 'exports' || holder === 'module.exports')) addLocal(name, right);
    }
    return summary;
  });
}

import { MENTION } from '../modules/reach.js';
import { lastName, type Node, propertyName, type TSESTree } from '../syntax/ast.js';
import { documentedType } from '../syntax/jsdoc.js';
import type { Tree } from '../syntax/tree.js';
import { CLIENT_NAME } from '../values/clients.js';

/** A name such as `redis` where code would have it, and not in a longer word, a path or a sentence; or a comment of ours. */
export const NAMES_A_CLIENT =
  /(?<![/-])(redis|valkey)_?(client|conn|connection|instance|cluster)?(?![\w'"`/-]| +(?!as |extends )[a-z])|redislint-ignore|\bredis\/[a-z]+-/i;

/** A name that a file takes from another module. */
export interface Imported {
  specifier: string;
  /** `*` for the whole module. */
  name: string;
  /** The local name, or the expression that loads the module. */
  node: Node;
}

function importedBy({ source, specifiers }: TSESTree.ImportDeclaration): Imported[] {
  return specifiers.map((each) => {
    const exported = each.type === 'ImportSpecifier' ? each.imported : undefined;
    // The default import of a CommonJS file has every name.
    const name = exported?.type === 'Identifier' ? exported.name : (exported?.value ?? '*');
    return { specifier: source.value, name, node: each.local };
  });
}

export function importsIn(tree: Tree): Imported[] {
  const loaded = (node: Node, source: Node | null | undefined): Imported[] =>
    source?.type === 'Literal' ? [{ specifier: String(source.value), name: '*', node }] : [];
  const calls = tree.text.includes('require') ? tree.all('CallExpression') : [];
  return [
    ...tree.all('ImportDeclaration').flatMap(importedBy),
    ...calls.flatMap((call) =>
      call.callee.type === 'Identifier' && call.callee.name === 'require' ? loaded(call, call.arguments[0]) : [],
    ),
    ...[...tree.all('ImportExpression'), ...tree.all('TSImportType')].flatMap((node) => loaded(node, node.source)),
    ...tree
      .all('TSImportEqualsDeclaration')
      .flatMap(({ id, moduleReference: from }) =>
        from.type === 'TSExternalModuleReference' ? loaded(id, from.expression) : [],
      ),
  ];
}

/** The variables and properties with a name that a test accepts. */
export function nodesNamed(tree: Tree, isWanted: (name: string) => boolean): Node[] {
  const named = (node: Node): boolean => isWanted(propertyName(node) ?? '');
  return [
    ...tree.all('Identifier').filter(({ name }) => isWanted(name)),
    ...tree.all('MemberExpression').filter(named),
    ...tree.all('Property').filter((each) => each.parent.type === 'ObjectPattern' && named(each)),
    ...tree.all('PropertyDefinition').filter(named),
  ];
}

/** What may lead to Redis whatever the file imports: names such as `redis`, and what JSDoc gives a named type. */
export function ownSeedsOf(tree: Tree): Node[] {
  const named = MENTION.test(tree.text) ? nodesNamed(tree, (name) => name.length > 4 && CLIENT_NAME.test(name)) : [];
  if (!/\.[cm]?jsx?$/.test(tree.file) || !/@(param|type|returns?)\s*\{/.test(tree.text)) return named;
  const functions = [
    ...tree.all('FunctionDeclaration'),
    ...tree.all('FunctionExpression'),
    ...tree.all('ArrowFunctionExpression'),
  ];
  const documented = [
    ...functions.flatMap((fn) => [fn, ...fn.params]),
    ...tree.all('VariableDeclarator').map(({ id }) => id),
    ...tree.all('PropertyDefinition').map(({ key }) => key),
    ...tree
      .all('AssignmentExpression')
      .filter(({ left }) => lastName(left))
      .map(({ right }) => right),
  ];
  return [
    ...named,
    ...documented.filter((node) =>
      /^\W*(import\(|(?!Object|Array|Function|String|Date)[A-Z])/.test(documentedType(tree, node) ?? ''),
    ),
  ];
}

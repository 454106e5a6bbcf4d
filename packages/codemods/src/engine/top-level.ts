import {
  commentsAbove,
  extentWithComments,
  type Identifier,
  insertAt,
  memoize,
  type Node,
  propertyName,
  styleOf,
  type TextEdit,
  type Tree,
} from '@redislint/analysis';

/** A statement at the top of a file that imports or requires a module. */
export interface Import {
  statement: Node;
  specifier: string;
  /** The exports that it takes by name, other than as types. */
  names: { exported: string; local: string; node: Node }[];
}

/** A function or variable that has a top-level statement to itself. */
export interface Declaration {
  id: Identifier;
  node: Node;
  /** With its `export`. */
  statement: Node;
}

function importOf(tree: Tree, statement: Node): Import | undefined {
  if (statement.type === 'ImportDeclaration') {
    const names = statement.specifiers.flatMap((node) =>
      node.type === 'ImportSpecifier' && ![statement.importKind, node.importKind].includes('type')
        ? { exported: tree.textOf(node.imported), local: node.local.name, node }
        : [],
    );
    return { statement, specifier: statement.source.value, names };
  }
  const required = /^(?:(?:const|let|var|import)\s[^=]+=\s*)?require\(['"]([^()]*)['"]\)([\w.]*(?:\([^()]*\))?);?$/;
  const [, specifier, suffix] = required.exec(tree.textOf(statement)) ?? [];
  const pattern = statement.type === 'VariableDeclaration' && !suffix ? statement.declarations[0].id : undefined;
  const names = (pattern?.type === 'ObjectPattern' ? pattern.properties : []).flatMap((node) =>
    node.value?.type === 'Identifier' ? { exported: propertyName(node) ?? '', local: node.value.name, node } : [],
  );
  return specifier === undefined ? undefined : { statement, specifier, names };
}

/** The directives and imports that come before any of a file's own code. */
const headerOf = memoize((tree: Tree): Node[] => {
  const { body } = tree.program;
  const count = body.findIndex((each) => !importOf(tree, each) && !('directive' in each && each.directive));
  return count === -1 ? body : body.slice(0, count);
});

/** The imports whose names are set before any of the file's own code runs. */
export const importsOf = memoize((tree: Tree): Import[] =>
  [...new Set([...headerOf(tree), ...tree.all('ImportDeclaration')])].flatMap((each) => importOf(tree, each) ?? []),
);

export const declarationsOf = memoize((tree: Tree): Declaration[] =>
  tree.program.body.flatMap((statement) => {
    const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
    const [only, other] = node?.type === 'VariableDeclaration' ? node.declarations : [];
    const id = node?.type === 'FunctionDeclaration' ? node.id : other ? undefined : only?.id;
    return node && id?.type === 'Identifier' ? { id, node, statement } : [];
  }),
);

/** The start of the first statement with the comments that are about it, below those that are about the file. */
function bodyStart(tree: Tree): number {
  const [first] = tree.program.body;
  let start = first?.range[0] ?? 0;
  for (const { value, range } of first ? commentsAbove(tree, first).toReversed() : []) {
    const isApart = /\n\s*\n/.test(tree.text.slice(range[1], start)) || tree.text.startsWith('#!', range[0]);
    if (isApart || /^\/|@(ts-(no)?check|flow|jsx|license|file)|eslint(-disable)?\s/.test(value)) break;
    [start] = range;
  }
  return start;
}

/** The import that a new one follows: a package goes above the project's files, and a file in order among its like. */
function importBefore(tree: Tree, specifier: string, isOwn: boolean): Node | undefined {
  const header = headerOf(tree);
  const specifiers = header.map((each) => importOf(tree, each)?.specifier ?? '');
  const isLike = (other: string): boolean => isOwn && other.split('/')[0] === specifier.split('/')[0];
  const next = specifiers.findIndex((other) => (isOwn ? isLike(other) && other > specifier : other.startsWith('.')));
  return header[next - 1] ?? header[specifiers.findLastIndex(isLike)] ?? header.at(-1);
}

/** Imports or requires some exports, each given with its local name. `isOwn` is for a file of the project. */
export function addImport(tree: Tree, specifier: string, names: [string, string][], isOwn = false): TextEdit {
  const style = styleOf(tree);
  const existing = importsOf(tree)
    .find((each) => each.specifier === specifier)
    ?.names.at(-1)?.node;
  const isRequired = existing ? existing.type === 'Property' : style.isCommonJs && !(isOwn && style.isTypeScript);
  const list = names.map(([name, local]) => (name === local ? name : name + (isRequired ? ': ' : ' as ') + local));
  if (existing) return insertAt(existing.range[1], `, ${list.join(', ')}`);
  const code = isRequired
    ? style.code()`const { ${list.join(', ')} } = require(${style.string(specifier)});`
    : style.code()`import { ${list.join(', ')} } from ${style.string(specifier)};`;
  const previous = importBefore(tree, specifier, isOwn);
  return previous
    ? insertAt(extentWithComments(tree, previous)[1], style.eol + code)
    : insertAt(bodyStart(tree), code + style.eol + style.eol);
}

/** Puts declarations below the imports, where they exist before any of the file's own code runs. */
export function addDeclarations(tree: Tree, code: string): TextEdit[] {
  const { eol } = styleOf(tree);
  const last = headerOf(tree).at(-1);
  if (!last) return [insertAt(bodyStart(tree), code + eol + eol)];
  const [, end] = extentWithComments(tree, last);
  const [gap = ''] = /^([ \t]*\r?\n)*/.exec(tree.text.slice(end)) ?? [];
  // Each helper brings the blank line below it. The one above the first is an edit of its own, which they all share.
  const breaks = gap.split('\n').length - 1;
  const above = breaks < 2 ? [insertAt(end + gap.length, eol.repeat(2 - breaks))] : [];
  return [...above, insertAt(end + gap.length, code + eol + eol)];
}

/** Code without its comments and what a formatter may change. */
export function essence(code: string): string {
  return code.replace(/^\s*(\/\*[^]*?\*\/|\/\/.*)/gm, '').replace(/[\s;,()'"\\]|(?<=[:<]\s*)\|/g, '');
}

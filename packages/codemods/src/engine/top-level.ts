import { insertAt, type Style, type TextEdit } from '@redislint/analysis';
import type { SourceFile, Statement } from 'ts-morph';
import { morph } from './morph.js';

function isHeader(statement: Statement): boolean {
  const { Node } = morph();
  if (Node.isImportDeclaration(statement) || Node.isImportEqualsDeclaration(statement)) return true;
  if (Node.isExpressionStatement(statement) && Node.isStringLiteral(statement.getExpression())) return true;
  return /^((const|let|var)\s[^=]+=\s*)?require\([^()]*\)[\w.]*(\([^()]*\))?;?$/.test(statement.getText());
}

/** Where a statement ends, with the comment on its last line. */
const endOfLine = (statement: Statement): number => (statement.getTrailingCommentRanges().at(-1) ?? statement).getEnd();

/** Where the directives and imports at the top of a file end. */
function headerEnd(source: SourceFile): number | undefined {
  const statements = source.getStatements();
  const count = statements.findIndex((statement) => !isHeader(statement));
  const last = statements[(count === -1 ? statements.length : count) - 1];
  return last && endOfLine(last);
}

/** The start of the first statement with the comments that are about it, below those that are about the file. */
function bodyStart(source: SourceFile): number {
  const [first] = source.getStatements();
  let start = first?.getStart() ?? 0;
  for (const comment of first?.getLeadingCommentRanges().toReversed() ?? []) {
    const isApart = /\n\s*\n/.test(source.getFullText().slice(comment.getEnd(), start));
    if (isApart || /^\/\/\/|@(ts-(no)?check|flow|jsx|license|file)|eslint(-disable)?\s/.test(comment.getText())) break;
    start = comment.getPos();
  }
  return start;
}

/** Puts an import above those of the project's own files, or else on the line after the last one. */
export function addImport(source: SourceFile, { eol }: Style, code: string): TextEdit {
  const end = headerEnd(source);
  const header = source.getStatements().filter((statement) => statement.getEnd() <= (end ?? 0));
  const firstOwn = header.findIndex((statement) => /(from\s*|require\()['"]\./.test(statement.getText()));
  const above = header[firstOwn - 1];
  if (above) return insertAt(endOfLine(above), eol + code);
  return end === undefined ? insertAt(bodyStart(source), code + eol + eol) : insertAt(end, eol + code);
}

/** Puts declarations below the imports, where they exist before any of the file's own code runs. */
export function addDeclarations(source: SourceFile, { eol }: Style, code: string): TextEdit[] {
  const end = headerEnd(source);
  if (end === undefined) return [insertAt(bodyStart(source), code + eol + eol)];
  const [gap = ''] = /^([ \t]*\r?\n)*/.exec(source.getFullText().slice(end)) ?? [];
  // Each helper brings the blank line below it. The one above the first is an edit of its own, which they all share.
  const breaks = gap.split('\n').length - 1;
  const above = breaks < 2 ? [insertAt(end + gap.length, eol.repeat(2 - breaks))] : [];
  return [...above, insertAt(end + gap.length, code + eol + eol)];
}

/** Code without its comments and what a formatter may change. */
function essence(code: string): string {
  return code.replace(/^\s*(\/\*[^]*?\*\/|\/\/.*)/gm, '').replace(/[\s;,()'"\\]/g, '');
}

/** The name under which an earlier run added a helper, if nobody has changed it since. */
export function findHelper(source: SourceFile, base: string, write: (name: string) => string): string | undefined {
  const declarations = [...source.getFunctions(), ...source.getVariableDeclarations()];
  const names = declarations.flatMap((each) => each.getName() ?? []).filter((name) => name.startsWith(base));
  return names.find((name) => essence(source.getFullText()).includes(essence(write(name))));
}

/** The local name of a value that the file already imports or requires at its top. */
export function findImport(source: SourceFile, module: string, name: string): string | undefined {
  const isModule = (specifier = ''): boolean => specifier.replace(/^node:/, '') === module.replace(/^node:/, '');
  const imported = source
    .getImportDeclarations()
    .filter((each) => !each.isTypeOnly() && isModule(each.getModuleSpecifierValue()))
    .flatMap((each) => each.getNamedImports())
    .find((each) => !each.isTypeOnly() && each.getName() === name);
  if (imported) return imported.getAliasNode()?.getText() ?? name;
  return source
    .getVariableDeclarations()
    .filter((each) => isModule(/^require\(['"](.+)['"]\)$/.exec(each.getInitializer()?.getText() ?? '')?.[1]))
    .flatMap((each) => each.getNameNode().asKind(morph().SyntaxKind.ObjectBindingPattern)?.getElements() ?? [])
    .find((each) => (each.getPropertyNameNode() ?? each.getNameNode()).getText() === name)
    ?.getName();
}

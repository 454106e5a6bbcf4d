// Not on demand: under Yarn's Plug'n'Play, `require` cannot load an ES module that has imports.
import { parseSync, visitorKeys } from 'oxc-parser';
import { SourceError } from './places.js';
import type { TSESTree } from './ast.js';
import { scriptsOf } from './components.js';
import { MAX_FILE_BYTES, TOO_DEEP } from './limits.js';
import { Lines } from './lines.js';
import { isTooDeepToParse } from './nesting.js';
import { type Comment, Tree } from './tree.js';

export const SOURCE_EXTENSIONS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'];

export function isSourceFile(file: string): boolean {
  return SOURCE_EXTENSIONS.some((extension) => file.endsWith(extension));
}

/** Parses text that has no byte-order mark. */
export function parse(source: string, file: string): Tree {
  if (source.length > MAX_FILE_BYTES) throw new SourceError(`larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB`);
  const { text, lang } = /\.(vue|svelte)$/.test(file)
    ? scriptsOf(source)
    : { text: source, lang: /\.[cm]?jsx?$/.test(file) ? ('jsx' as const) : undefined };
  if (isTooDeepToParse(text)) throw new SourceError(TOO_DEEP);
  const result = parseSync(file, text, { lang, astType: 'ts', preserveParens: false });
  // CommonJS allows a return at the top of a file, and nothing in a `.js` file's name says which kind it is.
  const error = result.errors.find(({ message }) => !/'return' statement/.test(message));
  if (error) {
    const { line, column } = new Lines(text).at(error.labels[0]?.start ?? 0);
    throw new SourceError(error.message, line, column);
  }
  const comments = (): Comment[] => result.comments.map(({ value, start, end }) => ({ value, range: [start, end] }));
  return new Tree(file, text, result.program as unknown as TSESTree.Program, visitorKeys, comments);
}

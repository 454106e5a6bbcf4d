import { memoize } from '../collections.js';
import type { Tree } from './tree.js';

/** The quote that most of a file's strings have. JSX attributes follow a convention of their own. */
export const quoteOf = memoize((tree: Tree): "'" | '"' => {
  const quotes = tree
    .all('Literal')
    .map(({ parent, range }) => (parent.type === 'JSXAttribute' ? '' : tree.text[range[0]]));
  const count = (quote: string): number => quotes.filter((each) => each === quote).length;
  return count('"') > count("'") ? '"' : "'";
});

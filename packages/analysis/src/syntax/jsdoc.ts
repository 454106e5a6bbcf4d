import { memoize } from '../collections.js';
import { closest, isFunction, lastName, type Node } from './ast.js';
import type { Tree } from './tree.js';

/** The JSDoc comments of a JavaScript file, by where the code that they describe starts. */
const commentsByStart = memoize(({ file, text, comments }: Tree): Map<number, string> => {
  const docs = /\.[cm]?jsx?$/.test(file) ? comments.filter(({ value }) => /^\*[^]*@/.test(value)) : [];
  return new Map(docs.map(({ value, range: [, end] }) => [end + text.slice(end, end + 200).search(/\S|$/), value]));
});

function commentOn(tree: Tree, node: Node): string | undefined {
  const docs = commentsByStart(tree);
  for (let each: Node | undefined = node; each && docs.size > 0; each = each.parent) {
    const comment = docs.get(each.range[0]);
    if (comment || /^(BlockStatement|ClassBody|ObjectExpression|CallExpression)$/.test(each.parent?.type ?? ''))
      return comment;
  }
  return undefined;
}

/** The type that JSDoc gives a parameter, a variable or a field, or says that a function returns. */
export function documentedType(tree: Tree, node: Node): string | undefined {
  if (!/\.[cm]?jsx?$/.test(tree.file)) return undefined;
  const fn =
    node.type === 'Identifier' && tree.scopes.bindingOf(node)?.kind === 'parameter' && closest(node, isFunction);
  const tags =
    commentOn(tree, fn || node)?.matchAll(/@(param|type|returns?)\s*\{([^{}]{1,300})\}\s*\[?([\w$]*)/g) ?? [];
  const wanted = fn ? 'param' : isFunction(node) ? 'return' : 'type';
  return [...tags].find(([, tag, , name]) => tag?.startsWith(wanted) && (!fn || name === lastName(node)))?.[2];
}

/** The types that `@typedef` and `@import` name in a file, each as the text that `documentedType` would give. */
export const documentedAliases = memoize((tree: Tree): Map<string, string> => {
  const text = tree.comments.map(({ value }) => value).join('\n');
  const defined = [...text.matchAll(/@typedef\s*\{([^{}]{1,300})\}\s*([\w$]+)/g)].map(([, type, name]) => [name, type]);
  const imported = [...text.matchAll(/@import\s+([^'"]{1,300}?)\s+from\s+(['"][^'"]+['"])/g)].flatMap(
    ([, names = '', from]) =>
      [...names.matchAll(/([\w$]+)(?:\s+as\s+([\w$]+))?/g)].map(({ 1: name, 2: local = name, index }) => [
        local,
        `import(${from}).${names.lastIndexOf('{', index) === -1 ? 'default' : name}`,
      ]),
  );
  return new Map([...defined, ...imported] as [string, string][]);
});

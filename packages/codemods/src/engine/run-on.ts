import type { Tree } from '@redislint/analysis';

/** How many lines start with a bracket that goes on with the line before, as happens where a semicolon is missing. */
export function runOnLines(tree: Tree | undefined): number {
  if (!tree) return 0;
  const heads = [
    ...tree.all('CallExpression').map(({ callee }) => callee),
    ...tree.all('MemberExpression').flatMap(({ computed, object }) => (computed ? object : [])),
    ...tree.all('TaggedTemplateExpression').map(({ tag }) => tag),
  ];
  return heads.filter(({ range: [, end], parent }) => {
    if (!/[\s)/]/.test(tree.text.charAt(end))) return false;
    const rest = tree.text.slice(end, parent.range[1]).replace(/\/\/.*|\/\*[^]*?\*\//g, '');
    return /^[\s)]*\n[ \t]*[([`]/.test(rest);
  }).length;
}

import { firstIndex, groupBy, lastName, memoize, type Node, type Range, type Tree, wordsIn } from '@redislint/analysis';

const identifiersByName = memoize((tree: Tree) => {
  const all = [...tree.all('Identifier'), ...tree.all('JSXIdentifier')].sort((a, b) => a.range[0] - b.range[0]);
  return groupBy(all, ({ name }) => name);
});

export const overlap = (a: Range, b: Range): boolean => a[0] <= b[1] && b[0] <= a[1];

/** Whether a name that is used in `scope` would find a declaration. */
export function isDeclaredAt({ scopes }: Tree, name: string, scope: Node): boolean {
  return !!scopes.bindingOf({ type: 'Identifier', name, parent: scope } as Node);
}

const scopesByName = memoize<Tree, Map<string, Range[]>>(() => new Map());

/** A scope's range. The file's is wider than any function that fills the file. */
export const rangeOfScope = ({ parent, range }: Node): Range => (parent ? range : [0, Infinity]);

/** The scopes that declare a name. */
export function scopesDeclaring(tree: Tree, name: string): Range[] {
  const known = scopesByName(tree);
  if (!known.has(name)) {
    const scopes = identifiersByName(tree)
      .get(name)
      ?.flatMap((each) => tree.scopes.bindingOf(each)?.scope ?? []);
    known.set(name, [...new Set(scopes)].map(rangeOfScope));
  }
  return known.get(name) as Range[];
}

/** Whether a scope uses a name that the file does not declare, which a new declaration would capture. */
export function usesGlobal(tree: Tree, name: string, scope: Node): boolean {
  const uses = identifiersByName(tree).get(name) ?? [];
  const from = (offset: number): number => firstIndex(uses, ({ range }) => range[0] >= offset);
  return uses.slice(from(scope.range[0]), from(scope.range[1])).some((each) => !tree.scopes.bindingOf(each));
}

/** Words that say nothing of what a key or a list is about. */
const FILLER = /^(keys?|prefix|redis|cache[ds]?|get|build|make|create|for|of|to|ids?|this|v?\d+)$/;

/**
 * Names for a new variable after what some code is about, best first. With the role `writes`, both `sessionKey` and
 * `` `session:${id}` `` give `sessionWrites`. It is empty when the code has no telling word.
 */
export function namesAfter(tree: Tree, node: Node, role: string): string[] {
  const definition = tree.definitionOf(node);
  const texts = [...tree.all('Literal', definition), ...tree.all('TemplateElement', definition)]
    .sort((a, b) => a.range[0] - b.range[0])
    .map((each) => (each.type === 'Literal' ? String(each.value) : each.value.raw));
  const names = [[lastName(node)], [lastName(definition)], texts].flatMap((source) => {
    const words = wordsIn(...source).filter((word) => /^[a-z]{2}/.test(word) && !FILLER.test(word));
    const all = [...words.filter((word) => !wordsIn(role).includes(word)).slice(-2), ...wordsIn(role)];
    const name = all.map((word, index) => (index > 0 ? word.charAt(0).toUpperCase() + word.slice(1) : word)).join('');
    return name === role ? [] : name;
  });
  return [...new Set(names)];
}

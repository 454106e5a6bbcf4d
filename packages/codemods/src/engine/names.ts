import {
  groupBy,
  type Identifier,
  lastName,
  memoize,
  type Node,
  type Range,
  type Tree,
  wordsIn,
} from '@redislint/analysis';

const identifiersByName = memoize((tree: Tree) =>
  groupBy<string, Node>([...tree.all('Identifier'), ...tree.all('JSXIdentifier')], (each) => (each as Identifier).name),
);

export const overlap = (a: Range, b: Range): boolean => a[0] <= b[1] && b[0] <= a[1];

/** Whether a name that is used in `scope` would find a declaration. */
export function isDeclaredAt({ scopes }: Tree, name: string, scope: Node): boolean {
  return !!scopes.bindingOf({ type: 'Identifier', name, parent: scope } as Node);
}

/** The scopes that declare a name. The whole file stands for a global's, if the file uses one of that name. */
export const scopesDeclaring = (tree: Tree, name: string): Range[] => {
  const known = declaringScopes(tree);
  if (!known.has(name)) {
    const scopes = (identifiersByName(tree).get(name) ?? []).map((each) => tree.scopes.bindingOf(each)?.scope);
    known.set(
      name,
      [...new Set(scopes)].map((scope) => (scope?.parent ? scope.range : [0, Infinity])),
    );
  }
  return known.get(name) ?? [];
};

const declaringScopes = memoize<Tree, Map<string, Range[]>>(() => new Map());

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

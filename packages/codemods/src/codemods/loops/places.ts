import {
  ancestors,
  type Binding,
  contains,
  enclosingFunction,
  isFunction,
  lastName,
  type Loop,
  type Node,
  propertyName,
  receiverOf,
  sourcesOf,
  type Tree,
  unwrap,
  wrapped,
} from '@redislint/eslint-plugin';

/** A step to an element, or to a property whose name is computed. */
const ANY = '*';

/** A variable, or something reached from one: `this.cache.users` has the root `this` and two steps. */
export interface Place {
  /** The name of a global, or `this`. Undefined for a value that no variable holds. */
  root: Binding | string | undefined;
  steps: string[];
  node: Node;
  /** The variable itself gets another value, and what it held stays as it is. */
  isAssigned?: boolean;
}

const MAKES_A_VALUE = /^(Array|Object|New|Binary|Unary)Expression$|Literal$/;
const MAKES_A_COPY =
  /^(map|filter|slice|concat|split|from|fill|flat|flatMap|create|keys|values|entries|fromEntries|toSorted|parse)$/;

/** Whether an expression makes a value that nothing else refers to. */
export function isFresh(node: Node): boolean {
  const inner = unwrap(node);
  return (
    MAKES_A_VALUE.test(inner.type) || (inner.type === 'CallExpression' && MAKES_A_COPY.test(lastName(inner) ?? ''))
  );
}

/** The place that an expression names, through the variables that are only other names for it. */
export function placeOf(tree: Tree, node: Node, seen: Binding[] = []): Place {
  const inner = unwrap(node);
  const step = (from: Node, name: string, aliases = seen): Place => {
    const { root, steps } = placeOf(tree, from, aliases);
    return { root, steps: [...steps, name], node };
  };
  if (inner.type === 'ThisExpression') return { root: 'this', steps: [], node };
  if (inner.type === 'MemberExpression') return step(inner.object, inner.computed ? ANY : (propertyName(inner) ?? ANY));
  if (inner.type === 'AssignmentExpression' || inner.type === 'LogicalExpression')
    return placeOf(tree, inner.left, seen);
  const collection =
    inner.type === 'CallExpression' && /^(get|at|find)$/.test(lastName(inner) ?? '') && receiverOf(inner);
  if (collection) return step(collection, ANY);
  if (inner.type !== 'Identifier') return { root: undefined, steps: [], node };

  const binding = tree.scopes.bindingOf(inner);
  const own = { root: binding ?? inner.name, steps: [], node };
  const declarator = binding?.declaration;
  if (binding?.kind !== 'const' || seen.includes(binding) || declarator?.type !== 'VariableDeclarator') return own;
  if (declarator.id !== binding.identifier) return own;
  const loop = declarator.parent.parent;
  const aliases = [...seen, binding];
  const source = declarator.init
    ? placeOf(tree, declarator.init, aliases)
    : loop.type === 'ForOfStatement'
      ? step(loop.right, ANY, aliases)
      : own;
  return source.root ? { ...source, node } : own;
}

/** Whether a write to one place can change what is read from another. */
export function affects(write: Place, read: Place): boolean {
  if (!write.root || write.root !== read.root) return false;
  return write.steps.slice(0, read.steps.length).every((step, index) => {
    const other = read.steps[index];
    const isInElement = step === ANY && index < write.steps.length - 1;
    return step === other || other === ANY || (step === ANY && !(isInElement && other === 'length'));
  });
}

function holdsFreshValues(tree: Tree, binding: Binding): boolean {
  const { declaration, identifier } = binding;
  const isWhole = declaration.type === 'VariableDeclarator' && declaration.id === identifier && !!declaration.init;
  return isWhole && sourcesOf(tree, binding).every(isFresh);
}

/** Whether a write is to a variable that a node declares, or to a value that was made for that variable. */
export function isOwnedBy(tree: Tree, owner: Node, { root, steps, isAssigned }: Place): boolean {
  if (typeof root !== 'object' || !contains(owner, root.identifier)) return false;
  if (isAssigned) return true;
  // A copy of a list still shares its elements, so only an empty literal vouches for what is deeper.
  const isEmpty = sourcesOf(tree, root).every((source) =>
    /^(\[\]|\{\}|new \w+(<.*>)?\(\))$/s.test(tree.textOf(unwrap(source))),
  );
  return holdsFreshValues(tree, root) && (steps.length <= 1 || isEmpty || isPlainRecord(tree, root));
}

function isPlainRecord(tree: Tree, binding: Binding): boolean {
  return sourcesOf(tree, binding).every((source) => {
    const inner = unwrap(source);
    return (
      inner.type === 'ObjectExpression' &&
      inner.properties.every((each) => each.type === 'Property' && isFresh(each.value))
    );
  });
}

/** Whether anyone can see how far a loop got with a write, once the loop has thrown. */
export function outlivesFailure(tree: Tree, loop: Loop, write: Place): boolean {
  const fn = enclosingFunction(loop);
  const { root } = write;
  if (!fn || typeof root !== 'object' || !isOwnedBy(tree, fn, write)) return true;
  const tries = ancestors(loop, fn).filter(
    (node) => node.type === 'TryStatement' && !contains(node.block, root.identifier),
  );
  return tree.scopes.referencesTo(root).some((use) => {
    if (contains(loop, use)) return false;
    if (
      tries.some((each) => each.type === 'TryStatement' && !contains(each.block, use) && use.range[0] > each.range[0])
    )
      return true;
    const isEarlier = use.range[0] < loop.range[0];
    const closure = ancestors(use, fn).findLast(isFunction);
    if (closure) return isEarlier || closure.type === 'FunctionDeclaration';
    return isEarlier && !write.isAssigned && wrapped(use).parent?.type !== 'MemberExpression';
  });
}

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
} from '@redislint/analysis';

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

function stepOf(node: Node): string {
  return propertyName(node) ?? ANY;
}

/** The place that a constant is only another name for, as in `const { list } = this`. */
function aliasOf(tree: Tree, binding: Binding, seen: Binding[]): Place | undefined {
  const { declaration, identifier, kind } = binding;
  if (declaration.type !== 'VariableDeclarator' || seen.includes(binding)) return undefined;
  if (kind !== 'const' && tree.scopes.writesTo(binding).length > 0) return undefined;
  const loop = declaration.parent.parent;
  const from = declaration.init ?? (loop.type === 'ForOfStatement' ? loop.right : undefined);
  const source = from && placeOf(tree, from, [...seen, binding]);
  const inner = ancestors(identifier, declaration).flatMap((node) => {
    return node.type === 'Property' ? stepOf(node) : node.type === 'ArrayPattern' ? ANY : [];
  });
  return source?.root
    ? { ...source, steps: [...source.steps, ...(declaration.init ? [] : [ANY]), ...inner.reverse()] }
    : undefined;
}

/** The place that an expression names, through the variables and literals that only give it another name. */
export function placeOf(tree: Tree, node: Node, seen: Binding[] = []): Place {
  const inner = unwrap(node);
  const step = (from: Node, name: string): Place => {
    const holder = tree.definitionOf(from);
    const entry =
      holder.type === 'ObjectExpression' ? holder.properties.find((each) => propertyName(each) === name) : undefined;
    const stored = entry?.type === 'Property' && entry.value.type === 'Identifier' && placeOf(tree, entry.value, seen);
    if (stored) return { ...stored, node };
    const { root, steps } = placeOf(tree, from, seen);
    return { root, steps: [...steps, name], node };
  };
  switch (inner.type) {
    case 'ThisExpression':
      return { root: 'this', steps: [], node };
    case 'MemberExpression':
      return step(inner.object, stepOf(inner));
    case 'AssignmentExpression':
    case 'LogicalExpression':
      return placeOf(tree, inner.left, seen);
    case 'Identifier': {
      const binding = tree.scopes.bindingOf(inner);
      return { root: binding ?? inner.name, steps: [], ...(binding && aliasOf(tree, binding, seen)), node };
    }
  }
  const collection =
    inner.type === 'CallExpression' && /^(get|at|find)$/.test(lastName(inner) ?? '') && receiverOf(inner);
  return collection ? step(collection, ANY) : { root: undefined, steps: [], node };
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

/** Whether a write is to a property of the same name as one that is read from an item, which may be the same object. */
export function mayAlias(write: Place, read: Place): boolean {
  const name = write.steps.at(-1);
  return name !== ANY && read.steps.some((step, index) => step === name && read.steps.slice(0, index).includes(ANY));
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

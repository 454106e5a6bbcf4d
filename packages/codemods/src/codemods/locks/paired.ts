import {
  type Binding,
  callTaking,
  contains,
  guardsOf,
  isFunction,
  lastName,
  mayPrecede,
  type Node,
  type Operation,
  receiverOf,
  replyStyleOf,
  statementOf,
  Tree,
  unwrap,
  usesOf,
} from '@redislint/analysis';

/** A walk over a list, whose item is a command's key. */
interface Walk {
  node: Node;
  list?: Binding;
  index?: Binding;
}

/** Knows `keys.forEach((key, index) => …)`, `for (const key of keys)` and `for (const [index, key] of keys.entries())`. */
function walkOf(tree: Tree, { key }: Operation): Walk | undefined {
  const bindingOf = (node: Node | null | undefined): Binding | undefined => {
    const binding = node ? tree.scopes.bindingOf(node) : undefined;
    return binding && tree.scopes.writesTo(binding).length === 0 ? binding : undefined;
  };
  const item = bindingOf(key?.node);
  const holder = item?.identifier.parent;
  if (isFunction(holder) && holder.params[0] === item?.identifier) {
    const node = callTaking(holder);
    if (!node || lastName(node) !== 'forEach') return undefined;
    return { node, list: bindingOf(receiverOf(node)), index: bindingOf(holder.params[1]) };
  }
  const node = item?.declaration.parent?.parent;
  if (node?.type !== 'ForOfStatement') return undefined;
  if (holder === item?.declaration) return { node, list: bindingOf(node.right) };
  const { right } = node;
  const isEntry = holder?.type === 'ArrayPattern' && holder.elements[1] === item?.identifier;
  if (!isEntry || right.type !== 'CallExpression' || lastName(right) !== 'entries') return undefined;
  return { node, list: bindingOf(receiverOf(right)), index: bindingOf(holder.elements[0]) };
}

/**
 * Where the reply to a batched GET is read for the very key that a DEL is about: the batch holds one GET for each key of
 * a list, and the DEL's walk over that list takes the reply at its own index.
 */
export function pairedReplies(tree: Tree, read: Operation, release: Operation): Node[] {
  const { opener, operations = [], execs = [] } = read.batch ?? {};
  const [exec] = execs;
  const [reading, releasing] = [walkOf(tree, read), walkOf(tree, release)];
  if (
    opener?.tree !== tree ||
    exec?.via.length !== 1 ||
    !reading?.list ||
    !releasing?.index ||
    reading.list !== releasing.list
  )
    return [];
  const isOnePerKey =
    operations.length === 1 &&
    guardsOf(read.call, reading.node).length === 0 &&
    statementOf(reading.node).parent === statementOf(opener.node).parent;
  const isUntouched = tree.scopes.referencesTo(reading.list).every((use) => {
    const isInWalk = [reading, releasing].some(({ node }) => contains(node, use));
    const isBetween = !isInWalk && mayPrecede(reading.node, use) && mayPrecede(use, releasing.node);
    return !isBetween || lastName(use.parent) === 'length';
  });
  if (!isOnePerKey || !isUntouched) return [];

  const stepInto = (values: Node[], isStep: (property: Node) => boolean): Node[] =>
    values.flatMap(({ parent }) =>
      parent?.type === 'MemberExpression' && parent.computed && isStep(unwrap(parent.property))
        ? usesOf(tree, parent)
        : [],
    );
  const replies = stepInto(usesOf(tree, exec.call), (each) => tree.scopes.bindingOf(each) === releasing.index);

  return replyStyleOf(read.client).execGivesPairs ? stepInto(replies, (each) => tree.textOf(each) === '1') : replies;
}

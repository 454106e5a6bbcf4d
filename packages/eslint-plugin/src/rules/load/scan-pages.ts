import {
  callsOf,
  type Condition,
  conditionsOf,
  contains,
  exitsOf,
  isTested,
  loopAround,
  memberOn,
  methodCallOn,
  type Model,
  type Node,
  type Operation,
  outcomeOf,
  propertyName,
  readsOf,
  unwrap,
} from '@redislint/analysis';

/** What a page's size, or a comparison with it, gives when the page is empty. */
function withSizeZero(model: Model, test: Node, sizes: Set<Node>): boolean | undefined {
  const isSize = (side: Node): boolean => sizes.has(unwrap(side));
  if (isSize(test)) return false;
  if (test.type !== 'BinaryExpression' || !(isSize(test.left) || isSize(test.right))) return undefined;
  // What is compared with a size and is no constant is the COUNT, which is more than zero.
  const [left = 0, right = 0] = [test.left, test.right].map((side) =>
    isSize(side) ? 0 : (model.at(side).number() ?? 1),
  );
  const outcomes = { '=': left === right, '!': left !== right, '<': left < right, '>': left > right };
  if (test.operator === '<=' || test.operator === '>=') return !outcomes[test.operator === '<=' ? '>' : '<'];
  return outcomes[test.operator[0] as keyof typeof outcomes];
}

/** The test that ends a scan because a page is empty or short. */
export function stopOnEmptyPage(model: Model, command: Operation, page: Node[], cursor: Node[]): Node | undefined {
  const { tree } = model;
  const narrowed = page
    .map(methodCallOn)
    .flatMap((each) => (each && /^(filter|map)$/.test(each.name) ? readsOf(each.call) : []));
  const lengths = [...page, ...narrowed]
    .flatMap((read) => memberOn(read) ?? [])
    .filter((member) => propertyName(member) === 'length');
  const sizes = new Set(lengths.flatMap((member) => readsOf(member)).map(unwrap));
  if (sizes.size === 0) return undefined;
  const onEmptyPage = (test: Node): boolean | undefined => outcomeOf(test, (part) => withSizeZero(model, part, sizes));
  const failsOnEmptyPage = ({ test, holds }: Condition): boolean => onEmptyPage(test) === !holds;

  const loop = loopAround(command.iterates ? (page[0] ?? command.call) : command.call);
  if (!loop) {
    const again = command.host ? callsOf(tree, command.host).filter((call) => contains(command.host, call)) : [];
    return again.flatMap((call) => conditionsOf(call)).find(failsOnEmptyPage)?.test;
  }
  const loopTest = 'test' in loop ? loop.test : undefined;
  if (loopTest && onEmptyPage(loopTest) === false) return loopTest;
  // `done = true` ends a loop as `break` does, and so does `more = keys.length > 0`.
  const tested = new Map(
    (loopTest ? tree.all('Identifier', loopTest) : []).filter(isTested).map((each) => [each.name, each]),
  );
  const assignments = tree.all('AssignmentExpression', loop.body).filter(({ left }) => tested.has(tree.textOf(left)));
  const computed = assignments.find(({ left, right }) => {
    return onEmptyPage(right) === (tested.get(tree.textOf(left))?.parent.type === 'UnaryExpression');
  });
  if (computed) return computed.right;
  const flags = assignments.filter(({ right }) => typeof model.at(right).constant() === 'boolean');
  for (const exit of [...exitsOf(loop), ...flags]) {
    const conditions = conditionsOf(exit, loop).filter(({ test }) => contains(test.parent, exit));
    const stop = conditions.find(({ test, holds }) => onEmptyPage(test) === holds);
    const isAtEnd = conditions.some((each) => each !== stop && cursor.some((read) => contains(each.test, read)));
    if (stop && !isAtEnd) return stop.test;
  }
  return undefined;
}

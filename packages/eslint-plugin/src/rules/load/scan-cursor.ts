import {
  callTaking,
  contains,
  equalityOn,
  type Expression,
  hasStyle,
  isTested,
  lastName,
  loopAround,
  methodCallOn,
  type Model,
  type Node,
  type Operation,
  readsOf,
  replyStyleOf,
  sourcesOf,
  unwrap,
} from '@redislint/analysis';

type CursorType = 'string' | 'number';

const CONVERTS = new Map<string | undefined, CursorType>([
  ['Number', 'number'],
  ['parseInt', 'number'],
  ['String', 'string'],
  ['toString', 'string'],
]);

export function cursorArgument({ name, args }: Operation): Expression | undefined {
  return args[name === 'scan' ? 0 : 1];
}

/** The type of the cursor in a reply. */
function cursorTypeOf({ client, isRaw, method }: Operation): CursorType | undefined {
  if (method.endsWith('Buffer')) return undefined;
  if (isRaw) return replyStyleOf(client).nonStrings && !replyStyleOf(client).parsesUnless ? 'string' : undefined;
  return hasStyle(client, 'textCursorIn') ? 'string' : hasStyle(client, 'numberCursorIn') ? 'number' : undefined;
}

/** `+cursor`, `cursor.toString()`, `Number(cursor)` and the like. */
function conversionOf(read: Node): { node: Node; type: CursorType } | undefined {
  const { parent } = read;
  if (parent?.type === 'UnaryExpression' && parent.operator === '+') return { node: parent, type: 'number' };
  const node = methodCallOn(read)?.call ?? callTaking(read);
  const type = node && CONVERTS.get(lastName(node));
  return type && { node, type };
}

/** For each test of whether a cursor is at its end: the cursor's type if the test can never see the end. */
function endTests(model: Model, reads: Node[], type: CursorType, seen: Set<Node>): (CursorType | 'sound')[] {
  return reads.flatMap((read) => {
    const conversion = conversionOf(read);
    if (conversion)
      return seen.has(read) ? [] : endTests(model, readsOf(conversion.node), conversion.type, seen.add(read));
    const equality = equalityOn(read);
    const end = equality && model.at(equality.other).constant();
    if (end === 0 || end === '0') return !equality?.isStrict || typeof end === type ? 'sound' : type;
    if (read.parent?.type === 'BinaryExpression') return 'sound';
    return isTested(read) ? (type === 'number' ? 'sound' : type) : [];
  });
}

/** The type of a cursor that is only ever compared as if it had the other type, so that the scan never ends. */
export function misjudgedCursorType(model: Model, command: Operation, cursorReads: Node[]): CursorType | undefined {
  const type = cursorTypeOf(command);
  const [first, ...rest] = type ? endTests(model, cursorReads, type, new Set()) : [];
  return first === 'sound' || rest.includes('sound') ? undefined : first;
}

/** Whether a scan is in `while (cursor !== '0')`, straight after `let cursor = '0'`. */
export function endsBeforeFirstStep(model: Model, command: Operation): boolean {
  const { tree } = model;
  const loop = loopAround(command.call);
  const test = loop?.type === 'WhileStatement' ? loop.test : undefined;
  if (!loop || test?.type !== 'BinaryExpression' || !test.operator.startsWith('!=')) return false;
  const binding = tree.scopes.bindingOf(test.left);
  const start = binding?.declaration.type === 'VariableDeclarator' && binding.declaration.init;
  if (!start || !contains(loop, tree.scopes.writesTo(binding)[0] ?? tree.program)) return false;
  const end = model.at(test.right).constant();
  return (end === 0 || end === '0') && model.at(start).constant() === end;
}

/** Whether a client that refuses a number for a cursor gets one. */
export function isGivenNumber(command: Operation): boolean {
  const argument = cursorArgument(command);
  if (!argument || !hasStyle(command.client, 'refusesNumberCursorIn')) return false;
  const { tree, node } = argument;
  const binding = tree.scopes.bindingOf(unwrap(node));
  return [node, ...(binding ? sourcesOf(tree, binding) : [])].some((source) => {
    const isConverted = unwrap(source).type === 'CallExpression' && CONVERTS.get(lastName(source)) === 'number';
    return isConverted || argument.at(source).number() !== undefined;
  });
}

import {
  callTaking,
  contains,
  equalityOn,
  isTested,
  lastName,
  methodCallOn,
  type Node,
  sourcesOf,
  unwrap,
  versionIs,
} from '@redislint/analysis';
import { loopAround } from '../../model/loops.js';
import type { Model } from '../../model/model.js';
import { readsOf } from '../../model/replies.js';
import type { Command } from '../../model/types.js';

type CursorType = 'string' | 'number';

const CONVERTS = new Map<string | undefined, CursorType>([
  ['Number', 'number'],
  ['parseInt', 'number'],
  ['String', 'string'],
  ['toString', 'string'],
]);

export function cursorArgument({ name, args }: Command): Node | undefined {
  return args[name === 'scan' ? 0 : 1];
}

/** The type of the cursor in a reply. */
function cursorTypeOf({ client, isRaw, method }: Command): CursorType | undefined {
  if (method.endsWith('Buffer')) return undefined;
  if (client.dialect === 'ioredis') return 'string';
  // Early versions of Upstash's client parsed the cursor like any other reply.
  if (client.dialect === 'upstash') return !isRaw && versionIs(client, '>=1.34.0') ? 'string' : undefined;
  if (client.dialect !== 'node-redis') return undefined;
  if (isRaw || versionIs(client, '>=5.0.0')) return 'string';
  return versionIs(client, '4.x') ? 'number' : undefined;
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
    if (conversion) return endTests(model, readsOf(model.tree, conversion.node, seen), conversion.type, seen);
    const equality = equalityOn(read);
    const end = model.values.constant(equality?.other);
    if (end === 0 || end === '0') return !equality?.isStrict || typeof end === type ? 'sound' : type;
    if (read.parent?.type === 'BinaryExpression') return 'sound';
    return isTested(read) ? (type === 'number' ? 'sound' : type) : [];
  });
}

/** The type of a cursor that is only ever compared as if it had the other type, so that the scan never ends. */
export function misjudgedCursorType(model: Model, command: Command, cursorReads: Node[]): CursorType | undefined {
  const type = cursorTypeOf(command);
  const [first, ...rest] = type ? endTests(model, cursorReads, type, new Set()) : [];
  return first === 'sound' || rest.includes('sound') ? undefined : first;
}

/** Whether a scan is in `while (cursor !== '0')`, straight after `let cursor = '0'`. */
export function endsBeforeFirstStep({ tree, values }: Model, command: Command): boolean {
  const loop = loopAround(command.call);
  const test = loop?.type === 'WhileStatement' ? loop.test : undefined;
  if (!loop || test?.type !== 'BinaryExpression' || !test.operator.startsWith('!=')) return false;
  const binding = tree.scopes.bindingOf(test.left);
  const start = binding?.declaration.type === 'VariableDeclarator' && binding.declaration.init;
  if (!start || !contains(loop, tree.scopes.writesTo(binding)[0] ?? tree.program)) return false;
  const end = values.constant(test.right);
  return (end === 0 || end === '0') && values.constant(start) === end;
}

/** Whether node-redis 5 or later gets a number for a cursor, which it refuses. */
export function isGivenNumber({ tree, values }: Model, command: Command): boolean {
  const argument = cursorArgument(command);
  if (!argument || command.client.dialect !== 'node-redis' || !versionIs(command.client, '>=5.0.0')) return false;
  const binding = tree.scopes.bindingOf(unwrap(argument));
  return [argument, ...(binding ? sourcesOf(tree, binding) : [])].some((source) => {
    const isConverted = unwrap(source).type === 'CallExpression' && CONVERTS.get(lastName(source)) === 'number';
    return isConverted || values.number(source) !== undefined;
  });
}

import {
  alwaysExits,
  equalityOn,
  lastName,
  type Model,
  type Node,
  type Operation,
  readsOf,
  WAS_THERE,
} from '@redislint/analysis';
import type { Misread } from './misread.js';

/** The expression that a read's truth goes into, and whether it has the same truth or the opposite. */
function truthTaken(model: Model, read: Node): { node: Node; isSame: boolean } | undefined {
  const { parent } = read;
  const equality = equalityOn(read);
  if (equality) {
    const other = model.at(equality.other);
    const truth = other.value().kind === 'nothing' ? false : other.truth();
    return truth === undefined ? undefined : { node: equality.node, isSame: truth !== equality.isNegated };
  }
  if (parent?.type === 'UnaryExpression' && parent.operator === '!') return { node: parent, isSame: false };
  if (parent?.type === 'CallExpression' && lastName(parent) === 'Boolean') return { node: parent, isSame: true };
  const chosen =
    parent?.type === 'ConditionalExpression' && parent.test === read
      ? model.at(parent.consequent).constant()
      : undefined;
  return parent && typeof chosen === 'boolean' ? { node: parent, isSame: chosen } : undefined;
}

/** The `if` that leaves out the work for the caller whose write went through, by a flag that says it was there before. */
function skipFor(model: Model, reads: Node[], meansWon: boolean, isNamed: boolean, depth = 0): Node | undefined {
  for (const read of depth < 6 ? reads : []) {
    const { parent } = read;
    const isFlag = isNamed || (meansWon && WAS_THERE.test(lastName(read) ?? ''));
    if (isFlag && parent?.type === 'IfStatement' && !parent.alternate && alwaysExits(parent.consequent) === meansWon)
      return read;
    const next = truthTaken(model, read);
    const skip = next && skipFor(model, readsOf(next.node), meansWon === next.isSame, isFlag, depth + 1);
    if (skip) return skip;
  }
  return undefined;
}

/** The success of a write with NX, taken to mean that the key was there already. */
export function invertedClaim(
  model: Model,
  { condition, name, returnsOld }: Operation,
  reads: Node[],
): Misread | undefined {
  const isClaim = /^h?setnx$/.test(name) || (name === 'set' && condition === 'NX' && !returnsOld);
  const skip = isClaim ? skipFor(model, reads, true, false) : undefined;
  return skip && { messageId: 'invertedClaim', related: [skip] };
}

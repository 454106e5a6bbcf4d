import { editsBefore } from '../flow/variables.js';
import { ONE_OF_TWO_WORD } from '../specs/key-words.js';
import {
  callTaking,
  closest,
  contains,
  enclosingFunction,
  isLoop,
  lastName,
  type Node,
  wordsIn,
} from '../syntax/ast.js';
import { treeOf } from '../syntax/tree.js';
import { ingredientsOf } from '../values/identity.js';
import { patternOf, type Text, textIdentity } from '../values/text.js';
import type { Client, TextPart } from '../values/values.js';
import { holeName, mayHoldStructure } from './key-shapes.js';
import { wholeListOf } from './keys.js';
import type { Key } from './types.js';

/** The part of a key that picks its Cluster slot. */
export interface Hashed {
  parts: TextPart[];
  /** False when the key has no hash tag, so that all of it counts. */
  isTag: boolean;
}

/** A key that is sent together with others. */
export interface Placed {
  pattern: string;
  hashed: Hashed;
  /** It stands for many keys, and the part that picks the slot differs among them. */
  isScattered: boolean;
}

/** Whether a client is a Cluster's on some path: by one of the ways in which it is made, or else by its type. */
export function mayBeCluster({ topology, origins, mayDiffer }: Client): boolean {
  if (topology !== 'mixed') return topology === 'cluster';
  const made = origins?.map(({ site }) => site.value());
  return made ? made.some((each) => each.kind === 'client' && each.topology === 'cluster') : !mayDiffer;
}

/** Undefined when a part that is known only at run time may hold a hash tag. */
export function hashedPartOf(parts: TextPart[]): Hashed | undefined {
  const pieces = parts
    .flatMap((part): TextPart[] => (typeof part === 'string' ? part.split(/([{}])/) : [part]))
    .filter((piece) => piece !== '');
  const open = pieces.indexOf('{');
  const close = pieces.indexOf('}', open);
  const isTag = open !== -1 && close > open + 1;
  const before = isTag ? pieces.slice(0, open) : pieces;
  if (before.some((_, index) => mayHoldStructure(pieces, index))) return undefined;
  if (!isTag && pieces.every((piece) => typeof piece !== 'string')) return undefined;
  return { parts: isTag ? pieces.slice(open + 1, close) : pieces, isTag };
}

/** Whether two keys are in different slots, chance aside. */
export function hashApart(a: Hashed, b: Hashed): boolean {
  if (textIdentity(a.parts) === textIdentity(b.parts)) return false;
  if (!a.isTag || !b.isTag) return true;
  const shapes = [a, b].map(({ parts }) => patternOf(parts));
  if (shapes[0] !== shapes[1]) return !shapes.includes('*');
  // Two tags that are filled at run time may be one value under two names, unless the names are opposites.
  return [...a.parts, ...b.parts].some(
    (part) => typeof part !== 'string' && ONE_OF_TWO_WORD.test(wordsIn(holeName(part))[0] ?? ''),
  );
}

/** The loop, or the callback of `map` or `forEach`, that runs a node once for each item. */
export function repeaterOf(node: Node): Node | undefined {
  const [fn, loop] = [enclosingFunction(node), closest(node, isLoop)];
  if (loop && (!fn || contains(fn, loop))) return loop;
  const taker = fn && callTaking(fn);
  return taker && /^(map|forEach)$/.test(lastName(taker) ?? '') ? fn : undefined;
}

function placed({ parts, pattern }: Text, repeater?: Node): Placed[] {
  const hashed = hashedPartOf(parts);
  const inputs = (hashed?.parts ?? []).flatMap((part) => (typeof part === 'string' ? [] : [...ingredientsOf(part.id)]));
  const isScattered = inputs.some(({ kind, node }) => {
    // The item of a mapped list is declared by the call of `map`.
    if (kind === 'parameter' && node?.type === 'CallExpression') return true;
    return !!node && !!repeater && treeOf(node) === treeOf(repeater) && contains(repeater, node);
  });
  return hashed ? [{ pattern, hashed, isScattered }] : [];
}

/** The keys that an argument names, as far as their slots can be told. `repeater` sends it once for each item. */
export function placesOf(key: Key, repeater?: Node): Placed[] {
  const { node } = key.expression;
  const given = node.type === 'SpreadElement' ? key.expression.at(node.argument) : key.expression;
  const pushed = [...given.definitions(), wholeListOf(given)].flatMap((list) =>
    editsBefore(list.tree, list.node).flatMap(({ values }) => values.map((value) => list.at(value))),
  );
  return pushed.length > 0
    ? pushed.flatMap((each) => placed(each.text(), repeaterOf(each.node)))
    : placed(key, repeater);
}

import {
  callTaking,
  editsBefore,
  enclosingFunction,
  identityOf,
  ingredientsOf,
  lastName,
  type Node,
  textFrom,
  textIdentity,
  type TextPart,
  UNKNOWN,
  unwrap,
} from '@redislint/analysis';
import { holeName, mayHoldStructure } from './key-shapes.js';
import { loopAround } from './loops.js';
import type { Model } from './model.js';
import type { Key, Text } from './types.js';

/** The part of a key that picks its Cluster slot. */
export interface Hashed {
  parts: TextPart[];
  /** False when the key has no hash tag, so that all of it counts. */
  isTag: boolean;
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
  // Two tags that are filled at run time may be one value under two names, unless the names are opposites.
  const shapes = [a, b].map(({ parts }) => parts.map((part) => (typeof part === 'string' ? part : '*')).join(''));
  if (shapes[0] !== shapes[1]) return !shapes.includes('*');
  const names = [a, b].map(({ parts }) =>
    parts.map((part) => (typeof part === 'string' ? '' : holeName(part))).join(''),
  );
  return names.some((name) => /^(from|to|source|target|dest|sender|recipient|receiver|old|new)(?![a-z])/.test(name));
}

/** A key that is sent together with others. */
export interface Placed {
  pattern: string;
  hashed: Hashed;
  /** It stands for many keys, and the part that picks the slot differs among them. */
  isScattered: boolean;
}

const ITEM = { id: identityOf('parameter', 'item', [], { varies: true }) };

/** The keys that an argument names, as far as their slots can be told. `repeater` sends it once for each item. */
export function placesOf(model: Model, key: Key, repeater?: Node): Placed[] {
  const { tree, values } = model;
  const placed = ({ parts, pattern }: Text, within?: Node): Placed[] => {
    const hashed = hashedPartOf(parts);
    if (!hashed) return [];
    const hasItem = hashed.parts.some((part) => typeof part !== 'string' && ingredientsOf(part.id).has(ITEM.id));
    return [{ pattern, hashed, isScattered: hasItem || (!!within && variesIn(model, hashed, within)) }];
  };
  const list = unwrap(key.node.type === 'SpreadElement' ? key.node.argument : key.node);
  const definition = tree.definitionOf(list);
  const [mapper] = definition.type === 'CallExpression' && lastName(definition) === 'map' ? definition.arguments : [];
  if (mapper) {
    const build = values.of(mapper);
    const made =
      build.kind === 'shape' && build.call?.([{ value: () => UNKNOWN, id: () => ITEM.id }], values.seen.at(mapper));
    return made && made.kind === 'text' ? placed(textFrom(key.expression, made.parts)) : [];
  }
  const pushed = editsBefore(tree, list).flatMap((edit) => edit.values);
  return pushed.length > 0
    ? pushed.flatMap((each) => placed(values.text(each), repeaterOf(each)))
    : placed(key, repeater);
}

/** The loop, or the callback of `map` or `forEach`, that runs a node once for each item. */
export function repeaterOf(node: Node): Node | undefined {
  const fn = enclosingFunction(node);
  const taker = fn && callTaking(fn);
  return loopAround(node) ?? (taker && /^(map|forEach)$/.test(lastName(taker) ?? '') ? fn : undefined);
}

/** Whether the part of a key that picks its slot changes from one pass of a loop or callback to the next. */
function variesIn({ tree, values }: Model, { parts }: Hashed, repeater: Node): boolean {
  const head = 'body' in repeater ? (repeater.body as Node).range[0] : 0;
  const items = tree.all('Identifier', repeater).filter((name) => {
    const declared = tree.scopes.bindingOf(name)?.identifier;
    return declared && declared.range[0] >= repeater.range[0] && declared.range[0] < head;
  });
  const ids = items
    .flatMap((item) => values.text(item).parts)
    .flatMap((part) => (typeof part === 'string' ? [] : part.id));
  return parts.some((part) => typeof part !== 'string' && ids.some((id) => ingredientsOf(part.id).has(id)));
}

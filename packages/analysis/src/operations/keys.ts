import { ALL_KEYS, COMBINES_KEYS, keyPositions } from '../specs/commands.js';
import { hasLiteralText } from '../specs/patterns.js';
import { isFunction, lastName, propertyName, receiverOf } from '../syntax/ast.js';
import type { Expression } from '../values/expression.js';
import { type Identity, identityOf } from '../values/identity.js';
import { invoke } from '../values/members.js';
import { type Text, textFrom } from '../values/text.js';
import { partsOf, UNKNOWN } from '../values/values.js';
import type { Key } from './types.js';

/** Whether two expressions surely name the same key. */
export function sameKey(a: Text | undefined, b: Text | undefined): boolean {
  return !!a && a.id === b?.id;
}

/** What keys share when they are built alike. A pattern with no literal text says nothing of its keys. */
export function familyOf(key: Text): string | Identity {
  return hasLiteralText(key.pattern) ? key.pattern : key.id;
}

/** Whether two expressions are built alike, so that they can name the same key, as in two functions. */
export function similarKey(a: Text | undefined, b: Text | undefined): boolean {
  return !!a && !!b && familyOf(a) === familyOf(b);
}

/** The list that another is a slice or a choice of. */
export function wholeListOf(part: Expression): Expression {
  let list = part.definition();
  for (let step = 0; step < 5 && list.node.type === 'CallExpression'; step++) {
    const whole = /^(slice|filter)$/.test(lastName(list.node) ?? '') && receiverOf(list.node);
    if (whole) list = list.at(whole).definition();
  }
  return list;
}

/** The text that `items.map(build)` gives for an item, which is a hole named `item`. */
function mappedText(given: Expression): Text | undefined {
  const list = wholeListOf(given);
  const { node } = list;
  const [items, mapper] =
    node.type === 'CallExpression' && lastName(node) === 'map' ? [receiverOf(node), list.args[0]] : [];
  if (!items || !mapper) return undefined;
  // A wrapper that adds its prefix is given keys that have a shape already.
  const [only, ...others] = list.frame.evaluator.limited(() => keysIn(list.at(items), true), []);
  const known = only && others.length === 0 && hasLiteralText(only.pattern) ? only : undefined;
  const id = known?.id ?? identityOf('parameter', 'item', [], { node, varies: true });
  const item = { value: () => (known ? { kind: 'text' as const, parts: known.parts } : UNKNOWN), id: () => id };
  const made = invoke(mapper.value(), 'call', [item], list);
  return textFrom(list, partsOf({ value: () => made, id: () => identityOf('call', '', [mapper.id(), id]) }));
}

/** The keys of an argument that may be a key, a list of keys or a spread. */
export function keysIn(argument: Expression, mayBeList: boolean): Key[] {
  const { node } = argument;
  const isSpread = node.type === 'SpreadElement';
  const items = mayBeList ? argument.items() : undefined;
  if (items) return items.flatMap((item) => keysIn(item, false));
  const list = (isSpread ? argument.at(node.argument) : argument).definition();
  const mapped = mappedText(list);
  if (mapped) return [{ isList: true, ...mapped, expression: argument, node }];
  const text = argument.text();
  const isNamedList = /(keys|ids|list|batch|chunk)$/i.test(lastName(node) ?? '') && text.pattern === '*';
  return [{ isList: isSpread || (mayBeList && (isNamedList || list.node.type === 'ArrayExpression')), ...text }];
}

function pairKeys(name: string, pairs: Expression): Key[] {
  const literal = pairs.definition();
  if (literal.node.type === 'ObjectExpression') {
    return literal.node.properties.flatMap((property) => {
      const spelled = propertyName(property);
      if (spelled !== undefined) return [{ ...textFrom(literal.at(property), [spelled]), isList: false }];
      return keysIn(literal.at(property.type === 'Property' ? property.key : property), false);
    });
  }
  const items = pairs.items()?.flatMap((item) => item.items() ?? item);
  return items && items.length > 1 ? keysOf(name, items) : [{ ...pairs.text(), isList: true }];
}

function streamKeys(name: string, args: Expression[]): Key[] {
  const marker = args.findIndex((argument) => argument.word() === 'STREAMS');
  if (marker !== -1) {
    const streams = args.slice(marker + 1);
    return streams.slice(0, Math.ceil(streams.length / 2)).flatMap((stream) => keysIn(stream, false));
  }
  const given = args[name === 'xread' ? 0 : 2];
  return (given?.items() ?? (given ? [given] : [])).flatMap((stream) =>
    keysIn(stream.fields()?.properties.get('key') ?? stream, false),
  );
}

/** The keys among the arguments of any command but a script. */
export function keysOf(name: string, args: Expression[]): Key[] {
  const [first] = args;
  if (!first) return [];
  if (name === 'xread' || name === 'xreadgroup') return streamKeys(name, args);
  if (ALL_KEYS.has(name)) return args.flatMap((each) => keysIn(each, true));
  if (/^mset(nx)?$/.test(name) ? args.length === 1 : name === 'msetex' && first.number() === undefined)
    return pairKeys(name, first);
  const sources = COMBINES_KEYS.test(name) ? args.slice(0, 2) : [];
  const list = sources.findIndex((argument) => argument.items());
  if (list !== -1) return sources.slice(0, list + 1).flatMap((each) => keysIn(each, true));
  // Only a few commands say in their arguments where the keys are, and they do so with literals.
  const written = args.map(({ node }) => (node.type === 'Literal' ? String(node.value) : '1'));
  return keyPositions(name, written).flatMap((index) => keysIn(args[index] as Expression, /^b[lrz]/.test(name)));
}

/** The arguments without the callback that takes the reply. */
export function withoutCallback(args: Expression[]): Expression[] {
  const last = args.at(-1)?.definition().node;
  const isCallback = isFunction(last) || (last?.type === 'Identifier' && /^(cb|callback|done)$/.test(last.name));
  return isCallback ? args.slice(0, -1) : args;
}

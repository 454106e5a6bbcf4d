import {
  hasLiteralText,
  isFunction,
  keyPositions,
  lastName,
  type Node,
  propertyName,
  textFrom,
  type TSESTree,
  unwrap,
} from '@redislint/analysis';
import { arrayLiteral, objectLiteral } from './literals.js';
import type { Key, Text } from './types.js';
import type { Reader } from './write-options.js';

/** Commands whose arguments are all keys, and so may be given as one list. */
const ALL_KEYS = /^(del|unlink|exists|touch|mget|watch|sinter|sunion|sdiff|pfcount)$/;

/** Whether two expressions surely name the same key. */
export function sameKey(a: Text | undefined, b: Text | undefined): boolean {
  return !!a && a.id === b?.id;
}

/** A name that keys share when they are built alike. A pattern with no literal text says nothing of its keys. */
export function familyOf(key: Text): string {
  return hasLiteralText(key.pattern) ? key.pattern : `#${key.id.serial}`;
}

/** Whether two expressions are built alike, so that they can name the same key, as in two functions of a file. */
export function similarKey(a: Text | undefined, b: Text | undefined): boolean {
  return !!a && !!b && familyOf(a) === familyOf(b);
}

/** The keys of an argument that may be a key, a list of keys or a spread. */
export function keysIn(reader: Reader, node: Node, mayBeList: boolean): Key[] {
  const { tree, values } = reader;
  const isSpread = node.type === 'SpreadElement';
  const items = mayBeList || isSpread ? arrayLiteral(tree, node) : undefined;
  if (items) return items.flatMap((item) => keysIn(reader, item, false));
  const list = tree.definitionOf(isSpread ? node.argument : node);
  const mapper = list.type === 'CallExpression' && lastName(list) === 'map' ? list.arguments[0] : undefined;
  const [element, ...others] = isFunction(mapper) ? tree.returnedBy(mapper) : [];
  if (element && others.length === 0) return [{ ...values.text(element), node, isList: true }];
  const text = values.text(node);
  const isNamedList = /(keys|ids|list|batch|chunk)$/i.test(lastName(node) ?? '') && text.pattern === '*';
  return [{ ...text, isList: isSpread || (mayBeList && (isNamedList || list.type === 'ArrayExpression')) }];
}

function objectKeys(reader: Reader, object: TSESTree.ObjectExpression): Key[] {
  return object.properties.flatMap((property) => {
    const name = propertyName(property);
    if (name !== undefined) return [{ ...textFrom(reader.values.seen.at(property), [name]), isList: false }];
    return keysIn(reader, property.type === 'Property' ? property.key : property, false);
  });
}

function streamKeys(reader: Reader, name: string, args: Node[]): Key[] {
  const { tree, values } = reader;
  const marker = args.findIndex((argument) => values.word(argument) === 'STREAMS');
  if (marker !== -1) {
    const streams = args.slice(marker + 1);
    return streams.slice(0, Math.ceil(streams.length / 2)).flatMap((stream) => keysIn(reader, stream, false));
  }
  const given = args[name === 'xread' ? 0 : 2];
  return (arrayLiteral(tree, given) ?? (given ? [given] : [])).flatMap((stream) => {
    return keysIn(reader, objectLiteral(tree, stream)?.properties.get('key') ?? stream, false);
  });
}

/** The keys among the arguments of any command but a script. */
export function keysOf(reader: Reader, name: string, args: Node[]): Key[] {
  const { tree, values } = reader;
  const [first] = args;
  if (!first) return [];
  if (name === 'xread' || name === 'xreadgroup') return streamKeys(reader, name, args);
  if (ALL_KEYS.test(name)) {
    return args.filter((each) => !isFunction(unwrap(each))).flatMap((each) => keysIn(reader, each, true));
  }
  if (/^mset(nx)?$/.test(name) && args.length === 1) {
    const definition = tree.definitionOf(first);
    if (definition.type === 'ObjectExpression') return objectKeys(reader, definition);
    const items = arrayLiteral(tree, first)?.flatMap((item) => arrayLiteral(tree, item) ?? [item]);
    return items && items.length > 1 ? keysOf(reader, name, items) : [{ ...values.text(first), isList: true }];
  }
  // node-redis gives the source keys as a list where the server takes a count or several arguments.
  const sources = /^(z(union|inter|diff)(store)?|s(union|inter|diff)store|pfmerge)$/.test(name) ? args.slice(0, 2) : [];
  const list = sources.findIndex((argument) => argument.type !== 'SpreadElement' && arrayLiteral(tree, argument));
  if (list !== -1) return sources.slice(0, list + 1).flatMap((each) => keysIn(reader, each, true));
  // Only a few commands say in their arguments where the keys are, and they do so with literals.
  const written = args.map((argument) => (argument.type === 'Literal' ? String(argument.value) : '1'));
  return keyPositions(name, written).flatMap((index) => keysIn(reader, args[index] as Node, /^b[lrz]/.test(name)));
}

import {
  type Client,
  isFunction,
  lastName,
  LIBRARIES,
  type Node,
  type Tree,
  versionIs,
  wordsIn,
} from '@redislint/analysis';
import { arrayLiteral, type ObjectLiteral, objectLiteral } from './literals.js';
import type { ExpiryUnit, OptionFault, WriteOptions } from './types.js';
import type { Values } from './values.js';

export interface Reader {
  tree: Tree;
  values: Values;
}

/** Options as written, before it is known whether the library reads them. */
interface Written extends WriteOptions {
  /** The spellings used. `nested` is node-redis 5's `expiration` and `condition`. */
  styles: Map<'words' | 'upper' | 'lower' | 'nested' | 'other', Node>;
  malformed?: Node;
}

const UNIT = /^(EX|PX|EXAT|PXAT)$/;
const CONDITION = /^(NX|XX|GT|LT)$/;
const AMOUNT_WORD = /^(ttl|seconds|secs?|ms|duration|timeout)$/;

/** Commands whose name gives the unit, with the amount as their second argument. */
const UNIT_BY_COMMAND: Record<string, ExpiryUnit | undefined> = {
  setex: 'EX',
  psetex: 'PX',
  expire: 'EX',
  pexpire: 'PX',
  expireat: 'EXAT',
  pexpireat: 'PXAT',
};

function apply(options: Written, word: string, at: Node, amount?: Node): boolean {
  const isExpiry = UNIT.test(word) || word === 'KEEPTTL';
  if (isExpiry ? options.expiry.kind !== 'none' : CONDITION.test(word) && options.condition) options.malformed ??= at;
  if (UNIT.test(word)) options.expiry = { kind: 'set', unit: word as ExpiryUnit, amount };
  else if (word === 'KEEPTTL') options.expiry = { kind: 'keep' };
  else if (CONDITION.test(word)) options.condition = word as 'NX';
  else if (word === 'GET') options.returnsOld = true;
  else return false;
  return true;
}

function leaveOpen(options: Written): void {
  if (options.expiry.kind === 'none') options.expiry = { kind: 'unknown' };
  options.condition ??= 'unknown';
}

/** Whether an argument is a number, by its value, its type or its name. */
export function isAmount({ tree, values }: Reader, node: Node): boolean {
  const definition = tree.definitionOf(node);
  if (values.number(node) !== undefined || (definition.type === 'BinaryExpression' && definition.operator !== '+')) {
    return true;
  }
  const type = tree.scopes.bindingOf(definition)?.identifier.typeAnnotation?.typeAnnotation;
  if (type) return type.type === 'TSNumberKeyword';
  const isPlain = definition.type === 'Identifier' || definition.type === 'MemberExpression';
  return isPlain && values.constant(node) === undefined && AMOUNT_WORD.test(wordsIn(lastName(node)).at(-1) ?? '');
}

function readObject({ tree, values }: Reader, { properties, isOpen }: ObjectLiteral, options: Written): void {
  for (const [name, value] of properties) {
    const word = name.toUpperCase();
    if (name === 'expiration' || name === 'condition') {
      const nested = objectLiteral(tree, value)?.properties;
      const type = values.word(nested?.get('type') ?? value);
      options.styles.set(isAmount({ tree, values }, value) ? 'other' : 'nested', value);
      if (name === 'expiration') options.expiry = { kind: 'none' };
      if (type && apply(options, type, value, nested?.get('value'))) continue;
      if (name === 'expiration') options.expiry = { kind: 'unknown' };
      else options.condition = 'unknown';
    } else if (/^(TTL|EXPIRES?(IN)?|EXPIRY|EXPIRATIONTTL|MAXAGE)$/.test(word)) {
      options.styles.set('other', value);
      if (options.expiry.kind === 'none') options.expiry = { kind: 'unknown' };
    } else if (values.constant(value) !== false && values.of(value).kind !== 'nothing') {
      const isSure = values.constant(value) !== undefined;
      // Of two options whose values are unknown, only one may be set.
      if (CONDITION.test(word) && !isSure) options.condition = 'unknown';
      else if (apply(options, word, value, value)) options.styles.set(name === word ? 'upper' : 'lower', value);
      if (!isSure) options.malformed = undefined;
    }
  }
  if (isOpen) leaveOpen(options);
}

function readWritten(reader: Reader, args: Node[]): Written {
  const { tree, values } = reader;
  const options: Written = { expiry: { kind: 'none' }, styles: new Map() };
  const rest = args.flatMap((argument) => arrayLiteral(tree, argument) ?? [argument]);
  for (let argument = rest.shift(); argument; argument = rest.shift()) {
    const object = objectLiteral(tree, argument);
    const word = values.word(argument);
    if (object) {
      readObject(reader, object, options);
    } else if (word !== undefined) {
      const amount = UNIT.test(word) || /^IFD?(EQ|NE)$/.test(word) ? rest.shift() : undefined;
      const lacksAmount = UNIT.test(word) && (!amount || CONDITION.test(values.word(amount) ?? ''));
      options.styles.set('words', options.styles.get('words') ?? argument);
      if ((!apply(options, word, argument, amount) && !amount) || lacksAmount) options.malformed ??= argument;
    } else if (isAmount({ tree, values }, argument) && options.expiry.kind !== 'unknown') {
      options.styles.set('other', argument);
      leaveOpen(options);
    } else if (!isFunction(tree.definitionOf(argument)) && values.of(argument).kind !== 'nothing') {
      leaveOpen(options);
    }
  }
  return options;
}

function faultOf({ styles, malformed }: Written, client: Client, isRaw: boolean): OptionFault | undefined {
  if (!client.library) return undefined;
  const own = isRaw ? 'words' : LIBRARIES[client.library].setOptions;
  for (const [style, node] of styles) {
    if (style === own || (style === 'nested' && own === 'upper' && versionIs(client, '>=5.0.0') !== false)) continue;
    // node-redis 3 took words too.
    if (style === 'words' && own === 'upper' && versionIs(client, '<4.0.0')) continue;
    const isObject = style !== 'words' && node.parent?.type === 'Property';
    const effect = own === 'upper' || (own === 'lower' && isObject) ? 'ignored' : 'rejected';
    return { kind: style === 'other' ? 'malformed' : 'foreign', effect, node };
  }
  return malformed && own === 'words' ? { kind: 'malformed', effect: 'rejected', node: malformed } : undefined;
}

/** The expiry and condition of SET, EXPIRE and their relatives. */
export function writeOptions(reader: Reader, name: string, args: Node[], client: Client, isRaw: boolean): WriteOptions {
  const isSpread = args.slice(0, 2).some((argument) => argument.type === 'SpreadElement');
  const unit = UNIT_BY_COMMAND[name];
  if (unit) {
    const expiry = { kind: 'set', unit, amount: isSpread ? undefined : args[1] } as const;
    return name.includes('expire') ? { expiry, condition: readWritten(reader, args.slice(2)).condition } : { expiry };
  }
  if (name === 'setnx' || name === 'msetnx') return { expiry: { kind: 'none' }, condition: 'NX' };
  if (name !== 'set' && name !== 'getex') return { expiry: { kind: 'none' } };
  if (isSpread || (name === 'set' && args.length < 2)) return { expiry: { kind: 'unknown' }, condition: 'unknown' };
  const written = readWritten(reader, args.slice(name === 'set' ? 2 : 1));
  const { expiry, condition, returnsOld } = written;
  return { expiry, condition, returnsOld, optionFault: name === 'set' ? faultOf(written, client, isRaw) : undefined };
}

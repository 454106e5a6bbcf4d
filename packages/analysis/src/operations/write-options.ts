import { versionIs } from '../modules/packages.js';
import { type ExpiryUnit, UNIT_BY_COMMAND } from '../specs/commands.js';
import { LIBRARIES, NAMED_SET_OPTIONS, SET_OPTION_NAMES } from '../specs/libraries.js';
import { lastName, wordsIn } from '../syntax/ast.js';
import type { Fields } from '../values/definitions.js';
import type { Expression } from '../values/expression.js';
import type { Client } from '../values/values.js';
import type { OptionFault, WriteOptions } from './types.js';

/** Options as written, before it is known whether the library reads them. */
interface Written extends WriteOptions {
  /** The spellings used. `nested` is `expiration` and `condition`, and `mixed` a case that no library reads. */
  styles: Map<'words' | 'upper' | 'lower' | 'mixed' | 'nested' | 'named' | 'other', Expression>;
  malformed?: Expression;
}

const UNIT = /^(EX|PX|EXAT|PXAT)$/;
const CONDITION = /^(NX|XX|GT|LT)$/;
const COMPARISON = /^IFD?(EQ|NE)$/;
const AMOUNT_WORD = /^(ttl|seconds|secs?|ms|duration|timeout)$/;

function apply(options: Written, word: string, at: Expression, amount?: Expression): boolean {
  const isExpiry = UNIT.test(word) || word === 'KEEPTTL';
  if (isExpiry ? options.expiry.kind !== 'none' : CONDITION.test(word) && options.condition) options.malformed ??= at;
  if (UNIT.test(word)) options.expiry = { kind: 'set', unit: word as ExpiryUnit, amount };
  else if (word === 'KEEPTTL') options.expiry = { kind: 'keep' };
  else if (CONDITION.test(word)) options.condition = word as 'NX';
  else if (COMPARISON.test(word)) options.condition = 'IF';
  else if (word === 'GET') options.returnsOld = true;
  else return false;
  return true;
}

function leaveOpen(options: Written): void {
  if (options.expiry.kind === 'none') options.expiry = { kind: 'unknown' };
  options.condition ??= 'unknown';
}

/** Whether an argument is a number, by its value, its type or its name. */
export function isAmount(argument: Expression): boolean {
  const { node, tree } = argument.definition();
  if (argument.number() !== undefined || (node.type === 'BinaryExpression' && node.operator !== '+')) return true;
  const type = tree.scopes.bindingOf(node)?.identifier.typeAnnotation?.typeAnnotation;
  if (type) return type.type === 'TSNumberKeyword';
  const isPlain = node.type === 'Identifier' || node.type === 'MemberExpression';
  return (
    isPlain && argument.constant() === undefined && AMOUNT_WORD.test(wordsIn(lastName(argument.node)).at(-1) ?? '')
  );
}

/** `expiry: { type, count }`, `expiry: 'keepExisting'` or `conditionalSet`. */
function readNamed(name: string, value: Expression, options: Written): void {
  const nested = value.fields()?.properties;
  const type = nested?.get('type') ?? value;
  const spelled = String(type.constant() ?? lastName(type.definition().node));
  options.styles.set('named', value);
  if (apply(options, NAMED_SET_OPTIONS[spelled] ?? spelled, value, nested?.get('count'))) return;
  if (name === 'expiry') options.expiry = { kind: 'unknown' };
  else options.condition = 'unknown';
}

function readObject({ properties, isOpen }: Fields, options: Written): void {
  for (const [name, value] of properties) {
    const word = name.toUpperCase();
    if (value.constant() === false || value.value().kind === 'nothing') continue;
    if (name === 'conditionalSet' || (name === 'expiry' && !isAmount(value))) {
      readNamed(name, value, options);
    } else if (name === 'expiration' || name === 'condition') {
      const nested = value.fields()?.properties;
      const type = (nested?.get('type') ?? value).word();
      options.styles.set(isAmount(value) ? 'other' : 'nested', value);
      if (name === 'expiration') options.expiry = { kind: 'none' };
      if (type && apply(options, type, value, nested?.get('value'))) continue;
      if (name === 'expiration') options.expiry = { kind: 'unknown' };
      else options.condition = 'unknown';
    } else if (/^(TTL|EXPIRES?(IN)?|EXPIRY|EXPIRATIONTTL|MAXAGE)$/.test(word)) {
      options.styles.set('other', value);
      if (options.expiry.kind === 'none') options.expiry = { kind: 'unknown' };
    } else {
      const isSure = value.constant() !== undefined;
      const style = (['upper', 'lower'] as const).find((each) => SET_OPTION_NAMES[each].includes(name)) ?? 'mixed';
      // Of two options whose values are unknown, only one may be set.
      if (CONDITION.test(word) && !isSure) options.condition = 'unknown';
      else if (apply(options, word, value, value) && !COMPARISON.test(word)) options.styles.set(style, value);
      if (!isSure) options.malformed = undefined;
    }
  }
  if (isOpen) leaveOpen(options);
}

function readWritten(args: Expression[]): Written {
  const options: Written = { expiry: { kind: 'none' }, styles: new Map() };
  const rest = args.flatMap((argument) => argument.items() ?? argument);
  for (let argument = rest.shift(); argument; argument = rest.shift()) {
    const [fields, word] = [argument.fields(), argument.word()];
    if (fields) {
      readObject(fields, options);
    } else if (word !== undefined) {
      const amount = UNIT.test(word) || COMPARISON.test(word) ? rest.shift() : undefined;
      const lacksAmount = UNIT.test(word) && (!amount || CONDITION.test(amount.word() ?? ''));
      options.styles.set('words', options.styles.get('words') ?? argument);
      if (!apply(options, word, argument, amount) || lacksAmount) options.malformed ??= argument;
    } else if (argument.value().kind !== 'nothing') {
      if (isAmount(argument) && options.expiry.kind !== 'unknown') options.styles.set('other', argument);
      leaveOpen(options);
    }
  }
  return options;
}

function faultOf({ styles, malformed }: Written, client: Client, isRaw: boolean): OptionFault | undefined {
  if (!client.library) return undefined;
  const { setOptions, setWordsIn, nestedSetOptionsIn } = LIBRARIES[client.library];
  const own = isRaw || (setWordsIn && versionIs(client, setWordsIn)) ? 'words' : setOptions;
  for (const [style, at] of styles) {
    if (
      style === own ||
      (style === 'nested' && !isRaw && nestedSetOptionsIn && versionIs(client, nestedSetOptionsIn) !== false)
    )
      continue;
    const isObject = style !== 'words' && at.node.parent?.type === 'Property';
    const effect = own === 'upper' || own === 'named' || (own === 'lower' && isObject) ? 'ignored' : 'rejected';
    return { kind: style === 'other' ? 'malformed' : 'foreign', effect, at };
  }
  return malformed && own === 'words' ? { kind: 'malformed', effect: 'rejected', at: malformed } : undefined;
}

/** The condition that a word or an option among some arguments gives, where other arguments are data. */
function conditionAmong(args: Expression[]): WriteOptions['condition'] {
  const isOption = (each: Expression): boolean => CONDITION.test(each.word() ?? '') || each.fields()?.isOpen === false;
  return readWritten(args.filter(isOption)).condition;
}

/** The options of a command that takes them before or after its fields. */
function optionsBeside(args: Expression[]): WriteOptions {
  const unit = args.findIndex((each) => UNIT.test(each.word() ?? '') || each.word() === 'KEEPTTL');
  const last = args.at(-1);
  const given =
    unit === -1 ? (last?.fields() ? [last] : []) : args.slice(unit, unit + (args[unit]?.word() === 'KEEPTTL' ? 1 : 2));
  const { expiry } = readWritten(given);
  // Whoever uses these commands means to give a TTL, in a spelling that may be new.
  return { expiry: expiry.kind === 'none' ? { kind: 'unknown' } : expiry };
}

/** The expiry and condition of SET, EXPIRE and their relatives. */
export function writeOptions(name: string, args: Expression[], client: Client, isRaw: boolean): WriteOptions {
  const none = { kind: 'none' } as const;
  const isSpread = args.slice(0, 2).some(({ node }) => node.type === 'SpreadElement');
  const unit = UNIT_BY_COMMAND[name];
  if (unit && name.startsWith('h')) {
    const at = isRaw || !client.library ? 1 : LIBRARIES[client.library].fieldsBeforeTtl ? 2 : 1;
    return { expiry: { kind: 'set', unit, amount: isRaw || client.library ? args[at] : undefined, isForFields: true } };
  }
  if (unit) {
    const expiry = { kind: 'set', unit, amount: isSpread ? undefined : args[1] } as const;
    return name.includes('expire') ? { expiry, condition: readWritten(args.slice(2)).condition } : { expiry };
  }
  switch (name) {
    case 'setnx':
    case 'msetnx':
    case 'hsetnx':
      return { expiry: none, condition: 'NX' };
    case 'zadd':
      return { expiry: none, condition: conditionAmong(args.slice(1, 3)) };
    case 'delifeq':
    case 'delex':
      return { expiry: none, condition: args.length > 1 ? 'IF' : undefined };
    case 'msetex':
      return optionsBeside(args.slice(1));
    case 'hsetex':
    case 'hgetex': {
      const { expiry } = optionsBeside(args.slice(1));
      return { expiry: expiry.kind === 'set' ? { ...expiry, isForFields: true } : expiry };
    }
    case 'set':
    case 'getex': {
      if (isSpread || (name === 'set' && args.length < 2)) return { expiry: { kind: 'unknown' }, condition: 'unknown' };
      const written = readWritten(args.slice(name === 'set' ? 2 : 1));
      const { expiry, condition, returnsOld } = written;
      return {
        expiry,
        condition,
        returnsOld,
        optionFault: name === 'set' ? faultOf(written, client, isRaw) : undefined,
      };
    }
    default:
      return { expiry: none };
  }
}

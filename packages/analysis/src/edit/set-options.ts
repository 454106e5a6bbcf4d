import { usesOf } from '../flow/reads.js';
import { versionIs } from '../modules/packages.js';
import type { ClientCall, Operation, WriteOptions } from '../operations/types.js';
import type { ExpiryUnit } from '../specs/commands.js';
import { LIBRARIES, SET_OPTION_NAMES } from '../specs/libraries.js';
import { SPELLINGS } from '../specs/spellings.js';
import { contains, type Node, unwrap, wrapped } from '../syntax/ast.js';
import type { TextEdit } from '../syntax/places.js';
import { quoteOf } from '../syntax/quote.js';
import type { Tree } from '../syntax/tree.js';
import type { Expression } from '../values/expression.js';
import type { Client } from '../values/values.js';
import { insertAt, replace } from './edits.js';

/** An option as the server names it, and the source text of its amount. */
type Option = [word: string, amount?: string];

const quoted = (tree: Tree, word: string): string => quoteOf(tree) + word + quoteOf(tree);

/** SET's options as arguments, or as the properties of an object. */
function printed(tree: Tree, style: 'words' | 'upper' | 'lower' | 'nested', options: Option[]): string[] {
  return options.flatMap(([word, amount]) => {
    if (style === 'words') return [quoted(tree, word), ...(amount ? [amount] : [])];
    if (style === 'nested' && amount) return `expiration: { type: ${quoted(tree, word)}, value: ${amount} }`;
    if (style === 'nested' && word === 'NX') return `condition: ${quoted(tree, word)}`;
    const name = style === 'lower' ? SET_OPTION_NAMES.lower[SET_OPTION_NAMES.upper.indexOf(word)] : word;
    return `${name}: ${amount ?? 'true'}`;
  });
}

/** How a client's SET takes its options. Undefined when they cannot be printed for it. */
export function setStyleOf(client: Client): 'words' | 'upper' | 'lower' | undefined {
  if (!client.library || !client.dialect || !SPELLINGS[client.dialect]) return undefined;
  const { setOptions, setWordsIn } = LIBRARIES[client.library];
  if (setOptions === 'named') return undefined;
  return setWordsIn && versionIs(client, setWordsIn) ? 'words' : setOptions;
}

/** Another command's method, given in camel case, as this call's library and style spell it. */
export function methodLike({ method, client }: Pick<ClientCall, 'method' | 'client'>, camelCase: string): string {
  if (!client.dialect || !SPELLINGS[client.dialect]?.hasCamelCase) return camelCase.toLowerCase();
  return method === method.toUpperCase() ? camelCase.toUpperCase() : camelCase;
}

/** The source text of SET's options as every version of the client's library reads them. Undefined when any is unknown. */
export function spellSetOptions(
  tree: Tree,
  client: Client,
  { expiry, condition, returnsOld }: WriteOptions,
): string | undefined {
  const style = setStyleOf(client);
  const isUnknown = expiry.kind === 'unknown' || (expiry.kind === 'set' && !expiry.amount);
  if (!style || isUnknown || (condition && condition !== 'NX' && condition !== 'XX')) return undefined;
  const options: Option[] = [];
  if (expiry.kind !== 'none') options.push(expiry.kind === 'set' ? [expiry.unit, expiry.amount?.source] : ['KEEPTTL']);
  if (condition) options.push([condition]);
  if (returnsOld) options.push(['GET']);
  const list = printed(tree, style, options).join(', ');
  return list === '' ? undefined : style === 'words' ? list : `{ ${list} }`;
}

const CLOSING_PARENTHESES = /^(?:(?:\s|\/\/[^\n]*\n|\/\*(?:(?!\*\/)[^])*\*\/)*\))*/;

/** Adds to a list after one of its items, on a new line if that item starts one. */
export function addAfter({ text }: Tree, item: Node, additions: string[]): TextEdit {
  const { range, parent = item } = wrapped(item);
  const rest = text.slice(range[1], parent.range[1] - 1);
  // The tree leaves out an item's own parentheses.
  const [closing = ''] = CLOSING_PARENTHESES.exec(rest) ?? [];
  const lineStart = closing ? undefined : /\r?\n[ \t]*$/.exec(text.slice(Math.max(0, range[0] - 200), range[0]))?.[0];
  const [comma] = /^,[ \t]*\/\/.*/.exec(rest) ?? [];
  return comma && lineStart
    ? insertAt(range[1] + comma.length, additions.map((each) => `${lineStart}${each},`).join(''))
    : insertAt(range[1] + closing.length, additions.map((each) => `,${lineStart ?? ' '}${each}`).join(''));
}

function isOnlyTested(use: Node): boolean {
  const { parent } = use;
  if (parent?.type === 'LogicalExpression') return parent.operator !== '??' && isOnlyTested(wrapped(parent));
  return (
    (parent?.type === 'UnaryExpression' && parent.operator === '!') ||
    (!!parent && 'test' in parent && parent.test === use && parent.type !== 'SwitchCase')
  );
}

/** SETNX answers 1 or 0, or a boolean in some versions, where SET answers OK or null. */
function keepSetnxReply({ call, client, batch, sent: { tree } }: Operation): TextEdit[] | undefined {
  if (batch)
    return batch.execs.length > 0 && batch.execs.every((exec) => usesOf(tree, exec.call).length === 0) ? [] : undefined;
  const uses = usesOf(tree, call);
  // A variable with a type, or with other values, must go on holding what it did.
  const isOwn = (use: Node): boolean => {
    const { kind, declaration, identifier } = tree.scopes.bindingOf(use) ?? {};
    const isPlain = kind === 'const' && declaration?.type === 'VariableDeclarator' && !identifier?.typeAnnotation;
    const reply = isPlain ? declaration.init : use;
    return reply?.type === 'AwaitExpression' && reply.argument === wrapped(call);
  };
  if (uses.every((use) => isOwn(use) && isOnlyTested(use))) return [];

  const versions = client.dialect && SPELLINGS[client.dialect]?.booleanSetnxIn;
  const isBoolean = !!versions && versionIs(client, versions);
  if (isBoolean === undefined || call.parent.type === 'ChainExpression') return undefined;
  const comparisons = uses.flatMap(({ parent }) => {
    const isEquality = parent?.type === 'BinaryExpression' && /^[=!]==?$/.test(parent.operator);
    const value = isEquality && parent.right.type === 'Literal' ? parent.right.value : undefined;
    if (!isEquality || typeof value !== (isBoolean ? 'boolean' : 'number') || ![0, 1].includes(Number(value)))
      return [];
    return [replace(parent.right, value ? quoted(tree, 'OK') : 'null')];
  });
  if (uses.every(isOwn) && comparisons.length + uses.filter(isOnlyTested).length === uses.length) return comparisons;
  return [insertAt(call.range[1], isBoolean ? '.then(Boolean)' : '.then((status) => Number(status !== null))')];
}

function addProperties(value: Expression, options: Expression | undefined, properties: string[]): TextEdit | undefined {
  const list = properties.join(', ');
  if (!options) return addAfter(value.tree, value.node, [`{ ${list} }`]);
  if (options.value().kind === 'nothing') return replace(options.node, `{ ${list} }`);
  const names = [...(options.fields()?.properties.keys() ?? ['expiration'])];
  if (names.some((name) => /^([ep]x(at)?|keepttl|expiration)$/i.test(name))) return undefined;
  const literal = unwrap(options.node);
  if (literal.type !== 'ObjectExpression') return replace(options.node, `{ ...${options.source}, ${list} }`);
  const last = literal.properties.at(-1);
  return last ? addAfter(options.tree, last, properties) : replace(options.node, `{ ${list} }`);
}

/**
 * Edits that make a SET, SETNX or GETSET set a TTL too, with its options and its reply kept.
 * `amount` is source text for a positive whole number.
 */
export function setWithExpiry(write: Operation, unit: ExpiryUnit, amount: string): TextEdit[] | undefined {
  const { name, args, client, method, isRaw, node, call, via } = write;
  const [, value, given] = args;
  const [style, spelling] = [setStyleOf(client), client.dialect && SPELLINGS[client.dialect]];
  const flag = { setnx: 'NX', getset: 'GET' }[name];
  if (!value || !style || !spelling || via.length > 1 || write.optionFault || write.expiry.kind !== 'none')
    return undefined;
  const { tree } = write.sent;
  // The options must go into this very call, not into a list that it was given.
  if (value.tree !== tree || !contains(call, value.node)) return undefined;
  if (args.slice(0, 2).some((each) => each.node.type === 'SpreadElement')) return undefined;
  if (name !== 'set') {
    const isPlain = flag && !isRaw && args.length === 2 && node.type === 'Identifier' && !method.endsWith('Buffer');
    if (!isPlain || client.own?.('set') || (flag === 'GET' && spelling.widensSetGet)) return undefined;
  }

  const amountText = /^\d+$/.test(amount) ? quoted(tree, amount) : `String(${amount})`;
  const expiry: Option = [unit, isRaw && spelling.takesRawText ? amountText : amount];
  const flags: Option[] = flag ? [[flag]] : [];
  const nestedIn = client.library && LIBRARIES[client.library].nestedSetOptionsIn;
  const isFlat = ['NX', 'XX'].some((word) => given?.fields()?.properties.has(word));
  const isNested = nestedIn && !isFlat && versionIs(client, nestedIn);
  const options =
    isRaw || style === 'words'
      ? addAfter(tree, value.node, printed(tree, 'words', [expiry, ...flags]))
      : addProperties(value, given, printed(tree, isNested ? 'nested' : style, [...flags, expiry]));
  const reply = name === 'setnx' ? keepSetnxReply(write) : [];
  return options && reply && [...(flag ? [replace(node, 'set')] : []), options, ...reply];
}

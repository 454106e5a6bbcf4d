import { type Client, LIBRARIES, type Node, quoteOf, type Tree } from '@redislint/analysis';
import { arrayLiteral, objectLiteral } from './literals.js';
import type { ClientCall, Command, WriteOptions } from './types.js';
import type { Reader } from './write-options.js';

/** Another command's method, given in node-redis's camel case, as this call's library and style spell it. */
export function methodLike({ method, client }: ClientCall, camelCase: string): string {
  if (client.dialect !== 'node-redis') return camelCase.toLowerCase();
  return method === method.toUpperCase() ? camelCase.toUpperCase() : camelCase;
}

/**
 * An option such as COUNT, whether it is a word among the arguments or a property in any case. It gives the option's
 * value, or a flag itself, and `unknown` where options are out of sight.
 */
export function optionOf(reader: Reader, { args }: Command, name: RegExp): Node | 'unknown' | undefined {
  const { tree, values } = reader;
  const given = args.flatMap((each) => (each.type === 'SpreadElement' && arrayLiteral(tree, each)) || each);
  let isOpen = false;
  for (const [index, argument] of given.entries()) {
    if (argument.type !== 'SpreadElement' && name.test(values.word(argument) ?? ''))
      return given[index + 1] ?? argument;
    const object = objectLiteral(tree, argument);
    const found = [...(object?.properties ?? [])].find(([property]) => name.test(property.toUpperCase()));
    if (found) return values.constant(found[1]) === false ? undefined : found[1];
    const isLast = index === given.length - 1;
    const isOptions = /opt(ion)?s|args|params/i.test(argument.type === 'Identifier' ? argument.name : '');
    isOpen ||= object ? isLast && object.isOpen : argument.type === 'SpreadElement' || isOptions;
  }
  return isOpen ? 'unknown' : undefined;
}

/** The source text of SET's options as the client's library reads them. Undefined when any of them is unknown. */
export function spellSetOptions(tree: Tree, { library }: Client, options: WriteOptions): string | undefined {
  const { expiry, condition, returnsOld } = options;
  if (!library || expiry.kind === 'unknown' || (condition && condition !== 'NX' && condition !== 'XX'))
    return undefined;
  const entries: [word: string, amount?: string][] = [];
  if (expiry.kind === 'set') {
    if (!expiry.amount) return undefined;
    entries.push([expiry.unit, tree.textOf(expiry.amount)]);
  }
  if (expiry.kind === 'keep') entries.push(['KEEPTTL']);
  if (condition) entries.push([condition]);
  if (returnsOld) entries.push(['GET']);
  if (entries.length === 0) return undefined;

  const style = LIBRARIES[library].setOptions;
  const quote = quoteOf(tree);
  if (style === 'words')
    return entries.flatMap(([word, amount]) => [quote + word + quote, amount ?? []].flat()).join(', ');
  // The flat options are the one spelling that node-redis 4, 5 and 6 all read.
  const nameOf = (word: string): string => (style === 'upper' ? word : word.toLowerCase().replace('ttl', 'Ttl'));
  return `{ ${entries.map(([word, amount]) => `${nameOf(word)}: ${amount ?? 'true'}`).join(', ')} }`;
}

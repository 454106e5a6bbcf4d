import type { Node } from '../syntax/ast.js';
import { arrayLiteral, objectLiteral } from './literals.js';
import type { ClientCall, Command } from './types.js';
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

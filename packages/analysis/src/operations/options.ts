import type { Expression } from '../values/expression.js';
import type { Command } from './types.js';

/**
 * An option such as COUNT, whether it is a word among the arguments or a property in any case. It gives the option's
 * value, or a flag itself, and `unknown` where options are out of sight. `name` is matched against upper case.
 */
export function optionOf({ args }: Command, name: RegExp): Expression | 'unknown' | undefined {
  let isOpen = false;
  for (const [index, argument] of args.entries()) {
    const isSpread = argument.node.type === 'SpreadElement';
    if (!isSpread && name.test(argument.word() ?? '')) return args[index + 1] ?? argument;
    const fields = argument.fields();
    const [, found] = [...(fields?.properties ?? [])].find(([property]) => name.test(property.toUpperCase())) ?? [];
    if (found) return found.constant() === false || found.value().kind === 'nothing' ? undefined : found;
    const { node } = argument.definition();
    const isOptions = node.type === 'Identifier' && /opt(ion)?s|args|params/i.test(node.name);
    isOpen ||= fields
      ? index === args.length - 1 && fields.isOpen
      : isSpread || (isOptions && argument.truth() !== false);
  }
  return isOpen ? 'unknown' : undefined;
}

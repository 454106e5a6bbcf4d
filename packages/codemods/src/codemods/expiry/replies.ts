import { type Operation, printingOf, versionIs } from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';

/** The types that a command's reply has in the versions that its client may be. */
function typesOf({ name, client }: Operation): string[] {
  const rows = Object.entries(printingOf(client).replyTypes).filter(([range]) => versionIs(client, range) !== false);
  return [...new Set(rows.map(([, types]) => types[name] ?? 'number'))];
}

/** Some versions answer a flag with a boolean, and others with a number. Undefined when it may be either. */
export function answersWithBoolean(command: Operation): boolean | undefined {
  const types = typesOf(command);
  return types.includes('boolean') && (types.length === 1 || undefined);
}

/** The type that the library gives a command's reply, which it no longer has among a MULTI's replies. */
export function replyType({ style }: Context, command: Operation): string {
  const { name, args, condition, returnsOld } = command;
  const [type, ...others] = typesOf(command);
  if (!type || others.length > 0 || (name === 'zadd' && args.some((each) => each.word() === 'INCR')))
    decline(`the type of ${name.toUpperCase()}'s reply depends on the library's version`);
  if (returnsOld) return 'string | null';
  return style.filled(name === 'set' && condition && !type.endsWith('null') ? `${type} | null` : type);
}

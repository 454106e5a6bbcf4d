import type { Command, Model } from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { multiRisk } from '../project/clients.js';
import { hasOneType } from '../project/keys.js';

/** Declines unless a command can be queued in a MULTI just as it is written. */
export function checkQueueable({ tree }: Context, command: Command): void {
  const { client, name } = command;
  const label = name.toUpperCase();
  if (command.batch) decline(`${label} is in a pipeline or MULTI of its own`);
  if (command.isRaw || command.method.endsWith('Buffer')) decline(`${label} is sent raw or for buffers`);
  if (command.args.some((each) => /Function/.test(tree.definitionOf(each).type))) decline(`${label} has a callback`);
  if (/^commandOptions\(/.test(tree.textOf(command.args[0] ?? command.call))) decline(`${label} has command options`);
  if (client.own?.('multi')) decline('the class of the client has its own `multi`');
}

/** An EXPIRE that is queued behind a write also runs when the key has another type, and the write fails. */
export function typeRisk(model: Model, write: Command): string | undefined {
  if ((write.traits.overwrites && !write.returnsOld && write.name !== 'getset') || hasOneType(model, write))
    return undefined;
  return `if \`${write.key?.pattern}\` is also used as another type, that data gets the TTL although ${write.name.toUpperCase()} fails`;
}

/** What changes when a write and its EXPIRE go in a new MULTI, if anything. */
export function transactionRisk(model: Model, write: Command): string | undefined {
  return multiRisk(model, write.client) ?? typeRisk(model, write);
}

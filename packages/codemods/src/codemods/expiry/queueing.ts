import { Model, type Operation } from '@redislint/analysis';
import { decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { hasCallback, hasOneType } from '../commands.js';
import { multiRisk } from '../project/clients.js';

/** Declines unless a command can be queued in a MULTI just as it is written. */
export function checkQueueable({ model }: Context, command: Operation): void {
  const { client, name } = command;
  const label = name.toUpperCase();
  if (command.batch) decline(`${label} is in a pipeline or MULTI of its own`);
  if (command.isRaw || command.method.endsWith('Buffer')) decline(`${label} is sent raw or for buffers`);
  if (hasCallback(model, command)) decline(`${label} has a callback`);
  if (/^commandOptions\(/.test(command.args[0]?.source ?? '')) decline(`${label} has command options`);
  if (client.own?.('multi')) decline('the class of the client has its own `multi`');
}

/** An EXPIRE that is queued behind a write also runs when the key has another type, and the write fails. */
export function typeRisk(model: Model, write: Operation): string | undefined {
  if ((write.traits.overwrites && !write.returnsOld && write.name !== 'getset') || hasOneType(model, write))
    return undefined;
  return `if \`${write.key?.pattern}\` is also used as another type, that data gets the TTL although ${write.name.toUpperCase()} fails`;
}

/** What changes when a write and its EXPIRE go in a new MULTI, if anything. */
export function transactionRisk(model: Model, write: Operation): string | undefined {
  return multiRisk(model, write.client) ?? typeRisk(model, write);
}

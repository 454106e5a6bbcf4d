import { changed } from '../collections.js';
import { commandNameOf, commandTraits, NEEDS_NO_ARGUMENT, VALUE_POSITION } from '../specs/commands.js';
import { LIBRARIES, RAW_METHODS } from '../specs/libraries.js';
import type { Expression } from '../values/expression.js';
import type { Client } from '../values/values.js';
import { keysOf, withoutCallback } from './keys.js';
import { type CustomCommand, readScript } from './scripts.js';
import type { Command } from './types.js';
import { writeOptions } from './write-options.js';

/** The command's name and arguments in a call of `call`, `sendCommand` or `exec`. */
function rawArguments(sent: Expression, method: string, { library, batch }: Client): Expression[] | undefined {
  const isRaw = library
    ? LIBRARIES[library].rawMethods.includes(method)
    : RAW_METHODS.test(method) && method !== 'exec';
  if (!isRaw || (method === 'exec' && batch)) return undefined;
  const [first, , third] = sent.args;
  // A node-redis Cluster takes the first key and a read-only flag before the command.
  const listed = first?.items() ?? (method === 'sendCommand' ? third?.items() : undefined);
  if (listed) return listed;
  return (first?.node.type === 'NewExpression' ? first.args.slice(0, 2) : sent.args).flatMap(
    (each) => each.items() ?? each,
  );
}

/** A command, from its name and its arguments as a client's method takes them, or with `isRaw` as the server does. */
function commandFrom(
  name: string,
  given: Expression[],
  client: Client,
  isRaw: boolean,
  custom?: CustomCommand,
): Command {
  const traits = commandTraits(name);
  // The function that SUBSCRIBE takes is its listener.
  const args = name.endsWith('subscribe') ? given : withoutCallback(given);
  const { script, keys } = traits.runsScript
    ? readScript(name, args, custom)
    : { script: undefined, keys: keysOf(name, args) };
  const value = args[VALUE_POSITION[name] ?? -1];
  return {
    name,
    traits,
    args,
    keys,
    key: keys[0],
    value,
    script,
    isRaw,
    iterates: false,
    ...writeOptions(name, args, client, isRaw),
  };
}

/** The command that a call of a client's method sends, if any. */
export function readCommand(
  sent: Expression,
  method: string,
  client: Client,
  custom?: CustomCommand,
): Command | undefined {
  const raw = rawArguments(sent, method, client);
  const rawName = raw?.[0]?.word()?.toLowerCase();
  const name = custom ? 'eval' : commandNameOf(rawName ?? method);
  const args = rawName ? (raw?.slice(1) ?? []) : sent.args;
  // Where only a name shows the client, the call must look like the command too.
  const isShaped = name === 'keys' ? args.length === 1 : args.length > 0 || NEEDS_NO_ARGUMENT.has(name ?? '');
  if (!name || (!client.library && !isShaped)) return undefined;
  const command = commandFrom(name, args, client, !!rawName, custom);
  return changed(command, { iterates: command.traits.scans && /Stream$|Iterator$/.test(method) });
}

/** The command that a `redis.call` in a script sends. */
export function readLuaCommand({ args: [first, ...args] }: Expression, client: Client): Command | undefined {
  const name = commandNameOf(first?.word()?.toLowerCase() ?? '');
  return name && !commandTraits(name).runsScript ? commandFrom(name, args, client, true) : undefined;
}

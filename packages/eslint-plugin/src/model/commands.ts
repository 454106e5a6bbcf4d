import { commandTraits, isCommandName, lastName, type Node, RAW_METHODS } from '@redislint/analysis';
import { keysIn, keysOf } from './keys.js';
import { arrayLiteral, objectLiteral } from './literals.js';
import type { ClientCall, Command, Key, Script } from './types.js';
import { type Reader, writeOptions } from './write-options.js';

/** These manage a connection or a batch, so they are client calls and no more. */
const NOT_COMMANDS = /^(multi|exec|discard|quit|monitor|client|cluster|command)$/;
const TAKES_NO_ARGUMENT = /^(flushall|flushdb|ping|unsubscribe|punsubscribe|unwatch|dbsize|scan)$/;
const VALUE_POSITION: Record<string, number | undefined> = { set: 1, setnx: 1, getset: 1, setex: 2, psetex: 2 };

/** Commands whose names everyday code uses for other things, and that no rule minds unless they are awaited. */
export const EVERYDAY_METHOD =
  /^(object|info|sort|debug|reset|digest|type|copy|save|time|move|config|function|migrate)$/;

/** The command that a method of any library sends: `hGetAll`, `hgetallBuffer` and `HGETALL` are all `hgetall`. */
export function commandNameOf(method: string): string | undefined {
  const name = method
    .replace(/(Buffer|WithScores?|Count)$/, (suffix) => (/^(pf|z|bit)Count$/.test(method) ? suffix : ''))
    .replace(/(?<=scan)(Stream|Iterator)$/i, '')
    .replace(/Ro$/, '_ro')
    .replace(/^script_?load$/i, 'script')
    .toLowerCase();
  return isCommandName(name) && !NOT_COMMANDS.test(name) ? name : undefined;
}

/** A script that `defineCommand` turned into a method. */
export interface CustomCommand {
  lua?: Node;
  numberOfKeys?: number;
}

export function customCommands({ tree, values }: Reader): Map<string, CustomCommand> {
  const definitions = tree.all('CallExpression').filter((call) => lastName(call) === 'defineCommand');
  return new Map(
    definitions.map(({ arguments: [name, definition] }) => {
      const properties = objectLiteral(tree, definition)?.properties;
      const custom = { lua: properties?.get('lua'), numberOfKeys: values.number(properties?.get('numberOfKeys')) };
      return [String(values.constant(name)), custom];
    }),
  );
}

function readScript(
  reader: Reader,
  name: string,
  args: Node[],
  custom?: CustomCommand,
): { script: Script; keys: Key[] } {
  const { tree, values } = reader;
  const lua = custom ? custom.lua : /^eval(_ro)?$/.test(name) ? args[0] : undefined;
  const source = lua && values.text(lua);
  const rest = custom ? args : args.slice(1);
  const list = (node: Node | undefined): Node[] => arrayLiteral(tree, node) ?? (node ? [node] : []);
  const keys = (node: Node | undefined): Key[] => (node ? keysIn(reader, node, true) : []);

  const counted = custom?.numberOfKeys === undefined ? rest.slice(1) : rest;
  const count = custom?.numberOfKeys ?? Number(values.constant(rest[0]));
  if (Number.isInteger(count)) {
    const flat = counted.flatMap(list);
    return {
      script: { source, args: flat.slice(count) },
      keys: flat.slice(0, count).flatMap((key) => keysIn(reader, key, false)),
    };
  }
  const options = objectLiteral(tree, rest[0])?.properties;
  if (options) return { script: { source, args: list(options.get('arguments')) }, keys: keys(options.get('keys')) };
  const [keyList, argumentList] = lastName(rest[0] ?? tree.program) === 'length' ? counted : rest;
  return { script: { source, args: list(argumentList) }, keys: keys(keyList) };
}

function rawArguments({ tree }: Reader, { call, method, client }: ClientCall): Node[] | undefined {
  if (!RAW_METHODS.test(method) || (method === 'exec' && (client.batch || client.dialect !== 'upstash')))
    return undefined;
  const [first, ...rest] = call.arguments;
  // A node-redis Cluster takes the first key and a read-only flag before the command.
  const listed =
    arrayLiteral(tree, first) ?? (client.dialect === 'node-redis' ? arrayLiteral(tree, rest[1]) : undefined);
  if (listed) return listed;
  const parts = first?.type === 'NewExpression' ? first.arguments.slice(0, 2) : call.arguments;
  return parts.flatMap((argument) => arrayLiteral(tree, argument) ?? [argument]);
}

/** The command that a call on a client sends, if any. */
export function readCommand(reader: Reader, clientCall: ClientCall, custom?: CustomCommand): Command | undefined {
  const { call, method, client } = clientCall;
  const raw = rawArguments(reader, clientCall);
  const rawName = raw && reader.values.word(raw[0])?.toLowerCase();
  const name = custom ? 'eval' : commandNameOf(rawName ?? method);
  const args = rawName ? (raw?.slice(1) ?? []) : call.arguments;
  // Where only a name shows the client, the call must look like the command too.
  const isShaped = name === 'keys' ? args.length === 1 : args.length > 0 || TAKES_NO_ARGUMENT.test(name ?? '');
  if (!name || (!client.library && !isShaped)) return undefined;

  const traits = commandTraits(name);
  const { script, keys } = traits.runsScript
    ? readScript(reader, name, args, custom)
    : { script: undefined, keys: keysOf(reader, name, args) };
  return {
    ...clientCall,
    ...writeOptions(reader, name, args, client, !!rawName),
    name,
    traits,
    args,
    keys,
    key: keys[0],
    value: args[VALUE_POSITION[name] ?? -1],
    script,
    isRaw: !!rawName,
    iterates: traits.scans && /Stream$|Iterator$/.test(method),
  };
}

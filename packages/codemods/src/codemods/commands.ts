import {
  clientOption,
  contains,
  Expression,
  isFunction,
  type KeyMention,
  memoize,
  Model,
  type Node,
  type Operation,
  printingOf,
  receiverOf,
  replyStyleOf,
  unwrap,
  usesOfKey,
  versionIs,
} from '@redislint/analysis';
import { decline } from '../engine/codemod.js';
import { Context } from '../engine/context.js';

/** Why the text of an operation's call cannot be rewritten as a command's. */
function obstacleOf({ via, inScript, library, call, receiver }: Operation): string | undefined {
  if (inScript) return 'a Lua script sends it';
  if (library) return `${library.name} sends it, and has methods of its own`;
  if (via.length > 1) return `\`${via[0].tree.textOf(call.callee)}()\` sends it, and is no call on the client`;
  const callee = unwrap(call.callee);
  const isNamed = callee.type === 'MemberExpression' && !callee.computed && receiver.node === receiverOf(call);
  return isNamed ? undefined : 'its method is not called on the client by its name';
}

/** An operation that is a plain call of a client's method. It declines any other. */
export function direct(operation: Operation): Operation {
  const obstacle = obstacleOf(operation);
  return obstacle ? decline(obstacle) : operation;
}

/** The command that a call of a client's method is. */
export function commandAt(model: Model, call: Node): Operation | undefined {
  return model.operationsAt(call).find((each) => !obstacleOf(each));
}

export function commandsIn(model: Model, node: Node): Operation[] {
  return model.operationsIn(node).filter((each) => !obstacleOf(each));
}

/** A command's arguments as they are written, with any spread or callback. */
export function argumentsOf({ isRaw, args, call }: Operation): Node[] {
  return isRaw ? args.map(({ node }) => node) : call.arguments;
}

/** Whether an argument stands in the call itself, and not in a list that the call is given. */
export function isWrittenIn({ call, sent }: Operation, argument: Expression | undefined): boolean {
  return argument?.tree === sent.tree && contains(call, argument.node);
}

export function hasCallback({ tree }: Model, { call }: Operation): boolean {
  return call.arguments.some((each) => isFunction(tree.definitionOf(each)));
}

/** Whether a command is skipped when its client is missing, as in `redis?.get(key)`. */
export function isOptional({ call, sent }: Operation): boolean {
  return (
    ('optional' in call && call.optional) ||
    sent.tree.all('MemberExpression', call.callee).some(({ optional }) => optional)
  );
}

const typesAmong = memoize((uses: KeyMention[]): string[] => [
  ...new Set(uses.flatMap(({ operation }) => (!operation || operation.script ? 'any' : (operation.traits.type ?? [])))),
]);

/** Whether the project shows that a command's key has no other type than the command needs. */
export function hasOneType({ project }: Model, command: Operation): boolean {
  const uses = usesOfKey(project, command);
  return !!uses && typesAmong(uses).every((type) => type === command.traits.type);
}

/** The arguments of EVAL as a client spells them. */
export function evalArguments({ client }: Operation, script: string, key: string, values: string[]): string[] {
  const { scriptKeys } = replyStyleOf(client);
  if (scriptKeys === 'counted') return [script, '1', key, ...values];
  const list = `[${values.join(', ')}]`;
  return scriptKeys === 'list' ? [script, `[${key}]`, list] : [script, `{ keys: [${key}], arguments: ${list} }`];
}

/** The method and the arguments that run a script on the node that has its key. */
export function scriptCall(
  context: Context,
  command: Operation,
  script: string,
  key: string,
  values: string[],
): [string, string[]] {
  const { client, batch } = command;
  // The versions that send EVAL to any node have no prefix, which a raw command would not get.
  const isRouted =
    versionIs(client, printingOf(client).routesScriptsIn) || clientOption(client, 'keyPrefix').kind === 'constant';
  if (isRouted || batch || !/cluster|mixed/.test(client.topology))
    return ['eval', evalArguments(command, script, key, values)];
  if (client.topology === 'mixed')
    decline(`this version of ${client.library} takes a script in one way on a Cluster, and in another without`);
  return ['sendCommand', [key, 'false', context.code()`['EVAL', ${script}, '1', ${key}, ${values.join(', ')}]`]];
}

import { appendTo, memoize } from '../collections.js';
import type { FunctionNode } from '../syntax/ast.js';
import { firstIndex } from '../syntax/lines.js';
import type { Model } from './model.js';
import type { Command } from './types.js';

/** A function that uses one key more often than this is generated, and looking at all of it each time is quadratic. */
const NEAREST = 16;

const byHostAndKey = memoize((model: Model) => {
  const hosts = new Map<FunctionNode | undefined, Map<string, Command[]>>();
  for (const command of model.commands) {
    const byKey = hosts.get(command.host) ?? new Map<string, Command[]>();
    hosts.set(command.host, byKey);
    for (const id of new Set(command.keys.map((key) => key.id))) appendTo(byKey, id, command);
  }
  return hosts;
});

function around(commands: Command[], { node }: Command): Command[] {
  const index = firstIndex(commands, (each) => each.node.range[0] >= node.range[0]);
  return commands.slice(Math.max(index - NEAREST, 0), index + NEAREST);
}

/** The commands near this one in its function, itself among them. */
export function neighboursOf(model: Model, command: Command): Command[] {
  return around(model.siblingsOf(command), command);
}

/** The nearest commands that name one of this one's keys, in its own function or in the one given. */
export function neighboursOnKey(model: Model, command: Command, host = command.host): Command[] {
  const byKey = byHostAndKey(model).get(host);
  return command.keys.flatMap(({ id }) => around(byKey?.get(id) ?? [], command));
}

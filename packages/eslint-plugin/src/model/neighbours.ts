import { firstIndex } from '@redislint/analysis';
import type { Model } from './model.js';
import type { Command } from './types.js';

/** A function that uses one key more often than this is generated, and looking at all of it each time is quadratic. */
const NEAREST = 16;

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
  return command.keys.flatMap((key) => around(model.siblingsOn({ ...command, host }, key), command));
}

import { contains, guardsOf, inputsOf, loopAround, type Node, usesOf } from '@redislint/analysis';
import { type Change, decline } from '../../engine/codemod.js';
import { Context } from '../../engine/context.js';
import { direct } from '../commands.js';
import { effectsIn, quoted } from '../effects.js';
import { popAtOnce } from './drain.js';
import { readAhead } from './reading.js';
import { onlyReads } from './risks.js';
import { type Shape, shapeOf } from './shape.js';
import { sendTogether } from './writing.js';

function checkBatchable({ tree, model }: Context, { loop, source, commands }: Shape): void {
  const steering = [source, ...commands.flatMap(({ call }) => [call, ...guardsOf(call, loop)])];
  const inputs = new Set(steering.flatMap((node) => [...inputsOf(tree, node)]));
  const carried = effectsIn(model, loop.body).find(({ kind, root, node }) => {
    return (
      kind === 'write' && !!root && inputs.has(root) && !contains(loop, root.identifier) && node.type === 'Identifier'
    );
  });
  if (carried) decline(`a pass depends on an earlier one through ${quoted(model, carried.node)}`);
  for (const { client, traits, name } of commands) {
    if (!client.library || client.mayDiffer) decline('the library of another client in the loop is unknown');
    if (traits.blocks || traits.subscribes || /^(select|watch|unwatch)$/.test(name))
      decline(`${name.toUpperCase()} needs its turn`);
  }
  if (
    tree
      .commentsBetween(...loop.range)
      .some(({ value }) => /^\s*(redislint-ignore|eslint-disable).*no-command-in-loop/.test(value))
  ) {
    decline('another command of the loop is marked to stay as it is');
  }
  if (tree.scopes.bindingOf({ type: 'Identifier', name: 'Promise', parent: loop } as Node)) {
    decline('the batch needs the global `Promise`, and this file has its own');
  }
}

export function batchLoop(context: Context): Change {
  const { tree, finding } = context;
  if (finding.messageId === 'batchPerItem') decline('how many items go in one pipeline or MULTI is your choice');
  const command = direct(context.operation);
  const loop = loopAround(command.call) ?? decline('it is not in a loop');
  if (finding.messageId === 'drain' && !('right' in loop)) return popAtOnce(context, loop, command);
  const shape = shapeOf(context, loop);
  checkBatchable(context, shape);
  const { sends, commands, exits, pauses } = shape;
  const ahead = sends.length === commands.length && commands.every(onlyReads);
  const [first] = sends;
  if (first && usesOf(tree, first.command.call).length > 0) {
    if (ahead) return readAhead(context, shape);
    const mustTakeTurns = exits.length + pauses.length > 0 && first.command === command && onlyReads(command);
    if (mustTakeTurns) return readAhead(context, { ...shape, sends: [first] });
  }
  return sendTogether(context, shape);
}

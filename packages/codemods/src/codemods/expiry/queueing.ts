import { ancestors, enclosingFunction, isLoop, memoize, wrapped } from '@redislint/analysis';
import { clientOption, type Command, type Model } from '@redislint/eslint-plugin/internal';
import { decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { mayBeSame } from './meanwhile.js';

const holdsTransactions = memoize(({ clientCalls, tree }: Model): boolean =>
  clientCalls.some(
    ({ method, call }) =>
      /^watch$/i.test(method) || (method === 'multi' && /pipeline:\s*false/.test(tree.textOf(call))),
  ),
);

/** Declines unless a command can be queued in a MULTI just as it is written. */
export function checkQueueable({ tree, model }: Context, command: Command): void {
  const { client, name } = command;
  const label = name.toUpperCase();
  if (command.batch) decline(`${label} is in a pipeline or MULTI of its own`);
  if (command.isRaw || command.method.endsWith('Buffer')) decline(`${label} is sent raw or for buffers`);
  if (command.args.some((each) => /Function/.test(tree.definitionOf(each).type))) decline(`${label} has a callback`);
  if (/^commandOptions\(/.test(tree.textOf(command.args[0] ?? command.call))) decline(`${label} has command options`);
  if (client.own?.('multi')) decline('the class of the client has its own `multi`');
  if (holdsTransactions(model))
    decline('this file uses WATCH or an open MULTI, which another MULTI on the connection would end');
}

/**
 * Upstash, and ioredis if asked to, gather the commands of one tick into a pipeline, which keeps their order.
 * A MULTI leaves by itself, so it could overtake them.
 */
export function checkOrder({ model }: Context, write: Command): void {
  const { call, client, host, key } = write;
  const gathers = clientOption(client, 'enableAutoPipelining');
  if (client.dialect !== 'upstash' && !(gathers.kind === 'constant' && gathers.value)) return;
  const isInCallback = enclosingFunction(call) !== host;
  const { parent } = wrapped(call);
  if (!isInCallback && /^(AwaitExpression|ReturnStatement|ArrowFunctionExpression)$/.test(parent?.type ?? '')) return;
  const isRepeated = isInCallback || ancestors(call, host).some(isLoop);
  const sharesKey = (other: Command): boolean =>
    other !== write && !other.traits.expires && other.keys.some((each) => !!key && mayBeSame(each, key));
  if (isRepeated || model.siblingsOf(write).some(sharesKey)) {
    decline('the client pipelines this write with other commands, which a MULTI could overtake');
  }
}

import {
  ancestors,
  bindingOfFunction,
  callTaking,
  contains,
  type FunctionNode,
  groupBy,
  isFunction,
  isSharedWithOtherFiles,
  isStartUpName,
  lastName,
  nameOf,
  triggerOf,
} from '@redislint/analysis';
import { clientOwnerOf, connectionKeyOf } from '../../model/client-scope.js';
import { entryPointsOf } from '../../model/entry-points.js';
import type { Model } from '../../model/model.js';
import { optionOf } from '../../model/spelling.js';
import type { Command } from '../../model/types.js';
import { defineRule } from '../../model/old-rule.js';
import { isEveryonesClient, refusalsAmong, subscribingTakesOver } from './shared-subscriber.js';

/** What a connection's one user sends to set it up, and a stream consumer between its reads. */
const HOUSEKEEPING = /^(auth|select|config|script|ping|xgroup|xack|xautoclaim|xclaim|xpending)$/;
const BETWEEN_READS = /^(n?ack|complete|finish|done|fail|recover|requeue|reclaim|restore|stop|close|shutdown)/;
const TAKES_TURNS = /^(runExclusive|withLock|withMutex|synchronized|serialize|limit|acquire)$/;

function isIsolated({ tree }: Model, { client, args: [first] }: Command): boolean {
  return !!client.isBorrowed || client.topology === 'pool' || (!!first && /\bisolated\b/.test(tree.textOf(first)));
}

function holdsConnection(model: Model, command: Command): boolean {
  const { name, traits, batch } = command;
  if (!traits.blocks || name.startsWith('wait') || batch?.kind === 'multi') return false;
  return !name.startsWith('xread') || typeof optionOf(model, command, /^BLOCK$/) === 'object';
}

/** The functions that can run a command while another call of theirs has the same client. */
function sharers(model: Model, command: Command): FunctionNode[] {
  const owner = clientOwnerOf(model, command);
  return [...entryPointsOf(model.tree, command.call)].filter(
    (entry) => !owner || (owner !== entry && contains(owner, entry)),
  );
}

function takesTurns({ call }: Command): boolean {
  return ancestors(call).some((node) => isFunction(node) && TAKES_TURNS.test(lastName(callTaking(node) ?? node) ?? ''));
}

/** Start-up, shut-down and a reader's own follow-up, such as its `ack`, come before, after or between its reads. */
function runsAlongside(model: Model, entry: FunctionNode): boolean {
  const { tree } = model;
  const name = nameOf(entry);
  const taker = callTaking(entry);
  if (isStartUpName(name) || BETWEEN_READS.test(name ?? '') || (taker && tree.textOf(taker.callee) === 'process.on'))
    return false;
  // A private function that is never called by name is in a table, from which the reader calls it.
  const binding = bindingOfFunction(tree, entry);
  return (
    !binding || binding.scope !== tree.program || isSharedWithOtherFiles(tree, binding) || !!triggerOf(tree, entry)
  );
}

/** What else is sent on one client, by the function that starts it. */
function rivalsAmong(model: Model, commands: Command[]): Map<FunctionNode, Command> {
  const rivals = commands.filter((each) => !HOUSEKEEPING.test(each.name));
  const entries = rivals.flatMap((rival) => sharers(model, rival).map((entry) => [entry, rival] as const));
  return new Map(entries.filter(([entry]) => runsAlongside(model, entry)));
}

function blockedBy(model: Model, command: Command, rivals: Map<FunctionNode, Command>): Command | undefined {
  const own = entryPointsOf(model.tree, command.call);
  if (sharers(model, command).some((entry) => triggerOf(model.tree, entry) === 'request')) return command;
  for (const [entry, rival] of rivals) if (!own.has(entry)) return rival;
  return undefined;
}

export default defineRule({
  name: 'dedicated-connection',
  description: 'Require a connection of its own for SUBSCRIBE, blocking reads and WATCH',
  severity: 'error',
  preset: 'recommended',
  messages: {
    subscribes:
      'After {{command}} this shared connection refuses ordinary commands, so everything else that uses it fails. Subscribe on a `duplicate()`.',
    blocks:
      'While {{command}} waits, every other command on this shared connection waits behind it. Block on a `duplicate()`, or on a connection from a pool.',
    watches:
      "WATCH belongs to the connection, so another caller's EXEC clears it and a conflict goes unnoticed. Take a connection from a pool for the transaction, or use a script.",
  },
  /** Related: another command on the same connection. */
  *check(model) {
    for (const [id, commands] of groupBy(model.commands, (each) => connectionKeyOf(model, each))) {
      const together = id ? commands : [];
      const refusedBy = refusalsAmong(together);
      let rivals: Map<FunctionNode, Command> | undefined;
      for (const command of commands) {
        if (isIsolated(model, command)) continue;
        const data = { command: command.name.toUpperCase() };
        if (command.traits.subscribes && subscribingTakesOver(command.client)) {
          const rival = refusedBy(command);
          if (rival || isEveryonesClient(model, command)) {
            yield { subject: command, messageId: 'subscribes', data, related: rival && [rival.call] };
          }
        } else if (holdsConnection(model, command)) {
          const rival = blockedBy(model, command, (rivals ??= rivalsAmong(model, together)));
          if (rival) yield { subject: command, messageId: 'blocks', data, related: [rival.call] };
        } else if (command.name === 'watch' && !takesTurns(command)) {
          const isShared = sharers(model, command).some((entry) => !isStartUpName(nameOf(entry)));
          if (isShared) yield { subject: command, messageId: 'watches' };
        }
      }
    }
  },
});

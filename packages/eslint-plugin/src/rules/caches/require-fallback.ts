import {
  type CacheFill,
  contains,
  failureOf,
  fillsIn,
  libraryObjectsOf,
  type Model,
  type Node,
  type Operation,
  requestReaching,
  treeOf,
  versionIs,
} from '@redislint/analysis';
import { isStrict } from '../../config/policy.js';
import { keepsRecords } from '../core/ttl-habits.js';
import { defineRule } from '../rule.js';

const REFUSES = /\b429\b|too_?\s?many|msBeforeNext|rate_?limit_?(exceeded|error|exception)|return false/i;

/** The handler that answers every rejection of a limiter as a refusal. */
function blindHandlerOf(operation: Operation): Node | undefined {
  const { library, client, inner } = operation;
  const spare = library?.method.refusesUnless;
  if (!spare || inner) return undefined;
  const { kind, at, rethrownBy } = failureOf(operation);
  const handler = rethrownBy ?? (kind === 'ignored' || kind === 'handled' ? at : undefined);
  const tree = handler && treeOf(handler);
  if (!tree || !REFUSES.test(tree.textOf(handler))) return undefined;
  const asks = (['IfStatement', 'ConditionalExpression', 'SwitchStatement'] as const).some(
    (type) => tree.all(type, handler).length > 0,
  );
  const objects = libraryObjectsOf(client);
  const hasSpare = objects.length === 0 || objects.some((each) => each.option(spare).some((one) => one !== 'absent'));
  return asks || hasSpare ? undefined : handler;
}

function fails(operation: Operation): boolean {
  const { object } = operation.client;
  if (object?.spec.rejectsIn && !versionIs(object, object.spec.rejectsIn)) return false;
  const { kind, mayBeCaught } = failureOf(operation);
  return kind === 'thrown' && !mayBeCaught;
}

/** Whether the code waits for a command, and goes on with the rest of the fill when it fails. */
function isSurvived(operation: Operation, { loads }: CacheFill): boolean {
  const { kind, isAwaited, at } = failureOf(operation);
  const hasLoad =
    at.type === 'CatchClause' && loads.some(({ node, tree }) => tree === treeOf(at) && contains(at.parent, node));
  return (kind === 'ignored' || kind === 'handled') && isAwaited && !hasLoad;
}

export default defineRule({
  name: 'require-fallback',
  description: 'Require code that can do without Redis to go on when Redis fails',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    read: 'When Redis fails, this read of `{{key}}` throws, though the load on line {{line}} could answer. Catch the error and treat it as a miss.',
    write:
      'A failed read of `{{key}}` counts as a miss, but then this write throws, and the value that was loaded is lost. Catch its error too.',
    limiter:
      'The limiter also rejects when Redis fails, and this handler takes that for a refusal, so an outage turns every caller away. Test whether it is an `Error`, or give the limiter an `insuranceLimiter`.',
  },
  *check(model: Model, config) {
    for (const operation of model.operations) {
      const handler = blindHandlerOf(operation);
      if (handler) yield { subject: handler, messageId: 'limiter', related: [operation], cause: operation.host };
    }
    for (const fill of fillsIn(model)) {
      const { key, read, write, loads, helper } = fill;
      const [load] = loads;
      if (helper || !load) continue;
      const mitigation = keepsRecords(model.project)
        ? 'the project keeps its records in Redis, and cannot serve without it'
        : undefined;
      const data = { key, line: load.tree.lines.at(load.node.range[0]).line };
      if (fails(write) && isSurvived(read, fill))
        yield { subject: write, messageId: 'write', data, related: [read], mitigation };
      else if (
        fails(read) &&
        (isSurvived(write, fill) || (isStrict(config) && requestReaching(model.project, read.call)))
      )
        yield { subject: read, messageId: 'read', data, related: [load, write], mitigation };
    }
  },
});

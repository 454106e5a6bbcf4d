import {
  ancestors,
  awaitOf,
  contains,
  enclosingFunction,
  isFunction,
  methodCallOn,
  type Node,
  travelsOf,
} from '@redislint/analysis';
import { objectLiteral } from '../../model/literals.js';
import type { Model } from '../../model/model.js';
import { callbackOf, elementReads, partReads, replyReads } from '../../model/replies.js';
import type { Batch, ClientCall } from '../../model/types.js';
import { defineRule, type Report } from '../../model/old-rule.js';

const ENDS_BATCH = /^(exec|discard)/i;
const TAKES_ANY_TYPE = /^(set|p?setex|del|unlink|p?expire|publish)$/;

function isNeverSent({ tree }: Model, { execs, commands }: Batch, { call, client }: ClientCall): boolean {
  // With `{ pipeline: false }`, ioredis sends MULTI at once and the commands go through the client itself.
  const isUnbuffered = !!objectLiteral(tree, call.arguments[0])?.properties.has('pipeline');
  if (execs.length > 0 || isUnbuffered || (!client.library && commands.length === 0)) return false;
  const { calls, isExposed, isHandedOn } = travelsOf(call, (method) => !ENDS_BATCH.test(method));
  return !isExposed && !isHandedOn && !calls.some(({ name }) => ENDS_BATCH.test(name));
}

function dropsErrors({ tree }: Model, exec: ClientCall): boolean {
  const pairs = elementReads(tree, replyReads(tree, exec));
  return !!pairs && partReads(tree, pairs, '0')?.length === 0;
}

/** The `catch` or callback that is there for this very call's failure, which a failed command never reaches. */
function failureHandler({ tree }: Model, exec: ClientCall): Node | undefined {
  const { call } = exec;
  const chained = methodCallOn(call);
  if (chained?.name === 'catch') return chained.call.arguments[0];
  const attempt = ancestors(call, enclosingFunction(call)).find((node) => node.type === 'TryStatement');
  const isTried = attempt && awaitOf(call) && contains(attempt.block, call);
  const isAlone = isTried && tree.all('AwaitExpression', attempt.block).length === 1;
  return callbackOf(tree, exec) ?? (isAlone ? (attempt.handler ?? undefined) : undefined);
}

/** Whether dropped errors hide a failure that the code cares about. An empty handler says that it does not. */
function hidesFailure(model: Model, { kind, commands }: Batch, exec: ClientCall): boolean {
  const handler = failureHandler(model, exec);
  const body = isFunction(handler) || handler?.type === 'CatchClause' ? handler.body : undefined;
  if (body?.type === 'BlockStatement' && body.body.length === 0) return false;
  if (kind === 'pipeline') return !!handler || commands.some(({ traits }) => traits.writes || traits.runsScript);
  // A MULTI still rejects when the server is down or full, so only a command's own error is hidden.
  return !!handler && (commands.length === 0 || commands.some(({ name }) => !TAKES_ANY_TYPE.test(name)));
}

export default defineRule({
  name: 'check-pipeline-result',
  description: 'Require a pipeline or MULTI to be executed, and its errors to be read',
  severity: 'warn',
  preset: 'recommended',
  messages: {
    neverSent:
      'This {{kind}} is never executed, so none of its commands is sent and nothing says so. End it with `await ….exec()`.',
    errorsDropped:
      '{{library}} resolves `exec()` even when {{failure}}, with each error in an `[error, value]` pair that nothing here reads. Throw the first error in the result.',
  },
  *check(model): Iterable<Report<'neverSent' | 'errorsDropped'>> {
    for (const batch of model.batches) {
      const { opener, kind, execs } = batch;
      if (opener && isNeverSent(model, batch, opener)) {
        yield { subject: opener, messageId: 'neverSent', data: { kind: kind === 'multi' ? 'MULTI' : 'pipeline' } };
      }
      for (const exec of execs) {
        const { dialect, library = '' } = exec.client;
        if (dialect !== 'ioredis' || !(model.isStrict || hidesFailure(model, batch, exec))) continue;
        const failure = kind === 'pipeline' ? 'a command fails or the server is down' : 'a command fails';
        if (dropsErrors(model, exec)) yield { subject: exec, messageId: 'errorsDropped', data: { library, failure } };
      }
    }
  },
});

import {
  ancestors,
  awaitOf,
  type Batch,
  callbackOf,
  type ClientCall,
  elementReads,
  enclosingFunction,
  isFunction,
  methodCallOn,
  type Model,
  type Node,
  partReads,
  replyReads,
  replyStyleOf,
  siteReads,
  TAKES_ANY_TYPE,
  travelsOf,
} from '@redislint/analysis';
import { isStrict } from '../../config/policy.js';
import { defineRule, type Report } from '../rule.js';

const ENDS_BATCH = /^(exec|discard)/i;

function isNeverSent({ execs, operations }: Batch, { call, client, sent }: ClientCall): boolean {
  // With `{ pipeline: false }`, MULTI is sent at once and the commands go through the client itself.
  const isUnbuffered = !!sent.args[0]?.fields()?.properties.has('pipeline');
  if (execs.length > 0 || isUnbuffered || (!client.library && operations.length === 0)) return false;
  const { calls, isExposed, isHandedOn } = travelsOf(call, (method) => !ENDS_BATCH.test(method));
  return !isExposed && !isHandedOn && !calls.some(({ name }) => ENDS_BATCH.test(name));
}

function dropsErrors(exec: ClientCall): boolean {
  const pairs = siteReads(exec) && elementReads(replyReads(exec));
  return !!pairs && partReads(pairs, '0')?.length === 0;
}

/** The `catch` or callback that is there for this very call's failure, which a failed command never reaches. */
function failureHandler({ tree }: Model, exec: ClientCall): Node | undefined {
  const chained = methodCallOn(exec.call);
  if (chained?.name === 'catch') return chained.call.arguments[0];
  const attempt = ancestors(exec.call, enclosingFunction(exec.call)).find((node) => node.type === 'TryStatement');
  const [wait, other] = attempt ? tree.all('AwaitExpression', attempt.block) : [];
  return callbackOf(exec) ?? ((wait && !other && wait === awaitOf(exec.call) && attempt?.handler) || undefined);
}

/** Whether dropped errors hide a failure that the code cares about. An empty handler says that it does not. */
function hidesFailure(model: Model, { kind, operations }: Batch, exec: ClientCall): boolean {
  const handler = failureHandler(model, exec);
  const body = isFunction(handler) || handler?.type === 'CatchClause' ? handler.body : undefined;
  if (body?.type === 'BlockStatement' && body.body.length === 0) return false;
  if (kind === 'pipeline') return !!handler || operations.some(({ traits }) => traits.writes || traits.runsScript);
  // A MULTI still rejects when the server is down or full, so only a command's own error is hidden.
  return !!handler && (operations.length === 0 || operations.some(({ name }) => !TAKES_ANY_TYPE.test(name)));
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
  *check(model, config): Iterable<Report<'neverSent' | 'errorsDropped'>> {
    for (const batch of model.batches) {
      const { kind, execs } = batch;
      const opener = batch.opener?.tree === model.tree && model.project.callSentBy(batch.opener);
      if (opener && isNeverSent(batch, opener)) {
        yield { subject: opener, messageId: 'neverSent', data: { kind: kind === 'multi' ? 'MULTI' : 'pipeline' } };
      }
      for (const exec of execs) {
        if (!replyStyleOf(exec.client).execGivesPairs || !dropsErrors(exec)) continue;
        // What a wrapper drops itself is judged there.
        if (exec.inner && dropsErrors(exec.inner)) continue;
        if (!isStrict(config) && !hidesFailure(model, batch, exec)) continue;
        const failure = kind === 'pipeline' ? 'a command fails or the server is down' : 'a command fails';
        const data = { library: exec.client.library, failure };
        yield { subject: exec, messageId: 'errorsDropped', data, cause: exec.sent.node };
      }
    }
  },
});

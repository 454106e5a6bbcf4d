import {
  type CacheFill,
  contains,
  type Expression,
  failureOf,
  fillsIn,
  hasWord,
  isLogCall,
  lastName,
  libraryObjectsOf,
  memoize,
  type Model,
  type Node,
  type Operation,
  type Project,
  treeOf,
  triggerOf,
  versionIs,
  workAfter,
  writesIn,
} from '@redislint/analysis';
import { isStrict } from '../../config/policy.js';
import { reachOf } from '../../grading/reach.js';
import { keepsRecords } from '../core/ttl-habits.js';
import { defineRule } from '../rule.js';

const TURNS_AWAY = /\b429\b|too_?\s?many/gi;
/** These show a refusal only where the limiter also rejects to refuse. Elsewhere they may be a choice to fail closed. */
const REFUSES = /msBeforeNext|rate_?limit_?(exceeded|error|exception)|return false/gi;

/** Whether some code has a sign outside its comments and what it logs. */
function shows(code: Node, sign: RegExp): boolean {
  const tree = treeOf(code);
  const asides = [...tree.commentsBetween(...code.range), ...tree.all('CallExpression', code).filter(isLogCall)];
  return [...tree.textOf(code).matchAll(sign)]
    .map(({ index }) => code.range[0] + index)
    .some((at) => asides.every(({ range }) => at < range[0] || at >= range[1]));
}

/** Whether a command may be the count of a limiter that is written by hand. */
const countsCalls = ({ library, name, script, inScript }: Operation): boolean =>
  !library && !inScript && (!!script || /^(h?incr(by)?|decr(by)?|zadd|zcard|zcount)$/.test(name));

/** The handler that answers every rejection of a limiter as a refusal. */
function blindHandlerOf(operation: Operation): Node | undefined {
  const { library, client, inner, method } = operation;
  const spare = library?.method.refusesUnless;
  const isLimiter = !inner && (!!spare || (library?.kind === 'limiter' && method === 'limit'));
  if (!isLimiter && !countsCalls(operation)) return undefined;
  const { kind, at, rethrownBy } = failureOf(operation);
  const handler = rethrownBy ?? (kind === 'ignored' || kind === 'handled' ? at : undefined);
  const tree = handler && treeOf(handler);
  if (!tree || !(spare ? [TURNS_AWAY, REFUSES] : [TURNS_AWAY]).some((sign) => shows(handler, sign))) return undefined;
  // Code of one's own may pass an error's status on, or say that it means to refuse.
  if (!isLimiter && /fail\w*.?(closed|safe|secure)|\|\||\?\?|&&/i.test(tree.textOf(handler))) return undefined;
  const asks = (['IfStatement', 'ConditionalExpression', 'SwitchStatement'] as const).some(
    (type) => tree.all(type, handler).length > 0,
  );
  const objects = libraryObjectsOf(client);
  const hasSpare =
    spare && (objects.length === 0 || objects.some((each) => each.option(spare).some((one) => one !== 'absent')));
  return asks || hasSpare ? undefined : handler;
}

function fails(operation: Operation): boolean {
  const { object } = operation.client;
  if (object?.spec.rejectsIn && !versionIs(object, object.spec.rejectsIn)) return false;
  const { kind, mayBeCaught, fn } = failureOf(operation);
  // What a framework makes of its handler's error is a failed request.
  return kind === 'thrown' && (!mayBeCaught || (!!fn && triggerOf(treeOf(fn), fn) === 'request'));
}

/** Whether a command's failure goes to a `catch` that is also around the load, and that waits for nothing in its place. */
function skipsLoad(model: Model, operation: Operation, { node, tree }: Expression): boolean {
  const { at } = failureOf(operation);
  if (at.type !== 'CatchClause' || treeOf(at) !== tree || !contains(at.parent.block, node)) return false;
  const loadsAgain = tree.all('CallExpression', at).some((call) => lastName(call) === lastName(node));
  return (
    !loadsAgain &&
    tree.all('AwaitExpression', at).length === 0 &&
    !workAfter(model, operation).some((call) => call.range[0] > at.range[1])
  );
}

/** Whether the code waits for a command, and goes on with the rest of the fill when it fails. */
function isSurvived(operation: Operation, { loads }: CacheFill): boolean {
  const { kind, isAwaited, at } = failureOf(operation);
  const hasLoad =
    at.type === 'CatchClause' && loads.some(({ node, tree }) => tree === treeOf(at) && contains(at.parent, node));
  return (kind === 'ignored' || kind === 'handled') && isAwaited && !hasLoad;
}

const failsRequest = (model: Model, read: Operation, load: Expression): boolean =>
  (fails(read) || skipsLoad(model, read, load)) && reachOf(model.project, read.call).entry?.trigger === 'request';

/** Only updates and deletes show a database, since anything may have a method named `create`. */
const isOnlyStore = memoize(
  (project: Project): boolean =>
    keepsRecords(project) &&
    [...project.models.values()]
      .flatMap(({ tree }) => writesIn(project)(tree))
      .every(({ action }) => action === 'insert'),
);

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
    limiterFailure:
      'The limiter rejects when Redis fails, and this handler answers that as too many requests, so an outage turns every caller away. Refuse only when `success` is false.',
    ownLimiter:
      'This handler also gets the error of {{command}} when Redis fails, and answers it as too many requests, so an outage turns every caller away. Refuse only when the count is over the limit.',
  },
  *check(model: Model, config) {
    for (const operation of model.operations) {
      const handler = blindHandlerOf(operation);
      const { library, name } = operation;
      const messageId = !library ? 'ownLimiter' : library.method.refusesUnless ? 'limiter' : 'limiterFailure';
      if (handler)
        yield {
          subject: handler,
          messageId,
          data: { command: name.toUpperCase() },
          related: [operation],
          cause: library ? operation.host : handler,
        };
    }
    for (const fill of fillsIn(model)) {
      const { key, read, write, loads, helper } = fill;
      const [load] = loads;
      // To take a failure for a miss here would do the work twice.
      if (helper || !load || hasWord([key.pattern], /^(idem|idempoten\w+|dedupe?)$/)) continue;
      const mitigation = isOnlyStore(model.project)
        ? 'the project keeps its records in Redis, and cannot serve without it'
        : undefined;
      const data = { key, line: load.tree.lines.at(load.node.range[0]).line };
      if (fails(write) && isSurvived(read, fill))
        yield { subject: write, messageId: 'write', data, related: [read], mitigation };
      else if ((fails(read) && isSurvived(write, fill)) || (isStrict(config) && failsRequest(model, read, load)))
        yield { subject: read, messageId: 'read', data, related: [load, write], mitigation };
    }
  },
});

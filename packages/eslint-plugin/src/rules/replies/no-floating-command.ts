import {
  ancestors,
  callTaking,
  caughtBy,
  type ClientCall,
  closest,
  contains,
  enclosingFunction,
  EXECUTING_METHODS,
  failureOf,
  type FunctionNode,
  hasStyle,
  hostOf,
  insertAt,
  isClass,
  isFunction,
  isLogCall,
  isOperation,
  lastName,
  mayPrecede,
  type Model,
  type Node,
  replyStyleOf,
  siblingsOf,
  treeOf,
} from '@redislint/analysis';
import type { InlineFix } from '../../finding.js';
import { isStrict } from '../../config/policy.js';
import { defineRule, type Report } from '../rule.js';

const messages = {
  floats:
    'Nothing waits for this {{command}} or catches its failure, so a Redis error is an unhandled rejection, which ends a Node process. Await it, or add `.catch`.',
  escapesTry:
    'This {{command}} is not awaited, so its failure goes past the `catch` around it and is an unhandled rejection. Await it.',
  returnedFromTry:
    'This {{command}} is returned without `await`, so its failure goes past the `catch` around it. Write `return await`.',
  inListener:
    'Nothing waits for the callback of `{{caller}}`, so when this {{command}} fails it is an unhandled rejection, which ends a Node process. Catch the error in the callback.',
  lateInvalidation:
    'This {{command}} is not awaited, so the function returns while the old value can still be read. Await it.',
};

function canReject(sent: ClientCall): boolean {
  const { client, batch, method } = sent;
  // A cache library may catch its store's errors itself.
  if (isOperation(sent) && sent.library) return sent.library.kind !== 'cache';
  if (!client.library || hasStyle(client, 'callbacksIn')) return false;
  if (isOperation(sent)) return !batch && !sent.iterates && !sent.inScript;
  return EXECUTING_METHODS.test(method) && !!batch && (batch.kind === 'multi' || !replyStyleOf(client).execGivesPairs);
}

const LISTENS = /^(on|once|(add|prepend)\w*Listener|[ps]?subscribe|Promise|withResolvers)$/i;
const CHECKS_INPUT = /parse|decode|decrypt|verify|validate|assert|^(URL|BigInt)$/i;
const SAYS_NOT_TO_WAIT = /fire.{1,5}forget|(n't|not|no|without) (a?wait|block)|non.?blocking|background/i;

/** The calls and assignments that can follow a node in its function. */
function stepsAfter(node: Node): Node[] {
  const [tree, fn] = [treeOf(node), enclosingFunction(node)];
  return (['CallExpression', 'NewExpression', 'AssignmentExpression'] as const)
    .flatMap((type): Node[] => tree.all(type, fn))
    .filter((each) => !contains(node, each) && mayPrecede(node, each));
}

/** An answer that comes while the code waits for its request is lost. After a PUBLISH, any code may be what listens. */
function mayListenAfter({ project }: Model, sent: ClientCall, node: Node, fn: FunctionNode): boolean {
  const isMessage = isOperation(sent) && sent.name.endsWith('publish');
  if (isMessage && stepsAfter(node).some((each) => each.type !== 'CallExpression' || !isLogCall(each))) return true;
  return [node, ...(isMessage ? project.callersOf(fn) : [])]
    .flatMap(stepsAfter)
    .some((each) => 'callee' in each && LISTENS.test(lastName(each.callee) ?? ''));
}

function addAwait(model: Model, sent: ClientCall, node: Node): InlineFix | undefined {
  const [tree, fn] = [treeOf(node), enclosingFunction(node)];
  if (!fn?.async || node.parent?.type !== 'ExpressionStatement') return undefined;
  const siblings = siblingsOf(node.parent) ?? [];
  const start = siblings[siblings.indexOf(node.parent) - 1]?.range[1] ?? node.parent.parent.range[0];
  const lineEnd = tree.text.indexOf('\n', node.range[1]);
  const comments = tree.commentsBetween(start, lineEnd === -1 ? tree.text.length : lineEnd);
  if (comments.some(({ value }) => SAYS_NOT_TO_WAIT.test(value)) || mayListenAfter(model, sent, node, fn))
    return undefined;
  return {
    safety: 'unsafe',
    description: 'Await it; the function then waits for Redis, and a failure is thrown here',
    edits: [insertAt(node.range[0], 'await ')],
  };
}

/** `try { return send(); } catch { … }`, where the `catch` would go on without it, and guards nothing else that waits or may well throw. */
function missesCatch({ tree }: Model, promise: Node, call: Node): boolean {
  const around = closest(promise, (node) => node.type === 'TryStatement');
  if (promise.parent?.type !== 'ReturnStatement' || !contains(promise, call) || !around?.handler) return false;
  const { block, handler } = around;
  const guardsOther =
    (['AwaitExpression', 'ThrowStatement'] as const).some((type) => tree.all(type, block).length > 0) ||
    [...tree.all('CallExpression', block), ...tree.all('NewExpression', block)].some((each) =>
      CHECKS_INPUT.test(lastName(each) ?? ''),
    );
  return !guardsOther && !!caughtBy(handler, true);
}

/** What makes a dropped promise do little harm. */
function mitigationOf(sent: ClientCall, at: Node): string | undefined {
  if (at.parent?.type === 'UnaryExpression') return '`void` says that it is not waited for on purpose';
  return isOperation(sent) && sent.name.endsWith('subscribe')
    ? 'the client renews its subscriptions when it connects again'
    : undefined;
}

export default defineRule({
  name: 'no-floating-command',
  description: 'Disallow Redis work that is neither awaited nor caught',
  severity: 'warn',
  preset: 'recommended',
  fixes: ['unsafe'],
  messages,
  /** Related: the promise that is dropped, or the callback that nothing waits for. */
  *check(model, config): Iterable<Report<keyof typeof messages>> {
    for (const sent of model.calls) {
      // What a wrapper catches or drops itself is judged there.
      if (!canReject(sent) || (sent.inner && failureOf(sent.inner).kind !== 'thrown')) continue;
      const { kind, at, isAwaited, mayBeCaught } = failureOf(sent);
      const command = !isOperation(sent) ? 'batch' : sent.library ? `\`${sent.method}\`` : sent.name.toUpperCase();
      const isLate = isOperation(sent) && sent.traits.deletes && kind === 'ignored' && !isAwaited && sent.host?.async;
      if (isLate && isStrict(config)) yield { subject: sent, messageId: 'lateInvalidation', data: { command } };
      const isTried = ancestors(at, enclosingFunction(at)).some(
        (each) => each.type === 'TryStatement' && each.handler && contains(each.block, at),
      );
      if (kind === 'thrown' && isTried && missesCatch(model, at, sent.call))
        yield {
          subject: sent,
          messageId: 'returnedFromTry',
          data: { command },
          related: [at],
          cause: closest(at, isClass),
        };
      // A program that fails as it starts is meant to end.
      const isStartUp = !isFunction(at) && !hostOf(at) && !!(sent.inner ?? sent.host);
      if (kind !== 'floats' || mayBeCaught || isStartUp) continue;
      const taker = isFunction(at) ? callTaking(at) : undefined;
      yield {
        subject: sent,
        messageId: taker ? 'inListener' : isTried ? 'escapesTry' : 'floats',
        data: { command, caller: taker && lastName(taker) },
        related: [taker ?? at],
        // One `catch` in a wrapper mends all its calls.
        cause: taker ?? (sent.inner ?? sent).host,
        mitigation: mitigationOf(sent, at),
        fix: addAwait(model, sent, at),
      };
    }
  },
});

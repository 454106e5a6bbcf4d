import { isFunction, methodCallOn, type Node, replace, unwrap, usesOf } from '@redislint/analysis';
import type { Change } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { isPure } from '../../engine/purity.js';
import { asOneSet, isPlainSet } from './one-set.js';
import { isSameClient } from './pairing.js';
import { linkOf, transaction } from './transaction.js';

/** The one promise that a callback with no parameters hands back. */
function onlyResultOf(callback: Node | undefined): Node | undefined {
  if (!isFunction(callback) || callback.type !== 'ArrowFunctionExpression' || callback.params.length > 0)
    return undefined;
  const [only, ...others] = callback.body.type === 'BlockStatement' ? callback.body.body : [callback.body];
  const isAwaited = only?.type === 'ExpressionStatement' && only.expression.type === 'AwaitExpression';
  const result = only?.type === 'ReturnStatement' ? only.argument : isAwaited ? only.expression : only;
  return result && others.length === 0
    ? unwrap(result.type === 'AwaitExpression' ? result.argument : result)
    : undefined;
}

/** `write.then(() => expire)`, where nothing takes the result. Undefined for any other shape. */
export function joinChained(context: Context): Change | undefined {
  const { model, tree, command: expire, related } = context;
  const [write] = related;
  const then = write && related.length === 1 ? methodCallOn(write.call) : undefined;
  if (!write || then?.name !== 'then' || then.call.arguments.length > 1) return undefined;
  const next = methodCallOn(then.call);
  const isUnread = usesOf(tree, next?.name === 'catch' ? next.call : then.call).length === 0;
  // A variable may have another value by the time that the callback runs.
  const isSteady = tree.all('Identifier', expire.call).every((name) => {
    const binding = tree.scopes.bindingOf(name);
    return (
      !binding || (tree.scopes.writesTo(binding).length === 0 && binding.identifier.range[0] < write.call.range[0])
    );
  });
  const isPlain =
    onlyResultOf(then.call.arguments[0]) === expire.call && expire.args.every((each) => isPure(model, each));
  if (
    !isUnread ||
    !isSteady ||
    !isPlain ||
    !isSameClient(model, expire, write) ||
    then.call.range[0] < write.call.range[0]
  )
    return undefined;

  const merged = isPlainSet(write) ? asOneSet(context, write, expire) : undefined;
  const edits = merged?.edits ?? [
    replace(write.call, transaction(context, write, [linkOf(context, expire)], { isUsed: false })),
  ];
  return {
    safety: 'safe',
    description: `Send ${write.name.toUpperCase()} and ${expire.name.toUpperCase()} as ${merged?.how ?? 'one MULTI'}`,
    edits: [...edits, replace({ range: [write.call.range[1], then.call.range[1]] }, '')],
  };
}

import {
  ancestors,
  contains,
  enclosingFunction,
  type FunctionNode,
  insertBefore,
  mayPrecede,
  nameOf,
  type Node,
  replace,
  siblingsOf,
  type TextEdit,
  type TSESTree,
} from '@redislint/analysis';
import { type Command } from '@redislint/eslint-plugin/internal';
import { type Change, decline } from '../../engine/codemod.js';
import type { Context } from '../../engine/context.js';
import { privateCallsOf } from '../callers.js';
import { tokenRisk } from './readers.js';
import { lockSnippet, releaseEdit } from './release.js';
import { newToken, unusedConstant } from './token.js';

/** The calls of a function that can be given one more argument. */
function extensibleCalls({ tree }: Context, fn: FunctionNode | undefined): TSESTree.CallExpression[] | undefined {
  const calls = fn && privateCallsOf(tree, fn);
  const isPlain = fn?.params.every((each) => each.type === 'Identifier' && !each.optional);
  const isComplete = calls?.every(
    (call) =>
      call.arguments.length === fn?.params.length && call.arguments.every(({ type }) => type !== 'SpreadElement'),
  );
  return isPlain && isComplete ? calls : undefined;
}

/** Adds to the list of parameters or arguments that follows `from`. */
function append({ tree }: Context, from: number, list: Node[], text: string): TextEdit {
  const last = list.at(-1);
  if (last && tree.text.slice(last.range[1]).trimStart().startsWith('=>'))
    return replace(last, `(${tree.textOf(last)}, ${text})`);
  const offset = last?.range[1] ?? tree.text.indexOf('(', from) + 1;
  return { range: [offset, offset], text: last ? `, ${text}` : text };
}

/** Gives a private pair such as `acquireLock()` and `releaseLock()` a token, which each of their callers makes. */
export function lockInTwoFunctions(context: Context, acquires: Command[], release: Command): Change {
  const { model, style } = context;
  const refuse = (reason: string): never => decline(reason, lockSnippet(context, release));
  const [acquire, ...others] = acquires;
  if (!acquire) return refuse('a helper takes the lock, so it has to hand the token to its caller');
  const [takes, frees] = [acquire, release].map(({ host }) => extensibleCalls(context, host));
  const apart = `the lock is taken in ${nameOf(acquire.host) ?? 'another function'}, so its token has to travel here`;
  const { value, host } = acquire;
  if (!takes || !frees || !value || !host || !release.host || others.length > 0) return refuse(apart);
  if (model.values.constant(value) === undefined || takes.length === 0) refuse(apart);
  const risk = tokenRisk(model, acquire, [acquire, release], true, lockSnippet(context, release));

  const pairs = takes.map((take) => {
    const own = frees.filter((free) => contains(enclosingFunction(take), free) && mayPrecede(take, free));
    const statement = ancestors(take).find(
      (each) => siblingsOf(each) && own.every((free) => contains(each.parent, free)),
    );
    const isPaired = own.length > 0 && !!statement && contains(enclosingFunction(take), statement.parent as Node);
    return isPaired ? { statement, calls: [take, ...own] } : refuse(apart);
  });
  if (pairs.flatMap(({ calls }) => calls).length !== takes.length + frees.length) refuse(apart);

  const token = context.freeName('lockToken');
  const parameters = [host, release.host].map((fn) =>
    append(context, fn.typeParameters?.range[1] ?? fn.range[0], fn.params, token + style.typed(': string')),
  );
  return {
    safety: 'unsafe',
    description: `Release the lock with a script that checks its token: ${nameOf(host)} and ${nameOf(release.host)} gain a parameter, and a lock that another call took is no longer released${risk ? `; ${risk}` : ''}`,
    edits: [
      ...unusedConstant(context, [value]),
      ...parameters,
      replace(value, token),
      ...pairs.flatMap(({ statement, calls }) => [
        insertBefore(context.tree, statement, context.code(statement)`const ${token} = ${newToken(context, acquire)};`),
        ...calls.map((call) => append(context, (call.typeArguments ?? call.callee).range[1], call.arguments, token)),
      ]),
      releaseEdit(context, release, token),
    ],
  };
}
